"""One running UGI engine, and the CPU time that it has used."""

import shlex
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from threading import Thread

import psutil


class EngineError(Exception):
    """An engine would not start, fell silent or ended."""


@dataclass(frozen=True, slots=True)
class Entrant:
    """How to run an engine: its command, the words after `go`, and its options."""

    command: str
    limit: str
    options: tuple[tuple[str, str], ...] = ()

    def __str__(self) -> str:
        options = "".join(f", {name}={value}" for name, value in self.options)
        return f"{self.command} ({self.limit}{options})"


class Player:
    def __init__(self, entrant: Entrant, patience: float) -> None:
        """Start the engine. It may stay silent for `patience` seconds at a time."""
        self.entrant = entrant
        self._patience = patience
        self._lines: SimpleQueue[str | None] = SimpleQueue()
        try:
            self._process = subprocess.Popen(
                _arguments(entrant.command),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
                errors="replace",
            )
        except (OSError, ValueError, IndexError) as error:
            raise EngineError(f'cannot start "{entrant.command}": {error}') from error
        self._reader = Thread(target=self._read, daemon=True)
        self._reader.start()
        try:
            self._offered = self._greet()
        except EngineError:
            self.close()
            raise

    def _greet(self) -> set[str]:
        """Set the entrant's options, and return the names of all that the engine offers."""
        self._send("ugi")
        offered = {
            line.removeprefix("option name ").partition(" type ")[0].lower()
            for line in self._until("ugiok")
            if line.startswith("option name ")
        }
        for name, value in self.entrant.options:
            if name.lower() not in offered:
                raise EngineError(f'"{self.entrant.command}" has no option {name}')
            self._send(f"setoption name {name} value {value}")
        return offered

    def new_game(self, seed: int) -> None:
        """Clear the engine and seed it, unless the entrant has a seed of its own."""
        if "seed" in self._offered - {name.lower() for name, _ in self.entrant.options}:
            self._send(f"setoption name Seed value {seed}")
        self._send("uginewgame", "isready")
        self._until("readyok")

    def choose(self, moves: Sequence[str]) -> str:
        position = " ".join(["position startpos", *(["moves", *moves] if moves else [])])
        self._send(position, f"go {self.entrant.limit}")
        return "".join(self._until("bestmove")[-1].split()[1:2])

    def cpu_seconds(self) -> float:
        """Count the engine's children too, as a command may be an adapter around another."""
        total = 0.0
        with suppress(psutil.NoSuchProcess):
            engine = psutil.Process(self._process.pid)
            for process in (engine, *engine.children(recursive=True)):
                times = process.cpu_times()
                total += times.user + times.system + times.children_user + times.children_system
        return total

    def close(self) -> None:
        with suppress(EngineError):
            self._send("quit")
        if self._process.stdin:
            with suppress(OSError):
                self._process.stdin.close()
        try:
            self._process.wait(min(self._patience, 5))
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
        self._reader.join(1)

    def _send(self, *lines: str) -> None:
        assert self._process.stdin
        try:
            self._process.stdin.write("".join(f"{line}\n" for line in lines))
            self._process.stdin.flush()
        except OSError as error:
            raise EngineError(f'"{self.entrant.command}" ended') from error

    def _read(self) -> None:
        assert self._process.stdout
        with self._process.stdout as output:
            for line in output:
                self._lines.put(line.strip())
        self._lines.put(None)

    def _until(self, word: str) -> list[str]:
        """Return the lines up to the one that starts with a word, that one included."""
        lines: list[str] = []
        while not lines or lines[-1].split()[:1] != [word]:
            try:
                line = self._lines.get(timeout=self._patience)
            except Empty:
                raise EngineError(f'"{self.entrant.command}" did not send {word}') from None
            if line is None:
                raise EngineError(f'"{self.entrant.command}" ended before {word}')
            lines.append(line)
        return lines


def _arguments(command: str) -> str | list[str]:
    """Windows parts a command line itself, and its paths are full of backslashes."""
    return command if sys.platform == "win32" else shlex.split(command)
