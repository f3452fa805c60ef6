"""A run's folder: its games, its latest weights and its log. A run may be stopped at any time."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from tools.training.subject import Record


def read_lines(path: Path) -> Iterator[dict[str, Any]]:
    """Yield the object on each line. A last line that a stop cut short is left out."""
    if path.exists():
        with path.open(encoding="utf-8") as lines:
            yield from (json.loads(line) for line in lines if line.endswith("\n"))


def add_lines(path: Path, objects: Iterable[dict[str, Any]]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a+b") as out:
        out.seek(0)
        out.truncate(out.read().rfind(b"\n") + 1)
        for fields in objects:
            out.write(json.dumps(fields, separators=(",", ":")).encode() + b"\n")
            out.flush()


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.log = folder / "log.jsonl"
        self.latest = folder / "latest.bin"

    def rounds_done(self) -> int:
        return max((entry["round"] for entry in read_lines(self.log)), default=0)

    def games(self, number: int, helper: int = 0) -> Path:
        """Each process writes a file of its own."""
        return self.folder / f"games-{number:04}{f'-{helper}' if helper else ''}.jsonl"

    def records(self, number: int) -> Iterator[Record]:
        for path in sorted(self.folder.glob(f"games-{number:04}*.jsonl")):
            yield from read_lines(path)

    def positions(self, number: int) -> int:
        return sum(record["positions"] for record in self.records(number))

    def weights(self, number: int) -> Path:
        return self.folder / f"weights-{number:04}.bin"

    def window(self, number: int, rounds: int) -> Iterator[Record]:
        """Yield the games of the last few rounds. The newest, not yet learned, come twice."""
        for earlier in [*range(max(number - rounds, 0), number), number - 1]:
            yield from self.records(earlier + 1)
