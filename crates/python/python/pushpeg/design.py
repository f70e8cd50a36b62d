"""Generating and analysing levels."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import Literal

from . import _native
from ._common import MEMORY_LIMIT, TIME_LIMIT, Record, Square
from .errors import LimitError
from .level import Level, LevelLike, Levels, as_level, as_levels

Range = int | range | tuple[int, int | None]
"""One number, a `range`, or the least and the most, both included. `None` is no most."""

_UNBOUNDED = 2**32 - 1


class Analysis(Record):
    """All that can be said of a level within the limits."""

    status: Literal["solved", "unsolvable", "limit"]
    message: str | None
    culprits: list[Square]
    """If it is unsolvable, the squares at fault."""
    fewest_moves: int | None
    fewest_pushes: int | None
    """`None` unless proved."""
    moves_between: list[int] | None
    pushes_between: list[int] | None
    """The proved bound and the best length found."""
    solution: str | None
    difficulty: int | None
    """From 0 to 100."""
    difficulty_estimated: bool | None
    fingerprint: str
    idle_boxes: list[Square]
    spare_floor: list[Square]
    """These and the idle boxes can all be made wall without changing the fewest pushes."""
    undecided: list[str]
    """The fields that the limits left open."""
    seconds: float


def analyze(
    level: LevelLike,
    *,
    time_limit: float | None = TIME_LIMIT,
    node_limit: float | None = None,
    memory_limit: float | None = MEMORY_LIMIT,
    threads: int = 1,
) -> Analysis:
    """Solve a level or say why it cannot be, rate it, prove its optima, and find what is spare."""
    options = _native.Options(time_limit, node_limit, memory_limit, threads)
    fields = json.loads(_native.analyze(as_level(level)._entry, options))
    for name in ("culprits", "idle_boxes", "spare_floor"):
        fields[name] = [tuple(square) for square in fields[name]]
    return Analysis(fields)


def generate(
    count: int = 1,
    *,
    size: tuple[int, int] = (10, 10),
    boxes: int = 4,
    moves: Range | None = None,
    pushes: Range | None = None,
    difficulty: Range | None = None,
    hardest: bool = False,
    exclude: Levels = (),
    exclude_rooms: Levels = (),
    seed: int = 0,
    time_limit: float | None = TIME_LIMIT,
    node_limit: float | None = None,
    memory_limit: float | None = MEMORY_LIMIT,
    threads: int = 1,
) -> list[Level]:
    """Make `count` different levels, each with a proved shortest solution in its `solutions`.

    `size` is the width and the height, with the outer wall. `moves` and `pushes` bound the optima,
    and `difficulty` the rating from 0 to 100. `hardest` spends each level's whole limit on making
    its optimum long. No level has the fingerprint of one in `exclude`, nor the walls of one in
    `exclude_rooms`, in any orientation. The same arguments give the same levels on any number of
    threads, unless the clock cuts one short.

    The limits of time and nodes are for each level. If one is not found, it raises `LimitError`,
    whose `levels` are those that were.
    """
    if len(size) != 2:
        raise ValueError(f"size is a width and a height, not {size}")
    if min(count, *size, boxes, seed) < 0:
        raise ValueError("count, size, boxes and seed cannot be negative")
    options = _native.Options(time_limit, node_limit, memory_limit, threads)
    entries, shortfall = _native.generate(
        count,
        (size[0], size[1]),
        boxes,
        seed,
        _ends(moves),
        _ends(pushes),
        _ends(difficulty),
        hardest,
        [level._entry for level in as_levels(exclude)],
        [level._entry for level in as_levels(exclude_rooms)],
        options,
    )
    levels = [Level._of(entry) for entry in entries]
    if shortfall:
        error = LimitError(shortfall)
        error.levels = levels
        raise error
    return levels


def _ends(wanted: Range | None) -> tuple[int, int] | None:
    if wanted is None:
        return None
    if isinstance(wanted, range):
        if wanted.step != 1:
            raise ValueError(f"{wanted} has gaps")
        return wanted.start, wanted.stop - 1
    low, high = wanted if isinstance(wanted, Iterable) else (wanted, wanted)
    return low, _UNBOUNDED if high is None else high
