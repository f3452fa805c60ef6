"""Plays games between running engines, with the rule modules as the only judge."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ishiban.games.game import Game, move_name, read_move
from ishiban.games.position import RESIGN
from ishiban.games.refusal import Refusal
from ishiban.records.model.record import ROOT, Builder, Record
from tools.match.openings import Opening
from tools.match.player import Entrant, Player


@dataclass(slots=True)
class Account:
    """What one side has used and done wrong, over all its seats."""

    seconds: float = 0.0
    moves: int = 0
    illegal: int = 0

    def __str__(self) -> str:
        each = 1000 * self.seconds / max(self.moves, 1)
        return f"{each:.1f} ms of CPU a move over {self.moves} moves, {self.illegal} illegal"


class Referee:
    """The first entrant has one seat, and the second has a process in each of the others."""

    def __init__(self, game: Game, first: Entrant, second: Entrant, patience: float) -> None:
        self.game = game
        self.seats = len(game.start.colours)
        self.accounts = Account(), Account()
        self._players: list[Player] = []
        try:
            for entrant in (first, *[second] * (self.seats - 1)):
                self._players.append(Player(entrant, patience))
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        for player in self._players:
            player.close()

    def play(self, opening: Opening, first_seat: int, seed: int) -> tuple[float, Record]:
        """Return the first entrant's share of the point, and the game."""
        order = [(seat - first_seat) % self.seats for seat in range(self.seats)]
        players = [self._players[index] for index in order]
        accounts = [self.accounts[min(index, 1)] for index in order]
        for seat, player in enumerate(players):
            player.new_game(seed * self.seats + seat)
        before = [player.cpu_seconds() for player in players]
        record = self._play_out(opening, players, accounts)
        for player, account, start in zip(players, accounts, before, strict=True):
            account.seconds += player.cpu_seconds() - start
        scores = record[record.end()].position.scores()
        assert scores
        headers = [(f"Seat{seat + 1}", str(player.entrant)) for seat, player in enumerate(players)]
        headers.append(("Scores", " ".join(f"{score:.2g}" for score in scores)))
        return scores[first_seat], replace(record, headers=tuple(headers))

    def _play_out(
        self, opening: Opening, players: Sequence[Player], accounts: Sequence[Account]
    ) -> Record:
        """An illegal move counts as resigning, with a comment that says what was wrong."""
        record, node = Record.new(self.game).extended(ROOT, opening)
        builder = Builder(record)
        names = [move_name(self.game, move) for move in opening]
        while (seat := builder.nodes[node].position.seat) is not None:
            text = players[seat].choose(names)
            accounts[seat].moves += 1
            try:
                node = builder.add(node, read_move(self.game, text))
            except Refusal as refusal:
                accounts[seat].illegal += 1
                node = builder.add(node, RESIGN)
                builder.set_comment(node, f"played {text}: {refusal}")
            names.append(move_name(self.game, builder.nodes[node].move))
        return builder.record()
