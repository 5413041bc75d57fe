"""Randomness as a pure function of (seed, purpose, key, tick), so that one change reshuffles nothing else."""

import zlib
from functools import cache

import numpy as np

from citysim_app.world.core.arrays import Array, kernel


@kernel
def mix(state: int, value: int) -> int:
    """The SplitMix64 finaliser over two numbers, as a non-negative 63-bit integer."""
    bits = np.uint64(state) + (np.uint64(value) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64((bits ^ (bits >> np.uint64(31))) >> np.uint64(1))  # type: ignore[return-value]


@kernel
def _draw(stream: int, keys: Array, tick: int) -> Array:
    numbers = np.empty(len(keys), np.int64)
    for row in range(len(keys)):
        numbers[row] = mix(mix(stream, keys[row]), tick)
    return numbers


@cache
def stream(seed: int, purpose: str) -> int:
    return int(mix(mix(0, seed), zlib.crc32(purpose.encode())))


def draw(seed: int, purpose: str, keys: Array, tick: int = 0) -> Array:
    """A large non-negative integer for each key; take it modulo the range wanted."""
    flat = np.ascontiguousarray(keys, np.int64).ravel()
    return _draw(stream(seed, purpose), flat, int(tick)).reshape(keys.shape)


def pick(weights: Array, numbers: Array) -> Array:
    """For each row of weights, a column chosen in proportion. Every row needs a positive weight."""
    running = np.cumsum(weights, axis=1, dtype=np.int64)
    return (running <= (numbers % running[:, -1])[:, None]).sum(axis=1)
