"""The layout and the buttons of the screens that teach."""

from ishiban.ui.common.challenge import SOLUTION, Challenge
from ishiban.ui.common.exercise import Coached
from ishiban.ui.common.layout import aids_tool, link_field, status, table
from ishiban.ui.common.links import link_to
from ishiban.ui.core.actions import Act
from ishiban.ui.core.controls import button
from ishiban.ui.core.markup import Child, Element, h
from ishiban.ui.core.routes import HINT, MOVE, RETRY, STEP
from ishiban.ui.core.state import State
from ishiban.ui.core.words import Words


def coached_table(
    state: State,
    screen: Coached,
    words: Words,
    *,
    look: str,
    title: str,
    colour: int | None,
    tools: Child,
    panel: Child,
) -> Element:
    """Lay out a board under a status area that has room for the coaching."""
    coaching = screen.coaching(state)
    own = (search for (part, _), search in state.searches.items() if part is type(screen))
    progress = next((search.progress for search in own if screen.question(state)), 0.0)
    above = status(
        words.of(coaching.headline),
        words.joined(*map(words.of, coaching.said)),
        colour=colour,
        tone=coaching.tone,
        progress=(progress, words("play.thinking")) if progress else None,
    )
    tools = tools, _declarations(state, words)
    laid_out = table(state, words, title=title, status=above, tools=tools, panel=panel)
    return h(f"div.exercise.{look}", laid_out)


def tool(label: str, act: Act, *, symbol: str, next_: bool = False, off: bool = False) -> Element:
    """Make a button under the board. The one that is `next_` stands out, and takes the focus."""
    look = "tool.primary" if next_ else "tool"
    return button(label, act, symbol=symbol, look=look, off=off)


def _declarations(state: State, words: Words) -> list[Element]:
    """A move that touches no cell may be the only right one, so it is never below the fold."""
    scene = state.scene
    assert scene is not None
    moves = scene.game.declarations(scene.position) if scene.playable else ()
    names = map(scene.game.format, moves)
    return [tool(words(f"move.{name}"), MOVE(name), symbol="redo") for name in names]


def exercise_tools(state: State, screen: Challenge, words: Words, onward: Element) -> Child:
    """Once the answer is known, the steps through it take the place of Hint and Solution."""
    fresh = screen.node == screen.start and not screen.ended
    helps = (
        tool(words("play.hint"), HINT(), symbol="hint"),
        tool(words("puzzle.solution"), SOLUTION(), symbol="flag"),
    )
    steps = (
        tool(words("lesson.back"), STEP(-1), symbol="back", off=not screen.shown_ply),
        tool(words("exercise.forward"), STEP(1), symbol="forward", off=screen.viewing is None),
    )
    return (
        tool(words("exercise.retry"), RETRY(), symbol="rematch", next_=screen.failed, off=fresh),
        steps if screen.ended else helps,
        aids_tool("aids", state.settings.aids, words),
        onward,
    )


def link_band(state: State, label: str, fragment: str, words: Words) -> Element:
    field = link_field(link_to(state.device, fragment), words)
    return h("details.band", h("summary", h("b", label)), h("div.stack", field))
