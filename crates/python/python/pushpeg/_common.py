"""What the public modules share."""

import html
import json
import operator
from collections.abc import Callable, Iterable, Mapping
from typing import Any, ClassVar, Literal, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Notation = Literal["xsb", "reasoning-gym", "ragen", "lmgame", "gym", "jumanji", "pddl", "textarena"]
ArrayNotation = Literal["gym", "jumanji"]
Metric = Literal["moves", "pushes"]
Format = Literal["svg", "png", "gif", "html"]
AnswerIn = Literal["any", "tags", "boxed"]
FoundIn = Literal["tags", "boxed", "label", "list"]
Message = Mapping[str, Any]
Square = tuple[int, int]


class _Default(float):
    """A default limit, which can be told from the same number given."""


TIME_LIMIT: float = _Default(60)
GRADE_TIME_LIMIT: float = _Default(10)
MEMORY_LIMIT = 2 << 30
ACTION_COUNTS = {"gym": 9, "jumanji": 4}

T = TypeVar("T", bound=str)


class Record:
    """A result whose attributes are the command line's JSON fields."""

    _squares: ClassVar[tuple[str, ...]] = ()
    """The fields that hold squares, which JSON gives as lists."""

    def __init__(self, fields: dict[str, Any]) -> None:
        self.__dict__ = fields
        for name in self._squares:
            if fields.get(name):
                fields[name] = [tuple(square) for square in fields[name]]

    def to_dict(self) -> dict[str, Any]:
        """The fields, for `json.dumps` or a data frame."""
        return {
            name: value.to_dict() if isinstance(value, Record) else value
            for name, value in vars(self).items()
            if not name.startswith("_")
        }

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self.to_dict() == other.to_dict()

    def __repr__(self) -> str:
        fields = Record.to_dict(self).items()
        shown = ", ".join(f"{name}={value!r}" for name, value in fields if value is not None)
        return f"{type(self).__name__}({shown})"


def request(arguments: Mapping[str, Any], **converted: object) -> str:
    """A call's `arguments`, but for its levels, as the JSON request that every front sends."""
    named = {}
    for name, value in {**arguments, **converted}.items():
        if name in ("level", "levels") or value is TIME_LIMIT:
            continue
        if name.endswith("_limit"):
            # JSON has no infinity, and null is the default.
            value = 1e30 if value is None else min(float(value + 0), 1e30)
        first, *others = name.split("_")
        named[first + "".join(others).title()] = value
    return json.dumps(named, allow_nan=False, default=_plain)


def _plain(value: Any) -> object:
    return bool(value) if isinstance(value, np.bool_) else operator.index(value)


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


def reply_text(answer: object, listed: Callable[[list[Any]], str]) -> str:
    """A reply as valid Unicode: a text, a chat's last reply, or a list as `listed` writes it."""
    if isinstance(answer, Iterable) and not isinstance(answer, str | bytes | bytearray):
        items = [answer] if isinstance(answer, Mapping) else list(answer)
        is_chat = any(isinstance(item, Mapping) and "role" in item for item in items)
        answer = _last_reply(items) if is_chat else listed(items)
    if answer is None:
        return "(no reply)"
    if not isinstance(answer, str):
        raise TypeError(f"an answer is a str or a list, not {type(answer).__name__}")
    # A reply that was cut short may hold half a character.
    return answer if answer.isascii() else answer.encode(errors="replace").decode()


def _last_reply(chat: list[Any]) -> object:
    """The text of the assistant's last message, without the parts that are thoughts or pictures."""
    replies = [message.get("content") for message in chat if message.get("role") == "assistant"]
    if not replies or not isinstance(replies[-1], list | tuple):
        return replies[-1] if replies else None
    parts = [{"text": part} if isinstance(part, str) else part for part in replies[-1]]
    texts = [part for part in parts if part.get("type", "text") in ("text", "output_text")]
    return "".join(part.get("text") or "" for part in texts) or None


def framed(page: bytes) -> str:
    """A player's page for Jupyter, where its script and styles must not meet the notebook's."""
    return (
        f'<iframe srcdoc="{html.escape(page.decode())}" sandbox="allow-scripts"'
        ' width="100%" height="520" style="border: 0"></iframe>'
    )
