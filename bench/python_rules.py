"""The games of baselines/brute_force.py, as rules for the package. Usage: python_rules.py GAME N"""

import sys
from math import isqrt
from typing import Callable, Iterator

import zermelo
from zermelo import Move, move, parts

DOMINOES = [shape << cell for cell in range(25)
            for shape, fits in ((3, cell % 5 < 4), (33, cell < 20)) if fits]


@zermelo.rules
def strip(n: int) -> Iterator[Move]:
    for left in range(n - 1):
        yield parts(left, n - 2 - left)


@zermelo.rules
def squares(n: int) -> Iterator[int]:
    for root in range(1, isqrt(n) + 1):
        yield n - root * root


@zermelo.rules
def queen(x: int, y: int) -> Iterator[tuple[int, int]]:
    for left in range(x):
        yield left, y
    for left in range(y):
        yield x, left
    for take in range(1, min(x, y) + 1):
        yield x - take, y - take


@zermelo.rules(scored=True)
def ends(i: int, j: int) -> Iterator[Move]:
    if i <= j:
        yield move((i + 1, j), gain=i * i % 1009)
        yield move((i, j - 1), gain=j * j % 1009)


@zermelo.rules
def cram(covered: int) -> Iterator[int]:
    for domino in DOMINOES:
        if not covered & domino:
            yield covered | domino


@zermelo.rules
def not_twice(last: int, heaps: tuple[int, ...]) -> Iterator[tuple[int, tuple[int, ...]]]:
    for i, heap in enumerate(heaps):
        if i != last and heap > 0:
            after = list(heaps)
            after[i] = heap - 1
            yield i, tuple(after)


def main() -> None:
    n = int(sys.argv[2])
    up_to = range(n + 1)
    questions: dict[str, Callable[[], object]] = {
        "strip": lambda: strip.count(n=up_to),
        "squares": lambda: squares.count(n=up_to),
        "queen": lambda: queen.count(x=up_to, y=up_to),
        "ends": lambda: ends.solve(i=1, j=n, fields="score").score,
        "cram": lambda: cram.count(covered=up_to),
        "not-twice": lambda: not_twice.count(last=-1, heaps=(range(1, n + 1),) * 5),
    }
    print(questions[sys.argv[1]]())


main()
