"""Links of both forms, as the address bar hands them over."""

from dataclasses import replace

from ishiban.records.formats.links.plain import is_embed, is_plain, percent_decoded, read_plain
from ishiban.records.formats.links.shared import (
    is_shared,
    match_fragment,
    read_shared,
    shared_fragment,
)
from ishiban.records.formats.opened import Opened
from ishiban.records.model import limits
from ishiban.records.model.reasons import OverLimit

__all__ = ["is_embed", "match_fragment", "read_fragment", "shared_fragment"]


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
