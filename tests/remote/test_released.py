"""Friends update at different times, so what a release stored and sent must go on being read."""

import base64
import json
from pathlib import Path

from ishiban.records.formats.links.fragments import read_fragment
from ishiban.records.formats.saves import read_save
from ishiban.remote.message import read_link, unpacked
from ishiban.remote.receiving import from_link, from_relays
from ishiban.remote.table import Ask
from ishiban.remote.taking_back import open_ask

SAMPLE = json.loads((Path(__file__).parents[1] / "fixtures/2.0/friends.json").read_text())


def test_a_stored_live_game_takes_a_wish_from_either_carrier():
    match = read_save(SAMPLE["save"])
    linked, relayed = read_link(read_fragment(SAMPLE["link"])), base64.b64decode(SAMPLE["relayed"])
    assert (linked.names, linked.spent, linked.left) == (("Aki", "Ben"), (0, 4, 4, 2), (299, 300))
    for after in (
        from_link(match, linked, match.updated),
        from_relays(match, [unpacked(relayed, 2)], match.updated),
    ):
        assert open_ask(after) == Ask(serial=1, by=1, at=4, to=3, agreed=(1,))
