"""Levels: reading, writing, playing and drawing them."""

from __future__ import annotations

import enum
import json
import os
import warnings
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._common import ArrayNotation, Format, Notation, Square, codes
from .errors import LevelError

_Heading = tuple[str | None, str | None, tuple[str, ...]]
"""What a file says of itself: its title, its author and its notes."""


class Tile(enum.IntEnum):
    """The numbers in a grid. They are gym-sokoban's, with 6 added."""

    WALL = 0
    FLOOR = 1
    GOAL = 2
    BOX_ON_GOAL = 3
    BOX = 4
    WORKER = 5
    WORKER_ON_GOAL = 6


class Level:
    """A valid board, which cannot change. A state in play is a `Level` too: see `play`.

    Levels are equal if their boards are. A square is `(row, column)`, from 0.
    """

    __slots__ = ("_entry", "_heading", "_notation")

    def __init__(
        self, text: str, notation: Notation = "xsb", *, symbols: str | None = None
    ) -> None:
        """The same as `Level.parse`."""
        self._entry = _native.Entry(text, notation, symbols)
        self._notation = notation
        self._heading: _Heading | None = None

    @classmethod
    def _of(
        cls, entry: _native.Entry, notation: Notation = "xsb", heading: _Heading | None = None
    ) -> Level:
        level = cls.__new__(cls)
        level._entry, level._notation, level._heading = entry, notation, heading
        return level

    @classmethod
    def parse(cls, text: str, notation: Notation = "xsb", *, symbols: str | None = None) -> Level:
        """Read the one level in `text`, which may have prose round it, or raise `LevelError`.

        `symbols` names the board's own characters, as in `"wall=X,goal=G,edge=wall"`.
        """
        return cls(text, notation, symbols=symbols)

    @classmethod
    def from_arrays(
        cls, fixed: ArrayLike, state: ArrayLike | None = None, notation: ArrayNotation = "gym"
    ) -> Level:
        """Read gym-sokoban's `room_fixed` and `room_state`, or Jumanji's two grids.

        One array alone is an observation: a grid of `Tile` numbers, or with `notation="jumanji"` that
        project's `grid`, whose last axis holds the variable grid and then the fixed one.
        """
        arrays = [codes(array) for array in (fixed, state) if array is not None]
        if state is None and notation == "jumanji" and arrays[0].shape[2:] == (2,):
            arrays = [codes(arrays[0][..., layer]) for layer in (1, 0)]
        for array in arrays:
            if array.ndim != 2:
                raise LevelError(f"a board has two axes, not the shape {array.shape}")
        under = arrays[0] if len(arrays) == 2 else None
        return cls._of(_native.Entry.from_arrays(under, arrays[-1], notation), notation)

    @property
    def board(self) -> str:
        """The board as XSB, which is also what `str` gives."""
        return self.to_text()

    @property
    def notation(self) -> Notation:
        """The notation that it was read in. `grade` expects that notation's actions."""
        return self._notation

    @property
    def title(self) -> str | None:
        """Its name in the file that it was read from."""
        return self._entry.title()

    @property
    def author(self) -> str | None:
        """Its author, or else the file's."""
        return self._entry.author()

    @property
    def solutions(self) -> list[str]:
        """The saved move lists that solve it, as forward LURD. A generated level has a shortest."""
        return self._entry.solutions()

    @property
    def height(self) -> int:
        """The number of rows."""
        return self._entry.shape()[0]

    @property
    def width(self) -> int:
        """The number of columns."""
        return self._entry.shape()[1]

    @property
    def worker(self) -> Square:
        """Where the worker is."""
        return self._entry.worker()

    @property
    def boxes(self) -> list[Square]:
        """Where the boxes are, row by row."""
        return self._entry.boxes()

    @property
    def goals(self) -> list[Square]:
        """Where the goals are, row by row."""
        return self._entry.goals()

    @property
    def is_solved(self) -> bool:
        """Whether every box is on a goal."""
        return self.boxes == self.goals

    @property
    def fingerprint(self) -> str:
        """A name that ignores rotation, mirroring, decoration and the worker's free walking."""
        return self._entry.fingerprint()

    def to_text(self, notation: Notation = "xsb") -> str:
        """The board in any notation."""
        return self._entry.text(notation)

    def to_grid(self) -> NDArray[np.uint8]:
        """The board as `Tile` numbers, with the outside as wall, as the environments show it."""
        return self._shaped(self._entry.grid())

    def to_arrays(
        self, notation: ArrayNotation = "gym"
    ) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
        """gym-sokoban's `room_fixed` and `room_state`, or Jumanji's two grids."""
        fixed, state = self._entry.arrays(notation)
        return self._shaped(fixed), self._shaped(state)

    def _shaped(self, data: bytes) -> NDArray[np.uint8]:
        return np.frombuffer(data, np.uint8).reshape(self._entry.shape()).copy()

    def play(self, moves: str) -> Level:
        """The state after `moves`, in LURD or any usual wording, or raise `MovesError`."""
        return Level._of(self._entry.play(moves), self._notation)

    def actions(self, moves: str, notation: Notation) -> str | list[int] | list[str]:
        """`moves` from this state as the users of `notation` submit them."""
        actions: str | list[int] | list[str] = json.loads(self._entry.actions(moves, notation))
        return actions

    def turned(self, degrees: int = 90, *, mirror: bool = False) -> Level:
        """The level with left and right swapped if `mirror`, and then turned clockwise.

        Its saved moves turn with it. If some cannot be read, it raises `MovesError`.
        """
        if degrees % 90:
            raise ValueError(f"degrees must be a multiple of 90, not {degrees}")
        return Level._of(
            self._entry.transformed(mirror, degrees // 90 % 4), self._notation, self._heading
        )

    def render(self, format: Format = "svg", moves: str = "", width: int | None = None) -> bytes:
        """The content of a picture file, at most `width` pixels across. GIF and HTML play `moves`."""
        return self._entry.render(moves, format, width)

    def _repr_svg_(self) -> str:
        return self.render("svg", width=min(32 * self.width, 800)).decode()

    def __str__(self) -> str:
        return self.board

    def __repr__(self) -> str:
        return f"Level({self.board!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Level) and self._entry == other._entry

    def __hash__(self) -> int:
        return hash(self._entry)

    def __deepcopy__(self, memo: dict[int, Any]) -> Level:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        # Only PDDL holds the names that a plan for the problem must use.
        kept: Notation = "pddl" if self._entry.has_pddl_names() else "xsb"
        notes: tuple[Any, ...] = (self.title, self.author, [], self._entry.saved(), self._heading)
        return _unpickle, (self.to_text(kept), kept, self._notation, *notes)


def _unpickle(
    text: str,
    kept: Notation,
    notation: Notation,
    title: str | None,
    author: str | None,
    solutions: list[str],
    saved: str | None = None,
    heading: _Heading | None = None,
) -> Level:
    """Stored pickles name this function, so it keeps its arguments. `saved` outranks `solutions`."""
    entry = _native.Entry(text, kept).with_notes(title, author, solutions)
    return Level._of(entry.with_saved(saved) if saved else entry, notation, heading)


LevelLike = Level | str | NDArray[Any]
"""A level, its text, or its grid."""
Levels = LevelLike | Iterable[LevelLike] | os.PathLike[str]
"""One level or many. A `Path` stands for the levels of its file or folder."""


def as_level(level: LevelLike, notation: Notation = "xsb") -> Level:
    """A level as it is, or the level in a text or a grid."""
    if isinstance(level, Level):
        return level
    if isinstance(level, str):
        return Level(level, notation)
    if isinstance(level, np.ndarray):
        return Level.from_arrays(level, notation="jumanji" if level.ndim == 3 else "gym")
    raise TypeError(f"expected a Level, its text or its grid, not {type(level).__name__}")


def as_levels(levels: Levels) -> list[Level]:
    """One level, or any number, as a list."""
    if isinstance(levels, os.PathLike):
        return read(levels)
    if isinstance(levels, Level | str) or (isinstance(levels, np.ndarray) and levels.ndim == 2):
        return [as_level(levels)]
    return [as_level(level) for level in levels]


def read(
    path: str | os.PathLike[str],
    notation: Notation = "xsb",
    *,
    symbols: str | None = None,
    skip_invalid: bool = False,
) -> list[Level]:
    """Read the levels of a file or a folder, in any encoding. `xsb` covers XSB, SOK and SLC.

    `symbols` names the file's own characters, as in `"wall=X,goal=G"`. An invalid level raises
    `LevelError`, unless `skip_invalid` leaves it out. A screenshot is a file of one level, and raises
    `UnsureError` if its reading is in doubt.
    """
    files, remarks = _native.read(path, notation, symbols, skip_invalid)
    for remark in remarks:
        warnings.warn(remark, stacklevel=2)
    levels = []
    for (title, author, notes), entries in files:
        heading = (title, author, tuple(notes))
        levels += [Level._of(entry, notation, heading) for entry in entries]
    return levels


def write(
    path: str | os.PathLike[str], levels: Levels, notation: Notation = "xsb", *, force: bool = False
) -> None:
    """Replace a file with levels, in one step, as UTF-8. They keep what their own files said.

    In `xsb` notation the extensions `.xsb` and `.slc` give those formats. Any other gives SOK, which
    alone keeps the levels' `solutions`. The other notations hold only boards. A warning counts what
    the format cannot hold. If the old file has boards, solutions, notes or titles that the new one
    would lack, it raises `OverwriteError`, unless `force` allows that.
    """
    for remark in _native.write(path, *with_headings(levels), notation, force):
        warnings.warn(remark, stacklevel=2)


def with_headings(levels: Levels) -> tuple[list[tuple[_native.Entry, int | None]], list[_Heading]]:
    """Each level's entry with the place of its file's heading, and those headings."""
    places: dict[_Heading, int] = {}
    entries = [
        (level._entry, places.setdefault(level._heading, len(places)) if level._heading else None)
        for level in as_levels(levels)
    ]
    return entries, list(places)
