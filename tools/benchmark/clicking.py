"""How soon a move on the largest board is painted, on a slow device."""

import random
from collections.abc import Iterator
from statistics import median, quantiles

from playwright.sync_api import Page

from ishiban.games.catalogue import game_named
from ishiban.games.game import Game, move_name, play
from tools.benchmark.bench import Bench, Release, Row, wait_until_settled

MOVES_BEFORE = 150
MOVES_TIMED = 60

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


def measure(bench: Bench) -> Iterator[Row]:
    delays = [_delays(bench, release) for release in bench.releases]
    slow = [quantiles(each, n=20)[-1] for each in delays]
    figures = [f"{top:.0f} ms; median {median(d):.0f}" for top, d in zip(slow, delays, strict=True)]
    name = "Click to painted move, 34×34, CPU throttled 4×, 95th percentile"
    yield Row(name, figures, "≤ 50 ms", slow[-1] <= 50)


def _delays(bench: Bench, release: Release) -> list[float]:
    game, chance = game_named("edgecut-34"), random.Random(1)
    moves, position = [], game.start
    for _ in range(MOVES_BEFORE + MOVES_TIMED):
        moves.append(chance.choice(game.legal_moves(position)))
        position = play(game, position, moves[-1])
    opening = ",".join(move_name(game, move) for move in moves[:MOVES_BEFORE])

    with bench.visit(release.site) as (page, host):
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
        return list(page.evaluate("delays"))


def _centre(page: Page, game: Game, cell: int) -> tuple[float, float]:
    box = page.locator(".board-surface .field").bounding_box()
    assert box is not None
    ((row, cells),) = ((row, cells) for row, cells in enumerate(game.rows) if cell in cells)
    side = box["width"] / len(cells)
    return box["x"] + (cells.index(cell) + 0.5) * side, box["y"] + (row + 0.5) * side
