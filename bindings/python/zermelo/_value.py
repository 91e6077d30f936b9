"""Canonical forms of short games."""

from __future__ import annotations

import math
import operator
import re
from decimal import Decimal
from fractions import Fraction
from numbers import Real
from typing import Any, Literal, Union, cast

from ._errors import BadInput, wrong_type
from ._lib import native
from ._picture import Picture
from ._request import encode, is_integer, make_requests
from ._solver import MOST_ROW_BYTES, spare_solver

Operand = Union["Value", int, Fraction]
_NUMBER = re.compile(r"-?\d+(/\d+)?")


def _calculate(expression: str, **options: Any) -> dict[str, Any]:
    (request,) = make_requests("value", options, [], [encode("the expression", expression)])
    rows = None if "output" in options else native.Rows(MOST_ROW_BYTES)
    with spare_solver() as solver:
        solver.run(request, rows)
    return {name: cells._cell(0) for name, cells in rows.take(native.Cells).items()} if rows else {}


def _is_operand(other: object) -> bool:
    return isinstance(other, (Value, Fraction)) or is_integer(other)


def _is_comparable(other: object) -> bool:
    return _is_operand(other) or isinstance(other, (Real, Decimal))


def _exact(name: str, number: Any) -> Fraction | float:
    """A float only for an infinity."""
    if is_integer(number):
        return Fraction(operator.index(number))
    if not _is_comparable(number) or number != number:
        raise wrong_type(name, "a Value or a number", number)
    return float(number) if abs(number) == math.inf else Fraction(*number.as_integer_ratio())


def _term(name: str, other: Any) -> str:
    if not _is_operand(other):
        raise wrong_type(name, "a Value, an int or a Fraction", other)
    number = Fraction(operator.index(other)) if is_integer(other) else other
    if isinstance(number, Fraction) and max(abs(number.numerator), number.denominator) > 2**64:
        raise BadInput(f"{name} is too large or too fine: numbers are below 2**61, with "
                       "denominators up to 2**64")
    return f"({number})"


class Value:
    """The value of a game in normal play, as its canonical form. Player 1 is Left.

    It is made from an int, a Fraction, or an expression in the usual notation, such as "{2|-1/2}",
    "^* + Tiny(2)" or "domineering(rows=2, columns=3)". Values add, subtract and compare with each
    other and with numbers, and multiply by ints. The order is partial: two values that are confused
    are neither <= nor >=. Equal values print and hash alike, and a number does so as its Fraction.
    """

    __slots__ = ("_text", "_facts")
    _text: str
    _facts: dict[str, Any] | None

    def __init__(self, value: str | Operand = 0) -> None:
        if not isinstance(value, str) and not _is_operand(value):
            raise wrong_type("value", "a str, an int, a Fraction or a Value", value)
        expression = value if isinstance(value, str) else _term("value", value)
        self._text, self._facts = _calculate(expression, fields="value")["value"], None

    @classmethod
    def _from_canonical(cls, text: str) -> Value:
        value = object.__new__(cls)
        value._text, value._facts = text, None
        return value

    def _fact(self, name: str) -> Any:
        if self._facts is None:
            self._facts = _calculate(self._text)
        return self._facts[name]

    @property
    def outcome(self) -> Literal["L", "R", "N", "P"]:
        """Who wins: Left, Right, the Next player or the Previous one."""
        return cast(Literal["L", "R", "N", "P"], self._fact("outcome"))

    @property
    def left_stop(self) -> Fraction:
        """The number that best play reaches if Left starts."""
        return Fraction(self._fact("left_stop"))

    @property
    def right_stop(self) -> Fraction:
        """The number that best play reaches if Right starts."""
        return Fraction(self._fact("right_stop"))

    @property
    def mean(self) -> Fraction:
        """What one of many copies is worth."""
        return Fraction(self._fact("mean"))

    @property
    def temperature(self) -> Fraction:
        """How urgent a move is. It is -1 for an integer, and -1/2**n for the number m/2**n."""
        return Fraction(self._fact("temperature"))

    @property
    def atomic_weight(self) -> Value | None:
        """About how many ups it is worth, or None if it is not all-small."""
        text = self._fact("atomic_weight")
        return None if text is None else Value._from_canonical(text)

    @property
    def birthday(self) -> int:
        """The depth of the canonical form."""
        return int(self._fact("birthday"))

    @property
    def number(self) -> Fraction | None:
        """The number that it equals, or None if it is no number."""
        return Fraction(self._text) if _NUMBER.fullmatch(self._text) else None

    def cool(self, temperature: Operand) -> Value:
        """The value cooled by a number above -1."""
        return Value(f"cool({self}, {_term('temperature', temperature)})")

    def heat(self, amount: Operand) -> Value:
        """The value heated by any game."""
        return Value(f"heat({self}, {_term('amount', amount)})")

    def confused_with(self, other: Operand | float) -> bool:
        """Whether the first player wins the difference."""
        return self._against(other) == "N"

    def thermograph(self, **options: Any) -> Picture:
        """Its thermograph. The options are those of a picture, such as `title` and `output`."""
        return Picture(lambda chosen: _calculate(self._text, **chosen), options)

    def _stops(self) -> tuple[Fraction, Fraction]:
        stops = _calculate(self._text, fields="left_stop,right_stop")
        return Fraction(stops["left_stop"]), Fraction(stops["right_stop"])

    def _against(self, other: object) -> str:
        """The outcome of the difference. The stops settle it for any number outside them, or
        strictly between them, even one such as 1/3 that is no short game."""
        if not isinstance(other, Value):
            other = number = _exact("other", other)
            left, right = self._stops()
            if number not in (left, right):
                return "L" if number < right else "R" if number > left else "N"
        return str(_calculate(f"({self}) - {_term('other', other)}", fields="outcome")["outcome"])

    def __add__(self, other: Operand) -> Value:
        if not _is_operand(other):
            return NotImplemented
        return Value(f"({self}) + {_term('the term', other)}")

    __radd__ = __add__

    def __sub__(self, other: Operand) -> Value:
        if not _is_operand(other):
            return NotImplemented
        return Value(f"({self}) - {_term('the term', other)}")

    def __rsub__(self, other: Operand) -> Value:
        if not _is_operand(other):
            return NotImplemented
        return -self + other

    def __mul__(self, times: int) -> Value:
        if not is_integer(times):
            return NotImplemented
        return Value(f"{_term('the factor', times)[1:-1]} * ({self})")

    __rmul__ = __mul__

    def __neg__(self) -> Value:
        return Value(f"0 - ({self})")

    def __pos__(self) -> Value:
        return self

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Value):
            return self._text == other._text
        if not _is_comparable(other):
            return NotImplemented
        return bool(self.number == other)

    def __lt__(self, other: Operand | float) -> bool:
        if not _is_comparable(other):
            return NotImplemented
        return self._against(other) in "R"

    def __le__(self, other: Operand | float) -> bool:
        if not _is_comparable(other):
            return NotImplemented
        return self._against(other) in "RP"

    def __gt__(self, other: Operand | float) -> bool:
        if not _is_comparable(other):
            return NotImplemented
        return self._against(other) in "L"

    def __ge__(self, other: Operand | float) -> bool:
        if not _is_comparable(other):
            return NotImplemented
        return self._against(other) in "LP"

    def __hash__(self) -> int:
        number = self.number
        return hash(self._text if number is None else number)

    def __bool__(self) -> bool:
        return self._text != "0"

    def __str__(self) -> str:
        return self._text

    def __format__(self, specification: str) -> str:
        return format(self._text, specification)

    def __repr__(self) -> str:
        return f"Value({self._text!r})"

    def __reduce__(self) -> tuple[type[Value], tuple[str]]:
        return Value, (self._text,)
