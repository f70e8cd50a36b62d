"""What the public modules share."""

import html
from collections.abc import Iterable
from typing import Any, Literal, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Notation = Literal["xsb", "reasoning-gym", "ragen", "lmgame", "gym", "jumanji", "pddl"]
ArrayNotation = Literal["gym", "jumanji"]
Metric = Literal["moves", "pushes"]
Format = Literal["svg", "png", "gif", "html"]
Square = tuple[int, int]

TIME_LIMIT = 60.0
MEMORY_LIMIT = 2 << 30
ACTION_COUNTS = {"gym": 9, "jumanji": 4}

T = TypeVar("T", bound=str)


class Record:
    """A result whose attributes are the command line's JSON fields."""

    def __init__(self, fields: dict[str, Any]) -> None:
        self.__dict__ = fields

    def to_dict(self) -> dict[str, Any]:
        """The fields, for `json.dumps` or a data frame."""
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self.to_dict() == other.to_dict()

    def __repr__(self) -> str:
        fields = Record.to_dict(self).items()
        shown = ", ".join(f"{name}={value!r}" for name, value in fields if value is not None)
        return f"{type(self).__name__}({shown})"


def one_of(name: str, value: T, choices: Iterable[str]) -> T:
    """`value`, if it is among the `choices` for the argument `name`."""
    if value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(choices)}, not {value!r}")
    return value


def codes(values: ArrayLike) -> NDArray[np.uint8]:
    """An array of any numeric type as bytes in row order, unless that would change a value."""
    array = np.asarray(values)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"a grid holds numbers, not {array.dtype}")
    with np.errstate(invalid="ignore"):
        result = np.ascontiguousarray(array, dtype=np.uint8)
    if array.dtype != np.uint8 and not (result == array).all():
        raise ValueError("a grid holds only small whole numbers")
    return result


def reply_text(answer: str | None) -> str:
    """A reply as valid Unicode. One that was cut short may hold half a character."""
    if answer is None:
        return "(no reply)"
    if not isinstance(answer, str):
        raise TypeError(f"an answer is a str, not {type(answer).__name__}")
    return answer if answer.isascii() else answer.encode(errors="replace").decode()


def framed(page: bytes) -> str:
    """A player's page for Jupyter, where its script and styles must not meet the notebook's."""
    return (
        f'<iframe srcdoc="{html.escape(page.decode())}" sandbox="allow-scripts"'
        ' width="100%" height="520" style="border: 0"></iframe>'
    )
