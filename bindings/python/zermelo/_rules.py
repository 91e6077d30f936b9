"""Games whose rules are Python functions."""

from __future__ import annotations

import functools
import inspect
import sys
from collections.abc import Callable, Iterable, Mapping, Set
from typing import Any, Literal, NamedTuple, overload

from ._errors import BadInput, WrongType, wrong_type
from ._game import Game, Question
from ._request import (LARGEST, Notation, encode, is_collection, is_integer, make_requests,
                       may_be_quoted, takes_ranges)
from ._row import Converter
from ._solver import Solver

Result = Literal["loss", "win", "draw", "player 1", "player 2"]
Function = Callable[..., Any]

_RESULTS = {"loss": 1, "win": 2, "draw": 3, "player 1": 4, "player 2": 5}  # of zm_result
_DEEPEST = 8


class Shape(NamedTuple):
    """How the library holds a parameter. It knows an "object" only by a label, as text."""

    depth: int
    kind: Literal["", "text", "object"]


_INTEGER, _OBJECT = Shape(0, ""), Shape(0, "object")
_FAMILIES = {"text": Shape(0, "text"), "grid": Shape(1, "text"),
             **dict.fromkeys(["list", "sorted", "permutation"], Shape(1, "")),
             **dict.fromkeys(["tree", "dag", "graph", "connected", "digraph"], Shape(2, ""))}


def _shape_of(values: list[Any], depth: int = 0) -> Shape:
    """The shape that all of these values have."""
    if all(isinstance(v, range) or is_integer(v) and abs(v) <= LARGEST for v in values):
        return Shape(depth, "")
    if all(type(v) is str and may_be_quoted(v) for v in values):
        return Shape(depth, "text")
    if depth < _DEEPEST and all(type(v) in (tuple, list) for v in values):
        return _shape_of([item for value in values for item in value], depth + 1)
    return _OBJECT


def _result(name: str, value: object) -> int:
    if not isinstance(value, str) or value not in _RESULTS:
        raise wrong_type(name, "one of " + ", ".join(map(repr, _RESULTS)), value)
    return _RESULTS[value]


def _signature(name: str, function: object) -> list[inspect.Parameter]:
    if not callable(function):
        raise wrong_type(name, "a function", function)
    try:
        return [*inspect.signature(function).parameters.values()]
    except ValueError:  # some built-in functions have none
        return []


def _with_last_turn(name: str, function: Function) -> Function:
    """The extension passes the turn after the position, to every function of a partisan game."""
    signature = _signature(name, function)
    turn = next((each for each in signature if each.name == "turn"), None)
    if turn is None:
        return lambda *arguments: function(*arguments[:-1])
    if turn.kind is turn.KEYWORD_ONLY:
        return lambda *arguments: function(*arguments[:-1], turn=arguments[-1])
    if turn is not signature[-1]:
        raise BadInput(f"turn must be the last argument of {name}: move it there")
    return function


def _position_of(name: str, function: Function) -> list[inspect.Parameter]:
    """The function's arguments that make a position."""
    return [each for each in _signature(name, function) if each.name != "turn"
            and each.kind not in (each.KEYWORD_ONLY, each.VAR_KEYWORD)]


def _spell(*position: object) -> str:
    return " ".join(str(item) or "''" for item in position)


class Rules(Game):
    """A Game that `zermelo.rules` has made of a function. Calling it calls that function."""

    def __init__(self, moves: Function, options: Mapping[str, Any]) -> None:
        self._moves, self._options = moves, options
        self._name = getattr(moves, "__name__", "rules")
        given = {"moves": moves, **{name: options[name] for name in ("over", "key", "show")}}
        self._is_partisan = any(each.name == "turn" for name, function in given.items()
                                if function is not None or name == "moves"
                                for each in _signature(name, function))
        self._functions = {name: _with_last_turn(name, function)
                           if function is not None and self._is_partisan else function
                           for name, function in given.items()}
        position = _position_of("moves", moves)
        has_any_length = any(each.kind is each.VAR_POSITIONAL for each in position)
        self._arity = -1 if has_any_length else len(position)
        start = options["start"]
        self._inputs = position if start is None else _position_of("start", start)
        self._solvers: dict[tuple[Shape, ...], Solver] = {}
        self._objects: dict[str, object] = {}  # the parameters that have labels
        self._open((_INTEGER,) * len(self._inputs))  # so that faults are reported now
        functools.update_wrapper(self, moves, updated=())

    def __call__(self, *position: Any, **keywords: Any) -> Any:
        return self._moves(*position, **keywords)

    @property
    def parameters(self) -> list[str]:
        """The names of the arguments of `start`, or else of the function."""
        return [each.name for each in self._inputs]

    def _start(self, shapes: tuple[Shape, ...]) -> Function | None:
        """What makes the first position of the library's parameters, unless they are it."""
        start: Function | None = self._options["start"]
        spreads = any(each.kind is each.VAR_POSITIONAL for each in self._inputs)
        if not spreads and _OBJECT not in shapes:
            return start
        objects, is_single = self._objects, self._arity == 1

        def begin(*parameters: Any) -> Any:
            values: list[Any] = [objects[value] if shape == _OBJECT else value
                                 for shape, value in zip(shapes, parameters)]
            if spreads:
                values[-1:] = values[-1]
            return start(*values) if start else values[0] if is_single else values

        return begin

    def _open(self, shapes: tuple[Shape, ...]) -> Solver:
        """The library's parameters have fixed shapes, so each choice of them is a game."""
        solver = self._solvers.get(shapes)
        if solver and not solver.is_inherited:
            return solver
        options, functions, is_partisan = self._options, self._functions, self._is_partisan

        def read_result(value: object) -> int:
            if _result("what over returns, unless it is None,", value) > 3 and not is_partisan:
                raise BadInput(f"over returned {value!r}, but the rules cannot tell the players "
                               "apart: give them a last argument, turn")
            return _RESULTS[str(value)]

        if options["endless"] not in ("draw", "player 1", "player 2"):
            raise wrong_type("endless", "'draw', 'player 1' or 'player 2', as endless play has no "
                             "last mover", options["endless"])
        players = options["players"]
        if players is not None and not (isinstance(players, (tuple, list)) and len(players) == 2
                                        and all(isinstance(each, str) for each in players)):
            raise wrong_type("players", "a pair of names", players)
        declarations = " ".join(each.name + "[]" * shape.depth + ":text" * bool(shape.kind)
                                for each, shape in zip(self._inputs, shapes))
        opened = Solver().open(encode("the function's name", self._name), None, (
            (functions["moves"], self._start(shapes), functions["over"], functions["key"],
             functions["show"], _spell, read_result),
            self._arity, declarations,
            bytes(2 * shape.depth + bool(shape.kind) for shape in shapes), is_partisan,
            bool(options["scored"]), _result("stuck", options["stuck"]),
            _result("endless", options["endless"]),
            (players[0], players[1]) if players else (None, None)))
        if solver:
            self._solvers[shapes] = opened
        return self._solvers.setdefault(shapes, opened)

    def _label(self, value: object) -> str:
        label = ascii(value)
        while (known := self._objects.setdefault(label, value)) is not value and (
                known == value) is not True:
            label += "'"
        return label

    def _prepare(self, verb: str, given: inspect.Parameter, value: Any) -> tuple[Shape, Any]:
        """Gives a parameter's shape, and its value as `make_requests` takes it."""
        spreads = given.kind is given.VAR_POSITIONAL
        if isinstance(value, Notation):
            otherwise = Shape(1, "") if spreads else _INTEGER
            return _FAMILIES.get(value.text.partition(":")[0], otherwise), value
        if isinstance(value, range) and not spreads:
            return _INTEGER, value
        if spreads and not is_collection(value):
            raise wrong_type(given.name, "a tuple or a list", value)
        is_listed = is_collection(value) and not isinstance(value, (tuple, Set))
        value = [*value] if is_listed else value
        are_several = is_listed and takes_ranges(verb) and (
            not spreads or any(isinstance(each, (tuple, list)) for each in value))
        shape = _shape_of(value if are_several else [value])
        if shape != _OBJECT:
            return shape, value
        return shape, [*map(self._label, value)] if are_several else self._label(value)

    def _question(self, verb: str, arguments: Mapping[str, Any]) -> Question:
        arguments = dict(arguments)
        shapes: list[Shape] = []
        for given in self._inputs:
            shape = Shape(int(given.kind is given.VAR_POSITIONAL), "")
            if given.name in arguments or given.default is not given.empty and verb != "games":
                shape, arguments[given.name] = self._prepare(
                    verb, given, arguments.get(given.name, given.default))
            shapes.append(shape)
        solver = self._open(tuple(shapes))
        converters: dict[str, Converter | None] = {
            each.name: self._objects.get if shape == _OBJECT else None
            for each, shape in zip(solver.parameters, shapes)}
        return Question(solver, make_requests(verb, arguments, solver.parameters), converters)

    def __reduce__(self) -> str | tuple[Any, ...]:
        """As for a function, a global's name is enough."""
        if getattr(sys.modules.get(self.__module__), self._name, None) is self:
            return self._name
        return Rules, (self._moves, self._options)


@overload
def rules(moves: Callable[..., Iterable[object]], /, **options: Any) -> Rules: ...


@overload
def rules(*, start: Function | None = ..., over: Function | None = ..., key: Function | None = ...,
          show: Function | None = ..., scored: bool = ..., stuck: Result = ...,
          endless: Result = ..., players: tuple[str, str] | None = ...
          ) -> Callable[[Callable[..., Iterable[object]]], Rules]: ...


def rules(moves: Function | None = None, /, **options: Any) -> Any:
    """Makes a Game of a function that takes a position and yields the positions one move away.

    A position is the function's arguments, which may be any hashable values. With several
    arguments, yield a tuple of them. Yield `parts(a, b)` for a sum, and `move(position, gain=3)`
    for points, another turn or a name. A last argument `turn` makes the game partisan: it is the
    player to move, 1 or 2. The function must depend on its arguments alone.

    start    takes the game's parameters, and returns the first position
    over     takes a position, and returns a result if the game has ended there, or else None
    stuck    the result for a player with no move: "loss" by default, and "win" for misère play
    endless  the result of endless play: "draw" by default
    scored   whether the players collect points
    key      takes a position, and returns a value that equivalent positions share
    show     takes a position, and returns it as text for people
    players  the names of players 1 and 2

    A result is "win", "loss" or "draw" for the player to move, or "player 1" or "player 2".
    """
    chosen = {**dict.fromkeys(["start", "over", "key", "show", "players"]), "scored": False,
              "stuck": "loss", "endless": "draw"}
    for name in options.keys() - chosen.keys():
        hint = "give the function a last argument, turn" if name == "partisan" else (
            f"it takes {', '.join(chosen)}")
        raise WrongType(f"rules has no argument '{name}': {hint}")
    chosen.update(options)
    return (lambda function: Rules(function, chosen)) if moves is None else Rules(moves, chosen)
