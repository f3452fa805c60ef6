"""Whole games between separate profiles: by link, and through real relays on loopback."""

import json

import pytest
from playwright.sync_api import expect

from ishiban.cli.single_file import single_file
from ishiban.cli.site import with_public_url
from tests.browser.support import (
    PATIENCE_MS,
    PHONE,
    axe_violations,
    moves_shown,
    reload,
    show_link,
    type_move,
    wait_for_engine,
    wait_for_page,
    wait_for_state,
)
from tools.chromium import launch_options
from tools.local_relay import PythonRelay, Room, RustRelay
from tools.site.assemble import write_archive

# Notes what passes through the page's sockets, and lets a test speak for a relay.
TAP = """
self.frames_ = []; self.sockets = [];
self.WebSocket = class extends WebSocket {
    constructor(url) {
        super(url);
        sockets.push(this);
        this.addEventListener("message", ({ data, isTrusted }) => isTrusted && frames_.push(data));
    }
};
self.fromRelay = (data) =>
    sockets.forEach((socket) => socket.dispatchEvent(new MessageEvent("message", { data })));
"""


@pytest.fixture
def relays(tmp_path_factory):
    relays = [kind(tmp_path_factory.mktemp("relay")) for kind in (PythonRelay, RustRelay, Room)]
    yield relays
    for relay in relays:
        relay.stop()


def press(page, action, value=None):
    """By keyboard, since a click that follows another at once can be taken for its echo."""
    chosen = f'[data-value="{value}"]' if value else ""
    page.locator(f'[data-action="{action}"]{chosen}').first.press("Enter")


def link(page):
    press(page, "share")
    return page.input_value("[data-share-url]").partition("#")[2]


def all_show(pages, moves):
    for page in pages:
        expect(page.locator("main")).to_have_attribute("data-moves", moves, timeout=PATIENCE_MS)


def test_a_game_by_link_between_a_site_and_the_single_file(open_app, host, built_site, tmp_path):
    host.files.update(with_public_url(built_site, "https://example.org/ishiban/"))
    file = tmp_path / "ishiban.html"
    file.write_bytes(single_file(with_public_url(built_site, "")))
    sheet = "navigator.share = async ({ url }) => { self.sent = url }"
    aki = open_app(phone=True, script=TAP + sheet)
    press(aki, "friend")
    aki.fill('dialog [name="name"]', "Aki")
    aki.check('dialog input[value="-swap"]', force=True)
    assert axe_violations(aki) == []
    press(aki, "invite")
    type_move(aki, "a1")
    press(aki, "undo")
    type_move(aki, "e5")
    press(aki, "share")
    press(aki, "qr-code")
    expect(aki.locator("svg.qr")).to_be_visible()
    assert axe_violations(aki) == []
    invitation = aki.evaluate("sent")
    assert invitation.startswith("https://example.org/ishiban/?openExternalBrowser=1#g2")

    ben = open_app(file.as_uri(), language="ja")
    ben.evaluate(
        """(text) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text", `Let's play! ${text}`);
        document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }""",
        invitation,
    )
    wait_for_state(ben, "human")
    expect(ben.locator(".bars.far")).to_contain_text("Aki")
    moves, links = ["e5"], []
    for turn, move in enumerate(["swap", "a1", "e6", "a3", "e8", "i1", "e7"]):
        mover, other = (aki, ben) if turn % 2 else (ben, aki)
        type_move(mover, move)
        links.append(link(mover))
        show_link(other, links[-1])
        moves.append(move)
        all_show([mover, other], " ".join(moves))
        if turn == 3:
            expect(aki.locator('[data-state="waiting"]')).to_be_attached()
            reload(aki)
            show_link(aki, links[0])
            expect(aki.locator(".toast")).to_contain_text("old link")
            assert moves_shown(aki) == moves
    expect(ben.locator(".share")).to_contain_text("ishiban.html")
    for page in (aki, ben):
        wait_for_state(page, "over")
        keys = page.evaluate("Object.keys(localStorage)")
        assert sum(key.startswith("ishiban:game:") for key in keys) == 1
    assert aki.evaluate("sockets.length") == 0
    assert not any(name.endswith("lib-nostr.js") for name in host.requested)


def test_a_live_game_outlasts_its_relays_faults(open_app, host, built_site, problems, relays):
    problems.allow(r"WebSocket connection to 'ws://127\.0\.0\.1:")
    relay, spare, _ = relays
    relay.start()
    host.files.update(with_public_url(built_site, "", [relay.url, spare.url]))
    aki = open_app("#rules=yavalath&seats=human,live&clock=3600,0", script=TAP)
    aki.fill('[name="own-name"]', "Aki Sato")
    invitation = link(aki)
    ben = open_app(f"#{invitation}", phone=True, language="ja", script=TAP)
    moves = []

    def move(page, text):
        wait_for_state(page, "human")
        type_move(page, text)
        moves.append(text)

    def arrived(*watchers):
        all_show([aki, ben, *watchers], " ".join(moves))

    for page in (aki, ben):
        expect(page.locator(".presence.here")).to_be_attached()
    move(aki, "e1")
    arrived()
    assert "あなたの手番" in ben.title() and "Your turn" not in aki.title()
    assert axe_violations(ben) == []
    move(ben, "b2")
    arrived()
    press(ben, "undo")
    press(ben, "ask-back", "yes")
    press(aki, "answer-back", "yes")
    moves.pop()
    arrived()

    # Repeated, stale, forged, garbled and oversized events. The relay saw only ciphertext.
    frames = aki.evaluate("frames_")
    events = [frame[2] for frame in map(json.loads, frames) if frame[0] == "EVENT"]
    assert len({event["pubkey"] for event in events}) == 2 and "Aki Sato" not in "".join(frames)
    reload(ben)
    expect(ben.locator(".presence.here")).to_be_attached()
    changes = [{}, {"content": "x" * 200}, {"sig": "0" * 128}, {"tags": None}, {"content": 7}]
    bad = [["EVENT", "any", event | change] for change in changes[::-1] for event in events[::-1]]
    for page in (aki, ben):
        page.evaluate("(all) => all.forEach(fromRelay)", [*map(json.dumps, bad), "[", "x" * 2**20])
    move(ben, "a1")
    arrived()

    # A relay that has stopped, then refuses: the game goes on by link.
    relay.stop()
    move(aki, "e2")
    relay.start(refusing=True)
    expect(aki.locator(".presence.undelivered")).to_be_visible()
    expect(aki.locator(".status")).to_contain_text("refuses")
    assert moves_shown(ben) == moves[:-1]
    show_link(ben, link(aki))
    arrived()

    # It restarts, with a move waiting and the other phone asleep.
    move(ben, "a3")
    sleep = aki.context.new_cdp_session(aki)
    sleep.send("Page.setWebLifecycleState", {"state": "frozen"})
    relay.start()
    expect(ben.locator(".presence.delivered")).to_be_attached()
    sleep.send("Page.setWebLifecycleState", {"state": "active"})
    arrived()

    # A latecomer watches.
    move(aki, "e4")
    chie = open_app(f"#{invitation}")
    arrived(chie)
    expect(chie.locator(".friends")).to_contain_text("watching")
    type_move(chie, "i5")
    move(ben, "i1")
    move(aki, "e3")
    arrived(chie)
    chie.close()

    # It goes silent. The other, which demands a sign-in and has a rate limit, carries a rematch.
    relay.silence()
    spare.start()
    press(aki, "rematch")
    expect(ben.locator(".presence.again")).to_be_attached()
    press(ben, "rematch")
    moves.clear()
    arrived()
    for turn, cell in enumerate(["a1", "i1", "a2", "i2", "a3"]):
        move(aki if turn % 2 else ben, cell)
    arrived()
    expect(aki.locator("[data-series-score]")).to_contain_text("0 – Aki Sato 2")
    frames = "".join(aki.evaluate("frames_") + ben.evaluate("frames_"))
    assert "auth-required:" in frames

    # A game that is lost on time. A restart clears the rate limit.
    spare.start()
    show_link(aki, "rules=edgecut-8&seats=human,live&clock=2,0")
    show_link(ben, link(aki))
    type_move(aki, "d4-d5")
    all_show([aki, ben], "d4-d5 timeout")


def test_a_room_works_on_an_insecure_origin_and_outlasts_a_restart(playwright, problems, relays):
    problems.allow(r"WebSocket connection to 'ws://lan\.test:")
    write_archive()
    room = relays[-1]
    room.start()
    url, options = f"http://lan.test:{room.port}/", launch_options(playwright)
    options["args"][0] = options["args"][0].replace("=", "=MAP lan.test 127.0.0.1, ", 1)
    with playwright.chromium.launch(**options) as browser:

        def visit(address):
            page = browser.new_page(**PHONE)
            problems.watch(page.context, url)
            page.goto(address)
            wait_for_page(page)
            return page

        aki = visit(f"{url}#rules=yavalath&seats=human,live")
        assert not aki.evaluate("isSecureContext")
        type_move(aki, "e1")
        expect(aki.locator(".presence.delivered")).to_be_attached()
        press(aki, "share")
        expect(aki.locator(".toast")).to_contain_text("Link copied")
        ben = visit(aki.input_value("[data-share-url]"))
        expect(aki.locator(".presence.here")).to_be_attached()

        # Only the relay's disk has the move when Aki comes back.
        aki.goto("about:blank")
        type_move(ben, "a1")
        expect(ben.locator(".presence.delivered")).to_be_attached()
        ben.close()
        room.start()
        aki.goto(url)
        all_show([aki], "e1 a1")

        show_link(aki, "rules=yavalath&seats=human,ai1&moves=e5")
        wait_for_engine(aki)
        wait_for_state(aki, "human")
        assert len(moves_shown(aki)) == 2 and aki.title().startswith("● Your turn")
