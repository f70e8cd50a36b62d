"""Prompts for training and evaluating models, as the rows of a data set.

A row has `prompt`, `fewest_moves`, and the columns that `pushpeg.rewards` and the `grade` commands
take, `board` among them. Every value is plain data.
"""

from __future__ import annotations

from typing import Any

from ._common import AnswerIn, Notation
from ._puzzles import Hanoi, Puzzle, Sokoban, Towers, answer_form
from .errors import LevelError
from .hanoi import End, Variant
from .level import Levels

__all__ = ["hanoi", "sokoban"]

Row = dict[str, Any]


def sokoban(
    levels: Levels,
    notation: Notation = "xsb",
    *,
    answer_in: AnswerIn = "tags",
    chat: bool = False,
    work_limit: float | None = 60.0,
    time_limit: float | None = None,
) -> list[Row]:
    """A row for each level: `prompt`, `board`, `notation` and `fewest_moves`.

    `notation` is that of the board and of the moves asked for: any but `pddl`. `answer_in` is where
    the prompt asks for the answer, and with `chat` the prompt is a list of one message.
    `fewest_moves` is `None` unless it is proved within the limits. A level that is found to be
    unsolvable raises `LevelError`.
    """
    form, rows = answer_form(answer_in), []
    for index, puzzle in enumerate(Sokoban.each(levels, notation)):
        start = puzzle.grade(None, work_limit=work_limit, time_limit=time_limit)
        if start.dead:
            raise LevelError(f"the level at index {index} cannot be solved")
        rows.append(_row(puzzle, start.fewest_moves, form, chat))
    return rows


def hanoi(
    discs: Towers,
    *,
    pegs: int = 3,
    variant: Variant = "classic",
    from_: End = None,
    to: End = None,
    answer_in: AnswerIn = "tags",
    chat: bool = False,
) -> list[Row]:
    """A row for each puzzle: `prompt`, `board`, `discs`, `pegs`, `variant`, `from`, `to` and
    `fewest_moves`, which is `None` if its proof needs too large a search.

    `discs` is one puzzle or many. Each is a number of discs, a board, or a dict with some of those
    keys, such as `{"discs": 3, "from": "BAC"}`. The other arguments give what a puzzle leaves out.
    `answer_in` and `chat` are as for `sokoban`.
    """
    form = answer_form(answer_in)
    puzzles = Hanoi.each(discs, {"pegs": pegs, "variant": variant, "from": from_, "to": to})
    return [_row(puzzle, puzzle.grade(None).fewest_moves, form, chat) for puzzle in puzzles]


def _row(puzzle: Puzzle, fewest_moves: int | None, form: str, chat: bool) -> Row:
    # It shows no sample answer, which a model could copy and be paid for.
    text = (
        f"{puzzle.rules}\n\nThe board is:\n\n```\n{puzzle.board}\n```\n\n{puzzle.move_form} {form}"
    )
    prompt = [{"role": "user", "content": text}] if chat else text
    return {"prompt": prompt, **puzzle.columns(), "fewest_moves": fewest_moves}
