"""How the world's values become rows and cells."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from citysim_app.engine.city import City
from citysim_app.world.core.arrays import NOTHING, Array

Rows = Iterator[Sequence[object]]
# Yearly amounts are for a real year, however long the town's is, so that they compare with real ones.
DAYS_A_YEAR = 365


def from_columns(**columns: Iterable[object]) -> Rows:
    """The header, then the rows."""
    yield tuple(columns)
    cells = (values.tolist() if isinstance(values, np.ndarray) else values for values in columns.values())
    yield from zip(*cells, strict=True)


def journal_rows(city: City, kind: str, *names: str) -> Iterator[tuple[Any, ...]]:
    for chunk in city.journal(kind):
        yield from zip(*(chunk[name].tolist() for name in names), strict=True)


def or_empty(number: int) -> int | None:
    return None if number == NOTHING else number


def ids(numbers: Array) -> list[int | None]:
    return [or_empty(number) for number in numbers.tolist()]


def id_lists(numbers: Array) -> list[str]:
    """Several ids in a cell, with spaces between them."""
    return [" ".join(str(number) for number in row if number != NOTHING) for row in numbers.tolist()]


def named(numbers: Array, names: Sequence[str | None]) -> list[str | None]:
    return [None if number == NOTHING else names[number] for number in numbers.tolist()]


def dollars(cents: Array) -> Array:
    return cents / 100
