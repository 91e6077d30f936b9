"""Holds PDF figures to their width and their font's size, and reads them against table."""

import itertools
import json
import os
import re
import shlex
import subprocess
from collections import namedtuple

Word = namedtuple("Word", "left top right bottom text")
LINE_HEIGHT = 1.164  # of DejaVu Sans, in ems


def run(command):
    return subprocess.run(shlex.split(command), check=True, stdout=subprocess.PIPE).stdout


def draw(question, width="3.3in", points=237.6, font=8):
    """Gives the figure's words, once they are legible, whole and apart."""
    run(f"zermelo {question} -o figure.pdf --width {width} --font-size {font}")
    assert os.path.getsize("figure.pdf") < 1_000_000, question
    fonts = run("pdffonts figure.pdf").decode().splitlines()[2:]
    assert fonts and all(line.split()[-5] == "yes" for line in fonts), fonts
    page = run("pdftotext -bbox figure.pdf -").decode()
    across, down = map(float, re.search(r'<page width="(.*?)" height="(.*?)"', page).groups())
    assert abs(across - points) < 0.01
    words = [Word(*map(float, found[:4]), found[4]) for found in re.findall(
        r'<word xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)<', page)]
    assert words
    for word in words:
        assert abs((word.bottom - word.top) / LINE_HEIGHT - font) < 0.05, (question, word)
        assert 0 <= word.left and word.right <= across, (question, word)
        assert 0 <= word.top and word.bottom <= down, (question, word)
    for a, b in itertools.combinations(words, 2):
        assert (min(a.right, b.right) <= max(a.left, b.left)
                or min(a.bottom, b.bottom) <= max(a.top, b.top)), (question, a, b)
    return words


def middle(word):
    return (word.left + word.right) / 2, (word.top + word.bottom) / 2


def place_by_axes(words, far):
    """The function from a position to its place, by the labels 0 and `far` on each axis."""
    below = next(word for word in words if word.text == "x").top
    ends = [[middle(word) for word in words if word.text == str(label) and word.bottom < below]
            for label in (0, far)]
    left, right = (max(places, key=lambda place: place[1])[0] for places in ends)
    bottom, top = (min(places)[1] for places in ends)
    return lambda x, y: (left + (right - left) * x / far, bottom + (top - bottom) * y / far)


def rows(question):
    return [json.loads(line) for line in run(f"zermelo table {question} --json").splitlines()]


def images():
    return len(run("pdfimages -list figure.pdf").splitlines()) - 2


def check_numbers():
    words = draw("plot wythoff x=0..8 y=x..8 --field nim")
    place = place_by_axes(words, 8)
    for row in rows("wythoff x=0..8 y=x..8 --fields nim"):
        x, y = place(row["x"], row["y"])
        found = [w.text for w in words if w.left < x < w.right and w.top < y < w.bottom]
        assert found == [str(row["nim"])], (row, found)


def check_colours(ranges, field, far, grey, is_dark):
    """Holds the cells for which `is_dark` is not None against the rendered page."""
    place = place_by_axes(draw(f"plot wythoff {ranges} --field {field}"), far)
    _, size, _, pixels = run("pdftoppm -gray -r 360 figure.pdf").split(b"\n", 3)
    across, seen = int(size.split()[0]), set()
    for row in rows(f"wythoff {ranges} --fields {field}"):
        x, y = (int(5 * points) for points in place(row["x"], row["y"]))
        if is_dark(row) is not None:
            assert (pixels[y * across + x] < grey) == is_dark(row), row
            seen.add(is_dark(row))
    assert len(seen) == 2


QUESTIONS = [
    "plot paper-strip n=0..200",
    "plot paper-strip n=1e18..1e18+200",
    "plot grundy n=0..2e4",
    "plot paper-strip n=0..400 --wrap 34",
    "plot catch-me n=2..12 m=2..12 a=2 b=3 --field capture",
    "plot domineering rows=1..3 columns=1..5 --field temperature",
    "plot domineering rows=1..3 columns=1..5 --field outcome --title ''",
    f"plot wythoff x=0..500 y=0..3 --title '{'WM@% mw ' * 5}{'W' * 200}'",
    "value {7|3||0|-2}",
    "value {1000001/1024|-3/64}",
    "value 5",
]
SIZES = [("3.3in", 237.6, 8), ("8.5cm", 240.945, 10), ("42mm", 119.055, 6.5), ("500pt", 500, 9),
         ("6cm", 170.079, 14)]
for size in SIZES:
    for asked in QUESTIONS:
        draw(asked, *size)

check_numbers()
check_colours("x=0..32 y=0..32", "winner", 30, 160, lambda row: row["winner"] == "second")
assert images() == 0
check_colours("x=0..420 y=0..420", "nim", 400, 90,
              lambda row: True if row["nim"] < 20 and min(row["x"], row["y"]) > 2
              else False if 400 < row["x"] < 418 and 2 < row["y"] < 20 else None)
assert images() == 1
draw("plot wythoff x=0..999 y=0..999 --field nim")
