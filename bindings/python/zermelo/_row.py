"""One answer, with its fields in Python's types."""

import json
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal

from ._value import Value

Converter = Callable[[Any], Any]


def _read_thermograph(walls: dict[str, list[list[str]]]) -> dict[str, list[tuple[Fraction, ...]]]:
    return {side: [tuple(map(Fraction, corner)) for corner in wall] for side, wall in walls.items()}


# The fields that the library gives as text.
CONVERTERS: dict[str, Converter] = {
    **dict.fromkeys(["value", "atomic_weight"], Value._from_canonical),
    **dict.fromkeys(["left_stop", "right_stop", "mean", "temperature"], Fraction),
    "thermograph": _read_thermograph}


def _read_integer(digits: str) -> int:
    return int(Decimal(digits))  # int() alone refuses over 4,300 digits


def read_cell(cell: int | str | bytes | None, convert: Converter | None) -> Any:
    value = cell if not isinstance(cell, bytes) else json.loads(
        cell.decode(errors="surrogateescape"), parse_int=_read_integer, object_hook=Row)
    return value if convert is None or value is None else convert(value)


class Row(dict[str, Any]):
    """An answer: a dict whose keys are also attributes, such as `row.winner` and `row.n`.

    It has the names that the command prints with --json. A field with no value is None.
    """

    __slots__ = ()

    if TYPE_CHECKING:
        winner: Literal["first", "second", "draw"]
        nim: int | None
        plies: int | None
        capture: int | None
        score: int | None
        wins: int | None
        cops: int
        value: Value
        outcome: Literal["L", "R", "N", "P"]
        left_stop: Fraction
        right_stop: Fraction
        mean: Fraction
        temperature: Fraction
        atomic_weight: Value | None

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(f"the row has no '{name}': it has {', '.join(self)}, and fields= "
                                 "asks for others") from None

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]

    def __repr__(self) -> str:
        cells = ", ".join(f"{name}={cell!r}" for name, cell in self.items())
        return f"{type(self).__name__}({cells})"


class Verdict(Row):
    """A Row that is true if the claim holds, the certificate is valid, a formula fits, or the
    contestant passed."""

    _is_yes = False

    def __bool__(self) -> bool:
        return self._is_yes
