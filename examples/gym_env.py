"""The Tower of Hanoi as a Gymnasium environment, alone and in bulk.

    pip install ".[examples]"
    python examples/gym_env.py

An observation is two rows of peg codes: the state and its goal. Each action costs 1, and an illegal
one changes nothing. Episodes draw from a pool of puzzles whose start is `distance` moves from the
goal. In bulk, they are truncated after `max_episode_steps`, by default twenty times that distance.
"""

import sys
from typing import Any

import gymnasium as gym
import numpy as np

from hanoi_fast import best_actions, legal_actions, random_puzzles, step


class HanoiVectorEnv(gym.vector.VectorEnv):
    def __init__(
        self,
        num_envs: int,
        n: int = 4,
        pegs: int = 3,
        rule: Any = "classic",
        distance: int = 5,
        max_episode_steps: int | None = None,
        pool_size: int = 1000,
        pool_seed: int = 0,
        render_mode: None = None,
    ) -> None:
        self.num_envs, self.render_mode = num_envs, render_mode
        self.max_steps = max_episode_steps or 20 * distance
        self.game = {"pegs": pegs, "rule": rule}
        self.metadata = {"autoreset_mode": gym.vector.AutoresetMode.NEXT_STEP}
        self.single_observation_space = gym.spaces.MultiDiscrete(np.full((2, n), pegs), np.int8)
        self.single_action_space = gym.spaces.Discrete(pegs * (pegs - 1))
        self.observation_space = gym.vector.utils.batch_space(
            self.single_observation_space, num_envs
        )
        self.action_space = gym.vector.utils.batch_space(self.single_action_space, num_envs)

        self.pool = random_puzzles(pool_size, n, distance=distance, seed=pool_seed, **self.game)
        self.states, self.goals = np.zeros((2, num_envs, n), np.int8)
        self.steps = np.zeros(num_envs, int)
        self.is_over = np.zeros(num_envs, bool)

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Any, Any]:
        super().reset(seed=seed)
        chosen = (options or {}).get("reset_mask", np.ones(self.num_envs, bool))
        self._deal(chosen)
        return self._observe(chosen)

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, Any]:
        self.states, _ = step(self.states, actions, **self.game)
        self.steps += 1
        rewards = np.where(self.is_over, 0.0, -1.0)
        self._deal(self.is_over.copy())  # after an episode's end, a step is a reset
        solved = (self.states == self.goals).all(axis=1)
        truncated = ~solved & (self.steps >= self.max_steps)
        self.is_over = solved | truncated
        observations, infos = self._observe(np.ones(self.num_envs, bool))
        return observations, rewards, solved, truncated, infos

    def _deal(self, chosen: Any) -> None:
        starts, goals = self.pool
        picks = self.np_random.integers(len(starts), size=chosen.sum())
        self.states[chosen], self.goals[chosen] = starts[picks], goals[picks]
        self.steps[chosen], self.is_over[chosen] = 0, False

    def _observe(self, informed: Any) -> tuple[Any, Any]:
        """In `infos`, the mask "_key" says which environments have a value for "key"."""
        mask = legal_actions(self.states, **self.game).astype(np.int8)
        infos = {"action_mask": mask, "_action_mask": informed.copy()}
        return np.stack([self.states, self.goals], axis=1), infos


class HanoiEnv(gym.Env):
    """It never truncates by itself: `gym.make` adds that, if it is given `max_episode_steps`."""

    def __init__(self, render_mode: None = None, **puzzle: Any) -> None:
        self.render_mode = render_mode
        self.envs = HanoiVectorEnv(1, **{"max_episode_steps": sys.maxsize, **puzzle})
        self.observation_space = self.envs.single_observation_space
        self.action_space = self.envs.single_action_space

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Any, Any]:
        super().reset(seed=seed)
        observations, infos = self.envs.reset(seed=int(self.np_random.integers(2**32)))
        return observations[0], {"action_mask": infos["action_mask"][0]}

    def step(self, action: int) -> tuple[Any, float, bool, bool, Any]:
        observations, rewards, solved, truncated, infos = self.envs.step([action])
        info = {"action_mask": infos["action_mask"][0]}
        return observations[0], float(rewards[0]), bool(solved[0]), bool(truncated[0]), info


if __name__ == "__main__":
    envs = HanoiVectorEnv(1000, n=8, distance=20)
    seen, _ = envs.reset(seed=0)
    for _ in range(20):
        seen, _, solved, _, _ = envs.step(best_actions(seen[:, 0], goal=seen[:, 1]))
    print(f"A perfect player has solved {solved.sum()} of 1000 puzzles in 20 moves.")
