"""An author marks and exports a study, and a reader meets it in an article."""

import html

import pytest
from PIL import Image, ImageSequence
from playwright.sync_api import expect

from ishiban.games.catalogue import game_named
from ishiban.records.formats.links.fragments import match_fragment
from ishiban.records.formats.reader import read_any
from ishiban.records.model.record import Record
from ishiban.ui.board.descriptor import painter_of, surface_of
from ishiban.ui.board.export import still
from ishiban.ui.core.markup import inner_html
from ishiban.ui.core.words import words_for
from ishiban.ui.sharing.look import Look
from ishiban.ui.sharing.stepper import frame_code, stepper_html
from tests.browser.support import PATIENCE_MS, axe_violations, moves_shown
from tests.records.trees import match_of, played
from tests.study.puzzling import wins

GAME = game_named("yavalath")
MOVES = ["e5", "a1", "e6", "a3", "e8", "a5", "e7"]
COMMENT = '<img src=x> "جيد" 𠮷'
STUDY = read_any(
    f'[Event "</title>&"] e5 {{{COMMENT} [%cal Rc1c3]}} a1 (d4) {" ".join(MOVES[2:])}', "yavalath"
).match("study", 0)
# What an SVG shows, whatever its groups and the names of its gradients.
SHAPES = """(svg) => [...svg.querySelectorAll("path, circle, text, rect")]
    .map((shape) => shape.outerHTML.replace(/url\\(#[^)]*\\)/, ""))"""


def press(page, action, value=None):
    page.click(f'[data-action="{action}"]' + (f'[data-value="{value}"]' if value else ""))


def saved(page, action, value):
    with page.expect_download() as download:
        press(page, action, value)
    return download.value.path()


def stones_in(image):
    """Return the colour on each cell of a picture, told by its brightness beside the centre."""
    left, top, wide, _ = map(float, painter_of(GAME.name, False).view_box.split())
    image, scale, stones = image.convert("RGB"), image.width / wide, []
    for cell in range(len(GAME.start.stones)):
        x, y = surface_of(GAME.name, False).centre(cell)
        red, _, blue = image.getpixel(((x - left) * scale, (y - 0.25 - top) * scale))
        stones.append(0 if red - blue > 50 else 1 if red > 160 else 2)
    return bytes(stones)


def test_an_author_marks_a_study_and_exports_it(open_app):
    page = open_app(f"#{match_fragment(STUDY, 0)}")
    page.locator('[data-cell="g2"]').hover()
    page.mouse.down(button="right")
    page.locator('[data-cell="g5"]').hover()
    page.mouse.up(button="right")
    press(page, "marking")
    press(page, "mark-tool", "letter")
    page.click('[data-cell="i1"]')
    expect(page.locator(".board .sketch")).to_have_count(2)
    assert moves_shown(page) == [] and not axe_violations(page)
    press(page, "marking")
    press(page, "share")
    assert "{[%cal Gg2g5][%lbl Gi1:A]}" in saved(page, "save-record", None).read_text("utf-8")

    press(page, "pictures")
    page.uncheck('[name="marks"]')
    assert not axe_violations(page)
    assert Image.open(saved(page, "picture", "png")).width == 1200
    gif, record = Image.open(saved(page, "picture", "gif")), STUDY.record
    line = [record[node].position.stones for node in record.path_to(record.end())]
    assert [stones_in(frame) for frame in ImageSequence.Iterator(gif)] == line


@pytest.mark.parametrize("match", [STUDY, match_of(played("edgecut-8"))], ids=["study", "edgecut"])
def test_the_self_contained_game_steps_through_what_the_views_draw(open_app, tmp_path, match):
    words, look, record = words_for("en"), Look(numbers=True), match.record
    file = tmp_path / "game.html"
    file.write_text(stepper_html(match, 0, look, "", words), "utf-8")
    page, requests = open_app(file.as_uri(), wait=False), []
    page.on("request", lambda request: requests.append(request.url))
    page.reload()
    for node in record.path_to(record.end()):
        drawn = f"<svg>{inner_html(still(look.scene(record, node), look.drawing, words))}</svg>"
        parse = f"(text) => ({SHAPES})(new DOMParser().parseFromString(text, 'text/html'))"
        assert page.locator(".viewer-board").evaluate(SHAPES) == page.evaluate(parse, drawn)
        assert page.locator(".viewer-comment").all_text_contents() == [
            *filter(None, [record[node].comment])
        ]
        page.keyboard.press("ArrowRight")
    press(page, "goto", "1")
    press(page, "step", "-1")
    expect(page.locator("[aria-current]")).to_have_text("Start")
    assert requests == [file.as_uri()] and not axe_violations(page)


@pytest.fixture
def article(new_context, host, problems):
    """Open a page of the same host that holds some code."""

    def article(code):
        context = new_context()
        problems.watch(context, host.url.removesuffix(host.prefix))
        page, body = context.new_page(), f'<!doctype html><link rel="icon" href="data:,">{code}'
        page.route("**/article", lambda route: route.fulfill(content_type="text/html", body=body))
        page.goto(f"{host.url}article")
        return page

    return article


def test_a_sandboxed_frame_of_300_px_shows_a_study_and_leaves_no_trace(article, host):
    link = html.escape(f"{host.url}#{match_fragment(STUDY, 0)}&embed=1")
    code = f'<iframe sandbox="allow-scripts" width=300 height=300 src="{link}"></iframe>'
    page = article(code)
    frame = page.frame_locator("iframe")
    main = frame.locator("main[data-embed]")
    expect(main).to_have_attribute("data-moves", "", timeout=PATIENCE_MS)
    main.press("ArrowRight")
    expect(frame.locator(".viewer-comment")).to_have_text(COMMENT)
    frame.locator(".viewer-ways button").last.click()
    expect(main).to_have_attribute("data-moves", "e5 d4")
    main.press("Home")
    expect(main).to_have_attribute("data-moves", "")
    expect(frame.locator(".way-in")).to_be_in_viewport(ratio=1)
    assert main.evaluate("() => document.documentElement.scrollHeight <= innerHeight")
    assert frame.locator('[role="alert"]').inner_text() == "" and not page.workers


@pytest.mark.parametrize("own_origin", [True, False])
def test_an_embedded_puzzle_starts_the_engine_only_off_the_known_line(article, host, own_origin):
    puzzle = next(it for it in wins("yavalath") if it.rules == "yavalath")
    code = frame_code(f"{host.url}#puzzle={puzzle.id}&embed=1", "Puzzle")
    page = article(code if own_origin else code.replace(" allow-same-origin", ""))
    entries, frame = page.evaluate("history.length"), page.frame_locator("iframe")
    main = frame.locator("main[data-embed]")
    expect(main).to_have_attribute("data-state", "human", timeout=PATIENCE_MS)
    assert not page.workers
    record, node = Record.new(GAME).extended(0, puzzle.moves)
    quiet = (m for m in GAME.legal_moves(record[node].position) if m != puzzle.solution[0])
    wrong = next(m for m in quiet if not record.extended(node, [m])[0].nodes[-1].position.over)
    frame.locator(f'[data-cell="{GAME.format(wrong)}"]').click()
    expect(main).to_have_attribute("data-engine", "compiled", timeout=PATIENCE_MS)
    expect(frame.locator(".status.bad")).to_be_visible()
    assert page.evaluate("[localStorage.length, sessionStorage.length, history.length]") == [
        0,
        0,
        entries,
    ]
