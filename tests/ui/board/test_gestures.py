from dataclasses import replace

import pytest

from ishiban.ui.board.events import Drag, LetGo, Locate, Pointer, Slide, Tap
from ishiban.ui.board.gestures import Gestures, Sighting, Window

SEEN = Sighting(Window(0, 100, 200), "1")
HERE = (100, 200)


def pressed(pointer=Pointer.TOUCH, seen=SEEN):
    gestures = Gestures()
    gestures.press(1, HERE, pointer, seen, first=True)
    return gestures


def test_a_tap_counts_where_it_began():
    gestures = pressed()
    gestures.move(1, (105, 200))
    assert gestures.motion() is None
    assert gestures.release(1, (105, 200), 0, SEEN) == Tap((0.5, 0.5), Pointer.TOUCH, 200)


def test_a_pan_is_no_tap_even_if_it_comes_back():
    gestures = pressed()
    gestures.move(1, (110, 200))
    gestures.move(1, (120, 200))
    assert gestures.motion() == Slide((0.5, 0.5), (0.6, 0.5))
    assert gestures.motion() is None
    assert gestures.release(1, HERE, 0, SEEN) == Slide((0.6, 0.5), (0.5, 0.5))


def test_neither_finger_of_a_pinch_taps():
    gestures = pressed()
    gestures.press(2, (120, 200), Pointer.TOUCH, SEEN, first=False)
    gestures.move(2, (160, 200))
    assert gestures.motion() == Slide((0.55, 0.5), (0.65, 0.5), 3)
    assert gestures.release(2, (160, 200), 0, SEEN) is None
    assert gestures.release(1, HERE, 0, SEEN) is None


@pytest.mark.parametrize("now", [replace(SEEN, stamp="2"), Sighting(Window(0, 130, 200), "1")])
def test_a_tap_is_void_if_the_board_changed_under_it(now):
    assert pressed().release(1, HERE, 0, now) is None
    assert pressed(Pointer.MOUSE).release(1, (130, 200), 0, now) == LetGo()


def test_the_second_half_of_a_double_tap_is_ignored():
    gestures, taps = Gestures(), []
    for time in (0, 150, 900):
        gestures.press(1, HERE, Pointer.TOUCH, SEEN, first=True)
        taps.append(gestures.release(1, HERE, time, SEEN) is not None)
    assert taps == [True, False, True]


def test_a_lost_release_does_not_turn_later_taps_into_pinches():
    gestures = pressed()
    gestures.press(2, HERE, Pointer.TOUCH, SEEN, first=True)
    assert isinstance(gestures.release(2, HERE, 0, SEEN), Tap)


def test_a_mouse_drags():
    drag = pressed(Pointer.MOUSE).release(1, (120, 200), 0, SEEN)
    assert drag == Drag((0.5, 0.5), (0.6, 0.5), dropped=True)


def test_the_inset_is_measured_by_its_own_window():
    seen = replace(SEEN, inset=Window(90, 190, 40))
    assert pressed(seen=seen).release(1, HERE, 0, SEEN) == Locate((0.25, 0.25), 200)
