"""The array type and the compiler settings that the whole simulation shares."""

from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

NOBODY = NOWHERE = NOTHING = -1
NEVER = 2**31 - 1

# Bounds are checked because the arrays may come from someone else's save.
kernel = numba.njit(cache=True, nogil=True, boundscheck=True)
inlined = numba.njit(inline="always", boundscheck=True)


def or_none(number: int) -> int | None:
    """None for NOBODY, NOWHERE or NOTHING."""
    return None if number == NOTHING else int(number)


def first_occurrences(values: Array) -> Array:
    """True where a value has not come up earlier in the array."""
    is_first = np.zeros(len(values), bool)
    is_first[np.unique(values, return_index=True)[1] if len(values) > 1 else slice(None)] = True
    return is_first


def sum_by(keys: Array, values: Array | int, length: int) -> Array:
    """In integers, which `bincount` with weights is not."""
    sums = np.zeros(length, np.int64)
    np.add.at(sums, keys, values)
    return sums
