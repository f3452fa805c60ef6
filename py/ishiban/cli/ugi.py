"""The engine on standard input and output, speaking the Universal Game Interface."""

import math
import os
import random
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, replace
from queue import SimpleQueue
from threading import Thread

from ishiban.cli.perft import perft_parts
from ishiban.engine.catalogue import FAMILIES
from ishiban.engine.messages import Answer, Line, Request
from ishiban.engine.scale import scale_of
from ishiban.engine.service import Engine
from ishiban.games.catalogue import game_named
from ishiban.games.game import LEVELS, move_name, play, read_move
from ishiban.games.refusal import Refusal, excerpt
from ishiban.games.setup import read_setup

_SLICE = 0.02
_REPORT_EVERY = 1.0
_GRACE = 1.0
"""Seconds that `quit` leaves a limited search, so that a piped script gets its full answers."""
_LONGEST_LINE = 1 << 20
_MOST_LINES = 2400
"""More than any position has moves."""
_SWITCHES = {"true": True, "false": False}
_LIMITS = {"movetime", "nodes", "depth", "movestogo", "perft"} | {
    f"p{seat}{kind}" for seat in (1, 2, 3) for kind in ("time", "inc")
}


class BadCommand(ValueError):
    """A line that the engine reports and then ignores."""


class Session:
    """One conversation. `inbox` holds its lines, and None once there are no more."""

    def __init__(
        self, rules: str, engine: Engine, inbox: SimpleQueue[str | None], say: Callable[[str], None]
    ) -> None:
        self._game = game_named(rules)
        self._inbox = inbox
        self._waiting: deque[list[str] | None] = deque()
        self._say = say
        self._engine = engine
        self._request = Request(0, rules)
        self._position = self._game.start
        self._texts: list[str] = []
        self._astray = False
        """The last `position` was refused, so the one held is not the one meant."""
        self._seed: int | None = None
        self._tuning = asdict(FAMILIES[self._game.family].options)
        self._top = scale_of(rules).highest
        self._commands: dict[str, Callable[[list[str]], None]] = {
            "ugi": self._introduce,
            "isready": self._ready,
            "uginewgame": self._new_game,
            "setoption": self._set_option,
            "position": self._set_position,
            "query": self._query,
            "go": self._go,
            "stop": lambda _: None,
        }

    def serve(self) -> None:
        while True:
            words = self._waiting.popleft() if self._waiting else self._receive()
            if words is None or words[:1] == ["quit"]:
                return
            self._obey(words)

    def _receive(self) -> list[str] | None:
        line = self._inbox.get()
        return None if line is None else line.split()

    def _obey(self, words: list[str]) -> None:
        try:
            if words and words[0] not in self._commands:
                raise BadCommand(f'"{excerpt(words[0])}" is not a command')
            if words:
                self._commands[words[0]](words[1:])
        except (BadCommand, Refusal) as error:
            self._say(f"info string error: {error}")

    def _introduce(self, _: list[str]) -> None:
        self._say(f"id name Ishiban {self._game.name}")
        self._say("id author the Ishiban project")
        self._say(f"option name Level type spin default 0 min 0 max {LEVELS[-1]}")
        self._say(f"option name Rating type spin default 0 min 0 max {self._top}")
        self._say(f"option name Seed type spin default -1 min -1 max {2**31 - 1}")
        self._say(f"option name MultiPV type spin default 1 min 1 max {_MOST_LINES}")
        self._say("option name Book type check default true")
        self._say("option name CpuClock type check default false")
        for name, value in self._tuning.items():
            self._say(f"option name {name.title()} type string default {value}")
        self._say("ugiok")

    def _ready(self, _: list[str]) -> None:
        self._engine.prepare(self._request)
        self._say("readyok")

    def _new_game(self, _: list[str]) -> None:
        self._engine.forget()
        self._set_position(["startpos"])

    def _set_option(self, words: list[str]) -> None:
        if len(words) != 4 or words[::2] != ["name", "value"]:
            raise BadCommand("expected: setoption name NAME value VALUE")
        name, text = words[1].lower(), words[3].lower()
        if name == "level":
            level = _whole(name, text, 0, LEVELS[-1])
            self._request = replace(self._request, level=level or None)
        elif name == "rating":
            self._request = replace(self._request, rating=_whole(name, text, 0, self._top))
        elif name == "multipv":
            lines = _whole(name, text, 1, _MOST_LINES)
            self._request = replace(self._request, lines=lines)
        elif name == "seed":
            seed = _whole(name, text, -1, 2**64)
            self._seed = None if seed < 0 else seed
        elif name == "book":
            self._request = replace(self._request, book=_switch(name, text))
        elif name == "cpuclock":
            self._engine.clock = time.process_time if _switch(name, text) else time.perf_counter
        elif name in self._tuning:
            self._engine.options = {**self._engine.options, name: _amount(name, text)}
        else:
            raise BadCommand(f'"{excerpt(words[1])}" is not an option')

    def _set_position(self, words: list[str]) -> None:
        self._astray = True
        split = words.index("moves") if "moves" in words else len(words)
        if words[:split] != ["startpos"] and not (split > 1 and words[0] == "fen"):
            raise BadCommand("expected: position startpos|fen SETUP [moves ...]")
        game, setup, texts = self._game, " ".join(words[1:split]), words[split + 1 :]
        position, moves = self._position, list(self._request.moves)
        if setup != self._request.setup or texts[: len(moves)] != self._texts:
            position, moves = read_setup(game, setup) if setup else game.start, []
        for number, text in enumerate(texts[len(moves) :], len(moves) + 1):
            try:
                moves.append(read_move(game, text))
                position = play(game, position, moves[-1])
            except Refusal as refusal:
                raise BadCommand(f"move {number}: {refusal}") from refusal
        self._position, self._texts, self._astray = position, texts, False
        self._request = replace(self._request, setup=setup, moves=tuple(moves))

    def _query(self, words: list[str]) -> None:
        position = self._position
        result = "draw" if position.winner is None else f"p{position.winner + 1}win"
        responses = {
            "gameover": str(position.over).lower(),
            "result": result if position.over else "none",
            "moves": self._names(self._game.legal_moves(position)) or "none",
            "turn": "none" if position.seat is None else f"p{position.seat + 1}",
            **{f"p{seat + 1}turn": str(position.seat == seat).lower() for seat in range(3)},
        }
        if len(words) != 1 or words[0] not in responses:
            raise BadCommand(f"expected: query {'|'.join(responses)}")
        self._say(f"response {responses[words[0]]}")

    def _go(self, words: list[str]) -> None:
        limits = _read_limits(words)
        if self._astray:
            self._say("info string error: the last position was refused; send another")
            if "perft" not in limits:
                self._say("bestmove none")
            return
        if "perft" in limits:
            self._perft(_whole("perft", str(limits["perft"]), 0, 100))
            return
        nodes = limits.get("nodes", 1000 * limits["depth"] if "depth" in limits else None)
        request = replace(
            self._request,
            nodes=None if nodes is None else max(1, nodes),
            seconds=self._allowance(limits),
            seed=random.getrandbits(31) if self._seed is None else self._seed,
        )
        infinite = "infinite" in words
        limited = request.nodes or request.seconds is not None or request.level or request.rating
        started = reported = self._engine.clock()
        self._engine.begin(request)
        for _ in self._until_stopped(infinite or not limited):
            answer = self._engine.advance(_SLICE)
            if answer.final and not infinite:
                break
            if answer.final:
                time.sleep(_SLICE)  # the protocol keeps the move back until `stop`
            elif self._engine.clock() >= reported + _REPORT_EVERY:
                reported = self._engine.clock()
                self._report(answer, reported - started)
        answer = self._engine.finish()
        self._report(answer, self._engine.clock() - started)
        self._say(f"bestmove {'none' if answer.move is None else self._names([answer.move])}")

    def _allowance(self, limits: dict[str, int]) -> float | None:
        """Return the seconds for this move: the least of `movetime` and a share of the clock."""
        allowed = [limits["movetime"]] if "movetime" in limits else []
        player = f"p{(self._position.seat or 0) + 1}"
        if (left := limits.get(f"{player}time")) is not None:
            share = left // max(1, limits.get("movestogo", 12)) + limits.get(f"{player}inc", 0)
            allowed.append(min(share, left // 2 - 10))
        return max(0, min(allowed)) / 1000 if allowed else None

    def _perft(self, depth: int) -> None:
        parts = perft_parts(self._engine.kernel(self._game), self._game, self._position, depth)
        total = 0
        for _ in self._until_stopped(False):
            if (part := next(parts, None)) is None:
                self._say(f"nodes {total}")
                return
            total += part
        self._say("info string stopped")

    def _until_stopped(self, endless: bool) -> Iterator[None]:
        """Yield for each slice of a job, heeding the lines that concern it and keeping the rest."""
        deadline = math.inf
        while time.monotonic() < deadline:
            yield
            while not self._inbox.empty():
                self._waiting.append(self._receive())
            while self._waiting and (self._waiting[0] or [""])[0] in ("isready", "query"):
                self._obey(self._waiting.popleft() or [])
            ahead = [None if words is None else "".join(words[:1]) for words in self._waiting]
            own = ahead[: ahead.index("go")] if "go" in ahead and not endless else ahead
            if "stop" in own or (endless and (None in ahead or "quit" in ahead)):
                return
            if "quit" in own:
                deadline = min(deadline, time.monotonic() + _GRACE)

    def _report(self, answer: Answer, seconds: float) -> None:
        """The best line carries the position's own chances and proof."""
        effort = f"nodes {answer.nodes} time {round(1000 * seconds)}"
        effort += f" nps {round(answer.nodes / max(seconds, 0.001))}"
        for rank, line in enumerate(answer.lines, 1):
            number = f"multipv {rank} " if self._request.lines > 1 else ""
            score = self._score(answer if rank == 1 else line)
            self._say(f"info {number}{effort} score {score} pv {self._names(line.moves)}")

    def _score(self, judged: Answer | Line) -> str:
        seat, proof = self._position.seat or 0, judged.proof
        if proof and (proof.winner == seat or seat in proof.losers):
            moves = math.ceil(proof.plies / len(self._position.live))
            return f"mate {moves if proof.winner == seat else -moves}"
        chance = min(max(judged.chances[seat], 0.001), 0.999)
        return f"cp {round(400 * math.log10(chance / (1 - chance)))}"

    def _names(self, moves: Iterable[int]) -> str:
        return " ".join(move_name(self._game, move) for move in moves)


def _read_limits(words: list[str]) -> dict[str, int]:
    limits = {}
    rest = (word for word in words if word != "infinite")
    for name in rest:
        if name not in _LIMITS:
            raise BadCommand(f'"{excerpt(name)}" is not a limit of go')
        overdrawn = name.startswith("p") and name.endswith("time")
        limits[name] = _whole(name, next(rest, ""), -(2**53) if overdrawn else 0, 2**53)
    return limits


def _whole(name: str, text: str, least: int, most: int) -> int:
    digits = text.removeprefix("-")
    if digits.isascii() and digits.isdigit() and len(digits) <= 20 and least <= int(text) <= most:
        return int(text)
    raise BadCommand(f"{name} takes a whole number from {least} to {most}")


def _switch(name: str, text: str) -> bool:
    if text not in _SWITCHES:
        raise BadCommand(f"{name} takes true or false")
    return _SWITCHES[text]


def _amount(name: str, text: str) -> float:
    try:
        amount = float(_SWITCHES.get(text, text))
    except ValueError:
        amount = math.nan
    if not 0 <= amount <= 10_000:
        raise BadCommand(f"{name} takes a number from 0 to 10000")
    return amount


def _listen(inbox: SimpleQueue[str | None]) -> None:
    """Read unbuffered, so that this thread holds no lock on the stream when the program ends."""
    pending = b""
    try:
        while chunk := os.read(sys.stdin.fileno(), 1 << 16):
            *lines, pending = (pending + chunk).split(b"\n")
            pending = pending[:_LONGEST_LINE]
            for line in lines:
                inbox.put(line.decode("utf-8-sig", "replace"))
        inbox.put(pending.decode("utf-8-sig", "replace"))
    finally:
        inbox.put(None)


def _write(line: str) -> None:
    print(line.encode("ascii", "backslashreplace").decode(), flush=True)


def run(rules: str, engine: Engine | None = None) -> int:
    """Converse until `quit` or the end of the input. An unknown rules name raises Refusal."""
    inbox: SimpleQueue[str | None] = SimpleQueue()
    session = Session(rules, engine or Engine(), inbox, _write)
    Thread(target=_listen, args=(inbox,), daemon=True).start()
    session.serve()
    return 0
