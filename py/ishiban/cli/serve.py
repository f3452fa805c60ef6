"""Serve the site from memory, on loopback. No request reaches the file system."""

import contextlib
import re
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


def headers_of(name: str) -> dict[str, str]:
    return {
        "Content-Type": _TYPES.get(PurePosixPath(name).suffix, "text/plain; charset=utf-8"),
        "X-Content-Type-Options": "nosniff",
        # An embedded viewer in a sandboxed frame has no origin of its own.
        "Access-Control-Allow-Origin": "*",
        # Each folder is named after its content.
        "Cache-Control": "max-age=31536000, immutable" if "/" in name else "no-cache",
    }


def mended_path(path: str, prefix: str = "/") -> str | None:
    """Return where a link leads whose `#` a mail or chat program has escaped, if it is one."""
    found = re.fullmatch(rf"({re.escape(prefix)}(?:index\.html)?)%(?:25)*23([!-~]*)", path)
    return found and f"{found[1]}#{found[2]}"


def announce(url: str, open_browser: bool, guidance: str = "") -> None:
    stop = "Press Ctrl+C to stop." if sys.stdout.isatty() else ""
    print("\n".join(filter(None, [url, guidance, stop])), flush=True)
    if open_browser:
        # Some browsers' launchers return only when the browser closes.
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()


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
        if content is None and (mended := mended_path(self.path, self.server.prefix)):
            self.send_response(HTTPStatus.FOUND)
            self.send_header("Location", mended)
            self.end_headers()
            return b""
        if content is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return b""
        self.send_response(HTTPStatus.OK)
        for header, value in {**headers_of(name), "Content-Length": str(len(content))}.items():
            self.send_header(header, value)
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
        announce(server.url, open_browser)
        server.serve_forever()
    return 0
