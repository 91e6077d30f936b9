"""Partisan values: Domineering beside the core of CGSuite, and a sum that no search could finish.

The peer `cgsuite` is a program that takes ROWS COLUMNS, and prints the value of that empty board of
Domineering, with Left vertical, in any notation that `zermelo value` reads. The board of 6x6
takes long, so it runs only with `--only 6x6`.
"""

import json
import math
import os
import random

from harness import MIB, Bench, Run

ROWS_IN_SUM, DOMINOES_IN_ROW = 12, 6


def solve(bench: Bench, rows: int, columns: int, options: str) -> Run:
    command = bench.zermelo(
        f"solve domineering rows={rows} columns={columns} --json {options}")
    bench.fill_cache(command)
    return bench.time(command)


def calculate(bench: Bench, expression: str, field: str) -> object:
    command = [*bench.zermelo(f"value --fields {field} --json"), f"({expression})"]
    return json.loads(bench.time(command).output)[field]


def domineering(bench: Bench, case: str, rows: int, columns: int) -> None:
    ours = solve(bench, rows, columns, "--fields value")
    if "cgsuite" not in bench.peers:
        bench.note(case, ours.cpu, "s", f"{ours.memory / MIB:.0f} MiB")
        return
    theirs = bench.time([bench.peers["cgsuite"], str(rows), str(columns)])
    bench.agree(case, json.loads(ours.output)["value"],
                calculate(bench, theirs.output.strip(), "value"))
    bench.ratio(f"{case}, against cgsuite", theirs, ours, 2)


def largest(bench: Bench, case: str) -> None:
    ours = solve(bench, 6, 6, "--fields value,mean --memory 8G")
    bench.agree(case, json.loads(ours.output)["mean"], "0")  # a square board is its own negative
    bench.at_most(case, ours.memory / MIB, 8192, "MiB", f"{ours.cpu:.3g} s")


def partisan_sum(bench: Bench, case: str) -> None:
    """A row can be left as any stretch of itself, so the whole sum has the product of those."""
    generator = random.Random(1)
    rows = ["".join(generator.choices("lr", k=DOMINOES_IN_ROW)) for _ in range(ROWS_IN_SUM)]
    whole = math.prod(len({min(row[i:j], row[i:j][::-1]) for i in range(len(row))
                           for j in range(i, len(row) + 1)}) for row in rows)
    ours = bench.time(bench.zermelo(
        f"solve toppling-dominoes board={'|'.join(rows)} --fields winner --json --stats"))
    answer = json.loads(ours.output)
    terms = " + ".join(f"toppling-dominoes(board={row})" for row in rows)
    bench.agree(case, answer["winner"] == "first", calculate(bench, terms, "outcome") in ("L", "N"))
    bench.at_most(case, ours.cpu, 1, "s",
                  f"{answer['positions']} positions, where the rows combine in {whole:.0e} ways")


def run(bench: Bench) -> None:
    os.environ["XDG_CACHE_HOME"] = str(bench.scratch)
    for rows, columns in ((4, 6), (5, 5), (5, 6)):
        case = f"value of domineering {rows}x{columns}"
        if bench.wants(case):
            domineering(bench, case, rows, columns)
    case = f"sum of {ROWS_IN_SUM} rows of toppling-dominoes"
    if bench.wants(case):
        partisan_sum(bench, case)
    if "6x6" in bench.only:
        largest(bench, "value of domineering 6x6, memory")
