"""Yavalath for the search: the rules, exact tactics, and the network's opinion of the rest."""

from __future__ import annotations

import cython

if not cython.compiled:
    from .kernel import Kernel
    from .patterns import Patterns
    from .rows import MANY, MINE, NONE, THREAT, Rows

    Ints = list[int]
    Flags = list[int]
else:
    from cython.cimports.ishiban.engine.kernels.kernel import Kernel
    from cython.cimports.ishiban.engine.kernels.patterns import Patterns
    from cython.cimports.ishiban.engine.kernels.rows import MANY, MINE, NONE, THREAT, Rows

    Ints = cython.typedef(cython.int[96])
    Flags = cython.typedef(cython.uchar[96])

# A cell's flags are the mover's MINE and THREAT, the other side's two bits higher, and these.
_ON_THEIR_LINE = cython.declare(cython.int, 16)
_MENACED = cython.declare(cython.int, 32)
"""The other side would have a forcing win if the mover could pass."""


@cython.cfunc
@cython.exceptval(check=False)
def _exp(power: cython.float) -> cython.float:
    """Approximate the exponential by squaring, which every machine rounds alike."""
    _: cython.int
    result: cython.float = 1 + min(max(power, -30), 30) / 256.0
    for _ in range(8):
        result *= result
    return result


@cython.final
@cython.cclass
class YavalathKernel(Kernel):
    rows: Rows
    patterns: Patterns
    pie: cython.bint
    sight: cython.int
    """The most threats in a row that tactics follow."""
    effort: cython.int
    """The most positions that one such search visits."""
    sharpness: cython.float
    """The factor on the network's logits."""
    swapped: cython.int
    played: cython.int
    history: Ints
    flags: Flags
    free: Ints

    def __init__(
        self, rows: Rows, patterns: Patterns, seats: int, pie: bool, options: dict[str, float]
    ) -> None:
        if rows is None or patterns is None or patterns.rows is not rows or (pie and seats != 2):
            raise ValueError("the parts of the kernel do not fit")
        super().__init__(seats, rows.cells + 1)
        if not cython.compiled:
            self.history, self.flags, self.free = [0] * 96, [0] * 96, [0] * 96
        self.rows, self.patterns, self.pie = rows, patterns, pie
        self.sight = int(min(max(options["Sight"], 0), 40))
        self.effort = int(min(max(options["Effort"], 1), 10_000))
        self.sharpness = options["Sharpness"]
        self.exploration = options["Exploration"]
        self.caution = options["Caution"]
        self.width, self.widening = 4, 100
        self.swapped = self.played = 0

    def load(self, stones: bytes, seat: int, colours: tuple[int, ...], out: int) -> None:
        swapped = self.pie and colours == (2, 1)
        if not swapped and colours != (1, 2, 3)[: self.seats]:
            raise ValueError("the colours do not fit the rules")
        may_be_out = [0, 1, 2, 4] if self.seats == 3 else [0]
        if not 0 <= seat < self.seats or out not in may_be_out or out >> seat & 1:
            raise ValueError("no live seat is on turn")
        if 0 not in stones:
            raise ValueError("the board is full")
        self.rows.load(stones)
        self.seat, self.out, self.swapped, self.played = seat, out, swapped, 0
        self._rekey()

    def describe(self) -> tuple[int, dict[int, list[int]]]:
        """Return what the network sees, for training: the stage, and each empty cell's features."""
        self.judge()
        mover, other = self._colour(self.seat), self._colour(self._before(self.seat))
        stage = self.patterns.describe(mover, other, self.flags)
        empty = [cell for cell in range(self.rows.cells) if not self.rows.stones[cell]]
        return stage, {c: [self.patterns.features[5 * c + k] for k in range(5)] for c in empty}

    # The rules

    @cython.cfunc
    @cython.exceptval(check=False)
    def play(self, move: cython.int) -> cython.void:
        rows: Rows = self.rows
        seat: cython.int = self.seat
        colour: cython.int = self._colour(seat)
        self.history[self.played] = move | seat << 8 | self.out << 10
        self.played += 1
        self.seat = self._after(seat)
        if move == rows.cells:
            self.swapped = 1
        else:
            if rows.row_at(colour, move):
                others: cython.int = (1 << self.seats) - 1 - (1 << seat)
                self.out = others if rows.wins_at(colour, move) else self.out | 1 << seat
                if self._after(self.seat) == self.seat or self.out == others:
                    self.seat = -1
            rows.flip(colour, move)
            if not rows.empties:
                self.seat = -1
        self._rekey()

    @cython.cfunc
    @cython.exceptval(check=False)
    def undo(self) -> cython.void:
        self.played -= 1
        entry: cython.int = self.history[self.played]
        self.seat, self.out = entry >> 8 & 3, entry >> 10
        if entry & 255 == self.rows.cells:
            self.swapped = 0
        else:
            self.rows.flip(self._colour(self.seat), entry & 255)
        self._rekey()

    @cython.cfunc
    @cython.exceptval(check=False)
    def legal(self) -> cython.int:
        cell: cython.int
        rows: Rows = self.rows
        mover: cython.int = self._colour(self.seat)
        following: cython.int = self._colour(self._after(self.seat))
        free: cython.bint = self.seats == 2 or rows.winning_cell(following) == NONE
        count: cython.int = 0
        for cell in range(rows.cells):
            if not rows.stones[cell]:
                self.moves[count] = cell
                count += free or rows.wins_at(following, cell) or rows.wins_at(mover, cell)
        self.moves[count] = rows.cells
        return count + self._can_swap()

    @cython.cfunc
    @cython.exceptval(check=False)
    def _can_swap(self) -> cython.bint:
        rows: Rows = self.rows
        if not self.pie or self.swapped or self.seat != 1 or rows.empties != rows.cells - 1:
            return False
        cell: cython.int = 0
        while not rows.stones[cell]:
            cell += 1
        return rows.stones[cell] == 1

    @cython.cfunc
    @cython.exceptval(check=False)
    def _colour(self, seat: cython.int) -> cython.int:
        return (seat ^ self.swapped) + 1

    @cython.cfunc
    @cython.exceptval(check=False)
    def _after(self, seat: cython.int) -> cython.int:
        while True:
            seat = seat + 1 if seat + 1 < self.seats else 0
            if not self.out >> seat & 1:
                return seat

    @cython.cfunc
    @cython.exceptval(check=False)
    def _before(self, seat: cython.int) -> cython.int:
        """Return the live seat that must answer this one's threats."""
        return self._after(self._after(seat)) if self._three_live() else self._after(seat)

    @cython.cfunc
    @cython.exceptval(check=False)
    def _three_live(self) -> cython.bint:
        return self.seats == 3 and not self.out

    @cython.cfunc
    @cython.exceptval(check=False)
    def _rekey(self) -> cython.void:
        state: cython.int = self.seat + 1 + 4 * self.out + 32 * self.swapped
        self.key = self.rows.key ^ self.rows.stone_keys[state]

    # Tactics and judgement

    @cython.cfunc
    @cython.exceptval(check=False)
    def evaluate(self, wanted: cython.int) -> cython.int:
        rows: Rows = self.rows
        seat: cython.int = self.seat
        mover: cython.int = self._colour(seat)
        self._believe(0.5)
        if self._wins_now():
            return self._prove_winner(seat, 1)
        if self._three_live():
            return self._evaluate_three(wanted)
        rival: cython.int = self._after(seat)
        other: cython.int = self._colour(rival)
        block: cython.int = rows.winning_cell(other)
        if block != NONE:
            self.moves[0], self.priors[0] = self._winning_move(other), 1
            if block == MANY or rows.row_at(mover, block):
                return self._prove_winner(rival, 2)
            self.complete, self.plies = True, 2
            return 1
        plies: cython.int = self._forcing_win(mover, other, self.sight)
        if plies:
            return self._prove_winner(seat, plies)
        safe: cython.int = self._survey(mover, other, self.sight)
        if not safe:
            self.legal()
            return self._prove_winner(rival, 1)
        chance: cython.float = self._chance(mover, other)
        count: cython.int = self._rank(wanted, self.sharpness)
        self.complete, self.plies = count == safe, 1
        if self._can_swap():
            chance = max(chance, 1 - chance)
            self.complete = self.complete and count < wanted
            count = self._put_first(rows.cells, 0.5, min(count, wanted - 1))
        elif self.pie and rows.empties == rows.cells:  # the best opening is a fair one
            count = self._rank(wanted, 0)
            chance = 0.5
        self._believe(chance)
        return count

    @cython.cfunc
    @cython.exceptval(check=False)
    def _evaluate_three(self, wanted: cython.int) -> cython.int:
        """With three live seats, rank the moves as if against the blocker; play one game out."""
        index: cython.int
        rows: Rows = self.rows
        count: cython.int = self.legal()
        if count < rows.empties:
            self.complete = count <= wanted
            for index in range(count):
                self.priors[index] = 1.0 / count
            count = min(count, wanted)
            if count == 1 and self.complete:
                return 1
        else:
            mover: cython.int = self._colour(self.seat)
            other: cython.int = self._colour(self._before(self.seat))
            self._survey(mover, other, 0)
            self._chance(mover, other)
            count = self._rank(wanted, 0.5 * self.sharpness)
            for index in range(rows.cells):
                if self.flags[index] & MINE and count < wanted:
                    self.moves[count], self.priors[count] = index, 0
                    count += 1
            self.complete = count == rows.empties
        self._play_out()
        return count

    @cython.cfunc
    @cython.exceptval(check=False)
    def _play_out(self) -> cython.void:
        """Set the values by playing sensibly until the network can judge two seats in peace."""
        seat: cython.int
        cell: cython.int
        rows: Rows = self.rows
        start: cython.int = self.played
        chance: cython.float = -1
        while self.seat >= 0 and chance < 0:
            mover: cython.int = self._colour(self.seat)
            other: cython.int = self._colour(self._after(self.seat))
            cell = self._winning_move(mover)
            if cell == NONE:
                cell = self._winning_move(other)
            if cell != NONE:
                self.play(cell)
            elif self._three_live():
                self.play(self._casual_move(mover, self._colour(self._before(self.seat))))
            elif self.sight and rows.forcing_win(mover, other, self.sight, self.effort):
                chance = 1
            else:
                chance = self._chance(mover, other) if self._survey(mover, other, 0) else 0
        if self.seat >= 0:
            self._believe(chance)
        else:
            for seat in range(3):
                self.values[seat] = not self.out >> seat & 1
            chance = self.values[0] + self.values[1] + self.values[2]
            for seat in range(3):
                self.values[seat] /= chance
        self.work += (self.played - start) >> 2
        while self.played > start:
            self.undo()

    @cython.cfunc
    @cython.exceptval(check=False)
    def _casual_move(self, mover: cython.int, blocker: cython.int) -> cython.int:
        """Return a threat that the blocker cannot afford, else a safe cell at random, else any."""
        cell: cython.int
        rows: Rows = self.rows
        if self.sight and rows.forcing_win(mover, blocker, 1, 1):
            return rows.line[0]
        count: cython.int = 0
        for cell in range(rows.cells):
            self.free[count] = cell
            count += not rows.stones[cell]
        while True:
            index: cython.int = self.below(count)
            cell = self.free[index]
            count -= 1
            if not count or not rows.row_at(mover, cell):
                return cell
            self.free[index] = self.free[count]

    @cython.cfunc
    @cython.exceptval(check=False)
    def contenders(self, attacker: cython.int, plies: cython.int) -> cython.int:
        cell: cython.int
        rows: Rows = self.rows
        attacking: cython.bint = self.seat == attacker
        if self._wins_now():
            return -1
        if attacking and plies == 1:
            return 0
        if self._three_live() or self._can_swap() or plies == 1:
            return self.legal()
        mover: cython.int = self._colour(self.seat)
        other: cython.int = self._colour(self._after(self.seat))
        block: cython.int = rows.winning_cell(other)
        if block != NONE:
            self.moves[0] = block
            return block != MANY and not rows.row_at(mover, block)
        if attacking and plies >= 3 and self._forcing_win(mover, other, (plies - 1) >> 1):
            return -1
        if attacking and plies <= 4 and self.seats == 2:
            # Only a threat wins so soon, unless the defender can run out of safe cells.
            self._clear_flags()
            if rows.survey(other, 0, self.flags) >= (10 if plies == 4 else 2):
                return 0
        self._survey(mover, other, 0 if attacking else (plies - 2) >> 1)
        if plies >= 7:
            self._chance(mover, other)
        for cell in range(rows.cells):
            if plies < 7:
                self.patterns.logits[cell] = self.flags[cell] & (_ON_THEIR_LINE | THREAT << 2)
            if self.flags[cell] & THREAT and not attacking:  # which uses up the attacker's time
                self.patterns.logits[cell] += 30
        return self._rank(rows.cells, 0)

    @cython.cfunc
    @cython.exceptval(check=False)
    def _wins_now(self) -> cython.bint:
        self.moves[0] = self._winning_move(self._colour(self.seat))
        return self.moves[0] != NONE

    @cython.cfunc
    @cython.exceptval(check=False)
    def _winning_move(self, colour: cython.int) -> cython.int:
        rows: Rows = self.rows
        cell: cython.int = rows.winning_cell(colour)
        if cell == MANY:
            cell = 0
            while rows.stones[cell] or not rows.wins_at(colour, cell):
                cell += 1
        return cell

    @cython.cfunc
    @cython.exceptval(check=False)
    def _forcing_win(self, mover: cython.int, other: cython.int, depth: cython.int) -> cython.int:
        rows: Rows = self.rows
        rows.steps = 0
        plies: cython.int = rows.forcing_win(mover, other, depth, self.effort) if depth else 0
        if plies:
            self.moves[0] = rows.line[0]
        self.work += rows.steps >> 3
        return plies

    @cython.cfunc
    @cython.exceptval(check=False)
    def _prove_winner(self, seat: cython.int, plies: cython.int) -> cython.int:
        self.losers = (1 << self.seats) - 1 - (1 << seat)
        self.plies = plies
        return 1

    @cython.cfunc
    @cython.exceptval(check=False)
    def _believe(self, chance: cython.float) -> cython.void:
        """Give the mover this chance, and the next seat the rest."""
        self.values[0] = self.values[1] = self.values[2] = 0
        self.values[self.seat] = chance
        self.values[self._after(self.seat)] = 1 - chance

    @cython.cfunc
    @cython.exceptval(check=False)
    def _clear_flags(self) -> cython.void:
        cell: cython.int
        for cell in range(96):
            self.flags[cell] = 0

    @cython.cfunc
    @cython.exceptval(check=False)
    def _survey(self, mover: cython.int, other: cython.int, depth: cython.int) -> cython.int:
        """Flag the cells, looking this deep for the other's win; count the mover's safe cells."""
        index: cython.int
        rows: Rows = self.rows
        self._clear_flags()
        if self._forcing_win(other, mover, depth):
            for index in range(96):
                self.flags[index] = _MENACED
            for index in range(rows.length):
                self.flags[rows.line[index]] |= _ON_THEIR_LINE
        rows.survey(other, 2, self.flags)
        return rows.survey(mover, 0, self.flags)

    @cython.cfunc
    @cython.exceptval(check=False)
    def _chance(self, mover: cython.int, other: cython.int) -> cython.float:
        self.work += 2
        return 1 / (1 + _exp(-self.patterns.judge(mover, other, self.flags)))

    @cython.cfunc
    @cython.exceptval(check=False)
    def _rank(self, wanted: cython.int, sharpness: cython.float) -> cython.int:
        """List the safe cells with the highest logits, and give them their softmax as priors."""
        cell: cython.int
        index: cython.int
        rows: Rows = self.rows
        count: cython.int = 0
        for cell in range(rows.cells):
            if rows.stones[cell] or self.flags[cell] & MINE:
                continue
            logit: cython.float = self.patterns.logits[cell]
            index = count
            while index and self.priors[index - 1] < logit:
                self.moves[index] = self.moves[index - 1]
                self.priors[index] = self.priors[index - 1]
                index -= 1
            self.moves[index], self.priors[index] = cell, logit
            count += count < wanted
        best: cython.float = self.priors[0]
        total: cython.float = 0
        for cell in range(rows.cells):
            if not rows.stones[cell] and not self.flags[cell] & MINE:
                total += _exp(sharpness * (self.patterns.logits[cell] - best))
        for index in range(count):
            self.priors[index] = _exp(sharpness * (self.priors[index] - best)) / total
        return count

    @cython.cfunc
    @cython.exceptval(check=False)
    def _put_first(self, move: cython.int, prior: cython.float, count: cython.int) -> cython.int:
        index: cython.int
        for index in range(count, 0, -1):
            self.moves[index] = self.moves[index - 1]
            self.priors[index] = self.priors[index - 1] * (1 - prior)
        self.moves[0], self.priors[0] = move, prior
        return count + 1
