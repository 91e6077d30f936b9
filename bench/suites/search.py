"""A user's board games, beside a specialist's solver, whose time on Connect Four 6x5 is the unit.

The targets are for the rules in C and in Lua alike. Boards are named by width and height.
"""

import json
import os
import re
from functools import cache
from typing import Iterator, NamedTuple

from harness import MIB, ROOT, Bench, Run

BOARDS = ROOT / "bench" / "boards"


class Question(NamedTuple):
    game: str
    values: str
    answer: dict[str, object]


def board(game: str, size: str, **answer: object) -> Question:
    width, height = size.split("x")
    names = ("width", "height") if game.endswith("-four") else ("columns", "rows")
    return Question(game, f"{names[0]}={width} {names[1]}={height}", answer)


def opening(played: str, winner: str, plies: int) -> Question:
    return Question("four", f"w=7 h=6 played={','.join(played)}",
                    {"winner": winner, "plies": plies})


PLAIN_FOUR = board("plain-four", "6x5", winner="draw")
FOUR = board("connect-four", "6x5", winner="draw")
OPENINGS = {"717172": ("first", 1), "43577333441443": ("second", 18),
            "742344314435": ("first", 23), "76263341444425": ("second", 26)}

# The most units that each may take, and any further options.
TARGETS = {
    "connect-four 6x5, no hints, 256 MiB": (PLAIN_FOUR, 15, "--memory 256M"),
    "connect-four 6x5, key and prefer": (FOUR, 2.5, ""),
    "domineering 7x7, no hints": (board("domineering", "7x7", winner="first"), 25, ""),
    "cram 4x7, nim, no key": (Question("plain-cram", "r=4 c=7", {"nim": 3}), 2, ""),
    **{f"plies after {played}": (opening(played, *answer), 5, "")
       for played, answer in OPENINGS.items()},
}

# The sources are John Tromp's table, ChristopheSteininger/c4 for the plies, Nathan Bullock's
# Obsequi, beling/impartial-games and David Wilson. The others are from a plain search.
KNOWN = [
    ("connect-four", "4x4 5x4 7x4 5x5 6x5 5x6 7x5", "winner", "draw"),
    ("connect-four", "6x4 8x4 6x6", "winner", "second"),
    ("connect-four", "7x6", "winner", "first"),
    ("connect-four", "6x4", "plies", 24),
    ("domineering", "6x6 7x7", "winner", "first"),
    ("domineering-hints", "6x6 7x7 8x8", "winner", "first"),
    ("cram", "4x5 5x6", "nim", 2),
    ("cram", "4x7", "nim", 3),
    ("cram", "6x7", "nim", 5),
    ("othello", "4x4", "score", -8),
    ("dots-and-boxes", "2x3", "score", -2),
    ("dots-and-boxes", "3x3", "score", -3),
    ("breakthrough", "4x5", "winner", "second"),
]
ONLY_BY_NAME = ("connect-four 7x6", "domineering-hints 8x8", "cram 6x7")


def solve(bench: Bench, case: str, question: Question, options: str = "--threads 1",
          in_lua: bool = False) -> Run:
    rules = BOARDS / f"{question.game}.{'lua' if in_lua else 'c'}"
    rules = rules if rules.exists() else ROOT / "games" / rules.name
    program, *words = bench.zermelo(
        f"{question.values} --fields {','.join(question.answer)} --json {options}")
    command = [program, "solve", str(rules), *words]
    bench.fill_cache(command)
    ours = bench.time(command)
    row = json.loads(ours.output)
    bench.agree(case, {field: row[field] for field in question.answer}, question.answer)
    return ours


@cache
def unit(bench: Bench) -> float:
    baseline = bench.time([bench.baseline("connect"), "6", "5"])
    bench.agree("the baseline", baseline.output.split()[0], "draw")
    bench.note("search: one unit", baseline.cpu, "s")
    return baseline.cpu


def cost(run: Run) -> str:
    return f"{run.cpu:.3g} s, {run.memory / MIB:.0f} MiB"


def against_target(bench: Bench, case: str, question: Question, target: float,
                   options: str) -> None:
    seconds = unit(bench)
    c, lua = (solve(bench, case, question, f"--threads 1 {options}", in_lua)
              for in_lua in (False, True))
    for language, ours in (("c", c), ("lua", lua)):
        bench.at_most(f"{case}, .{language}", ours.cpu / seconds, target, "units", cost(ours))
    if question.game.endswith("-four"):
        bench.at_most(f"{case}, .lua over .c", lua.cpu / c.cpu, 1.3, "x")


def two_threads(bench: Bench, case: str) -> None:
    question = board("connect-four", "6x6", winner="second")
    for in_lua, language in ((False, "c"), (True, "lua")):
        one, two = (solve(bench, case, question, f"--threads {count}", in_lua) for count in (1, 2))
        bench.at_least(f"{case}, .{language}", one.wall / two.wall, 1.6, "x",
                       f"{two.wall:.3g} s against {one.wall:.3g} s")


def known_boards(bench: Bench) -> None:
    for game, sizes, field, value in KNOWN:
        for size in sizes.split():
            name = f"{game} {size}"
            case = f"search: known: {name}, {field}"
            if bench.wants(case) and (name not in ONLY_BY_NAME or name in bench.only):
                ours = solve(bench, case, board(game, size, **{field: value}), options="")
                bench.note(case, ours.wall, "s", f"on all cores; {cost(ours)}")


class Match(NamedTuple):
    """Our question, the peer's arguments and input, and a pattern for its right answer."""

    peer: str
    name: str
    question: Question
    arguments: list[str]
    text: str
    pattern: str


def matches() -> Iterator[Match]:
    """pons is c4solver of PascalPons/connect4. fhourstones is SearchGame, of John Tromp's
    Fhourstones. The board is fixed when they are built: 7x6 for pons, and 6x5 for pons-6x5 and
    fhourstones. obsequi is Nathan Bullock's, and mcgs is ualberta-mueller-group/MCGS 1.5."""
    yield Match("pons-6x5", "connect-four 6x5", FOUR, ["-w"], "", r"^ 0$")
    yield Match("fhourstones", "connect-four 6x5", FOUR, [], "", r"score = 3 ")
    for played, (winner, plies) in OPENINGS.items():
        score = (44 - len(played) - plies) // 2 * (1 if winner == "first" else -1)
        yield Match("pons", f"plies after {played}", opening(played, winner, plies), [], played,
                    f" {score}$")
    for side in (6, 7):
        yield Match("obsequi", f"domineering {side}x{side}",
                    board("domineering", f"{side}x{side}", winner="first"), [],
                    f"solve rows {side} cols {side} bits 20 V", r"winner V")
    yield Match("mcgs", "domineering 6x6", board("domineering", "6x6", winner="first"),
                ["--no-use-db", f"[domineering] {'|'.join(['.' * 6] * 6)} {{B}}"], "", r"Got: Win")


def against_peer(bench: Bench, case: str, match: Match) -> None:
    text = bench.scratch / "peer-input"
    text.write_text(f"{match.text}\n")
    theirs = bench.time([bench.peers[match.peer], *match.arguments], stdin=text)
    if not re.search(match.pattern, theirs.output, re.MULTILINE):
        bench.agree(case, match.pattern, theirs.output[-200:])
    ours = solve(bench, case, match.question)
    bench.note(case, theirs.cpu / ours.cpu, "x", f"{ours.cpu:.3g} s against {theirs.cpu:.3g} s")


def run(bench: Bench) -> None:
    os.environ["XDG_CACHE_HOME"] = str(bench.scratch)
    for name, (question, target, options) in TARGETS.items():
        if bench.wants(case := f"search: {name}"):
            against_target(bench, case, question, target, options)
    if bench.wants(case := "search: two threads"):
        two_threads(bench, case)
    known_boards(bench)
    for match in matches():
        case = f"search: {match.name}, against {match.peer}"
        if match.peer in bench.peers and bench.wants(case):
            against_peer(bench, case, match)
