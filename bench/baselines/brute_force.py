"""The games of bench/rules as one would write them in Python. Usage: brute_force.py GAME N"""

import sys
from functools import cache
from itertools import product
from math import isqrt
from typing import Callable

DOMINOES = [shape << cell for cell in range(25)
            for shape, fits in ((3, cell % 5 < 4), (33, cell < 20)) if fits]


@cache
def strip(n: int) -> int:
    options = {strip(left) ^ strip(n - 2 - left) for left in range(n - 1)}
    value = 0
    while value in options:
        value += 1
    return value


@cache
def squares(n: int) -> bool:
    for root in range(1, isqrt(n) + 1):
        if not squares(n - root * root):
            return True
    return False


@cache
def queen(x: int, y: int) -> bool:
    for left in range(x):
        if not queen(left, y):
            return True
    for left in range(y):
        if not queen(x, left):
            return True
    for take in range(1, min(x, y) + 1):
        if not queen(x - take, y - take):
            return True
    return False


@cache
def ends(i: int, j: int) -> int:
    if i > j:
        return 0
    return max(i * i % 1009 - ends(i + 1, j), j * j % 1009 - ends(i, j - 1))


@cache
def cram(covered: int) -> bool:
    for domino in DOMINOES:
        if not covered & domino and not cram(covered | domino):
            return True
    return False


@cache
def not_twice(last: int, heaps: tuple[int, ...]) -> bool:
    for i, heap in enumerate(heaps):
        if i != last and heap > 0:
            after = list(heaps)
            after[i] = heap - 1
            if not not_twice(i, tuple(after)):
                return True
    return False


def main() -> None:
    sys.setrecursionlimit(10_000)
    n = int(sys.argv[2])
    questions: dict[str, Callable[[], int]] = {
        "strip": lambda: sum(strip(size) != 0 for size in range(n + 1)),
        "squares": lambda: sum(map(squares, range(n + 1))),
        "queen": lambda: sum(queen(x, y) for x in range(n + 1) for y in range(n + 1)),
        "ends": lambda: ends(1, n),
        "cram": lambda: sum(map(cram, range(n + 1))),
        "not-twice": lambda: sum(not_twice(-1, a) for a in product(range(1, n + 1), repeat=5)),
    }
    print(questions[sys.argv[1]]())


main()
