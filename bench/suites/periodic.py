"""Heap games above the engine: periodic answers, replies, sums, surveys and checkpoints."""

import random
import subprocess

from harness import MIB, Bench

REPLIES = 20000


def start_up(bench: Bench) -> None:
    for question, answer in (("count paper-strip n=1..1e6", "852938"),
                             ("count paper-strip n=1..1e18", "852941176470588232"),
                             ("solve paper-strip n=1e18", "The first player"),
                             ("solve 0.77 heaps=1e18,5,7", "The first player"),
                             ("period paper-strip", "paper-strip has period 34"),
                             ("count 0.77 n=1..1e18 --copies 1e12 --mod 1e9", "")):
        if bench.wants(question):
            result = bench.time(bench.zermelo(question))
            bench.agree(question, result.output[:len(answer)], answer)
            bench.at_most(question, result.wall * 1000, 5, "ms")


def larger_questions(bench: Bench) -> None:
    for question in ("count 0.77 n=1..1e18 --copies 1e5",
                     "count 0.77 n=1..1e18 --copies 1e6 --unordered --mod 1e9",
                     "count 0.07 n=0..150 --misere", "period 0.???"):
        if bench.wants(question):
            result = bench.time(bench.zermelo(f"{question} --threads 1"))
            bench.note(question, result.cpu, "s", f"in {result.memory / MIB:.3g} MiB")


def record_match(command: list[str], take: int) -> str:
    """Plays at random on a heap of 10^18, and returns what the judge's side printed. Every move
    takes `take` tokens and leaves two heaps."""
    chance = random.Random(1)
    heap = 10**18
    said = [f"{heap}\n"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True,
                          bufsize=1) as solver:
        assert solver.stdin and solver.stdout
        solver.stdin.write(said[0])
        listens = solver.stdout.readline() == "first\n"
        while len(said) <= REPLIES:
            if listens:
                moved, *parts = map(int, solver.stdout.readline().split())
                heap = max(parts) if moved == heap else heap
            listens = True
            left = chance.randint(1, 10**6)
            said.append(f"{heap} {left} {heap - take - left}\n")
            heap -= take + left
            solver.stdin.write(said[-1])
        solver.stdout.readline()
        solver.stdin.write("end\n")
    return "".join(said) + "end\n"


def replies(bench: Bench) -> None:
    for code, take in (("0.07", 2), ("0.77", 1), ("0.16", 2)):
        case = f"a reply in {code} on a heap of 10^18"
        if bench.wants(case):
            command = bench.zermelo(f"play {code} --machine --threads 1")
            script = bench.scratch / "match"
            script.write_text(record_match(command, take))
            bench.at_most(case, bench.time(command, script).cpu / REPLIES * 1e6, 10, "us",
                          "with the proof, the opponent's move and the output")


def checkpoints(bench: Bench) -> None:
    """Two long runs differ by more than 2% from noise alone, so what is timed is the saving: a
    table that costs next to nothing to compute, with a checkpoint and without."""
    heaps = 1 << 26
    if not bench.wants("checkpoint"):
        return

    def fresh(question: str) -> list[str]:
        return ["sh", "-c", 'rm -f saved; exec "$@"', "sh",
                *bench.zermelo(f"{question} --json --method search --threads 1")]

    cheap = f"solve subtract:1 n={heaps}"
    saving = bench.time(fresh(f"{cheap} --checkpoint saved")).wall - bench.time(fresh(cheap)).wall
    for code, count in (("0.6", 1 << 21), ("0.161", 1 << 22), ("0.354", 1 << 25)):
        question = f"solve {code} n={count} --checkpoint saved"
        first = bench.time(fresh(question))
        written = (bench.scratch / "saved").stat().st_size
        bench.at_most(f"checkpoint of {code}: saving", 100 * saving * written / heaps / first.wall,
                      2, "%", f"at {heaps / MIB / saving:.0f} MiB/s, disk included")
        again = bench.time(bench.zermelo(f"{question} --json --method search"))
        bench.agree(question, again.output, first.output)
        bench.note(f"checkpoint of {code}: a later question", first.cpu / again.cpu, "x",
                   f"{again.cpu:.3g} s against {first.cpu:.3g} s")


def run(bench: Bench) -> None:
    start_up(bench)
    replies(bench)
    checkpoints(bench)
    larger_questions(bench)
