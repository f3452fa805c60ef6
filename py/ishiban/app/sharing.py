"""Handing a game to someone else: as a link, a record or a picture."""

from dataclasses import dataclass, replace
from urllib.parse import urlsplit

from ishiban.app.actions import Actions
from ishiban.app.effects import Copy, Download, ExportPicture, Focus
from ishiban.app.state import Device, State
from ishiban.records.file_name import file_name
from ishiban.records.links import shared_fragment
from ishiban.records.match import Match
from ishiban.records.text import write_record

actions = Actions()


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


def game_link(device: Device, match: Match, node: int) -> Link:
    return link_to(device, shared_fragment(match.record, node))


def record_file(match: Match) -> Download:
    return Download(file_name(match), "text/plain", write_record(match.record))


@actions.anywhere("share")
def _share(state: State, _: str) -> State:
    return replace(state, sharing=True).asking(Focus("[data-share-url]"))


@actions.anywhere("close-share")
def _close_share(state: State, _: str) -> State:
    return replace(state, sharing=False).asking(Focus('[data-action="share"]'))


@actions.anywhere("copy")
def _copy(state: State, text: str) -> State:
    return state.asking(Copy(text))


@actions.anywhere("copy-record")
def _copy_record(state: State, _: str) -> State:
    return state.asking(Copy(write_record(state.match.record))) if state.match else state


@actions.anywhere("save-record")
def _save_record(state: State, _: str) -> State:
    return state.asking(record_file(state.match)) if state.match else state


@actions.anywhere("picture")
def _picture(state: State, form: str) -> State:
    return state.asking(ExportPicture(form))
