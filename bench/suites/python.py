"""The Python package: rules against functools.cache, and a column on its way to NumPy."""

import os
import subprocess

from harness import ROOT, Bench
from suites.library import HEAPS, REPEATS, build_client, last_question
from suites.rules import GAMES

PYTHON = "/usr/bin/python3"  # Debian's NumPy is for Debian's Python
SIZES = {**{game: size for game, (size, _, _) in GAMES.items()}, "not-twice": 14}


def rules(bench: Bench) -> None:
    for game, size in SIZES.items():
        case = f"Python rules: {game} {size}"
        if bench.wants(case):
            plain, ours = (bench.time([PYTHON, ROOT / "bench" / script, game, str(size)])
                           for script in ("baselines/brute_force.py", "python_rules.py"))
            bench.agree(case, ours.output, plain.output)
            bench.ratio(case, plain, ours, 1)


def time_question(game: str, method: str, kind: str) -> tuple[float, str]:
    command = [PYTHON, str(ROOT / "bench" / "python_column.py"), game, method, str(HEAPS), kind]
    lines = [subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.split()
             for _ in range(REPEATS)]
    return min(float(line[0]) for line in lines), lines[0][1]


def columns(bench: Bench) -> None:
    """The period of 0.77 is proved at once, so there the engine's time is that of zm_fill."""
    for game, method in ("0.354", "auto"), ("0.56", "search"), ("0.77", "auto"):
        case = f"10^7 nim values of {game} in NumPy"
        if bench.wants(case):
            engine, last = time_question(game, method, "solve") if game != "0.77" else (
                last_question(build_client(bench), game, method, f"column:{HEAPS - 1}"))
            column, filled = time_question(game, method, "column")
            bench.agree(case, filled, last)
            bench.at_most(case, column / engine, 2, "x", f"{column:.3g} s against {engine:.3g} s")


def run(bench: Bench) -> None:
    folder = bench.program.parent.parent
    subprocess.run(["cmake", folder], check=True, stdout=subprocess.DEVNULL)  # it finds Python.h
    subprocess.run(["cmake", "--build", folder, "--target", "python_package"], check=True,
                   stdout=subprocess.DEVNULL)
    os.environ["PYTHONPATH"] = str(folder / "python")
    rules(bench)
    columns(bench)
