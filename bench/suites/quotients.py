"""Misère quotients, beside MisereSolver, and the answers that they give."""

import json

from harness import MIB, Bench

# The game, its last heap or 0 for the whole quotient, its order and P-portion, and the least ratio
# to the peer.
QUOTIENTS = (("0.77", 0, (40, 9), 0), ("0.644", 0, (172, 7), 5), ("0.07", 33, (638, 109), 5))


def quotient(bench: Bench, game: str, last: int, sizes: tuple[int, int], target: int) -> None:
    """The peer takes a code and a last heap, and prints the order and the size of the P-portion."""
    case = f"quotient {game}" + (f" n={last}" if last else "")
    if not bench.wants(case):
        return
    ours = bench.time(bench.zermelo(f"{case} --json --certificate proof"))
    found = json.loads(ours.output)
    bench.agree(case, (found["order"], found["losing"]), sizes)
    bench.note(case, ours.cpu, "s", f"in {ours.memory / MIB:.3g} MiB")
    bench.note(f"{case}: verify", bench.time(bench.zermelo("verify proof")).cpu, "s",
               f"of {(bench.scratch / 'proof').stat().st_size / 1000:.3g} kB")
    if "misere-solver" not in bench.peers:
        return
    theirs = bench.time([bench.peers["misere-solver"], game, str(found["last_heap"])])
    bench.agree(case, sizes, tuple(map(int, theirs.output.split())))
    case += ", against MisereSolver"
    ratio, detail = theirs.wall / ours.wall, f"{ours.wall:.3g} s against {theirs.wall:.3g} s"
    if target:  # by the clock, since Java compiles and collects on further threads
        bench.at_least(case, ratio, target, "x", detail)
    else:
        bench.note(case, ratio, "x", detail)


def run(bench: Bench) -> None:
    for game, last, sizes, target in QUOTIENTS:
        quotient(bench, game, last, sizes, target)
    for question in ("solve 0.77 heaps=1e18,5,700 --misere", "count 0.77 n=1..1e18 --misere"):
        if bench.wants(question):
            bench.at_most(question, bench.time(bench.zermelo(question)).wall * 1000, 5, "ms")
