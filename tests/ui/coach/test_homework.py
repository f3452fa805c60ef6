from ishiban.study.coach.form import Form
from ishiban.ui.coach.api import dossier
from ishiban.ui.core.events import EngineChanged, Tick, VisibilityChanged
from tests.ui.trainee import LOSS, WIN, Trainee


def reviews(tab):
    return [*dossier(tab.state)[Form].reviews.values()]


def test_a_finished_game_is_reviewed_when_idle_and_then_opens_with_no_engine():
    tab = Trainee().game(LOSS)
    assert tab.requests == []
    (review,) = reviews(tab.idled())
    assert f"Your accuracy: {review.accuracy}%" in tab.html and review.lapses
    assert "in My mistakes" in tab.toast
    assert tab.deck.due(tab.state.today)[0].played.startswith("c3"), "the turning point is first"
    tab = tab.reload().send(EngineChanged("failed")).act("review")
    assert 'data-decisive-move="5"' in tab.html
    assert tab.send(EngineChanged("compiled")).requests == []


def test_a_review_that_a_reload_cut_short_is_taken_up():
    assert len(reviews(Trainee().game(LOSS).reload().idled())) == 1


def test_the_review_waits_for_a_game_and_for_a_hidden_tab():
    tab = Trainee().game(LOSS)
    tab.now += 2
    assert len(tab.send(Tick()).requests) == 1
    assert tab.send(VisibilityChanged(False)).requests == []
    assert tab.send(VisibilityChanged(True)).game("").requests == []
    assert len(reviews(tab.plays(WIN).idled(3))) == 2


def test_a_review_that_was_asked_for_is_kept_and_counted_once():
    tab = Trainee().game(LOSS).act("review").searched()
    assert len(tab.database) == len(reviews(tab)) == 1
    tab.act("home").now += 2
    assert tab.send(Tick()).requests == []


def test_a_damaged_review_is_computed_again():
    tab = Trainee().game(LOSS).idled()
    ((key, text),) = tab.database.items()
    for damaged in ("", "[]", text[:-9], text.replace("0,", "1,", 1)):
        tab.database[key] = damaged
        again = tab.reload().act("review")
        assert again.requests and 'data-decisive-move="5"' in again.searched().html


def test_games_that_were_never_reviewed_are_caught_up_on_but_not_other_peoples():
    tab = Trainee().game(LOSS).game(WIN)
    tab.open(f"rules=yavalath&seats=human,ai1&moves={LOSS.replace(' ', ',').replace('e9', 'e8')}")
    tab = tab.reload().act("home").idled(4)
    assert sorted(review.moves for review in reviews(tab)) == [6, 7]
    page = tab.act("progress").html
    assert "Allowing a forced win" in page and page.count("open-review") == 2
    lost = next(review for review in reviews(tab) if review.moves == 7)
    assert 'data-decisive-move="5"' in tab.act("open-review", lost.game).html
