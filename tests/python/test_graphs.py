"""Graphs of networkx, against plain solvers that use networkx alone."""

import collections
import functools
import itertools
import random
import unittest

import networkx

import zermelo
from zermelo import BadInput, game


def one_cop_wins(graph):
    """The robber is caught where the cop, to move, can reach him or leave him only such places."""
    near = {vertex: {vertex, *graph[vertex]} for vertex in graph}
    caught = set()
    while more := {(cop, robber) for cop in graph for robber in graph if any(
            to == robber or all(run == to or (to, run) in caught for run in near[robber])
            for to in near[cop])} - caught:
        caught |= more
    return any(all((cop, robber) in caught for robber in graph) for cop in graph)


def node_kayles(graph):
    @functools.cache
    def nim(alive):
        options = {nim(alive - {vertex, *graph[vertex]}) for vertex in alive}
        return next(value for value in itertools.count() if value not in options)
    return nim(frozenset(graph))


def random_graphs(count, directed):
    """Their labels are of all kinds, and in no order."""
    chance = random.Random(count)
    for _ in range(count):
        labels = chance.sample([0, -5, "a", "b c", (1, 2), frozenset({3}), 2.5, len],
                               chance.randint(1, 8))
        graph = networkx.DiGraph() if directed else networkx.Graph()
        graph.add_nodes_from(labels)
        graph.add_edges_from(pair for pair in itertools.permutations(labels, 2)
                             if chance.random() < 0.35)
        yield graph


class Graphs(unittest.TestCase):
    def test_cops_takes_one_or_many_directed_or_not(self):
        for directed in False, True:
            graphs = list(random_graphs(60, directed))
            expected = [one_cop_wins(graph) for graph in graphs]
            self.assertEqual(set(expected), {False, True})
            self.assertEqual([cops == 1 for cops in zermelo.cops(iter(graphs))["cops"]], expected)
            self.assertEqual([zermelo.cops(graph).cops == 1 for graph in graphs], expected)
            self.assertEqual(game("cops").table(graph=graphs, k=1)["winner"],
                             ["first" if wins else "second" for wins in expected])

    def test_a_graph_setting_takes_one_or_many(self):
        graphs, kayles = list(random_graphs(600, False)), game("node-kayles")
        expected = [node_kayles(graph) for graph in graphs]
        self.assertEqual(kayles.table(G=iter(graphs), fields="nim")["nim"], expected)
        self.assertEqual(kayles.count(G=graphs, by="nim"), collections.Counter(expected))
        self.assertEqual([kayles.solve(G=graph).nim for graph in graphs[:9]], expected[:9])
        self.assertEqual(kayles.table(G=["grid:3x1..3", graphs[0]], fields="nim")["nim"],
                         [2, 1, 1, expected[0]])

    def test_vertices_are_numbered_in_the_graphs_order(self):
        star = networkx.Graph([("leaf", "centre"), ("centre", "x"), ("centre", "y")])
        best = game("domination").play(G=star).best
        self.assertEqual(list(star)[int(best)], "centre")
        self.assertEqual(game("cops").play(graph=star, k=1).best, best)

    def test_large_graphs_loops_and_parallel_edges(self):
        for order in 62, 63, 64, 300:
            self.assertEqual(zermelo.cops(networkx.path_graph(order)).capture, order // 2)
            ring = zermelo.cops(networkx.cycle_graph(order, networkx.DiGraph), fields="cops")
            self.assertEqual((ring.order, ring.cops), (order, 2))
        square = networkx.MultiGraph([(0, 1), (1, 0), (1, 2), (2, 3), (3, 0), (2, 2)])
        self.assertEqual(zermelo.cops(square).cops, 2)
        self.assertEqual(game("node-kayles").solve(G=networkx.path_graph(100)).nim,
                         game("0.137").solve(n=100).nim)

    def test_names_files_and_a_census(self):
        self.assertEqual(zermelo.cops("petersen").cops, 3)
        self.assertEqual(zermelo.cops("cycle:3..6", count=True), {1: 1, 2: 3})
        networkx.write_graph6(networkx.petersen_graph(), "one.g6")
        self.assertEqual(zermelo.cops("one.g6")["cops"], [3])
        self.assertEqual(zermelo.cops(["one.g6", networkx.path_graph(2)])["cops"], [3, 1])
        self.assertEqual(zermelo.cops(f"cycle:{n}" for n in (3, 4))["cops"], [1, 2])
        self.assertEqual(len(zermelo.cops(iter([]))), 0)
        self.assertRaisesRegex(BadInput, "G has no values", game("col").count, G=[])

    def test_a_fault_of_the_iterable_arrives_as_itself(self):
        fault = KeyError("mine")

        def graphs():
            yield from random_graphs(700, False)
            raise fault

        for ask in zermelo.cops, lambda many: game("node-kayles").count(G=many):
            with self.assertRaises(KeyError) as caught:
                ask(graphs())
            self.assertIs(caught.exception, fault)
            with self.assertRaisesRegex(BadInput, "item 1 of (graphs|G) must be a networkx graph"):
                ask([networkx.path_graph(2), [(1, 2)]])
        self.assertEqual(zermelo.cops("petersen").cops, 3)
