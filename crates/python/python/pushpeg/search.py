"""Solving, shortening and hints."""

from __future__ import annotations

import json
from typing import Any, Literal

from . import _native
from ._common import MEMORY_LIMIT, TIME_LIMIT, Format, Metric, Notation, Record, Square, framed
from .errors import MovesError
from .level import Level, LevelLike, Levels, as_level, as_levels

Algorithm = Literal["auto", "step-bfs", "step-dfs", "push-bfs", "push-dfs"]
Optimal = Literal["pushes", "moves", "pushes-moves", "moves-pushes"]

# A notebook keeps its pictures, so a longer solution is shown as text.
_MOST_MOVES_SHOWN = 20_000


class Outcome(Record):
    """How a search ended. In Jupyter it shows a player for its solution."""

    status: Literal["solved", "unsolvable", "limit"]
    """`unsolvable` is a proof."""
    solution: str | None
    """LURD, with the pushes in capitals. At a limit, the best that was found."""
    moves: int | None
    pushes: int | None
    optimal: Optimal | None
    """What was proved of the solution."""
    lower_bound: int | None = None
    """If a proof was asked for, the proved bound on its first measure."""
    moves_before: int | None = None
    pushes_before: int | None = None
    """For `optimize`, the length of the solution given."""
    nodes: int
    seconds: float
    message: str | None
    """The cause, unless it was solved."""
    culprits: list[Square] | None = None
    """If it is unsolvable, the squares at fault."""

    def __init__(self, fields: dict[str, Any], level: Level) -> None:
        super().__init__(fields)
        self._level = level
        if self.culprits:
            self.culprits = [(row, column) for row, column in self.culprits]

    @property
    def level(self) -> Level:
        """The level that was searched."""
        return self._level

    def actions(self, notation: Notation | None = None) -> str | list[int] | list[str] | None:
        """The solution, if any, as the users of `notation` submit it. Default: the level's own."""
        if self.solution is None:
            return None
        return self._level.actions(self.solution, notation or self._level.notation)

    def render(self, format: Format = "gif", width: int | None = None) -> bytes:
        """The content of a picture file of the solution, or raise `MovesError` if there is none."""
        if self.solution is None:
            raise MovesError(f"there is no solution to draw: {self.message}")
        return self._level.render(format, self.solution, width)

    def _repr_html_(self) -> str | None:
        is_shown = self.solution is not None and len(self.solution) <= _MOST_MOVES_SHOWN
        return framed(self.render("html")) if is_shown else None


class Hint(Record):
    """What to do next."""

    status: Literal["next", "solved", "unsolvable", "limit"]
    push: str | None
    """With `next`: the walk to the next box and its push, as LURD."""
    rest: str | None
    """The moves that then finish the level."""


def solve(
    level: LevelLike,
    *,
    optimal: Optimal | None = None,
    algorithm: Algorithm = "auto",
    require_push: bool = False,
    time_limit: float | None = TIME_LIMIT,
    node_limit: float | None = None,
    memory_limit: float | None = MEMORY_LIMIT,
    threads: int = 1,
) -> Outcome:
    """Find a solution, or with `optimal` a proved shortest one.

    An unsolvable level and a limit are outcomes, not exceptions. With `require_push`, a level that
    starts solved needs at least one push. One thread always gives the same solution.
    """
    level = as_level(level)
    options = _native.Options(
        time_limit, node_limit, memory_limit, threads, algorithm, optimal, require_push
    )
    return Outcome(json.loads(_native.solve(level._entry, options)), level)


def solve_many(
    levels: Levels,
    *,
    optimal: Optimal | None = None,
    algorithm: Algorithm = "auto",
    require_push: bool = False,
    time_limit: float | None = TIME_LIMIT,
    node_limit: float | None = None,
    memory_limit: float | None = MEMORY_LIMIT,
    threads: int = 1,
) -> list[Outcome]:
    """`solve` each level, `threads` at a time, and return the outcomes in order.

    The limits of time and nodes are for each level. The threads share the memory.
    """
    listed = as_levels(levels)
    options = _native.Options(
        time_limit, node_limit, memory_limit, threads, algorithm, optimal, require_push
    )
    records = json.loads(_native.solve_many([level._entry for level in listed], options))
    return list(map(Outcome, records, listed))


def optimize(
    level: LevelLike,
    solution: str | None = None,
    *,
    metric: Metric = "pushes",
    require_push: bool = False,
    time_limit: float | None = TIME_LIMIT,
    node_limit: float | None = None,
    memory_limit: float | None = MEMORY_LIMIT,
    threads: int = 1,
) -> Outcome:
    """Shorten `solution` until it is proved the shortest or a limit is reached.

    By default it starts from the level's best saved solution, or else from one that `solve` finds
    within the same limits. Moves that do not solve the level raise `MovesError`.
    """
    level = as_level(level)
    options = _native.Options(
        time_limit, node_limit, memory_limit, threads, "auto", None, require_push
    )
    if solution is None:
        saved = [moves for moves in level.solutions if _pushes(moves) or not require_push]
        solution = min(saved, key=len if metric == "moves" else _pushes, default=None)
    if solution is None:
        first = Outcome(json.loads(_native.solve(level._entry, options)), level)
        if first.solution is None:
            return first
        solution = first.solution
    return Outcome(json.loads(_native.optimize(level._entry, solution, metric, options)), level)


def _pushes(lurd: str) -> int:
    return sum(map(str.isupper, lurd))


def hint(
    level: LevelLike,
    *,
    optimal: Optimal | None = None,
    time_limit: float | None = TIME_LIMIT,
    node_limit: float | None = None,
    memory_limit: float | None = MEMORY_LIMIT,
) -> Hint:
    """Name the next push from a state, such as `level.play(moves)`."""
    options = _native.Options(time_limit, node_limit, memory_limit, 1, "auto", optimal)
    status, push, rest = _native.hint(as_level(level)._entry, options)
    return Hint({"status": status, "push": push, "rest": rest})
