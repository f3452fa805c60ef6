"""How long a live move takes to show, and how much an idle game says, by a relay on loopback."""

import random
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import Page

from ishiban.cli.site import with_public_url
from ishiban.games.catalogue import game_named
from ishiban.games.game import move_name, play
from tools.benchmark.bench import Bench, Row, renderers, wait_until_settled
from tools.local_relay import PythonRelay
from tools.site.assemble import site_files

GAMES = (("yavalath-five", 0), ("edgecut-34", 150))
"""Each with the number of moves before those that are timed."""
MOVES = 40
TARGET_MS = 300
IDLE_MINUTES, MOST_A_MINUTE = 3, 3

# Both pages read one machine's time of day. The second callback follows the frame's paint.
_WATCH = """(count) => { self.shown = new Promise((resolve) => {
    const main = document.querySelector("main");
    const watcher = new MutationObserver(() => {
        if (main.dataset.moves.split(" ").length < count) return;
        watcher.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
    });
    watcher.observe(main, { attributeFilter: ["data-moves"] });
}) }"""
_MOVE = """(field, move) => {
    field.value = move;
    const started = Date.now();
    field.form.requestSubmit();
    return started;
}"""


def measure(bench: Bench) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        relay = PythonRelay(Path(folder))
        relay.start()
        try:
            site = with_public_url(site_files(), "", [relay.url])
            with bench.visit(site) as (first, host), bench.visit(site) as (second, other_host):
                events = [_events_of(page) for page in (first, second)]
                for rules, start in GAMES:
                    moves = _quiet_game(rules, start + MOVES)
                    opening = ",".join(moves[:start])
                    first.goto(f"{host.url}#rules={rules}&seats=human,live&moves={opening}")
                    first.click(f'main[data-rules="{rules}"] [data-action="share"]')
                    fragment = first.input_value("[data-share-url]").partition("#")[2]
                    second.goto(f"{other_host.url}#{fragment}")
                    for page in (first, second):
                        page.wait_for_selector(f'main[data-rules="{rules}"] .presence.here')
                        wait_until_settled(page)
                    spent = _processor_ms(first, second)
                    delays = _delays((first, second), moves, start)
                    yield _row(rules, delays, (_processor_ms(first, second) - spent) / MOVES)
                before = [len(sent) for sent in events]
                first.wait_for_timeout(IDLE_MINUTES * 60_000)
                rate = max(len(a) - b for a, b in zip(events, before, strict=True)) / IDLE_MINUTES
                name = "Events a minute from a device with two idle live games"
                yield Row(name, [f"{rate:.1f}"], f"≤ {MOST_A_MINUTE}", rate <= MOST_A_MINUTE)
        finally:
            relay.stop()


def _events_of(page: Page) -> list[str | bytes]:
    """Return a list that grows by each event that the page publishes."""
    events: list[str | bytes] = []

    def note(frame: str | bytes) -> None:
        if frame[:8] == '["EVENT"':
            events.append(frame)

    page.on("websocket", lambda socket: socket.on("framesent", note))
    return events


def _delays(pages: tuple[Page, Page], moves: list[str], start: int) -> list[float]:
    delays = []
    for ply, move in enumerate(moves[start:], start):
        mover, friend = pages[ply % 2], pages[1 - ply % 2]
        mover.wait_for_timeout(500)
        friend.evaluate(_WATCH, ply + 1)
        started = mover.locator("[data-move-input]").evaluate(_MOVE, move)
        delays.append(friend.evaluate("shown") - started)
    return delays


def _processor_ms(*pages: Page) -> float:
    return 1000 * sum(sum(it.cpu_times()[:2]) for page in pages for it in renderers(page))


def _row(rules: str, delays: list[float], work: float) -> Row:
    most = quantiles(delays, n=20)[-1]
    figure = f"95% under {most:.0f} ms; median {median(delays):.0f} ms"
    figure += f"; {work:.0f} ms of CPU a move in both pages"
    name = f"Live move to the friend's painted board, {rules}"
    return Row(name, [figure], f"< {TARGET_MS} ms", most < TARGET_MS)


def _quiet_game(rules: str, length: int) -> list[str]:
    """Return random moves, none of which ends the game."""
    game, chance = game_named(rules), random.Random(1)
    position, moves = game.start, list[str]()
    while len(moves) < length:
        move = chance.choice(game.legal_moves(position))
        if not (after := play(game, position, move)).over:
            position = after
            moves.append(move_name(game, move))
    return moves
