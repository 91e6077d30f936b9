"""The typed library: a column in bulk, and a second question to an open game."""

import os
import shlex
import subprocess
from pathlib import Path

from harness import ROOT, Bench

HEAPS = 10**7
REPEATS = 5


def build_client(bench: Bench) -> Path:
    """Links bench/library.c to the library of the program's own build."""
    folder, client = bench.program.parent.parent, bench.scratch / "library"
    subprocess.run(["cmake", "--build", folder, "--target", "zermelo_shared"], check=True,
                   stdout=subprocess.DEVNULL)
    subprocess.run([*shlex.split(os.environ.get("CC", "cc")), "-O2", "-o", client,
                    ROOT / "bench" / "library.c", f"-I{ROOT / 'include'}", f"-L{folder}",
                    f"-Wl,-rpath,{folder}", "-lzermelo"], check=True)
    return client


def last_question(client: Path, *words: str) -> tuple[float, str]:
    """The least time that the last question took, and its answer."""
    lines = [subprocess.run([client, *words], check=True, capture_output=True,
                            text=True).stdout.splitlines()[-1].split() for _ in range(REPEATS)]
    return min(float(line[0]) for line in lines), lines[0][1]


def columns(bench: Bench, client: Path) -> None:
    for game, method in ("0.354", "auto"), ("0.56", "search"), ("0.77", "auto"):
        case = f"a column of 10^7 nim values of {game}"
        if not bench.wants(case):
            continue
        engine, last = last_question(client, game, method, f"solve:{HEAPS - 1}")
        column, filled = last_question(client, game, method, f"column:{HEAPS - 1}")
        bench.agree(case, filled, last)
        if game == "0.77":  # its period is proved at once, so there is no engine's time to compare
            bench.note(case, column * 1e3, "ms")
        else:
            bench.at_most(case, column / engine, 2, "x", f"{column:.3g} s against {engine:.3g} s")


def second_questions(bench: Bench, client: Path) -> None:
    """Each second question has about a fifth of the work of a fresh one that is new."""
    for game, first, second in ((str(ROOT / "bench" / "rules" / "strip.lua"), 4000, 4472),
                                (str(ROOT / "bench" / "rules" / "strip.c"), 8000, 8944),
                                ("0.6", 800000, 1000000)):
        case = f"a second question to {Path(game).name}"
        if not bench.wants(case):
            continue
        before, _ = last_question(client, game, "search", f"solve:{first}")
        fresh, answer = last_question(client, game, "search", f"solve:{second}")
        cost, kept = last_question(client, game, "search", f"solve:{first}", f"solve:{second}")
        again, _ = last_question(client, game, "search", f"solve:{second}", f"solve:{second}")
        bench.agree(case, kept, answer)
        bench.at_most(case, cost / (fresh - before), 1.5, "x",
                      f"{cost:.3g} s; afresh {fresh:.3g} s, of which {before:.3g} s is known")
        bench.note(f"the same question again to {Path(game).name}", again * 1e6, "us")


def run(bench: Bench) -> None:
    client = build_client(bench)
    columns(bench, client)
    second_questions(bench, client)
