from dataclasses import replace

import pytest

from ishiban.engine.messages import Answer, Line
from ishiban.engine.service import Engine
from ishiban.games.catalogue import game_named
from ishiban.study.teaching.strategy import ModelGame, Problem, course_for
from tools.strategy import command, judging

GAME = game_named("edgecut-26")
KEY, TWIN, FAR, OTHER, LATE = map(GAME.parse, ["m13-n13", "m14-n14", "c3-d3", "w3-x3", "w9-x9"])


class Scripted:
    """An engine that gives Black these chances at each depth, and after a rival's own search."""

    def __init__(self, shallow, deep, own):
        self.roots, self.own = {judging.NODES: shallow, judging.CONFIRMING_NODES: deep}, own

    def solve(self, request):
        own = self.own if request.moves in ((FAR,), (LATE,)) else 0.1
        chances = {OTHER: own} if request.moves else self.roots[request.nodes]
        lines = tuple(Line((move,), (chance, 1 - chance)) for move, chance in chances.items())
        return Answer(0, True, None, lines)


CLEAR = {KEY: 0.7, FAR: 0.4}
OVERLOOKED = {KEY: 0.7, **dict.fromkeys(range(0, 20, 2), 0.2), LATE: 0.1}


@pytest.mark.parametrize(
    ("shallow", "deep", "own", "answers"),
    [
        (CLEAR, CLEAR, 0.4, (KEY,)),
        (CLEAR, {KEY: 0.7, TWIN: 0.68, FAR: 0.4}, 0.4, (KEY, TWIN)),
        (CLEAR, {KEY: 0.7, OTHER: 0.68, FAR: 0.4}, 0.4, None),
        (CLEAR, {KEY: 0.7, TWIN: 0.55, FAR: 0.4}, 0.4, None),
        (CLEAR, {KEY: 0.7, FAR: 0.46}, 0.4, None),
        (CLEAR, {FAR: 0.7, KEY: 0.4}, 0.4, None),
        (CLEAR, CLEAR, 0.5, None),
        (OVERLOOKED, OVERLOOKED, 0.4, (KEY,)),
        (OVERLOOKED, OVERLOOKED, 0.5, None),
        ({KEY: 0.4, FAR: 0.1}, {KEY: 0.4, FAR: 0.1}, 0.1, None),
    ],
)
def test_an_idea_must_stand_alone_at_both_depths(shallow, deep, own, answers):
    idea = judging.Judge(Scripted(shallow, deep, own), GAME).confirmed(())
    assert (idea and idea.answers) == answers


def test_a_new_network_keeps_a_clear_problem_withdraws_an_even_one_and_resumes(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(judging, "NODES", 100)
    monkeypatch.setattr(judging, "CONFIRMING_NODES", 300)
    clear = [replace(each, network="old") for each in course_for("edgecut").problems[:4]]
    position = command.play_out(GAME, (), (KEY, FAR)).position
    even = replace(clear[0], id=command.puzzle_id(GAME, position), moves=(KEY, FAR))
    path = tmp_path / "problems.txt"
    path.write_text("".join(f"{each.to_line()}\n" for each in (*clear, even)))
    kept = command.renewed(Engine(pool=8000), GAME, path, 1, ())
    assert {each.id for each in kept} <= {each.id for each in clear}
    assert {*map(Problem.from_line, path.read_text().splitlines())} == {*kept}
    assert {*command.renewed(None, GAME, path, 1, ())} == {*kept}


def test_games_are_added_to_those_that_are_there(tmp_path):
    game, path, engine = game_named("edgecut-6"), tmp_path / "games.txt", Engine(pool=8000)
    command.add_games(engine, game, path, 1)
    first = path.read_text()
    command.add_games(engine, game, path, 2)
    assert path.read_text().startswith(first)
    for model in map(ModelGame.from_line, path.read_text().splitlines()):
        assert command.play_out(game, (), model.moves).position.winner == model.winner
