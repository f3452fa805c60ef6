"""The progress screen: the rating and the ladder, accuracy, and the mistakes."""

from collections import Counter
from statistics import fmean

from ishiban.engine.scale import Scale, board_class, scale_of
from ishiban.games.catalogue import FORMS, RULES_NAMES, game_named
from ishiban.games.game import LEVELS
from ishiban.study.coach.facts import Reviewed
from ishiban.study.coach.form import Form, costs_of
from ishiban.study.coach.rating import Step, next_rung, strongest_beaten
from ishiban.study.review.grades import Lapse
from ishiban.ui.coach.api import BACKLOG_PANEL, dossier, standings
from ishiban.ui.coach.chart import chart
from ishiban.ui.coach.progress import (
    CHALLENGE,
    OPEN_REVIEW,
    SHOW,
    Progress,
    latest_rules,
    opponent,
    remedy_for,
)
from ishiban.ui.coach.today import cards_task
from ishiban.ui.coach.wording import day_label, margin_label, rating_label
from ishiban.ui.core.controls import button, choices, select, sends
from ishiban.ui.core.icons import icon
from ishiban.ui.core.keeping import Listed
from ishiban.ui.core.markup import Child, Element, h
from ishiban.ui.core.names import players_name, rules_name
from ishiban.ui.core.state import State
from ishiban.ui.core.views import view_of
from ishiban.ui.core.words import Words

_DRAWN, _RECENT, _AVERAGED, _LISTED = 200, 20, 5, 3
"""How many games the rating is drawn over, reviews are summed up, a mean takes, and are listed."""


@view_of(Progress)
def progress_view(state: State, screen: Progress, words: Words) -> Element:
    family, scale = game_named(screen.rules).family, scale_of(screen.rules)
    classes = latest_rules(state, family) | {scale.board_class: screen.rules}
    boards = [
        (classes[it], rules_name(game_named(it), words)) for it in RULES_NAMES if it in classes
    ]
    games = [(name, words(f"game.{name}")) for name in FORMS]
    steps, every = standings(state).steps(scale), dossier(state)[Form].one_a_game()
    reviews = [r for r in every if board_class(r.rules) == scale.board_class]
    rated = h(
        "div.stack", _rating(state, screen, scale, steps, words), _ladder(scale, steps, words)
    )
    form = h(
        "div.stack", _mistakes(state, family, reviews, words), _accuracy(state, reviews, words)
    )
    return h(
        "div.page.progress",
        h("h1", words("coach.progress")),
        h(
            "div.stack.picker",
            choices(words("new.game"), SHOW, "family", games, family),
            select(words("new.board"), SHOW, "rules", boards, screen.rules) if boards[1:] else None,
        ),
        BACKLOG_PANEL.call(state, words),
        h("div.games", (form, rated) if reviews and not steps else (rated, form)),
    )


def _rating(
    state: State, screen: Progress, scale: Scale, steps: list[Step], words: Words
) -> Element:
    title = h("h2", words("coach.rating"))
    fitting = opponent(state, game_named(screen.rules)).rating
    play = button(words("coach.match", n=fitting), CHALLENGE(), symbol="play", look="primary.wide")
    how = h(
        "details.band",
        h("summary", h("b", words("coach.how"))),
        h("div.stack.note", (h("p", words(f"coach.how.{part}")) for part in range(1, 4))),
    )
    if not steps:
        return h("section.card", title, h("p", words("coach.rating.none")), play, how)
    now, scores = steps[-1].after, Counter(step.result.score for step in steps)
    board = rules_name(game_named(scale.board_class), words)
    return h(
        "section.card",
        h("div.card-head", title, h("span.note", board)),
        h(
            "p.figure",
            h("b", rating_label(now)),
            h("span", margin_label(now)),
            h("span.note", words("coach.tally", won=scores[1], lost=scores[0], drawn=scores[0.5])),
        ),
        h("p.note", words("coach.provisional")) if now.provisional else None,
        _course(scale, [step for step in steps[-_DRAWN:] if not step.after.provisional], words),
        play,
        how,
    )


def _course(scale: Scale, steps: list[Step], words: Words) -> Element | None:
    if len(steps) < 2:
        return None
    means, room = [step.after.mean for step in steps], max(steps[-1].after.margin, 150)
    first, last = (day_label(steps[end].result.ended, words) for end in (0, -1))
    return chart(
        means,
        (min(means) - room, max(means) + room),
        [(scale.rating_of(level), str(scale.rating_of(level))) for level in LEVELS],
        (first, "" if last == first else last),
        words("coach.rating.chart", first=round(means[0]), last=round(means[-1]), n=len(steps)),
        margins=[step.after.margin for step in steps],
    )


def _ladder(scale: Scale, steps: list[Step], words: Words) -> Element:
    """Between the top two levels, the last rung plays the next step up."""
    best = strongest_beaten(steps, scale)
    upcoming = next_rung(scale, best)
    beaten = [level for level in LEVELS if scale.rating_of(level) <= best]
    rungs = []
    for level in LEVELS:
        is_next = level == len(beaten) + 1
        between = upcoming.rating if upcoming and is_next else 0
        name = words("seat.rated", n=between) if between else words("coach.level", n=level)
        rungs.append(
            h(
                "button",
                h("b", icon("check") if level in beaten else None, name),
                h("span", words("coach.towards", n=level) if between else words(f"level.{level}")),
                h("span.note", str(between or scale.rating_of(level))),
                h("span.unseen", words("coach.beaten")) if level in beaten else None,
                type="button",
                **sends(CHALLENGE(between or level)),
                data_beaten=level in beaten,
                aria_current="step" if is_next else None,
            )
        )
    tally = h("span.note", words("coach.ladder.tally", n=len(beaten), total=len(LEVELS)))
    return h(
        "section.card",
        h("div.card-head", h("h2", words("coach.ladder")), tally),
        h("p.note", words("coach.ladder.note")),
        h("div.ladder", rungs),
    )


def _accuracy(state: State, reviews: list[Reviewed], words: Words) -> Element:
    title = h("h2", words("coach.accuracy"))
    reviews = [review for review in reviews if review.accuracy is not None][-2 * _RECENT :]
    values = [review.accuracy or 0 for review in reviews]
    if not values:
        return h("section.card", title, h("p", words("coach.accuracy.none")))
    trend = [fmean(values[max(0, end - _AVERAGED) : end]) for end in range(1, len(values) + 1)]
    first, last = (day_label(reviews[end].begun, words) for end in (0, -1))
    drawing = chart(
        values,
        (min(50, min(values) // 25 * 25), 100),
        [(percent, f"{percent}%") for percent in range(0, 101, 25)],
        (first, "" if last == first else last),
        words("coach.accuracy.chart", first=values[0], last=round(trend[-1]), n=len(values)),
        trend=trend,
    )
    mean = h("span.note", words("coach.accuracy.mean", n=min(len(values), _AVERAGED)))
    return h(
        "section.card",
        title,
        h("p.figure", h("b", f"{trend[-1]:.0f}%"), mean),
        drawing if values[1:] else None,
        _games(state, reviews, words),
    )


def _games(state: State, reviews: list[Reviewed], words: Words) -> Child:
    held = {(game.identity, game.moves): game for game in state[Listed].games}
    rows = [
        h(
            "li.card-head",
            h(
                "div",
                h("p", f"{review.accuracy}% · {players_name(game.players, words)}"),
                h("p.note", day_label(review.begun, words)),
            ),
            button(words("play.review"), OPEN_REVIEW(game.id), symbol="review"),
        )
        for review in reversed(reviews)
        if (game := held.get((review.game, review.moves)))
    ]
    return h("ul.stack", rows[:_LISTED]) if rows else None


def _mistakes(state: State, family: str, reviews: list[Reviewed], words: Words) -> Element:
    recent, title = reviews[-_RECENT:], h("h2", words("coach.lapses"))
    times, spent = Counter(name for review in recent for name in review.lapses), costs_of(recent)
    costs = Counter({kind: spent[kind.value] for kind in Lapse if spent[kind.value]})
    cards = cards_task(state, words) or h("p", words("coach.cards.none"))
    if not costs:
        return h("section.card", title, cards)
    rows = [
        h(
            "li",
            h(
                "div.card-head",
                h("span", words(f"coach.lapse.{kind.value}")),
                h("span.note", words("coach.lapses.times", n=times[kind.value])),
                h("b", f"{cost / costs.total():.0%}"),
            ),
            h("progress.meter", value=cost, max=costs.total(), aria_hidden=True),
        )
        for kind, cost in costs.most_common()
    ]
    worst = costs.most_common()[0][0]
    remedy, act = remedy_for(worst, family)
    named = words("coach.lapses.worst", kind=words(f"coach.lapse.{worst.value}"))
    return h(
        "section.card.lapses",
        title,
        h("p", h("b", named), h("br"), words(f"coach.advice.{worst.value}")),
        button(words(f"coach.remedy.{remedy}"), act, symbol="puzzle", look="primary.wide"),
        h("p.note", words("coach.lapses.over", n=len(recent))),
        h("ul.stack", rows),
        cards,
        data_costliest=worst.value,
    )
