"""Serve the site from memory, on loopback. No request reaches the file system."""

import contextlib
import socketserver
import sys
import threading
import webbrowser
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import PurePosixPath
from typing import Any

from ishiban.cli.site import BadCommand, Files, load_site
from ishiban.games.refusal import Refusal

DEFAULT_PORT = 14614

_TYPES = {
    ".bin": "application/octet-stream",
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".mjs": "text/javascript; charset=utf-8",
    ".pack": "application/octet-stream",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".whl": "application/zip",
    ".zip": "application/zip",
}


class SiteServer(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64
    # On Windows this option would let two servers share the port.
    allow_reuse_address = sys.platform != "win32"

    def __init__(self, files: Files, port: int, prefix: str = "/") -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.files = files
        self.prefix = prefix
        self.url = f"http://127.0.0.1:{self.server_address[1]}{prefix}"

    def content(self, name: str) -> bytes | None:
        return self.files.get(name)

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # browsers drop requests freely
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: SiteServer

    def do_GET(self) -> None:
        self.wfile.write(self._send_head())

    def do_HEAD(self) -> None:
        self._send_head()

    def log_message(self, format: str, *args: Any) -> None:
        """Keep the terminal for the address."""

    def _send_head(self) -> bytes:
        path = self.path.partition("?")[0]
        name = path.removeprefix(self.server.prefix) or "index.html"
        content = self.server.content(name) if path.startswith(self.server.prefix) else None
        if content is None and path == "/favicon.ico":  # browsers ask for it beside a text file
            self.send_response(HTTPStatus.NO_CONTENT)
            self.end_headers()
            return b""
        if content is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return b""
        self.send_response(HTTPStatus.OK)
        kind = _TYPES.get(PurePosixPath(name).suffix, "text/plain; charset=utf-8")
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(content)))
        self.send_header("X-Content-Type-Options", "nosniff")
        # An embedded viewer in a sandboxed frame has no origin of its own.
        self.send_header("Access-Control-Allow-Origin", "*")
        # Each folder is named after its content.
        lasting = "/" in name
        self.send_header("Cache-Control", "max-age=31536000, immutable" if lasting else "no-cache")
        self.end_headers()
        return content


def run(port: int, public_url: str, relays: list[str], open_browser: bool) -> int:
    files = load_site(public_url, relays)
    try:
        server = SiteServer(files, port)
    except OSError as error:
        cause = error.strerror or str(error)
        raise Refusal(BadCommand.PORT_UNAVAILABLE, port=port, cause=cause) from None
    with server, contextlib.suppress(KeyboardInterrupt):
        print(server.url, flush=True)
        if sys.stdout.isatty():
            print("Press Ctrl+C to stop.")
        if open_browser:
            # Some browsers' launchers return only when the browser closes.
            threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        server.serve_forever()
    return 0
