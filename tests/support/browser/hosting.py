"""A web host on loopback with the habits and faults of real ones."""

import gzip
import mimetypes
from contextlib import contextmanager, suppress
from functools import cache
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

GZIP_MAGIC = b"\x1f\x8b"


@cache
def gzipped(content):
    return gzip.compress(content, 6)


def plain(request, content):
    request.answer(content)


def gzipping(request, content):
    request.answer(gzipped(content), **{"Content-Encoding": "gzip"})


def like_itch(request, content):
    """Calls whatever looks like gzip an encoding, so that the browser unpacks it."""
    headers = {"Content-Encoding": "gzip"} if content.startswith(GZIP_MAGIC) else {}
    request.answer(content, **headers)


def not_found(request, _):
    request.send_error(HTTPStatus.NOT_FOUND)


def front_page(request, _):
    """As a host for one-page apps answers for a file that it does not have."""
    request.answer(b"<h1>Welcome</h1>", **{"Content-Type": "text/html"})


def cut_short(request, content):
    request.answer(content[: len(content) // 2])


def held_back(request, content):
    request.server.go_on.wait(60)
    request.answer(content)


def silent(request, _):
    request.rfile.read(1)  # returns when the browser hangs up
    request.server.hung_up.set()
    request.close_connection = True


class _Request(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self):
        self.name = self.path.partition("?")[0].removeprefix("/")
        if not self.name or self.name.endswith("/"):
            self.name += "index.html"
        self.server.asked.append(self.name)
        if self.name not in self.server.site:
            not_found(self, None)
            return
        faults = [how for ending, how in self.server.faults.items() if self.name.endswith(ending)]
        respond = faults[0] if faults else self.server.habit
        respond(self, self.server.site[self.name])

    def answer(self, content, **headers):
        kind = mimetypes.guess_type(self.name)[0] or "application/octet-stream"
        self.send_response(HTTPStatus.OK)
        usual = {"Content-Type": kind, "Content-Length": str(len(content))}
        for header, value in (usual | headers).items():
            self.send_header(header, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


@contextmanager
def hosting(site, habit=plain):
    """Serves files from a dict. The host's `faults` say how to answer names with a given ending."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Request) as host:
        host.site, host.habit, host.faults = site, habit, {}
        host.asked = []
        host.hung_up, host.go_on = Event(), Event()
        host.url = f"http://127.0.0.1:{host.server_port}/"
        Thread(target=host.serve_forever, args=[0.05]).start()
        try:
            yield host
        finally:
            host.shutdown()
