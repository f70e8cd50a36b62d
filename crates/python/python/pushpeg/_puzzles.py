"""Both puzzles as a model meets them: what it is told, what it sees, and what its reply comes to.

The prompts, the rewards and the text environments are each written once, over these two classes.
"""

from __future__ import annotations

import dataclasses
import functools
import operator
import re
import string
from collections.abc import Iterable, Mapping
from typing import Any

from . import _native, grading, hanoi
from ._common import AnswerIn, Notation, one_of
from .errors import LevelError
from .level import Level, Levels, as_levels
from .search import solve

Grade = grading.Grade | hanoi.Grade
Tower = int | str | Mapping[str, Any]
"""A Hanoi puzzle: its number of discs, its board, or a dict with the keys of a task's row."""
Towers = Tower | Iterable[Tower]

_THINGS = ("wall", "floor", "goal", "box", "box on a goal", "you", "you on a goal")
_SYMBOLS = {
    "xsb": "# .$*@+",
    "reasoning-gym": "+-X@$*%",
    "ragen": "#_OX√PS",
    "textarena": "#_OX√PS",
    "lmgame": "# ?$*@+",
}
_ARRAYS = {
    "gym": "In room_fixed, 0 is wall, 1 floor and 2 a goal. "
    "In room_state, 3 is a box on a goal, 4 any other box and 5 you.",
    "jumanji": "In fixed_grid, 0 is floor, 1 wall and 2 a goal. "
    "In variable_grid, 3 is you and 4 a box.",
}
_WORDS = "Write each move as up, down, left or right, with commas between the moves."
_MOVES = {
    "reasoning-gym": "Write each move as the capital first letter of up, down, left or right.",
    "ragen": "Write each move as Up, Down, Left or Right, with || between the moves.",
    "textarena": "Write each move as up, down, left or right, in square brackets of its own.",
    "gym": "Write the moves as a list of numbers, using 1 to 4 for up, down, left and right.",
    "jumanji": "Write the moves as a list of numbers, using 0 to 3 for up, right, down and left.",
}
_VARIANTS = {
    "classic": "",
    "cyclic": " A disc may only go to the next peg in the alphabet, or from the last peg to A.",
    "adjacent": " A disc may only go to a peg whose letter is next to that of its own.",
}
_MOVE = re.compile(r"([A-P])->([A-P])")
_STACK = re.compile(r"\b([A-P]): *\[([\d, ]*)\]")


def answer_form(answer_in: AnswerIn) -> str:
    """The sentence that asks for an answer where `answer_in` looks for it."""
    if one_of("answer_in", answer_in, ("any", "tags", "boxed")) == "boxed":
        return "End your reply with the moves, and nothing else, inside \\boxed{}."
    return "End your reply with the moves, and nothing else, between <answer> and </answer>."


def length(grade: Grade) -> int:
    """The actions that an answer spent: its moves, and any that waited, was blocked or was illegal.

    If those were free, a reply could try every direction for nothing.
    """
    if grade.status == "illegal" and grade.step:
        return grade.step
    return len(grade.read or "") if isinstance(grade, grading.Grade) else grade.moves


@dataclasses.dataclass(frozen=True)
class Sokoban:
    """A level, and the notation of its board and its actions."""

    level: Level
    notation: Notation

    @classmethod
    def each(cls, levels: Levels, notation: Notation) -> list[Sokoban]:
        """`levels`, to be shown in `notation`. A text among them is in that notation, or XSB."""
        one_of("notation", notation, [*_SYMBOLS, *_ARRAYS])
        if isinstance(levels, str):
            levels = [levels]
        if isinstance(levels, Iterable) and not hasattr(levels, "ndim"):
            levels = [_read(each, notation) if isinstance(each, str) else each for each in levels]
        return [cls(level, notation) for level in as_levels(levels)]

    @property
    def board(self) -> str:
        return self.level.to_text(self.notation)

    @property
    def rules(self) -> str:
        legend = _ARRAYS.get(self.notation) or "On the board:\n" + "\n".join(
            f"{'a space' if symbol == ' ' else symbol} = {thing}"
            for symbol, thing in zip(_SYMBOLS[self.notation], _THINGS, strict=True)
        )
        return (
            "Solve this Sokoban puzzle in as few moves as you can: get every box onto a goal. "
            "A move takes you one square, and pushes a box that is in your way one square further. "
            "You cannot pull a box, walk into a wall, or push a box into a wall or another box."
            f"\n\n{legend}"
        )

    @property
    def move_form(self) -> str:
        return _MOVES.get(self.notation, _WORDS)

    def columns(self) -> dict[str, Any]:
        return {"board": self.board, "notation": self.notation}

    def grade(self, reply: Any, **options: Any) -> grading.Grade:
        return grading.grade(self.level, reply, notation=self.notation, **options)

    def fewest_moves(self, options: Mapping[str, Any]) -> int | None:
        """The optimum, if it is proved within the limits among the `options` of `grade`."""
        return _fewest_moves(self.level.board, options["time_limit"], options["work_limit"])

    def after(self, grade: Any) -> Sokoban:
        return Sokoban(grade.end, self.notation)


@functools.lru_cache(maxsize=1 << 16)
def _fewest_moves(board: str, time_limit: float | None, work_limit: float | None) -> int | None:
    # A search of its own, since what `grade` can prove depends on what it was asked before.
    outcome = solve(board, optimal="moves", time_limit=time_limit, work_limit=work_limit)
    return outcome.moves if outcome.optimal else None


def _read(text: str, notation: Notation) -> Level:
    # TextArena's observations repeat the game so far, and the last board is the one in play.
    text = text.rpartition("Current Board:")[2]
    # No text is one level in XSB and another in a second notation, so this is no guess.
    try:
        return Level(text, notation)
    except LevelError as error:
        try:
            return Level(text)
        except LevelError:
            raise error from None


@dataclasses.dataclass(frozen=True)
class Hanoi:
    """A Hanoi puzzle. `start` and `goal` have each disc's peg, smallest first."""

    pegs: int
    variant: hanoi.Variant
    start: str
    goal: str

    @classmethod
    def of(cls, tower: Tower, defaults: Mapping[str, Any]) -> Hanoi:
        """`tower`, with `defaults` for the keys that it lacks."""
        if not isinstance(tower, Mapping):
            tower = {"board" if isinstance(tower, str) else "discs": tower}
        own = {key.rstrip("_"): value for key, value in tower.items() if value is not None}
        shown = _read_stacks(own["board"]) if "board" in own and "from" not in own else {}
        given = {key: value for key, value in defaults.items() if value is not None} | shown | own
        if "discs" not in given:
            raise ValueError("a Hanoi puzzle needs its discs or its board")
        pegs, variant = operator.index(given.get("pegs", 3)), given.get("variant", "classic")
        ends = hanoi._end(given.get("from")), hanoi._end(given.get("to"))
        return cls(pegs, variant, *_native.Puzzle(given["discs"], pegs, variant, *ends).ends())

    @classmethod
    def each(cls, towers: Towers, defaults: Mapping[str, Any]) -> list[Hanoi]:
        if isinstance(towers, str | Mapping) or not isinstance(towers, Iterable):
            return [cls.of(towers, defaults)]
        return [cls.of(tower, defaults) for tower in towers]

    @property
    def board(self) -> str:
        return self._stacks(self.start)

    @property
    def rules(self) -> str:
        return (
            "Solve this Tower of Hanoi puzzle in as few moves as you can. "
            "A move takes the top disc of one peg and puts it on another, never on a smaller disc."
            f"{_VARIANTS[self.variant]}\n\n"
            "Each peg is shown with its discs, from the bottom to the top. Disc 1 is the smallest. "
            f"The goal is:\n\n```\n{self._stacks(self.goal)}\n```"
        )

    @property
    def move_form(self) -> str:
        return "Write each move on a line of its own as X -> Y, which takes a disc from peg X to Y."

    def columns(self) -> dict[str, Any]:
        puzzle = {"discs": len(self.start), "pegs": self.pegs, "variant": self.variant}
        return {"board": self.board, **puzzle, "from": self.start, "to": self.goal}

    def grade(self, reply: Any, **options: Any) -> hanoi.Grade:
        options |= {
            "pegs": self.pegs,
            "variant": self.variant,
            "from_": self.start,
            "to": self.goal,
        }
        return hanoi.grade(len(self.start), reply, **options)

    def fewest_moves(self, options: Mapping[str, Any]) -> int | None:
        return self.grade(None, **options).fewest_moves

    def after(self, grade: Any) -> Hanoi:
        state = self.start
        for source, target in _MOVE.findall(grade.read)[: grade.moves]:
            # The first disc that is on a peg is the smallest there, and so the top one.
            state = state.replace(source, target, 1)
        return dataclasses.replace(self, start=state)

    def _stacks(self, state: str) -> str:
        return "\n".join(
            f"{peg}: {[disc for disc in range(len(state), 0, -1) if state[disc - 1] == peg]}"
            for peg in string.ascii_uppercase[: self.pegs]
        )


def _read_stacks(text: str) -> dict[str, Any]:
    """The last board in `text`, since TextArena's observations repeat the game so far."""
    stacks: dict[str, list[int]] = {}
    for peg, discs in _STACK.findall(text):
        if peg in stacks:
            stacks = {}
        stacks[peg] = [int(disc) for disc in discs.replace(",", " ").split()]
    if not stacks or sorted(stacks) != list(string.ascii_uppercase[: len(stacks)]):
        raise ValueError('a Hanoi board has a line for each peg from A, such as "A: [3, 2, 1]"')
    return {"discs": sum(map(len, stacks.values())), "pegs": len(stacks), "from": stacks}


Puzzle = Sokoban | Hanoi
