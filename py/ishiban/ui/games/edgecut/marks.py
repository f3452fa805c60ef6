"""What is pointed out on Edgecut's board. `pen` is a line's width, which grows with the view."""

from functools import lru_cache
from math import sqrt

from ishiban.games.game import move_cells
from ishiban.games.position import BLACK, COLOUR_NAMES, WHITE, Position
from ishiban.games.refusal import BadMove, Refusal
from ishiban.games.square import to_bits
from ishiban.study.games.edgecut.facts import best_route, crossed, refused_swap
from ishiban.ui.board.events import Point
from ishiban.ui.board.pen import (
    badge,
    between,
    box,
    cased,
    chevron,
    cross,
    dots,
    line,
    n,
    polygon,
    ring,
    text,
    two_way,
)
from ishiban.ui.board.sights import focus_of, last_cells
from ishiban.ui.board.state import BoardState
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.scene import Mark, MarkKind, Scene
from ishiban.ui.core.words import Words
from ishiban.ui.games.edgecut.chains import bands, stamped
from ishiban.ui.games.edgecut.surface import Squares

WIDE = 17
"""A view of more cells than this across is for the whole picture, not for single stones."""
NUMBERED_MOVES = 40
"""Only this many of the latest moves carry their numbers."""
_DIAMOND = "m.5-.64.14.14-.14.14-.14-.14z"
_INWARD = (BadMove.CROSSCUT_NEARER, BadMove.CROSSCUT_LEVEL)


def _corner(surface: Squares, block: int) -> Point:
    x, y = surface.centre(block)
    return x + 0.5, y - 0.5


def _around(surface: Squares, cells: tuple[int, ...]) -> str:
    return box(map(surface.centre, cells), 0.5, 0.42) if cells else ""


def _each(surface: Squares, cells: tuple[int, ...]) -> str:
    """Outline a set of cells as one region: every side that has no cell of the set beyond it."""
    places = {surface.centre(cell) for cell in cells}
    return "".join(
        line([(x + (dx - dy) / 2, y + (dy - dx) / 2), (x + (dx + dy) / 2, y + (dy + dx) / 2)])
        for x, y in sorted(places)
        for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))
        if (x + dx, y + dy) not in places
    )


@lru_cache(maxsize=4)
def aids(surface: Squares, stones: bytes, pen: float) -> Element:
    size, bits = surface.size, to_bits(surface.game.crosscuts(stones))
    crosscuts = "".join([stamped(size, bits & mask, _DIAMOND) for _, mask in bands(size, 1)])
    routes = [_route(surface, stones, colour, pen) for colour in (WHITE, BLACK)]
    return h("g.aids", h("path.crosscuts", d=crosscuts), routes)


def _route(surface: Squares, stones: bytes, colour: int, pen: float) -> Element | None:
    route = best_route(surface.game, stones, colour)
    if route is None:
        return None
    kind = f"route.{COLOUR_NAMES[colour]}"
    gaps = dots(_corner(surface, block) for block in crossed(surface.game, route))
    return h(
        "g",
        cased(kind, line(map(surface.centre, route.cells)), pen, dashed=colour == WHITE),
        cased(kind, gaps, max(0.22, pen * 1.9)),
    )


def legend(words: Words) -> list[tuple[Element | None, str]]:
    middle, across = (0.5, 0.5), line([(0.15, 0.75), (0.85, 0.25)])
    return [
        (h("path.crosscuts", d=polygon(middle, [0.3] * 4)), words("board.key.crosscut")),
        (cased("route.black", across, 0.14), words("board.key.route", colour=words.colour(BLACK))),
        (
            cased("route.white", across, 0.14, dashed=True),
            words("board.key.route", colour=words.colour(WHITE)),
        ),
        (cased("broken", cross(middle, 0.2), 0.12), words("board.key.broken")),
        (cased("created", ring(middle, 0.25), 0.12), words("board.key.created")),
    ]


def _last_outline(scene: Scene, surface: Squares) -> str:
    places = [surface.centre(cell) for cell in last_cells(scene)]
    return box(places, 0.56, 0.5) if places else ""


def ground(scene: Scene, surface: Squares) -> Element:
    """The board under the stones is lit where the last move was."""
    lit = h("path.glow", d=_last_outline(scene, surface))
    return h("g", h("rect.ground", width=surface.size, height=surface.size), lit)


def _halo(place: Point, span: float) -> str:
    """On a wide view a ring of fixed size on the screen leads the eye to a move."""
    return ring(place, span * 0.075) if span > WIDE else ""


def last_move(scene: Scene, surface: Squares, pen: float) -> Element | None:
    return cased("last", _last_outline(scene, surface), min(pen, 0.12))


def last_halo(scene: Scene, surface: Squares, pen: float, span: float) -> Element | None:
    halo = _halo(focus_of(scene, surface), span) if last_cells(scene) else ""
    return cased("last.halo", halo, pen * 1.4, key=len(scene.moves))


def winning_path(surface: Squares, position: Position, pen: float) -> Element | None:
    if not position.verdict or not position.verdict.cells:
        return None
    cells = position.verdict.cells
    places = [surface.centre(cell) for cell in cells]
    dx, dy = (0, -0.5) if position.stones[cells[0]] == BLACK else (0.5, 0)
    start, end = (places[0][0] - dx, places[0][1] - dy), (places[-1][0] + dx, places[-1][1] + dy)
    return cased("verdict", line([start, *places, end]), max(0.2, pen * 1.6))


def numbers(scene: Scene, surface: Squares) -> Element:
    """A move keeps its slot as the game goes on, so that only the newest is redrawn."""
    latest = list(enumerate(scene.moves, 1))[-NUMBERED_MOVES:]
    shown = {cell: number for number, move in latest for cell in move_cells(scene.game, move)}
    slots: list[Element | None] = [None] * (2 * NUMBERED_MOVES)
    for cell, number in shown.items():
        slot = 2 * (number % NUMBERED_MOVES) + sum(divmod(cell, surface.size)) % 2
        slots[slot] = _number(surface, cell, scene.position.stones[cell], number)
    return h("g", slots)


@lru_cache(maxsize=256)
def _number(surface: Squares, cell: int, colour: int, number: int) -> Element:
    size = 0.5 if number < 100 else 0.38
    return text(f"number.{COLOUR_NAMES[colour]}", surface.centre(cell), size, str(number))


def fight(surface: Squares, cells: tuple[int, ...], pen: float) -> Element:
    """Veil the rest of the board and outline the fight, so that no colour is needed to see it."""
    size = surface.size
    region = {
        row * size + column
        for y, x in (divmod(cell, size) for cell in cells)
        for row in range(max(0, y - 1), min(size, y + 2))
        for column in range(max(0, x - 1), min(size, x + 2))
    }
    holes = stamped(size, to_bits(region), "m-.5-.5v1h1v-1z")
    outline = cased("fight", _each(surface, tuple(region)), pen * 1.2)
    return h("g", h("path.outside", d=f"M0 0h{size}v{size}H0z{holes}"), outline)


def spotlight(scene: Scene, surface: Squares, pen: float) -> Element | None:
    if not scene.spotlight:
        return None
    lit = stamped(surface.size, to_bits({*scene.spotlight}), "m-.5-.5h1v1h-1z")
    outline = cased("spotlight", _each(surface, scene.spotlight), pen * 1.3)
    return h("g", h("path.spotlit", d=lit), outline)


def advice(surface: Squares, mark: Mark, pen: float, span: float) -> Element | None:
    cells = move_cells(surface.game, mark.move)
    if not cells:
        return None
    one, other = map(surface.centre, cells)
    x, y = between(one, other, 0.5)
    kind, size = mark.kind.value, max(0.36, pen * 5.6)
    half = (other[0] - one[0]) / 2 + 0.5 + size * 0.5
    label_at = (x + (half + size if x < surface.size / 2 else -half - size), y)
    if one[1] == other[1]:
        label_at = x, y + (0.5 + size * 0.6) * (-1 if y > surface.size / 2 else 1)
    halo = _halo((x, y), span) if mark.kind is MarkKind.BEST else ""
    shapes = {MarkKind.MISTAKE: cross((x, y), 0.2), MarkKind.FORCED: ring((x, y), 0.16)}
    inside = shapes.get(mark.kind) or two_way(between(one, other, 0.1), between(one, other, 0.9))
    return h(
        "g",
        cased(kind, _around(surface, cells), pen, dashed=mark.kind is MarkKind.CANDIDATE),
        cased(kind, inside, min(pen, 0.1)),
        cased(f"{kind}.halo", halo, pen * 1.4),
        badge(kind, label_at, size, mark.label),
    )


def refusal(surface: Squares, stones: bytes, refused: Refusal | None, pen: float) -> Element | None:
    """Show the crosscut that a swap would make, and the line that it had to lie beyond."""
    if refused is None:
        return None
    if refused.reason not in _INWARD:
        return cased("refused", _each(surface, refused.cells), pen, key=refused)
    game, chosen, created = surface.game, refused.cells[0], refused.cells[4]
    middle, far = (surface.size / 2, surface.size / 2), game.distance(chosen)
    limit = box([middle], far, 0) if game.ring else ring(middle, sqrt(far))
    move = refused_swap(game, stones, chosen, created)
    would_be = [
        h(
            f"path.chain.{COLOUR_NAMES[WHITE + BLACK - stones[cell]]}",
            d=dots([surface.centre(cell)]),
            stroke_width=0.5,
        )
        for cell in (() if move is None else game.cells_of(move))
    ]
    return h(
        "g.inward",
        h("path.forbidden", d=limit),
        would_be,
        cased("limit", limit, pen * 0.7, dashed=True),
        cased("limit", dots([middle, _corner(surface, chosen)]), pen * 2.2),
        cased("refused", _around(surface, refused.cells[4:]), pen),
        cased("refused", cross(_corner(surface, created), 0.17), pen),
        key=refused,
    )


def selection(scene: Scene, surface: Squares, board: BoardState, pen: float) -> Element | None:
    if board.selection is None:
        return None
    at = surface.centre(board.selection)
    others = [surface.centre(c) for c in scene.targets.partners(board.selection)]
    arrows = "".join(chevron(at, between(at, other, 1.09), 0.2) for other in others)
    return h(
        "g.selection", cased("chosen", ring(at, 0.44), pen), cased("chosen.partners", arrows, pen)
    )


def proposal(scene: Scene, surface: Squares, move: int, pen: float, made: bool) -> Element:
    """Outline a swap under consideration and, with the aids, what it breaks and creates."""
    cells = surface.game.cells_of(move)
    one, other = map(surface.centre, cells)
    broken, created = surface.game.changes(scene.position.stones, move) if scene.aids else ([], [])
    return h(
        "g.pending" if made else "g",
        None if broken and not made else cased("chosen", _around(surface, cells), pen * 0.8),
        cased("chosen", two_way(one, other), pen) if made else None,
        cased("broken", "".join(cross(_corner(surface, b), 0.12) for b in broken), 0.08),
        cased("created", "".join(ring(_corner(surface, b), 0.17) for b in created), 0.08),
    )


def sliding(scene: Scene, surface: Squares) -> Element | None:
    """Cover the two stones just swapped with copies that slide into place and then vanish."""
    cells = last_cells(scene)
    if not cells:
        return None
    places = [surface.centre(cell) for cell in cells]
    ways = ("from-right", "from-left") if cells[1] - cells[0] == 1 else ("from-above", "from-below")
    return h(
        "g.sliding",
        h("path.glow", d=_around(surface, cells)),
        [
            h(f"circle.{COLOUR_NAMES[scene.position.stones[cell]]}.{way}", cx=n(x), cy=n(y), r=0.4)
            for cell, (x, y), way in zip(cells, places, ways, strict=True)
        ],
        key=len(scene.moves),
    )
