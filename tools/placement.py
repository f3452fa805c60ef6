"""How near "Match my level" comes to a player's strength. Engines of hidden strength play."""

import argparse
import random
from statistics import fmean, median

from ishiban.engine.messages import Request
from ishiban.engine.scale import scale_of
from ishiban.engine.service import Engine
from ishiban.games.catalogue import RULES_NAMES, game_named
from ishiban.games.game import Game, play
from ishiban.study.coach.rating import Step, history_of, opponent_for, rating_after
from ishiban.study.coach.results import DRAWN, LOST, WON, Result

_NEAR = 150


def winner_of(engine: Engine, game: Game, ratings: list[int], seed: int) -> int | None:
    position, moves = game.start, list[int]()
    while position.seat is not None:
        rating = ratings[position.seat]
        move = engine.solve(Request(0, game.name, "", tuple(moves), seed=seed, rating=rating)).move
        assert move is not None
        position = play(game, position, move)
        moves.append(move)
    return position.winner


def career(engine: Engine, game: Game, hidden: int, games: int, lots: random.Random) -> list[Step]:
    """The player changes seat after each game, as Rematch does."""
    scale, seats, results = scale_of(game.name), len(game.start.colours), list[Result]()
    for number in range(games):
        opponent = opponent_for(rating_after(history_of(results, scale), scale), scale)
        own = -number % seats
        ratings = [hidden if seat == own else opponent.rating for seat in range(seats)]
        winner = winner_of(engine, game, ratings, lots.getrandbits(30))
        stake = DRAWN if winner is None else WON if winner == own else LOST
        results.append(Result(str(number), game.name, (opponent,) * (seats - 1), number, stake))
    return history_of(results, scale)


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.placement", description=__doc__)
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
        scores += (step.result.score or 0 for step in steps[len(steps) // 2 :])
        print(f"strength {hidden}: {errors[-1]:+}", flush=True)
    distances = [abs(error) for error in errors]
    print(
        f"error: median {median(distances):.0f}, mean {fmean(distances):.0f},"
        f" bias {fmean(errors):+.0f}; within {_NEAR}: {fmean(d <= _NEAR for d in distances):.0%};"
        f" within the margin shown: {fmean(covered):.0%}; later games' score: {fmean(scores):.0%}"
    )


if __name__ == "__main__":
    main()
