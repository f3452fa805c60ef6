import pytest

from ishiban.records.formats.reader import read_any
from ishiban.records.formats.text.pgn import write_record
from ishiban.records.model.marks import Ink, Mark, Shape, toggled
from ishiban.records.model.reasons import BadRecord
from tests.records.trees import line, refusal

GAME = line("yavalath", "e5")
CIRCLE, ARROW = Mark(Shape.CIRCLE, (30,)), Mark(Shape.ARROW, (0, 30), Ink.RED)


def test_marks_are_written_as_commands_after_the_comment():
    marks = [Mark(Shape.NUMBERS), Mark(Shape.LABEL, (1,), Ink.BLUE, "A]"), ARROW, CIRCLE]
    text = write_record(GAME.commented(1, "look").marked(1, marks))
    assert "{look [%csl Ge5][%cal Ra1e5][%lbl Ba2:A%5D][%num]}" in text


@pytest.mark.parametrize(
    "comments", ["{ look } { [%csl Ge5][%cal Ra1e5] }", "{[%cal Ra1e5] look [%csl Ge5, Ge5]}"]
)
def test_commands_are_read_wherever_they_stand(comments):
    node = read_any(f"e5 {comments}", "yavalath").record[1]
    assert (node.comment, node.marks) == ("look", (CIRCLE, ARROW))


@pytest.mark.parametrize(
    "text", ["[%csl Gz9]", "[%cal Ge5]", "[%cal Ge5e5]", "[%lbl Ge5:ABCD]", "[%clk 0:03]", "[%csl]"]
)
def test_a_command_that_is_not_sound_stays_text(text):
    node = read_any(f"e5 {{{text}}}", "yavalath").record[1]
    assert (node.comment, node.marks) == (text, ())


@pytest.mark.parametrize("marks", [(), (ARROW,)])
@pytest.mark.parametrize("text", ["[%csl Ge5]", "[%%num] ", "[%cal", " ", "[", "a [%lbl Ge5:A] b"])
def test_text_that_looks_like_a_command_stays_text(text, marks):
    record = GAME.commented(1, text).marked(1, marks)
    assert read_any(write_record(record)).record == record


def test_a_mark_replaces_another_on_its_spot_and_a_second_takes_it_away():
    red = Mark(Shape.CIRCLE, (30,), Ink.RED)
    assert toggled((CIRCLE, ARROW), red) == (red, ARROW)
    assert toggled((red, ARROW), red) == (ARROW,)


@pytest.mark.parametrize(
    "mark", [Mark(Shape.CIRCLE, (61,)), Mark(Shape.ARROW, (1,)), Mark(Shape.LABEL, (1,), text="\n")]
)
def test_a_mark_that_could_not_be_read_back_is_refused(mark):
    assert refusal(GAME.marked, 1, [mark]).reason is BadRecord.BAD_MARK
