"""Runs requests, and gives their answer in the form that a verb returns."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ._errors import BadInput, Error
from ._lib import native
from ._request import Request
from ._row import CONVERTERS, Converter, Verdict
from ._solver import MOST_ROW_BYTES, Solver
from ._table import Column, Table


def make_table(rows: native.Rows, converters: Mapping[str, Converter | None]) -> Table:
    columns = rows.take(Column)
    for name, column in columns.items():
        column._convert = converters.get(name)
    return Table(columns)


class Answer(NamedTuple):
    """If an option such as `format` asked for text, each method returns that."""

    rows: Table
    is_yes: bool
    text: str | None

    def table(self) -> Any:
        return self.rows if self.text is None else self.text

    def row(self) -> Any:
        if self.text is None and not self.rows:
            raise BadInput("the question has no row for its answer: drop where=")
        return self.rows[-1] if self.text is None else self.text

    def verdict(self) -> Any:
        if self.text is not None:
            return self.text
        verdict = Verdict(self.rows[-1]) if self.rows else Verdict()
        verdict._is_yes = self.is_yes
        return verdict

    def total(self) -> Any:
        """The sum of the column `count`; or its sum for each value of the column before it."""
        if self.text is not None:
            return self.text
        if self.rows.columns[:1] == ["count"]:
            return sum(self.rows["count"])
        totals: dict[Any, int] = {}
        for row in self.rows:
            key = row[self.rows.columns[0]]
            totals[key] = totals.get(key, 0) + row["count"]
        if all(type(key) is int for key in totals):  # several requests each give a sorted run
            return dict(sorted(totals.items()))
        return totals


def ask(solver: Solver, requests: list[Request], as_text: bool = False,
        parameters: Mapping[str, Converter | None] | None = None) -> Answer:
    """A parameter may have a field's name, so `parameters` tells how to read those columns."""
    if as_text or requests[0].wants_text:
        return Answer(Table({}), *solver.run(requests[0], None))
    rows = native.Rows(MOST_ROW_BYTES)
    converters: dict[str, Converter | None] = {**CONVERTERS, **(parameters or {})}
    try:
        verdicts = [solver.run(request, rows)[0] for request in requests]
    except Error as error:
        if not requests[0].column:
            error.partial = make_table(rows, converters) or None
        raise
    return Answer(make_table(rows, converters), all(verdicts), None)
