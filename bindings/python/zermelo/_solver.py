"""The library's solver, made safe for threads, with its statuses turned into exceptions."""

from __future__ import annotations

import difflib
import os
import re
import sys
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from ._errors import BadInput, Error, Limit, WrongType
from ._lib import native
from ._request import Parameter, Request

if TYPE_CHECKING:
    from ._lib.native import _Ending, _Rules, _Word

OK, NO, BAD_INPUT = 0, 1, 2
_ADVICE_FOR_C = re.compile(r"(, which|: use) zm_.*|: set it to the integer.*")

# The other half is for the engines, and for the program.
MOST_ROW_BYTES = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 2


def _is_on_main_thread() -> bool:
    return threading.get_ident() == threading.main_thread().ident


def _in_keywords(message: str) -> str:
    """Writes --time as time=, up to any command that the message suggests."""
    def keyword(option: re.Match[str]) -> str:
        return option[1].replace("-", "_") + (":" if option[2] == ":" else "=")

    message = re.sub(r"(?<=: try)  zermelo \w+ \S+(?= \w+=)", "", message)
    ours, mark, command = message.partition("  zermelo ")
    ours = re.sub(r"(?<![^\s(])--([a-z]+(?:-[a-z]+)*)(:| (?=[A-Z\d]))?", keyword, ours)
    return ours + mark + command


def _pass_on_note(text: str) -> None:
    if not text.startswith("warning: "):
        print(text, file=sys.stderr)
        return
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(_in_keywords(text.removeprefix("warning: ")), stacklevel=level)


class Solver:
    """One game at most, with its memos. Threads take turns with it."""

    def __init__(self) -> None:
        self.native = native.Solver(_pass_on_note, _is_on_main_thread)
        self.lock = threading.RLock()
        self.parameters: list[Parameter] = []
        self.dropped_matches: list[int] = []  # any thread may add to it, at any time
        self._free_matches: list[int] = []
        self._match_count = 0
        self._process = os.getpid()

    @property
    def is_inherited(self) -> bool:
        """Whether it came through a fork. Its threads did not, so it must not be used."""
        return self._process != os.getpid()

    def open(self, name: bytes, source: str | None = None, rules: _Rules | None = None) -> Solver:
        self.check(self.native.open(name, source, rules))
        while declaration := self.native.parameter(len(self.parameters)):
            self.parameters.append(Parameter.parse(declaration))
        return self

    def check(self, ending: _Ending, words: tuple[_Word, ...] = ()) -> tuple[bool, str]:
        """Gives whether the verdict was yes, and the answer's text."""
        status, text, file, line = ending
        if status in (OK, NO):
            return status == OK, text
        error = self._explain(text, words) if status == BAD_INPUT else Limit(_in_keywords(text))
        error.file, error.line = os.fsdecode(file) if file else None, line or None
        raise error

    def _explain(self, message: str, words: tuple[_Word, ...]) -> Error:
        unknown = re.match(r"there is no option --(\S+?):(?: did you mean --(\S+)\?)?", message)
        if unknown:
            name = unknown[1].replace("-", "_")
            names = [each.name for each in self.parameters]
            near = difflib.get_close_matches(name, names, 1) or unknown[2] and [unknown[2]]
            return WrongType(f"there is no argument '{name}'"
                             + (f": the game's parameters are {', '.join(names)}" if names else "")
                             + (f" (did you mean {near[0].replace('-', '_')}?)" if near else ""))
        message, mentions_c = _ADVICE_FOR_C.subn("", message)
        # A rules file takes text for any parameter, and may then fail far from the cause.
        untyped = {each.name for each in self.parameters if not each.kind}
        texts = [f"{name} {'is' if isinstance(word, bytes) else 'holds'} a str"
                 for name, word in words if name in untyped
                 and (isinstance(word, bytes) or isinstance(word, bytearray) and b'"' in word)]
        hint = (f" ({texts[0]}: for numbers give an int, a range or a zermelo.Notation)"
                if texts else "")
        return (WrongType if mentions_c else BadInput)(_in_keywords(message) + hint)

    def _close_dropped_matches(self) -> None:
        """A match holds the game's memo until then. The caller has the lock."""
        for index in self.dropped_matches[:]:
            self.native.close_match(index)
            self.dropped_matches.remove(index)
            self._free_matches.append(index)

    def run(self, request: Request, rows: native.Rows | None) -> tuple[bool, str]:
        """Adds the answer to the rows, or with no rows gives it as text."""
        with self.lock:
            self._close_dropped_matches()
            return self.check(self.native.run(request.verb, request.words, rows, request.input,
                                              *request.column), request.words)

    def open_match(self, request: Request) -> int:
        with self.lock:
            self._close_dropped_matches()
            index = self._free_matches.pop() if self._free_matches else self._match_count
            ending = self.native.open_match(index, request.words)
            self._match_count = max(self._match_count, index + 1)
            self.check(ending, request.words)
            return index


_spare: list[Solver] = []
os.register_at_fork(after_in_child=_spare.clear)


@contextmanager
def spare_solver() -> Iterator[Solver]:
    """Lends a solver with no game. Making one costs more than adding two values does."""
    try:
        solver = _spare.pop()
    except IndexError:
        solver = Solver()
    yield solver
    if not solver.is_inherited:
        _spare.append(solver)
