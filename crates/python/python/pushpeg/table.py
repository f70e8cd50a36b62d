"""Every solvable state of a small level."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, cast, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._common import ACTION_COUNTS, MEMORY_LIMIT, TIME_LIMIT, ArrayNotation, Metric, codes, one_of
from .level import Level, LevelLike, as_level

Grids = ArrayLike | Sequence[Level]
"""An array of shape `(..., rows, columns)`, or a list of levels."""


class Table:
    """The exact distance of every solvable state in the room of `level`. `len` counts them.

    It depends only on the walls and goals, so it serves every start in that room. A state of another
    room raises `ValueError`. A grid holds `Tile` numbers, or is gym-sokoban's `room_state`, and may
    have more wall to the right and below. Building raises `LimitError` if the room is too large.
    A table is pickled as its level, and built again.
    """

    def __init__(
        self,
        level: LevelLike,
        metric: Metric = "moves",
        *,
        time_limit: float | None = TIME_LIMIT,
        memory_limit: float | None = MEMORY_LIMIT,
    ) -> None:
        self._level = as_level(level)
        self._metric = one_of("metric", metric, ("moves", "pushes"))
        options = _native.Options(time_limit, None, memory_limit)
        self._table = _native.Table(self._level._entry, metric, options)
        self._layers = self._table.layers()

    @property
    def level(self) -> Level:
        """The level that it was built for."""
        return self._level

    @property
    def metric(self) -> Metric:
        """What the distances count."""
        return self._metric

    @property
    def layers(self) -> list[int]:
        """The number of states at each distance, from 0."""
        return list(self._layers)

    @property
    def memory(self) -> int:
        """The bytes that it holds."""
        return self._table.memory()

    @overload
    def distance(self, state: Level | str) -> int | None: ...
    @overload
    def distance(self, state: NDArray[Any]) -> NDArray[np.int32]: ...
    def distance(self, state: LevelLike) -> int | NDArray[np.int32] | None:
        """The distance of a state, or `None` if it is dead. For an array, see `distances`."""
        if isinstance(state, np.ndarray):
            return self.distances(state)
        return self._table.distance(as_level(state)._entry)

    def best(self, state: LevelLike) -> str:
        """The first move of every shortest solution, such as `"ur"`. In pushes, any walk is one."""
        return self._table.best(as_level(state)._entry)

    def solution(self, state: LevelLike) -> str | None:
        """A shortest solution as LURD, or `None` if the state is dead."""
        return self._table.solution(as_level(state)._entry)

    def distances(self, grids: Grids) -> NDArray[np.int32]:
        """The distance of each state, with -1 for dead."""
        batch, outer = _flattened(grids)
        distances = np.empty(len(batch), np.int32)
        self._table.distances(batch, distances)
        return distances.reshape(outer)

    def optimal_actions(self, grids: Grids, notation: ArrayNotation = "gym") -> NDArray[np.bool_]:
        """For each grid, which of gym-sokoban's 9 actions or Jumanji's 4 are optimal."""
        count = ACTION_COUNTS[one_of("notation", notation, ACTION_COUNTS)]
        batch, outer = _flattened(grids)
        masks = np.zeros((len(batch), count), np.bool_)
        self._table.optimal_actions(batch, notation, masks)
        return masks.reshape((*outer, count))

    def states(self, distance: int | None = None) -> NDArray[np.uint8]:
        """The grids of the states at one distance, or of all, nearest first."""
        layers = [(at, count) for at, count in enumerate(self._layers) if distance in (None, at)]
        total = sum(count for _, count in layers)
        grids = np.empty((total, self._level.height, self._level.width), np.uint8)
        start = 0
        for at, count in layers:
            self._table.states(at, grids[start : start + count])
            start += count
        return grids

    def __len__(self) -> int:
        return sum(self._layers)

    def __contains__(self, state: LevelLike) -> bool:
        return self.distance(as_level(state)) is not None

    def __repr__(self) -> str:
        return f"<Table of {len(self)} solvable states, in {self._metric}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (self._level, self._metric)


def _rebuild(level: Level, metric: Metric) -> Table:
    return Table(level, metric, time_limit=None, memory_limit=None)


def _flattened(grids: Grids) -> tuple[NDArray[np.uint8], tuple[int, ...]]:
    if isinstance(grids, list | tuple):
        grids = [each.to_grid() if isinstance(each, Level) else each for each in grids]
    array = codes(cast(ArrayLike, grids))
    if array.ndim < 2 or 0 in array.shape[-2:]:
        raise ValueError(f"grids have the shape (..., rows, columns), not {array.shape}")
    return array.reshape((-1, *array.shape[-2:])), array.shape[:-2]
