"""Serves a site from memory, to this machine alone. It has no way to read a file on request."""

import errno
import os
import re
import sys
from collections.abc import Callable
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from threading import Lock
from typing import Any

from game.maze import InputError
from game.maze.pack_file.source import PackSource
from game.maze.packs import Pack
from game.web.packs.assembling import LIVE_LEVELS, TEMPLATES
from game.web.packs.release import HASHED_FOLDER, Files

LOOPBACK = "127.0.0.1"
OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?")
KEEP_FOR_A_YEAR = f"max-age={365 * 24 * 60 * 60}, immutable"
TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".txt": "text/plain; charset=utf-8",
    ".webmanifest": "application/manifest+json",
}


class Server(ThreadingHTTPServer):
    allow_reuse_address = os.name != "nt"  # on Windows it would mean sharing a busy port
    request_queue_size = 64

    def __init__(self, port: int, source: PackSource) -> None:
        try:
            super().__init__((LOOPBACK, port), _Handler)
        except OSError as error:
            raise InputError(_port_error(port, error)) from None
        self.url = f"http://{LOOPBACK}:{self.server_port}/"
        self._source = source
        self._site: Files = {}
        self._build: Callable[[Pack], Files] | None = None
        self._built_for: Pack | None = None
        self._lock = Lock()

    def offer(self, build: Callable[[Pack], Files]) -> None:
        """Serves the site that `build` makes, and calls it again whenever the pack changes."""
        self._build = build
        self._rebuild()

    def content(self, name: str) -> bytes | None:
        if name == LIVE_LEVELS:
            with self._lock:
                return self._source.read().to_json().encode()
        if name in TEMPLATES:  # the files that depend on the pack
            self._rebuild()
        return self._site.get(name)

    def _rebuild(self) -> None:
        """Rebuilds the site if the pack has changed. Old icons stay, for a page still loading."""
        with self._lock:
            pack = self._source.read()
            if self._build and pack.entries and pack != self._built_for:
                self._site |= self._build(pack)
                self._built_for = pack

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # which is only a tab closing
            super().handle_error(request, client_address)


def _port_error(port: int, error: OSError) -> str:
    if error.errno == errno.EADDRINUSE:
        cause = "is in use, perhaps by Treasure Maze already"
    else:
        cause = f"cannot be used ({error.strerror})"
    advice = "or choose another with --port (progress is kept apart for each port)"
    return f"port {port} {cause}: open http://{LOOPBACK}:{port}/, {advice}"


class _Handler(BaseHTTPRequestHandler):
    server: Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        if content := self._send_headers():
            self.wfile.write(content)

    def do_HEAD(self) -> None:
        self._send_headers()

    def log_message(self, format: str, *args: object) -> None:
        """Logs nothing."""

    def _send_headers(self) -> bytes | None:
        """Answers with an error, or with headers; then returns the body that goes with them."""
        # Another site can point its own name at this address; its pages must not read the levels.
        if not OWN_HOST.fullmatch(self.headers.get("Host", "")):
            self.send_error(HTTPStatus.FORBIDDEN)
            return None
        name = self.path.partition("?")[0].removeprefix("/") or "index.html"
        content = self.server.content(name)
        if content is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return None
        content_type = TYPES.get(PurePosixPath(name).suffix, "application/octet-stream")
        caching = KEEP_FOR_A_YEAR if name.startswith(HASHED_FOLDER) else "no-cache"
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", caching)
        self.send_header("X-Content-Type-Options", "nosniff")
        self.end_headers()
        return content
