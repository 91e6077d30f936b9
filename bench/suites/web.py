"""WebAssembly: the page's weight, and the npm command against the native one."""

import gzip
import subprocess
from pathlib import Path

from harness import ROOT, Bench, Run

GRUNDY = "solve grundy n=2e6 --fields nim --json"
DENSE = "solve 0.06 n=100000 --method search --fields nim --json"
CHASE = "solve catch-me n=200 m=200 a=2 b=2 --method search --json"
CASES = {
    "heaps, sparse": GRUNDY,
    "heaps, dense": DENSE,
    "catch-me": CHASE,
    "cops": "cops torus:17x17 --format csv",
    "Lua, a board": "solve connect-four width=6 height=4 --fields winner --json",
    "Lua, unmoves": "count stone-game x=0..300 y=x..300 z=y..300",
    "Lua, many moves": "count nim-square n=0..300000",
    "Lua, few moves": "count sticks n=0..5e6 takes=1,4",
    "Lua, values": "solve domineering rows=5 columns=5 --fields value --json",
    "claims": "check dot n=1..6e7 --claim 'n % 2 == 0' --json",
}


def install(bench: Bench) -> Path:
    built = subprocess.run([ROOT / "scripts" / "web", "build"], check=True, text=True,
                           stdout=subprocess.PIPE)
    subprocess.run(["npm", "install", "--silent", "--global", "--offline", "--prefix",
                    bench.scratch, built.stdout.splitlines()[-1]], check=True)
    return bench.scratch / "bin" / "zermelo"


def weight(bench: Bench, case: str) -> None:
    """The page fetches all of its files before the first answer, but for the licences."""
    site = ROOT / "dist" / "web"
    files = [site / "index.html", *(site / "assets").iterdir()]
    bench.at_most(case, sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) / 1e6, 1.5,
                  "MB", "gzip, at its usual level")


def run(bench: Bench) -> None:
    command = install(bench)

    def in_node(words: str) -> Run:
        return bench.time([command, *bench.zermelo(words)[1:]])

    if bench.wants(case := "before the first answer"):
        weight(bench, case)
    if bench.wants(case := "starting the command"):
        bench.note(case, in_node("solve dot n=1").wall, "s", "wall clock")
    for case, question in CASES.items():
        if not bench.wants(case):
            continue
        question += " --threads 1" + " --compile never" * case.startswith("Lua")
        native = bench.time(bench.zermelo(f"{question} --kernel scalar"))
        ours = in_node(f"{question} --kernel scalar")
        bench.agree(case, ours.output, native.output)
        bench.at_most(f"{case}, over the native time", ours.cpu / native.cpu, 3, "x",
                      f"{ours.cpu:.3g} s against {native.cpu:.3g} s")
        if question.startswith((GRUNDY, DENSE, CHASE)):
            vectors = in_node(f"{question} --kernel simd128")
            bench.agree(case, vectors.output, native.output)
            bench.note(f"{case}, gain from simd128", ours.cpu / vectors.cpu, "x",
                       f"{vectors.cpu:.3g} s")
