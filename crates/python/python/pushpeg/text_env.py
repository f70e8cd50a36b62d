"""Games of many turns for language models: `pushpeg/SokobanText-v0` and `pushpeg/HanoiText-v0`."""

from __future__ import annotations

import string
from collections.abc import Mapping, Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector.utils import create_shared_memory

from ._common import AnswerIn, Notation, one_of
from ._puzzles import Grade, Hanoi, Puzzle, Sokoban, Towers, answer_form, length
from .design import generate
from .env import DEAD, UNKNOWN, Info
from .hanoi import End, Variant
from .level import Levels
from .rewards import Weights

_CHARACTERS = string.ascii_letters + string.digits + string.punctuation + " \n√"
_SPARE_CHARACTERS = 4096


class _AnyText(spaces.Text):
    """Holds every text, since a model may say anything. Its limits only shape the samples."""

    def contains(self, x: Any) -> bool:
        return isinstance(x, str)


class _Board(spaces.Text):
    """Text that is kept out of shared memory, from which Gymnasium reads only the first, blank text."""


@create_shared_memory.register(_Board)
def _refuse_shared_memory(*_: Any, **__: Any) -> Any:
    # `AsyncVectorEnv` turns this into advice to pass `shared_memory=False`.
    raise gymnasium.error.CustomSpaceError("boards cannot go through shared memory")


class TextEnv(gymnasium.Env[str, str]):
    """What both games share. An observation is the board, and an action is a model's whole reply.

    A reply may hold many moves, which are made up to the first illegal one. A `malformed` reply makes
    none. A turn earns what it adds to the reward that `pushpeg.rewards` gives for all the moves so
    far, where each turn that was illegal or had no move counts as one move more. So an episode's
    rewards add up to 1 only for a shortest solution with no fault, and no detour ever pays.

    An episode ends when the puzzle is solved, or after `max_episode_steps` turns: by default 120 for
    Sokoban and 300 for Hanoi. `gymnasium.make_vec` runs many games. In its `"async"` mode, pass
    `vector_kwargs={"shared_memory": False}`.

    `info` has `prompt`, which is what to tell the model next: at first the rules, later what its
    reply did, and then the board. It has the `moves` so far, `dead`, and the exact `distance` in
    moves, which is `DEAD` (-1) if the position is dead and `UNKNOWN` (-2) if it is not proved in time.
    After a step it also has `is_success`, and the reply's `status` and `message`. After a reset it
    has `level`.

    Args:
        answer_in: Where the answer must stand, as for `pushpeg.grade`.
        max_moves_per_turn: A reply that makes more is refused as `malformed`. Default: no limit.
        rewards: The `solved` and `progress` of `pushpeg.rewards.Weights`.
        render_mode: `"ansi"`.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        puzzles: Sequence[Puzzle],
        options: Mapping[str, Any],
        *,
        answer_in: AnswerIn = "any",
        max_moves_per_turn: int | None = None,
        rewards: Mapping[str, float] | None = None,
        render_mode: str | None = None,
    ) -> None:
        if not puzzles:
            raise ValueError("an environment needs at least one level")
        if max_moves_per_turn is not None and max_moves_per_turn < 1:
            raise ValueError("max_moves_per_turn must be above 0, or None for no limit")
        for name in rewards or {}:
            one_of("a key of rewards", name, ("solved", "progress"))
        self.render_mode = render_mode and one_of("render_mode", render_mode, ["ansi"])
        self._puzzles, self._options = puzzles, {**options, "answer_in": answer_in}
        self._answer_form, self._most_moves = answer_form(answer_in), max_moves_per_turn
        self._allowance = {None: "as many moves as you like", 1: "one move"}.get(
            max_moves_per_turn, f"up to {max_moves_per_turn} moves"
        )
        self._weights = Weights(**(rewards or {}))
        self._puzzle: Puzzle | None = None
        # A Hanoi board's length changes in play, and a reset may bring a larger puzzle.
        longest = _SPARE_CHARACTERS + max(len(puzzle.board) for puzzle in puzzles)
        self.observation_space = _Board(longest, charset=_CHARACTERS)
        self.action_space = _AnyText(1024, min_length=0, charset=_CHARACTERS)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[str, Info]:
        """Start an episode. `options={"level": ...}` picks one by its index, or gives a new one.

        `info["level"]` is the index, or -1.
        """
        super().reset(seed=seed)
        if unknown := (options or {}).keys() - {"level"}:
            raise ValueError(f"unknown options for reset: {sorted(unknown)}")
        level, count = (options or {}).get("level"), len(self._puzzles)
        if level is None:
            level = self.np_random.integers(count)
        if not isinstance(level, int | np.integer):
            index, puzzle = -1, self._read(level)
        elif 0 <= level < count:
            index, puzzle = int(level), self._puzzles[int(level)]
        else:
            raise ValueError(f"there is no level {level}: they are 0 to {count - 1}")
        if puzzle.board not in self.observation_space:
            raise ValueError("the board is too large for the observations: give it at the start")
        start = puzzle.grade(None, **self._options)
        self._puzzle, self._distance = puzzle, _distance(start)
        self._fewest = puzzle.fewest_moves(self._options)
        self._moves, self._length, self._earned, self._is_solved = 0, 0, 0.0, False
        rules = (
            f"{puzzle.rules}\n\nIn each turn, make {self._allowance}; then you will see the new board. "
            f"{puzzle.move_form} {self._answer_form}"
        )
        return puzzle.board, {"level": index, **self._info(puzzle, rules)}

    def step(self, action: Any) -> tuple[str, float, bool, bool, Info]:
        """Play a reply, which is a text or a list of chat messages. No reply raises."""
        if self._puzzle is None or self._is_solved:
            raise gymnasium.error.ResetNeeded("there is no game in play: call reset")
        grade = self._puzzle.grade(action, **self._options)
        status, message = grade.status, grade.message or ""
        if status == "unfinished" and not grade.moves:
            status, message = "malformed", "the reply has no move"
        elif self._most_moves and length(grade) > self._most_moves:
            status, message = "malformed", f"a turn may have {self._allowance}"
        self._length += 1 if status == "malformed" else length(grade)
        before = self._earned
        if status == "malformed":
            news = f"No move was made: {message}. {self._answer_form}"
        else:
            self._play(self._puzzle, grade)
            news = f"Moves made: {grade.moves}."
            if status == "illegal":
                news += f" The next was illegal: {message}."
        info = {"is_success": self._is_solved, "status": status, "message": message}
        info |= self._info(self._puzzle, news + " The puzzle is solved." * self._is_solved)
        return self._puzzle.board, self._earned - before, self._is_solved, False, info

    def render(self) -> Any:
        """The board, if there is a `render_mode`."""
        return self._puzzle.board if self.render_mode and self._puzzle else None

    def _read(self, level: Any) -> Puzzle:
        raise NotImplementedError

    def _play(self, puzzle: Puzzle, grade: Grade) -> None:
        self._puzzle, self._distance = puzzle.after(grade), _distance(grade)
        self._moves += grade.moves
        self._is_solved = self._distance == 0
        if self._is_solved:
            self._earned = self._weights.of_solution(self._length, self._fewest)
        else:
            self._earned = self._weights.of_progress(grade.distance_left, self._fewest)

    def _info(self, puzzle: Puzzle, news: str) -> Info:
        return {
            "prompt": f"{news}\n\nThe board is:\n\n```\n{puzzle.board}\n```",
            "distance": self._distance,
            "dead": self._distance == DEAD,
            "moves": self._moves,
        }


def _distance(grade: Grade) -> int:
    if grade.distance_left is not None:
        return grade.distance_left
    return DEAD if getattr(grade, "dead", False) else UNKNOWN


class SokobanTextEnv(TextEnv):
    """Sokoban in text. `TextEnv` has the rules and the other settings.

    Args:
        levels: The levels that episodes are drawn from, or the `Path` of their file.
        generator: Without `levels`: arguments for `pushpeg.generate`, whose `count` is 100 by default.
        notation: That of the boards and the moves. A level given as text may also be XSB.
        work_limit: The counted work of each search for a distance. Default: about 10 seconds' worth.
        time_limit: The seconds for one turn's searches. Default: none, so the clock decides nothing.
    """

    def __init__(
        self,
        levels: Levels | None = None,
        *,
        generator: dict[str, Any] | None = None,
        notation: Notation = "xsb",
        work_limit: float | None = 10.0,
        time_limit: float | None = None,
        **settings: Any,
    ) -> None:
        if levels is not None and generator is not None:
            raise ValueError("give levels or generator, not both")
        if levels is None:
            levels = generate(**{"count": 100, **(generator or {})})
        self._notation = notation
        limits = {"work_limit": work_limit, "time_limit": time_limit}
        super().__init__(Sokoban.each(levels, notation), limits, **settings)

    def _read(self, level: Any) -> Puzzle:
        return Sokoban.each([level], self._notation)[0]


class HanoiTextEnv(TextEnv):
    """The Tower of Hanoi in text. `TextEnv` has the rules and the other settings.

    The puzzles that episodes are drawn from are given as for `pushpeg.tasks.hanoi`.
    """

    def __init__(
        self,
        discs: Towers = 3,
        *,
        pegs: int = 3,
        variant: Variant = "classic",
        from_: End = None,
        to: End = None,
        **settings: Any,
    ) -> None:
        self._defaults = {"pegs": pegs, "variant": variant, "from": from_, "to": to}
        super().__init__(Hanoi.each(discs, self._defaults), {}, **settings)

    def _read(self, level: Any) -> Puzzle:
        return Hanoi.of(level, self._defaults)
