"""catch-me: the search against plain retrograde analysis, and the speed of play."""

import json
import os

from harness import MIB, Bench, Run

Board = tuple[int, int, int, int]


def name(board: Board) -> str:
    return "catch-me " + " ".join(map(str, board))


def search(bench: Bench, board: Board, options: str = "--threads 1") -> Run:
    n, m, a, b = board
    return bench.time(bench.zermelo(f"solve catch-me n={n} m={m} a={a} b={b} "
                                    f"--method search --json {options}"))


def capture(ours: Run) -> object:
    return json.loads(ours.output)["capture"]


def against_baseline(bench: Bench, board: Board, target: float) -> tuple[Run, Run]:
    plain = bench.time([bench.baseline("grid"), *map(str, board)])
    ours = search(bench, board)
    bench.agree(name(board), capture(ours), json.loads(plain.output))
    bench.ratio(name(board), plain, ours, target)
    return plain, ours


def headline(bench: Bench, board: Board, target: float) -> None:
    plain, ours = against_baseline(bench, board, target)
    bench.at_least(f"{name(board)}, less memory", plain.memory / ours.memory, 10, "x",
                   f"{ours.memory / MIB:.3g} MiB against {plain.memory / MIB:.3g} MiB")
    for kernel in filter(bench.has_kernel, ("scalar", "avx2", "avx512", "neon")):
        forced = search(bench, board, f"--threads 1 --kernel {kernel}")
        bench.agree(name(board), capture(forced), capture(ours))
        bench.note(f"{name(board)}, {kernel}", plain.cpu / forced.cpu, "x", f"{forced.cpu:.3g} s")


def two_threads(bench: Bench, case: str) -> None:
    one, two = (search(bench, (160, 160, 2, 2), f"--threads {count}") for count in (1, 2))
    bench.agree(case, two.output, one.output)
    bench.at_least(case, one.wall / two.wall, 1.6, "x",
                   f"{two.wall:.3g} s against {one.wall:.3g} s")


def large_board(bench: Bench, case: str) -> None:
    ours = search(bench, (256, 256, 2, 2), "--memory 2G")
    bench.agree(case, json.loads(ours.output)["winner"], "first")
    bench.at_most(case, ours.memory / MIB, 2048, "MiB", f"{ours.wall:.3g} s")


def small_boards(bench: Bench, case: str) -> None:
    question = "count catch-me n=1..10 m=1..10 a=0..n+m b=0..n+m --threads 1"
    ours = bench.time(bench.zermelo(f"{question} --method search"))
    bench.agree(case, ours.output, bench.time(bench.zermelo(question)).output)
    bench.note(case, ours.cpu, "s")


def replies(bench: Bench, case: str) -> None:
    """The runner sits in a corner of a vast board, and the solver jumps towards him."""
    moves = 200_000
    script = bench.scratch / "catch-me-moves"
    script.write_text("1000000000 1000000000 2 2\n" + "1 1\n" * moves + "end\n")
    ours = bench.time(bench.zermelo("play catch-me --machine"), stdin=script)
    bench.agree(case, len(ours.output.splitlines()), moves + 2)
    bench.at_most(case, ours.cpu / moves * 1e6, 10, "us", "pipes included")


def run(bench: Bench) -> None:
    for board, target in (((64, 64, 2, 2), 50), ((64, 64, 8, 8), 600)):
        if bench.wants(name(board)):
            headline(bench, board, target)
    for board in ((1, 5000, 2, 1), (1000, 5, 4, 4)):
        if bench.wants(name(board)):
            against_baseline(bench, board, 1)
    cases = {
        "catch-me 256 256 2 2, memory": large_board,
        "catch-me, all 16,050 cases up to 10 x 10": small_boards,
        "catch-me, a reply on 10^9 x 10^9": replies,
    }
    if (os.cpu_count() or 1) > 1:
        cases["catch-me 160 160 2 2, two threads"] = two_threads
    for case, measure in cases.items():
        if bench.wants(case):
            measure(bench, case)
