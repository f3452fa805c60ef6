"""Yavalath for the search: exact tactics, and the network's opinion of the rest."""

from __future__ import annotations

import cython

if not cython.compiled:
    from .patterns import Patterns
    from .rows import MANY, MINE, NONE, THREAT, Rows
    from .rules import YavalathRules

    Ints = list[int]
    Flags = list[int]
    Floats = list[float]
else:
    from cython.cimports.ishiban.engine.kernels.yavalath.patterns import Patterns
    from cython.cimports.ishiban.engine.kernels.yavalath.rows import MANY, MINE, NONE, THREAT, Rows
    from cython.cimports.ishiban.engine.kernels.yavalath.rules import YavalathRules

    Ints = cython.typedef(cython.int[96])
    Flags = cython.typedef(cython.uchar[96])
    Floats = cython.typedef(cython.float[96])

# A cell's flags are the mover's MINE and THREAT, the other side's two bits higher, and these.
_ON_THEIR_LINE = cython.declare(cython.int, 16)
_MENACED = cython.declare(cython.int, 32)
"""The other side would have a forcing win if the mover could pass."""


@cython.cfunc
@cython.exceptval(check=False)
def _exp(power: cython.float) -> cython.float:
    """Approximate the exponential by squaring, which every machine rounds alike."""
    _: cython.int
    result: cython.float = 1 + min(max(power, -30), 30) * cython.cast(cython.float, 1 / 256.0)
    for _ in range(8):
        result *= result
    return result


@cython.final
@cython.cclass
class YavalathKernel(YavalathRules):
    patterns: Patterns
    sight: cython.int
    """The most threats in a row that tactics follow."""
    effort: cython.int
    """The most positions that one such search visits."""
    sharpness: cython.float
    """The factor on the network's logits."""
    flags: Flags
    free: Ints
    odds: Floats

    def __init__(
        self, patterns: Patterns, seats: int, pie: bool, options: dict[str, float]
    ) -> None:
        if patterns is None:
            raise ValueError("the kernel needs a network")
        super().__init__(patterns.rows, seats, pie)
        if not cython.compiled:
            self.flags, self.free, self.odds = [0] * 96, [0] * 96, [0.0] * 96
        self.patterns = patterns
        self.sight = int(min(max(options["Sight"], 0), 40))
        self.effort = int(min(max(options["Effort"], 1), 10_000))
        self.sharpness = options["Sharpness"]
        self.exploration = options["Exploration"]
        self.caution = options["Caution"]
        self.regret = options["Regret"]
        self.width, self.widening = 4, 100

    def describe(self) -> tuple[int, dict[int, list[int]]]:
        """Return what the network sees, for training: the stage, and each empty cell's features."""
        self.judge()
        mover, other = self.colour_of(self.seat), self.colour_of(self.seat_before(self.seat))
        stage = self.patterns.describe(mover, other, self.flags)
        empty = [cell for cell in range(self.rows.cells) if not self.rows.stones[cell]]
        return stage, {c: [self.patterns.features[5 * c + k] for k in range(5)] for c in empty}

    @cython.cfunc
    @cython.exceptval(check=False)
    def evaluate(self, wanted: cython.int) -> cython.int:
        rows: Rows = self.rows
        seat: cython.int = self.seat
        mover: cython.int = self.colour_of(seat)
        self._believe(0.5)
        if self._wins_now():
            return self._prove_winner(seat, 1)
        if self.three_live():
            return self._evaluate_three(wanted)
        rival: cython.int = self.seat_after(seat)
        other: cython.int = self.colour_of(rival)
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
        if self.can_swap():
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
            mover: cython.int = self.colour_of(self.seat)
            other: cython.int = self.colour_of(self.seat_before(self.seat))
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
            mover: cython.int = self.colour_of(self.seat)
            other: cython.int = self.colour_of(self.seat_after(self.seat))
            cell = self._winning_move(mover)
            if cell == NONE:
                cell = self._winning_move(other)
            if cell != NONE:
                self.play(cell)
            elif self.three_live():
                self.play(self._casual_move(mover, self.colour_of(self.seat_before(self.seat))))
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
        if self.three_live() or self.can_swap() or plies == 1:
            return self.legal()
        mover: cython.int = self.colour_of(self.seat)
        other: cython.int = self.colour_of(self.seat_after(self.seat))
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
        self.moves[0] = self._winning_move(self.colour_of(self.seat))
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
        self.values[self.seat_after(self.seat)] = 1 - chance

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
        cells: cython.int = rows.cells
        for cell in range(cells):  # without a branch, so that it is vectorised
            self.odds[cell] = _exp(sharpness * (self.patterns.logits[cell] - best))
        for cell in range(rows.cells):
            total += self.odds[cell] * ((rows.stones[cell] | self.flags[cell] & MINE) == 0)
        for index in range(count):
            self.priors[index] = self.odds[self.moves[index]] / total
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
