"""Solving, shortening and hints."""

from __future__ import annotations

import json
from typing import Any, Literal

from . import _native, _reports
from ._common import MEMORY_LIMIT, TIME_LIMIT, Format, Notation, Record, framed, request
from ._reports import Algorithm, Measure
from ._reports import Metric as Optimal
from .errors import LevelError, MovesError
from .level import Level, LevelLike, Levels, as_level, as_levels

# A notebook keeps its pictures, so a longer solution is shown as text.
_MOST_MOVES_SHOWN = 20_000


class Outcome(_reports.Outcome):
    """How a search ended. In Jupyter it shows a player for its solution."""

    _after = ""

    def __init__(self, fields: dict[str, Any], level: Level, after: str = "") -> None:
        super().__init__(fields)
        self._level, self._after = level, after

    @property
    def level(self) -> Level:
        """The level that was searched, after any moves made first."""
        return self._level.play(self._after) if self._after else self._level

    def actions(self, notation: Notation | None = None) -> str | list[int] | list[str] | None:
        """The solution, if any, as the users of `notation` submit it. Default: the level's own."""
        if self.solution is None:
            return None
        text = self._level._entry.actions(
            self.solution, notation or self._level.notation, self._after
        )
        actions: str | list[int] | list[str] = json.loads(text)
        return actions

    def render(self, format: Format = "gif", width: int | None = None) -> bytes:
        """The content of a picture file of the solution, or raise `MovesError` if there is none."""
        if self.solution is None:
            raise MovesError(f"there is no solution to draw: {self.message}")
        return self.level.render(format, self.solution, width)

    def _repr_html_(self) -> str | None:
        is_shown = self.solution is not None and len(self.solution) <= _MOST_MOVES_SHOWN
        return framed(self.render("html")) if is_shown else None


class Hint(Record):
    """What to do next."""

    status: Literal["next", "solved", "unsolvable", "limit", "error"]
    push: str | None
    """With `next`: the walk to the next box and its push, as LURD."""
    rest: str | None
    """The moves that then finish the level."""


def _fields(report: str) -> dict[str, Any]:
    """The fields of a report, unless the moves that were given are at fault."""
    fields: dict[str, Any] = json.loads(report)
    if fields["status"] in ("invalid", "illegal", "unfinished"):
        raise MovesError(fields["message"])
    return fields


def _board(target: LevelLike | None) -> str | None:
    """Text stays as it is, since a target needs no goals and so need not be a level."""
    return target if target is None or isinstance(target, str) else as_level(target).board


def solve(
    level: LevelLike,
    *,
    optimal: Optimal | None = None,
    algorithm: Algorithm = "auto",
    require_push: bool = False,
    after: str = "",
    within: tuple[int, int, int, int] | None = None,
    target: LevelLike | None = None,
    resume: bool = False,
    time_limit: float | None = TIME_LIMIT,
    work_limit: float | None = None,
    node_limit: float | None = None,
    memory_limit: float | None = MEMORY_LIMIT,
    threads: int = 1,
) -> Outcome:
    """Find a solution, or with `optimal` a proved shortest one, after the moves in `after`.

    An unsolvable level and a limit are outcomes, not exceptions. With `require_push`, a level that
    starts solved needs at least one push. One thread always gives the same solution. A saved
    solution is a proof's first upper bound, and with `resume` is the answer if it will do.

    `within` is the row and column of two corners of a rectangle, from 0: only its goals are filled,
    and only its boxes move. With a `target`, its boxes and its worker's region are reached instead of
    the goals. Either raises `LevelError` if it does not fit the level.
    """
    wanted = request(locals(), target=_board(target))
    level = as_level(level)
    report = _native.solve(level._entry, wanted)
    if (fields := json.loads(report))["status"] == "invalid":
        # This raises if it is the moves that are at fault.
        level.play(after)
        raise LevelError(fields["message"])
    return Outcome(_fields(report), level, after)


def solve_many(
    levels: Levels,
    *,
    optimal: Optimal | None = None,
    algorithm: Algorithm = "auto",
    require_push: bool = False,
    resume: bool = False,
    time_limit: float | None = TIME_LIMIT,
    work_limit: float | None = None,
    node_limit: float | None = None,
    memory_limit: float | None = MEMORY_LIMIT,
    threads: int = 1,
) -> list[Outcome]:
    """`solve` each level, `threads` at a time, and return the outcomes in order.

    The limits of time, work and nodes are for each level. The threads share the memory, and the
    last levels are given those that have become idle.
    """
    wanted = request(locals())
    listed = as_levels(levels)
    reports = _native.solve_many([level._entry for level in listed], wanted)
    return list(map(Outcome, map(_fields, reports), listed))


def optimize(
    level: LevelLike,
    solution: str | None = None,
    *,
    metric: Measure = "pushes",
    require_push: bool = False,
    after: str = "",
    resume: bool = False,
    time_limit: float | None = TIME_LIMIT,
    work_limit: float | None = None,
    node_limit: float | None = None,
    memory_limit: float | None = MEMORY_LIMIT,
    threads: int = 1,
) -> Outcome:
    """Shorten `solution` until it is proved the shortest or a limit is reached.

    By default it starts from the level's best saved solution, or else from one that `solve` finds,
    and the limits cover both searches. Moves that do not solve the level raise `MovesError`.
    The other five measures break ties. With `resume`, it passes over a level whose file says that
    the command has had it for as long.
    """
    wanted = request(locals())
    level = as_level(level)
    return Outcome(_fields(_native.optimize(level._entry, wanted)), level, after)


def hint(
    level: LevelLike,
    *,
    optimal: Optimal | None = None,
    require_push: bool = False,
    after: str = "",
    time_limit: float | None = TIME_LIMIT,
    work_limit: float | None = None,
    node_limit: float | None = None,
    memory_limit: float | None = MEMORY_LIMIT,
) -> Hint:
    """Name the next push from a state, such as `level.play(moves)`.

    Following hints always reaches the end, since the process remembers the solution behind each.
    """
    wanted = request(locals())
    fields = _fields(_native.hint(as_level(level)._entry, wanted))
    status = "next" if fields["push"] else fields["status"]
    return Hint({"status": status, "push": fields["push"], "rest": fields["rest"]})
