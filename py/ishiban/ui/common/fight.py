"""Who is ahead, and where: the advantage bar and the map, for the screens that study a game."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ishiban.engine.messages import Answer
from ishiban.games.game import Game
from ishiban.games.position import COLOUR_NAMES, Position
from ishiban.study.review.fight import fight_of, fight_request, is_mapped
from ishiban.ui.board import BoardState
from ishiban.ui.board.camera import framed
from ishiban.ui.board.descriptor import surface_of
from ishiban.ui.board.sights import focus_of, last_cells
from ishiban.ui.common.appraisal import percent
from ishiban.ui.core.actions import Action
from ishiban.ui.core.controls import button
from ishiban.ui.core.jobs import Job, Priority
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.matches import in_hand
from ishiban.ui.core.phrase import phrase
from ishiban.ui.core.state import Part, State
from ishiban.ui.core.words import Words

TO_FIGHT = Action("to-fight", None)

_SPAN = 12
"""The cells across a close-up of a fight."""
_FLAT = 4
"""The larger this is, the less the hottest cells outweigh the others."""
_LABELLED = 0.12
"""A narrower band has no room for its figure."""


@dataclass(frozen=True, slots=True)
class Fight(Part):
    """The latest map. It stays for a step to either side until the next comes, as it would flicker
    otherwise.
    """

    game: Game | None = None
    moves: tuple[int, ...] = ()
    cells: tuple[int, ...] = ()

    def on(self, game: Game, position: Position, moves: tuple[int, ...]) -> tuple[int, ...] | None:
        """Return a scene's `fight`."""
        if position.over or not is_mapped(game):
            return None
        near = self.moves in (moves, moves[:-1]) or self.moves[:-1] == moves
        return self.cells if near and game is self.game else ()


def fight_jobs(state: State) -> Iterator[Job]:
    if (scene := state.scene) and scene.fight is not None and state.visible:
        setup = in_hand(state).record.setup
        yield Job(fight_request(scene.game.name, setup, scene.moves), Priority.GLANCE)


def fight_found(state: State, job: Job, answer: Answer) -> State:
    game = in_hand(state).record.game
    found = Fight(game, job.request.moves, fight_of(game, answer))
    return state.keeping(found) if answer.final else state


@TO_FIGHT.anywhere
def _to_fight(state: State, _: None) -> State:
    """Zoom to the place that the text speaks of, or else to the thick of the map."""
    scene = state.scene
    if not (scene and (cells := scene.spotlight or scene.fight)):
        return state
    surface = surface_of(scene.game.name, False)
    heats = {surface.centre(cell): 1 / (rank + _FLAT) for rank, cell in enumerate(cells)}

    def near(x: float, y: float) -> list[tuple[float, float]]:
        return [(u, v) for u, v in heats if max(abs(u - x), abs(v - y)) < _SPAN / 2 - 1]

    thick = max((near(*place) for place in heats), key=lambda places: sum(heats[p] for p in places))
    xs, ys = zip(*thick, strict=True)
    middle = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    board = replace(state[BoardState], camera=framed(surface.extent, middle, _SPAN))
    hottest = next(cell for cell in cells if surface.centre(cell) in thick)
    return state.keeping(board).saying(phrase("study.fight_at", cell=scene.game.cell_name(hottest)))


def followed(state: State) -> State:
    """Move a close-up to the last move of the screen just put up, if that lies outside it."""
    board, scene = state[BoardState], state.screen.scene(state)
    if not (board.camera and scene and last_cells(scene)):
        return state
    surface = surface_of(scene.game.name, False)
    if all(board.camera.shows(surface.centre(cell)) for cell in last_cells(scene)):
        return state
    camera = framed(surface.extent, focus_of(scene, surface), board.camera.span)
    return state.keeping(replace(board, camera=camera))


def appraisal(
    status: Element, state: State, chances: tuple[float, ...], proven: bool, words: Words
) -> Element:
    """Put the advantage bar under a status. With no chances it is empty, and keeps its place."""
    assert state.scene is not None
    colours, fight = state.scene.position.colours, state.scene.fight
    figures = [round(100 * chance) if proven else percent(chance) for chance in chances]
    bands, labels = [], []
    for seat, chance in enumerate(chances):
        name, left = COLOUR_NAMES[colours[seat]], sum(chances[:seat])
        bands.append(h(f"rect.band.{name}", x=f"{left:.2%}", width=f"{chance:.2%}", height="100%"))
        if chance >= _LABELLED:
            labels.append(
                h(f"text.{name}", f"{figures[seat]}%", x=f"{left + chance / 2:.2%}", y=14)
            )
    told = [f"{words.colour(colours[seat])} {figure}%" for seat, figure in enumerate(figures)]
    bar = h(
        "svg.diagram.advantage",
        bands,
        labels,
        role="img",
        aria_label=words("study.advantage", chances=", ".join(told)),
    )
    zoom = button(words("study.fight"), TO_FIGHT(), symbol="analyse", look="quiet", off=not fight)
    return h("div.appraisal", status, h("div", bar, zoom if is_mapped(state.scene.game) else None))
