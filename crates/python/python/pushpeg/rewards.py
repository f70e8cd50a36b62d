"""Reward functions, as TRL and verl call them.

A reward is 1 for a shortest solution, less for a longer one, less again for progress, and 0 for a
`malformed` reply. `Weights` has the formula.
"""

from __future__ import annotations

import dataclasses
import functools
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal

from ._common import AnswerIn, Notation
from ._puzzles import Hanoi, Puzzle, Sokoban, length
from .grading import grade
from .hanoi import End, Variant

__all__ = ["Reward", "Weights", "hanoi", "sokoban"]

Row = Mapping[str, Any]

_COLUMNS = ("board", "notation", "discs", "pegs", "variant", "from", "from_", "to", "fewest_moves")


@dataclasses.dataclass(frozen=True)
class Weights:
    """What an answer earns. `0 <= well_formed <= progress <= solved <= 1` keeps the ranks apart."""

    solved: float = 0.5
    """The least for a solution. It gets the rest of 1 in the share `fewest_moves / moves`."""
    progress: float = 0.4
    """What an unfinished answer nears as it takes more off the distance."""
    well_formed: float = 0.0
    """The least for an unfinished answer that has a move."""
    illegal: float = 0.5
    """An illegal answer keeps this share of what its legal moves would earn as progress."""

    def __post_init__(self) -> None:
        if not 0 <= self.well_formed <= self.progress <= self.solved <= 1:
            raise ValueError(f"0 <= well_formed <= progress <= solved <= 1 must hold, in {self}")
        if not 0 <= self.illegal <= 1:
            raise ValueError(f"illegal must be from 0 to 1, not {self.illegal}")

    def of_solution(self, moves: int, fewest_moves: int | None) -> float:
        """What a solution earns. If `fewest_moves` is not known, 1 stands in for it."""
        # A data frame turns `None` into NaN, which fails the comparison.
        fewest = int(fewest_moves) if fewest_moves is not None and fewest_moves >= 0 else 1
        return 1.0 if moves <= fewest else self.solved + (1 - self.solved) * (fewest / moves)

    def of_progress(self, distance_left: int | None, fewest_moves: int | None) -> float:
        """What an unfinished answer earns. A distance that is dead or not known is no progress."""
        if distance_left is None or not fewest_moves:
            return float(self.well_formed)
        # An answer that goes wrong after the win is counted as one move short of it.
        gain = max(0, fewest_moves - max(distance_left, 1))
        return self.well_formed + (self.progress - self.well_formed) * (gain / fewest_moves)


class Reward:
    """What `sokoban` and `hanoi` return. It can be pickled, and shared between threads."""

    def __init__(
        self, name: str, read: Callable[[Row], Puzzle], weights: Weights, **options: Any
    ) -> None:
        self.__name__, self.weights = name, weights
        self._read, self._options = read, options

    def __call__(self, completions: Sequence[Any], **columns: Any) -> list[float]:
        """The reward of each completion, which is a text or a list of chat messages.

        A column has a value for each completion, or is one value for all. Those that do not describe
        the puzzle are ignored. A bad puzzle raises, and no reply does.
        """
        if isinstance(completions, str | Mapping):
            raise TypeError("completions is a list of replies: for one reply, use score")
        rows: list[dict[str, Any]] = [{} for _ in completions]
        for name in columns.keys() & _COLUMNS:
            values = columns[name]
            if isinstance(values, str | Mapping) or not isinstance(values, Iterable):
                values = [values] * len(rows)
            if len(values) != len(rows):
                raise ValueError(f"{name} has {len(values)} values for {len(rows)} completions")
            for row, value in zip(rows, values, strict=True):
                row[name] = value
        optimum = functools.cache(self._optimum)
        return [self._score(*pair, optimum) for pair in zip(completions, rows, strict=True)]

    def score(self, reply: Any, task: Any) -> float:
        """The reward of one reply. `task` is a row, its JSON, a board, or a number of discs."""
        if isinstance(task, str) and task.lstrip().startswith("{"):
            row = json.loads(task)
            # The boards of gym and Jumanji are JSON too.
            task = row if row.keys() & _COLUMNS else task
        row = task if isinstance(task, Mapping) else {"board": task}
        return self._score(reply, row, self._optimum)

    def verl(
        self, data_source: Any, solution_str: str, ground_truth: Any, *_: Any, **__: Any
    ) -> float:
        """`score`, as verl calls a `compute_score`. `ground_truth` is the task."""
        return self.score(solution_str, ground_truth)

    def _optimum(self, puzzle: Puzzle) -> int | None:
        return puzzle.fewest_moves(self._options)

    def _score(self, reply: Any, row: Row, optimum: Callable[[Puzzle], int | None]) -> float:
        puzzle, weights = self._read(row), self.weights
        graded = puzzle.grade(reply, **self._options)
        if graded.status == "malformed" or (graded.status == "unfinished" and not graded.moves):
            return 0.0
        if graded.status == "solved":
            fewest = optimum(puzzle) if weights.solved < 1 else None
            fewest = row.get("fewest_moves") if fewest is None else fewest
            return weights.of_solution(length(graded), fewest)
        fewest = optimum(puzzle) if weights.progress > weights.well_formed else None
        earned = weights.of_progress(graded.distance_left if fewest else None, fewest)
        return earned * weights.illegal if graded.status == "illegal" else earned

    def __repr__(self) -> str:
        return f"<Reward {self.__name__}, {self.weights}>"


def sokoban(
    *,
    answer_in: AnswerIn = "any",
    notation: Notation | None = None,
    symbols: str | None = None,
    blocked: Literal["illegal", "ignore"] = "illegal",
    work_limit: float | None = 10.0,
    time_limit: float | None = None,
    name: str = "sokoban",
    **weights: float,
) -> Reward:
    """A reward for rows with a `board`, and perhaps a `notation`, which overrides the one here.

    `weights` are the fields of `Weights`, and `name` is what a trainer's logs call the reward. The
    rest is as for `pushpeg.grade`. `work_limit` is counted, so a busy machine pays the same. On a
    level whose fewest moves take more to prove, a solution is measured against the row's
    `fewest_moves`, and progress earns nothing. Without that column, shorter solutions still earn
    more, but none earns 1.

    With `blocked="ignore"`, a blocked move still counts in a solution's length. So does a wait.
    """
    options: dict[str, Any] = {"answer_in": answer_in, "blocked": blocked}
    options |= {"work_limit": work_limit, "time_limit": time_limit}
    # A bad option raises now, and not at the first step of training.
    grade("#####\n#@$.#\n#####", None, **options)
    read = functools.partial(_level, notation, symbols)
    return Reward(name, read, Weights(**weights), **options)


def hanoi(
    *,
    answer_in: AnswerIn = "any",
    pegs: int = 3,
    variant: Variant = "classic",
    from_: End = None,
    to: End = None,
    name: str = "hanoi",
    **weights: float,
) -> Reward:
    """A reward for rows with `discs` or a `board`, and perhaps `pegs`, `variant`, `from` and `to`.

    The arguments of those names give what a row leaves out. The rest is as for `sokoban`.
    """
    Hanoi.of(1, {"pegs": pegs, "variant": variant}).grade(None, answer_in=answer_in)
    read = functools.partial(_tower, {"pegs": pegs, "variant": variant, "from": from_, "to": to})
    return Reward(name, read, Weights(**weights), answer_in=answer_in)


def _level(notation: Notation | None, symbols: str | None, row: Row) -> Sokoban:
    if row.get("board") is None:
        raise ValueError("a Sokoban reward needs the column board")
    notation = row.get("notation") or notation
    level = grade(row["board"], None, notation=notation, symbols=symbols).end
    return Sokoban(level, notation or level.notation)


def _tower(defaults: Row, row: Row) -> Hanoi:
    board = row.get("board")
    # `score` puts whatever is no row here, and verl's ground truths are often texts.
    if board is not None and str(board).isdecimal():
        return Hanoi.of(int(board), defaults)
    return Hanoi.of(row, defaults)
