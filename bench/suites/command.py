"""The command's start-up, a judge's input, and the judge."""

import random
import shlex

from harness import Bench


def start_up(bench: Bench) -> None:
    for words in ("solve dot n=1e18", "solve catch-me n=1e18 m=1e18 a=2 b=3",
                  "count dot n=1..1e18"):
        if bench.wants(words):
            bench.at_most(words, bench.time(bench.zermelo(words)).wall * 1e3, 5, "ms")


def cases(bench: Bench) -> None:
    generator = random.Random(1)
    for game, size in ("dot", 1), ("paper-strip", 1), ("catch-me", 4):
        case = f"a million cases of {game}"
        if not bench.wants(case):
            continue
        lines = (" ".join(str(generator.randint(1, 10**9)) for _ in range(size))
                 for _ in range(10**6))
        path = bench.scratch / "cases.txt"
        path.write_text("1000000\n" + "\n".join(lines) + "\n")
        run = bench.time(bench.zermelo(f"solve {game} --cases"), stdin=path)
        bench.agree(case, run.output.count("\n"), 10**6)
        bench.at_most(case, run.wall, 0.2, "s")


def judge(bench: Bench) -> None:
    for game, ranges in (("catch-me", "n=1..10 m=1..10 a=0..9 b=0..9"),
                         ("paper-strip", "n=1..50 --rounds 200"),
                         ("wythoff", "x=0..24 y=0..24 --rounds 16")):
        case = f"judge 10,000 games of {game}"
        if bench.wants(case):
            contestant = shlex.join(bench.zermelo(f"play {game} --machine"))
            run = bench.time([*bench.zermelo(f"judge {game} {ranges}"), "--program", contestant])
            bench.agree(case, run.output, "The contestant passed 10000 games.\n")
            bench.at_most(case, run.wall, 5, "s")


def run(bench: Bench) -> None:
    start_up(bench)
    cases(bench)
    judge(bench)
