"""Levels from screenshots."""

from __future__ import annotations

import dataclasses
import json
import os
from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._common import Square
from .errors import UnsureError
from .level import Level

Name = Literal["wall", "floor", "goal", "box", "box-on-goal", "worker", "worker-on-goal", "outside"]
_SYMBOLS = dict(zip(get_args(Name), "# .$*@+ ", strict=True))


@dataclasses.dataclass(frozen=True)
class Reading:
    """A board as it was read in a picture. A square is `(row, column)`, from 0."""

    squares: tuple[tuple[Name, ...], ...]
    """What each square holds, row by row."""
    groups: tuple[tuple[int, ...], ...]
    """For each square, a number that it shares with those that look the same."""
    corner: tuple[float, float]
    """The board's top left corner in the picture, as `(x, y)` in pixels."""
    tile: tuple[float, float]
    """The width and height of a square, in pixels."""
    doubts: tuple[str, ...]
    """Why the reading is unsure. Only `accept` clears them."""
    doubtful: tuple[Square, ...]
    """The squares that are most likely to be wrong."""

    @property
    def sure(self) -> bool:
        """Whether nothing speaks against it."""
        return not self.doubts

    @property
    def board(self) -> str:
        """The board in XSB, whether or not it is sure or valid."""
        return "".join(
            "".join(map(_SYMBOLS.__getitem__, row)).rstrip() + "\n" for row in self.squares
        )

    @property
    def level(self) -> Level:
        """The level. Raises `UnsureError` while there are doubts, and `LevelError` if invalid."""
        if self.doubts:
            raise UnsureError(
                f"the reading of the picture is unsure: {', and '.join(self.doubts)};"
                " check its board, then call accept()"
            )
        return Level.parse(self.board)

    def accept(self) -> Reading:
        """The same without its doubts, for when somebody has checked the board."""
        return dataclasses.replace(self, doubts=(), doubtful=())

    def rename_group(self, square: Square, name: Name) -> Reading:
        """The reading with `name` for `square` and for all that look like it."""
        groups = np.array(self.groups)
        return self._named(groups == groups[square], name)

    def correct(self, square: Square, name: Name) -> Reading:
        """The reading with `name` for `square` alone."""
        chosen = np.zeros_like(self.groups, dtype=bool)
        chosen[square] = True
        return self._named(chosen, name)

    def _named(self, chosen: NDArray[np.bool_], name: Name) -> Reading:
        if name not in _SYMBOLS:
            raise ValueError(f"name must be one of {', '.join(_SYMBOLS)}, not {name!r}")
        rows = np.where(chosen, name, np.array(self.squares)).tolist()
        return dataclasses.replace(self, squares=tuple(map(tuple, rows)))


def read_picture(picture: str | os.PathLike[str] | bytes | NDArray[np.uint8]) -> Reading:
    """Read the level in a screenshot of any tile-based Sokoban.

    It is a PNG, JPEG, WebP, GIF or BMP file, by its path or its bytes, or an array of RGB or RGBA
    pixels with the shape `(height, width, channels)`. A picture that is too large, is damaged or
    shows no board raises `LevelError`.
    """
    size = None
    if isinstance(picture, np.ndarray):
        if picture.dtype != np.uint8 or picture.shape[2:] not in ((3,), (4,)):
            raise ValueError("pixels must be uint8, with the shape (height, width, 3 or 4)")
        size = (picture.shape[1], picture.shape[0])
        alpha = ((0, 0), (0, 0), (0, 4 - picture.shape[2]))
        data = np.pad(picture, alpha, constant_values=255).tobytes()
    elif isinstance(picture, bytes):
        data = picture
    else:
        with open(os.fspath(picture), "rb") as file:
            data = file.read(_native.MAX_PICTURE_BYTES + 1)
    text, doubts = _native.read_picture(data, size)
    found = json.loads(text)
    columns = found["columns"]
    starts = range(0, len(found["squares"]), columns)
    return Reading(
        squares=tuple(tuple(found["squares"][start : start + columns]) for start in starts),
        groups=tuple(tuple(found["groups"][start : start + columns]) for start in starts),
        corner=(found["left"], found["top"]),
        tile=(found["tile_width"], found["tile_height"]),
        doubts=tuple(doubts),
        doubtful=tuple(divmod(square, columns) for square in found["doubtful"]),
    )
