"""Searches that are kept on disk, so that a run can be stopped and a rebuild is quick."""

import json
from pathlib import Path

from ishiban.engine.messages import Request
from ishiban.engine.service import Engine
from ishiban.games.game import Game
from ishiban.study.openings.values import Entry, Value, Verdict


class Searches:
    def __init__(self, game: Game, path: Path) -> None:
        self._game, self._path, self._engine = game, path, Engine()
        self._done: dict[tuple[int, ...], Entry] = {}
        for line in path.read_text().splitlines() if path.exists() else ():
            if line.endswith("]]]"):  # a run that was stopped may leave half a line
                question, values = json.loads(line)
                found = {move: Value(Verdict(name), percent) for move, name, percent in values}
                self._done[*question,] = Entry(found, tuple(found))

    def entry(self, moves: tuple[int, ...], nodes: int, lines: int = 100) -> Entry:
        """Return the values of the moves that a search looked at, in the engine's order."""
        question, game = (nodes, *moves), self._game
        if question not in self._done:
            request = Request(0, game.name, moves=moves, nodes=nodes, book=False, lines=lines)
            entry = self._done[question] = Entry.found(self._engine.solve(request), len(moves) % 2)
            values = [(move, v.verdict.value, v.percent) for move, v in entry.values.items()]
            with self._path.open("a") as file:
                file.write(f"\n{json.dumps([question, values])}")
        return self._done[question]
