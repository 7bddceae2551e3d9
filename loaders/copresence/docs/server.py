"""Serve one page from memory, on loopback. No file of the site is within its reach."""

import threading
import webbrowser
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import urlsplit

from copresence.errors import UserError


class PageServer(ThreadingHTTPServer):
    page = b""

    def __init__(self, port: int) -> None:
        try:
            super().__init__(("127.0.0.1", port), _Handler)
        except OSError as error:
            raise UserError(
                f"Cannot serve on port {port}: {error.strerror}. Choose another with --port."
            ) from error
        self.url = f"http://127.0.0.1:{self.server_port}/"

    def serve_until_interrupted(self, *, open_browser: bool) -> None:
        if open_browser:  # A text browser does not return until it has been answered and closed.
            threading.Thread(target=webbrowser.open, args=[self.url], daemon=True).start()
        with suppress(KeyboardInterrupt):
            self.serve_forever()


class _Handler(BaseHTTPRequestHandler):
    server: PageServer

    def do_GET(self) -> None:
        if urlsplit(self.path).path not in ("/", "/index.html"):
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(self.server.page)))
        self.end_headers()
        with suppress(ConnectionError):
            self.wfile.write(self.server.page)

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are not worth a line each."""
