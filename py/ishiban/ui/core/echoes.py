"""The second half of a double tap must not land on what the first half brought up."""

from math import dist, inf

_MILLISECONDS = 350
_PIXELS = 16


class Echoes:
    """`control` names what is under the pointer, so one button may still be pressed again quickly.

    >>> echoes = Echoes()
    >>> echoes.pressed("start", (50, 50), 0)
    False
    >>> echoes.answered(80)
    >>> echoes.pressed("board", (52, 50), 200), echoes.pressed("board", (52, 50), 900)
    (True, False)
    """

    def __init__(self) -> None:
        self._control, self._place, self._answered = "", (0.0, 0.0), -inf

    def pressed(self, control: str, place: tuple[float, float], time: float) -> bool:
        """Say whether a press is an echo, and so to be ignored."""
        soon = time - self._answered < _MILLISECONDS and dist(place, self._place) < _PIXELS
        if soon and control != self._control:
            return True
        self._control, self._place = control, place
        return False

    def answered(self, time: float) -> None:
        """The page has drawn what the last press led to, which may have taken long."""
        self._answered = time
