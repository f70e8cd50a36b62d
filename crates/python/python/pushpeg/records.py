"""For players who keep records: replaying, saving, ranking and pruning solutions."""

from __future__ import annotations

import json
from typing import Any, Literal, overload

from . import _native
from ._common import request
from ._reports import Comparison, Score, Snapshot, Standing, Verdict
from .level import Level, LevelLike, Levels, as_level, as_levels, with_headings


def verify(level: LevelLike, solution: str, *, require_push: bool = False) -> Verdict:
    """Replay moves, forward or in reverse mode, and count all six measures."""
    return Verdict(json.loads(_native.verify(as_level(level)._entry, solution, bool(require_push))))


def add_solution(level: LevelLike, solution: str, *, require_push: bool = False) -> Level:
    """The level with a player's own solution added, for `write` to save.

    Raises `MovesError` unless the moves solve it.
    """
    level = as_level(level)
    entry = _native.add_solution(level._entry, solution, bool(require_push))
    return Level._of(entry, level.notation, level._heading)


def position(
    level: LevelLike, solution: str | None = None, *, at: int | Literal["end"] = "end"
) -> Snapshot:
    """The board after `at` steps of some moves, or raise `MovesError`.

    The default is the saved solution with the fewest moves, or else the last saved list.
    """
    wanted = request(locals(), at=None if at == "end" else at)
    return Snapshot(json.loads(_native.position(as_level(level)._entry, wanted)))


@overload
def scores(levels: Levels, *, against: None = None) -> list[Standing]: ...
@overload
def scores(levels: Levels, *, against: Levels) -> list[Comparison]: ...
def scores(levels: Levels, *, against: Levels | None = None) -> list[Standing] | list[Comparison]:
    """Each level's best saved solutions by moves and by pushes, and who made them.

    With `against`, each is compared with the same board there, however that is turned or titled.
    """
    others = None if against is None else [level._entry for level in as_levels(against)]
    reports = _native.scores([level._entry for level in as_levels(levels)], others)
    return [json.loads(report, object_hook=_record) for report in reports]


def _record(fields: dict[str, Any]) -> Score | Standing:
    """The record that a JSON object of `scores` stands for."""
    if "against" in fields:
        return Comparison(fields)
    return Standing(fields) if "by_moves" in fields else Score(fields)


def convert(
    levels: Levels,
    *,
    prune: bool = False,
    forward: bool = False,
    renumber: bool = False,
    title: str | None = None,
    author: str | None = None,
) -> list[Level]:
    """The levels as one collection, in the order given, for `write` to save.

    `prune` keeps only the solutions that are best by some measure, a player's own apart from those
    of programs, so writing over the old file then needs `force`. `forward` turns reverse solutions
    into forward ones. `renumber` titles the levels from 1, and keeps old names as notes. `title` and
    `author` are the collection's.
    """
    wanted = request(locals())
    listed = as_levels(levels)
    (title, author, notes), entries = _native.convert(*with_headings(listed), wanted)
    heading = (title, author, tuple(notes))
    pairs = zip(entries, listed, strict=True)
    return [Level._of(entry, level.notation, heading) for entry, level in pairs]
