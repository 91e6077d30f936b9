"""An exact solver for two-player games of perfect information.

>>> import zermelo
>>> zermelo.game("wythoff").solve(x=3, y=5).winner
'second'

`game` opens a game by its name or file, and `rules` makes one of a Python function. The methods of
a `Game` are the verbs of the command `zermelo`. `Value` calculates with canonical forms, and `cops`
finds cop numbers.
"""

from ._errors import BadInput, Error, Limit
from ._game import Game, game
from ._lib.native import Move, move, parts
from ._lib.native import version as _version
from ._match import Match
from ._picture import Picture
from ._request import Notation
from ._row import Row, Verdict
from ._rules import Rules, rules
from ._table import Column, Table
from ._value import Value
from ._verbs import cops, games, merge, periods, value, verify

__version__ = _version
__all__ = ["BadInput", "Column", "Error", "Game", "Limit", "Match", "Move", "Notation", "Picture",
           "Row", "Rules", "Table", "Value", "Verdict", "cops", "game", "games", "merge", "move",
           "parts", "periods", "rules", "value", "verify"]

# Tracebacks and pickles then name only what is public.
for _name in __all__:
    if isinstance(globals()[_name], type):
        globals()[_name].__module__ = __name__
