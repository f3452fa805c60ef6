"""Tabs whose live games pass through relays in memory."""

import html
import re

from ishiban.remote.hub import Hub
from ishiban.remote.table import table_of
from ishiban.ui.core.effects import Download, Effect
from ishiban.ui.core.events import Tick
from ishiban.ui.core.keeping import Save
from ishiban.ui.friends.api import FindLive
from ishiban.ui.friends.following import CryptoLoaded, Keep, Relayed
from ishiban.ui.friends.state import Follow, LoadCrypto, Offer
from ishiban.ui.shell.view import page_title
from tests.ui.harness import Tab
from tools.friends.devices import Device, World
from tools.friends.network import HASHES

ONE_SHORT = "e1 a1 e2 a3 e4 i1"


class Page(Tab):
    """A tab with what `browser/relays.py` adds."""

    def __init__(self, world, link="", storage=None):
        self.wire, self.world, self.waiting = Device(world, ""), world, None
        self.wire.hub = Hub(
            list(world.relays), self.wire, HASHES, lambda it: self.send(Relayed(it))
        )
        self.wire.tick = self.tick
        super().__init__(
            link, storage, now=world.now, has_relays=True, address="https://example.org/"
        )
        self.send(FindLive())

    def send(self, *events):
        if self.waiting is not None:
            self.waiting += events
            return self
        self.waiting, self.now = list(events), max(self.now, self.world.now)
        while self.waiting:
            seen = len(self.effects)
            super().send(self.waiting.pop(0))
            for effect in self.effects[seen:]:
                self.carry_out(effect)
        self.waiting = None
        return self

    def carry_out(self, effect: Effect):
        if isinstance(effect, LoadCrypto):
            self.send(CryptoLoaded(HASHES), *effect.then)
        elif isinstance(effect, Follow) and self.wire.hub:
            self.wire.hub.follow(effect.following, self.world.now)

    def tick(self):
        if self.wire.hub:
            self.send(Tick()).wire.hub.tick(self.world.now)

    def reopened(self):
        self.wire.shut()
        return Page(self.world, storage=self.storage)

    def links(self):
        urls = re.findall(r'value="([^"]*)" data-share-url', self.act("share").html)
        self.act("close-link")
        return [html.unescape(url).partition("#")[2] for url in urls]

    @property
    def toast(self):
        return self.words.of(self.state.toast or "")


def begun(world, host=None, name="Ben", options=""):
    link = f"rules=yavalath&seats=human,live{options}"
    host = host.open(link) if host else Page(world, link).act("own-name", "own-name=Aki")
    guest = Page(world, host.links()[0]).act("own-name", f"own-name={name}")
    world.wait(3)
    return host, guest


def play(pages, moves):
    for move in moves.split():
        next(page for page in pages if page.phase == "human").type(move).world.wait()


def test_a_visit_with_no_live_game_asks_for_nothing():
    page = Page(World(1), "rules=yavalath").type("e5").act("home")
    assert not any(isinstance(effect, LoadCrypto | Follow) for effect in page.effects)


def test_an_invitation_from_home_shows_its_link_at_once_and_is_no_duty_until_it_is_accepted():
    aki = Page(World(1)).act("friend").act("invite")
    assert "data-share-url" in aki.html and "Your turn" not in page_title(aki.state)
    Page(aki.world, aki.links()[0]).world.wait(1)
    assert "Your turn" in page_title(aki.state)


def test_a_game_that_is_not_in_hand_shows_its_turn_and_clock_on_every_screen():
    world = World(1)
    aki, ben = begun(world, options="&clock=60,0")
    play([aki], "e5")
    _, chie = begun(world, aki, "Chie")
    play([aki], "a1")
    assert "Your turn" not in page_title(aki.state)
    aki = aki.reopened()
    world.wait(1)
    play([ben], "d4")
    assert aki.toast == "Ben: Your turn" and aki.moves == "a1"
    world.wait(10)
    play([chie], "i1")
    assert page_title(aki.state).startswith("● Your turn: 0:50 Ben, Chie – ")
    assert '"badge">0:50 Ben' in aki.html and '"badge">0:50 Ben' in aki.act("library").html
    assert re.search("<h2>Ben</h2>.*0:50.*move 2.*<h2>Chie</h2>", aki.act("home").html)
    world.wait(53)
    assert ben.moves == "e5 d4 timeout" and "claimed" not in ben.html and "Ben" in aki.toast
    assert aki.storage.games() == ["a1 i1", "e5 d4 timeout"]


def test_a_deleted_game_is_followed_no_more():
    aki, ben = begun(World(1))
    play([aki], "e5")
    name = aki.state.match.id
    aki.open("rules=yavalath").keeper.store.games.delete(name)
    aki.act("home")
    play([ben], "d4")
    assert not aki.last(Follow).following.games and "e5 d4" not in aki.storage.games()


def test_the_page_says_whether_a_move_was_delivered_and_offers_one_way_to_send_it():
    world = World(1)
    aki, ben = begun(world, options="&clock=30,0")
    play([aki, ben], ONE_SHORT)
    assert "presence delivered" in aki.html
    world.relays["ws://0"].mode = "pow"
    assert "presence sending" in aki.type("e3").html
    world.wait(60)
    assert "not delivered" in aki.html and "proof of work" in aki.html
    assert "Move not delivered" in page_title(aki.state) and aki.html.count(">Send<") == 1
    link = aki.act("share").last(Offer).url
    assert aki.html.count(">Send<") == 1 and "Time claimed against Aki" in ben.html
    ben.act("review").open(link.partition("#")[2])
    assert ben.moves == aki.moves == f"{ONE_SHORT} e3" and "moved in time" in ben.toast


def test_a_threat_is_neither_shown_nor_spoken():
    aki, ben = begun(World(1))
    play([aki, ben.act("toggle", "aids")], "e1 a1 e2 a3 e4")
    assert "White played e4" in ben.spoken and "e3" not in ben.spoken
    assert "block" not in ben.html and not (ben.state.scene.aids or ben.state.scene.marks)


def test_a_move_that_overturns_a_claim_ends_the_review_of_that_game():
    world = World(1)
    aki, ben = begun(world, options="&clock=30,0")
    play([aki], "e5")
    ben.wire.shut()
    ben.type("d4")
    world.wait(50)
    assert aki.act("review").state.screen.studies
    ben.reopened()
    world.wait(1)
    assert (aki.phase, aki.moves) == ("human", "e5 d4")
    assert not aki.act("review").state.screen.studies
    assert aki.storage.games() == ["e5 d4"]


def test_a_rematch_offer_shows_until_it_is_answered_and_the_score_runs():
    world = World(1)
    aki, ben = begun(world)
    play([aki, ben], f"{ONE_SHORT} e3")
    ben.act("home")
    aki.act("rematch").world.wait(3)
    assert "to accept the rematch" in aki.html
    assert ben.toast == "Aki: Rematch offered" and "Rematch offered" in page_title(ben.state)
    assert "Rematch offered" in ben.html and "Aki offers a rematch" in ben.act("resume").html
    assert "Rematch offered" not in page_title(ben.act("rematch").state)
    world.wait(3)
    play([aki, ben], "e5")
    assert "Ben 0 – Aki 1" in ben.html and "to accept" not in aki.html + ben.html
    aki.type("resign").act("rematch").world.wait(3)
    assert "Aki 1 – Ben 1" in aki.html and "offers" not in ben.act("decline-rematch").html


def test_a_backup_takes_a_seat_to_another_device_and_holds_no_key_of_a_finished_game():
    aki, ben = begun(world := World(1))
    play([aki, ben], "e5 d4")
    name, table = aki.state.match.id, table_of(aki.state.match)
    backup = aki.act("library").act("back-up").last(Download).text
    aki.wire.shut()
    home = Page(world).drop(backup.encode()).act("resume", name).type("resign")
    world.wait(3)
    assert ben.moves == "e5 d4 resign"
    backup = home.act("library").act("back-up").last(Download).text
    assert name in backup and table.secret not in backup and table.private not in backup


def test_each_friend_of_two_has_an_invitation_and_a_latecomer_may_take_the_free_seat():
    world = World(1)
    aki = Page(world, "rules=yavalath-3p&seats=human,live,live")
    black, red = aki.links()
    ben = Page(world, black)
    world.wait(1)
    chie = Page(world, black)
    world.wait(1)
    assert black != red and "took that seat first" in chie.toast and "Play Red" in chie.html
    chie.act("take-seat").world.wait(3)
    play([aki, ben, chie], "e5 d4 a1")
    watcher = Page(world, aki.links()[0])
    assert watcher.moves == "e5 d4 a1" and "watching" in watcher.html


def test_two_tabs_follow_one_game_without_forking_it_or_doubling_its_events():
    world = World(1)
    aki, ben = begun(world, options="&clock=60,0")
    other = Page(world, storage=aki.storage).open("rules=yavalath-swap")
    world.wait(3)
    offered = world.relays["ws://0"].offered
    offered.clear()
    for move in ONE_SHORT.split():
        play([aki, ben], move)
        for _ in range(2):
            aki.look_at_storage()
            other.look_at_storage().send(FindLive())
            world.wait(2)
    assert len(offered) == 6 and ONE_SHORT in aki.storage.games()
    assert not any("~" in key for key in aki.storage)
    writes = [e for page in (aki, other) for e in page.effects if isinstance(e, Save | Keep)]
    world.wait(5)
    assert writes == [e for p in (aki, other) for e in p.effects if isinstance(e, Save | Keep)]
