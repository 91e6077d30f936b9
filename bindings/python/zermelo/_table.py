"""Many answers, stored by column."""

from __future__ import annotations

import html
import importlib
import operator
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, overload

from ._errors import wrong_type
from ._lib import native
from ._request import is_integer
from ._row import Converter, Row, read_cell

_SHOWN_AT_EACH_END = 10
_LONGEST_CELL = 200


def _shown_rows(count: int) -> list[int | None]:
    """None stands for those that are left out."""
    ends = _SHOWN_AT_EACH_END
    if count <= 3 * ends:
        return [*range(count)]
    return [*range(ends), None, *range(count - ends, count)]


class Column(native.Cells, Sequence[Any]):
    """One parameter or field of every row, as a sequence.

    If all are integers of 64 bits, `numpy.asarray`, `pandas.Series` and `memoryview` share its
    memory. Any other column becomes an array of objects, with None where a row has no value.
    """

    _convert: Converter | None = None

    @overload
    def __getitem__(self, index: int) -> Any: ...

    @overload
    def __getitem__(self, index: slice) -> list[Any]: ...

    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        place = operator.index(index)
        return read_cell(self._cell(place + len(self) if place < 0 else place), self._convert)

    def __iter__(self) -> Iterator[Any]:
        if self._are_integers() and not self._convert:
            return iter(self._view())
        return (read_cell(self._cell(index), self._convert) for index in range(len(self)))

    def _view(self: Any) -> memoryview:
        return memoryview(self)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        numpy = importlib.import_module("numpy")
        if self._are_integers():
            return (numpy.array if copy else numpy.asarray)(self._view(), dtype=dtype)
        if copy is False:
            raise ValueError("only a column of integers can be shared without a copy")
        return numpy.asarray(numpy.fromiter(self, object, len(self)), dtype=dtype)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, (Column, list)):
            return NotImplemented
        return len(self) == len(other) and all(map(operator.eq, self, other))

    def __repr__(self) -> str:
        cells = ("..." if row is None else repr(self[row]) for row in _shown_rows(len(self)))
        return f"Column([{', '.join(cells)}])"

    def __reduce__(self) -> tuple[Any, ...]:
        return Column, (tuple(map(self._cell, range(len(self)))),), vars(self)


class Table(Sequence[Row]):
    """The rows of an answer. `table[0]` is a Row, and `table["nim"]` or `table.nim` is a Column.

    It shows itself in a notebook.
    """

    def __init__(self, columns: Mapping[str, Column | range]) -> None:
        self._columns = dict(columns)  # a range becomes a Column when it is asked for

    @property
    def columns(self) -> list[str]:
        """The names of the parameters and fields. A table with no rows has none."""
        return list(self._columns)

    def __len__(self) -> int:
        return len(next(iter(self._columns.values()), ()))

    @overload
    def __getitem__(self, key: int) -> Row: ...

    @overload
    def __getitem__(self, key: slice) -> list[Row]: ...

    @overload
    def __getitem__(self, key: str) -> Column: ...

    def __getitem__(self, key: int | slice | str) -> Any:
        if isinstance(key, str):
            return self._column(key, KeyError)
        if isinstance(key, slice):
            return [self[row] for row in range(len(self))[key]]
        if not is_integer(key):
            raise wrong_type("a table's index", "a row's number or a column's name", key)
        if not -len(self) <= key < len(self):
            raise IndexError(f"there is no row {key} among {len(self)}")
        return Row((name, column[key]) for name, column in self._columns.items())

    def __getattr__(self, name: str) -> Column:
        if name.startswith("_"):
            raise AttributeError(name)
        return self._column(name, AttributeError)

    def _column(self, name: str, error: type[Exception]) -> Column:
        column = self._columns.get(name) if self._columns else Column(())
        if column is None:
            raise error(f"the table has no column '{name}': it has {', '.join(self._columns)}, "
                        "and fields= asks for others")
        if isinstance(column, range):
            column = self._columns[name] = Column._span(column.start, len(column))
        return column

    def __contains__(self, item: object) -> bool:
        """Whether it has this row, or a column of this name."""
        return item in self._columns if isinstance(item, str) else super().__contains__(item)

    def __iter__(self) -> Iterator[Row]:
        names = self.columns
        return (Row(zip(names, cells)) for cells in zip(*self._columns.values()))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, (Table, list)):
            return NotImplemented
        return len(self) == len(other) and all(map(operator.eq, self, other))

    def to_pandas(self) -> Any:
        """A DataFrame that shares the columns of integers. One with gaps has the type Int64."""
        pandas = importlib.import_module("pandas")

        def convert(column: Column) -> Any:
            if not column._are_integers() and all(type(cell) is int and cell.bit_length() < 64
                                                  for cell in column if cell is not None):
                return pandas.array(list(column), dtype="Int64")
            return column.__array__()

        return pandas.DataFrame({name: convert(self[name]) for name in self.columns}, copy=False)

    def _shown(self) -> list[list[str]]:
        def write(cell: object) -> str:
            text = "-" if cell is None else str(cell)
            text = text if len(text) <= _LONGEST_CELL else text[:_LONGEST_CELL] + "..."
            return text if text.isprintable() else repr(text)

        return [["..."] * len(self._columns) if row is None else [*map(write, self[row].values())]
                for row in _shown_rows(len(self))]

    def _size(self) -> str:
        return f"{len(self):,} row{'' if len(self) == 1 else 's'}"

    def __repr__(self) -> str:
        lines = [self.columns, *self._shown()] if self._columns else []
        widths = [max(map(len, column)) for column in zip(*lines)]
        return "\n".join([*("  ".join(map(str.rjust, line, widths)) for line in lines),
                          f"({self._size()})"])

    def _repr_html_(self) -> str:
        def line(tag: str, cells: list[str]) -> str:
            return f"<tr>{''.join(f'<{tag}>{html.escape(cell)}</{tag}>' for cell in cells)}</tr>\n"

        # The classes keep a notebook from reading text between dollar signs as mathematics.
        return (f'<table class="tex2jax_ignore mathjax_ignore">\n'
                f"<thead>{line('th', self.columns)}</thead>\n"
                f"<tbody>{''.join(line('td', cells) for cells in self._shown())}</tbody>\n"
                f"</table>\n<p>{self._size()}</p>")
