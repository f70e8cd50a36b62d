"""Grading answers, and labelling states."""

from __future__ import annotations

import json
import operator
from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from typing import Any, Literal, NamedTuple, cast

from . import _native
from ._common import (
    GRADE_TIME_LIMIT,
    MEMORY_LIMIT,
    TIME_LIMIT,
    AnswerIn,
    FoundIn,
    Message,
    Metric,
    Notation,
    Record,
    one_of,
    reply_text,
)
from .level import Level, LevelLike, as_level

_NUMBERED = ("gym", "jumanji", "lmgame", "ragen")


class Grade(Record):
    """What an answer comes to.

    The distances take a search, which is made when the first of them is read, or the grade is
    pickled. One that cannot be proved within the limits is `None`.
    """

    status: Literal["solved", "unfinished", "illegal", "malformed"]
    message: str | None
    """What is wrong, unless the level was solved."""
    step: int | None
    """The number of the illegal action, from 1."""
    moves: int
    """The moves that were made."""
    pushes: int
    blocked: int
    """The blocked moves that were ignored."""
    found_in: FoundIn | None
    """How the answer was chosen."""
    read: str | None
    """Every action as it was read, in LURD, unless the answer is malformed."""

    def __init__(
        self, attempt: _native.Attempt, options: _native.Options | None, notation: Notation
    ) -> None:
        self.status, self.message, self.step, self.moves, self.pushes, self.blocked = (
            attempt.played()
        )
        self.found_in, self.read = attempt.reading()
        self._attempt, self._options, self._notation = attempt, options, notation

    @cached_property
    def _end(self) -> Level:
        return Level._of(self._attempt.end(), self._notation)

    @property
    def end(self) -> Level:
        """The state where the legal moves end, for the next turn. It takes no search."""
        return self._end

    # Not `cached_property`, which before Python 3.12 lets one thread search at a time.
    def _field(self, name: str) -> Any:
        if "_fields" not in vars(self):
            self._fields: dict[str, Any] = json.loads(self._attempt.measure(self._options))
        return self._fields[name]

    @property
    def excess(self) -> int | None:
        """The moves over the fewest, if the level was solved."""
        return cast("int | None", self._field("excess"))

    @property
    def distance_left(self) -> int | None:
        """The fewest moves from where the legal moves end, unless that is dead."""
        return cast("int | None", self._field("distance_left"))

    @property
    def dead(self) -> bool | None:
        """Whether the level is unsolvable from there."""
        return cast("bool | None", self._field("dead"))

    @property
    def fatal_step(self) -> int | None:
        """The number of the first action after which the level is unsolvable; 0 if it starts so."""
        return cast("int | None", self._field("fatal_step"))

    @property
    def fewest_moves(self) -> int | None:
        """The fewest moves from the start."""
        return cast("int | None", self._field("fewest_moves"))

    @property
    def credit(self) -> float | None:
        """1 only if solved, 0 if dead or malformed, else `1 - distance_left / fewest_moves` or 0."""
        return cast("float | None", self._field("credit"))

    def to_dict(self) -> dict[str, Any]:
        """Every field, those that take a search included."""
        self._field("status")
        return dict(self._fields)

    def __getstate__(self) -> dict[str, Any]:
        return {**Record.to_dict(self), "_fields": self.to_dict(), "_end": self.end}


class Label(NamedTuple):
    """A state and the truth about it."""

    level: Level
    distance: int | None
    """The fewest moves or pushes that solve it, or `None` if it is dead."""
    best: str
    """The first move of every shortest solution, such as `"ur"`."""
    offset: int
    """How many moves it is off the solution."""

    @property
    def board(self) -> str:
        """The state as XSB."""
        return self.level.board


def grade(
    level: LevelLike | Sequence[Sequence[str]],
    answer: str | Iterable[int] | Iterable[str] | Message | Iterable[Message] | None,
    *,
    notation: Notation | None = None,
    symbols: str | None = None,
    answer_in: AnswerIn = "any",
    blocked: Literal["illegal", "ignore"] = "illegal",
    stop_when_solved: bool = False,
    distances: bool = True,
    time_limit: float | None = GRADE_TIME_LIMIT,
    work_limit: float | None = None,
) -> Grade:
    """Grade a model's whole reply, a chat's last reply, or a list of actions. No reply raises.

    `notation` is that of the actions, and of `level` if that is text. Default: the level's own.
    `symbols` names the characters of a `level` that is text or rows, as in `"wall=X,edge=wall"`.
    `answer_in` demands that the answer stand in `<answer>` tags, or be `boxed` as in LaTeX.
    `blocked="ignore"` treats a blocked move as no move, and `stop_when_solved` ignores the moves
    after the win, as the training environments do. With `distances=False` there is never a search.
    `time_limit` is for all the searches together. `work_limit` is for each, and replaces its default.
    """
    if isinstance(level, Sequence) and not isinstance(level, str):
        level = "\n".join("".join(str(cell) or " " for cell in row) for row in level)
    if isinstance(level, str):
        level = Level(level, notation or "xsb", symbols=symbols)
    level = as_level(level)
    notation = notation or level._notation
    ignore = one_of("blocked", blocked, ("illegal", "ignore")) == "ignore"
    text = reply_text(answer, partial(_listed, notation))
    attempt = _native.Attempt(level._entry, notation, text, ignore, stop_when_solved, answer_in)
    if work_limit and time_limit is GRADE_TIME_LIMIT:
        time_limit = None
    options = _native.Options(time_limit, None, MEMORY_LIMIT, work_limit) if distances else None
    return Grade(attempt, options, notation)


def _listed(notation: Notation, actions: list[Any]) -> str:
    words = [
        str(action) if isinstance(action, str) else operator.index(action) for action in actions
    ]
    if notation not in _NUMBERED and not all(isinstance(word, str) for word in words):
        raise ValueError(f"{notation} has no numbered actions: pass one of {_NUMBERED} as notation")
    # The brackets keep a lone 44 from being read as two actions.
    return f"[{', '.join(map(str, words))}]" if words else ""


def label(
    level: LevelLike,
    *,
    metric: Metric = "moves",
    radius: int = 0,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: float | None = MEMORY_LIMIT,
) -> list[Label]:
    """Label the states of one shortest solution, in order, and then all within `radius` moves.

    The result is the same on every run. If a limit is reached it raises `LimitError`.
    """
    level = as_level(level)
    options = _native.Options(time_limit, None, memory_limit)
    labels = _native.label(
        level._entry, one_of("metric", metric, ("moves", "pushes")), radius, options
    )
    return [
        Label(Level._of(entry, level._notation), distance, best, offset)
        for entry, distance, best, offset in labels
    ]


def set_cache_limit(memory_limit: int) -> None:
    """Forget the tables kept by `grade` and the environments, and limit them. Default: 512 MiB."""
    _native.set_cache_limit(memory_limit)
