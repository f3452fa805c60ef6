"""The closed list of forms in which a record states its result, and what they say of a game."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ishiban.games.game import resignation
from ishiban.games.position import BLACK, TIMEOUT, WHITE, Position
from ishiban.games.refusal import Refusal, excerpt
from ishiban.records.formats.characters import fold
from ishiban.records.formats.doubts import Doubt
from ishiban.records.formats.text.tokens import COLOURS

Headers = Iterable[tuple[str, str]]

SCORE = r"(?:1/[23]|0\.5|[01])(?: ?[-:] ?(?:1/[23]|0\.5|[01])){1,2}(?![0-9])"
LENGTH = r"まで ?([0-9]{1,5})手で?|([0-9]{1,5})手(?:まで|で)"
_SEATS = ("first player|先手", "second player|後手", "third player|三番手")
_RESIGNED = r"resign(?:s|ed|ation)?|conceded?s?|gave up|投了|降参|中押し|\br\b"
_TIMED_OUT = r"on time|timed? ?out|(?:ran )?out of time|time forfeit|時間切れ|\bt(?:ime)?\b"
_CAUSE = rf"(?:by )?(?:{_RESIGNED}|{_TIMED_OUT})(?:により|による|で|しました)?"
_WHO = r"(?P<who>.{1,100}?)(?: ?\([^()]*\))?(?:番|さん)?[ :のがは]*+(?:has |is )?(?<![a-z])"
_FORMS = (
    ("score", SCORE),
    ("draw", r"(?:a |the game is )?drawn?|引き?分け?|ドロ-"),
    ("cause", _CAUSE),
    ("", r"result|結果|game over|(?:the )?end|終[局了]|以上|です|unfinished|ongoing|中断|対局中"),
    ("", rf"(?:game )?in progress|[0-9]+ moves|{LENGTH}"),
    ("won", r"(?P<who>[wb]\+)(?:resign|time|r|t)"),
    ("won", r"(?:winner(?: is)?|勝者)[ :は]++(?P<who>.{1,100}?)(?=\W*+$| by | on )"),
    ("won", rf"{_WHO}(?:wins?|won|(?:{_CAUSE})?(?:勝ち|勝利|勝))"),
    ("lost", rf"{_WHO}(?:loses|lost|(?:{_CAUSE})?負け|{_CAUSE})"),
    ("on turn", rf"{_WHO}(?:to move|to play|手番)|(?P<colour>[白黒赤])番"),
)
_ANY_NAME = r"(?:(?:[^\W\d]{3}[\w.-]*+|[^\W\d]++) ?){1,3}"


@dataclass(frozen=True, slots=True)
class Claim:
    decisive: bool
    """It tells of an end."""
    concession: int | None
    """The move that it says ended the game, where the moves stop short of that."""


def clauses(line: str, names: Mapping[str, int]) -> tuple[list[tuple[str, str, str]], bool]:
    """Return the forms that a folded line starts with, and whether they are the whole of it.

    Each is its kind, whom it names, and its other words.

    >>> clauses("bo wins by resignation", {})
    ([('won', 'bo', ' wins'), ('cause', '', 'by resignation')], True)
    """
    found: list[tuple[str, str, str]] = []
    while line := re.sub(r"^\W+", "", line):
        for kind, form in _FORMS:
            match = re.match(rf"(?:{form})(?:(?<![a-z0-9])|(?![a-z0-9']))", line)
            who = "".join(filter(None, match.groupdict().values())) if match else ""
            stranger = re.fullmatch(_ANY_NAME, who) and names.keys().isdisjoint(who.split())
            if match and (not who or who in names or stranger):
                found.append((kind, who, match[0].replace(who, "", 1)))
                line = line[match.end() :]
                break
        else:
            return found, False
    return found, True


def claim(statement: str, position: Position, headers: Headers) -> Claim:
    """Weigh a statement against the last position, or raise Refusal if the two disagree."""
    names = names_of(position, headers)
    lines = [clauses(line, names) for line in fold(statement).strip().split("\n")]
    said = [clause for found, _ in lines for clause in found]
    causes = " ".join(words for found, whole in lines if whole for _, _, words in found)
    losers = {names[who] for kind, who, _ in said if kind == "lost" and who in names}
    if position.seat is not None and re.fullmatch(rf"\W*{_CAUSE}\W*", fold(statement)):
        losers.add(position.seat)

    outcomes = ({position.winner} if position.over else {*position.live, None}) - losers
    for kind, who, words in said:
        if kind == "score":
            outcomes &= _scored(words, position) or outcomes
        elif kind == "draw" or (kind == "won" and who in names):
            outcomes &= {names.get(who)}
        elif kind == "on turn" and position.seat not in (None, names.get(who, position.seat)):
            outcomes.clear()
    if losers and (len(position.colours) == 2 or (position.over and losers & {*position.live})):
        outcomes.discard(None)
    if len(position.live) == 2 and len(outcomes) == 1 and None not in outcomes:
        losers = {*position.live} - outcomes

    concession, leaving = None, losers & {*position.live}
    if not position.over and len(leaving) == 1:
        if re.search(_RESIGNED, causes):
            concession = resignation(position, *leaving)
        elif re.search(_TIMED_OUT, causes):
            concession = TIMEOUT
    if not outcomes or (concession == TIMEOUT and leaving != {position.seat}):
        raise disagreement(statement)
    return Claim(is_decisive(said) or not lines[0][1], concession)


def is_decisive(said: list[tuple[str, str, str]]) -> bool:
    return any(kind not in ("", "on turn") for kind, _, _ in said)


def disagreement(statement: str) -> Refusal:
    return Refusal(Doubt.RESULT_WRONG, text=excerpt(statement.strip()))


def names_of(position: Position, headers: Headers) -> dict[str, int]:
    """Return the seat that each way of naming a player stands for."""
    colours, held = {**COLOURS, "w+": WHITE, "b+": BLACK}, position.colours
    seats = {name: held.index(colour) for name, colour in colours.items() if colour in held}
    people = [(fold(name).strip(), seats[fold(key)]) for key, name in headers if fold(key) in seats]
    numbered = {
        name: seat
        for seat, words in enumerate(_SEATS[: len(held)])
        for name in (*words.split("|"), f"the {words.partition('|')[0]}", f"player {seat + 1}")
    }
    # A name that two players share says nothing.
    return numbered | dict(dict(people).items() & dict(reversed(people)).items()) | seats


def _scored(score: str, position: Position) -> set[int | None]:
    """Return the outcomes that a score allows. Writers list the colours, or else the seats."""
    shares = re.split(" ?[-:] ?", score)
    if sorted(shares) == ["0"] * (len(position.colours) - 1) + ["1"]:
        return {shares.index("1"), position.colours.index(shares.index("1") + 1)}
    halves = "1" not in shares and len(shares) == len(position.colours) > shares.count("0")
    return {None} if halves and (len(shares) == 2 or position.over) else set()
