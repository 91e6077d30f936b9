"""Compiled Lua: the share of the project's rules files that compile, and what the switch costs."""

import csv
import os
import re
import shlex
import shutil
import subprocess
import time
from pathlib import Path
from typing import Iterator

from harness import ROOT, Bench

RULES = ROOT / "bench" / "rules"

# Values for the files that have neither an example nor a row of ranges.
VALUES = {"strip": "n=9", "squares": "n=9", "queen": "x=3 y=4", "ends": "i=1 j=5",
          "cram": "covered=1048575", "four": "w=4 h=4 played=1,2", "mate": "n=3",
          "plain-cram": "r=3 c=3", "plain-four": "width=4 height=4", "tic-tac-toe": "",
          "not-twice": "a=1,2,3", "odd-divisor": "n=9"}
FOLDERS = ("games", "bench/rules", "bench/boards", "bench/problems", "tests/problems/cases")


def corpus() -> Iterator[tuple[Path, str]]:
    values = dict(VALUES)
    for table in ("bench/problems/problems.tsv", "tests/problems/cases/cases.tsv"):
        lines = [line for line in (ROOT / table).read_text().splitlines() if line[0] != "#"]
        rows = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
        values |= {row["name"]: row["ranges"] for row in rows}
    for folder in FOLDERS:
        for path in sorted((ROOT / folder).glob("*.lua")):
            example = re.search("Example: (.*)", path.read_text())
            yield path, example[1] if example else values[path.stem]


def share(bench: Bench, case: str) -> None:
    refused, waits = [], []
    for path, values in corpus():
        command = [str(bench.program), "table", str(path), *shlex.split(values), "--format", "csv"]
        plain = subprocess.run([*command, "--compile", "never"], capture_output=True, check=True)
        began = time.monotonic()
        ours = subprocess.run([*command, "--compile", "always"], capture_output=True, check=False)
        if b"cannot compile" in ours.stderr:
            refused.append(path.stem)
        else:
            waits.append(time.monotonic() - began)
            bench.agree(f"{case}: {path.stem}", ours.stdout, plain.stdout)
    total = len(waits) + len(refused)
    bench.note(case, 100 * len(waits) / total, "%",
               f"{len(waits)} of {total}; not {', '.join(refused)}")
    bench.note(f"{case}, median time", sorted(waits)[len(waits) // 2], "s", "with the compiler")


def short_questions(bench: Bench, case: str) -> None:
    """With an empty cache, which such questions leave empty. 5% is the noise."""
    shutil.rmtree(bench.scratch / "zermelo", ignore_errors=True)
    for question in ("strip.lua n=0..100", "strip.lua n=0..400", "queen.lua x=0..110 y=0..110"):
        name, *values = question.split()
        command = [str(bench.program), "count", str(RULES / name), *values]
        plain, ours = bench.time([*command, "--compile", "never"]), bench.time(command)
        bench.at_most(f"{case}: {question}", ours.cpu / plain.cpu, 1.05, "x",
                      f"{ours.cpu:.3g} s against {plain.cpu:.3g} s in the interpreter")


def first_run(bench: Bench, case: str) -> None:
    shutil.rmtree(bench.scratch / "zermelo", ignore_errors=True)
    command = bench.zermelo("solve connect-four width=6 height=5 --fields winner --threads 1")
    began = time.monotonic()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    first = time.monotonic() - began
    later, plain = bench.time(command), bench.time([*command, "--compile", "never"])
    bench.note(case, first, "s", f"by the clock; later {later.wall:.3g} s; "
               f"in the interpreter {plain.wall:.3g} s")


def run(bench: Bench) -> None:
    os.environ["XDG_CACHE_HOME"] = str(bench.scratch)
    cases = {"compiled: files that compile": share, "compiled: short": short_questions,
             "compiled: first run of connect-four 6x5": first_run}
    for case, measure in cases.items():
        if bench.wants(case):
            measure(bench, case)
