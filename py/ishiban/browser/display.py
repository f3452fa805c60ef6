"""Showing the state: the patched page, and what markup alone cannot say, such as focus."""

from typing import Any

from js import document, window

from ishiban.browser.patch import Place, patch
from ishiban.ui.board import BoardState, board_box
from ishiban.ui.core.markup import Element
from ishiban.ui.core.scene import Scene
from ishiban.ui.core.state import State
from ishiban.ui.core.words import words_for
from ishiban.ui.shell.view import hooks, page_title, page_view

_SPOKEN_KEPT = 4


class Display:
    def __init__(self) -> None:
        self.root: Any = document.getElementById("app")
        self._place = Place(self.root)
        self._tree: Element | None = None
        self._box: Place | None = None
        self._board: Element | None = None
        self._state: State | None = None
        self._on_board: State | None = None
        self._opener: Any = None
        self._followed: Any = None
        self._voice: Any = document.createElement("div")
        self._voice.className = "unseen"
        for name, value in (("role", "log"), ("aria-live", "polite"), ("data-speech", "")):
            self._voice.setAttribute(name, value)
        document.body.append(self._voice)

    def show_board(self, state: State) -> None:
        """Show a move at once, on the board that is there, and leave the rest to `show`."""
        shown = self._on_board
        if shown and _moves_on(shown, state):
            self._patch_board(shown, coming=state.scene)
        else:
            self._patch_board(state)
        for index, main in enumerate(self._tree.children if self._tree else ()):
            if isinstance(main, Element) and main.tag == "main":
                # The tree stands for the DOM, so the two change together.
                for name, value in hooks(state).items() - main.attributes.items():
                    self._place.child(index).node.setAttribute(name, value)
                    main.attributes[name] = value

    def _patch_board(self, state: State, coming: Scene | None = None) -> None:
        """The board has a root of its own. A box that the page has just made is up to date."""
        scene = state.scene
        box = scene and self.root.querySelector(".board-box")
        if not (scene and box):
            self._box = self._board = self._on_board = None
            return
        self._on_board = state
        words = words_for(state.language)
        board = board_box(scene, state[BoardState], state.settings, words, coming)
        if self._box is None or self._box.node != box:
            self._box = Place(box)
        elif board is not self._board:
            patch(self._box, self._board, board)
        self._board = board

    def show(self, state: State) -> None:
        before, self._state = self._state, state
        focused = document.activeElement
        old, self._tree = self._tree, None  # so that a draw that fails is followed by a whole one
        tree = page_view(state)
        patch(self._place, old, tree)
        self._patch_board(state)
        self._tree = tree
        if before is None or before.settings != state.settings:
            self._dress(state)
        if before is None or page_title(before) != page_title(state):
            document.title = page_title(state)
        if before is not None and type(before.screen) is not type(state.screen):
            window.scrollTo(0, 0)
        self._show_dialog(state.dialog is not None, bool(before and before.dialog), focused)
        if before is None or before.screen is not state.screen or before.match is not state.match:
            self._follow_moves()
        if focused and not focused.isConnected and document.activeElement == document.body:
            self._catch_focus()

    def speak(self, text: str) -> None:
        """Each message is a new node, so that a repeat is spoken again and none is cut short."""
        line = document.createElement("p")
        line.textContent = text
        self._voice.append(line)
        if self._voice.childElementCount > _SPOKEN_KEPT:
            self._voice.firstElementChild.remove()

    def focus(self, selector: str) -> None:
        if element := self.root.querySelector(selector):
            element.focus(preventScroll=selector in (".board-surface", "main"))
            if selector == ".board-surface":  # The whole stage fits the top of the page.
                window.scrollTo(0, 0)
            if element.tagName == "INPUT":
                element.select()

    def _dress(self, state: State) -> None:
        html = document.documentElement
        html.lang = state.language
        if state.settings.theme:
            html.setAttribute("data-theme", state.settings.theme)
        else:
            html.removeAttribute("data-theme")

    def _show_dialog(self, wanted: bool, was_open: bool, focused: Any) -> None:
        if wanted:
            dialog = self.root.querySelector("dialog")
            if not was_open:
                self._opener = focused
            if not dialog.open:
                dialog.showModal()
        elif was_open and self._opener and self._opener.isConnected:
            self._opener.focus()

    def _catch_focus(self) -> None:
        """The focused element is gone. Without this a keyboard would start again from the top."""
        for selector in ("dialog button", ".board [tabindex='0']", "main"):
            if element := self.root.querySelector(selector):
                element.focus(preventScroll=True, focusVisible=False)
                return

    def _follow_moves(self) -> None:
        """Keep the current move of a list in view, and focused if the focus is in the list."""
        current = self.root.querySelector("[data-steps] [aria-current]")
        followed, self._followed = self._followed, current
        if not current or current == followed:
            return
        box = current.closest("[data-steps]")
        if box.contains(document.activeElement):
            current.focus(preventScroll=True)
        box.scrollTop = current.offsetTop - box.clientHeight / 2


def _moves_on(before: State, after: State) -> bool:
    """Say whether one move has been made on a board that is otherwise seen as it was."""
    old, new, board = before.scene, after.scene, after[BoardState]
    return bool(
        old
        and new
        and board.advanced
        and len(new.moves) == len(old.moves) + 1
        and (board.camera, new.view) == (before[BoardState].camera, old.view)
    )
