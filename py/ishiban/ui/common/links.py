"""A game as something to hand on: a link or a file."""

import re
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import urlsplit

from ishiban.records.formats.file_name import file_name
from ishiban.records.formats.links.fragments import match_fragment
from ishiban.records.formats.text.exchange import write_match
from ishiban.records.model.match import Match
from ishiban.ui.core.effects import Download
from ishiban.ui.core.state import Device

_PUZZLE_LINK = r"(?:^|[#&])puzzle(?:=|%3D)([0-9A-Za-z-]*)"


@dataclass(frozen=True, slots=True)
class Link:
    url: str
    reachable: bool
    """Whether a friend could open it. If not, it can still be pasted into their own copy."""


def link_to(device: Device, fragment: str) -> Link:
    """Return a link to this app. From a file it is the fragment alone, never a local path."""
    base = device.public_url or device.address
    host = urlsplit(base).hostname or "localhost"
    local = host in ("::1", "0.0.0.0") or host.startswith("127.") or host.endswith("localhost")
    return Link(f"{base.partition('#')[0]}#{fragment}", not local)


def for_chats(url: str) -> str:
    """Have LINE open a link in the phone's browser. Its own has other storage, and no downloads.

    >>> for_chats("https://example.org/g/#x")
    'https://example.org/g/?openExternalBrowser=1#x'
    """
    parts = urlsplit(url)
    return parts._replace(query=f"{parts.query}&openExternalBrowser=1".lstrip("&")).geturl()


def puzzle_in(text: str) -> str | None:
    """Return the id of the puzzle that a link leads to, if it leads to one."""
    found = re.search(_PUZZLE_LINK, text) if len(text.split()) == 1 else None
    return found and found[1]


@lru_cache(maxsize=1)
def game_link(device: Device, match: Match, node: int) -> Link:
    return link_to(device, match_fragment(match, node))


def record_file(match: Match) -> Download:
    return Download(file_name(match), "text/plain", write_match(match))
