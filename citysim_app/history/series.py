"""A long run of whole numbers, compressed: what a guess misses of each, with the lowest bytes together."""

import enum
from collections.abc import Sequence
from typing import Any

import numpy as np
import zstandard

from citysim_app.world.core.arrays import Array

# Guesses are tried on so many numbers. On a shorter run, the trial would cost more than it saves.
SAMPLE = 1024, 4096


class Guess(enum.IntEnum):
    LOWEST = 0
    PREVIOUS = 1  # the number before it in the run
    EARLIER = 2  # what the same cell held in the base


def _misses(values: Array, guess: Guess, earlier: Array | None) -> tuple[int, Array]:
    """What all are counted from, and numbers from 0 up."""
    if guess == Guess.LOWEST:
        origin = values.min()
        misses = values - origin
    else:
        origin = values[0]
        misses = values - (earlier if guess == Guess.EARLIER else np.concatenate((values[:1], values[:-1])))
        # 0, -1, 1, -2 become 0, 1, 2, 3, so that small steps either way leave the high bytes empty.
        misses = (misses << 1) ^ (misses >> (8 * values.itemsize - 1))
    return int(origin), misses.view(f"<u{values.itemsize}")


def _planes(misses: Array, compressor: zstandard.ZstdCompressor) -> list[bytes]:
    bits = int(misses.max()).bit_length()
    return [compressor.compress((misses >> shift).astype(np.uint8).data) for shift in range(0, bits, 8)]


def best_guess(values: Array, earlier: Array | None, compressor: zstandard.ZstdCompressor) -> Guess:
    fewest, most = SAMPLE
    if len(values) < fewest:
        return Guess.LOWEST
    part = slice(start := max(len(values) - most, 0) // 2, start + most)
    then = None if earlier is None else earlier[part]
    return min(
        (guess for guess in Guess if guess != Guess.EARLIER or earlier is not None),
        key=lambda guess: sum(map(len, _planes(_misses(values[part], guess, then)[1], compressor))),
    )


def pack(
    values: Array, earlier: Array | None, guess: Guess, compressor: zstandard.ZstdCompressor
) -> list[bytes]:
    """The guess and its origin, then a frame for each byte that is used."""
    origin, misses = _misses(values, guess, earlier)
    return [
        bytes([guess]) + origin.to_bytes(values.itemsize, "little", signed=True),
        *_planes(misses, compressor),
    ]


def unpack(parts: Sequence[memoryview], count: int, dtype: np.dtype[Any], earlier: Array | None) -> Array:
    head, *planes = parts
    guess, (origin,) = Guess(head[0]), np.frombuffer(head[1:], dtype)
    if len(planes) > dtype.itemsize:
        raise ValueError("its numbers are wider than their type")
    misses, decompressor = np.zeros(count, f"<u{dtype.itemsize}"), zstandard.ZstdDecompressor()
    for number, plane in enumerate(reversed(planes)):
        if number:
            misses <<= 8
        misses |= np.frombuffer(expanded(plane, count, decompressor), np.uint8, count)
    values = misses.view(dtype)
    if guess == Guess.LOWEST:
        values += origin
        return values
    signs = -(values & 1)
    misses >>= 1
    values ^= signs
    if guess == Guess.PREVIOUS:
        values[:1] += origin
        return np.cumsum(values, dtype=dtype, out=values)
    if earlier is None:
        raise ValueError("its base is missing")
    return np.add(values, earlier, out=values)


def expanded(packed: memoryview, most_bytes: int, decompressor: zstandard.ZstdDecompressor) -> bytes:
    if not 0 <= zstandard.frame_content_size(packed) <= most_bytes:
        raise ValueError("it holds more than it lists")
    return decompressor.decompress(packed)
