"""Counts the graph6 lines of standard input by their nim value in Node Kayles, as one would in
Python: with bitmasks and functools.cache. Usage: node_kayles.py whole|components"""

import sys
from collections import Counter
from functools import cache


def read_closed_neighbourhoods(line: bytes) -> list[int]:
    order = line[0] - 63
    closed = [1 << v for v in range(order)]
    bits = 0
    for character in line[1:]:
        bits = bits << 6 | character - 63
    bit = 1 << 6 * (len(line) - 1)
    for v in range(order):
        for w in range(v):
            bit >>= 1
            if bits & bit:
                closed[v] |= 1 << w
                closed[w] |= 1 << v
    return closed


def nim_value(closed: list[int], splits: bool) -> int:
    moves = [(1 << v, ~near) for v, near in enumerate(closed)]

    @cache
    def whole(rest: int) -> int:
        options = {value(rest & kept) for vertex, kept in moves if rest & vertex}
        least = 0
        while least in options:
            least += 1
        return least

    @cache
    def by_components(rest: int) -> int:
        total = 0
        while rest:
            part = frontier = rest & -rest
            while frontier:
                vertex = frontier & -frontier
                fresh = closed[vertex.bit_length() - 1] & rest & ~part
                part |= fresh
                frontier ^= vertex | fresh
            total ^= whole(part)
            rest ^= part
        return total

    value = by_components if splits else whole
    return value((1 << len(closed)) - 1)


if __name__ == "__main__":
    counts = Counter(nim_value(read_closed_neighbourhoods(line.strip()), sys.argv[1] != "whole")
                     for line in sys.stdin.buffer)
    for nim in sorted(counts):
        print(nim, counts[nim])
