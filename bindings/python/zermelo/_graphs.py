"""Graphs of networkx, as the codes of nauty that the library reads."""

import importlib
import itertools
import os
import sys
from collections.abc import Iterable, Iterator
from typing import Any

from ._errors import wrong_type

_PRINTABLE = bytes((byte + 63) % 256 for byte in range(256))
_LARGEST_DENSE = 62


def is_graph(candidate: object) -> bool:
    networkx = sys.modules.get("networkx")  # whoever has a graph has imported it
    return networkx is not None and isinstance(candidate, networkx.Graph)


def _matrix_code(order: int, size: int, bits: Iterable[int]) -> bytes:
    """The order, and then a string of `size` bits, six to a character."""
    head = [order] if order <= _LARGEST_DENSE else [63, order >> 12, order >> 6 & 63, order & 63]
    body = bytearray(-(-size // 6))
    for bit in bits:
        body[bit // 6] |= 32 >> bit % 6
    return (bytes(head) + body).translate(_PRINTABLE)


def graph_code(graph: Any) -> bytes:
    """The vertices are numbered in the order of list(graph). networkx writes no digraph6, and its
    graph6 is slow and drops loops."""
    place = {vertex: index for index, vertex in enumerate(graph)}
    order = len(place)
    edges = [(place[u], place[v]) for u, v in graph.edges()]
    if graph.is_directed():
        return b"&" + _matrix_code(order, order * order, (u * order + v for u, v in edges))
    if order <= _LARGEST_DENSE and all(u < v for u, v in edges):
        return _matrix_code(order, order * (order - 1) // 2,
                            (v * (v - 1) // 2 + u for u, v in edges))
    networkx = importlib.import_module("networkx")
    numbered = networkx.empty_graph(order)
    numbered.add_edges_from(edges)
    return bytes(networkx.to_sparse6_bytes(numbered, header=False).rstrip())


def graph_name(graph: Any) -> str:
    """What stands for it among files and named graphs."""
    return "graph6:" + graph_code(graph).decode()


def names_or_stream(name: str, graphs: Iterable[object]) -> list[object] | Iterator[bytes]:
    """Many graphs become one stream, unless there are none, or names and files among them."""
    rest = iter(graphs)
    seen = [*rest] if isinstance(graphs, (list, tuple)) else [*itertools.islice(rest, 1)]
    if seen and not any(isinstance(each, (str, os.PathLike)) for each in seen):
        return _stream(name, itertools.chain(seen, rest))
    return [graph_name(each) if is_graph(each) else each for each in itertools.chain(seen, rest)]


def _stream(name: str, graphs: Iterable[object]) -> Iterator[bytes]:
    """A file of their codes, in pieces, each made only when the library wants it."""
    def lines() -> Iterator[bytes]:
        for index, graph in enumerate(graphs):
            if not is_graph(graph):
                raise wrong_type(f"item {index} of {name}", "a networkx graph", graph)
            yield graph_code(graph) + b"\n"

    each = lines()
    return iter(lambda: b"".join(itertools.islice(each, 256)), b"")
