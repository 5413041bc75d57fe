"""Large arrays are worked on a block at a time, and a copy of one is kept in less than half its memory."""

import math
from typing import Any, NamedTuple

import numpy as np
import zstandard

from citysim_app.world.core.arrays import Array

# What is worked out from a block stays in the processor's cache, and adds little to the peak of memory.
CELLS = 1 << 18
LEAST_BYTES_SHRUNK = 1 << 20
# Only a block that shrinks so far comes back about as fast as it could be read.
LEAST_COMPRESSION, SAMPLE_CELLS = 5, 8192


class Compressed(NamedTuple):
    dtype: np.dtype[Any]
    content: bytes


class Shrunk(NamedTuple):
    shape: tuple[int, ...]
    dtype: np.dtype[Any]
    blocks: list[Array | Compressed]  # each of the narrowest type that holds it


Kept = Array | Shrunk


# Such numbers wrap around, as differences need.
_SIGNED = {size: np.dtype(f"<i{size}") for size in (1, 2, 4, 8)}


def flat(values: Array) -> Array:
    return values.ravel().view(_SIGNED[values.itemsize])


def spans(shape: tuple[int, ...]) -> list[slice]:
    size = math.prod(shape)
    return [slice(first, min(first + CELLS, size)) for first in range(0, size, CELLS)]


def block(source: Kept, span: slice) -> Array:
    """Perhaps of a narrower type. Beyond the array's end are zeros."""
    if not isinstance(source, Shrunk):
        found = flat(source)[span]
    elif (number := span.start // CELLS) < len(source.blocks):
        held = source.blocks[number]
        found = (
            held
            if isinstance(held, np.ndarray)
            else np.frombuffer(zstandard.decompress(held.content), held.dtype)
        )
    else:
        found = np.empty(0, np.int8)
    length = span.stop - span.start
    return found[:length] if len(found) >= length else np.pad(found, (0, length - len(found)))


def kept(values: Array) -> Kept:
    """A copy."""
    if values.nbytes < LEAST_BYTES_SHRUNK:
        return values.copy()
    cells = flat(values)
    return Shrunk(values.shape, values.dtype, [shrunk(cells[span]) for span in spans(values.shape)])


def shrunk(cells: Array, old: Array | Compressed | None = None) -> Array | Compressed:
    """In the old block's memory if it fits, since the system does not get that back."""
    dtype, compressor = (
        np.min_scalar_type(min(int(cells.min()), ~int(cells.max()), -1)),
        zstandard.ZstdCompressor(1),
    )
    if isinstance(old, np.ndarray) and len(old) == len(cells) and old.itemsize >= dtype.itemsize:
        old[:] = cells
        return old
    narrow = cells.astype(dtype)
    sample = narrow[:SAMPLE_CELLS]
    if len(compressor.compress(sample.data)) * LEAST_COMPRESSION < sample.nbytes:
        # Copied, since what the compressor returns holds on to room for the worst case.
        return Compressed(dtype, bytes(memoryview(compressor.compress(narrow.data))))
    return narrow
