"""Both games in OpenSpiel. Importing this registers `ishiban`, which has the parameter `rules`."""

import random
from collections.abc import Sequence
from typing import Any

try:
    import numpy as np
    import pyspiel
    from open_spiel.python.observation import IIGObserverForPublicInfoGame
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"{error}: pip install 'ishiban[openspiel]'") from error

from ishiban.door import agents
from ishiban.door.board import Board
from ishiban.games.position import COLOUR_NAMES

_DEFAULTS = {"rules": "yavalath"}
_TERMINAL = int(pyspiel.PlayerId.TERMINAL)
_PLIES_A_CELL = 10
"""Every game of Edgecut ends, but no useful bound is proven. Random play is far within this one."""
_TYPE = pyspiel.GameType(
    short_name="ishiban",
    long_name="Yavalath and Edgecut",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.DETERMINISTIC,
    information=pyspiel.GameType.Information.PERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=3,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=_DEFAULTS,
)


class IshibanGame(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, params: dict[str, Any] | None = None) -> None:
        params = _DEFAULTS | (params or {})
        self._start = board = Board(params["rules"])
        seats, stones = len(board.position.colours), board.position.stones
        info = pyspiel.GameInfo(
            num_distinct_actions=board.game.move_codes,
            max_chance_outcomes=0,
            num_players=seats,
            min_utility=-1 / (seats - 1),
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=_PLIES_A_CELL * len(stones) if all(stones) else board.game.move_codes,
        )
        super().__init__(_TYPE, info, params)

    def new_initial_state(self) -> "IshibanState":
        return IshibanState(self, self._start.copy())

    def make_py_observer(self, kind: Any = None, params: Any = None) -> Any:
        if kind is None or (kind.public_info and not kind.perfect_recall):
            return _Observer(self._start)
        return IIGObserverForPublicInfoGame(kind, params)

    def __reduce__(self) -> tuple[object, ...]:
        return IshibanGame, (self.get_parameters(),)


class IshibanState(pyspiel.State):  # type: ignore[misc]
    """A player is a seat, whatever colour it holds. `board` is the game so far."""

    def __init__(self, game: IshibanGame, board: Board) -> None:
        super().__init__(game)
        self.board = board

    def current_player(self) -> int:
        seat = self.board.to_move
        return _TERMINAL if seat is None else seat

    def is_terminal(self) -> bool:
        return self.board.is_over

    def returns(self) -> list[float]:
        return agents.rewards(self.board)

    def _legal_actions(self, player: int) -> Sequence[int]:
        return self.board.game.legal_moves(self.board.position)

    def _apply_action(self, action: int) -> None:
        self.board.play(agents.action_name(self.board.game, action))

    def _action_to_string(self, player: int, action: int) -> str:
        return agents.action_name(self.board.game, action)

    def __str__(self) -> str:
        position = self.board.position
        seats = " ".join(COLOUR_NAMES[colour] for colour in position.colours)
        standing = f"Seats: {seats}. To move: {position.seat}. Out: {list(position.out)}."
        return f"{agents.as_text(self.board)}\n{standing}"


class _Observer:
    """OpenSpiel puts the planes first."""

    def __init__(self, start: Board) -> None:
        rows, columns, planes = agents.observation(start, 0).shape
        self.tensor = np.zeros(planes * rows * columns, np.float32)
        self.dict = {"observation": self.tensor.reshape(planes, rows, columns)}

    def set_from(self, state: IshibanState, player: int) -> None:
        self.dict["observation"][:] = agents.observation(state.board, player).transpose(2, 0, 1)

    def string_from(self, state: IshibanState, player: int) -> str:
        return str(state)


class IshibanBot(pyspiel.Bot):  # type: ignore[misc]
    """Ishiban's engine at a level from 1 to 8, in whichever seat is on turn."""

    def __init__(self, level: int, seed: int | None = None) -> None:
        super().__init__()
        self._level, self._dice = level, random.Random(seed)

    def restart_at(self, state: IshibanState) -> None:
        """Each step is given the whole game, so there is nothing to forget."""

    def step(self, state: IshibanState) -> int:
        return agents.engine_action(state.board, self._level, self._dice.getrandbits(31))


pyspiel.register_game(_TYPE, IshibanGame)
