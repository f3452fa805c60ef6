"""Both games as PettingZoo environments, in which agents take turns (AEC)."""

import random
from typing import Any, ClassVar

try:
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"{error}: pip install 'ishiban[pettingzoo]'") from error

from ishiban.door import agents
from ishiban.door.board import Board


class IshibanEnv(AECEnv):  # type: ignore[misc]
    """`player_0` is seat 0, whatever colour it holds. `board` is the game so far."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "ishiban_v0",
        "render_modes": ["ansi", "human", "rgb_array"],
        "render_fps": 2,
        "is_parallelizable": False,
    }

    def __init__(self, rules: str = "yavalath", render_mode: str | None = None) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode is ansi, human or rgb_array, not {render_mode!r}")
        self.board, self.render_mode, self._dice = Board(rules), render_mode, random.Random()
        self.possible_agents = [f"player_{seat}" for seat in self.board.position.live]
        actions, shape = self.board.game.move_codes, agents.observation(self.board, 0).shape
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, shape, np.int8),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        self.reset()

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """The games have no chance in them, so the seed is only for `engine_action`."""
        if seed is not None:
            self._dice.seed(int(seed))
        self.board, self.agents = Board(self.board.rules), self.possible_agents[:]
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict(self.rewards)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict(self.terminations)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> dict[str, Any]:
        board, seat = self.board, self.possible_agents.index(agent)
        mask = bytearray(board.game.move_codes)
        for action in board.game.legal_moves(board.position) if seat == board.to_move else ():
            mask[action] = 1
        seen = agents.observation(board, seat)
        return {"observation": seen, "action_mask": np.frombuffer(mask, np.int8)}

    def step(self, action: int | None) -> None:
        """An illegal action raises ValueError, and changes nothing."""
        if self.board.is_over:
            self._was_dead_step(action)
            return
        self.board.play(agents.action_name(self.board.game, action))
        if (seat := self.board.to_move) is None:
            self.rewards = dict(zip(self.agents, agents.rewards(self.board), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        self.agent_selection = self.agents[seat or 0]
        if self.render_mode == "human":
            self.render()

    def engine_action(self, level: int) -> int:
        """Return what Ishiban would play now, at a level from 1 to 8."""
        return agents.engine_action(self.board, level, self._dice.getrandbits(31))

    def render(self) -> Any:
        if self.render_mode == "human":
            print(agents.as_text(self.board), end="\n\n")
            return None
        return (agents.as_pixels if self.render_mode == "rgb_array" else agents.as_text)(self.board)

    def close(self) -> None:
        """Nothing is held open."""


env = IshibanEnv
