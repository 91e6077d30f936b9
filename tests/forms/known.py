"""Checks the published facts in known.tsv. With --slow SECONDS, it tries the slow ones too."""

import csv
import json
import subprocess
import sys
from pathlib import Path

PATH_GAME = """
params = { "path:text" }
partisan = true
local function paint(cell, open) return (cell == "." or cell == open) and open or "#" end
function moves(path)
  local own, other = turn == 1 and "L" or "R", turn == 1 and "R" or "L"
  for at = 1, #path do
    if paint(path:sub(at, at), own) == own then
      local before = at > 1 and path:sub(1, at - 2) .. paint(path:sub(at - 1, at - 1), OPEN) or ""
      to(before)
      plus(at < #path and paint(path:sub(at + 1, at + 1), OPEN) .. path:sub(at + 2) or "")
    end
  end
end
"""

RULES = {
    "col": PATH_GAME.replace("OPEN", "other"),
    "snort": PATH_GAME.replace("OPEN", "own"),
    "subtraction": """
params = { "n" } settings = { "left[]", "right[]" } partisan = true
function moves(n)
  for _, take in ipairs(turn == 1 and left or right) do if take <= n then to(n - take) end end
end
""",
    "cutcake": """
params = { "rows", "columns" } partisan = true
function moves(rows, columns)
  for cut = 1, (turn == 1 and columns or rows) - 1 do
    if turn == 1 then to(rows, cut) plus(rows, columns - cut)
    else to(cut, columns) plus(rows - cut, columns) end
  end
end
""",
}


def run(*words):
    done = subprocess.run(["zermelo", *words, "--json"], capture_output=True, text=True)
    assert done.returncode in (0, 3), (words, done.stderr)
    return json.loads(done.stdout) if done.returncode == 0 else None


def term(game, position):
    if game == "expr":
        return position
    if game == "subtraction":
        left, right, heap = position.replace("|", " ").split()
        return f"subtraction.lua(left={left}, right={right}, n={heap})"
    if game == "cutcake":
        return "cutcake.lua(rows={}, columns={})".format(*position.split("x"))
    return f"{game}.lua(path={position})" if game in RULES else f"{game}(board={position})"


def find(game, position, fact, seconds):
    """The fact as the table spells it, or None if the time runs out."""
    if fact == "outcome":
        row = run("solve", game, f"board={position}", "--fields", fact, "--time", seconds)
        return row and row[fact]
    expression = term(game, position)
    fact, _, argument = fact.partition(":")
    if fact == "compare":
        outcome = run("value", f"{expression} - {argument}")["outcome"]
        return {"L": ">", "R": "<", "N": "<>", "P": "="}[outcome]
    if argument:
        return run("value", f"{fact}({expression}, {argument})")["value"]
    found = run("value", expression)[fact]
    if fact != "thermograph":
        return str(found)
    left, right = (" ".join("@".join(corner) for corner in found[side]) for side in found)
    return f"L {left} R {right}"


def main():
    seconds = sys.argv[2] if sys.argv[1:2] == ["--slow"] else None
    for name, source in RULES.items():
        Path(f"{name}.lua").write_text(source)
    lines = Path(__file__).with_name("known.tsv").read_text(encoding="utf-8").splitlines()
    checked = 0
    for row in csv.DictReader((line for line in lines if line[0] != "#"), delimiter="\t"):
        if row["cost"] == "slow" and not seconds:
            continue
        found = find(row["game"], row["position"], row["fact"], seconds or "600")
        if found is None and row["cost"] == "slow":
            print("out of time:", row["game"], row["position"])
            continue
        expected = row["expected"]
        # CGSuite's own spellings must be ours. Other sources spell equal values in other ways.
        spells_alike = row["source"].startswith("CGSuite") and row["game"] != "expr"
        if found != expected and not spells_alike and row["fact"] in ("value", "atomic_weight"):
            expected = run("value", expected)["value"]
        assert found == expected, (row, found)
        checked += 1
    print(checked, "facts hold")
    assert checked > 140


main()
