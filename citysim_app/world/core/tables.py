"""Tables of numpy columns. Declaring a column is all that saving and hashing need."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from citysim_app.world.core.arrays import Array
from citysim_app.world.core.bundles import Bundle


@dataclass(frozen=True)
class Column:
    dtype: np.dtype[Any]
    fill: int | str
    width: int | str | None  # a string names the constant that holds the width
    widens: bool = False  # the width is only what it starts with

    def fits(self, values: Array, empty: Array) -> bool:
        wider = self.widens and values.ndim == 2 and values.shape[1] > empty.shape[1]
        return values.dtype == empty.dtype and (wider or values.shape[1:] == empty.shape[1:])


def column(dtype: type, fill: int = 0, width: int | str | None = None, *, widens: bool = False) -> Any:
    return Column(np.dtype(dtype), fill, width, widens)


def text_column() -> Any:
    return Column(np.dtype(object), "", None)


class Table(Bundle):
    _first_column: ClassVar[str]
    columns: ClassVar[dict[str, Column]]

    def __init_subclass__(cls) -> None:
        cls.columns = {name: value for name, value in vars(cls).items() if isinstance(value, Column)}
        cls._first_column = next(iter(cls.columns), "")

    def __init__(self, widths: Mapping[str, int]) -> None:
        empty = {}
        for name, spec in self.columns.items():
            width = widths[spec.width] if isinstance(spec.width, str) else spec.width
            empty[name] = np.empty((0,) if width is None else (0, width), spec.dtype)
        super().__init__(**empty)

    def __len__(self) -> int:
        return len(self.__dict__[self._first_column])

    def arrays(self) -> dict[str, Array]:
        return {name: getattr(self, name) for name in self.columns}

    def append(self, count: int, /, **values: Any) -> Array:
        """Add rows and return their numbers. Columns left out take their declared fill."""
        if unknown := values.keys() - self.columns.keys():
            raise KeyError(f"{type(self).__name__} has no column {sorted(unknown)}")
        first = len(self)
        for name, old in self.arrays().items():
            grown = np.empty((first + count, *old.shape[1:]), old.dtype)
            grown[:first] = old
            grown[first:] = values.get(name, self.columns[name].fill)
            setattr(self, name, grown)
        return np.arange(first, first + count)

    def widen(self, slots: int) -> None:
        for name, spec in self.columns.items():
            if spec.widens:
                setattr(
                    self, name, np.pad(getattr(self, name), ((0, 0), (0, slots)), constant_values=spec.fill)
                )

    def keep(self, wanted: Array) -> None:
        """Drop the other rows. Only for tables whose row numbers are not ids."""
        rows = wanted.nonzero()[0]
        for name, old in self.arrays().items():
            setattr(self, name, old.take(rows, axis=0))
