"""What a stated result, such as `1-0` or `白の投了`, says about a game."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from ishiban.games.game import resignation
from ishiban.games.position import RESIGN, TIMEOUT, Position
from ishiban.games.refusal import Refusal, excerpt
from ishiban.records.formats.characters import fold
from ishiban.records.formats.doubts import Doubt
from ishiban.records.formats.text.tokens import COLOURS

Headers = Iterable[tuple[str, str]]

_SHARE = r"1/[23]|0\.5|[01]"
_SIXTHS = {"0": 0, "1/3": 2, "1/2": 3, "0.5": 3, "1": 6}
SCORE = rf"(?:{_SHARE})(?: ?[-:] ?(?:{_SHARE})){{1,2}}(?![0-9])"
_SEATS = {
    name: seat
    for seat, (word, kanji) in enumerate(
        (("first", "先手"), ("second", "後手"), ("third", "三番手"))
    )
    for name in (f"{word} player", kanji, f"player {seat + 1}", f"player{seat + 1}", f"p{seat + 1}")
}
_LONGEST_NAME = 100

# Each pattern is searched for with a player's name in place of `WHO`.
_THEN = r"WHO(?: ?\([^()]{0,40}\))?[):]?(?: (?:has|had|is|the|just|made \w+(?: in a row)? and))* "
_JOINED = r"WHO(?:番|さん)?[)のがは ,:]{0,3}"
_WINS = (
    rf"{_THEN}(?:wins?|won|winner|victory)\b|\b(?:winner|victory|win|won)(?: is| for| by|:) ?WHO"
    rf"|{_JOINED}(?:時間切れ|中押し)?勝(?!者)|勝者[は :]*WHO"
)
_LOSES = (
    rf"{_THEN}(?:loses?|lost|resign|concede|gave up|time ?out|timed out|ran out of time)"
    rf"|\bresignation (?:of|by) WHO|{_JOINED}(?:負|敗|投了|降参|時間切れ(?!勝))"
)
_ON_TURN = rf"{_THEN}to (?:move|play)\b|WHO(?:番|の手番)(?:です)?\W*$"
_DRAW = r"^\W*(?:(?:result|結果)\W*)?(?:(?:an?|the|game|is|agreed) )*(?:drawn?\b|引き?分|ドロ-)"
_CAUSES = {
    RESIGN: r"resign|concede|gave up|投了|降参|中押し|^[wb]\+r",
    TIMEOUT: r"on time\b|time ?out|timed out|out of time|time forfeit|時間切れ|^[wb]\+t",
}
_NOT_SO = r"\b(?:should|could|would|might|not|never|almost|nearly|if)\b|n't|べき|ない|なかった|せず"
_BY_WHOEVER_IS_ON_TURN = (
    r"\W*(?:resign(?:s|ed|ation)?|time ?out|(?:投了|時間切れ)(?:しました|です)?)\W*"
)
_DECISIVE = (
    r"\b(?:wins?|won|winner|victory|loses?|lost|drawn?|resign|time)|[勝負敗]|引き?分|投了|時間切れ"
)


@dataclass(frozen=True, slots=True)
class Claim:
    """The outcomes that statements leave open, each a winning seat or None for a draw."""

    outcomes: frozenset[int | None]
    decisive: bool
    """It tells of an end, if perhaps in words that are not understood."""
    concession: int | None
    """The move that it says ended the game, where the moves stop short of that."""


def claim(statement: str, position: Position, headers: Headers) -> Claim:
    """Weigh a statement against the last position, or raise Refusal if the two disagree."""
    text = fold(statement).strip()
    names = _names(position, headers)
    winners, losers = _named(_WINS, text, names), _named(_LOSES, text, names)
    if short := re.match(r"([wb])\+", text):
        winners.add(names["white" if short[1] == "w" else "black"])
    cause = next((move for move, words in _CAUSES.items() if re.search(words, text)), None)
    if re.search(_NOT_SO, text):
        cause = None
    if position.seat is not None and re.fullmatch(_BY_WHOEVER_IS_ON_TURN, text):
        losers.add(position.seat)

    outcomes = {position.winner} if position.over else {*position.live, None}
    stated = _scored(text, position)
    stated += ({winner} for winner in winners)
    if re.search(_DRAW, text, re.MULTILINE):
        stated.append({None})
    for allowed in stated:
        outcomes &= allowed
    outcomes -= losers
    if losers and (len(position.colours) == 2 or (position.over and losers & set(position.live))):
        outcomes.discard(None)
    on_turn = _named(_ON_TURN, text, names)
    wrong = not outcomes or not (position.over or on_turn <= {position.seat})

    concession = None
    if cause is not None and not position.over and not wrong:
        if len(position.live) == 2 and len(outcomes) == 1 and None not in outcomes:
            losers = set(position.live) - outcomes
        if len(leaving := losers & set(position.live)) == 1:
            seat = leaving.pop()
            concession = resignation(position, seat) if cause == RESIGN else TIMEOUT
            wrong = cause == TIMEOUT and seat != position.seat
    if wrong:
        raise disagreement(statement)
    decisive = stated or losers or re.search(f"{_DECISIVE}|{SCORE}", text)
    return Claim(frozenset(outcomes), bool(decisive), concession)


def disagreement(statement: str) -> Refusal:
    return Refusal(Doubt.RESULT_WRONG, text=excerpt(statement.strip()))


def _names(position: Position, headers: Headers) -> dict[str, int]:
    """Return the seat that each way of naming a player stands for."""
    colours = position.colours
    names = {name: colours.index(colour) for name, colour in COLOURS.items() if colour in colours}
    given = {fold(key): fold(value).strip() for key, value in headers}
    people = [(given[key], seat) for key, seat in names.items() if given.get(key)]
    usable = {
        name: seat
        for name, seat in people
        if len(name) <= _LONGEST_NAME and [other for other, _ in people].count(name) == 1
    }
    return {name: seat for name, seat in _SEATS.items() if seat < len(colours)} | usable | names


def _named(pattern: str, text: str, names: dict[str, int]) -> set[int]:
    return {
        seat
        for name, seat in names.items()
        if name in text
        and re.search(pattern.replace("WHO", rf"(?<![a-z0-9]){re.escape(name)}(?![a-z0-9])"), text)
    }


def _scored(text: str, position: Position) -> list[set[int | None]]:
    """Return the outcomes that each score allows. Writers list the colours, or else the seats."""
    allowed: list[set[int | None]] = []
    for score in re.findall(rf"(?<![-0-9:/.]){SCORE}", text):
        shares = [_SIXTHS[share] for share in re.findall(_SHARE, score)]
        if len(shares) == len(position.colours) and sum(shares) == 6:
            if 6 in shares:
                place = shares.index(6)
                allowed.append({place, position.colours.index(place + 1)})
            elif len(shares) == 2 or position.over:
                allowed.append({None})
    return allowed
