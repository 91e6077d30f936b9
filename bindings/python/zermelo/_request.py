"""Keyword arguments, as the words of the library's requests."""

from __future__ import annotations

import itertools
import operator
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Set
from numbers import Real
from typing import TYPE_CHECKING, Any, NamedTuple

from ._errors import BadInput, Limit, wrong_type
from ._graphs import graph_name, is_graph, names_or_stream

if TYPE_CHECKING:
    from ._lib.native import _Word

LARGEST = 2**63 - 1
_MOST_LISTED = 10**6
_VERBS_OF_ONE_POSITION = {"solve", "play", "quotient"}
_OPTIONS_OF_TEXT = {"--format", "--json", "--pivot", "--shard"}
_OPTIONS_OF_THE_WHOLE = {"--max", "--min", "--random", "--copies", "--mod", "--output",
                         "--checkpoint", *_OPTIONS_OF_TEXT}
_JOINERS = {"after": ";", "size": "x", "shard": "/"}


class Notation:
    """A parameter's value as the command line has it: a range that depends on another parameter,
    such as Notation("x..2*x"), or a family, such as Notation("list:1..6:1..5")."""

    def __init__(self, text: str) -> None:
        if not isinstance(text, str):
            raise wrong_type("a Notation's text", "a str", text)
        self.text = text

    def __repr__(self) -> str:
        return f"Notation({self.text!r})"


class Request(NamedTuple):
    verb: str
    words: tuple[_Word, ...]
    input: Iterator[bytes] | None = None
    column: tuple[Any, ...] = ()  # a field to fill in bulk, and the number of rows

    @property
    def names(self) -> set[str]:
        return {name for name, _ in self.words if name}

    @property
    def wants_text(self) -> bool:
        return not self.names.isdisjoint(_OPTIONS_OF_TEXT)


class Parameter(NamedTuple):
    name: str
    depth: int  # of lists
    kind: str  # "text", "graph" or ""

    @staticmethod
    def parse(declaration: str) -> Parameter:
        head, _, kind = declaration.partition(":")
        return Parameter(head.rstrip("[]"), head.count("["), kind)


def takes_ranges(verb: str) -> bool:
    return verb not in _VERBS_OF_ONE_POSITION


def _is_truth(value: object) -> bool:
    return type(value).__name__ in ("bool", "bool_")  # NumPy's has had both names


def is_integer(value: Any) -> bool:
    """Those of NumPy count, and its arrays and truths do not."""
    return type(value) is int or (hasattr(value, "__index__") and not hasattr(value, "__len__")
                                  and not _is_truth(value))


def is_collection(value: object) -> bool:
    return (isinstance(value, Iterable) and not isinstance(value, (str, bytes, bytearray, Mapping))
            and not is_graph(value))


def is_path(value: object) -> bool:
    return isinstance(value, (str, os.PathLike))


def encode(name: str, text: Any) -> bytes:
    """Of a str or a path."""
    if not is_path(text):
        raise wrong_type(name, "a str or a path", text)
    try:
        encoded = os.fsdecode(text).encode("utf-8", "surrogateescape")
    except UnicodeError as error:
        raise BadInput(f"{name} is not valid text: {error}") from None
    if 0 in encoded:
        raise BadInput(f"{name} has a NUL character: take it out")
    return encoded


def _integer(name: str, value: Any) -> int:
    number = operator.index(value)
    if abs(number) > LARGEST:
        raise BadInput(f"{name} is too large: integers go up to 2**63 - 1")
    return number


def _ends(name: str, values: range) -> tuple[int, int]:
    if not values:
        raise BadInput(f"{name}={values} is empty: a range leaves out its stop")
    return _integer(name, values[0]), _integer(name, values[-1])


def _spell_choices(name: str, values: Iterable[object]) -> str:
    """Integers and ranges, each of which a parameter is to take in turn."""
    items: list[str] = []
    for value in values:
        if isinstance(value, range) and value.step == 1:
            items.append("%d..%d" % _ends(name, value))
        elif is_integer(value):
            items.append(str(_integer(name, value)))
        else:
            raise wrong_type(f"each value of {name}", "an int, or a range with no step", value)
        if len(items) > _MOST_LISTED:
            raise Limit(f"{name} lists over {_MOST_LISTED:,} values: give a range with no step, "
                        f"and pick from it, as in where='{name} % 2 == 0'")
    if not items:
        raise BadInput(f"{name} has no values: give one at least")
    return f"[{', '.join(items)}]"


def may_be_quoted(text: str) -> bool:
    return not ('"' in text and "'" in text or re.search(r"[\0\r\n]", text))


def _spell_list(name: str, value: Any, depth: int) -> str:
    if depth and is_collection(value) and not isinstance(value, Set):
        return f"[{', '.join(_spell_list(name, item, depth - 1) for item in value)}]"
    if depth:
        raise wrong_type(name, "a list" + " of lists" * (depth - 1), value)
    if is_integer(value):
        return str(_integer(name, value))
    if isinstance(value, range) and value.step == 1:
        return "%d..%d" % _ends(name, value)
    if not isinstance(value, str):
        raise wrong_type(f"each item of {name}", "an int, a str or a range with no step", value)
    if not may_be_quoted(value):
        raise BadInput(f"{name}: an item cannot hold a line end, or quotes of both kinds")
    return f"'{value}'" if '"' in value else f'"{value}"'


def _word(parameter: Parameter, value: Any) -> _Word:
    """For one value, or for what the library can range over."""
    name = parameter.name
    if isinstance(value, Notation):
        return name, bytearray(encode(name, value.text))
    if parameter.depth:
        return name, bytearray(encode(name, _spell_list(name, value, parameter.depth)))
    if parameter.kind == "graph" and is_graph(value):
        return name, encode(name, graph_name(value))
    if is_path(value):
        return name, encode(name, value)
    if isinstance(value, list) and not value:
        raise BadInput(f"{name} has no values: give one at least")
    if parameter.kind:
        raise wrong_type(name, "a str" if parameter.kind == "text" else
                         "a networkx graph, or a graph's name or file", value)
    if is_integer(value):
        return name, _integer(name, value)
    if isinstance(value, range) and value.step == 1:
        return name, _ends(name, value)
    if not is_collection(value):
        raise wrong_type(name, "an int, a range or a list of ints", value)
    return name, bytearray(_spell_choices(name, value).encode())


def _are_several(parameter: Parameter, values: list[Any]) -> bool:
    """Whether the list holds several texts, graphs or lists. The library ranges over none."""
    if not parameter.depth:
        return bool(values) and (bool(parameter.kind) or all(isinstance(v, str) for v in values))
    for _ in range(parameter.depth):
        values = [item for value in values
                  if is_collection(value) and not isinstance(value, range) for item in value]
    return bool(values)


def _option_items(value: Any) -> list[str] | None:
    """Of an iterable of texts and integers. Any other is read no further than it must be."""
    if not is_collection(value) or isinstance(value, range):
        return None
    items: list[str] = []
    for item in value:
        if len(items) == _MOST_LISTED or not (isinstance(item, str) or is_integer(item)):
            return None
        items.append(str(item))
    return items


def _option(keyword: str, value: Any) -> _Word:
    name = "--" + keyword.removesuffix("_").replace("_", "-")
    if not re.fullmatch(r"[\w-]+", keyword, re.ASCII):
        raise BadInput(f"there is no argument {keyword!r}")
    if isinstance(value, bool) or is_integer(value):
        return name, _integer(keyword, value)
    if isinstance(value, Real):
        return name, f"{float(value):f}".rstrip("0").rstrip(".").encode()
    if isinstance(value, Set) and keyword in _JOINERS:
        raise wrong_type(keyword, "a list, since its order counts", value)
    if (items := _option_items(value)) is not None:
        return name, encode(keyword, _JOINERS.get(keyword, ",").join(items))
    if callable(value):
        raise wrong_type(keyword, "text, such as the Lua expression 'n % 2 == 0'", value)
    if is_path(value):
        return name, encode(keyword, value)
    if is_collection(value) or is_graph(value) or isinstance(value, Notation):
        return name, (0, 0)  # a misspelt parameter, most likely: the library's refusal will tell
    raise wrong_type(keyword, "a str, a number, a bool or a list of str", value)


def find_parameter(parameters: list[Parameter], keyword: str) -> Parameter | None:
    """As on the command line, case counts only where it tells two parameters apart."""
    found = ([each for each in parameters if each.name == keyword]
             or [each for each in parameters if each.name.lower() == keyword.lower()])
    return found[0] if len(found) == 1 else None


def make_requests(verb: str, arguments: Mapping[str, Any], parameters: list[Parameter],
                  operands: Iterable[bytes] = (), streams_graphs: bool = True) -> list[Request]:
    """One request, unless a parameter has several values that the library cannot range over."""
    choices: list[list[_Word]] = [[(None, operand)] for operand in operands]
    stream = None
    for keyword, value in arguments.items():
        parameter = find_parameter(parameters, keyword)
        if not parameter:
            if keyword == "cases" and value is not None:
                stream, value = iter([encode(keyword, value)]), True
            if _is_truth(value):
                value = bool(value)
            if value is not None and value is not False:
                choices.append([_option(keyword, value)])
            continue
        if is_collection(value) and not isinstance(value, (range, Set)):
            may_stream = parameter.kind == "graph" and streams_graphs and not stream
            if may_stream and not isinstance(value := names_or_stream(keyword, value), list):
                stream, value = value, "-"
            elif _are_several(parameter, value := list(value)):
                choices.append([_word(parameter, each) for each in value])
                continue
        choices.append([_word(parameter, value)])
    requests = [Request(verb, words, stream) for words in itertools.product(*choices)]
    if len(requests) > 1:
        several = next(words[0][0] for words in choices if len(words) > 1)
        clash = sorted(requests[0].names & _OPTIONS_OF_THE_WHOLE)
        if verb not in ("table", "count") or clash or stream:
            user = f"{clash[0][2:]}=" if clash else "a stream of graphs" if stream else verb
            raise BadInput(f"{several} has several values, which {user} cannot take: give one at "
                           "a time, or a family as a zermelo.Notation")
    return requests
