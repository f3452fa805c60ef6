"""`ishiban --lan`: the site and a relay on one port, for the devices in a room."""

import asyncio
import contextlib
import errno
import io
import os
import signal
import socket
import sys
import time
from collections.abc import AsyncIterator, Iterable
from ipaddress import IPv4Address, ip_address
from pathlib import Path

import ifaddr
import nostr_sdk as nostr
import platformdirs
import segno
from aiohttp import (
    ClientSession,
    ClientWebSocketResponse,
    TCPConnector,
    WSCloseCode,
    WSMsgType,
    web,
)

from ishiban.cli.serve import announce, headers_of, mended_path
from ishiban.cli.site import OWN_RELAY, BadCommand, Files, load_site
from ishiban.games.refusal import Refusal, excerpt
from ishiban.remote.signing import KEPT_SECONDS

MOST_CONNECTIONS = 200
LONGEST_FRAME = 16_384
EVENTS_A_MINUTE = 120
FRAMES_A_MINUTE = 600
"""For each connection, as is the number of events."""
MOST_EVENTS = 10_000
_SUBSCRIPTIONS = 8
_HEARTBEAT_SECONDS = 30
_VIRTUAL = (
    "docker",
    "br-",
    "bridge",
    "veth",
    "virbr",
    "vbox",
    "virtualbox",
    "vmnet",
    "vmware",
    "hyper-v",
    "tun",
    "tap",
    "utun",
    "wg",
)
"""How the names of adapters begin that lead to containers, virtual machines or tunnels."""


def own_addresses(adapters: Iterable[ifaddr.Adapter]) -> list[str]:
    """Return this machine's private IPv4 addresses, those of real adapters first."""
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), IPv4Address(ip.ip))
        for adapter in adapters
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    found.sort(key=lambda each: each[0])
    local = (ip for _, ip in found if ip.is_private and not (ip.is_loopback or ip.is_link_local))
    return [str(ip) for ip in local if not ip.is_unspecified]


def chosen_address(text: str) -> tuple[str, list[str]]:
    """Return the address to serve on, and others that the machine has; or raise Refusal."""
    if not text:
        addresses = own_addresses(ifaddr.get_adapters())
        if not addresses:
            raise Refusal(BadCommand.NO_NETWORK)
        return addresses[0], addresses[1:]
    with contextlib.suppress(ValueError):
        if not (address := ip_address(text)).is_unspecified:
            return str(address), []
    raise Refusal(BadCommand.BAD_ADDRESS, text=excerpt(text))


class _Room(nostr.WritePolicy):  # type: ignore[misc]
    """Keeps the events from filling the disk."""

    def __init__(self, database: nostr.NostrDatabase) -> None:
        self._database = database

    async def admit_event(self, event: nostr.Event, socket_addr: str) -> nostr.WritePolicyResult:
        if await self._database.count(nostr.Filter()) < MOST_EVENTS:
            return nostr.WritePolicyResult.ACCEPT()
        return nostr.WritePolicyResult.REJECT("the relay is full")


@contextlib.asynccontextmanager
async def _relay(folder: Path) -> AsyncIterator[str]:
    """Run the relay on loopback, and yield its address. Its events outlast it."""
    nostr.uniffi_set_event_loop(asyncio.get_running_loop())
    try:
        folder.mkdir(parents=True, exist_ok=True)
        database = await nostr.NostrLmdb.open(str(folder))
    except (OSError, nostr.NostrSdkError) as error:
        raise Refusal(BadCommand.CANNOT_WRITE, path=str(folder), cause=str(error)) from None
    expired = nostr.Timestamp.from_secs(max(0, int(time.time()) - KEPT_SECONDS))
    await database.delete_events(nostr.Filter().until(expired))
    limit = nostr.RateLimit(max_reqs=_SUBSCRIPTIONS, notes_per_minute=EVENTS_A_MINUTE)
    builder = nostr.LocalRelayBuilder().addr("127.0.0.1").database(database).rate_limit(limit)
    relay = builder.write_policy(_Room(database)).max_connections(MOST_CONNECTIONS).build()
    await relay.run()
    try:
        yield str(await relay.url())
    finally:
        relay.shutdown()


class _Door:
    """Serves the site, and lets sockets through to the relay within the limits."""

    def __init__(self, files: Files, relay: str, session: ClientSession) -> None:
        self._files, self._relay, self._session = files, relay, session
        self._sockets: set[web.WebSocketResponse] = set()

    async def answer(self, request: web.BaseRequest) -> web.StreamResponse:
        if request.method not in ("GET", "HEAD"):
            return web.Response(status=405, headers={"Allow": "GET, HEAD"})
        if request.path == OWN_RELAY:
            return await self._let_through(request)
        name = request.path[1:] or "index.html"
        if name in self._files:
            return web.Response(body=self._files[name], headers=headers_of(name))
        if mended := mended_path(request.raw_path):
            return web.Response(status=302, headers={"Location": mended})
        return web.Response(status=204 if name == "favicon.ico" else 404)

    async def _let_through(self, request: web.BaseRequest) -> web.StreamResponse:
        if len(self._sockets) >= MOST_CONNECTIONS:
            return web.Response(status=503)
        outer = web.WebSocketResponse(
            max_msg_size=LONGEST_FRAME, heartbeat=_HEARTBEAT_SECONDS, compress=False, timeout=1
        )
        self._sockets.add(outer)
        try:
            await outer.prepare(request)
            async with self._session.ws_connect(self._relay) as inner:
                answers = asyncio.create_task(_pass_out(inner, outer))
                with contextlib.suppress(ConnectionError):
                    await _pass_in(outer, inner)
                answers.cancel()
        finally:
            self._sockets.discard(outer)
        return outer


async def _pass_in(outer: web.WebSocketResponse, inner: ClientWebSocketResponse) -> None:
    since, frames = time.monotonic(), 0
    async for frame in outer:
        if time.monotonic() - since >= 60:
            since, frames = time.monotonic(), 0
        frames += 1
        if frames > FRAMES_A_MINUTE or frame.type is not WSMsgType.TEXT:
            await outer.close(code=WSCloseCode.POLICY_VIOLATION)
        else:
            await inner.send_str(frame.data)


async def _pass_out(inner: ClientWebSocketResponse, outer: web.WebSocketResponse) -> None:
    with contextlib.suppress(ConnectionError):
        async for frame in inner:
            if frame.type is WSMsgType.TEXT:
                await outer.send_str(frame.data)
        await outer.close()


@contextlib.asynccontextmanager
async def serving(files: Files, listener: socket.socket, folder: Path) -> AsyncIterator[None]:
    unlimited = TCPConnector(limit=0)
    async with _relay(folder) as relay, ClientSession(connector=unlimited) as session:
        runner = web.ServerRunner(
            web.Server(_Door(files, relay, session).answer), shutdown_timeout=0.1
        )
        await runner.setup()
        try:
            await web.SockSite(runner, listener).start()
            yield
        finally:
            await runner.cleanup()


def run(text: str, port: int, public_url: str, relays: list[str], open_browser: bool) -> int:
    address, others = chosen_address(text)
    files = load_site(public_url, relays, own_relay=True)
    family, host = (
        (socket.AF_INET6, f"[{address}]") if ":" in address else (socket.AF_INET, address)
    )
    try:
        listener = socket.create_server((address, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRNOTAVAIL:
            raise Refusal(BadCommand.BAD_ADDRESS, text=address) from None
        cause = os.strerror(error.errno or 0)
        raise Refusal(BadCommand.PORT_UNAVAILABLE, port=port, cause=cause) from None
    url = f"http://{host}:{listener.getsockname()[1]}/"

    async def serve() -> None:
        async with serving(files, listener, platformdirs.user_state_path("ishiban") / "relay"):
            announce(url, open_browser, _guidance(url, others))
            await asyncio.Event().wait()

    # The relay's threads call into Python, and crash it as it winds down. Each event is on disk.
    signal.signal(signal.SIGINT, lambda *_: os._exit(0))
    with listener:
        asyncio.run(serve())
    return 0


def _guidance(url: str, others: list[str]) -> str:
    code = io.StringIO()
    # Half blocks make it small enough for any window, where the terminal can show them.
    segno.make_qr(url).terminal(code, compact=sys.stdout.encoding.lower() == "utf-8")
    lines = [code.getvalue(), "Open that address on each device, on the same Wi-Fi."]
    lines += [f"If they cannot reach it, try --lan {other}" for other in others]
    return "\n".join(lines)
