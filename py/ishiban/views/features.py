"""The view of each kind of screen and dialog."""

from collections.abc import Callable
from typing import Any

from ishiban.app.analysis import Editor, Explorer, Review
from ishiban.app.lessons import Courses, Lesson
from ishiban.app.library import Library
from ishiban.app.lineup import Home, Lineup
from ishiban.app.play import Play
from ishiban.app.puzzles import PuzzleList
from ishiban.app.shell import Page
from ishiban.app.solving import Solving
from ishiban.app.state import State
from ishiban.views.analysis import editor_view, explorer_view, review_view
from ishiban.views.dialogs import lineup_dialog, page_dialog
from ishiban.views.home import home_view
from ishiban.views.lessons import courses_view, lesson_view
from ishiban.views.library import library_view
from ishiban.views.markup import Element
from ishiban.views.play import play_view
from ishiban.views.puzzles import puzzle_list_view
from ishiban.views.solving import solving_view
from ishiban.views.words import Words

VIEWS: dict[type, Callable[[State, Any, Words], Element]] = {
    Home: home_view,
    Play: play_view,
    Library: library_view,
    Explorer: explorer_view,
    Editor: editor_view,
    Review: review_view,
    Courses: courses_view,
    Lesson: lesson_view,
    PuzzleList: puzzle_list_view,
    Solving: solving_view,
    Lineup: lineup_dialog,
    Page: page_dialog,
}
