"""The built site, which the package carries as one archive."""

import html
import json
import re
import zipfile
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from ishiban.games.refusal import Reason, Refusal, excerpt

ARCHIVE = Path(__file__).with_name("site.zip")

# What a content security policy can name, with no wildcard and nothing that ends a directive.
_RELAY = re.compile(r"(?ai)wss?://[a-z0-9-]+(?:\.[a-z0-9-]+)*(?::(\d{1,5}))?(?:/[\w.~/-]*)?")

OWN_RELAY = "/relay"
"""Stands for the relay at this path on the host that the page came from."""

Files = dict[str, bytes]
"""Content by path, with forward slashes."""


class BadCommand(Reason):
    SITE_NOT_BUILT = "the site is not built: run `python -m tools site` in the checkout"
    BAD_PUBLIC_URL = '"{url}" is not an http or https address without a # part'
    BAD_RELAY = '"{url}" is not a relay\'s address, such as wss://relay.example.org'
    PORT_UNAVAILABLE = (
        "cannot serve on port {port}: {cause}. Saved games belong to the port, "
        "so close what is using it, or choose another with --port"
    )
    BAD_ADDRESS = '"{text}" is not one of this machine\'s IP addresses, such as 192.168.1.20'
    NO_NETWORK = "this machine is on no local network: join one, or name its address after --lan"
    NO_LAN_EXTRA = "--lan needs the package {name}: install ishiban[lan]"
    CANNOT_WRITE = "cannot write {path}: {cause}"


def load_site(public_url: str = "", relays: Sequence[str] = (), own_relay: bool = False) -> Files:
    try:
        with zipfile.ZipFile(ARCHIVE) as archive:
            files = {name: archive.read(name) for name in archive.namelist()}
    except FileNotFoundError:
        raise Refusal(BadCommand.SITE_NOT_BUILT) from None
    return with_public_url(files, public_url, relays, own_relay)


def with_public_url(
    files: Files, url: str, relays: Sequence[str] = (), own_relay: bool = False
) -> Files:
    """The addresses go into the service worker too, so that a kept page learns of new ones."""
    checked_url(url)
    page = replace_once(
        files["index.html"].decode(),
        meta_tag("ishiban-public-url", ""),
        meta_tag("ishiban-public-url", url),
    )
    if url:  # those who show a link's card want its picture's whole address
        page = replace_once(page, "card.jpg", html.escape(_beside_page(url, "card.jpg")))
    named = " ".join(dict.fromkeys(map(_checked_relay, relays)))
    page = replace_once(page, "connect-src 'self'", f"connect-src 'self' {named}".strip())
    named = f"{OWN_RELAY} {named}".strip() if own_relay else named
    page = replace_once(page, meta_tag("ishiban-relays", ""), meta_tag("ishiban-relays", named))
    head = f"const PUBLIC_URL = {json.dumps(url)};\nconst RELAYS = {json.dumps(named)};\n"
    return {**files, "index.html": page.encode(), "sw.js": head.encode() + files["sw.js"]}


def checked_url(url: str) -> str:
    if url and not _is_web_address(url):
        raise Refusal(BadCommand.BAD_PUBLIC_URL, url=excerpt(url))
    return url


def meta_tag(name: str, content: str) -> str:
    return f'<meta name="{name}" content="{html.escape(content)}">'


def replace_once(text: str, old: str, new: str) -> str:
    """Replace text that must be there, so that an edit which no longer fits fails loudly."""
    if text.count(old) != 1:
        raise LookupError(f"expected {old!r} once, but found it {text.count(old)} times")
    return text.replace(old, new)


def _beside_page(url: str, name: str) -> str:
    """A last part that is no HTML file is a folder, though its slash be left out."""
    parts = urlsplit(url)
    path = parts.path if parts.path.endswith(("/", ".html", ".htm")) else f"{parts.path}/"
    return urljoin(parts._replace(path=path).geturl(), name)


def _checked_relay(url: str) -> str:
    found = _RELAY.fullmatch(url)
    if not found or not 0 < int(found[1] or 443) < 2**16:
        raise Refusal(BadCommand.BAD_RELAY, url=excerpt(url))
    return url


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        host, _ = parts.hostname, parts.port  # each raises if malformed
    except ValueError:
        return False
    plain = url.isprintable() and not {" ", "#"} & set(url)
    return plain and parts.scheme in ("http", "https") and bool(host)
