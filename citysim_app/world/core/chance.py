"""Randomness as a pure function of (seed, purpose, key, tick), so that one change reshuffles nothing else."""

import zlib
from typing import Any

import numpy as np

from citysim_app.world.core.arrays import Array
from citysim_app.world.core.compiled import anywhere, kernel


@anywhere
def mix(state: int, value: int) -> int:
    """The SplitMix64 finaliser over two numbers, as a non-negative 63-bit integer."""
    bits = np.uint64(state) + (np.uint64(value) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64((bits ^ (bits >> np.uint64(31))) >> np.uint64(1))  # type: ignore[return-value]


@anywhere
def number(seed: int, purpose: Any, key: int, tick: int) -> int:
    return mix(mix(mix(mix(0, seed), purpose), key), tick)


@kernel
def _draw(seed: int, purpose: int, keys: Array, tick: int, numbers: Array) -> None:
    for row in range(len(keys)):
        numbers[row] = number(seed, purpose, keys[row], tick)


def draw(seed: int, purpose: str, keys: Array, tick: int = 0) -> Array:
    """A large non-negative integer for each key; take it modulo the range wanted."""
    numbers = np.array(keys, np.int64, order="C")
    flat = numbers.ravel()
    _draw(seed, zlib.crc32(purpose.encode()), flat, int(tick), flat)
    return numbers


@anywhere
def roll(world: Any, purpose: Any, key: int) -> int:
    """In compiled code, what `World.draw` is in Python."""
    return number(world.seed ^ world.luck, purpose, key, world.tick)


@anywhere
def roll_for_life(world: Any, purpose: Any, key: int) -> int:
    return number(world.seed, purpose, key, 0)


def pick(weights: Array, numbers: Array) -> Array:
    """For each row of weights, a column chosen in proportion. Every row needs a positive weight."""
    running = np.cumsum(weights, axis=1, dtype=np.int64)
    return (running <= (numbers % running[:, -1])[:, None]).sum(axis=1)
