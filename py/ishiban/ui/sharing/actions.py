"""Handing a game to someone else: as a link, a record or a picture."""

from dataclasses import dataclass
from typing import ClassVar

from ishiban.records.exchange import write_match
from ishiban.ui.board.export import standalone_svg
from ishiban.ui.common.links import Sharing, record_file
from ishiban.ui.core.actions import Action
from ishiban.ui.core.effects import Copy, Download, Focus, Outlet
from ishiban.ui.core.matches import in_hand
from ishiban.ui.core.routes import SHARE
from ishiban.ui.core.state import State
from ishiban.ui.core.words import words_for

CLOSE_SHARE = Action("close-share", None)
COPY_RECORD = Action("copy-record", None)
SAVE_RECORD = Action("save-record", None)
PICTURE = Action("picture", "")


@dataclass(frozen=True, slots=True)
class DownloadPng(Outlet):
    module: ClassVar[str] = "pictures"
    name: str
    svg: str


@SHARE.anywhere
def _share(state: State, _: None) -> State:
    return state.keeping(Sharing(open=True)).asking(Focus("[data-share-url]"))


@CLOSE_SHARE.anywhere
def _close_share(state: State, _: None) -> State:
    return state.keeping(Sharing()).asking(Focus('[data-action="share"]'))


@COPY_RECORD.anywhere
def _copy_record(state: State, _: None) -> State:
    return state.asking(Copy(write_match(in_hand(state), state.device.utc_offset)))


@SAVE_RECORD.anywhere
def _save_record(state: State, _: None) -> State:
    return state.asking(record_file(in_hand(state), state.device.utc_offset))


@PICTURE.anywhere
def _picture(state: State, form: str) -> State:
    scene = state.scene
    assert scene is not None
    svg = standalone_svg(scene, state.settings, words_for(state.language))
    name = f"{scene.game.name}-{len(scene.moves)}.{form}"
    return state.asking(
        DownloadPng(name, svg) if form == "png" else Download(name, "image/svg+xml", svg)
    )
