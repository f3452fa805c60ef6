"""One running UGI engine, and the CPU time that it has used."""

import shlex
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from threading import Thread

import psutil

from ishiban.games.refusal import Reason, Refusal

_LONGEST_LINE = 1 << 16
_SECONDS_TO_START = 60
"""An engine may load a network before it is ready."""
_SECONDS_TO_QUIT = 2


class BadEngine(Reason):
    ENGINE_UNUSABLE = '"{command}"'
    ENGINE_NOT_STARTED = "could not be started: {cause}"
    ENGINE_OPTION = "has no option {name}"
    ENGINE_ENDED = "ended before {word}"
    ENGINE_SILENT = "did not send {word} in {seconds} s"
    ENGINE_ILLEGAL = 'played "{text}"'


@dataclass(frozen=True, slots=True)
class Entrant:
    """How to run an engine: its command, the words after `go`, its seconds a move, its options."""

    command: str
    limit: str
    patience: float
    options: tuple[tuple[str, str], ...] = ()

    def __str__(self) -> str:
        options = "".join(f", {name}={value}" for name, value in self.options)
        return f"{self.command} ({self.limit}{options})"


class Player:
    """Whatever goes wrong with the engine raises Refusal, and ends its process."""

    def __init__(self, entrant: Entrant) -> None:
        self._entrant = entrant
        self._lines: SimpleQueue[str | None] = SimpleQueue()
        self._seconds = 0.0
        try:
            self._process = psutil.Popen(
                arguments_of(entrant.command),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                encoding="utf-8",
                errors="replace",
            )
        except (OSError, ValueError, IndexError) as error:
            raise Refusal(BadEngine.ENGINE_NOT_STARTED, cause=str(error)) from error
        self.running = True
        Thread(target=self._read, daemon=True).start()
        try:
            self._offered = self._greet()
        except BaseException:
            self._kill()
            raise

    def _greet(self) -> set[str]:
        """Set the entrant's options, and return the names of the others that the engine offers."""
        self._send("ugi")
        offered = {
            line.removeprefix("option name ").partition(" type ")[0].lower()
            for line in self._until("ugiok", _SECONDS_TO_START)
            if line.startswith("option name ")
        }
        for name, value in self._entrant.options:
            if name.lower() not in offered:
                raise Refusal(BadEngine.ENGINE_OPTION, name=name)
            self._send(f"setoption name {name} value {value}")
        self._send("isready")
        for line in self._until("readyok", _SECONDS_TO_START):
            if line.startswith("info string error: "):  # it would play at another strength
                raise Refusal(BadEngine.ENGINE_NOT_STARTED, cause=line.partition(": ")[2])
        return offered - {name.lower() for name, _ in self._entrant.options}

    def new_game(self, seed: int) -> None:
        """Clear the engine and seed it, unless the entrant has a seed of its own."""
        if "seed" in self._offered:
            self._send(f"setoption name Seed value {seed}")
        self._send("uginewgame", "isready")
        self._reply("readyok")

    def choose(self, moves: Sequence[str]) -> str:
        position = " ".join(["position startpos", *(["moves", *moves] if moves else [])])
        self._send(position, f"go {self._entrant.limit}")
        return self._reply("bestmove")

    def cpu_seconds(self) -> float:
        """Count the engine's children too, as a command may be an adapter around another."""
        with suppress(psutil.Error):
            family = (self._process, *self._process.children(recursive=True))
            self._seconds = sum(sum(process.cpu_times()[:4]) for process in family)
        return self._seconds

    def close(self) -> None:
        if self.running:
            self._send("quit")
            with suppress(OSError, psutil.TimeoutExpired):
                self._process.stdin.close()
                self._process.wait(_SECONDS_TO_QUIT)
            self._kill()

    def _kill(self) -> None:
        self.running = False
        with suppress(psutil.NoSuchProcess):
            for process in (*self._process.children(recursive=True), self._process):
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        with suppress(OSError):
            self._process.stdin.close()
        self._process.wait()

    def _send(self, *lines: str) -> None:
        """An engine that has ended is noticed when its reply is due."""
        with suppress(OSError):
            print(*lines, sep="\n", file=self._process.stdin, flush=True)

    def _read(self) -> None:
        with self._process.stdout as output:
            while line := output.readline(_LONGEST_LINE):
                self._lines.put(line.strip())
        self._lines.put(None)

    def _reply(self, word: str) -> str:
        """Return the word that follows this one."""
        for line in self._until(word, self._entrant.patience):
            words = line.split()
        return "".join(words[1:2])

    def _until(self, word: str, seconds: float) -> Iterator[str]:
        """Yield the lines up to the one that starts with a word. Other talk wins no time."""
        deadline, reason = time.monotonic() + seconds, BadEngine.ENGINE_SILENT
        with suppress(Empty):
            while (left := deadline - time.monotonic()) > 0:
                if (line := self._lines.get(timeout=left)) is None:
                    reason = BadEngine.ENGINE_ENDED
                    break
                yield line
                if line.split()[:1] == [word]:
                    return
        self._kill()
        raise Refusal(reason, word=word, seconds=f"{seconds:g}")


def arguments_of(command: str) -> str | list[str]:
    """Windows parts a command line itself, and its paths are full of backslashes."""
    return command if sys.platform == "win32" else shlex.split(command)
