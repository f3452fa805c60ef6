import random
from dataclasses import replace
from statistics import NormalDist, median

import pytest

from ishiban.engine.messages import Answer, Request
from ishiban.engine.scale import scale_of
from ishiban.games.catalogue import game_named
from ishiban.games.game import play
from ishiban.games.setup import write_setup
from ishiban.records.model.players import Player
from ishiban.study.coach.cards import cards_from
from ishiban.study.coach.deck import NEW_A_DAY, Deck, is_sound
from ishiban.study.coach.facts import Card, Goal, Recall, Result, facts_in, line_of
from ishiban.study.coach.judging import Task, Worth, ruling_on
from ishiban.study.coach.rating import next_step, opponent_for, rating_after
from ishiban.study.coach.results import Standings
from ishiban.study.coach.turning import turns_of
from ishiban.study.teaching.setbacks import setback
from tests.study.reviewing import engine, record_of, reviewed

SCALE = scale_of("yavalath")


def card_at(rules, moves, goal, played, better):
    record = record_of(rules, moves)
    setup = write_setup(record.game, record[record.end()].position)
    return Card("00000000", rules, goal, setup, played, better)


def ruled(card, move):
    answers = {}
    while isinstance(found := ruling_on(Task.of_card(card), move, answers), Request):
        answers[found] = engine().solve(replace(found, nodes=found.nodes and 800, seconds=None))
    return found


def judged(card, move):
    return ruled(card, move).worth


def random_game(rules, seed):
    game, chance, names = game_named(rules), random.Random(seed), []
    position = game.start
    while not position.over:
        move = chance.choice(game.legal_moves(position))
        position = play(game, position, move)
        names.append(game.format(move))
    return record_of(rules, " ".join(names))


def test_the_rating_finds_a_hidden_strength_and_knows_how_sure_it_is():
    chance, errors, covered = random.Random(1), [], 0
    for _ in range(100):
        hidden, steps = chance.uniform(SCALE.lowest, SCALE.highest), []
        for game in range(12):
            opponent = opponent_for(rating_after(steps, SCALE), SCALE)
            won = chance.random() < NormalDist(0, 283).cdf(hidden - opponent.rating)
            result = Result(str(game), "yavalath", (opponent,), float(won), game, game)
            steps.append(next_step(steps, result, SCALE))
        rating = steps[-1].after
        errors.append(abs(rating.mean - hidden))
        covered += errors[-1] <= rating.margin
    assert median(errors) < 100 and covered >= 90


def test_board_classes_are_rated_apart_and_two_opponents_are_harder_than_one():
    standings = Standings()
    standings.add(Result("a", "yavalath-swap", (Player.of(3),), 1, 1, 1))
    standings.add(Result("b", "yavalath-3p", (Player.of(3),) * 2, 1, 2, 2))
    standings.add(Result("c", "yavalath-compact", (Player.of(8),), 0.5, 3, 3))
    (two,), (three,), (drawn,) = (
        standings.steps(replace(SCALE, board_class=name))
        for name in ("yavalath", "yavalath-3p", "yavalath-compact")
    )
    assert three.after.mean > two.after.mean > two.before.mean < drawn.after.mean


@pytest.mark.parametrize(
    "rules", ["yavalath-compact-swap", "yavalath-3p", "edgecut-6", "edgecut-8-ring"]
)
def test_a_turned_game_is_the_same_game(rules):
    record = random_game(rules, 1)
    game, turns = record.game, turns_of(record.game)
    assert len({turn.cells for turn in turns}) == (12 if game.family == "yavalath" else 4)
    for turn in turns:
        position = turn.position(game.start)
        for node in record.path_to(record.end())[1:]:
            move = record[node].move
            assert turn.back().move(turn.move(move)) == move
            position = play(game, position, turn.move(move))
            assert position.stones == turn.position(record[node].position).stones
        assert position.winner == record[record.end()].position.winner


@pytest.mark.parametrize("rules", ["yavalath-swap", "yavalath-compact-3p", "edgecut-8"])
def test_a_card_accepts_its_answer_and_refuses_the_move_that_was_played(rules):
    cards = []
    for seed in range(3):
        inquiry = reviewed(random_game(rules, seed))
        for seat in inquiry.positions[0].live:
            made = [*cards_from(inquiry.record.game, inquiry.positions, inquiry.report, seat)]
            taught = [j.move for j in inquiry.report.lessons(seat)]
            assert [card.line(card.played)[0] for card in made] == taught
            cards += made
    assert cards and [*facts_in(map(line_of, cards), [Card])] == cards
    for card in cards:
        assert is_sound(card)
        assert judged(card, card.line(card.better)[0]) is Worth.BEST
        again = ruled(card, card.line(card.played)[0])
        assert again.worth.right is False
        assert again.line[1:] or again.worth is Worth.LOSES


def test_a_moment_that_turns_on_the_swap_makes_a_card_too():
    for seat, moves in enumerate(("e5 swap resign", "e5 a1")):
        inquiry = reviewed(record_of("yavalath-swap", moves))
        assert [j.ply for j in inquiry.report.lessons(seat)] == [seat + 1]
        (card,) = cards_from(inquiry.record.game, inquiry.positions, inquiry.report, seat)
        assert is_sound(card) and "swap" in f"{card.played} {card.better}"


def test_a_win_that_is_missed_again_and_again_makes_one_card():
    inquiry = reviewed(record_of("yavalath-compact", "g4 b2 f5 d3 a3 a1 b4 e5 e2 d6 g1 f4"))
    missed = [f.better[0] for f in inquiry.report.faults if f.seat == 0 and f.misses_win]
    cards = cards_from(inquiry.record.game, inquiry.positions, inquiry.report, 0)
    taught = [card.line(card.better)[0] for card in cards if card.goal is Goal.WIN]
    assert taught and len(set(taught)) == len(taught) and len(set(missed)) < len(missed)


def test_every_winning_move_is_accepted_and_no_other():
    card = card_at("yavalath", "a1 b3 a2 c3", Goal.WIN, "i1", "a4 a3")
    worths = {name: judged(card, card.game.parse(name)) for name in ("a4", "a3", "i5")}
    assert worths["a4"] is Worth.BEST and worths["a3"] is Worth.LOSES and not worths["i5"].right
    twice = card_at("yavalath", "a1 b3 a2 c3 i1 h3 i2 g3", Goal.WIN, "e1", "a4 a3")
    assert judged(twice, twice.game.parse("a4")) is Worth.BEST
    assert judged(twice, twice.game.parse("i4")) is Worth.BEST, "it is the same move, mirrored"
    other = card_at("yavalath", "a1 b3 a2 c3 i1 h3 i2 g3 e9 e6", Goal.WIN, "e1", "a4 a3")
    assert judged(other, other.game.parse("i4")).right


def test_no_move_that_allows_a_win_in_one_holds():
    card = card_at("yavalath", "a1 e5 a2 i5 a4", Goal.HOLD, "i1 a3", "a3")
    for move in card.game.legal_moves(card.position):
        assert judged(card, move).right is (setback(card.game, card.position, move) is None)


@pytest.mark.parametrize(
    ("chance", "played", "worth"),
    [
        (0.7, 0.2, Worth.AS_GOOD),
        (0.55, 0.2, Worth.AS_GOOD),
        (0.58, 0.52, Worth.AS_GOOD),
        (0.53, 0.52, Worth.WORSE),
        (0.45, 0.2, Worth.CLOSE),
        (0.3, 0.2, Worth.WORSE),
    ],
)
def test_an_estimate_is_compared_with_those_of_the_cards_own_moves(chance, played, worth):
    card, answers = card_at("yavalath", "a1 b3", Goal.IMPROVE, "i1", "e5"), {}
    chances = {20: chance, card.game.parse("i1"): played, card.game.parse("e5"): 0.6}
    while isinstance(found := ruling_on(Task.of_card(card), 20, answers), Request):
        own = chances[found.moves[0]]
        answers[found] = Answer(0, True, 0, (), (own, 1 - own))
    assert found.worth is worth


def test_new_cards_come_a_few_a_day():
    card = card_at("yavalath", "a1 b3", Goal.IMPROVE, "i1", "e5")
    deck = Deck()
    for n in range(NEW_A_DAY + 3):
        deck.add(replace(card, id=f"{n:08x}", made=n))
    due = deck.due(100)
    assert len(due) == NEW_A_DAY and due[0].made == NEW_A_DAY + 2
    for card in due:
        deck.add(Recall(card.id, 100, True))
    assert (deck.due(100), deck.next_day(100), len(deck.due(101))) == ([], 101, 3)
