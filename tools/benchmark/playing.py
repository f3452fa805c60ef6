"""The page in use: how soon a move is painted, and what long play does to memory."""

import random
from collections.abc import Iterator
from statistics import median, quantiles

from playwright.sync_api import Page

from ishiban.games.catalogue import game_named
from ishiban.games.game import Game, move_name, play, read_move
from ishiban.games.position import Position
from tools.benchmark.bench import Bench, Row, renderers, wait_until_settled

MOVES_BEFORE = 150
MOVES_TIMED = 60
MEMORY_GAMES = ("edgecut-34", "yavalath-five", "edgecut-8", "yavalath-3p", "yavalath") * 2
LONGEST_GAME = 6
"""The scripted player resigns after this many moves of its own."""

# From the browser's stamp on the click to the end of the frame that shows the move.
_STOPWATCH = """() => {
  let clicked;
  for (const type of ["pointerdown", "pointerup"]) {
    addEventListener(type, (event) => (clicked = event.timeStamp), true);
  }
  window.delays = [];
  new MutationObserver(() => {
    const start = clicked;
    requestAnimationFrame(() => setTimeout(() => delays.push(performance.now() - start)));
  }).observe(document.querySelector("main"), { attributeFilter: ["data-moves"] });
}"""


def measure_clicks(bench: Bench) -> Iterator[Row]:
    game, chance = game_named("edgecut-34"), random.Random(1)
    moves, position = [], game.start
    for _ in range(MOVES_BEFORE + MOVES_TIMED):
        moves.append(chance.choice(game.legal_moves(position)))
        position = play(game, position, moves[-1])
    opening = ",".join(move_name(game, move) for move in moves[:MOVES_BEFORE])

    with bench.visit(bench.site) as (page, host):
        page.goto(f"{host.url}#rules={game.name}&moves={opening}")
        wait_until_settled(page)
        page.evaluate(_STOPWATCH)
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
        for count, move in enumerate(moves[MOVES_BEFORE:], 1):
            for cell in game.cells_of(move):
                page.mouse.move(*_centre(page, game, cell))
                page.wait_for_timeout(150)
                page.mouse.down()
                page.mouse.up()
            page.wait_for_function("(count) => delays.length >= count", arg=count)
        delays = page.evaluate("delays")
    slow = quantiles(delays, n=20)[-1]
    figure = f"95% under {slow:.0f} ms; median {median(delays):.0f} ms"
    yield Row("Click to painted move, 34×34, CPU throttled 4×", figure, "< 100 ms", slow < 100)


def measure_memory(bench: Bench) -> Iterator[Row]:
    chance, sizes = random.Random(1), []
    with bench.visit(bench.site) as (page, host):
        page.goto(host.url)
        wait_until_settled(page)
        for rules in MEMORY_GAMES:
            _lose_to_top_level(page, host.url, game_named(rules), chance)
            sizes.append(_renderer_megabytes(page))
    half = sizes[len(sizes) // 2 - 1]
    figure = f"{sizes[-1]:.0f} MB; {half:.0f} MB after five"
    met = max(sizes) < 400 and sizes[-1] < 1.1 * half
    yield Row("Memory after ten top-level games", figure, "< 400 MB, and flat", met)


def _centre(page: Page, game: Game, cell: int) -> tuple[float, float]:
    box = page.locator(".board-surface .field").bounding_box()
    assert box is not None
    ((row, cells),) = ((row, cells) for row, cells in enumerate(game.rows) if cell in cells)
    side = box["width"] / len(cells)
    return box["x"] + (cells.index(cell) + 0.5) * side, box["y"] + (row + 0.5) * side


def _lose_to_top_level(page: Page, address: str, game: Game, chance: random.Random) -> None:
    opponents = ",ai8" * (len(game.start.colours) - 1)
    page.goto(f"{address}#rules={game.name}&seats=human{opponents}")
    page.wait_for_selector(f'main[data-rules="{game.name}"][data-state="human"]')
    for turn in range(LONGEST_GAME + 1):
        shown = page.locator("main").get_attribute("data-moves") or ""
        moves = game.legal_moves(_position(game, shown))
        if not moves:
            return
        move = move_name(game, chance.choice(moves)) if turn < LONGEST_GAME else "resign"
        page.fill("[data-move-input]", move)
        page.press("[data-move-input]", "Enter")
        waiting = ':is([data-state="human"], [data-state="over"])'
        page.wait_for_selector(f'main{waiting}:not([data-moves="{shown}"])')


def _position(game: Game, moves: str) -> Position:
    position = game.start
    for text in moves.split():
        position = play(game, position, read_move(game, text))
    return position


def _renderer_megabytes(page: Page) -> float:
    """The process that holds both the page and its worker, with its share of shared pages."""
    page.request_gc()
    usage = [process.memory_full_info() for process in renderers(page)]
    return float(max(getattr(memory, "pss", memory.rss) for memory in usage) / 1e6)
