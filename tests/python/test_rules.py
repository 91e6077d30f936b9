"""Rules as Python functions, against plain solvers on seeded random games."""

import collections
import dataclasses
import functools
import gc
import itertools
import math
import pickle
import random
import traceback
import unittest
import weakref
from fractions import Fraction

import numpy

import zermelo
from zermelo import BadInput, Notation, Value, move, parts

SIZE = 14
SEEDS = range(40)
Pair = collections.namedtuple("Pair", "left right")


@dataclasses.dataclass(frozen=True)
class Box:
    inside: int


# Ways to write the vertex of a game's graph as a position. Each takes another path into C.
DISGUISES = [lambda v: v, str, lambda v: -2**63 + v, lambda v: 2**70 + v, Box,
             lambda v: frozenset(range(v)), lambda v: (0,) * v, lambda v: Pair(v, None),
             lambda v: ((v % 3, "x"), (), (v // 3,)), lambda v: Fraction(v, 3),
             lambda v: [v, str(v), (v,)][v % 3]]


def disguised(seed):
    """The positions of the vertices, and the way back."""
    places = [DISGUISES[seed % len(DISGUISES)](v) for v in range(SIZE)]
    return places, {place: v for v, place in enumerate(places)}


def mex(values):
    return next(value for value in itertools.count() if value not in values)


@zermelo.rules
def squares(n):
    """Take a square number of stones."""
    for root in range(1, math.isqrt(n) + 1):
        yield n - root * root


class RandomGames(unittest.TestCase):
    def test_sums_in_normal_and_misere_play(self):
        for seed in SEEDS:
            chance, (places, vertex) = random.Random(seed), disguised(seed)
            options = [[[chance.randrange(v // size + (size > 1 and v > 3))
                         for _ in range(size)] for size in chance.choices([0, 1, 1, 2], k=3)
                        if v > size] for v in range(SIZE)]

            @zermelo.rules
            def ours(p):
                for left in options[vertex[p]]:
                    yield places[left[0]] if len(left) == 1 else parts(*(places[v] for v in left))

            @functools.cache
            def nim(v):
                return mex({functools.reduce(lambda x, w: x ^ nim(w), left, 0)
                            for left in options[v]})

            @functools.cache
            def wins_misere(state):
                after = [tuple(sorted([*state[:i], *state[i + 1:], *left]))
                         for i, v in enumerate(state) for left in options[v]]
                return not after or not all(map(wins_misere, after))

            with self.subTest(seed):
                self.assertEqual(ours.table(p=places, fields="nim")["nim"],
                                 [*map(nim, range(SIZE))])
                self.assertEqual([ours.solve(p=p, misere=True).winner == "first" for p in places],
                                 [wins_misere((v,)) for v in range(SIZE)])

    def test_partisan_games_with_cycles_draws_and_results(self):
        for seed in SEEDS:
            chance, (places, vertex) = random.Random(seed), disguised(seed)
            states = list(itertools.product(range(SIZE), (1, 2)))
            options = {state: chance.sample(range(SIZE), chance.randrange(4)) for state in states}
            ends = {v: chance.choice(["win", "loss", "draw", "player 1", "player 2"])
                    for v in chance.sample(range(SIZE), 3)}
            stuck = chance.choice(["win", "loss", "draw"])
            ours = zermelo.rules(over=lambda p: ends.get(vertex[p]), stuck=stuck)(
                lambda p, turn: [places[w] for w in options[vertex[p], turn]])

            worth = dict.fromkeys(states, 0)  # for the player to move
            for _, (v, turn) in itertools.product(states, states):
                end = ends.get(v) or not options[v, turn] and stuck
                worth[v, turn] = (
                    max(-worth[w, 3 - turn] for w in options[v, turn]) if not end
                    else 0 if end == "draw" else 1 if end in ("win", f"player {turn}") else -1)
            for first in 1, 2:
                self.assertEqual(ours.table(p=places, first=first)["winner"],
                                 [["draw", "first", "second"][worth[v, first]]
                                  for v in range(SIZE)], seed)

    def test_scores_and_extra_turns_and_their_matches(self):
        for seed in SEEDS:
            chance, (places, vertex) = random.Random(seed), disguised(seed)
            options = [[(w, chance.randint(-9, 9), chance.random() < 0.3)
                        for w in chance.sample(range(v), min(v, 3))] for v in range(SIZE)]

            @zermelo.rules(scored=True)
            def ours(p, spare=0):
                for w, gain, again in options[vertex[p]]:
                    yield move((places[w], spare), gain=gain, again=again, name=w, prefer=-gain)

            @functools.cache
            def score(v):
                return max((gain + (score(w) if again else -score(w))
                            for w, gain, again in options[v]), default=0)

            self.assertEqual(ours.table(p=places)["score"], [*map(score, range(SIZE))], seed)
            match, v, sign, total = ours.play(p=places[-1]), SIZE - 1, 1, 0
            while not match.over:
                v, gain, again = next(each for each in options[v] if str(each[0]) == match.best)
                total, sign = total + sign * gain, sign if again else -sign
                match.play(v)
            self.assertEqual((total, match.score), (score(SIZE - 1),) * 2, seed)


class Features(unittest.TestCase):
    def test_it_is_still_the_function(self):
        self.assertEqual((squares.solve(n=34).winner, list(squares(5))), ("second", [4, 1]))
        self.assertEqual((squares.__name__, squares.__doc__[:6]), ("squares", "Take a"))
        self.assertIs(pickle.loads(pickle.dumps(squares)), squares)

    def test_a_long_line_of_play_needs_no_recursion(self):
        line = zermelo.rules(lambda n: [n - 1] if n else [])
        self.assertEqual(line.solve(n=300_001, fields="plies").plies, 300_001)

    def test_the_memo_lasts_and_a_key_shrinks_it(self):
        seen = []

        @zermelo.rules(key=lambda *heaps: sorted(heaps))
        def nim(*heaps):
            seen.append(tuple(sorted(heaps)))
            for i, heap in enumerate(heaps):
                for left in range(heap):
                    yield *heaps[:i], left, *heaps[i + 1:]

        self.assertEqual(nim.solve(heaps=[4, 5, 6], fields="nim").nim, 7)
        self.assertLess(len(seen), 5 * 6 * 7)
        seen.clear()
        self.assertEqual(nim.solve(heaps=(4, 1, 2), fields="nim").nim, 7)
        self.assertLessEqual(set(seen), {(1, 2, 4)})  # the test that rules repeat themselves
        self.assertTrue(nim.check(heaps=Notation("list:1..3:0..3"), claim="xor(heaps) ~= 0"))

    def test_parameters_reach_start_as_they_were_given(self):
        given = []
        game = zermelo.rules(start=lambda a, b=(): given.append((a, b)) or 0)(lambda n: [])
        values = [-2**63 + 1, "é \"x\"", "two\nlines", ((1, 2), (), (3,)), ("a", "b,c"), (1, "a"),
                  Box(1), {"unhashable": []}, 2**64, True, None, 0.5]
        for value in values:
            game.solve(a=value)
            self.assertEqual((given[-1], type(given[-1][0])), ((value, ()), type(value)))
        self.assertEqual(game.table(a=[Box(1), Box(2)], b=range(2))["a"],
                         [Box(1), Box(1), Box(2), Box(2)])

    def test_start_may_be_a_sum_and_partisan_sums_have_values(self):
        @zermelo.rules(start=lambda stalks: parts(*stalks), players=("Blue", "Red"),
                       show=lambda stalk: f"<{stalk}>")
        def hackenbush(stalk, *, turn):
            return [stalk[:i] for i, edge in enumerate(stalk) if edge == "lr"[turn - 1]]

        row = hackenbush.solve(stalks=("lr", "lrr", "r"), fields="value,name")
        self.assertEqual((row.value, row.name), (Value("-1/4"), "Red"))
        match = hackenbush.play(stalks=["lrl"])
        self.assertEqual((match.moves()["move"], match.best), (["''", "lr"], "''"))
        self.assertIn("<lrl>", repr(match))

    def test_lists_sets_and_numpys_integers_are_taken_as_their_kin(self):
        seen = []

        @zermelo.rules
        def game(p):
            seen.append(p)
            return [[numpy.int8(1), {2}]] if p == 0 else []

        self.assertEqual(game.solve(p=0).winner, "first")
        self.assertIn("(1, frozenset({2}))", map(repr, seen))


class Faults(unittest.TestCase):
    def test_an_exception_arrives_as_itself_and_leaves_the_game_right(self):
        for place, fault in itertools.product(
                ["start", "moves", "over", "key", "show"],
                [ZeroDivisionError(), KeyboardInterrupt(), SystemExit(3), BadInput("mine")]):
            is_armed = True

            def trip(where, n, result):
                if is_armed and where == place and (n == 20 or where in ("start", "show")):
                    raise fault
                return result

            game = zermelo.rules(
                start=lambda n: trip("start", n, n), over=lambda n: trip("over", n, None),
                key=lambda n: trip("key", n, n), show=lambda n: trip("show", n, n))(
                    lambda n: (trip("moves", n, left) for left in squares(n)))
            try:
                game.table(n=range(40))
                game.play(n=30).best
                self.fail(f"{place} raised nothing")
            except type(fault) as caught:
                self.assertIs(caught, fault)
                self.assertIn("trip", [f.name for f in traceback.extract_tb(caught.__traceback__)])
            is_armed = False
            self.assertEqual(game.table(n=range(40)), squares.table(n=range(40)))

    def test_wrong_rules_are_told_what_is_wrong(self):
        loop = []
        loop.append(loop)
        rules = zermelo.rules
        for message, make in {
            "returned None: yield": lambda: rules(lambda n: None),
            "position 0, which is not a tuple": lambda: rules(lambda n, m=1: [0]),
            r"position \(0, 0, 0\)": lambda: rules(lambda n, m=1: [(0, 0, 0)]),
            "must be hashable": lambda: rules(lambda n: [{}]),
            "nested 200 deep": lambda: rules(lambda n: [loop]),
            "inside a position": lambda: rules(lambda n: [(move(0),)]),
            "scored=True": lambda: rules(lambda n: [move(0, gain=1)]),
            "gain must be an integer": lambda: move(0, gain=0.5),
            "prefer must be an integer": lambda: move(0, prefer=2**63),
            "no argument 'gian'": lambda: move(0, gian=1),
            "takes one position": lambda: move(0, 1),
            "what over returns": lambda: rules(over=lambda n: True)(lambda n: []),
            "a last argument, turn": lambda: rules(over=lambda n: "player 1")(lambda n: []),
            "turn must be the last": lambda: rules(lambda turn, n: []),
            "stuck must be one of": lambda: rules(stuck=1)(lambda n: []),
            "endless must be 'draw'": lambda: rules(endless="loss")(lambda n: []),
            "returned <zermelo.Move.*: yield": lambda: rules(lambda n: parts(0, 0)),
            "players must be": lambda: rules(players="AB")(lambda n: []),
            "key must be a function": lambda: rules(key=5)(lambda n: []),
            "moves must be a function": lambda: rules(5),
            "no argument 'misere'": lambda: rules(misere=True),
            "score is a field": lambda: rules(scored=True)(lambda score: []),
        }.items():
            with self.subTest(message), self.assertRaisesRegex(BadInput, message):
                make().solve(n=1)
        with self.assertRaisesRegex(BadInput, "callbacks|file"):
            squares.solve(n=5, certificate="proof")

    def test_endless_rules_meet_their_budgets(self):
        for moves in (lambda n: [n + 1]), (lambda n: itertools.count(n + 1)):
            self.assertRaises(zermelo.Limit, zermelo.rules(moves).solve, n=0, memory="2M")
        self.assertRaises(zermelo.Limit, zermelo.rules(lambda n: itertools.repeat(n)).solve, n=0,
                          time=0.05)

    def test_a_game_that_is_dropped_frees_its_positions(self):
        boxes = weakref.WeakSet()

        def make():
            @zermelo.rules
            def game(p):
                if game and p.inside:  # a cycle, through the closure
                    boxes.add(box := Box(p.inside - 1))
                    yield move(parts(box, box), name="x")
            return game.play(p=Box(50))

        match = make()
        self.assertEqual((match.winner, len(boxes)), ("first", 50))
        del match
        gc.collect()
        self.assertEqual(len(boxes), 0)
