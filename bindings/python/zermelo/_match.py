"""A game that is played move by move."""

import weakref
from collections.abc import Sequence
from typing import Any, Literal, NoReturn

from ._answer import make_table
from ._errors import BadInput, wrong_type
from ._lib import native
from ._request import Request, encode, is_integer
from ._row import Row
from ._solver import MOST_ROW_BYTES, Solver
from ._table import Table


class Match:
    """One game being played, as `Game.play` starts it. You make the moves of both sides."""

    def __init__(self, solver: Solver, request: Request) -> None:
        self._solver = solver
        self._index = solver.open_match(request)
        self._present: Row | None = None
        weakref.finalize(self, solver.dropped_matches.append, self._index)

    def _step(self, step: str, move: bytes = b"") -> Table:
        solver = self._solver
        if solver.is_inherited:
            raise BadInput("the match was started before a fork: start another in this process")
        rows = native.Rows(MOST_ROW_BYTES)
        with solver.lock:
            if step in ("play", "undo"):
                self._present = None
            solver.check(solver.native.step_match(self._index, step, move, rows))
            table = make_table(rows, {})
            if step == "look":
                self._present = table[0]
            return table

    def _look(self) -> Row:
        return self._present or self._step("look")[0]

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        return bool(self._look().over)

    @property
    def turn(self) -> Literal["first", "second"] | None:
        """Who is to move, or None at the end."""
        turn: Literal["first", "second"] | None = self._look().turn
        return turn

    @property
    def best(self) -> str | None:
        """A move that gives up no win and no draw, or None at the end."""
        best: str | None = self._look().best
        return best

    @property
    def winner(self) -> Literal["first", "second", "draw"]:
        """Who wins from here under best play. "first" is whoever started the match."""
        return self._look().winner

    @property
    def plies(self) -> int | None:
        """How many moves remain under best play, or None where that would cost much to find."""
        return self._look().plies

    @property
    def score(self) -> int | None:
        """The final score of a scored game under best play."""
        return self._look().score

    def moves(self) -> Table:
        """Each legal `move`, with a `gloss`, and the `winner`, `plies` and `score` after it."""
        return self._step("moves")

    def play(self, move: str | int | Sequence[Any]) -> None:
        """Makes a move, by its name. The tuple (1, 2) stands for "1 2"."""
        if isinstance(move, (tuple, list)):
            move = " ".join(map(str, move))
        elif not isinstance(move, str) and not is_integer(move):
            raise wrong_type("move", "a str, an int or a tuple", move)
        self._step("play", encode("move", str(move)))

    def undo(self) -> None:
        """Takes the last move back."""
        self._step("undo")

    def __repr__(self) -> str:
        return str(self._look().picture).rstrip("\n")

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Match cannot be copied or pickled: start another, and play its moves")
