"""Generating and analysing levels."""

from __future__ import annotations

import json
from collections.abc import Iterable

from . import _native
from ._common import MEMORY_LIMIT, TIME_LIMIT, request
from ._reports import Analysis
from .errors import LimitError
from .level import Level, LevelLike, Levels, as_level, as_levels

Range = int | range | tuple[int, int | None]
"""One number, a `range`, or the least and the most, both included. `None` is no most."""


def analyze(
    level: LevelLike,
    *,
    require_push: bool = False,
    time_limit: float | None = TIME_LIMIT,
    work_limit: float | None = None,
    node_limit: float | None = None,
    memory_limit: float | None = MEMORY_LIMIT,
    threads: int = 1,
) -> Analysis:
    """Solve a level or say why it cannot be, rate it, prove its optima, and find what is spare."""
    wanted = request(locals())
    return Analysis(json.loads(_native.analyze(as_level(level)._entry, wanted)))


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
    work_limit: float | None = None,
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

    The limits of time, work and nodes are for each level. If one is not found, it raises `LimitError`,
    whose `levels` are those that were.
    """
    if len(size) != 2:
        raise ValueError(f"size is a width and a height, not {size}")
    if min(count, *size, boxes, seed) < 0:
        raise ValueError("count, size, boxes and seed cannot be negative")
    wanted = request(
        locals(),
        size=list(size),
        moves=_text(moves),
        pushes=_text(pushes),
        difficulty=_text(difficulty),
        exclude=[level.board for level in as_levels(exclude)],
        exclude_rooms=[level.board for level in as_levels(exclude_rooms)],
    )
    entries, shortfall = _native.generate(wanted)
    levels = [Level._of(entry) for entry in entries]
    if shortfall:
        error = LimitError(shortfall)
        error.levels = levels
        raise error
    return levels


def _text(wanted: Range | None) -> str | None:
    if wanted is None:
        return None
    if isinstance(wanted, range):
        if wanted.step != 1:
            raise ValueError(f"{wanted} has gaps")
        wanted = wanted.start, wanted.stop - 1
    low, high = wanted if isinstance(wanted, Iterable) else (wanted, wanted)
    return f"{low}-{'' if high is None else high}"
