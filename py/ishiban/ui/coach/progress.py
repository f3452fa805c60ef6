"""The progress screen, and the games that start from it."""

from dataclasses import dataclass, replace
from typing import ClassVar

from ishiban.engine.scale import board_class, scale_of
from ishiban.games.catalogue import FORMS, RULES_NAMES, game_named
from ishiban.games.game import LEVELS, Game
from ishiban.records.model.players import Kind, Player
from ishiban.study.coach.form import Form
from ishiban.study.coach.rating import next_rung, opponent_for, rating_after
from ishiban.study.review.grades import Lapse
from ishiban.study.teaching.syllabus import syllabus_of
from ishiban.ui.coach.api import HOMEWORK, OPPONENT, dossier, standings
from ishiban.ui.core.actions import Act, Action, Field
from ishiban.ui.core.effects import Effect, World, carries_out
from ishiban.ui.core.keeping import Arrived, Results
from ishiban.ui.core.routes import LESSON, PLAY, PRACTISE, PROGRESS, REVIEW, STRATEGY
from ishiban.ui.core.state import Screen, State
from ishiban.ui.lineup.api import MATCHED, PLAYERS, Lineup, lined_up, usual_lineup

SHOW = Action("show-progress", Field())
CHALLENGE = Action("challenge", 0)
"""Play a rated game against a level, against a rating, or with 0 the opponent that fits."""
OPEN_REVIEW = Action("open-review", "")


@dataclass(frozen=True, slots=True)
class Progress(Screen):
    lists: ClassVar[bool] = True
    rules: str
    """Their board class is shown, and a challenge is played by them."""

    def route(self) -> Act:
        return PROGRESS(self.rules)


@dataclass(frozen=True, slots=True)
class LoadReview(Effect):
    match_id: str


@carries_out(LoadReview)
def _load_review(effect: LoadReview, world: World) -> Results:
    yield Arrived(REVIEW(), world.store.games.load(effect.match_id), by_history=False)


def latest_rules(state: State, family: str) -> dict[str, str]:
    """Return the rules last played in each board class, the most recent last. "" is any game."""
    played = [(result.ended, result.rules) for result in standings(state).results.values()]
    played += [(review.begun, review.rules) for review in dossier(state)[Form].reviews.values()]
    latest: dict[str, str] = {}
    for rules in dict.fromkeys(rules for _, rules in sorted(played, reverse=True)):
        if family in ("", game_named(rules).family):
            latest.setdefault(board_class(rules), rules)
    return dict(reversed(latest.items()))


@OPPONENT.provide
def opponent(state: State, game: Game) -> Player:
    scale = scale_of(game.name)
    return opponent_for(rating_after(standings(state).steps(scale), scale), scale)


def remedy_for(lapse: Lapse, family: str) -> tuple[str, Act]:
    """Return the kind of practice for a kind of mistake, and the way to it."""
    syllabus = syllabus_of(family)
    match lapse:
        case Lapse.OWN_GOAL:
            return "rules", LESSON(syllabus.basics[0].name)
        case Lapse.MISSED_WIN:
            return "attack", PRACTISE(f"{family}/{syllabus.themes[0]}")
        case Lapse.DRIFT if syllabus.strategy:
            return "strategy", STRATEGY(family)
    theme = "quiet" if lapse is Lapse.DRIFT else "defence"
    return theme, PRACTISE(f"{family}/{theme}")


def _usual_rules(state: State, family: str) -> str:
    usual = usual_lineup(state, family or next(iter(FORMS))).game.name
    return next(reversed(latest_rules(state, family).values()), usual)


@PROGRESS.anywhere
def _progress(state: State, rules: str) -> State:
    rules = rules if rules in RULES_NAMES else _usual_rules(state, "")
    return HOMEWORK.call(state.showing(Progress(rules)), None)


@SHOW.on(Progress)
def _show(state: State, _: Progress, field: Field) -> State:
    name, value = field
    return _progress(state, _usual_rules(state, value) if name == "family" else value)


@CHALLENGE.on(Progress)
def _challenge(state: State, screen: Progress, level: int) -> State:
    """The player keeps the seat and the clock last chosen for these rules."""
    game = game_named(screen.rules)
    lineup = usual_lineup(state, game.family)
    people = [seat for seat, player in enumerate(lineup.players) if player.kind is Kind.LOCAL]
    if lineup.game is not game or len(people) != 1:
        lineup, people = Lineup(game, ()), [0]
    rung = next_rung(scale_of(game.name), level - 1) if level else None
    computer = Player.of(level) if level in LEVELS else rung or PLAYERS[MATCHED]
    players = (Player() if s in people else computer for s in range(len(game.start.colours)))
    return lined_up(state, replace(lineup, players=tuple(players), rated=True)).then(PLAY())


@OPEN_REVIEW.on(Progress)
def _open_review(state: State, _: Progress, match_id: str) -> State:
    return state.asking(LoadReview(match_id))
