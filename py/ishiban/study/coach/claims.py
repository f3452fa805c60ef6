"""Which player of a game is the user: as the game shows, as they said, or by a name of theirs."""

import re
import unicodedata
from collections import Counter
from functools import cached_property

from ishiban.records.formats.saves import Summary
from ishiban.records.model.match import Match, Origin
from ishiban.records.model.players import Kind
from ishiban.study.coach.facts import Claim

_ANYONE = re.compile(
    r"(white|black|red|player|you|human|guest|anonymous|unknown|nn|[白黒赤]番?|先手|後手|"
    r"プレイヤー|あなた|ゲスト|匿名)?[\W\d_]{0,3}"
)


class Claims:
    FACTS = (Claim,)

    def __init__(self) -> None:
        self.said: dict[str, Claim] = {}
        """Each game's latest answer."""

    def add(self, claim: Claim) -> None:
        held = self.said.get(claim.game, claim)
        self.said[claim.game] = max(held, claim, key=lambda it: (it.revision, str(it.seat)))
        vars(self).pop("names", None)

    @cached_property
    def names(self) -> dict[str, bool]:
        """Every name that was asked about, and whether it is the user's."""
        asked = [(n, at == it.seat) for it in self.said.values() for at, n in enumerate(it.names)]
        return {name: own for name, own in sorted(asked) if name}

    def answer(self, game: Match | Summary, seat: int | None) -> Claim:
        held = self.said.get(game.identity)
        return Claim(game.identity, seat, names_in(game), held.revision + 1 if held else 0)

    def seat_in(self, game: Match | Summary) -> int | None:
        if (shown := shown_seat(game)) is not None or not is_claimable(game):
            return shown
        if claim := self.said.get(game.identity):
            return claim.seat if claim.seat in range(len(game.players)) else None
        seats = [seat for seat, name in enumerate(names_in(game)) if self.names.get(name)]
        return seats[0] if len(seats) == 1 else None

    def is_open(self, game: Match | Summary) -> bool:
        """Say whether the user has yet to be asked about a game."""
        return is_claimable(game) and game.identity not in self.said and self.seat_in(game) is None

    def upholds(self, game: str, seat: int | None, name: str) -> bool:
        """Say whether what was noted of a seat, perhaps by its player's name, is the user's."""
        if claim := self.said.get(game):
            return claim.seat is not None and seat in (None, claim.seat)
        return not name or self.names.get(name, False)

    def most_telling(self, games: list[Summary]) -> Summary | None:
        """Return a game whose answer would settle several, unless its regular was asked about."""
        named = [(game, set(names_in(game)) - {""}) for game in games if self.is_open(game)]
        counts = Counter(name for _, names in named for name in sorted(names))
        for regular, count in counts.most_common(1):
            if count > 1 and regular not in self.names:
                return next(game for game, names in named if regular in names)
        return None


def shown_seat(game: Match | Summary) -> int | None:
    """A game from a link or a file may be anyone's, unless it was played here with a friend."""
    kinds = [player.kind for player in game.players]
    here = game.origin not in (Origin.LINK, Origin.IMPORT) or Kind.REMOTE in kinds
    alone = kinds.count(Kind.LOCAL) == 1 and not game.study
    return kinds.index(Kind.LOCAL) if here and alone else None


def is_claimable(game: Match | Summary) -> bool:
    """It has ended, or was imported: other sites' records often stop short of the end."""
    imported, over = game.origin is Origin.IMPORT, game.position.over
    played = over and imported if game.study else over or imported
    return played and shown_seat(game) is None and not all(it.level for it in game.players)


def names_in(game: Match | Summary) -> tuple[str, ...]:
    return tuple("" if player.level else _comparable(player.name) for player in game.players)


def _comparable(name: str) -> str:
    """Case, width and spacing make no difference, and a stand-in for a name is none.

    >>> [_comparable(name) for name in ("Ａnn  Lee", "Player 2", "黒", "?", "Whitey", "1984")]
    ['annlee', '', '', '', 'whitey', '1984']
    """
    name = "".join(unicodedata.normalize("NFKC", name).casefold().split())
    return "" if _ANYONE.fullmatch(name) else name
