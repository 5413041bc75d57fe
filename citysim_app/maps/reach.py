"""Which tiles can be walked between, in four directions."""

import numpy as np
from numpy.typing import NDArray


def main_area(walkable: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The largest connected group of walkable tiles; of equals, the first in reading order."""
    if not walkable.any():
        return walkable.copy()
    starts_run = walkable.copy()
    starts_run[:, 1:] &= ~walkable[:, :-1]
    run = np.cumsum(starts_run, dtype=np.int32).reshape(walkable.shape)
    touches_next_row = walkable[:-1] & walkable[1:] & (starts_run[:-1] | starts_run[1:])
    area_of_run = _join(int(run[-1, -1]) + 1, run[:-1][touches_next_row], run[1:][touches_next_row])
    area = area_of_run[run]
    return walkable & (area == np.bincount(area[walkable]).argmax())


def _join(count: int, left: NDArray[np.int32], right: NDArray[np.int32]) -> NDArray[np.int32]:
    """Union-find on all pairs at once: the lowest member of each one's group."""
    root = np.arange(count, dtype=np.int32)
    while left.size:
        np.minimum.at(root, np.maximum(left, right), np.minimum(left, right))
        while not np.array_equal(shortcut := root[root], root):
            root = shortcut
        left, right = root[left], root[right]
        apart = left != right
        left, right = left[apart], right[apart]
    return root
