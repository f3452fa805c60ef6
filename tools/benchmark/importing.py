"""Importing a file of ten times as many games, in the page's CPU time."""

import random
from collections.abc import Iterator
from dataclasses import replace
from statistics import median

from ishiban.games.catalogue import game_named
from ishiban.records.formats.text.pgn import write_record
from ishiban.records.model.record import ROOT, Record
from tools.benchmark.bench import Bench, Row, ratios
from tools.benchmark.listing import Stopwatch

FEW, MANY, _TARGET = 300, 3000, 12
_PATIENCE_MS = 300_000
_PASTE = """(text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
}"""


def measure(bench: Bench) -> Iterator[Row]:
    few, many = ([_time(bench, size) for _ in range(bench.rounds)] for size in (FEW, MANY))
    ratio, words = ratios(many, few)
    figure = f"{median(few):,.0f} ms, {median(many):,.0f} ms; {words}"
    yield Row(f"Importing {FEW} and {MANY:,} games", [figure], f"≤ {_TARGET}×", ratio <= _TARGET)


def _records(games: int) -> str:
    chance, game, texts = random.Random(games), game_named("yavalath"), []
    for number in range(games):
        record, node = Record.new(game), ROOT
        while legal := game.legal_moves(record[node].position):
            record, node = record.extended(node, [chance.choice(legal)])
        texts.append(write_record(replace(record, headers=(("White", f"Player {number}"),))))
    return "\n".join(texts)


def _time(bench: Bench, games: int) -> float:
    """Two games come first, so that loading the importer is not counted."""
    with bench.visit(bench.new.site) as (page, host):
        page.goto(host.url)
        page.wait_for_selector('main[data-state="idle"]')
        watch = Stopwatch(page)
        for size in (2, games):
            before = watch.busy()
            page.evaluate(_PASTE, _records(size))
            page.wait_for_selector(f'dialog :text("Imported {size} games")', timeout=_PATIENCE_MS)
        return watch.busy() - before
