"""The size of each kind of certificate, and the cost of verifying it beside a plain solver's."""

import os
import sys
from pathlib import Path
from typing import Optional

from harness import MIB, ROOT, Bench, Command


def measure(bench: Bench, question: str, baseline: Optional[Command] = None,
            stdin: Optional[Path] = None) -> None:
    case = "certificate: " + question.removeprefix("solve ")
    if not bench.wants(case):
        return
    writing = bench.time(bench.zermelo(f"{question} --threads 1 --certificate proof.cert"))
    size = (bench.scratch / "proof.cert").stat().st_size
    bench.note(f"{case}, size", size / 1000, "kB", f"solved and written in {writing.cpu:.3g} s")
    checking = bench.time(bench.zermelo("verify proof.cert --trust-rules"))
    if baseline:
        bench.ratio(f"{case}, verifying", bench.time(baseline, stdin), checking, 1)
    else:
        bench.note(f"{case}, verifying", checking.cpu * 1000, "ms",
                   f"in {checking.memory / MIB:.3g} MiB")


def heaps(bench: Bench) -> None:
    """The plain solver tries every split, of as many heaps as the certificate lists."""
    for question, code, last in (("period 0.127", "0.127", 93166),
                                 ("solve grundy n=50000", "grundy", 50000),
                                 ("solve 0.007 n=50000", "0.007", 50000)):
        measure(bench, question, [bench.baseline("heap"), "naive", code, str(last)])
    measure(bench, "solve paper-strip n=1e18")
    measure(bench, "solve 0.77 n=40 --misere")


def boards(bench: Bench) -> None:
    for board in ("48 48 2 2", "32 32 8 8", "48 48 4 5"):
        values = " ".join(f"{name}={value}" for name, value in zip("nmab", board.split()))
        for method in ("", " --method search"):
            measure(bench, f"solve catch-me {values}{method}",
                    [bench.baseline("grid"), *board.split()])


def graphs(bench: Bench) -> None:
    path = bench.scratch / "graph.g6"
    for name, cops in (("grid:12x12", 2), ("torus:12x12", 2), ("torus:7x7", 3)):
        path.write_text(bench.time(bench.zermelo(f"cops {name} --format graph6")).output)
        measure(bench, f"solve cops graph={name} k={cops}", [bench.baseline("cops"), str(cops)],
                path)


def rules(bench: Bench) -> None:
    """The plain solver is a memoised search in Python."""
    os.environ["XDG_CACHE_HOME"] = str(bench.scratch)
    for game, size, values in (("strip", 2000, "n={}"), ("ends", 800, "i=1 j={}"),
                               ("squares", 30000, "n={}")):
        for name in (f"{game}.lua", f"{game}.c"):
            (bench.scratch / name).write_text((ROOT / "bench" / "rules" / name).read_text())
            measure(bench, f"solve {name} {values.format(size)}",
                    [sys.executable, ROOT / "bench" / "baselines" / "brute_force.py", game,
                     str(size)])


def run(bench: Bench) -> None:
    measure(bench, "solve dot n=1e18")
    heaps(bench)
    boards(bench)
    graphs(bench)
    rules(bench)
