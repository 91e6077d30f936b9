"""Value, against Conway's definitions on seeded random games."""

import functools
import itertools
import random
import unittest
from decimal import Decimal
from fractions import Fraction

import zermelo
from zermelo import BadInput, Value


def random_game(chance, depth):
    return tuple(tuple(random_game(chance, depth - 1) for _ in range(chance.randrange(3)))
                 if depth else () for _ in "LR")


def spell(game):
    return "{%s|%s}" % tuple(",".join(map(spell, side)) for side in game)


@functools.cache
def at_most(g, h):
    return not any(at_most(h, left) for left in g[0]) and not any(at_most(r, g) for r in h[1])


@functools.cache
def add(g, h):
    return tuple(tuple([add(x, h) for x in g[side]] + [add(g, x) for x in h[side]])
                 for side in (0, 1))


class Values(unittest.TestCase):
    def test_order_equality_and_sums_are_conways(self):
        chance = random.Random(1)
        games = [random_game(chance, depth) for depth in (1, 2, 3) * 8]
        for g, h in itertools.product(games, repeat=2):
            a, b, below, above = Value(spell(g)), Value(spell(h)), at_most(g, h), at_most(h, g)
            self.assertEqual((a <= b, a >= b, a == b, a < b, a > b, a.confused_with(b)),
                             (below, above, below and above, below and not above,
                              above and not below, not below and not above), (a, b))
            self.assertEqual(len({a, b}), 1 if below and above else 2)
            self.assertEqual((a + b - b, -a + a, bool(a - b)), (a, 0, a != b))
        for g, h in zip(games[1::3], games[4::3]):
            self.assertEqual(Value(spell(g)) + Value(spell(h)), Value(spell(add(g, h))))

    def test_numbers_are_fractions(self):
        half = Value("{0|1}")
        self.assertEqual((half, hash(half), half.number), (Fraction(1, 2), hash(0.5), 0.5))
        self.assertEqual((1 - half, half + Fraction(-1, 4), -3 * half, half * 2),
                         (half, Fraction(1, 4), Fraction(-3, 2), 1))
        self.assertTrue(0 < Value("^") < Fraction(1, 2**60))
        self.assertEqual({2: "two"}[Value(2)], "two")
        self.assertEqual(sum([Value("*"), Value("*2"), Value("*3")]), 0)
        self.assertNotEqual(half, Fraction(1, 3))
        self.assertNotEqual(half, "1/2")
        self.assertIsNone(Value("1/2*").number)

    def test_any_real_number_is_compared_exactly(self):
        chance = random.Random(2)
        for value in (Value(spell(random_game(chance, depth))) for depth in (1, 2, 3) * 8):
            for quarters in range(-9, 10):
                exact = Fraction(quarters, 4)
                # No game of this depth can tell these two apart.
                third, near = exact + Fraction(1, 3000), exact + Fraction(1, 2048)
                for number, same in (quarters / 4, exact), (exact, exact), (third, near):
                    same = Value(same)
                    self.assertEqual(
                        (value < number, number >= value, value == number, value > number,
                         value >= number, value.confused_with(number)),
                        (value < same, value <= same, value == same, value > same,
                         value >= same, value.confused_with(same)), (value, number))
            self.assertTrue(-10**5000 < value < float("inf"))
        self.assertEqual({0.5: "half"}[Value("1/2")], "half")
        self.assertEqual(Value("1/2"), Decimal("0.5"))
        self.assertNotEqual(Value(0), float("nan"))
        self.assertRaises(TypeError, Value(0).confused_with, float("nan"))

    def test_fields_are_typed(self):
        hot = Value("domineering(rows=2, columns=3)")
        self.assertEqual((str(hot), eval(repr(hot))), ("{2|-1/2}", hot))
        self.assertEqual((hot.outcome, hot.left_stop, hot.right_stop, hot.mean, hot.temperature,
                          hot.birthday, hot.atomic_weight),
                         ("N", 2, Fraction(-1, 2), Fraction(3, 4), Fraction(5, 4), 3, None))
        self.assertIsInstance(hot.left_stop, Fraction)
        self.assertEqual(Value("^^*").atomic_weight, 2)
        self.assertEqual(hot.cool(Fraction(5, 4)), Value("3/4*"))
        self.assertEqual(Value("*").heat(2), Value("+-2"))
        self.assertEqual(zermelo.value(hot), zermelo.value(str(hot)))
        row = zermelo.value("+-1 + 1/2")
        self.assertEqual((row.value, row.left_moves[0].term, row.thermograph["left"][-1]),
                         (Value("{3/2|-1/2}"), 1, (Fraction(1, 2), 1)))

    def test_what_is_no_short_game_is_refused(self):
        for wrong in Fraction(1, 3), "{1|", "", 10**5000, "1\0":
            self.assertRaises(BadInput, Value, wrong)
        for wrong in 0.5, None, True, [1]:
            self.assertRaisesRegex(TypeError, "value must be", Value, wrong)
        for operation in (lambda: Value(1) + 0.5, lambda: Value(1) < "2",
                          lambda: Value(1) * Value(1), lambda: Value(1).cool("1")):
            self.assertRaises(TypeError, operation)
