"""Which games are rated, and the fact that each leaves. It outlasts the game itself."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from ishiban.games.catalogue import RULES_NAMES
from ishiban.games.game import Game
from ishiban.records.model.match import Match, Origin
from ishiban.records.model.players import Kind, Player

WON, DRAWN, HELPED, LOST = 1000, 1001, 1002, 1004
"""A stake's numbers, which are stored. Those below WON are a game in play. That number and HELPED
are even, and rise by one when the engine finds that the player was not behind.
"""
_FEWEST_CELLS = 37
"""On a smaller board the first move decides too much."""
_UNDER_WAY = 2
"""The player's own moves."""
_KEY = re.compile(r"rated:([a-z0-9-]+):([1-8r][0-9r,]{0,12}):([0-9]{1,11}):(.+)")
_OPPONENT = re.compile(r"([1-8])|r([1-9][0-9]{0,4})")


@dataclass(frozen=True, slots=True)
class Result:
    identity: str
    rules: str
    opponents: tuple[Player, ...]
    begun: int
    stake: int

    @property
    def unfinished(self) -> bool:
        return self.stake < WON

    @property
    def score(self) -> float | None:
        """None for a game that was broken off when the player was not behind."""
        if self.stake in (WON, DRAWN):
            return 1.0 if self.stake == WON else 0.5
        return 0.0 if self.stake >= LOST or may_appeal(self.stake) else None


def may_appeal(stake: int | None) -> bool:
    return stake is not None and (stake < WON or stake == HELPED) and stake % 2 == 0


def is_rated(game: Game) -> bool:
    return len(game.start.stones) >= _FEWEST_CELLS


def rated_seat(match: Match) -> int | None:
    """Return the one person's seat, in a game against computers that was played from the start."""
    people = [seat for seat, player in enumerate(match.players) if player.kind is not Kind.COMPUTER]
    fit = match.origin is Origin.PLAYED and is_rated(match.record.game)
    alone = len(people) == 1 and match.has(Kind.LOCAL)
    return people[0] if fit and alone and not match.study else None


def stake_key(match: Match) -> str:
    computers = (player for player in match.players if player.kind is Kind.COMPUTER)
    opponents = ",".join(f"r{p.rating}" if p.rating else str(p.level) for p in computers)
    return f"rated:{match.record.game.name}:{opponents}:{int(match.created)}:{match.identity}"


def stake_after(held: int | None, match: Match) -> int | None:
    """Return a game's stake once it has changed, or None while nothing is at stake."""
    seat, record, position = rated_seat(match), match.record, match.position
    if seat is None or held in (WON, DRAWN, LOST):
        return held
    if held is None:
        needed = seat + 1 + (_UNDER_WAY - 1) * len(match.players)
        played = [] if match.help else record.moves_to(record.end())[:needed]
        if len(played) < needed or played[-1] < 0:
            return None
        held = 0
    if seat in position.out or position.winner not in (None, seat):
        return LOST
    if match.help or held >= HELPED:
        return max(held, HELPED)
    if position.over:
        return DRAWN if position.winner is None else WON
    return min(held + held % 2, WON - 2)


def results_of(progress: Mapping[str, int]) -> list[Result]:
    """Return each game once, the oldest first. Keys that cannot be read are passed over."""
    results: dict[str, Result] = {}
    for key, stake in sorted((k, n) for k, n in progress.items() if k.startswith("rated:")):
        if (found := _KEY.fullmatch(key)) and found[1] in RULES_NAMES and stake >= 0:
            rules, seats, begun, identity = found.groups()
            opponents = tuple(
                Player(Kind.COMPUTER, level=int(level or 1), rating=int(rating or 0))
                for level, rating in _OPPONENT.findall(seats)
            )
            if opponents and (identity not in results or stake > results[identity].stake):
                results[identity] = Result(identity, rules, opponents, int(begun), stake)
    return sorted(results.values(), key=lambda result: (result.begun, result.identity))
