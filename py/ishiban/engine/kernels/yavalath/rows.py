"""A Yavalath board kept as one bit mask a line, and the search for forcing wins on it."""

from __future__ import annotations

import cython

if not cython.compiled:  # compiled, these come from rows.pxd
    NONE, MANY = -1, -2
    """In place of a cell: there is none, or more than one."""
    MINE, THREAT = 1, 2
    """A stone here would make a losing row; or it would safely threaten to win."""

    def lowest_bit(mask: int) -> int:
        return (mask & -mask).bit_length() - 1


_SLOT_MASK = cython.declare(cython.int, 65535)
_EXHAUSTIVE = cython.declare(cython.int, 255)


def _completions(mask: cython.int, length: cython.int) -> int:
    """Return the free places on a line where a stone would be in a row at least this long."""
    start: cython.int
    places: cython.int = 0
    for start in range(12 - length):
        missing: cython.int = ((1 << length) - 1) << start & ~mask
        if missing & (missing - 1) == 0:
            places |= missing
    return places


class Rows:
    """Colours are 1 to 3. `held[64 * colour + line]` is a mask, and colour 0 holds the empties."""

    def __init__(self, lines: list[list[int]], win: int) -> None:
        """Each cell lies on three of the lines."""
        crossings = sorted([cell for line in lines for cell in line])
        cells = len(crossings) // 3
        fits = len(lines) <= 33 and cells <= 91 and all(len(line) <= 11 for line in lines)
        if not fits or crossings != sorted(list(range(cells)) * 3) or not 4 <= win <= 5:
            raise ValueError("not a Yavalath board")
        if not cython.compiled:
            self.stones, self.held, self.stone_keys = [0] * 96, [0] * 256, [0] * 384
            self.line_of, self.place_of, self.cell_at = [0] * 288, [0] * 288, [0] * 1024
            self.wins, self.long_rows, self.threats = [0] * 2048, [0] * 2048, [0] * 2048
            self.line, self.stack, self.seen = [0] * 96, [0] * 8192, [0] * 96
            self.failed, self.failed_depth = [0] * (_SLOT_MASK + 1), [0] * (_SLOT_MASK + 1)
        self.cells = self.empties = cells
        self.lines = len(lines)
        self.key = self.era = self.stamp = 0
        self.budget = self.steps = self.cuts = self.length = 0
        met = [0] * cells
        for number, line in enumerate(lines):
            self.held[number] = (1 << len(line)) - 1
            for place, cell in enumerate(line):
                self.line_of[3 * cell + met[cell]] = number
                self.place_of[3 * cell + met[cell]] = place
                self.cell_at[16 * number + place] = cell
                met[cell] += 1
        self._tabulate(win)

    def _tabulate(self, win: int) -> None:
        mask: cython.int
        place: cython.int
        state = 1
        for place in range(384):
            state = (state * 6364136223846793005 + 1442695040888963407) % 2**64
            self.stone_keys[place] = (state ^ state >> 29) * 0xBF58476D1CE4E5B9 % (2**64 - 59)
        for mask in range(2048):
            self.wins[mask] = _completions(mask, win)
            self.long_rows[mask] = _completions(mask, win - 1)
        for mask in range(2048):
            for place in range(11):
                if self.wins[mask | 1 << place] & ~self.wins[mask]:
                    self.threats[mask] |= 1 << place & ~self.long_rows[mask]

    def load(self, stones: bytes) -> None:
        if len(stones) != self.cells or max(stones) > 3:
            raise ValueError("the stones do not fit the board")
        for cell, colour in enumerate(stones):
            if self.stones[cell]:
                self.flip(self.stones[cell], cell)
            if colour:
                self.flip(colour, cell)
        self.era = (int(self.era) + 0x9E3779B97F4A7C15) % 2**64  # which forgets every failure

    @cython.exceptval(check=False)
    def flip(self, colour: cython.int, cell: cython.int) -> cython.void:
        """Place a stone, or lift it again."""
        axis: cython.int
        for axis in range(3 * cell, 3 * cell + 3):
            self.held[self.line_of[axis]] ^= 1 << self.place_of[axis]
            self.held[64 * colour + self.line_of[axis]] ^= 1 << self.place_of[axis]
        self.stones[cell] ^= colour
        self.empties += -1 if self.stones[cell] else 1
        self.key ^= self.stone_keys[96 * colour + cell]

    @cython.exceptval(check=False)
    def wins_at(self, colour: cython.int, cell: cython.int) -> cython.bint:
        axis: cython.int
        found: cython.int = 0
        for axis in range(3):
            held: cython.int = self.held[64 * colour + self.line_of[3 * cell + axis]]
            found |= self.wins[held] >> self.place_of[3 * cell + axis]
        return found & 1 != 0

    @cython.exceptval(check=False)
    def row_at(self, colour: cython.int, cell: cython.int) -> cython.bint:
        """Say whether a stone on an empty cell would make a row that wins or loses."""
        axis: cython.int
        found: cython.int = 0
        for axis in range(3):
            held: cython.int = self.held[64 * colour + self.line_of[3 * cell + axis]]
            found |= self.long_rows[held] >> self.place_of[3 * cell + axis]
        return found & 1 != 0

    @cython.exceptval(check=False)
    def winning_cell(self, colour: cython.int) -> cython.int:
        line: cython.int
        found: cython.int = NONE
        for line in range(self.lines):
            found = self._either(found, line, self.wins[self.held[64 * colour + line]])
        return found

    @cython.exceptval(check=False)
    def threat_at(self, colour: cython.int, cell: cython.int) -> cython.int:
        """Return the winning cell that a colour would have on the lines through a new stone."""
        axis: cython.int
        found: cython.int = NONE
        for axis in range(3):
            line: cython.int = self.line_of[3 * cell + axis]
            held: cython.int = self.held[64 * colour + line] | 1 << self.place_of[3 * cell + axis]
            found = self._either(found, line, self.wins[held])
        return found

    @cython.exceptval(check=False)
    def _either(self, found: cython.int, line: cython.int, places: cython.int) -> cython.int:
        """Add the empty ones among some places on a line to a cell, NONE or MANY."""
        places &= self.held[line]
        if not places:
            return found
        cell: cython.int = self.cell_at[16 * line + lowest_bit(places)]
        if places & (places - 1) or (found != NONE and found != cell):
            return MANY
        return cell

    @cython.exceptval(check=False)
    def survey(self, colour: cython.int, shift: cython.int, flags: cython.p_uchar) -> cython.int:
        """Flag each MINE and THREAT of a colour that has no winning cell; count the safe cells."""
        line: cython.int
        cell: cython.int
        places: cython.int
        safe: cython.int = self.empties
        for line in range(self.lines):
            places = self.long_rows[self.held[64 * colour + line]] & self.held[line]
            while places:
                cell = self.cell_at[16 * line + lowest_bit(places)]
                safe -= not flags[cell] & MINE << shift
                flags[cell] = flags[cell] & ~(THREAT << shift) | MINE << shift
                places &= places - 1
            places = self.threats[self.held[64 * colour + line]] & self.held[line]
            while places:
                cell = self.cell_at[16 * line + lowest_bit(places)]
                opened: cython.int = self.wins[self.held[64 * colour + line] | places & -places]
                if opened & self.held[line] and not flags[cell] & MINE << shift:
                    flags[cell] |= THREAT << shift
                places &= places - 1
        return safe

    @cython.exceptval(check=False)
    def forcing_win(
        self, attacker: cython.int, defender: cython.int, depth: cython.int, budget: cython.int
    ) -> cython.int:
        """Look for a win by at most `depth` threats in a row, when neither has a winning cell.

        Return its length in plies, or 0. `line` then holds its first `length` moves, up to the
        block that cannot be made. A search of one threat is complete whatever the budget.
        """
        line: cython.int
        end: cython.int = 0
        self.stamp = (self.stamp + 1) & 0x7FFFFFFF
        for line in range(self.lines):
            end = self._add_threats(attacker, line, end)
        self.budget = budget
        reach: cython.int = 1
        while end:
            reach = min(2 * reach, depth)
            self.cuts = 0
            plies: cython.int = self._force(attacker, defender, reach, NONE, 0, end, 0)
            if plies or not self.cuts or reach == depth or self.budget <= 0:
                return plies
        return 0

    @cython.exceptval(check=False)
    def _add_threats(self, colour: cython.int, line: cython.int, end: cython.int) -> cython.int:
        """Stack the cells of a line that may threaten and are not stamped as stacked."""
        places: cython.int = self.threats[self.held[64 * colour + line]] & self.held[line]
        while places:
            cell: cython.int = self.cell_at[16 * line + lowest_bit(places)]
            if self.seen[cell] != self.stamp:
                self.seen[cell] = self.stamp
                self.stack[end] = cell
                end += 1
            places &= places - 1
        return end

    @cython.exceptval(check=False)
    def _force(
        self,
        attacker: cython.int,
        defender: cython.int,
        depth: cython.int,
        forced: cython.int,
        start: cython.int,
        end: cython.int,
        ply: cython.int,
    ) -> cython.int:
        """Try the cells stacked from `start` to `end`; only `forced` if the defender threatens."""
        index: cython.int
        other: cython.int
        cell: cython.int
        block: cython.int
        self.budget -= 1
        self.steps += 1
        for index in range(start, end):
            cell = self.stack[index] & 255
            self.stack[index] = cell
            if (forced != NONE and cell != forced) or self.row_at(attacker, cell):
                continue
            block = self.threat_at(attacker, cell)
            if block == MANY or (block != NONE and self.row_at(defender, block)):
                self.line[ply], self.line[ply + 1] = cell, block
                self.length = ply + (1 if block == MANY else 2)
                return ply + 3
            self.stack[index] |= (block + 1) << 8

        check: cython.ulonglong = self.key ^ self.era ^ (4 * attacker + defender)
        slot: cython.int = (self.key + 4 * attacker) & _SLOT_MASK
        if self.failed[slot] == check and self.failed_depth[slot] >= depth:
            self.cuts += self.failed_depth[slot] != _EXHAUSTIVE
            return 0
        cuts: cython.int = self.cuts
        for index in range(start, end):
            cell, block = self.stack[index] & 255, (self.stack[index] >> 8) - 1
            if block == NONE:
                continue
            if depth <= 1 or self.budget <= 0:
                self.cuts += 1
                return 0
            counter: cython.int = self.threat_at(defender, block)
            if counter == MANY:
                continue
            self.flip(attacker, cell)
            self.flip(defender, block)
            # The new stone's own threats go first: most wins follow them.
            self.stamp = (self.stamp + 1) & 0x7FFFFFFF
            top: cython.int = end
            for other in range(3):
                top = self._add_threats(attacker, self.line_of[3 * cell + other], top)
            for other in range(start, end):
                kept: cython.int = self.stack[other] & 255
                alive: cython.bint = forced != NONE or self.stack[other] > 255
                if alive and not self.stones[kept] and self.seen[kept] != self.stamp:
                    self.stack[top] = kept
                    top += 1
            if counter == cell:
                counter = NONE
            plies: cython.int = self._force(
                attacker, defender, depth - 1, counter, end, top, ply + 2
            )
            self.flip(attacker, cell)
            self.flip(defender, block)
            if plies:
                self.line[ply], self.line[ply + 1] = cell, block
                return plies
        if self.budget > 0:
            self.failed[slot] = check
            self.failed_depth[slot] = depth if self.cuts > cuts else _EXHAUSTIVE
        return 0
