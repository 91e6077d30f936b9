"""Reads SVG and PNG pictures as a person would, and holds them against table and value."""

import base64
import itertools
import json
import os
import random
import re
import struct
import subprocess
import xml.etree.ElementTree as ElementTree
import zlib
from fractions import Fraction

SVG = "{http://www.w3.org/2000/svg}"


def zermelo(words):
    return subprocess.run(["zermelo", *words.split()], check=True, stdout=subprocess.PIPE).stdout


def table(words):
    rows = [json.loads(line) for line in zermelo(f"table {words} --json").splitlines()]
    assert rows, words
    return rows


class Png:
    def __init__(self, data):
        assert data[:8] == b"\x89PNG\r\n\x1a\n"
        chunks, at = [], 8
        while at < len(data):
            end = at + 8 + int.from_bytes(data[at:at + 4], "big")
            assert zlib.crc32(data[at + 4:end]) == int.from_bytes(data[end:end + 4], "big")
            chunks.append((data[at + 4:at + 8], data[at + 8:end]))
            at = end + 4
        assert chunks[0][0] == b"IHDR" and chunks[-1] == (b"IEND", b"")
        self.width, self.height, _, kind = struct.unpack(">IIBB", chunks[0][1][:10])
        self.channels = {2: 3, 6: 4}[kind]
        self.stride = 1 + self.width * self.channels
        self.bytes = zlib.decompress(b"".join(body for name, body in chunks if name == b"IDAT"))
        assert self.bytes[::self.stride] == bytes(self.height)

    def colour(self, x, y):
        at = int(y) * self.stride + 1 + int(x) * self.channels
        return "#" + self.bytes[at:at + 3].hex()


class Picture:
    """One question's SVG and PNG, which share a layout."""

    def __init__(self, words, verb="plot"):
        for name in ("picture.svg", "picture.PNG"):
            assert zermelo(f"{verb} {words} -o {name}") == b""
            assert os.path.getsize(name) < 2_000_000
        self.root = ElementTree.parse("picture.svg").getroot()
        with open("picture.PNG", "rb") as file:
            self.png = Png(file.read())
        assert f"0 0 {self.png.width} {self.png.height}" == self.root.get("viewBox")
        self.items = list(self.root)
        self.texts = [item.text for item in self.root.iter(f"{SVG}text")]

    def ticks(self, coordinate):
        """The value and the place of each."""
        size = {"x": ("1", "5"), "y": ("5", "1")}[coordinate]
        ticks = [(mark, label) for mark, label in zip(self.items, self.items[1:])
                 if (mark.get("width"), mark.get("height")) == size and label.tag == f"{SVG}text"
                 and re.fullmatch(r"[-./e\d]+", label.text)]
        if coordinate == "x":
            ticks = [tick for tick in ticks if tick[0].get("y") == ticks[0][0].get("y")]
        return [(Fraction(label.text), int(mark.get(coordinate)) + 0.5) for mark, label in ticks]

    def axis(self, coordinate):
        """The function from a value to its place, by the first and last tick."""
        ticks = self.ticks(coordinate)
        (a, at_a), (b, at_b) = ticks[0], ticks[-1]
        return lambda value: at_a + (Fraction(value) - a) * (at_b - at_a) / (b - a)

    def key(self, winner):
        at = next(i for i, item in enumerate(self.items[1:], 1) if winner in (item.text or ""))
        return self.items[at - 1].get("fill")

    def cells(self):
        """The function from a place to the colour of the SVG's cell there."""
        image = self.root.find(f"{SVG}image")
        box = self.root.find(f"{SVG}svg") if image is None else image
        left, top, width, height = (int(box.get(name)) for name in ("x", "y", "width", "height"))
        if image is not None:
            link = image.get("{http://www.w3.org/1999/xlink}href")
            png = Png(base64.b64decode(link.split(",")[1], validate=True))
            columns, rows, colour = png.width, png.height, png.colour
        else:
            columns, rows = map(int, box.get("viewBox").split()[2:])
            grid = {(int(x) + i, int(y)): path.get("fill") for path in box
                    for x, y, run in re.findall(r"M(\d+) (\d+)h(\d+)", path.get("d"))
                    for i in range(int(run))}

            def colour(x, y):
                return grid[int(x), int(y)]
        return lambda x, y: colour((x - left) * columns / width, (y - top) * rows / height)


def check_scatter(words, field):
    picture, rows = Picture(f"{words} --field {field}"), table(f"{words} --fields winner,{field}")
    across, up = picture.axis("x"), picture.axis("y")
    dots = sorted((float(dot.get("cx")), float(dot.get("cy")), dot.get("fill"))
                  for dot in picture.root.findall(f"{SVG}circle")[:-2])
    assert len(dots) == len(rows)
    for row, (x, y, colour) in zip(rows, dots):
        assert abs(x - across(row["n"])) < 1.5 and abs(y - up(row[field])) < 1.5, row
        assert colour == picture.key(row["winner"]) == picture.png.colour(x, y), row
    return picture


def check_winners(words, options, place, element):
    picture = Picture(f"{words} {options}")
    assert picture.root.find(SVG + element) is not None
    across, up, cells = picture.axis("x"), picture.axis("y"), picture.cells()
    rows = table(f"{words} --fields winner")
    keys = {winner: picture.key(winner) for winner in {row["winner"] for row in rows}}
    assert len(set(keys.values())) == len(keys) > 1
    for row in rows:
        x, y = across(place(row)[0]), up(place(row)[1])
        assert keys[row["winner"]] == cells(x, y) == picture.png.colour(x, y), row


def check_values(words, field, x, y):
    picture, rows = Picture(f"{words} --field {field}"), table(f"{words} --fields {field}")
    across, up, cells = picture.axis("x"), picture.axis("y"), picture.cells()
    colours = {(row[field], cells(across(row[x]), up(row[y]))) for row in rows}
    assert len(colours) == len(dict(colours)) == len({colour for _, colour in colours})
    for row in rows:
        assert [str(row[field])] == [
            text.text for text in picture.root.findall(f"{SVG}text")
            if abs(int(text.get("x")) - across(row[x])) < 9
            and abs(int(text.get("y")) - up(row[y])) < 9]


def check_binning():
    """Each level that the periodic values reach is inked all along, and no other."""
    picture = Picture("paper-strip n=0..1e7")
    across, up = picture.axis("x"), picture.axis("y")
    reached = {row["nim"] for row in table("paper-strip n=53..86")}
    for nim in range(10):
        for n in range(10**5, 10**7, 10**5):
            colour = picture.png.colour(across(n), up(nim))
            assert (int(colour[1:3], 16) < 200 or int(colour[5:], 16) < 200) == (nim in reached)
    assert "a cell is the mean of 3 × 1 positions" in Picture("grundy n=0..1e5 --wrap 801").texts


def check_without_libpng():
    """A dense picture that would hold a PNG has paths instead."""
    os.mkdir("broken")
    open("broken/libpng16.so.16", "w").close()
    words = "zermelo plot dot n=1..30000 --wrap 171 --field winner -o paths.svg"
    subprocess.run(words.split(), check=True, env={**os.environ, "LD_LIBRARY_PATH": "broken"})
    root = ElementTree.parse("paths.svg").getroot()
    assert root.find(f"{SVG}image") is None and len(root.findall(f"{SVG}svg/{SVG}path")) == 2


def check_labels_keep_apart(picture):
    boxes = []
    for text in picture.root.findall(f"{SVG}text"):
        size, y = int(text.get("font-size")), int(text.get("y"))
        width = len(text.text) * size * 0.6
        left = int(text.get("x")) - width * {None: 0, "middle": 0.5, "end": 1}[
            text.get("text-anchor")]
        assert 0 <= left and left + width <= picture.png.width, text.text
        boxes.append((left, left + width, y - size, y, text.text))
    for a, b in itertools.combinations(boxes, 2):
        assert a[1] <= b[0] or b[1] <= a[0] or a[3] <= b[2] or b[3] <= a[2], (a, b)


def check_thermograph(game):
    """With the mast's foot as origin and one scale, the lines and ticks are where value says."""
    facts, picture = json.loads(zermelo(f"value {game} --json")), Picture(game, "value")
    check_labels_keep_apart(Picture(f"{game} --size 400x300", "value"))
    check_labels_keep_apart(picture)
    assert {f"{name.replace('_', ' ')} {facts[name]}"
            for name in ("mean", "left_stop", "right_stop")} <= set(picture.texts)
    lines = [(*(float(line.get(name)) for name in ("x1", "y1", "x2", "y2")), line.get("stroke"))
             for line in picture.root.findall(f"{SVG}line")]
    mast, foot = lines[-3][:2]
    mean, temperature = Fraction(facts["mean"]), Fraction(facts["temperature"])
    ticks = picture.ticks("y")
    (high, at_high), (bottom, at_bottom) = ticks[0], ticks[-1]
    assert bottom == -1 or temperature > 16 or 0 < abs(temperature) < 1 / 8
    scale = (at_bottom - at_high) / (high - bottom)
    for value, x in picture.ticks("x"):
        assert abs(x - mast + (value - mean) * scale) < 2.5, (game, value)
    for level, y in ticks:
        assert abs(y - foot + (level - temperature) * scale) < 2.5, (game, level)
    for side, colour in (("left", "#1668a8"), ("right", "#e06a00")):
        ends = [line[at:at + 2] for line in lines if line[4] == colour for at in (0, 2)]
        for value, level in (map(Fraction, corner) for corner in facts["thermograph"][side]):
            x, y = mast - (value - mean) * scale, foot - (level - temperature) * scale
            assert level < bottom or temperature == -1 or any(
                abs(x - end[0]) < 2.5 and abs(y - end[1]) < 2.5 for end in ends), (game, level)
    for x1, y1, x2, y2, _ in lines[:-2]:
        assert picture.png.colour((x1 + x2) / 2, (y1 + y2) / 2) != "#ffffff", game


def random_game(generator, mean, depth):
    if not depth:
        return str(Fraction(mean, 4))
    sides = (",".join(random_game(generator, mean + sign * generator.randrange(30), depth - 1)
                      for _ in range(generator.randint(1, 2))) for sign in (1, -1))
    return "{" + "|".join(sides) + "}"


with open("loop.lua", "w") as rules:
    rules.write('params = {"x", "y"}\n'
                "function moves(x, y)\n"
                "  if x > y then to(x - 1, y) end\n"
                "  if y > 5 and x < 0 then to(x, y) end\n"
                "end\n")
marked = check_scatter("paper-strip n=0..150", "nim")
assert {"preperiod 53", "period 34", "paper-strip: nim values", "n", "nim"} <= set(marked.texts)
check_scatter("dot n=1000..1060", "plies")
check_winners("catch-me n=2..9 m=n..30 a=2 b=3", "", lambda row: (row["n"], row["m"]), "svg")
check_winners("catch-me b=1..9 a=1..12 n=9 m=9", "--size 500x400",
              lambda row: (row["b"], row["a"]), "svg")
check_winners("loop.lua x=-9..9 y=-3..9", "", lambda row: (row["x"], row["y"]), "svg")
check_winners("dot n=1..30000", "--wrap 171 --field winner",
              lambda row: (row["n"] % 171, row["n"] // 171 * 171), "image")
check_values("catch-me n=2..9 m=2..6 a=2 b=2", "capture", "n", "m")
for value_field in ("temperature", "left_stop", "outcome"):
    check_values("domineering rows=1..3 columns=1..6", value_field, "rows", "columns")
with open("stalk.lua", "w") as rules:
    rules.write('params = {"n"} partisan = true\n'
                "function moves(n)\n"
                "  while n > 1 do\n"
                "    if n % 2 + 1 == turn then to(n // 2) end\n"
                "    n = n // 2\n"
                "  end\n"
                "end\n")
for value_field in ("value", "temperature"):
    check_scatter("stalk.lua n=1..40", value_field)
check_binning()
check_without_libpng()
for form in ("3", "-5/8", "^", "Miny(2)", "{2|-1/2}", "+-1/1024", "+-1000000000",
             "1000000000000000000+{1/4|0}", "1/18446744073709551616",
             "{{30|12},{16|15},{40|{20|2}}|{-3|-9},{0|{-4|-20}}}",
             *(random_game(random.Random(seed), 0, 1 + seed % 4) for seed in range(12))):
    check_thermograph(form)
