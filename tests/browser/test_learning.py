"""Lessons and puzzles on the real page."""

import pytest
from playwright.sync_api import expect

from ishiban.games.catalogue import game_named
from ishiban.games.game import play
from ishiban.records.model.record import ROOT, Record
from ishiban.study.teaching.strategy import course_for
from ishiban.study.teaching.syllabus import syllabus_of
from ishiban.ui.core.words import words_for
from tests.browser.support import (
    PATIENCE_MS,
    axe_violations,
    moves_shown,
    reload,
    show_link,
    type_move,
    wait_for_engine,
    wait_for_state,
)
from tests.study.puzzling import wins

LAYOUT = """() => {
  const box = (selector) => document.querySelector(selector).getBoundingClientRect();
  return {
    board: Math.round(box(".board-surface").top + scrollY),
    fits: box(".tools").bottom + scrollY <= innerHeight,
    wide: document.documentElement.scrollWidth > innerWidth,
  };
}"""
CLIPPED = """(texts) => {
  const area = document.querySelector(".status-text"), detail = area.querySelector(".detail");
  const shown = detail.textContent;
  const clipped = texts.filter((text) => {
    detail.textContent = text;
    return area.scrollHeight > area.clientHeight;
  });
  detail.textContent = shown;
  return clipped;
}"""


def press(page, action, value=None):
    chosen = f'[data-value="{value}"]' if value else ""
    page.locator(f'[data-action="{action}"]{chosen}').first.click()


def tap(page, game, move):
    """Play a move with a finger, by the cells' accessible names."""
    for cell in game.cells_of(move):
        name = game.cell_name(cell)
        box = page.locator(f'[role="gridcell"][aria-label^="{name}"]').bounding_box()
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    if game.family == "edgecut" and page.locator(".board .pending").count():
        page.tap('[data-board="confirm"]')


@pytest.mark.parametrize(
    ("family", "language", "scheme"), [("yavalath", "en", "light"), ("edgecut", "ja", "dark")]
)
def test_a_newcomer_taps_through_a_course_into_a_game(open_app, family, language, scheme):
    page = open_app(phone=True, language=language, color_scheme=scheme)
    press(page, "lessons")
    assert axe_violations(page) == []
    press(page, "lesson", syllabus_of(family).basics[0].name)
    layout = page.evaluate(LAYOUT)
    assert (layout["fits"], layout["wide"]) == (True, False)
    texts = [text for key, text in words_for(language).texts.items() if key.startswith("lesson.")]
    too_long = " ".join(texts)
    assert page.evaluate(CLIPPED, [*texts, too_long]) == [too_long]
    for step in syllabus_of(family).basics:
        for task in step.tasks:
            wait_for_state(page, "human")
            tap(page, step.game, task.lines(step.game)[0][0])
        expect(page.locator(".status.good")).to_be_visible()
        assert page.evaluate(LAYOUT) == layout
        if step is syllabus_of(family).basics[1]:
            assert axe_violations(page) == []
        page.tap(".tools .primary")
    expect(page.locator("main")).to_have_attribute("data-rules", syllabus_of(family).first_game)
    expect(page.locator('[data-action="undo"]')).to_be_visible()


def test_a_lesson_by_keyboard_alone_and_again_after_reload(open_app):
    page = open_app()
    page.locator('[data-action="lessons"]').press("Enter")
    page.locator('[data-action="lesson"]').first.press("Enter")
    board, speech = page.locator(".board-surface"), page.locator("[data-speech]")
    expect(board).to_be_focused()
    expect(speech).to_contain_text("Try making three in a row")
    for key in ("ArrowRight", "Enter", "Enter"):
        page.keyboard.press(key)
    expect(speech).to_contain_text("Four in a row wins")
    expect(board).to_be_focused()
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator('[data-action="retry"]')).to_be_focused()
    expect(speech).to_contain_text("Black safely answers e5")
    reload(page)
    expect(page.locator(".headline")).to_have_text("2/6 · Four in a row wins")
    expect(page.locator(".steps li").first).to_contain_text("done")


def test_a_linked_puzzle_is_refuted_solved_and_remembered(open_app):
    puzzle = next(puzzle for puzzle in wins("yavalath") if puzzle.plies == 5)
    game = game_named(puzzle.rules)
    page = open_app(f"#puzzle={puzzle.id}", phone=True, language="ja", color_scheme="dark")
    layout = page.evaluate(LAYOUT)
    assert (layout["fits"], layout["wide"]) == (True, False)
    wait_for_engine(page)
    record, end = Record.new(game).extended(ROOT, puzzle.moves)
    position = record[end].position
    quiet = (move for move in game.legal_moves(position) if not play(game, position, move).over)
    tap(page, game, next(move for move in quiet if move != puzzle.solution[0]))
    expect(page.locator(".moves button")).to_have_count(2)
    expect(page.locator(".status.bad")).to_contain_text("5手以内に勝てません")
    assert axe_violations(page) == []
    page.tap(".tools .primary")
    for move in puzzle.solution[::2]:
        wait_for_state(page, "human")
        tap(page, game, move)
    expect(page.locator(".status.good")).to_contain_text("正解です")
    assert page.evaluate(LAYOUT) == layout

    press(page, "puzzles")
    reload(page)
    press(page, "unfold-band", f"yavalath/{puzzle.difficulty}")
    assert axe_violations(page) == []
    expect(page.locator(f'.tiles .merit-2[data-value="{puzzle.id}"]')).to_be_attached()
    page.go_back()
    wait_for_state(page, "human")
    assert moves_shown(page) == [game.format(move) for move in puzzle.moves]
    show_link(page, "puzzle=no-such")
    expect(page.get_by_role("alert")).to_contain_text("no-such")


def test_the_strategy_course_loads_when_wanted_and_works_with_the_server_stopped(open_app, host):
    course = course_for("edgecut")
    page = open_app(phone=True, language="ja", offline=True)
    page.wait_for_selector("[data-offline-ready]", state="attached")
    wait_for_engine(page)
    host.stop()
    reload(page)
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    press(page, "lessons")
    assert not any("edgecut-26" in url for url in fetched)
    press(page, "strategy")
    expect(page.locator('[data-action="model-game"]')).to_have_count(len(course.games))
    assert any("edgecut-26" in url for url in fetched)
    assert axe_violations(page) == []

    press(page, "theme", "edgecut/cut")
    page.tap(".tools .primary")
    problem = course.of_theme("cut")[0]
    type_move(page, course.game.format(problem.rival[0]))
    expect(page.locator(".status.bad")).to_contain_text("応手")
    reload(page)
    type_move(page, course.game.format(problem.answers[0]))
    expect(page.locator(".status.good")).to_contain_text("正解です")
    assert axe_violations(page) == []

    press(page, "strategy")
    press(page, "model-game")
    type_move(page, "m13-m14")
    expect(page.locator(".about-puzzle")).to_contain_text("中1手に解答", timeout=PATIENCE_MS)
    page.go_back()
    expect(page.locator(".steps.stacked li").first).to_contain_text("中1手に解答")
