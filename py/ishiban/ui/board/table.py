"""The steps that every kind of input shares: choosing a cell, and moving the view."""

from dataclasses import dataclass, replace
from typing import TypeAlias

from ishiban.games.game import move_name
from ishiban.ui.board import speech
from ishiban.ui.board.camera import Camera, close_up, following, framed, slid, whole
from ishiban.ui.board.events import Outcome, Pick, Play, Point, Pointer
from ishiban.ui.board.sights import focus_of
from ishiban.ui.board.state import BoardState
from ishiban.ui.board.surface import Surface
from ishiban.ui.core.phrase import phrase
from ishiban.ui.core.scene import Scene
from ishiban.ui.core.settings import Settings

Step: TypeAlias = tuple[BoardState, Outcome]


@dataclass(frozen=True, slots=True)
class Table:
    """What an event is judged against."""

    scene: Scene
    settings: Settings
    surface: Surface

    def is_legal(self, move: int) -> bool:
        return self.scene.targets.allows(self.scene.game.cells_of(move))

    def camera(self, board: BoardState) -> Camera:
        return board.camera or whole(self.surface.extent)

    def cell_at(self, board: BoardState, at: Point) -> int | None:
        if not all(0 <= share <= 1 for share in at):
            return None
        return self.surface.cell_at(self.camera(board).place(at))

    def choose(self, board: BoardState, cell: int, unsure: bool = False) -> Step:
        position = self.scene.position
        if board.selection is None:
            board = replace(board, cursor=cell)
        if self.scene.editing:
            return board, Pick(cell)
        if not self.scene.playable:
            return board, phrase("board.say.wait") if board.pointer is Pointer.KEYBOARD else None
        if cell == board.selection:
            return board.cleared(), phrase("board.say.cancelled")
        move = self.surface.move_for(position, board.selection, cell)
        if move is not None:
            return self.propose(board, move, unsure)
        if objection := self.surface.objection(position, cell):
            return board.cleared(), objection
        chosen = replace(board.cleared(), selection=cell, cursor=cell)
        return chosen, self.surface.moves_at(position, cell)

    def propose(self, board: BoardState, move: int, unsure: bool) -> Step:
        """Play a move or hold it for Confirm. An illegal one goes on at once, to be refused."""
        game, position = self.scene.game, self.scene.position
        careful = self.settings.confirm == "always" or (self.settings.confirm is None and unsure)
        if not careful or move == board.pending or not self.is_legal(move):
            return board.cleared(), Play(move)
        said = [phrase("board.say.pending", move=move_name(game, move))]
        if self.scene.aids and (effect := self.surface.effect(position, move)):
            said.append(effect)
        return replace(board, pending=move, target=None, dragging=False), speech.together(said)

    def offer(self, board: BoardState, cell: int | None) -> BoardState:
        """Take a cell as the target if it would complete a move with the selected stone."""
        if cell is not None and (
            board.selection is None
            or board.pending is not None
            or self.surface.move_for(self.scene.position, board.selection, cell) is None
        ):
            cell = None
        return board if cell == board.target else replace(board, target=cell)

    def slide(self, board: BoardState, start: Point, at: Point, factor: float = 1) -> BoardState:
        if not self.surface.zoomable:
            return board
        camera = slid(self.camera(board), self.surface.extent, start, at, factor)
        return replace(board, camera=camera)

    def visit(self, board: BoardState, pixels: float) -> BoardState:
        """Show the last move close up."""
        if not self.surface.zoomable:
            return board
        extent, place = self.surface.extent, focus_of(self.scene, self.surface)
        if board.camera is None:
            return replace(board, camera=close_up(extent, place, pixels))
        return replace(board, camera=framed(extent, place, board.camera.span))

    def go(self, board: BoardState, cell: int) -> BoardState:
        place = self.surface.centre(cell)
        camera = board.camera and following(board.camera, self.surface.extent, place)
        return self.offer(replace(board, cursor=cell, camera=camera), cell)
