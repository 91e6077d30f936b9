"""The exceptions."""

from __future__ import annotations

import reprlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._table import Table


class Error(Exception):
    """A question got no answer. The message names the place, the cause and the fix."""

    file: str | None = None
    """The file at fault, such as a rules file."""
    line: int | None = None
    """Its line, from 1."""
    partial: Table | None = None
    """The rows that were finished before the question stopped. Each is exact."""


class BadInput(Error, ValueError):
    """An argument, a file or the rules are wrong. For a wrong type it is also a TypeError."""


class Limit(Error):
    """A budget, a limit or the system stopped the work."""


class WrongType(BadInput, TypeError):
    """The BadInput of a wrong type."""


def wrong_type(name: str, wanted: str, given: object) -> WrongType:
    return WrongType(f"{name} must be {wanted}, and is the {type(given).__name__} "
                     f"{reprlib.repr(given)}")
