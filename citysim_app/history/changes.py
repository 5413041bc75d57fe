"""How arrays differ from earlier ones. Finding that out is all that a checkpoint needs a still world for."""

import math
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from citysim_app.world.core.arrays import Array

# Smaller arrays are not worth a dozen calls each: they are compressed in one piece.
SMALL_BYTES = 12_000


class Patch(NamedTuple):
    """The cells that differ, counted through all rows. Rows that are new are compared with zeros."""

    shape: tuple[int, ...]
    dtype: np.dtype[Any]
    marks: Array  # a bit for each cell, or none at all if no cell differs
    values: Array

    def applied(self, earlier: Array, *, in_place: bool) -> Array:
        whole = flat_as(earlier, self.shape)
        if len(self.values):
            whole = whole if in_place else whole.copy()
            whole[marked(self.marks)] = self.values
        return whole.view(self.dtype).reshape(self.shape)


Changes = Mapping[str, Array | Patch]


def marked(marks: Array) -> Array:
    return np.flatnonzero(np.unpackbits(marks).view(bool))


def flat(values: Array) -> Array:
    """As signed numbers of the same width, which wrap around as differences need."""
    return values.ravel().view(f"<i{values.itemsize}")


def flat_as(values: Array, shape: tuple[int, ...]) -> Array:
    whole, size = flat(values), math.prod(shape)
    return np.pad(whole, (0, size - len(whole))) if size > len(whole) else whole[:size]


def is_words(values: Array) -> bool:
    return values.itemsize == 1 and values.ndim == 1 and values[:2].tobytes() == b'["'


def is_bundled(values: Array) -> bool:
    """Lists of text shift as they grow, so no cell of them stays. A compressor finds what has moved."""
    return values.nbytes < SMALL_BYTES or is_words(values)


def since(base: Mapping[str, Array], arrays: Mapping[str, Array]) -> Changes:
    """It shares no memory with the arrays."""
    return {
        name: values.copy() if is_bundled(values) else _change(base.get(name), values)
        for name, values in arrays.items()
    }


def _change(earlier: Array | None, values: Array) -> Array | Patch:
    if earlier is None or earlier.dtype != values.dtype or earlier.shape[1:] != values.shape[1:]:
        return values.copy()
    now = flat(values)
    differs = now != flat_as(earlier, values.shape)
    if not differs.any():
        return Patch(values.shape, values.dtype, np.empty(0, np.uint8), now[:0].copy())
    return Patch(values.shape, values.dtype, np.packbits(differs), now.compress(differs))


class Patched(Mapping[str, Array]):
    """The later arrays, each made only when it is asked for."""

    def __init__(self, base: Mapping[str, Array], changes: Changes, *, in_place: bool = False) -> None:
        self._base, self._changes, self._in_place = base, changes, in_place

    def __getitem__(self, name: str) -> Array:
        change = self._changes[name]
        if isinstance(change, Patch):
            return change.applied(self._base[name], in_place=self._in_place)
        return change

    def __iter__(self) -> Iterator[str]:
        return iter(self._changes)

    def __len__(self) -> int:
        return len(self._changes)
