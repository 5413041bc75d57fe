"""A tidy table for Python users: `pandas.DataFrame(table)` takes it as it is."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from citysim_app.lab.intervals import number
from citysim_app.lab.report import page
from citysim_app.text import one_line

ROWS_SHOWN, CELL_LENGTH = 12, 28


def _cell(value: object) -> str:
    text = "" if value is None else number(value) if isinstance(value, float) else one_line(str(value))
    return text if len(text) <= CELL_LENGTH else f"{text[: CELL_LENGTH - 3]}..."


class Table(list[dict[str, Any]]):
    """A list of rows, each a dictionary by column. `table.column("x")` gives one column."""

    def __init__(self, rows: Iterable[Sequence[Any]]) -> None:
        """The first row names the columns."""
        self.columns = tuple(next(rest := iter(rows)))
        super().__init__(dict(zip(self.columns, row, strict=True)) for row in rest)

    def column(self, name: str) -> list[Any]:
        if name not in self.columns:
            raise KeyError(f"There is no column {name!r}. The columns are {', '.join(self.columns)}.")
        return [row[name] for row in self]

    def where(self, **values: object) -> "Table":
        """The rows that have all of these values."""
        tests = [[cell == value for cell in self.column(name)] for name, value in values.items()]
        return Table(
            [self.columns, *(tuple(row.values()) for row, *met in zip(self, *tests, strict=True) if all(met))]
        )

    def rows(self) -> Iterator[Sequence[object]]:
        """With the header first."""
        yield self.columns
        yield from (tuple(row.values()) for row in self)

    def _shown(self) -> list[list[str]]:
        return [[*map(_cell, row.values())] for row in self[:ROWS_SHOWN]]

    def _size(self) -> str:
        return f"{len(self):,} {'row' if len(self) == 1 else 'rows'} x {len(self.columns)} columns"

    def __repr__(self) -> str:
        grid = [list(self.columns), *self._shown()]
        widths = [max(map(len, cells)) for cells in zip(*grid, strict=True)]
        lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in grid]
        return "\n".join([*lines, *["..."] * (len(self) > ROWS_SHOWN), f"[{self._size()}]"])

    def _repr_html_(self) -> str:
        return str(page.table(self.columns, self._shown()) + page.note(self._size()))
