"""Named arrays as one compressed blob, optionally as the difference from earlier arrays. No pickle."""

import io
import json
import math
import operator
import re
from collections.abc import Mapping

import numpy as np
import zstandard

from citysim_app.errors import CitySimError
from citysim_app.world.core.arrays import Array

LONGEST_PLAIN_TEXT, LARGEST_PACKED_TEXT = 600, 1 << 16
LARGEST_INDEX = 1 << 20
# About twice the state of a million residents.
LARGEST_CONTENT = 4 << 30
# Only a map's empty land shrinks further than this, and the largest map fits the allowance.
MOST_COMPRESSION, MAP_ALLOWANCE = 1000, 400 << 20


class DamagedError(CitySimError):
    def __init__(self, detail: object) -> None:
        super().__init__(f"The world's file is damaged ({detail}). Open an earlier copy of it.")


def _bytes_of(values: Array) -> Array:
    return np.ascontiguousarray(values).reshape(-1).view(np.uint8)


def _matches(values: Array, earlier: Array | None) -> bool:
    return earlier is not None and earlier.shape == values.shape and earlier.dtype == values.dtype


def _is_words(values: Array) -> bool:
    return values.dtype == np.uint8 and values.ndim == 1 and values[:2].tobytes() == b'["'


def _earlier_words(base: Mapping[str, Array]) -> zstandard.ZstdCompressionDict:
    """Lists of text shift as they grow, so XOR finds nothing alike in them. As a dictionary they do help."""
    words = b"".join(values.tobytes() for values in base.values() if _is_words(values))
    return zstandard.ZstdCompressionDict(words, dict_type=zstandard.DICT_TYPE_RAWCONTENT)


def pack(arrays: Mapping[str, Array], base: Mapping[str, Array] | None = None) -> bytes:
    base = base or {}
    index = json.dumps(
        [
            (name, values.dtype.str, values.shape, *["words"] * _is_words(values))
            for name, values in arrays.items()
        ]
    ).encode()
    blob = io.BytesIO()
    # A town can afford the level that makes good use of the dictionary.
    level = 3 if sum(values.nbytes for values in arrays.values()) < 8 << 20 else 1
    compressor = zstandard.ZstdCompressor(level, write_checksum=True, dict_data=_earlier_words(base))
    with compressor.stream_writer(blob, closefd=False) as writer:
        writer.write(len(index).to_bytes(4, "little") + index)
        for name, values in arrays.items():
            content = _bytes_of(values)
            as_difference = _matches(values, base.get(name)) and not _is_words(values)
            writer.write((content ^ _bytes_of(base[name]) if as_difference else content).data)
    return blob.getvalue()


def unpack(
    blob: bytes, base: Mapping[str, Array] | None = None, allowance: int = MAP_ALLOWANCE
) -> dict[str, Array]:
    base = base or {}
    try:
        credible = allowance + MOST_COMPRESSION * len(blob) + sum(values.nbytes for values in base.values())
        return _unpack(blob, base, min(credible, LARGEST_CONTENT))
    except (zstandard.ZstdError, ValueError, TypeError, RecursionError, OverflowError, MemoryError) as error:
        raise DamagedError(f"arrays cannot be read: {str(error)[:120]!a}") from error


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
    columns = unpack(blob, allowance=1 << 20)
    if not {"moment", "resident"} <= columns.keys() or columns["moment"].ndim != 1:
        raise DamagedError("its journal lacks a column")
    if {values.shape[:1] for values in columns.values()} != {columns["moment"].shape}:
        raise DamagedError("the columns of its journal differ in length")
    return columns


def _unpack(blob: bytes, base: Mapping[str, Array], most_bytes: int) -> dict[str, Array]:
    arrays = {}
    with zstandard.ZstdDecompressor(dict_data=_earlier_words(base)).stream_reader(blob) as reader:
        index_size = int.from_bytes(reader.read(4), "little")
        listed = json.loads(reader.read(min(index_size, LARGEST_INDEX)))
        if not all(
            re.fullmatch("[<>|][biu][1248]", dtype)
            and len(shape) <= 4
            and all(0 <= operator.index(side) < 2**32 for side in shape)
            for _, dtype, shape, *_ in listed
        ):
            raise ValueError("it holds something other than whole numbers")
        index = [(str(name), np.dtype(dtype), shape, bool(words)) for name, dtype, shape, *words in listed]
        if sum(math.prod(shape) * dtype.itemsize for _, dtype, shape, _ in index) > most_bytes:
            raise ValueError("it claims to hold more than it can")
        for name, dtype, shape, is_words in index:
            values = arrays[name] = np.empty(shape, dtype)
            content = _bytes_of(values)
            if len(content) and reader.readinto(content.data) != len(content):
                raise ValueError(f"{name} is cut short")
            if _matches(values, base.get(name)) and not is_words:
                content ^= _bytes_of(base[name])
        # Reading to the end is what checks the checksum.
        if reader.read(1):
            raise ValueError("it holds more than it lists")
    return arrays
