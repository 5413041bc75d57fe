"""Named arrays as one compressed blob, optionally as their changes since a base. No pickle.

After a mark and a checksum come groups: the index and the small arrays, then each block of the others.
"""

import functools
import json
import math
import operator
import re
import struct
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import zstandard

from citysim_app.errors import CitySimError
from citysim_app.history import blocks, changes, series, threads
from citysim_app.history.blocks import Kept
from citysim_app.history.changes import Changes, Patch
from citysim_app.world.core.arrays import Array

MARK = b"City"
# The ways in which an array is stored.
BUNDLED, SERIES, PATCH = range(3)
LONGEST_PLAIN_TEXT, LARGEST_PACKED_TEXT = 600, 1 << 16
LARGEST_INDEX = 1 << 20
# Nearly twice the state of a million residents.
LARGEST_CONTENT = 4 << 30
# Only a map's empty land shrinks further than this, and the largest map fits the allowance.
MOST_COMPRESSION, MAP_ALLOWANCE = 1000, 400 << 20
# The same for a chunk of the journal, in which a whole city may do the same thing.
CHUNK_ALLOWANCE = 32 << 20
# With no base to find them in, arrays of so many numbers are smaller as a series.
SHORTEST_SERIES = 256
BLOB_WORTH_TWO_THREADS = 2 << 20


class DamagedError(CitySimError):
    def __init__(self, detail: object) -> None:
        super().__init__(f"The world's file is damaged ({detail}). Open an earlier copy of it.")


class Entry(NamedTuple):
    name: str
    dtype: np.dtype[Any]
    shape: tuple[int, ...]
    nbytes: int
    way: Any = None
    block_cells: Any = LARGEST_CONTENT  # listed only for an array of several blocks


class Packer:
    """Packs any number of changes since one base."""

    def __init__(self, base: Mapping[str, Kept]) -> None:
        self.base = base
        self._for_series = zstandard.ZstdCompressor(1)
        # What suited an array's changes once will do for the rest of the day.
        self._guesses: dict[str, series.Guess] = {}

    @functools.cached_property
    def _for_bundles(self) -> zstandard.ZstdCompressor:
        return zstandard.ZstdCompressor(6 if self.base else 3, dict_data=_dictionary(self.base))

    def pack(self, changed: Changes) -> list[bytes]:
        """The pieces of the blob."""
        return self.begin(changed)()

    def begin(self, changed: Changes) -> Callable[[], list[bytes]]:
        """What it returns does the rest, in a few long calls."""
        entries, bundled, groups = [], [], list[bytes]()
        is_bundled = changes.is_bundled if self.base else _is_short
        for name, change in changed.items():
            if isinstance(change, Patch):
                way = PATCH
                groups += self._patches(name, change)
            elif isinstance(change, np.ndarray) and is_bundled(change):
                way = BUNDLED
                bundled.append(change.tobytes())
            else:
                way = SERIES
                groups += self._series(change)
            entries.append(_entry(name, change.dtype, change.shape, way))
        return functools.partial(self._finish, _index(entries), b"".join(bundled), groups)

    def _finish(self, index: bytes, bundle: bytes, groups: list[bytes]) -> list[bytes]:
        first = [self._for_bundles.compress(index), self._for_bundles.compress(bundle)]
        pieces = [_group(*first), *groups]
        checksum = functools.reduce(lambda so_far, piece: zlib.crc32(piece, so_far), pieces, 0)
        return [MARK, checksum.to_bytes(4, "little"), *pieces]

    def _series(self, values: Kept) -> Iterator[bytes]:
        compressor, guess = self._for_series, None
        for span in blocks.spans(values.shape):
            cells = blocks.block(values, span).astype(f"<i{values.dtype.itemsize}", copy=False)
            guess = series.best_guess(cells, None, compressor) if guess is None else guess
            yield _group(*series.pack(cells, None, guess, compressor))

    def _patches(self, name: str, patch: Patch) -> Iterator[bytes]:
        compressor, earlier = self._for_series, self.base[name]
        for span, marked in zip(blocks.spans(patch.shape), patch.blocks, strict=True):
            if marked is None:
                yield _group()
                continue
            marks, values = marked
            then = blocks.block(earlier, span).take(changes.marked_cells(marks))
            if name not in self._guesses and len(values) >= series.SAMPLE[0]:
                self._guesses[name] = series.best_guess(values, then, compressor)
            guess = self._guesses.get(name, series.Guess.LOWEST)
            yield _group(compressor.compress(marks.data), *series.pack(values, then, guess, compressor))


def _is_short(values: Array) -> bool:
    return values.size < SHORTEST_SERIES or changes.is_words(values)


@functools.lru_cache(4096)
def _entry(name: str, dtype: np.dtype[Any], shape: tuple[int, ...], way: int) -> str:
    in_blocks = way != BUNDLED and math.prod(shape) > blocks.CELLS
    return json.dumps((name, dtype.str, shape, way, *[blocks.CELLS] * in_blocks))


def _index(entries: Iterable[str]) -> bytes:
    return f"[{','.join(entries)}]".encode()


def _group(*parts: bytes) -> bytes:
    return b"".join([struct.pack(f"<B{len(parts)}I", len(parts), *map(len, parts)), *parts])


def _as_dictionary(parts: Iterable[bytes]) -> zstandard.ZstdCompressionDict:
    return zstandard.ZstdCompressionDict(b"".join(parts), dict_type=zstandard.DICT_TYPE_RAWCONTENT)


def _dictionary(base: Mapping[str, Kept]) -> zstandard.ZstdCompressionDict:
    index = _index(_entry(name, values.dtype, values.shape, BUNDLED) for name, values in base.items())
    small = (
        values for values in base.values() if isinstance(values, np.ndarray) and changes.is_bundled(values)
    )
    return _as_dictionary([index, *(values.tobytes() for values in small)])


def pack(arrays: Mapping[str, Array], base: Mapping[str, Array] | None = None) -> bytes:
    return b"".join(Packer(base or {}).pack(changes.since(base, arrays) if base else arrays))


def unpack(
    blob: bytes, base: Mapping[str, Array] | None = None, allowance: int = MAP_ALLOWANCE
) -> dict[str, Array]:
    """The base is used up: its arrays are changed in place."""
    base = base or {}
    credible = MOST_COMPRESSION * len(blob) + max(allowance, sum(values.nbytes for values in base.values()))
    try:
        read = _unpack if blob.startswith(MARK) else _unpack_stream
        return read(blob, base, min(credible, LARGEST_CONTENT))
    except _SIGNS_OF_DAMAGE as error:
        raise DamagedError(f"arrays cannot be read: {str(error)[:120]!a}") from error


_SIGNS_OF_DAMAGE = (
    zstandard.ZstdError,
    struct.error,
    ValueError,
    TypeError,
    LookupError,
    RecursionError,
    StopIteration,
    OverflowError,
    MemoryError,
)


def pack_text(text: str) -> str | bytes:
    """Short text stays readable. The long is mostly fitted instincts, which would be most of the log."""
    if not LONGEST_PLAIN_TEXT < len(content := text.encode()) <= LARGEST_PACKED_TEXT:
        return text
    return zstandard.ZstdCompressor(write_checksum=True).compress(content)


def unpack_text(stored: str | bytes) -> str:
    if isinstance(stored, str):
        return stored
    try:
        with zstandard.ZstdDecompressor().stream_reader(stored) as reader:
            return reader.read(LARGEST_PACKED_TEXT).decode()
    except (zstandard.ZstdError, UnicodeDecodeError) as error:
        raise DamagedError("a packed text cannot be read") from error


def unpack_chunk(blob: bytes) -> dict[str, Array]:
    """Rows of the journal."""
    columns = unpack(blob, allowance=CHUNK_ALLOWANCE)
    if not {"moment", "resident"} <= columns.keys() or columns["moment"].ndim != 1:
        raise DamagedError("its journal lacks a column")
    if {values.shape[:1] for values in columns.values()} != {columns["moment"].shape}:
        raise DamagedError("the columns of its journal differ in length")
    return columns


def _entries(index: bytes, most_bytes: int) -> list[Entry]:
    entries = []
    for name, code, shape, *way in json.loads(index):
        if not (
            re.fullmatch("[<>|][biu][1248]", code)
            and len(shape) <= 4
            and all(0 <= operator.index(side) < 2**32 for side in shape)
        ):
            raise ValueError("it holds something other than whole numbers")
        dtype = np.dtype(code)
        entries.append(Entry(str(name), dtype, tuple(shape), math.prod(shape) * dtype.itemsize, *way))
    if sum(entry.nbytes for entry in entries) > most_bytes:
        raise ValueError("it claims to hold more than it can")
    return entries


def _groups(content: memoryview) -> Iterator[list[memoryview]]:
    at = 0
    while at < len(content):
        lengths, parts = struct.unpack_from(f"<{content[at]}I", content, at + 1), []
        at += 1 + 4 * len(lengths)
        for length in lengths:
            parts.append(content[at : (at := at + length)])
        yield parts


def _unpack(blob: bytes, base: Mapping[str, Array], most_bytes: int) -> dict[str, Array]:
    content = memoryview(blob)[8:]
    if not content or zlib.crc32(content).to_bytes(4, "little") != blob[4:8]:
        raise ValueError("its checksum is wrong")
    groups, decompressor = _groups(content), zstandard.ZstdDecompressor(dict_data=_dictionary(base))
    index, packed = next(groups)
    entries = _entries(series.expanded(index, LARGEST_INDEX, decompressor), most_bytes)
    small = sum(entry.nbytes for entry in entries if entry.way == BUNDLED)
    bundle, at = series.expanded(packed, small, decompressor), 0
    arrays, fillings = {}, []
    for name, dtype, shape, nbytes, way, block_cells in entries:
        if way == BUNDLED:
            arrays[name] = np.ndarray(shape, dtype, bundle, at).copy()
            at += nbytes
            continue
        is_patch = way == PATCH
        arrays[name] = _resized(base[name], shape, dtype) if is_patch else np.empty(shape, dtype)
        cells = blocks.flat(arrays[name])
        for first in range(0, len(cells), max(block_cells, 1)):
            fillings.append((cells[first : first + max(block_cells, 1)], is_patch, next(groups)))
    if next(groups, None) is not None:
        raise ValueError("it holds more than it lists")
    threads.in_halves(_fill, fillings, worth_it=len(blob) > BLOB_WORTH_TWO_THREADS)
    return arrays


def _resized(earlier: Array, shape: tuple[int, ...], dtype: np.dtype[Any]) -> Array:
    if earlier.dtype != dtype:
        raise ValueError("an array is of another type than its base")
    if earlier.shape == shape:
        return earlier
    return blocks.block(earlier, slice(0, math.prod(shape))).view(dtype).reshape(shape).copy()


def _fill(fillings: Sequence[tuple[Array, bool, list[memoryview]]]) -> None:
    for cells, is_patch, parts in fillings:
        if not is_patch:
            cells[:] = series.unpack(parts, len(cells), cells.dtype, None)
        elif parts:
            marks = series.expanded(parts[0], -(-len(cells) // 8), zstandard.ZstdDecompressor())
            marked = changes.marked_cells(np.frombuffer(marks, np.uint8))
            cells[marked] = series.unpack(parts[1:], len(marked), cells.dtype, cells.take(marked))


def _unpack_stream(blob: bytes, base: Mapping[str, Array], most_bytes: int) -> dict[str, Array]:
    """As formats 1 to 5 stored them: the index and the arrays in one stream, XORed with the base's."""
    arrays = {}
    words = _as_dictionary(values.tobytes() for values in base.values() if changes.is_words(values))
    with zstandard.ZstdDecompressor(dict_data=words).stream_reader(blob) as reader:
        index_size = int.from_bytes(reader.read(4), "little")
        for name, dtype, shape, nbytes, is_words, _ in _entries(
            reader.read(min(index_size, LARGEST_INDEX)), most_bytes
        ):
            values = arrays[name] = np.empty(shape, dtype)
            content, earlier = blocks.flat(values), base.get(name)
            if nbytes and reader.readinto(content.view(np.uint8).data) != nbytes:
                raise ValueError(f"{name} is cut short")
            if earlier is not None and (earlier.shape, earlier.dtype) == (shape, dtype) and not is_words:
                content ^= blocks.flat(earlier)
        # Reading to the end is what checks the checksum.
        if reader.read(1):
            raise ValueError("it holds more than it lists")
    return arrays
