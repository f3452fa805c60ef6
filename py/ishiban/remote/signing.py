"""Signed messages, and the links and Nostr events that carry them. A library does the sums."""

import base64
from dataclasses import replace
from functools import lru_cache
from typing import Any, Protocol

from ishiban.games.refusal import Refusal
from ishiban.records.formats.links.fragments import match_fragment
from ishiban.records.formats.opened import Opened
from ishiban.records.model.match import Match
from ishiban.remote.message import (
    Letter,
    Message,
    Post,
    message_of,
    packed_letter,
    packed_post,
    signed_bytes,
    unpacked_letter,
    unpacked_post,
)
from ishiban.remote.reasons import BadMessage
from ishiban.remote.receiving import words_of
from ishiban.remote.table import numbered, seat_of, table_of

KIND = 34614
"""Addressable, and claimed by no NIP."""
KEPT_SECONDS = 30 * 24 * 3600

Event = dict[str, Any]


class Crypto(Protocol):
    """Nostr's signatures, and its encryption by NIP-44. Keys are in hexadecimal."""

    def __hash__(self) -> int: ...

    def public(self, private: str) -> str: ...

    def signed(self, private: str, draft: Event) -> Event:
        """Add `pubkey`, `id` and `sig`."""

    def verifies(self, event: Event) -> bool:
        """Check the signature, and the `id` if there is one."""

    def encrypted(self, secret: str, text: str) -> str: ...

    def decrypted(self, secret: str, text: str) -> str | None: ...


def tag_of(crypto: Crypto, secret: str, identity: str) -> str:
    """Return a name for a game that does not give its secret away."""
    return f"{crypto.public(secret)}:{numbered(identity)[1]}"


def link_fragment(match: Match, invited: int | None, crypto: Crypto | None) -> str:
    """Return what follows the `#` in the link that this device's player sends."""
    letter, secret = Letter(message_of(match), invited=invited), table_of(match).secret
    if secret:
        assert crypto is not None
        # Whoever is invited has no game to check the others' moves against.
        others = words_of(match) if invited is None else ()
        letter = Letter(_signed(crypto, match), secret, invited, others)
    return match_fragment(match, match.record.end(), packed_letter(letter))


def read_link(opened: Opened, crypto: Crypto | None) -> Letter:
    """Return the letter in a link that has `extra`, its signatures checked, or raise Refusal."""
    letter = unpacked_letter(opened)
    if letter.secret and not letter.first_version:
        assert crypto is not None
        tag = tag_of(crypto, letter.secret, opened.identity)
        if not all(_verifies(crypto, tag, each) for each in (letter.message, *letter.others)):
            raise Refusal(BadMessage.REMOTE_UNSIGNED)
    return letter


def told_by(crypto: Crypto, match: Match) -> tuple[Message, ...]:
    """Return the messages of a post. Only one that may be passed on needs its own signature."""
    if seat_of(match) is None:
        return ()
    return (
        (_signed(crypto, match), *words_of(match))
        if len(match.players) > 2
        else (message_of(match),)
    )


def event_of(crypto: Crypto, match: Match, post: Post, created_at: int) -> Event:
    table = table_of(match)
    tag, expiry = tag_of(crypto, table.secret, match.identity), str(created_at + KEPT_SECONDS)
    content = crypto.encrypted(table.secret, base64.b64encode(packed_post(post)).decode())
    draft = {"kind": KIND, "created_at": created_at, "content": content}
    return crypto.signed(table.private, {**draft, "tags": [["d", tag], ["expiration", expiry]]})


def read_event(crypto: Crypto, match: Match, event: Event) -> Post:
    """Return the post in an event of this game, all its signatures checked, or raise Refusal."""
    secret = table_of(match).secret
    text = crypto.decrypted(secret, event["content"])
    if text is None or not crypto.verifies(event):
        raise Refusal(BadMessage.REMOTE_UNSIGNED)
    try:
        data = base64.b64decode(text)
    except ValueError:
        raise Refusal(BadMessage.REMOTE_GARBLED) from None
    post, tag = unpacked_post(data, match), tag_of(crypto, secret, match.identity)
    for place, message in enumerate(post.messages):
        if place == 0 and message.key != event["pubkey"]:
            raise Refusal(BadMessage.REMOTE_UNSIGNED)
        if (place or message.signature) and not _verifies(crypto, tag, message):
            raise Refusal(BadMessage.REMOTE_UNSIGNED)
    return post


def _signed(crypto: Crypto, match: Match) -> Message:
    table = table_of(match)
    tag = tag_of(crypto, table.secret, match.identity)
    return _with_signature(crypto, table.private, tag, message_of(match))


@lru_cache(maxsize=4)
def _with_signature(crypto: Crypto, private: str, tag: str, message: Message) -> Message:
    return replace(message, signature=crypto.signed(private, _draft(tag, message))["sig"])


@lru_cache(maxsize=16)
def _verifies(crypto: Crypto, tag: str, message: Message) -> bool:
    return crypto.verifies(
        {**_draft(tag, message), "pubkey": message.key, "sig": message.signature}
    )


def _draft(tag: str, message: Message) -> Event:
    """A message is signed as an event that is never published."""
    content = signed_bytes(message).hex()
    return {"kind": KIND, "created_at": 0, "tags": [["d", tag]], "content": content}
