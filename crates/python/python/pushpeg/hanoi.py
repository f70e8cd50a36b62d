"""The Tower of Hanoi.

A puzzle has `discs`, 3 to 16 `pegs`, a `variant`, and runs from `from_` to `to`: by default from a
tower on the first peg to one on the last. Each end is one peg, for a tower, or a peg for each disc,
smallest first, as in `"AAB"` or `[1, 1, 2]`, or the stacks, as in `[[2, 1], [3], []]` or
`{"A": [2, 1], "B": [3]}`. Pegs' numbers count from 1, unless either end has a 0.

Three pegs, and towers under the classic rules, take a formula at any size. All else takes a search
within `memory_limit`.
"""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple, overload

from . import _native
from ._common import AnswerIn, Format, FoundIn, Message, Record, framed, reply_text

__all__ = ["Grade", "Move", "Solution", "count", "grade", "solve"]

Variant = Literal["classic", "cyclic", "adjacent"]
Stacks = Sequence[Sequence[int]] | Mapping[str, Sequence[int]] | Mapping[int, Sequence[int]]
End = str | int | Sequence[str] | Sequence[int] | Stacks | None
Notation = Literal["arrow", "sentence", "triples", "json", "reasoning-gym"]

_MEMORY_LIMIT = 256 << 20
# A notebook keeps its pictures, so a longer solution is shown as text.
_MOST_MOVES_SHOWN = 5000


class Move(NamedTuple):
    """One disc going from one peg to another. Disc 1 is the smallest, and pegs are letters."""

    disc: int
    from_: str
    to: str

    def __str__(self) -> str:
        return f"{self.from_} -> {self.to}"


class Solution:
    """The moves of a solution, each worked out when it is asked for.

    It can be iterated at any size, and indexed up to 127 discs. `str` gives a move to a line.
    In Jupyter it shows a player.
    """

    def __init__(
        self, puzzle: tuple[int, int, str, str | None, str | None], memory_limit: int
    ) -> None:
        self._arguments = (puzzle, memory_limit)
        self._solution = _native.Puzzle(*puzzle).solve(memory_limit)

    @property
    def count(self) -> int:
        """The number of moves. Unlike `len`, it has no limit."""
        return self._solution.count()

    @property
    def optimal(self) -> bool:
        """Whether it is proved the shortest. A tower on five pegs or more is only the best known."""
        return self._solution.is_optimal()

    def actions(self, notation: Notation = "arrow") -> str:
        """The moves as text. `reasoning-gym` is `sentence`. Past 4,194,304, raise `LimitError`."""
        return self._solution.text("sentence" if notation == "reasoning-gym" else notation)

    def state_after(self, moves: int) -> str:
        """Each disc's peg, smallest first, after that many moves."""
        return self._solution.state_after(moves)

    def render(self, format: Format = "gif", width: int | None = None) -> bytes:
        """The content of a picture file, at most `width` pixels across."""
        return self._solution.render(format, width)

    def _repr_html_(self) -> str | None:
        is_shown = self.count <= _MOST_MOVES_SHOWN and self._arguments[0][0] <= 64
        return framed(self.render("html")) if is_shown else None

    def __iter__(self) -> Iterator[Move]:
        return (Move(*move) for move in self._solution.moves_after(0))

    def __len__(self) -> int:
        return self.count

    def __bool__(self) -> bool:
        return self.count > 0

    @overload
    def __getitem__(self, index: int) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> list[Move]: ...
    def __getitem__(self, index: int | slice) -> Move | list[Move]:
        if isinstance(index, slice):
            return [self[each] for each in range(self.count)[index]]
        return Move(*next(self._solution.moves_after(range(self.count)[index])))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Solution) and self._arguments[0] == other._arguments[0]

    def __hash__(self) -> int:
        return hash(self._arguments[0])

    def __str__(self) -> str:
        return self.actions()

    def __repr__(self) -> str:
        # Python refuses to print a number of over 4,300 digits.
        bits = self.count.bit_length()
        return f"<Solution of {self.count if bits < 1000 else f'over 2**{bits - 1}'} moves>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Solution, self._arguments


class Grade(Record):
    """What an answer comes to. A distance that needs too large a search is `None`."""

    status: Literal["solved", "unfinished", "illegal", "malformed"]
    message: str | None
    """What is wrong, unless the puzzle was solved."""
    step: int | None
    """The number of the first illegal or malformed move, from 1."""
    moves: int
    """The legal moves that were made."""
    excess: int | None
    """The moves over the fewest, if the puzzle was solved."""
    distance_left: int | None
    """The fewest moves from where the legal moves end."""
    fewest_moves: int | None
    """The fewest moves from the start."""
    credit: float | None
    """1 only if solved, 0 if malformed, and else `1 - distance_left / fewest_moves` or 0."""
    found_in: FoundIn | None
    """How the answer was chosen."""
    read: str | None
    """Every move as it was read, as in `A->B, A->C (disc 2)`, unless the answer is malformed."""


def solve(
    discs: int,
    *,
    pegs: int = 3,
    variant: Variant = "classic",
    from_: End = None,
    to: End = None,
    memory_limit: int = _MEMORY_LIMIT,
) -> Solution:
    """The shortest solution, or raise `LimitError` if it needs too large a search."""
    return Solution((discs, pegs, variant, _end(from_), _end(to)), memory_limit)


def count(
    discs: int,
    *,
    pegs: int = 3,
    variant: Variant = "classic",
    from_: End = None,
    to: End = None,
    memory_limit: int = _MEMORY_LIMIT,
) -> int:
    """The number of moves that `solve` gives."""
    return _native.Puzzle(discs, pegs, variant, _end(from_), _end(to)).count(memory_limit)


def grade(
    discs: int,
    answer: str | Message | Iterable[Move | Sequence[int | str] | str | Message] | None,
    *,
    pegs: int = 3,
    variant: Variant = "classic",
    from_: End = None,
    to: End = None,
    answer_in: AnswerIn = "any",
    memory_limit: int = _MEMORY_LIMIT,
) -> Grade:
    """Grade a model's whole reply, a chat's last reply, or a list of moves. No reply raises.

    `answer_in` demands that the answer stand in `<answer>` tags, or be `boxed` as in LaTeX.
    """
    puzzle = _native.Puzzle(discs, pegs, variant, _end(from_), _end(to))
    if isinstance(answer, Solution):
        answer = answer.actions()
    text = reply_text(answer, lambda moves: "\n".join(map(_line, moves)))
    fields = puzzle.grade(text, answer_in, memory_limit)
    return Grade(dict(zip(Grade.__annotations__, fields, strict=True)))


def _line(move: Iterable[int | str]) -> str:
    return str(move) if isinstance(move, str | Mapping) else f"({', '.join(map(str, move))})"


def _end(end: End) -> str | None:
    if end is None or isinstance(end, str):
        return end
    if isinstance(end, Mapping):
        return ", ".join(f"{peg}: {_end(stack)}" for peg, stack in end.items())
    if isinstance(end, Iterable):
        parts = (_end(part) if isinstance(part, Iterable) else part for part in end)
        return f"[{', '.join(map(str, parts))}]"
    return str(operator.index(end))
