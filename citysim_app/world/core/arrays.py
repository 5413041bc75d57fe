"""The array type, and the values that stand for nothing."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

NOBODY = NOWHERE = NOTHING = -1
NEVER = 2**31 - 1
_FEW = 100


def or_none(number: int) -> int | None:
    """None for NOBODY, NOWHERE or NOTHING."""
    return None if number == NOTHING else int(number)


def first_occurrences(values: Array) -> Array:
    """True where a value has not come up earlier in the array."""
    if len(values) <= _FEW and len(set(values.tolist())) == len(values):
        return np.ones(len(values), bool)
    is_first = np.zeros(len(values), bool)
    is_first[np.unique(values, return_index=True)[1]] = True
    return is_first


def whole(values: Array) -> Array:
    """As kernels take them. With any other type or layout, numba would compile them again."""
    return (
        values if values.dtype == np.int64 and values.flags.carray else np.array(values, np.int64, order="C")
    )


def filled(count: int, values: Array | int) -> Array:
    """`np.full` for int64, at a third of the cost."""
    made = np.empty(count, np.int64)
    made[:] = values
    return made


def rows_where(marks: Array) -> Array:
    """`flatnonzero` for a column, at a third of the cost."""
    return marks.nonzero()[0]


def sum_by(keys: Array, values: Array | int, length: int) -> Array:
    """In integers, which `bincount` with weights is not."""
    sums = np.zeros(length, np.int64)
    np.add.at(sums, keys, values)
    return sums
