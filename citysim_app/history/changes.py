"""How arrays differ from earlier ones. Finding that out is all that a checkpoint needs a still world for."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from citysim_app.history import blocks, threads
from citysim_app.history.blocks import Kept, Shrunk
from citysim_app.world.core.arrays import Array
from citysim_app.world.state import snapshot

# Smaller arrays are not worth a dozen calls each, and are compressed in one piece. Stored files rely on it.
SMALL_BYTES = 12_000
# A state of more than this is a city's, whose arrays are long enough to share between threads.
LARGE_STATE_BYTES = 16 << 20

# A bit for each cell of a block, and the new values of those that are marked.
Marked = tuple[Array, Array]


class Patch(NamedTuple):
    """The cells that differ, block by block. Rows that are new are compared with zeros."""

    shape: tuple[int, ...]
    dtype: np.dtype[Any]
    blocks: list[Marked | None]


Changes = Mapping[str, Kept | Patch]


def marked_cells(marks: Array) -> Array:
    return np.unpackbits(marks).view(bool).nonzero()[0]


def is_words(values: Array) -> bool:
    return values.itemsize == 1 and values.ndim == 1 and values[:2].tobytes() == b'["'


def is_bundled(values: Array) -> bool:
    """Lists of text shift as they grow, so no cell of them stays. A compressor finds what has moved."""
    return values.nbytes < SMALL_BYTES or is_words(values)


def is_large(arrays: Iterable[Array]) -> bool:
    return sum([values.nbytes for values in arrays]) > LARGE_STATE_BYTES


def since(base: Mapping[str, Kept], arrays: Mapping[str, Array]) -> Changes:
    """It shares no memory with the arrays."""
    changes, long = dict[str, Kept | Patch](arrays), []
    for name, values in arrays.items():
        if is_bundled(values):
            changes[name] = values.copy()
        else:
            long.append(name)

    def compare(names: Sequence[str]) -> None:
        # In one piece, it costs only what is used of it, in large pages, and goes back to the system at once.
        room = np.empty(sum(arrays[name].nbytes + 8 for name in names), np.uint8)
        for name in names:
            if name in base and _are_alike(base[name], arrays[name]):
                changes[name], room = _patch(base[name], arrays[name], room)
            else:
                changes[name] = blocks.kept(arrays[name])

    threads.in_halves(compare, long, worth_it=is_large(arrays[name] for name in long))
    return changes


def _patch(earlier: Kept, values: Array, room: Array) -> tuple[Patch, Array]:
    """And what is left of the room that its values go into."""
    cells = blocks.flat(values)
    free, found = room[: values.nbytes].view(cells.dtype), list[Marked | None]()
    for span in blocks.spans(values.shape):
        differs = cells[span] != blocks.block(earlier, span)
        count = np.count_nonzero(differs)
        found.append(
            (np.packbits(differs), cells[span].compress(differs, out=free[:count])) if count else None
        )
        free = free[count:]
    used = values.nbytes - free.nbytes
    return Patch(values.shape, values.dtype, found), room[used + -used % 8 :]


def _are_alike(earlier: Kept, values: Array) -> bool:
    return earlier.dtype == values.dtype and earlier.shape[1:] == values.shape[1:]


def _later_blocks(change: Shrunk | Patch, earlier: Kept) -> Iterator[Array]:
    for number, span in enumerate(blocks.spans(change.shape)):
        cells = blocks.block(earlier, span).astype(f"<i{change.dtype.itemsize}")
        if isinstance(change, Patch) and (marked := change.blocks[number]):
            cells[marked_cells(marked[0])] = marked[1]
        yield cells


def digest(base: Mapping[str, Kept], changes: Changes) -> str:
    """The `snapshot.digest` of the later arrays, none of which is ever whole."""
    hasher = hashlib.sha256()
    for name, change in sorted(changes.items()):
        hasher.update(snapshot.heading(name, change.dtype, change.shape))
        if isinstance(change, np.ndarray):
            hasher.update(change.data)
        else:
            for cells in _later_blocks(change, base[name] if isinstance(change, Patch) else change):
                hasher.update(cells.data)
    return hasher.hexdigest()


def kept_as_base(arrays: Mapping[str, Array]) -> dict[str, Kept]:
    return {
        name: values.copy() if is_bundled(values) else blocks.kept(values) for name, values in arrays.items()
    }


def next_base(base: Mapping[str, Kept], changes: Changes) -> dict[str, Kept]:
    """The old one is used up."""
    return {
        name: _patched(base[name], change) if isinstance(change, Patch) else change
        for name, change in changes.items()
    }


def _patched(old: Kept, patch: Patch) -> Kept:
    later = _later_blocks(patch, old)
    if isinstance(old, np.ndarray) or patch.shape < old.shape:
        return blocks.kept(np.concatenate(list(later)).view(patch.dtype).reshape(patch.shape))
    spare = iter(old.blocks)
    return Shrunk(patch.shape, patch.dtype, [blocks.shrunk(cells, next(spare, None)) for cells in later])
