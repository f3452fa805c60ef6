"""`ishiban --lan`, on loopback alone. tests/browser/test_friends.py plays through it."""

import asyncio
import json
import socket
from concurrent.futures import ThreadPoolExecutor

import aiohttp
import ifaddr
import nostr_sdk as nostr
import pytest

from ishiban.cli import lan
from ishiban.cli.main import main
from ishiban.remote.signing import KIND
from tests.remote.real import RealWorld

FILES = {"index.html": b"page", "abc/app.js": b"code"}


def adapters(monkeypatch, **addresses):
    listed = [
        ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: listed)


def test_the_default_address_is_a_private_one_of_a_real_adapter(monkeypatch):
    adapters(
        monkeypatch,
        lo="127.0.0.1",
        docker0="172.17.0.1",
        eth0="169.254.3.4",
        eth1="8.8.8.8",
        eth2=("fe80::1", 0, 2),
        wlan0="192.168.1.20",
    )
    assert lan.chosen_address("") == ("192.168.1.20", ["172.17.0.1"])


@pytest.mark.parametrize(
    ("arguments", "cause"), [([], "no local network"), (["laptop"], '"laptop" is not')]
)
def test_no_address_is_one_line_and_status_2(monkeypatch, capsys, arguments, cause):
    adapters(monkeypatch, lo="127.0.0.1")
    assert main(["--no-browser", "--lan", *arguments]) == 2
    assert cause in capsys.readouterr().err


def test_the_address_of_every_network_at_once_is_refused():
    with pytest.raises(lan.Refusal, match="not one of this machine"):
        lan.chosen_address("0.0.0.0")


def event(keys, tag, content="x"):
    draft = nostr.EventBuilder(nostr.Kind(KIND), content).tags([nostr.Tag.identifier(tag)])
    return json.loads(draft.finalize(keys).as_json())


def in_room(folder, visit):
    async def run():
        with socket.create_server(("127.0.0.1", 0)) as listener:
            url = f"http://127.0.0.1:{listener.getsockname()[1]}"
            client = aiohttp.ClientSession(url, connector=aiohttp.TCPConnector(limit=0))
            async with lan.serving(FILES, listener, folder), client:
                return await visit(client)

    with ThreadPoolExecutor(1) as thread:  # Playwright may have a loop running in this one
        return thread.submit(asyncio.run, run()).result()


async def subscribed(client, tag):
    """Return a socket, and the contents that the relay had stored."""
    wire, stored = await client.ws_connect("/relay"), []
    await wire.send_json(["REQ", "s", {"kinds": [KIND], "#d": [tag]}])
    while (frame := await wire.receive_json())[0] != "EOSE":
        stored.append(frame[2]["content"])
    return wire, stored


def test_only_the_site_is_served(tmp_path):
    async def visit(client):
        paths = ["/", "/abc/app.js", "/abc/", "/%2e%2e/pyproject.toml", "/relay", "/%23rules=x"]
        answers = [await client.get(path, allow_redirects=False) for path in paths]
        assert [answer.status for answer in answers] == [200, 200, 404, 404, 400, 302]
        assert (await answers[1].read(), answers[5].headers["Location"]) == (b"code", "/#rules=x")
        assert (await client.post("/")).status == 405

    in_room(tmp_path, visit)


def test_the_relays_events_outlast_a_restart(tmp_path):
    async def publish(client):
        wire, _ = await subscribed(client, "other")
        await wire.send_json(["EVENT", event(nostr.Keys.generate(), "game", "a move")])
        assert (await wire.receive_json())[::2] == ["OK", True]

    async def come_back(client):
        return (await subscribed(client, "game"))[1]

    in_room(tmp_path, publish)
    assert in_room(tmp_path, come_back) == ["a move"]


def test_twenty_whole_games_are_played_at_once(tmp_path):
    moves = "e1 a1 e2 a3 e4 i1 e3"

    async def play(client):
        world = RealWorld(client, "/relay")
        for _ in range(20):
            world.guest(world.host(live=True).link())
        for _ in range(2000):
            for device in world.devices:
                if device.on_turn:
                    device.play(moves.split()[len(device.moves.split())])
            if all(device.match.position.over for device in world.devices):
                break
            await world.tick()
        return [device.moves for device in world.devices]

    assert in_room(tmp_path, play) == [moves] * 40


def test_size_rate_storage_and_connections_are_limited(tmp_path, monkeypatch):
    limits = {"MOST_CONNECTIONS": 3, "EVENTS_A_MINUTE": 2, "FRAMES_A_MINUTE": 6, "MOST_EVENTS": 3}
    for name, limit in limits.items():
        monkeypatch.setattr(lan, name, limit)

    async def refusals(wire, count):
        answers = []
        for _ in range(count):
            await wire.send_json(["EVENT", event(nostr.Keys.generate(), "other")])
            answers.append((await wire.receive_json())[3].partition(":")[0])
        return answers

    async def visit(client):
        fast, filling, large = [(await subscribed(client, "game"))[0] for _ in range(3)]
        with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
            await client.ws_connect("/relay")
        assert (await refusals(fast, 5))[::4] == ["", "rate-limited"]
        assert (await refusals(filling, 2))[-1] == "blocked"
        await fast.send_json(["CLOSE", "s"])
        await large.send_json(["EVENT", event(nostr.Keys.generate(), "game", "x" * 20_000)])
        assert [(await wire.receive()).type.name for wire in (fast, large)] == ["CLOSE", "CLOSE"]

    in_room(tmp_path, visit)
