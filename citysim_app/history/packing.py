"""Named arrays as one compressed blob, optionally as the difference from earlier arrays. No pickle."""

import io
import json
import math
from collections.abc import Mapping

import numpy as np
import zstandard

from citysim_app.errors import CitySimError
from citysim_app.world.arrays import Array

LARGEST_INDEX = 1 << 20
# About twice the state of a million residents.
LARGEST_CONTENT = 4 << 30


class DamagedError(CitySimError):
    def __init__(self, detail: object) -> None:
        super().__init__(f"The world's file is damaged ({detail}). Open an earlier copy of it.")


def _bytes_of(values: Array) -> Array:
    return np.ascontiguousarray(values).reshape(-1).view(np.uint8)


def _matches(values: Array, earlier: Array | None) -> bool:
    return earlier is not None and earlier.shape == values.shape and earlier.dtype == values.dtype


def pack(arrays: Mapping[str, Array], base: Mapping[str, Array] | None = None) -> bytes:
    base = base or {}
    index = json.dumps([(name, values.dtype.str, values.shape) for name, values in arrays.items()]).encode()
    blob = io.BytesIO()
    with zstandard.ZstdCompressor(level=1, write_checksum=True).stream_writer(blob, closefd=False) as writer:
        writer.write(len(index).to_bytes(4, "little") + index)
        for name, values in arrays.items():
            content = _bytes_of(values)
            writer.write(
                (content ^ _bytes_of(base[name]) if _matches(values, base.get(name)) else content).data
            )
    return blob.getvalue()


def unpack(blob: bytes, base: Mapping[str, Array] | None = None) -> dict[str, Array]:
    try:
        return _unpack(blob, base or {})
    except (zstandard.ZstdError, ValueError, TypeError, RecursionError) as error:
        raise DamagedError(error) from error


def unpack_chunk(blob: bytes) -> dict[str, Array]:
    """Rows of the journal."""
    columns = unpack(blob)
    if not {"moment", "resident"} <= columns.keys() or columns["moment"].ndim != 1:
        raise DamagedError("its journal lacks a column")
    if {values.shape[:1] for values in columns.values()} != {columns["moment"].shape}:
        raise DamagedError("the columns of its journal differ in length")
    return columns


def _unpack(blob: bytes, base: Mapping[str, Array]) -> dict[str, Array]:
    arrays = {}
    with zstandard.ZstdDecompressor().stream_reader(blob) as reader:
        index_size = int.from_bytes(reader.read(4), "little")
        index = [
            (name, np.dtype(dtype), shape)
            for name, dtype, shape in json.loads(reader.read(min(index_size, LARGEST_INDEX)))
        ]
        if any(dtype.kind not in "biu" or min(shape, default=0) < 0 for _, dtype, shape in index):
            raise ValueError("it holds something other than whole numbers")
        if sum(math.prod(shape) * dtype.itemsize for _, dtype, shape in index) > LARGEST_CONTENT:
            raise ValueError("it claims to hold more than 4 GB")
        for name, dtype, shape in index:
            values = arrays[name] = np.empty(shape, dtype)
            content = _bytes_of(values)
            if len(content) and reader.readinto(content.data) != len(content):
                raise ValueError(f"{name} is cut short")
            if _matches(values, base.get(name)):
                content ^= _bytes_of(base[name])
        # Reading to the end is what checks the checksum.
        if reader.read(1):
            raise ValueError("it holds more than it lists")
    return arrays
