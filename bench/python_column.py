"""Times one question from Python, and prints the seconds and the last nim value.

Usage: python_column.py GAME METHOD HEAPS solve|column
"""

import importlib
import sys
import time

import zermelo

numpy = importlib.import_module("numpy")
name, method, heaps, kind = sys.argv[1:]
started = time.process_time()
game = zermelo.game(name)
if kind == "solve":
    last = game.solve(n=int(heaps) - 1, fields=["nim"], method=method, threads=1).nim
else:
    table = game.table(n=range(int(heaps)), fields=["nim"], method=method, threads=1)
    last = numpy.asarray(table["nim"])[-1]
print(time.process_time() - started, last)
