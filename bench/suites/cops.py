"""Cops and robber: the search against plain retrograde analysis, and a census against geng."""

import json
import os
import random
import shutil
from collections import Counter
from functools import partial
from pathlib import Path
from typing import Callable

from harness import MIB, Bench, Run

ONE_CORE = "--method search --threads 1"


def write_graph(bench: Bench, name: str) -> Path:
    path = bench.scratch / f"{name.replace(':', '-')}.g6"
    path.write_text(bench.time(bench.zermelo(f"cops {name} --format graph6")).output)
    return path


def write_shuffled(path: Path) -> Path:
    """The same graph, of 63 vertices or more, with its labels in a seeded random order."""
    code = path.read_text().strip()
    bits = "".join(f"{ord(character) - 63:06b}" for character in code[1:])
    order = int(bits[:18], 2)
    label = list(range(order))
    random.Random(1).shuffle(label)
    sextets = bytearray(len(code) - 4)
    for high in range(order):
        column = 18 + high * (high - 1) // 2
        at = bits.find("1", column, column + high)
        while at >= 0:
            one, other = sorted((label[at - column], label[high]))
            place = other * (other - 1) // 2 + one
            sextets[place // 6] |= 32 >> place % 6
            at = bits.find("1", at + 1, column + high)
    shuffled = path.with_suffix(".shuffled.g6")
    shuffled.write_bytes(code[:4].encode() + bytes(sextet + 63 for sextet in sextets) + b"\n")
    return shuffled


def search(bench: Bench, graph: str, cops: int, options: str = ONE_CORE) -> Run:
    return bench.time(bench.zermelo(f"solve cops graph={graph} k={cops} --json {options}"))


def capture(ours: Run) -> object:
    return json.loads(ours.output)["capture"]


def kernels(bench: Bench) -> list[str]:
    return list(filter(bench.has_kernel, ("scalar", "avx2", "avx512", "neon")))


def against_baseline(name: str, cops: int, target: float, bench: Bench, case: str) -> None:
    path = write_graph(bench, name)
    plain = bench.time([bench.baseline("cops"), str(cops)], stdin=path)
    ours = search(bench, path.name, cops)
    bench.agree(case, f"{cops} {capture(ours)}\n", plain.output)
    bench.ratio(case, plain, ours, target)
    shuffled = search(bench, write_shuffled(path).name, cops)
    bench.agree(case, capture(shuffled), capture(ours))
    bench.at_most(f"{case}, cost of shuffled labels", shuffled.cpu / ours.cpu, 1.5, "x",
                  f"{shuffled.cpu:.3g} s")
    for kernel in kernels(bench) if target >= 50 else ():
        forced = search(bench, path.name, cops, f"{ONE_CORE} --kernel {kernel}")
        bench.agree(case, forced.output, ours.output)
        bench.note(f"{case}, {kernel}", plain.cpu / forced.cpu, "x", f"{forced.cpu:.3g} s")


def generate(bench: Bench, order: int) -> tuple[Run, Path]:
    geng = shutil.which("nauty-geng") or shutil.which("geng")
    if not geng:
        raise SystemExit("a census needs nauty's geng: run scripts/setup test")
    path = bench.scratch / f"connected-{order}.g6"
    return bench.time([geng, "-cq", str(order), path]), path


def census_of_nine(bench: Bench, case: str) -> None:
    _, path = generate(bench, 9)
    plain = bench.time([bench.baseline("cops"), "0"], stdin=path)
    ours = bench.time(bench.zermelo(f"cops --count {ONE_CORE}"), stdin=path)
    counts = Counter(line.split()[0] for line in plain.output.splitlines())
    bench.agree(case, ours.output, "".join(f"{k} {counts[k]}\n" for k in sorted(counts)))
    bench.ratio(case, plain, ours, 120)
    rows = bench.time(bench.zermelo(f"cops --format csv {ONE_CORE}"), stdin=path)
    numbers = [" ".join(row.split(",")[2:]) for row in rows.output.splitlines()[1:]]
    bench.agree(case, numbers, plain.output.splitlines())
    bench.note(f"{case}, with capture times", plain.cpu / rows.cpu, "x", f"{rows.cpu:.3g} s")


def census_of_ten(bench: Bench, case: str) -> None:
    geng, path = generate(bench, 10)
    ours = bench.time(bench.zermelo(f"cops --count {ONE_CORE}"), stdin=path)
    path.unlink()
    bench.agree(case, ours.output, "1 2258314\n2 9458256\n3 1\n")
    bench.at_most(f"{case}, share of geng's time", ours.cpu / geng.cpu, 0.5, "x",
                  f"{ours.cpu:.3g} s against {geng.cpu:.3g} s")
    bench.at_most(f"{case}, memory", ours.memory / MIB, 16, "MiB")


def cube(bench: Bench, case: str) -> None:
    ours = search(bench, "cube:6", 4)
    bench.agree(case, capture(ours), 3)
    bench.at_most(case, ours.cpu, 1, "s")


def large_grid(bench: Bench, case: str) -> None:
    ours = search(bench, "grid:30x30", 2, f"{ONE_CORE} --memory 256M")
    bench.agree(case, capture(ours), 29)
    bench.at_most(case, ours.memory / MIB, 256, "MiB", f"{ours.cpu:.3g} s")


def two_threads(bench: Bench, case: str) -> None:
    one, two = (search(bench, "torus:14x14", 3, f"--threads {count}") for count in (1, 2))
    bench.agree(case, two.output, one.output)
    bench.note(case, one.wall / two.wall, "x", f"{two.wall:.3g} s against {one.wall:.3g} s")


def run(bench: Bench) -> None:
    cases: dict[str, Callable[[Bench, str], None]] = {
        f"cops {name} k={cops}": partial(against_baseline, name, cops, target)
        for name, cops, target in (("grid:20x20", 2, 50), ("torus:10x10", 3, 300),
                                   ("cycle:500", 2, 20), ("path:4000", 1, 1))}
    cases["cops, census of 9"] = census_of_nine
    cases["cops, census of 10"] = census_of_ten
    cases["cops cube:6 k=4"] = cube
    cases["cops grid:30x30 k=2, memory"] = large_grid
    if (os.cpu_count() or 1) > 1:
        cases["cops torus:14x14 k=3, two threads"] = two_threads
    for case, measure in cases.items():
        if bench.wants(case):
            measure(bench, case)
