"""The exceptions. Other bad arguments raise `TypeError`, `ValueError` or `OverflowError`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .level import Level


class Error(Exception):
    """The base of pushpeg's own exceptions."""


class LevelError(Error, ValueError):
    """A board or a file is not a valid level. The message gives the place and the cause."""


class UnsureError(LevelError):
    """A picture may have been misread. `read_picture` gives the reading to check."""


class MovesError(Error, ValueError):
    """Moves cannot be read or made, or do not solve the level where they must."""


class OverwriteError(Error, FileExistsError):
    """`write` would lose boards, solutions, notes or titles in the file. The message counts them."""


class LimitError(Error):
    """A limit was reached by a call that has no result short of the whole."""

    levels: Sequence[Level] = ()
    """From `generate`, the levels that it did find."""
