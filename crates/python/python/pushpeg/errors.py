"""The exceptions. Other bad arguments raise `TypeError`, `ValueError` or `OverflowError`."""


class Error(Exception):
    """The base of pushpeg's own exceptions."""


class LevelError(Error, ValueError):
    """A board or a file is not a valid level. The message gives the place and the cause."""


class MovesError(Error, ValueError):
    """Moves cannot be read or made, or do not solve the level where they must."""


class LimitError(Error):
    """A limit was reached by a call that has no result short of the whole."""
