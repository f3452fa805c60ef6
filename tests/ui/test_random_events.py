"""Two tabs on one storage get random events: any control on show, late answers, and faults."""

import random

import pytest

from ishiban.engine.messages import Answer, Line
from ishiban.games.catalogue import game_named
from ishiban.games.game import move_name
from ishiban.games.setup import read_setup
from ishiban.records.model.record import ROOT, Record
from ishiban.ui.board.events import Activate, Drag, Hover, Pointer, Slide, Tap
from ishiban.ui.core.actions import Act, UnknownAction
from ishiban.ui.core.effects import Visit, Work
from ishiban.ui.core.events import EngineChanged, Tick, VisibilityChanged
from ishiban.ui.core.keeping import Unsaved
from ishiban.ui.core.markup import Element
from ishiban.ui.core.playing import Playing
from ishiban.ui.play.state import Play
from ishiban.ui.shell.view import page_view
from tests.ui.harness import FakeStorage, Tab, notation

LINKS = (
    "rules=yavalath-compact-swap&seats=human,ai8",
    "rules=yavalath-compact-3p&seats=ai1,human,ai2&rated=1",
    "rules=edgecut-6&seats=ai1,ai1",
    "rules=edgecut-10-ring&clock=300,3",
    "rules=yavalath&moves=e5,e5",
    "openings=yavalath-swap&moves=c3",
    "rules=yavalath&moves=e5,(a1),d4",
    "rules=yavalath-compact-swap&seats=human,friend&clock=300,3",
)


def offers(element):
    """Yield every action that a control in a tree can send."""
    given = element.attributes
    if "data-action" in given and "aria-disabled" not in given:
        yield Act.read(given["data-action"], given.get("data-value", ""))
    elif "data-submit" in given:
        yield Act.read(given["data-submit"], "<i>{text}")
    elif "data-input" in given:
        yield Act.read(given["data-input"], f"{given['name']}=<i>{{text}}")
    elif element.tag == "select":
        for option in element.children:
            yield Act.read(given["data-change"], f"{given['name']}={option.attributes['value']}")
    elif "data-change" in given:
        yield Act.read(given["data-change"], f"{given['name']}={given.get('value', 'on')}")
    for child in element.children:
        if isinstance(child, Element):
            yield from offers(child)


def answer_to(request, chance):
    game = game_named(request.rules)
    record = Record.new(game, read_setup(game, request.setup) if request.setup else None)
    record, node = record.extended(ROOT, request.moves)
    position = record[node].position
    moves = game.legal_moves(position) or [None]
    shares = (1 / len(position.colours),) * len(position.colours)
    move = chance.choice(moves)
    lines = () if move is None else (Line((move,), shares),)
    return Answer(request.number, chance.random() < 0.8, move, lines, shares)


def board_event(chance):
    at = (chance.random(), chance.random())
    near = (at[0] + chance.uniform(-0.1, 0.1), at[1] + chance.uniform(-0.1, 0.1))
    return chance.choice(
        (
            Tap(at, chance.choice((Pointer.MOUSE, Pointer.TOUCH)), 374),
            Hover(at),
            Drag(at, near, dropped=chance.random() < 0.5),
            Slide(at, near, chance.uniform(0.5, 2)),
            Activate(chance.randrange(40)),
        )
    )


def act_at_random(tab, chance):
    scene = tab.state.scene
    requests = [job.request for e in tab.effects if isinstance(e, Work) for job in e.jobs[:1]]
    roll = chance.random()
    if roll < 0.2 and scene and not scene.position.over:
        tab.type(move_name(scene.game, chance.choice(scene.game.legal_moves(scene.position))))
    elif roll < 0.45 and requests:
        request, before = chance.choice(requests[-3:]), tab.state
        wanted = [job.request for job in tab.last(Work).jobs]
        tab.send(answer_to(request, chance))
        if request not in wanted:
            assert tab.state is before
    elif roll < 0.5:
        tab.open(chance.choice(LINKS))
    elif roll < 0.55:
        tab.look_at_storage()
    elif roll < 0.6:
        tab.now += chance.choice((1, 400))
        status = EngineChanged(chance.choice(("failed", "compiled", "compiled")))
        tab.send(chance.choice((Tick(), VisibilityChanged(chance.random() < 0.5), status)))
    elif roll < 0.64:
        visit = chance.choice([effect for effect in tab.effects if isinstance(effect, Visit)])
        tab.send(*tab.keeper.arrived(Act.read(visit.action, visit.value), visit.match_id))
    elif roll < 0.7:
        tab.send(*(board_event(chance) for _ in range(4)))
    else:
        page = page_view(tab.state)
        acts = list(offers(page.children[-1] or page))  # a dialog is modal
        name = chance.choice(sorted({act.name for act in acts}))
        tab.send(chance.choice([act for act in acts if act.name == name]))


@pytest.mark.parametrize("seed", range(12))
def test_nothing_stalls_breaks_or_is_lost(seed):
    chance, storage = random.Random(seed), FakeStorage()
    tabs = [Tab(LINKS[seed % 4], storage, seed=1), Tab(storage=storage, seed=2, language="ja")]
    for _ in range(250):
        if chance.random() < 0.05:
            storage.refusing = chance.choice((None, None, "full", "blocked"))
        tab = chance.choice(tabs)
        before = tab.state.match
        act_at_random(tab, chance)
        state, match = tab.state, tab.state.match
        assert "<i>" not in tab.html
        if (
            isinstance(state.screen, Play)
            and tab.phase == "thinking"
            and not state[Playing].deferring
        ):
            assert tab.request.level == match.on_turn.level
            assert tab.request.moves == match.record.moves_to(match.record.end())
        if (
            match
            and before
            and match.id == before.id
            and match is not before
            and not state[Unsaved].problem
        ):
            line = notation(match.record.game, match.record.moves_to(match.record.end()))
            assert line in storage.games()


def test_an_action_that_nothing_handles_is_an_error():
    for name in ("no-such-action", "undo"):
        with pytest.raises(UnknownAction):
            Tab().act(name)
