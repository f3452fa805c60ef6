"""Games between UGI engines. The rule modules referee, so no engine is trusted with a result."""

from collections import Counter
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace

from ishiban.cli.match.openings import Opening
from ishiban.cli.match.player import BadEngine, Entrant, Player
from ishiban.cli.match.playing import Played, play_out
from ishiban.games.game import Game, move_name
from ishiban.games.position import COLOUR_NAMES, RESIGN, TIMEOUT
from ishiban.games.refusal import Refusal, excerpt
from ishiban.records.model.record import ROOT, Record


@dataclass(slots=True)
class Account:
    """What one entrant has used and done wrong, over all its seats."""

    entrant: Entrant
    seconds: float = 0.0
    moves: int = 0
    forfeits: Counter[str] = field(default_factory=Counter)

    def __str__(self) -> str:
        each = 1000 * self.seconds / max(self.moves, 1)
        used = f"{self.entrant}: {each:.1f} ms of CPU a move over {self.moves} moves"
        lost = (f"  forfeited {count}: {cause}" for cause, count in self.forfeits.most_common())
        return "\n".join([used, *lost])


class Seat:
    """An engine at the table. One that fails forfeits the game, and starts anew for the next."""

    def __init__(self, game: Game, account: Account) -> None:
        self._game, self.account = game, account
        self._seed: int | None = None
        """Of a game that the engine has not been told of yet."""
        self._since: float | None = None
        self._notes: dict[int, str] = {}
        try:
            self._player = Player(account.entrant)
        except Refusal as cause:
            raise Refusal(
                BadEngine.ENGINE_UNUSABLE, because=cause, command=account.entrant.command
            ) from cause

    def begin(self, seed: int, notes: dict[int, str]) -> None:
        """`notes` takes the cause of a forfeit, under its ply."""
        self._seed, self._notes, self._since = seed, notes, None

    def end(self) -> None:
        if self._since is not None:
            self.account.seconds += self._player.cpu_seconds() - self._since

    def close(self) -> None:
        self._player.close()

    def __call__(self, played: Played) -> int:
        try:
            return self._move(played)
        except Refusal as refusal:
            self.account.forfeits[str(refusal)] += 1
            self._notes[len(played.moves) + 1] = f"Forfeit: {refusal}"
            return TIMEOUT if refusal.reason is BadEngine.ENGINE_SILENT else RESIGN

    def _move(self, played: Played) -> int:
        if self._seed is not None:
            if not self._player.running:
                self._player = Player(self.account.entrant)
            self._player.new_game(self._seed)
            self._seed, self._since = None, self._player.cpu_seconds()
        text = self._player.choose([move_name(self._game, move) for move in played.moves])
        self.account.moves += 1
        try:
            move = RESIGN if text.lower() == "resign" else self._game.parse(text.lower())
            played.then(self._game, move)
        except Refusal as cause:
            raise Refusal(BadEngine.ENGINE_ILLEGAL, because=cause, text=excerpt(text)) from cause
        return move


class Referee:
    """The first entrant has one seat, and the second has a process in each of the others."""

    def __init__(self, game: Game, first: Entrant, second: Entrant, stack: ExitStack) -> None:
        """The engines end when the stack closes."""
        self._game = game
        self.accounts = Account(first), Account(second)
        self._seats = [
            stack.enter_context(closing(Seat(game, self.accounts[seat > 0])))
            for seat in range(len(game.start.colours))
        ]

    def play(self, opening: Opening, first_seat: int, seed: int) -> tuple[float, Record]:
        """Return the first entrant's share of the point, and the game."""
        seats, notes = self._seats[-first_seat:] + self._seats[:-first_seat], dict[int, str]()
        for number, seat in enumerate(seats):
            seat.begin((seed * len(seats) + number) % 2**31, notes)
        played = play_out(self._game, seats, opening)
        for seat in seats:
            seat.end()
        record, end = Record.new(self._game).extended(ROOT, played.moves)
        for ply, note in notes.items():
            record = record.commented(record.path_to(end)[ply], note)
        headers = [
            (COLOUR_NAMES[colour].title(), str(seat.account.entrant))
            for colour, seat in zip(played.position.colours, seats, strict=True)
        ]
        return played.scores[first_seat], replace(record, headers=tuple(headers))
