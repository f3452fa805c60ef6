"""What counts: a game that was begun as rated, once, when its person's part in it ends."""

from ishiban.engine.scale import Scale, board_class, scale_of
from ishiban.records.formats.saves import Summary, score_of
from ishiban.records.model.match import Match
from ishiban.records.model.players import Kind
from ishiban.study.coach.facts import Result
from ishiban.study.coach.rating import Step, next_step

_JUST_AFTER = 0.001


class Standings:
    """The rating, the ladder and the library's results all come from here."""

    FACTS = (Result,)

    def __init__(self) -> None:
        self.results: dict[str, Result] = {}
        """By game. Of two endings of one game, the earlier stands."""
        self._last = 0.0, ""
        self._steps: dict[Scale, list[Step]] = {}

    def add(self, result: Result) -> None:
        held = self.results.get(result.game)
        if held and (held.order, held.score) <= (result.order, result.score):
            return
        self.results[result.game] = result
        if held or _place(result) < self._last:
            self._steps.clear()
        self._last = max(self._last, _place(result))
        for scale, steps in self._steps.items():
            if board_class(result.rules) == scale.board_class:
                steps.append(next_step(steps, result, scale))

    def steps(self, scale: Scale) -> list[Step]:
        """Return a board's games in the order in which they ended, each with its rating."""
        if scale not in self._steps:
            steps = self._steps[scale] = []
            for result in sorted(self.results.values(), key=_place):
                if board_class(result.rules) == scale.board_class:
                    steps.append(next_step(steps, result, scale))
        return self._steps[scale]

    def result_of(self, match: Match, now: float) -> Result | None:
        """Return the fact that a game has earned, unless it has one."""
        score = score_of(match)
        if not match.rated or score is None or match.identity in self.results:
            return None
        computers = tuple(player for player in match.players if player.kind is Kind.COMPUTER)
        order, rules = max(now, self._last[0] + _JUST_AFTER), match.record.game.name
        return Result(match.identity, rules, computers, score, now, order)

    def counts(self, game: Match | Summary) -> bool:
        """Say whether a game has counted as it stands, or else will when it ends."""
        result = self.results.get(game.identity)
        return game.rated if result is None else result.score == score_of(game)

    def steps_to(self, match: Match) -> list[Step]:
        """Return the games of a board up to this one, or none if it has not counted."""
        if match.identity not in self.results or not self.counts(match):
            return []
        steps = self.steps(scale_of(match.record.game.name))
        ends = range(len(steps), 0, -1)
        return steps[: next((n for n in ends if steps[n - 1].result.game == match.identity), 0)]


def _place(result: Result) -> tuple[float, str]:
    return result.order, result.game
