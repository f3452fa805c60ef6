"""Recheck Edgecut's middle-game problems with this network, and add problems and model games.

The files are written after each step, so a run that was stopped goes on where it was.
"""

import argparse
import random
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from tqdm import tqdm

from ishiban.assets import STATIC
from ishiban.cli.match.playing import play_out
from ishiban.engine.edgecut import WEIGHTS_FILE
from ishiban.engine.service import Engine
from ishiban.games.catalogue import game_named
from ishiban.games.edgecut import Edgecut
from ishiban.study.teaching.strategy import PLIES_SHOWN, ModelGame, Moves, Problem, course_files
from tools.playing import engine_player
from tools.puzzles.identity import puzzle_id, short_id
from tools.puzzles.proof import positions
from tools.strategy.judging import Idea, Judge
from tools.strategy.themes import THEMES, Case
from tools.toolchain.cache import write_if_changed

_GAME_NODES = 4000
_MINED_LEVEL = 4
"""Its games leave key points open, as people's do."""
_OPENING_PLIES = range(14, 41)
"""They branch off the model games, since that level would open every game alike."""
_MOVES_APART = 20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--problems", type=int, default=110, help="the fewest to end with")
    parser.add_argument("--games", type=int, default=12, help="the fewest to end with")
    options = parser.parse_args()
    game, files = game_named("edgecut-26"), course_files("edgecut")
    assert isinstance(game, Edgecut)
    models = add_games(Engine(), game, STATIC / files.games, options.games)
    problems = renewed(Engine(), game, STATIC / files.problems, options.problems, models)
    print("theme        answers next best  in games")
    for name, shares in census(game, problems, models).items():
        print(f"{name:10}", *(f"{share:9.0%}" for share in shares))


def renewed(
    engine: Engine, game: Edgecut, path: Path, wanted: int, models: Sequence[ModelGame]
) -> list[Problem]:
    """Judge again what another network judged, withdraw what fails, and mine what is lacking."""
    judge, network = Judge(engine, game), short_id(WEIGHTS_FILE.read_bytes())
    problems = {each.id: each for each in map(Problem.from_line, _lines(path))}

    def settle(moves: Moves, idea: Idea | None) -> None:
        name = puzzle_id(game, play_out(game, (), moves).position)
        problems.pop(name, None)
        problem = idea and described(game, moves, idea, network)
        if problem and not any(alike(problem, other) for other in problems.values()):
            problems[name] = problem
        clearest = sorted(problems.values(), key=lambda p: (p.rival_chance - p.chance, p.id))
        _write(path, clearest)

    for old in tqdm([each for each in problems.values() if each.network != network], "recheck"):
        settle(old.moves, judge.confirmed(old.moves))
    dice = random.Random(f"{network} {len(problems)}")
    seams = _seams(engine, game, models, dice)
    while len(problems) < wanted:
        for moves, idea in judge.ideas_in(*next(seams)):
            settle(moves, idea)
            print(f"{len(problems)} problems", flush=True)
    return list(problems.values())


def _seams(
    engine: Engine, game: Edgecut, models: Sequence[ModelGame], dice: random.Random
) -> Iterator[tuple[Moves, int]]:
    """Yield the model games and then branches off them, each with the ply at which to begin."""
    for model in dice.sample(models, len(models)):
        yield model.moves, _OPENING_PLIES[0]
    player = engine_player(engine, game, dice, level=_MINED_LEVEL)
    while True:
        opening = dice.choice(models).moves[: dice.choice(_OPENING_PLIES)]
        yield play_out(game, [player], opening).moves, len(opening) + 1


def described(game: Edgecut, moves: Moves, idea: Idea, network: str) -> Problem | None:
    """Return None for an idea that fits no theme."""
    case = Case.at(game, moves, idea.line, idea.rival)
    theme = next((name for name, fits in THEMES.items() if fits(case)), None)
    if theme is None:
        return None
    chances = round(100 * idea.chance), round(100 * idea.rival_chance)
    lines = moves, idea.answers, idea.line[:PLIES_SHOWN], idea.rival[:2]
    return Problem(puzzle_id(game, case.before), game.name, theme, *chances, network, *lines)


def alike(one: Problem, other: Problem) -> bool:
    """Two branches of one opening may pose the same question."""
    apart = len({*one.moves} ^ {*other.moves})
    return apart < _MOVES_APART and bool({*one.answers} & {*other.answers})


def add_games(engine: Engine, game: Edgecut, path: Path, wanted: int) -> list[ModelGame]:
    """Old games stay, as guesses are scored by whichever network the page has."""
    games = list(map(ModelGame.from_line, _lines(path)))
    for seed in tqdm(range(len(games), wanted), "games"):
        player = engine_player(engine, game, random.Random(seed), nodes=_GAME_NODES)
        moves, end = play_out(game, [player])
        games.append(ModelGame(short_id(repr(moves).encode()), game.name, end.winner or 0, moves))
        _write(path, games)
    return games


def census(
    game: Edgecut, problems: Sequence[Problem], models: Sequence[ModelGame]
) -> dict[str, list[float]]:
    """Say how often each theme fits an answer, the next best move, and a model game's move."""
    answers = [Case.at(game, each.moves, each.line, each.rival) for each in problems]
    rivals = [case._replace(line=case.other, other=case.line) for case in answers]
    played = [
        Case(game, position, model.moves[ply - 1], model.moves[ply:][:1], ())
        for model in models
        for ply, position in enumerate(positions(game, model.moves))
        if ply in model.turns[1:]
    ]
    return {
        name: [sum(map(fits, cases)) / len(cases) for cases in (answers, rivals, played)]
        for name, fits in THEMES.items()
    }


def _lines(path: Path) -> list[str]:
    return path.read_text("ascii").splitlines() if path.exists() else []


def _write(path: Path, items: Iterable[Problem | ModelGame]) -> None:
    write_if_changed(path, "".join(f"{item.to_line()}\n" for item in items).encode("ascii"))
