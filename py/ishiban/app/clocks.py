"""Clocks for games between humans."""

from dataclasses import replace

from ishiban.records.match import Clock

CONTROLS = ((3, 2), (5, 3), (10, 5), (20, 10))
"""The minutes each, and the seconds added at each move, that a new game offers."""


def wound(control: tuple[int, int], seats: int) -> Clock:
    minutes, increment = control
    return Clock(minutes * 60, increment, (minutes * 60,) * seats)


def charged(clock: Clock, seat: int, seconds: float) -> Clock:
    """Take seconds from a seat, or give them if negative."""
    left = list(clock.left)
    left[seat] = max(0.0, round(left[seat] - seconds, 2))
    return replace(clock, left=tuple(left))
