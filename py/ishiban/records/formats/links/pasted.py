"""The links in a message, however a mail or chat program has wrapped them."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from ishiban.games.refusal import Refusal, excerpt
from ishiban.records.formats.characters import fold
from ishiban.records.formats.doubts import Doubt
from ishiban.records.formats.links.plain import is_plain, percent_decoded, read_plain
from ishiban.records.formats.links.shared import is_shared, read_shared
from ishiban.records.formats.opened import Opened
from ishiban.records.formats.text.tokens import CELL, WORD
from ishiban.records.model import limits
from ishiban.records.model.draft import Partial
from ishiban.records.model.reasons import BadLink, OverLimit

_MOST_MISSES, _NEAR = 10, 2000
_START = r"""(?ix)
      [#＃] (?! [#\s] | [0-9]{1,4}\b ) | %(?:25){0,2}23 | \#[\s>]++ (?= rules= | g[12]0 )
    | \A [^\w#＃%]*+ (?= g[0-9]\w{9} | [a-z]++ (?:=|%3D) \S*? (?:&|%26) | rules= \S*+ \s*+ \Z )
    """
_WORD = r"(?:(?!https?:)\S)*+"
# A plain link that was written by hand may hold spaces, between its moves or in its set-up.
_SPACED = (
    rf"(?i)(?:(?:(?<=[,.、]) ++| ++(?={CELL}|{WORD}|[0-9]+\.|-?[wbr]\b|human|friend|live|[,&]))"
    rf"(?!\S*#){_WORD})*+"
)
_NEXT_PIECE = r"(?a)[\s>]++(?!\S*#)([-\w%&=,./+]++)(?!:)"
_SURELY_MORE = r"[&=%]|,\w|\A-\w"
_WORDS_BELOW = rf"(?i).*(?:moves=|[,-]){CELL}\n[a-z][^&=%]*+"
_ADDRESS = r"(?i)\W*+(?:(?:https?|file)(?::|%3A)\S*+|#\S*+)\s*+"


def links_in(text: str, rules: str | None) -> Iterator[Callable[[], Opened]]:
    """Yield a reading of each link, or raise Refusal if the text is an address with no game."""
    seen: set[str] = set()
    end = misses = 0
    for start in re.finditer(_START, text):
        if start.start() < end or misses == _MOST_MISSES:
            continue
        word = _matched(_WORD, text, start.end())
        limits.check_size(word, limits.LINK_BYTES, OverLimit.LINK_TOO_LARGE)
        if is_shared(percent_decoded(word)) and not is_plain(word):
            link, read = word, partial(_shared, text, start.end())
        elif is_plain(link := _rejoined(text, start.end())[0]):
            read = partial(_plain, text, start.end(), rules)
        else:
            misses += 1
            continue
        end, misses = start.end() + len(word), 0
        # A preview repeats its link, and a link to an empty board adds no game to others.
        bare = re.fullmatch(r"rules=[-\w]*+\W*+", link) and (seen or _lists_moves(text))
        if (link := link.rstrip(")]([<>\"'.")) not in seen and not bare:
            seen.add(link)
            yield read
    if not seen and re.fullmatch(_ADDRESS, text):
        raise Refusal(BadLink.LINK_EMPTY)


def _lists_moves(text: str) -> bool:
    return len(re.findall(rf"\b{CELL}\b", fold(re.sub(r"\S*#\S*+", "", text[:_NEAR])))) > 1


def _matched(pattern: str, text: str, at: int) -> str:
    found = re.compile(pattern).match(text, at, at + limits.LINK_BYTES + 1)
    return found[0] if found else ""


def _rejoined(text: str, at: int) -> tuple[str, str, bool]:
    """Return a plain link, the word after it if that may be its end, and whether a line ends so."""
    link = _matched(_WORD, text, at)
    if not re.search(r"moves=[^&]*,[^&]*[^&,]\Z", link):
        spaced = _matched(_SPACED, text, at + len(link))
        link += spaced
        # Where a sentence goes on, its first words may only look like more moves.
        if re.match(rf"(?i) +{CELL}", spaced) and _matched(r" ++[^\W\d]", text, at + len(link)):
            raise Refusal(Doubt.LINK_OR_WORDS, text=excerpt(spaced.strip()))
    end, pieces = at + len(link), [link]
    while more := re.compile(_NEXT_PIECE).match(text, end, at + 2 * limits.LINK_BYTES):
        # A wrap drops no comma, so no letter follows a whole move.
        apart = re.fullmatch(_WORDS_BELOW, f"{''.join(pieces[-3:])[-20:]}\n{more[1]}")
        if apart or not re.search(_SURELY_MORE, more[1]):
            return "".join(pieces), more[1], not _matched(r"[^\w\n]*+\w", text, more.end())
        pieces.append(more[1])
        end = more.end()
    return "".join(pieces) + _matched("…", text, end), "", False


def _shared(text: str, at: int) -> Opened:
    """Its own length and checksum tell where it ends."""
    return read_shared(percent_decoded(text[at : at + limits.LINK_BYTES]))


def _plain(text: str, at: int, rules: str | None) -> Opened:
    link, more, last = _rejoined(text, at)
    limits.check_size(link, limits.LINK_BYTES, OverLimit.LINK_TOO_LARGE)
    longer = None
    with suppress(Refusal):
        longer = read_plain(link + more, rules) if more else None
    try:
        opened = read_plain(link, rules)
    except Refusal:
        if longer is None:
            raise
        return longer
    record = opened.record
    fits = longer not in (None, opened) and not (link[-1].isalnum() and more[0].isalpha())
    if longer and fits and last:
        return longer
    if fits or (re.search(r"(?:…|\.\.\.)\W*+\Z", link) and not record[record.end()].position.over):
        raise Partial(Refusal(BadLink.LINK_CUT), record)
    return opened
