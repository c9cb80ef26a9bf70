"""Serves a site from memory, to this machine alone. It has no way to read a file on request."""

import errno
import os
import re
import sys
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from threading import Lock
from typing import Any

from game.maze import InputError
from game.maze.packs import PackSource
from game.web.bundles import Files
from game.web.site import LIVE_LEVELS

TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
}


class Server(ThreadingHTTPServer):
    allow_reuse_address = os.name != "nt"  # on Windows it would mean sharing a busy port
    request_queue_size = 64

    def __init__(self, port: int, source: PackSource) -> None:
        try:
            super().__init__(("127.0.0.1", port), _Handler)
        except OSError as error:
            busy = (
                "is in use, perhaps by Treasure Maze already"
                if error.errno == errno.EADDRINUSE
                else f"cannot be used ({error.strerror})"
            )
            advice = "or choose another with --port (progress is kept apart for each port)"
            raise InputError(
                f"port {port} {busy}: open http://127.0.0.1:{port}/, {advice}"
            ) from None
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.site: Files = {}
        self._source, self._lock = source, Lock()

    def content(self, name: str) -> bytes | None:
        if name == LIVE_LEVELS:
            with self._lock:
                return self._source.read().to_json().encode()
        return self.site.get(name)

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # which is only a tab closing
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        if content := self._respond():
            self.wfile.write(content)

    def do_HEAD(self) -> None:
        self._respond()

    def log_message(self, format: str, *args: object) -> None:
        """Requests are not news."""

    def _respond(self) -> bytes | None:
        # Another site can point its own name at this address; its pages must not read the levels.
        if not re.fullmatch(r"(127\.0\.0\.1|localhost)(:\d+)?", self.headers.get("Host", "")):
            self.send_error(HTTPStatus.FORBIDDEN)
            return None
        name = self.path.partition("?")[0].removeprefix("/") or "index.html"
        if (content := self.server.content(name)) is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return None
        self.send_response(HTTPStatus.OK)
        self.send_header(
            "Content-Type", TYPES.get(PurePosixPath(name).suffix, "application/octet-stream")
        )
        self.send_header("Content-Length", str(len(content)))
        self.send_header(
            "Cache-Control",
            "max-age=31536000, immutable" if name.startswith("files/") else "no-cache",
        )
        self.send_header("X-Content-Type-Options", "nosniff")
        self.end_headers()
        return content
