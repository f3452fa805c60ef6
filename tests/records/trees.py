"""Records for the tests of every format."""

import random
from dataclasses import replace

import pytest
from hypothesis import settings
from hypothesis import strategies as st

from ishiban.games.catalogue import RULES_NAMES, game_named
from ishiban.games.game import move_name, read_move
from ishiban.games.position import RESIGN, TIMEOUT
from ishiban.games.refusal import Refusal
from ishiban.games.setup import checked_setup
from ishiban.records.model.clock import Clock
from ishiban.records.model.marks import Ink, Mark, Shape
from ishiban.records.model.match import Match, Origin, Undone
from ishiban.records.model.players import Kind, Player
from ishiban.records.model.record import ROOT, Record
from tests.support import random_game

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)

_SMALL_RULES = [name for name in RULES_NAMES if len(game_named(name).start.stones) <= 100]
_TRICKY = [*'{}()[]"\\\n\r\t｛｝”］#%\x00\x01\x02\ufeff\u200b\u2028', "\\u0041", '"]', "#g1", "e5"]
_TRICKY += ["[%num]", "[%%csl Ga1]", "[%cal ", " "]
any_text = st.lists(st.sampled_from(_TRICKY) | st.text(max_size=3), max_size=6).map("".join)


def line(rules, moves):
    game = game_named(rules)
    return Record.new(game).extended(ROOT, [read_move(game, text) for text in moves.split()])[0]


def played(rules, seed=0):
    game = game_named(rules)
    return Record.new(game).extended(ROOT, random_game(game, seed)[0])[0]


def match_of(record, identity="a", updated=20.0, name=""):
    return Match(
        identity, record, (Player(),) * len(record.game.start.colours), 10.0, updated, name
    )


def main_line(record):
    return " ".join(move_name(record.game, move) for move in record.moves_to(record.end()))


def shape(record):
    """Return all that a record means, whatever the order of its nodes."""
    nodes, waiting = [], [ROOT]
    while waiting:
        node = record[waiting.pop()]
        nodes.append((node.ply, node.move, node.comment, node.marks, node.position))
        waiting += node.children
    return record.game.name, record.headers, nodes


def refusal(read, *arguments):
    with pytest.raises(Refusal) as caught:
        read(*arguments)
    return caught.value


@st.composite
def records(draw):
    """Trees with set-ups, concessions, promoted and pruned lines, and any text in them."""
    game = game_named(draw(st.sampled_from(_SMALL_RULES)))
    chance = random.Random(draw(st.integers(0, 2**32)))
    start = chance.choice(random_game(game, chance.random())[1][:-1])
    record = Record.new(game, checked_setup(game, start) if draw(st.booleans()) else None)
    for _ in range(draw(st.integers(0, 30))):
        node = chance.choice([record.end(), chance.randrange(len(record.nodes))])
        if legal := game.legal_moves(record[node].position):
            record, _ = record.extended(node, [chance.choice([*legal, legal[-1], RESIGN, TIMEOUT])])
    for comment in draw(st.lists(any_text, max_size=4)):
        record = record.commented(chance.randrange(len(record.nodes)), comment)
    for text in draw(st.lists(st.text("A1]%,} あא<", min_size=1, max_size=3), max_size=3)):
        cells, ink = tuple(chance.sample(range(len(start.stones)), 2)), chance.choice([*Ink])
        marks = [Mark(Shape.ARROW, cells, ink), Mark(Shape.CIRCLE, cells[:1], ink)]
        marks += [Mark(Shape.LABEL, cells[1:], ink, text), Mark(Shape.NUMBERS)]
        node = chance.randrange(len(record.nodes))
        record = record.marked(node, chance.sample(marks, chance.randint(1, 4)))
    if len(record.nodes) > 1:
        record = record.promoted(chance.randrange(len(record.nodes)))
        if draw(st.booleans()):
            record = record.pruned(chance.randrange(1, len(record.nodes)))
    keys = st.sampled_from(["Event", "White", "X-Note", "対局者"])
    return replace(record, headers=tuple(draw(st.lists(st.tuples(keys, any_text), max_size=3))))


@st.composite
def matches(draw):
    """Games with every field in use."""
    record = replace(draw(records()), headers=draw(st.sampled_from([(), (("Site", "Kyoto"),)])))
    seats = len(record.game.start.colours)
    names, times = any_text.filter(lambda name: name not in ("?", "*")), st.integers(0, 2**31)
    people = st.builds(Player, st.sampled_from([Kind.LOCAL, Kind.REMOTE]), names)
    computers = st.builds(
        Player, st.just(Kind.COMPUTER), names, st.integers(1, 8), st.integers(-500, 3000)
    )
    running = Clock(180, 2.5, (61.25,) * seats, (3.5, 0.0), 1.5, draw(st.none() | times))
    return Match(
        draw(st.sampled_from(["k3x9", "k3x9~2"])),
        record,
        (),
        draw(times),
        draw(times),
        draw(names),
        draw(st.sampled_from([None, running])),
        draw(st.booleans()),
        origin=draw(st.sampled_from(Origin)),
        warn=draw(st.booleans()),
        revision=draw(times),
        edits=draw(st.sampled_from([(), ((2**32 - 1, 5, 3),)])),
        undone=draw(st.sampled_from([(), (Undone((0, RESIGN), (2.5,)), Undone((2,)))])),
        paused=draw(st.booleans()),
        named=draw(times),
        remote=draw(st.sampled_from([{}, {"secret": "hush", "seen": [1, {"a": None}]}])),
    ).seated(draw(st.lists(people | computers, min_size=seats, max_size=seats)))
