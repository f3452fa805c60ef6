"""The dialog that exports a position as SVG or PNG, and a line as an animated GIF."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from urllib.parse import quote

from ishiban.records.formats.file_name import file_name
from ishiban.records.model.match import Match
from ishiban.ui.board import BoardState
from ishiban.ui.common.viewer import caption
from ishiban.ui.core.actions import Action, Field
from ishiban.ui.core.controls import button, dialog, meter, switch
from ishiban.ui.core.effects import Download, Effect, Focus
from ishiban.ui.core.events import News
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.matches import in_hand
from ishiban.ui.core.phrase import phrase
from ishiban.ui.core.scene import Window
from ishiban.ui.core.state import Dialog, State
from ishiban.ui.core.views import view_of
from ishiban.ui.core.words import Words, words_for
from ishiban.ui.sharing.look import Look, picture_svg

PICTURES = Action("pictures", 0)
"""Open the dialog on a node of the game in hand."""
PICTURE = Action("picture", "")
LOOK = Action("look", Field())
STOP = Action("stop-animation", None)

_MOVE_MS, _NOTED_MS, _END_MS = 800, 2000, 3000
_LONG_LINE, _QUICK_MS = 80, 400
_PAPER = {False: "#f5f1e8", True: "#16191d"}


@dataclass(frozen=True, slots=True)
class Pictures(Dialog):
    match: Match
    node: int
    in_view: Window | None
    """The part of the board that was zoomed in on."""
    making: int = 0
    """The number of the animation that is being made, if one is."""
    progress: float = 0.0


@dataclass(frozen=True, slots=True)
class DownloadPng(Effect):
    name: str
    svg: str


@dataclass(frozen=True, slots=True)
class DownloadGif(Effect):
    number: int
    name: str
    paper: str
    delays: tuple[int, ...]
    """Each frame's milliseconds."""
    frame: Callable[[int], str]
    """Draws a frame as SVG."""


@dataclass(frozen=True, slots=True)
class StopGif(Effect):
    number: int


@dataclass(frozen=True, slots=True)
class Animated(News):
    """A share of an animation is done: 1 once it is saved, None if it failed."""

    number: int
    share: float | None

    def applied(self, state: State) -> State:
        shown = state.dialog
        if not isinstance(shown, Pictures) or shown.making != self.number:
            return state.asking(StopGif(self.number))
        if self.share is not None and self.share < 1:
            return replace(state, dialog=replace(shown, progress=self.share))
        state = replace(state, dialog=None)
        if self.share is None:
            return replace(state, alert=phrase("pictures.failed"))
        return state.telling(phrase("pictures.saved"))


def may_consult(state: State) -> bool:
    """Say whether the aids and the engine would give nothing away in a game being played."""
    return state.screen.studies or in_hand(state).position.over


@PICTURES.anywhere
def _pictures(state: State, node: int) -> State:
    camera, look = state[BoardState].camera, state[Look]
    in_view = (camera.left, camera.top, camera.span) if camera else None
    look = replace(
        look, turned=state.settings.turned, window=None, aids=look.aids and may_consult(state)
    )
    return replace(state.keeping(look), dialog=Pictures(in_hand(state), node, in_view))


@LOOK.on(Pictures)
def _look(state: State, shown: Pictures, field: Field) -> State:
    on = bool(field.value)
    value = (shown.in_view if on else None) if field.name == "window" else on
    return state.keeping(replace(state[Look], **{field.name: value}))  # type: ignore[arg-type]


@PICTURE.on(Pictures)
def _picture(state: State, shown: Pictures, form: str) -> State:
    match, record, look, words = (
        shown.match,
        shown.match.record,
        state[Look],
        words_for(state.language),
    )
    if form != "gif":
        svg = picture_svg(match, shown.node, look, words)
        name = file_name(match, f"-{record[shown.node].ply}.{form}")
        return state.asking(
            DownloadPng(name, svg) if form == "png" else Download(name, "image/svg+xml", svg)
        )
    line = record.path_to(record.end(shown.node))
    pace = _QUICK_MS if len(line) > _LONG_LINE else _MOVE_MS
    delays = [_NOTED_MS if look.marks and record[node].marks else pace for node in line[:-1]]
    number = state.serial + 1
    animation = DownloadGif(
        number,
        file_name(match, ".gif"),
        _PAPER[look.dark],
        (*delays, _END_MS),
        lambda index: picture_svg(match, line[index], look, words),
    )
    state = replace(state, serial=number, dialog=replace(shown, making=number, progress=0.0))
    return state.asking(animation, Focus(f'[data-action="{STOP.name}"]'))


@STOP.on(Pictures)
def _stop(state: State, shown: Pictures, _: None) -> State:
    state = replace(state, dialog=replace(shown, making=0))
    return state.asking(StopGif(shown.making), Focus('[data-value="gif"]'))


@view_of(Pictures)
def pictures_view(state: State, shown: Pictures, words: Words) -> Element:
    look, record = state[Look], shown.match.record
    offered = {
        "coordinates": True,
        "numbers": True,
        "marks": any(node.marks for node in record.nodes),
        "aids": may_consult(state),
        "dark": True,
        "window": shown.in_view is not None,
    }
    switches = [
        switch(words(f"pictures.{name}"), LOOK, name, bool(getattr(look, name))) if wanted else None
        for name, wanted in offered.items()
    ]
    moves = record[record.end(shown.node)].ply
    saving = h(
        "div.row.even",
        button("PNG", PICTURE("png"), symbol="download", look="primary"),
        button("SVG", PICTURE("svg"), symbol="download"),
        button(words("pictures.gif", n=moves), PICTURE("gif"), symbol="play") if moves else None,
    )
    making = h(
        "div.making",
        h("p.note", words("pictures.making")),
        meter(shown.progress, words("pictures.making")),
        button(words("pictures.stop"), STOP()),
    )
    return dialog(
        words("pictures.title"),
        words("common.close"),
        _preview(shown.match, shown.node, look, words),
        h("div.switches", switches, inert=bool(shown.making)),
        foot=making if shown.making else saving,
        look="pictures",
    )


@lru_cache(maxsize=1)
def _preview(match: Match, node: int, look: Look, words: Words) -> Element:
    """The file itself, as the page's styles and theme have no say in it."""
    source = "data:image/svg+xml," + quote(picture_svg(match, node, look, words), safe=' =/:,<>"')
    return h("img.preview", src=source, alt=caption(match, words))
