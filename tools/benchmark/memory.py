"""What games, reviews and changes of screen do to memory."""

import random
from collections.abc import Iterator

from playwright.sync_api import Page

from ishiban.games.catalogue import game_named
from ishiban.games.game import Game, move_name, play, read_move
from ishiban.games.position import Position
from tools.benchmark.bench import Bench, Release, Row, renderers, wait_until_settled
from tools.benchmark.reviewing import review

GAMES = ("edgecut-34", "yavalath-five", "yavalath-3p")
LONGEST_GAME = 2
"""The scripted player resigns after this many moves of its own."""
TOURS = 50
"""Each passes six screens."""

_TOUR = """async (tours) => {
  const drawn = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  for (let tour = 0; tour < tours; tour++) {
    location.hash = "rules=yavalath&moves=e5,d4,c3";
    while (location.hash) await drawn();
    for (const action of ["analyse", "edit", "home", "library", "puzzles"]) {
      await drawn();
      document.querySelector(`[data-action="${action}"]`).click();
    }
  }
}"""


def measure(bench: Bench) -> Iterator[Row]:
    sizes = [_sizes(bench, release) for release in bench.releases]
    figures = [
        f"{last:.0f} MB, {own:.0f} of them its own; {half:.0f} at half way"
        for (half, _), (last, own) in sizes
    ]
    (half, _), (last, _) = sizes[-1]
    name = f"Memory after games, reviews and {6 * TOURS} changes of screen, one worker"
    yield Row(name, figures, "≤ 300 MB, and flat", max(half, last) <= 300 and last < 1.1 * half)


def _sizes(bench: Bench, release: Release) -> list[tuple[float, float]]:
    chance, sizes = random.Random(1), []
    with bench.visit(release.site, cores=1) as (page, host):
        page.goto(host.url)
        wait_until_settled(page)
        for _ in range(2):
            for rules in GAMES:
                _lose_to_top_level(page, host.url, game_named(rules), chance)
            review(page)
            page.evaluate(_TOUR, TOURS // 2)
            sizes.append(_renderer_megabytes(page))
    return sizes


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


def _renderer_megabytes(page: Page) -> tuple[float, float]:
    """The process of the page and its worker: with its share of mapped files, and without."""
    page.request_gc()
    page.wait_for_timeout(1000)  # for the freed pages to be handed back
    memory = max((process.memory_full_info() for process in renderers(page)), key=lambda m: m.rss)
    own = memory.rss - getattr(memory, "shared", 0)
    return getattr(memory, "pss", memory.rss) / 1e6, own / 1e6
