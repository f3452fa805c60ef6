"""Simulated devices with real sockets, and rust-nostr's signatures in place of nostr-tools'."""

import asyncio
import json
import time
from contextlib import suppress

import aiohttp
import nostr_sdk as nostr

from tools.friends.devices import World


class Nostr:
    def public(self, private):
        return nostr.Keys.parse(private).public_key().to_hex()

    def signed(self, private, draft):
        unsigned = nostr.UnsignedEvent.from_json(
            json.dumps({**draft, "pubkey": self.public(private)})
        )
        return json.loads(unsigned.sign(nostr.Keys.parse(private)).as_json())

    def verifies(self, event):
        with suppress(nostr.NostrSdkError):
            unsigned = nostr.UnsignedEvent.from_json(json.dumps(event))
            return unsigned.add_signature(event["sig"]).verify()
        return False

    def encrypted(self, secret, text):
        keys = nostr.Keys.parse(secret)
        return nostr.nip44_encrypt(
            keys.secret_key(), keys.public_key(), text, nostr.Nip44Version.V2
        )

    def decrypted(self, secret, text):
        keys = nostr.Keys.parse(secret)
        with suppress(nostr.NostrSdkError):
            return nostr.nip44_decrypt(keys.secret_key(), keys.public_key(), text)
        return None


class RealWorld(World):
    """Without a relay's address it needs no event loop."""

    crypto = Nostr()

    def __init__(self, client=None, *urls):
        super().__init__()
        self.client, self.relays, self.now = client, dict.fromkeys(urls), time.time()

    def connect(self, device, url):
        return _Socket(self, device, url)

    async def tick(self):
        await asyncio.sleep(0.05)
        self.now = time.time()
        for device in self.devices:
            device.tick()


class _Socket:
    def __init__(self, world, device, url):
        self.url, self.broken, self._outbox = url, False, asyncio.Queue()
        self.send = self._outbox.put_nowait
        self.close = asyncio.create_task(self._listen(world.client, device)).cancel

    async def _listen(self, client, device):
        with suppress(aiohttp.ClientError):
            async with client.ws_connect(self.url) as wire:
                writer = asyncio.create_task(self._write(wire))
                asyncio.current_task().add_done_callback(lambda _: writer.cancel())
                device.happened(self, "opened")
                async for frame in wire:
                    device.happened(self, "received", str(frame.data))
        device.happened(self, "closed")

    async def _write(self, wire):
        with suppress(ConnectionError):
            while True:
                await wire.send_str(await self._outbox.get())
