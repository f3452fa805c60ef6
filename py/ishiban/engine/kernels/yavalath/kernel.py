"""Yavalath for the search: exact tactics, and the network's opinion of the rest."""

from __future__ import annotations

import cython

if not cython.compiled:
    from .patterns import Patterns
    from .rows import MANY, MINE, NONE, THREAT, Rows
    from .rules import YavalathRules

    Flags = list[int]
    Floats = list[float]
else:
    from cython.cimports.ishiban.engine.kernels.yavalath.patterns import Patterns
    from cython.cimports.ishiban.engine.kernels.yavalath.rows import MANY, MINE, NONE, THREAT, Rows
    from cython.cimports.ishiban.engine.kernels.yavalath.rules import YavalathRules

    Flags = cython.typedef(cython.uchar[96])
    Floats = cython.typedef(cython.float[96])

# A cell's flags are the mover's MINE and THREAT, the other side's two bits higher, and these.
_ON_THEIR_LINE = cython.declare(cython.int, 16)
_MENACED = cython.declare(cython.int, 32)
"""The other side would have a forcing win if the mover could pass."""
_WON = cython.declare(cython.int, 8)
"""Among a trio's dangers, above a bit for each seat: the seat before the mover would win here."""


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
    trio: Patterns
    """The network for three live seats."""
    sight: cython.int
    """The most threats in a row that tactics follow."""
    effort: cython.int
    """The most positions that one such search visits."""
    sharpness: cython.float
    """The factor on the network's logits."""
    instinct: cython.float
    """The weight of a newcomer's habits, against the network, in ranking moves."""
    flags: Flags
    odds: Floats

    def __init__(
        self,
        patterns: Patterns,
        trio: Patterns | None,
        pie: bool,
        sight: float,
        effort: float,
        sharpness: float,
        instinct: float,
    ) -> None:
        """A game of three seats has a `trio`, on the same rows."""
        if patterns is None or patterns.trio:
            raise ValueError("the kernel needs a network for two seats")
        three: Patterns = trio or patterns
        if three.rows is not patterns.rows or three.trio != (trio is not None):
            raise ValueError("the network for three seats does not fit")
        super().__init__(patterns.rows, 2 + three.trio, pie)
        if not cython.compiled:
            self.flags, self.odds = [0] * 96, [0.0] * 96
        self.patterns, self.trio = patterns, three
        self.sight = int(min(max(sight, 0), 40))
        self.effort = int(min(max(effort, 1), 10_000))
        self.sharpness = sharpness
        self.instinct = min(instinct, 1)
        self.width, self.widening = 4, 100

    def describe(self) -> tuple[int, list[list[int]]]:
        """Return what the network sees, for training: the stage, and each empty cell's features."""
        self.judge()
        mover, other = self.colour_of(self.seat), self.colour_of(self.seat_before(self.seat))
        network: Patterns = self.trio if self.three_live() else self.patterns
        stage = network.describe(mover, other, self.flags)
        return stage, [
            [network.features[12 * cell + slot] for slot in range(12 if network.trio else 5)]
            for cell in range(self.rows.cells)
            if not self.rows.stones[cell]
        ]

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
        self._follow_instinct(mover)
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
        """With three live seats a block is the only legal move, even if it makes a losing row."""
        cell: cython.int
        rows: Rows = self.rows
        following: cython.int = self.seat_after(self.seat)
        block: cython.int = rows.winning_cell(self.colour_of(following))
        if block != NONE:
            self.moves[0], self.priors[0] = self._winning_move(self.colour_of(following)), 1
            self.complete = block != MANY
            return self._prove_winner(following, 2) if block == MANY else 1
        self._judge_three()
        self._follow_instinct(self.colour_of(self.seat))
        count: cython.int = self._rank(wanted, self.sharpness)
        for cell in range(rows.cells):
            if self.flags[cell] & MINE and count < wanted:
                self.moves[count], self.priors[count] = cell, 0
                count += 1
        self.complete = count == rows.empties
        return count

    @cython.cfunc
    @cython.exceptval(check=False)
    def _judge_three(self) -> cython.void:
        """Flag each seat's cells, from the mover's back in playing order, and ask the network."""
        cell: cython.int
        back: cython.int
        rows: Rows = self.rows
        trio: Patterns = self.trio
        self._clear_flags()
        for cell in range(96):
            trio.dangers[cell] = 0
        for back in range(3):
            colour: cython.int = (self.seat + 3 - back) % 3 + 1
            rows.survey(colour, 2 * back, self.flags)
            for cell in range(rows.cells):
                if self.flags[cell] & THREAT << 2 * back and self.sight:
                    block: cython.int = rows.threat_at(colour, cell)
                    if block == MANY or (block >= 0 and rows.row_at((colour + 1) % 3 + 1, block)):
                        trio.dangers[cell] |= 1 << back
                elif back == 1 and self.flags[cell] & MINE << 2 and rows.wins_at(colour, cell):
                    trio.dangers[cell] |= _WON
        trio.judge(self.seat + 1, (self.seat + 2) % 3 + 1, self.flags)
        for cell in range(rows.cells):
            self.patterns.logits[cell] = trio.logits[cell]
        total: cython.float = 0
        for back in range(3):
            trio.standing[back] = _exp(trio.standing[back])
            total += trio.standing[back]
        for back in range(3):
            self.values[(self.seat + back) % 3] = trio.standing[back] / total
        self.work += 4

    @cython.cfunc
    @cython.exceptval(check=False)
    def _follow_instinct(self, mover: cython.int) -> cython.void:
        """A newcomer likes the middle, touches stones, and lines up their own in pairs."""
        cell: cython.int
        axis: cython.int
        rows: Rows = self.rows
        if not self.instinct:
            return
        for cell in range(rows.cells):
            touched: cython.int = 0
            aligned: cython.int = 0
            for axis in range(3 * cell, 3 * cell + 3):
                line: cython.int = rows.line_of[axis]
                stones: cython.int = rows.held[64 + line] | rows.held[128 + line]
                stones |= rows.held[192 + line]
                touched |= (stones << 3) >> rows.place_of[axis] & 0b0010100
                aligned |= (rows.held[64 * mover + line] << 3) >> rows.place_of[axis] & 0b1110111
            liking: cython.float = 0.15 * self.patterns.rings[cell]
            liking += 2.0 * (touched != 0) + 1.0 * (aligned != 0) + 0.5 * (aligned & 0b10100 != 0)
            self.patterns.logits[cell] += self.instinct * (liking - self.patterns.logits[cell])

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
