"""Rules on graphs: a census against memoised Python, and sets against bitmasks."""

import subprocess

from harness import ROOT, Bench
from suites.python import PYTHON


def census(bench: Bench) -> None:
    """The baseline is the quicker of two ways to write it."""
    case = "Node Kayles on the connected graphs of 9 vertices"
    if not bench.wants(case):
        return
    graphs = bench.scratch / "9.g6"
    graphs.write_bytes(subprocess.check_output(["nauty-geng", "-cq", "9"]))
    bench.fill_cache(bench.zermelo("count node-kayles G=path:1..3"))
    ours, both = (bench.time(bench.zermelo(f"count node-kayles G=- --by nim --threads {threads}"),
                             graphs) for threads in (1, 2))
    script = ROOT / "bench" / "baselines" / "node_kayles.py"
    plain = min((bench.time([PYTHON, script, way], graphs)
                 for way in ("whole", "components")), key=lambda run: run.cpu)
    bench.agree(case, (ours.output, both.output), (plain.output, plain.output))
    bench.ratio(case, plain, ours, 30)
    bench.note(f"{case}: two threads", ours.wall / both.wall, "x")


def sets(bench: Bench, graph: str) -> None:
    case = f"sets against bitmasks on {graph}"
    if not bench.wants(case):
        return
    question = f"G={graph} --fields nim --threads 1"
    commands = [bench.zermelo(f"table '{game}' {question}")
                for game in (ROOT / "bench/rules/kayles-bits.lua",
                             ROOT / "bench/rules/kayles-sets.lua", "node-kayles")]
    for command in commands:
        bench.fill_cache(command)
    bits, ours, keyed = map(bench.time, commands)
    bench.agree(case, (ours.output, keyed.output), (bits.output, bits.output))
    bench.ratio(case, bits, ours, 0.9)
    bench.note(f"the gallery's file against bitmasks on {graph}", bits.cpu / keyed.cpu, "x",
               f"{keyed.cpu:.3g} s")


def run(bench: Bench) -> None:
    census(bench)
    for graph in "grid:3x10", "queen:8x8":
        sets(bench, graph)
    for graph in "grid:3x16", "queen:10x10", "path:500":
        if bench.wants(graph):
            command = bench.zermelo(f"table node-kayles G={graph} --fields nim --threads 1")
            bench.note(f"Node Kayles on {graph}", bench.time(command).cpu, "s")
