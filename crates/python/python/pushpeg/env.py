"""Sokoban for Gymnasium: `pushpeg/Sokoban-v0`, with `gymnasium.make` or `gymnasium.make_vec`."""

from __future__ import annotations

import math
import operator
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._common import ACTION_COUNTS, MEMORY_LIMIT, ArrayNotation, Metric, one_of
from .design import generate
from .level import Level, LevelLike, Levels, Tile, as_level, as_levels

Pixels = NDArray[np.uint8]
Info = dict[str, Any]

DEAD = -1
"""The `distance` of a state that cannot be solved."""
UNKNOWN = -2
"""The `distance` of a state that was not settled within the time limit."""

_RENDER_MODES = ["rgb_array", "ansi"]
_MOST_TILE_SIZE = 128
_REWARDS = {"step": -0.1, "box_on_goal": 1.0, "box_off_goal": -1.0, "solved": 10.0}


class _Batch:
    """What the single and the vector environment share: the native batch and its settings."""

    # A stored pickle may lack these two.
    rewards = tuple(_REWARDS.values())
    pad_to: tuple[int, int] | None = None

    def __init__(
        self,
        count: int,
        max_steps: int | None,
        autoreset: bool,
        levels: Levels | None = None,
        *,
        generator: dict[str, Any] | None = None,
        observation: Literal["grid", "rgb"] = "grid",
        tile_size: int = 16,
        actions: ArrayNotation = "gym",
        rewards: Mapping[str, float] | None = None,
        pad_to: tuple[int, int] | None = None,
        exact: bool = False,
        metric: Metric = "moves",
        time_limit: float | None = 10.0,
    ) -> None:
        if levels is not None and generator is not None:
            raise ValueError("give levels or generator, not both")
        if not 1 <= tile_size <= _MOST_TILE_SIZE:
            raise ValueError(f"tile_size must be from 1 to {_MOST_TILE_SIZE}")
        self.count, self.tile_size, self.exact, self.time_limit = (
            count,
            tile_size,
            exact,
            time_limit,
        )
        self.is_rgb = one_of("observation", observation, ("grid", "rgb")) == "rgb"
        self.metric = one_of("metric", metric, ("moves", "pushes"))
        self.action_count = ACTION_COUNTS[one_of("actions", actions, ACTION_COUNTS)]
        earned = dict(_REWARDS)
        for name, reward in (rewards or {}).items():
            earned[one_of("a key of rewards", name, _REWARDS)] = reward
            if not math.isfinite(reward):
                raise ValueError(f"the reward {name} must be finite, not {reward}")
        if pad_to is not None and (np.shape(pad_to) != (2,) or min(pad_to) < 1):
            raise ValueError(f"pad_to is the rows and the columns, not {pad_to}")
        self.rewards = tuple(earned.values())
        self.pad_to = None if pad_to is None else (pad_to[0], pad_to[1])
        if levels is None:
            levels = generate(**{"count": 100, **(generator or {})})
        self.levels = tuple(as_levels(levels))
        self.settings = (actions, max_steps, autoreset)
        self.is_seeded = False
        self._build()

    def _build(self) -> None:
        entries = [level._entry for level in self.levels]
        self.native = _native.Batch(entries, self.count, *self.settings, self.rewards, self.pad_to)
        self.painter = _native.Painter(self.tile_size)
        self.options = _native.Options(self.time_limit, None, MEMORY_LIMIT)
        height, width = self.native.shape()
        self.grid_shape = (self.count, height, width)
        self.rgb_shape = (self.count, height * self.tile_size, width * self.tile_size, 3)

    def spaces(self) -> tuple[spaces.Box, spaces.Discrete[np.int64]]:
        high, shape = (255, self.rgb_shape) if self.is_rgb else (int(max(Tile)), self.grid_shape)
        return spaces.Box(0, high, shape[1:], np.uint8), spaces.Discrete(self.action_count)

    def reset(self, indices: Sequence[int], seeds: Sequence[int | None], options: Info) -> None:
        if unknown := options.keys() - {"level"}:
            raise ValueError(f"unknown options for reset: {sorted(unknown)}")
        if not self.is_seeded:
            for index, entropy in enumerate(
                np.random.default_rng().integers(2**63, size=self.count)
            ):
                self.native.seed(index, int(entropy))
            self.is_seeded = True
        for index in indices:
            if (seed := seeds[index]) is not None:
                self.native.seed(index, seed % 2**64)
        level = options.get("level")
        if level is None or isinstance(level, int | np.integer):
            self.native.reset(indices, None if level is None else int(level))
        elif np.ndim(level) == 1:
            if len(level) != self.count:
                raise ValueError(f"{len(level)} levels were given for {self.count} environments")
            for index in indices:
                self.reset([index], seeds, {"level": level[index]})
        else:
            for index in indices:
                self.set(index, level)

    def set(self, index: int, state: LevelLike) -> None:
        self.native.set(index, as_level(state)._entry, None, 0, False)

    def get(self, index: int) -> Level:
        return Level._of(self.native.get(index)[0])

    def observe(self, as_rgb: bool) -> Pixels:
        grids = np.empty(self.grid_shape, np.uint8)
        self.native.grids(grids)
        if not as_rgb:
            return grids
        pixels = np.empty(self.rgb_shape, np.uint8)
        self.painter.paint(grids, pixels)
        return pixels

    def info(self) -> Info:
        if not self.exact:
            return {}
        masks = np.zeros((self.count, self.action_count), np.bool_)
        distances = self.native.exact(self.metric, self.options, masks)
        return {"distance": distances, "dead": distances == DEAD, "optimal_actions": masks}

    def render(self, mode: str | None) -> list[Any] | None:
        if mode == "ansi":
            return [self.get(index).board for index in range(self.count)]
        return None if mode is None else list(self.observe(True))

    def __getstate__(self) -> dict[str, Any]:
        episodes = [self.native.get(index) for index in range(self.count)]
        kept = {
            name: value
            for name, value in vars(self).items()
            if name not in ("native", "painter", "options")
        }
        return {**kept, "episodes": [(Level._of(entry), *rest) for entry, *rest in episodes]}

    def __setstate__(self, state: dict[str, Any]) -> None:
        episodes = state.pop("episodes")
        vars(self).update(state)
        self._build()
        for index, (position, level, steps, is_over, seed) in enumerate(episodes):
            self.native.set(index, position._entry, level, steps, is_over)
            self.native.seed(index, seed)


class SokobanEnv(gymnasium.Env[Pixels, int]):
    """One Sokoban environment, by default with gym-sokoban's actions and rewards.

    A blocked move is no move. `gymnasium.make` truncates an episode at `max_episode_steps`, 120 by
    default, and a dead position does not end one. After a step, `info["is_success"]` says whether
    the level is solved. A copy or a pickle of it goes on as the original would.

    Args:
        levels: The levels that episodes are drawn from, or the `Path` of their file. Default: generated ones.
        generator: Arguments for `pushpeg.generate`, whose `count` is 100 by default here.
        observation: `"grid"` for `Tile` numbers, the default, or `"rgb"`. Small levels are padded
            with wall, to the right and below.
        tile_size: The pixels along a square's side in a picture, 1 to 128. Default: 16. Below 8, a
            square is one colour.
        actions: `"gym"` for gym-sokoban's 9, or `"jumanji"` for up, right, down and left.
        rewards: Any of `step` (-0.1), `box_on_goal` (1), `box_off_goal` (-1) and `solved` (10).
            An action earns the sum of those that apply.
        pad_to: The rows and columns of every grid. Default: the least that hold all the levels.
        exact: Whether `info` has `distance`, `dead`, and the mask `optimal_actions`. The distance
            is `DEAD` (-1) if the state is dead, and `UNKNOWN` (-2) if it is not proved in time.
        metric: What that distance counts: `"moves"`, the default, or `"pushes"`.
        time_limit: The longest search for one state. Default: 10 seconds.
        render_mode: `"rgb_array"` or `"ansi"`.
    """

    metadata = {"render_modes": _RENDER_MODES, "render_fps": 8}  # noqa: RUF012

    def __init__(
        self,
        levels: Levels | None = None,
        *,
        render_mode: str | None = None,
        **settings: Any,
    ) -> None:
        self.render_mode = render_mode and one_of("render_mode", render_mode, _RENDER_MODES)
        self._batch = _Batch(1, None, False, levels, **settings)
        self.observation_space, self.action_space = self._batch.spaces()  # type: ignore[assignment]

    @property
    def levels(self) -> tuple[Level, ...]:
        """The levels that episodes are drawn from."""
        return self._batch.levels

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Pixels, Info]:
        """Start an episode. `options={"level": ...}` picks one: an index, a `Level` or a grid.

        `info["level"]` is its index in `levels`, or -1.
        """
        super().reset(seed=seed)
        self._batch.reset([0], [seed], options or {})
        return self._start()

    def step(self, action: int) -> tuple[Pixels, float, bool, bool, Info]:
        """Take one action."""
        reward, terminated, truncated = self._batch.native.step_one(operator.index(action))
        return (
            self._observe(),
            reward,
            terminated,
            truncated,
            {"is_success": terminated, **self._info()},
        )

    def get_state(self) -> Level:
        """The position now."""
        return self._batch.get(0)

    def set_state(self, state: LevelLike) -> tuple[Pixels, Info]:
        """Go on from any `Level` or grid that fits the observations, and return what `reset` would."""
        self._batch.set(0, state)
        return self._start()

    def render(self) -> Any:
        """A picture or the XSB board, as `render_mode` says."""
        frames = self._batch.render(self.render_mode)
        return frames and frames[0]

    def _start(self) -> tuple[Pixels, Info]:
        return self._observe(), {"level": int(self._batch.native.levels()[0]), **self._info()}

    def _observe(self) -> Pixels:
        observation: Pixels = self._batch.observe(self._batch.is_rgb)[0]
        return observation

    def _info(self) -> Info:
        info = self._batch.info().items()
        return {name: values[0] if values.ndim > 1 else values.item() for name, values in info}


class SokobanVectorEnv(VectorEnv[Pixels, NDArray[np.int64], NDArray[Any]]):
    """`num_envs` of `SokobanEnv`, stepped in one call to Rust, on one thread.

    It takes the same settings, and with the same seeds gives what Gymnasium's `SyncVectorEnv` would.
    `autoreset_mode` may be any of Gymnasium's three.
    """

    def __init__(
        self,
        num_envs: int = 1,
        levels: Levels | None = None,
        *,
        max_episode_steps: int | None = 120,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
        **settings: Any,
    ) -> None:
        if max_episode_steps is not None and max_episode_steps < 1:
            raise ValueError("max_episode_steps must be above 0, or None for no limit")
        mode = self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = {**SokobanEnv.metadata, "autoreset_mode": mode}
        self.render_mode = render_mode and one_of("render_mode", render_mode, _RENDER_MODES)
        self._batch = _Batch(
            num_envs, max_episode_steps, mode is AutoresetMode.NEXT_STEP, levels, **settings
        )
        self.num_envs = num_envs
        self.single_observation_space, self.single_action_space = self._batch.spaces()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    @property
    def levels(self) -> tuple[Level, ...]:
        """The levels that episodes are drawn from."""
        return self._batch.levels

    @property
    def level_indices(self) -> NDArray[np.int64]:
        """For each environment, the index of its level in `levels`, or -1."""
        return self._batch.native.levels()

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Pixels, Info]:
        """Start episodes: in all, or where `options["reset_mask"]` is true.

        One `seed` gives environment `i` the seed `seed + i`. `options["level"]` is as for one, or a
        list with one for each.
        """
        if isinstance(seed, Iterable):
            seeds = [each if each is None else operator.index(each) for each in seed]
        else:
            seed = seed if seed is None else operator.index(seed)
            super().reset(seed=seed)
            seeds = [seed if seed is None else seed + index for index in range(self.num_envs)]
        options = dict(options or {})
        mask = np.array(options.pop("reset_mask", [True] * self.num_envs), np.bool_)
        if len(seeds) != self.num_envs or mask.shape != (self.num_envs,):
            raise ValueError(f"the seeds and the reset_mask are for {self.num_envs} environments")
        self._batch.reset(np.flatnonzero(mask).tolist(), seeds, options)
        info = _only(mask, {"level": self.level_indices, **self._batch.info()})
        return self._batch.observe(self._batch.is_rgb), info

    def step(
        self, actions: ArrayLike
    ) -> tuple[Pixels, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], Info]:
        """Take one action in each environment."""
        batch, numbers = self._batch, np.asarray(actions)
        if numbers.dtype.kind not in "iu" or numbers.ndim != 1:
            raise ValueError(
                f"actions are {self.num_envs} integers, not {numbers.dtype} {numbers.shape}"
            )
        rewards, terminated, truncated, started = batch.native.step(
            np.require(numbers, np.int64, ["C", "A"])
        )
        info: Info = {}
        if (
            self.autoreset_mode is AutoresetMode.SAME_STEP
            and (ended := terminated | truncated).any()
        ):
            last, indices = np.full(self.num_envs, None), np.flatnonzero(ended).tolist()
            for index, observation in zip(indices, batch.observe(batch.is_rgb)[ended], strict=True):
                last[index] = observation
            final = _only(ended, {"is_success": terminated, **batch.info()})
            info = _with_masks(ended, {"final_obs": last, "final_info": final})
            batch.native.reset(indices, None)
            started = ended
        info |= _only(~started, {"is_success": terminated}) | self._info(started)
        return batch.observe(batch.is_rgb), rewards, terminated, truncated, info

    def get_state(self) -> list[Level]:
        """The position in each environment."""
        return [self._batch.get(index) for index in range(self.num_envs)]

    def set_state(self, states: Sequence[LevelLike | None] | NDArray[Any]) -> tuple[Pixels, Info]:
        """Start an episode in each environment from its `Level` or grid. `None` leaves one as it is."""
        if len(states) != self.num_envs:
            raise ValueError(f"{len(states)} states were given for {self.num_envs} environments")
        for index, state in enumerate(states):
            if state is not None:
                self._batch.set(index, state)
        started = np.array([state is not None for state in states])
        return self._batch.observe(self._batch.is_rgb), self._info(started)

    def render(self) -> tuple[Any, ...] | None:
        """A picture or the XSB board of each environment, as `render_mode` says."""
        frames = self._batch.render(self.render_mode)
        return None if frames is None else tuple(frames)

    def _info(self, started: NDArray[np.bool_]) -> Info:
        """What is known of every state, and the level of each episode that has just `started`."""
        info = _with_masks(np.ones(self.num_envs, np.bool_), self._batch.info())
        return info | _only(started, {"level": self.level_indices})


def _only(mask: NDArray[np.bool_], info: Info) -> Info:
    """`info` as Gymnasium gathers it from the environments in `mask`: the others have zeros."""
    if not mask.any():
        return {}
    return _with_masks(mask, {name: (values.T * mask).T for name, values in info.items()})


def _with_masks(mask: NDArray[np.bool_], info: Info) -> Info:
    """Gymnasium has a key `_name` beside each `name`, for the environments that it speaks of."""
    return info | {f"_{name}": mask.copy() for name in info}
