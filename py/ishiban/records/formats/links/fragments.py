"""Links of both forms, as the address bar and chat apps hand them over."""

import re
from dataclasses import replace
from itertools import islice

from ishiban.games.refusal import Refusal
from ishiban.records.formats.links.plain import is_embed, is_plain, percent_decoded, read_plain
from ishiban.records.formats.links.shared import (
    is_shared,
    match_fragment,
    read_shared,
    shared_fragment,
)
from ishiban.records.formats.opened import Opened
from ishiban.records.formats.text.tokens import CELL, WORD
from ishiban.records.model import limits
from ishiban.records.model.reasons import BadLink, OverLimit

__all__ = ["is_embed", "match_fragment", "read_fragment", "read_pasted_link", "shared_fragment"]

_MOST_TRIES = 10
_FRAGMENT_START = r"""(?ix)
      [#＃] (?! [#\s] | [0-9]{1,4}\b ) | %(?:25){0,2}23
    | \A [^\w#＃%]*+ (?= g[0-9]\w{9} | [a-z]++ (?:=|%3D) \S*? (?:&|%26) | rules= \S*+ \s*+ \Z )
    """
# A plain link that was written by hand may hold spaces, between its moves or in its set-up.
_PLAIN_END = rf"(?i)\n|(?<![ ,.、]) ++(?!{CELL}|{WORD}|[0-9]+\.|-?[wbr]\b|human|friend|live|[,&])"
_ADDRESS = r"(?i)\W*+(?:(?:https?|file)(?::|%3A)\S*+|#\S*+)\s*+"


def read_fragment(fragment: str, rules: str | None = None) -> Opened | None:
    """Read what follows a link's `#`, or raise Refusal. Return None if it is no link to a game.

    >>> read_fragment("rules=yavalath-swap&moves=e5,swap&seats=human,ai8).").players[1].level
    8
    >>> read_fragment("puzzle=7") is None
    True
    """
    fragment = fragment.removeprefix("#")
    if not fragment:
        return None
    limits.check_size(fragment, limits.LINK_BYTES, OverLimit.LINK_TOO_LARGE)
    if is_plain(fragment):
        return read_plain(fragment, rules)
    fragment = percent_decoded(fragment)
    if not is_shared(fragment):
        return None
    return replace(read_shared(fragment), embed=is_embed(fragment))


def read_pasted_link(text: str, rules: str | None) -> Opened | None:
    """Read the link in a message, or raise Refusal. Return None if there is none."""
    for start in islice(re.finditer(_FRAGMENT_START, text), _MOST_TRIES):
        fragment = text[start.end() :]
        word = re.split(r"\s", fragment, maxsplit=1)[0]
        limits.check_size(word, limits.LINK_BYTES, OverLimit.LINK_TOO_LARGE)
        if is_plain(word):
            return read_fragment(re.split(_PLAIN_END, fragment, maxsplit=1)[0], rules)
        if is_shared(percent_decoded(word)):
            return read_shared(percent_decoded(fragment[: limits.LINK_BYTES]))
    if re.fullmatch(_ADDRESS, text):
        raise Refusal(BadLink.LINK_EMPTY)
    return None
