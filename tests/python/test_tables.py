"""Columns in NumPy and pandas, and what a notebook shows."""

import gc
import pathlib
import unittest
from fractions import Fraction
from xml.etree import ElementTree

import numpy
import pandas

from zermelo import Value, game

KAYLES = [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6]  # Winning Ways
HOSTILE = '<script>alert("$x$")</script>&amp;'


class Columns(unittest.TestCase):
    def test_integers_are_shared_and_outlive_their_table(self):
        for fields in ["nim"], ["winner", "nim"]:
            table = game("0.77").table(n=range(12), fields=fields)
            array = numpy.asarray(table["nim"])
            self.assertIs(array.dtype.type, numpy.int64)
            for other in (table["nim"], memoryview(table.nim), pandas.Series(table["nim"]),
                          table.to_pandas()["nim"]):
                self.assertTrue(numpy.shares_memory(array, numpy.asarray(other)))
            self.assertFalse(numpy.shares_memory(array, numpy.array(table["nim"])))
            self.assertEqual(table["n"], [*range(12)])
            del table, other
            gc.collect()
            self.assertEqual(array.tolist(), KAYLES)

    def test_a_long_column_is_that_of_the_rows(self):
        heaps = range(7, 300_000)
        bulk, rows = (game("0.354").table(n=heaps, fields=f) for f in ("nim", "nim,winner"))
        for name in "n", "nim":
            self.assertTrue(numpy.array_equal(bulk[name], rows[name]))
        self.assertEqual((len(bulk), bulk[-1].n), (len(heaps), heaps[-1]))

    def test_no_value_is_never_a_number(self):
        source = 'params = {"n"} function moves(n) if n > 0 then to(n == 2 and 2 or 0) end end'
        for fields in "nim", "nim,winner":
            table = game("g.lua", source).table(n=range(4), fields=fields)
            self.assertEqual(numpy.asarray(table["nim"]).tolist(), [0, 1, None, 1])
            self.assertEqual(table.to_pandas()["nim"].isna().tolist(), [False, False, True, False])
            self.assertEqual(table.to_pandas()["nim"].dtype, "Int64")
            self.assertRaises(BufferError, memoryview, table["nim"])

    def test_other_columns_hold_objects(self):
        frame = game("nim").table(heaps=[[1, 1], [2, 1]], fields="winner,value").to_pandas()
        self.assertEqual(frame.to_dict("list"), {"heaps": [[1, 1], [2, 1]],
                                                 "winner": ["second", "first"],
                                                 "value": [Value(0), Value("*3")]})

    def test_options_take_numpys_types_and_any_iterable(self):
        kayles = game("0.77")
        for truth in False, True:
            self.assertEqual(kayles.solve(n=1, misere=numpy.bool_(truth), time=numpy.float32(99)),
                             kayles.solve(n=1, misere=truth, time=Fraction(199, 2)))
        for fields in {"nim"}, iter(["nim"]), numpy.array(["nim"]), pandas.Index(["nim"]):
            self.assertEqual(kayles.table(n=3, fields=fields), [{"n": 3, "nim": 3}])
        self.assertRaisesRegex(TypeError, "after must be a list", kayles.solve, n=3, after={1, 2})

    def test_a_table_is_a_sequence_of_rows(self):
        table = game("0.77").table(n=numpy.arange(12), threads=numpy.int64(1))
        self.assertEqual(table[-1], {"n": 11, "winner": "first", "nim": 6})
        self.assertEqual([row.nim for row in table[1:4]], table["nim"][1:4])
        self.assertEqual(list(pandas.DataFrame(table)), table.columns)
        self.assertEqual([each in table for each in ("nim", "plies", table[3], {})],
                         [True, False, True, False])
        for index in 12, -13:
            self.assertRaises(IndexError, lambda: table[index])
            self.assertRaises(IndexError, lambda: table.nim[index])
        self.assertRaisesRegex(KeyError, "it has n, winner, nim", lambda: table["plies"])
        self.assertEqual(game("0.77").table(n=range(12), where="nim > 9")["nim"], [])


class Display(unittest.TestCase):
    def test_text_stays_text_in_a_table(self):
        table = game("g.lua", 'params = {"s:text"} function moves() end').table(s=HOSTILE)
        page = ElementTree.fromstring(f"<div>{table._repr_html_()}</div>")
        self.assertEqual([cell.text for cell in page.iter("td")], [HOSTILE, "second"])
        self.assertIn("mathjax_ignore", page[0].get("class"))

    def test_a_long_table_shows_its_ends(self):
        table = game("0.77").table(n=range(10**5), fields=["nim"])
        for shown in repr(table), table._repr_html_():
            self.assertLess(len(shown), 2000)
            self.assertRegex(shown, r"(?s)\.\.\..*99999.*100,000 rows")

    def test_pictures_are_svg_with_text_as_text(self):
        for picture in (game("wythoff").plot(x=range(9), y=range(9), title=HOSTILE),
                        Value("{3|-1}").thermograph(title=HOSTILE)):
            self.assertIn(HOSTILE, ElementTree.fromstring(picture._repr_svg_()).itertext())
            self.assertIsNone(picture._repr_png_())

    def test_a_picture_is_saved_in_any_format(self):
        picture = game("grundy").plot(n=range(99))
        picture.save("a.png", size=(640, 480))
        picture.save(pathlib.Path("a.pdf"), width="8cm", font_size=9)
        self.assertEqual(pathlib.Path("a.png").read_bytes()[16:24], b"\0\0\2\x80\0\0\1\xe0")
        self.assertEqual(pathlib.Path("a.pdf").read_bytes()[:4], b"%PDF")
        self.assertEqual(game("grundy").plot(n=range(9), output="b.png")._repr_png_(),
                         pathlib.Path("b.png").read_bytes())
