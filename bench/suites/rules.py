"""Rules files: Lua and C against a memoised brute force in Python, the sieve, and scaling."""

import os
import sys

from harness import MIB, ROOT, Bench, Run

# Each game's size, what it exercises, and the question. No file has a key or a sieve.
GAMES = {
    "strip": (3000, "nim values", "n=0..{}"),
    "squares": (100_000, "wins, one heap", "n=0..{}"),
    "queen": (300, "wins, two heaps", "x=0..{0} y=0..{0}"),
    "ends": (1400, "scores", "i=1 j={} --where true --sum score"),
    "cram": (3, "wins, bitboards", "covered=0..{}"),
}
STONES = "x=0..{0} y=x..{0} z=y..{0} --winner second --sum x+y+z"


def count(bench: Bench, game: str, language: str, size: int) -> Run:
    words = bench.zermelo(GAMES[game][2].format(size))
    command = [words[0], "count", str(ROOT / "bench" / "rules" / f"{game}.{language}"), *words[1:]]
    bench.fill_cache(command)
    return bench.time(command)


def in_python(bench: Bench, game: str, size: int) -> Run:
    return bench.time([sys.executable, ROOT / "bench" / "baselines" / "brute_force.py", game,
                       str(size)])


def against_python(bench: Bench, game: str, case: str) -> None:
    size = GAMES[game][0]
    plain = in_python(bench, game, size)
    runs = {language: count(bench, game, language, size) for language in ("lua", "c")}
    for language, ours in runs.items():
        bench.agree(case, ours.output, plain.output)
        bench.ratio(f"{case}, .{language}", plain, ours, 20)
    bench.at_most(f"{case}, .lua over .c", runs["lua"].cpu / runs["c"].cpu, 1.3, "x")


def lists(bench: Bench, case: str) -> None:
    command = [str(bench.program), "count", str(ROOT / "tests/problems/cases/not-twice.lua"),
               "a=" + ",".join(["1..14"] * 5)]
    bench.fill_cache(command)
    plain, ours = in_python(bench, "not-twice", 14), bench.time(command)
    bench.agree(case, ours.output, plain.output)
    bench.ratio(case, plain, ours, 10)


def large_stone_game(bench: Bench, case: str) -> None:
    ours = bench.time(bench.zermelo(f"count stone-game-c {STONES.format(1000)}"))
    bench.agree(case, int(ours.output), 167542057)
    bench.at_most(f"{case}, time", ours.wall, 30, "s")
    bench.at_most(f"{case}, memory", ours.memory / MIB, 256, "MiB")


def scaling(bench: Bench, case: str) -> None:
    """A side that is 3.16 times as long gives ten times the positions, each with two moves."""
    small, large = (count(bench, "ends", "lua", size) for size in (1400, 4427))
    bench.at_most(f"{case}, time", large.cpu / small.cpu, 13, "x",
                  f"{large.cpu:.3g} s against {small.cpu:.3g} s")
    bench.at_most(f"{case}, memory", large.memory / small.memory, 13, "x",
                  f"{large.memory / MIB:.3g} MiB against {small.memory / MIB:.3g} MiB")


def cyclic_scaling(bench: Bench, case: str) -> None:
    small, large = (bench.time(bench.zermelo(f"count berzerk place=1 n={n} mine=2,3 yours=1,2,3"))
                    for n in (200_000, 2_000_000))
    bench.at_most(f"{case}, time", large.cpu / small.cpu, 13, "x",
                  f"{large.cpu:.3g} s against {small.cpu:.3g} s")
    bench.at_most(f"{case}, memory", large.memory / small.memory, 13, "x",
                  f"{large.memory / MIB:.3g} MiB against {small.memory / MIB:.3g} MiB")


def run(bench: Bench) -> None:
    os.environ["XDG_CACHE_HOME"] = str(bench.scratch)
    for game, (size, kind, _) in GAMES.items():
        case = f"rules: {game} {size} ({kind})"
        if bench.wants(case):
            against_python(bench, game, case)
    cases = {
        "rules: not-twice 14 (lists), .lua": lists,
        "rules: 10 times the positions": scaling,
        "rules: 10 times the cyclic positions": cyclic_scaling,
        "rules: stone-game-c to 1000": large_stone_game,
    }
    for case, measure in cases.items():
        if bench.wants(case):
            measure(bench, case)
