"""How near "Match my level" comes to a player's strength. Engines of hidden strength play."""

import argparse
import random
from statistics import fmean, median

from ishiban.cli.match.playing import play_out
from ishiban.engine.scale import scale_of
from ishiban.engine.service import Engine
from ishiban.games.catalogue import RULES_NAMES, game_named
from ishiban.games.game import Game
from ishiban.study.coach.facts import Result
from ishiban.study.coach.rating import Step, next_step, opponent_for, rating_after
from tools.playing import engine_player

_NEAR = 150


def career(engine: Engine, game: Game, hidden: int, games: int, lots: random.Random) -> list[Step]:
    """The player changes seat after each game, as Rematch does."""
    scale, seats, steps = scale_of(game.name), len(game.start.colours), list[Step]()
    for number in range(games):
        opponent, own = opponent_for(rating_after(steps, scale), scale), -number % seats
        ratings = [hidden if seat == own else opponent.rating for seat in range(seats)]
        players = [engine_player(engine, game, lots, rating=rating) for rating in ratings]
        winner = play_out(game, players).position.winner
        score = 0.5 if winner is None else float(winner == own)
        result = Result(str(number), game.name, (opponent,) * (seats - 1), score, number, number)
        steps.append(next_step(steps, result, scale))
    return steps


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", choices=RULES_NAMES, metavar="RULES")
    parser.add_argument("--players", type=int, default=100)
    parser.add_argument("--games", type=int, default=12)
    parser.add_argument("--top", type=int, default=6, choices=range(1, 9), help="strongest level")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args(argv)
    if min(options.players, options.games) < 1:
        parser.error("--players and --games must be at least 1")
    game, scale, engine = game_named(options.rules), scale_of(options.rules), Engine()
    lots, span = random.Random(options.seed), scale.rating_of(options.top) - scale.lowest
    errors, covered, scores = [], [], list[float]()
    for player in range(options.players):
        hidden = round(scale.lowest + span * (player + 0.5) / options.players)
        steps = career(engine, game, hidden, options.games, lots)
        errors.append(opponent_for(steps[-1].after, scale).rating - hidden)
        covered.append(abs(steps[-1].after.mean - hidden) <= steps[-1].after.margin)
        scores += (step.result.score for step in steps[len(steps) // 2 :])
        print(f"strength {hidden}: {errors[-1]:+}", flush=True)
    distances = [abs(error) for error in errors]
    print(
        f"error: median {median(distances):.0f}, mean {fmean(distances):.0f},"
        f" bias {fmean(errors):+.0f}; within {_NEAR}: {fmean(d <= _NEAR for d in distances):.0%};"
        f" within the margin shown: {fmean(covered):.0%}; later games' score: {fmean(scores):.0%}"
    )
