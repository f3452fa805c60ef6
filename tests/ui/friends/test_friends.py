import html
import re

import pytest

from ishiban.ui.core.effects import Download
from ishiban.ui.friends.state import Follow, Offer
from ishiban.ui.play.state import Play
from ishiban.ui.shell.view import page_title
from tests.ui.harness import Tab

SITE = {"address": "https://example.org/"}


def link(tab):
    """Press Share, and return the fragment of the link on show."""
    url = re.search(r'value="([^"]*)" data-share-url', tab.act("share").html)[1]
    return html.unescape(url).partition("#")[2]


def toast(tab):
    return tab.words.of(tab.state.toast or "")


def pair(moves="", rules="yavalath"):
    aki = Tab(f"rules={rules}&seats=human,friend", **SITE)
    ben = Tab(link(aki), **SITE)
    for move in moves.split():
        mover, other = (aki, ben) if aki.phase == "human" else (ben, aki)
        other.open(link(mover.type(move)))
    return aki, ben


def test_an_invitation_from_home_to_a_whole_game_and_its_rematch():
    aki = Tab(**SITE).act("friend").act("plan", "name=Aki").act("invite").type("e1")
    assert "Send your move" in aki.html and "Not sent yet" in aki.act("home").html
    offer = aki.act("resume", aki.state.match.id).act("share").last(Offer)
    ben = Tab(offer.url.partition("#")[2], **SITE).act("own-name", "own-name=Ben")
    assert (aki.phase, ben.phase, ben.state.dialog) == ("waiting", "human", None)
    assert "Your turn" in page_title(ben.state) and "Your turn" not in page_title(aki.state)
    assert "<h2>Aki</h2>" in ben.act("home").html and "Your turn" in ben.html
    ben.act("resume")
    for reply, move in (("a1", "e2"), ("a3", "e4"), ("i1", "e3")):
        aki.open(link(ben.type(reply)))
        assert toast(aki) == f"Black played {reply}."
        if move == "e3":
            assert "First send" in toast(aki.type(move).act("rematch"))
        ben.open(link(aki if move == "e3" else aki.type(move)))
    assert aki.phase == ben.phase == "over" and len(aki.storage.games()) == 1
    assert ben.act("review").state.screen.studies

    aki.open(link(ben.act("play").act("rematch").type("d4")))
    assert (aki.moves, aki.phase) == ("d4", "human") and "rematch" in toast(aki)
    assert [player.name for player in aki.state.match.players] == ["Ben", "Aki"]
    assert aki.act("home").act("friend").state.dialog.name == "Aki"


def test_links_that_change_nothing_say_why():
    aki, ben = pair("e5")
    first, reply = link(aki), link(ben.type("d4"))
    rival = link(Tab(first, **SITE).type("d5"))
    assert "no new move" in toast(aki.open(reply).open(reply))
    assert "old link" in toast(aki.type("a1").open(reply))
    assert "your own link" in toast(aki.open(first))
    assert "changes moves" in aki.open(rival).alert
    assert "for your seat" in aki.open(link(Tab(reply, **SITE).type("a1").type("resign"))).alert
    assert aki.storage.games() == ["e5 d4 a1"]


def test_undo_is_free_until_the_link_is_shown_and_then_needs_agreement():
    aki, ben = pair("e5 d4")
    assert aki.type("a1").act("undo").moves == "e5 d4"
    ben.open(link(aki.type("a2")))
    assert aki.act("undo").moves == "e5 d4 a2" and "Ask to take back" in aki.html
    assert "data-share-url" not in aki.act("ask-back", "yes").html
    assert "asks for a take-back" in ben.open(link(aki)).html
    assert "Waiting for your answer" in ben.act("home").html
    aki.open(link(ben.act("resume").act("answer-back", "yes")))
    assert aki.reload().moves == ben.reload().moves == "e5 d4" and "agreed" in toast(aki)


def test_an_old_backup_does_not_undo_a_take_back():
    aki, ben = pair("e5 d4 a1")
    backup = aki.act("library").act("back-up").last(Download).text
    aki.act("resume")
    ben.open(link(aki.act("undo").act("ask-back", "yes"))).act("answer-back", "yes")
    assert aki.open(link(ben)).drop(backup.encode()).storage.games() == ["e5 d4"]
    assert Tab().drop(backup.encode()).storage.games() == ["e5 d4 a1"]


@pytest.mark.parametrize("action", ["review", "analyse", "hint"])
def test_no_help_until_the_game_ends(action):
    aki, _ = pair("e5 d4")
    aki.act("toggle", "aids").act(action)
    for tab in (aki, aki.reload()):
        assert isinstance(tab.state.screen, Play) and not tab.state.scene.aids
        assert not tab.requests
    assert "rests on trust" in aki.html


def test_a_site_without_relays_or_an_address_says_what_to_do():
    tab = Tab("rules=yavalath&seats=human,live")
    assert "no relay" in tab.alert and "ishiban.html" in tab.act("share").html
    assert not any(isinstance(effect, Follow) for effect in tab.effects)
    assert Tab().act("move", f"#{link(tab.type('e5'))}").phase == "human"


@pytest.mark.parametrize("seats", ["friend,friend", "ai2,friend"])
def test_a_game_with_friends_is_for_people(seats):
    tab = Tab(f"rules=yavalath&seats={seats}")
    assert "needs one" in tab.alert and not tab.storage.games()
