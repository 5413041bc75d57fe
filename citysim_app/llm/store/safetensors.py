"""Reads a safetensors file a few rows at a time."""

import json
import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from citysim_app.llm.store.llama_config import cannot_convert, reading

MAX_HEADER_BYTES = 100_000_000  # The format's own limit.

# numpy has no bfloat16; it is the upper half of a float32.
_STORED_TYPES: dict[str, np.dtype[Any]] = {
    "F32": np.dtype("<f4"),
    "F16": np.dtype("<f2"),
    "BF16": np.dtype("<u2"),
}


@dataclass(frozen=True)
class Tensor:
    name: str
    shape: tuple[int, ...]
    number_type: str
    path: Path
    offset: int

    def read_rows(self, rows_at_once: int) -> Iterator[NDArray[np.float32]]:
        """Plain reads, because the pages of a memory map would count as the process's memory."""
        stored_type = _STORED_TYPES[self.number_type]
        row_length = math.prod(self.shape[1:])
        with self.path.open("rb") as file:
            file.seek(self.offset)
            for first in range(0, self.shape[0], rows_at_once):
                rows = min(rows_at_once, self.shape[0] - first)
                stored = np.frombuffer(file.read(rows * row_length * stored_type.itemsize), stored_type)
                if self.number_type == "BF16":
                    stored = (stored.astype(np.uint32) << 16).view(np.float32)
                yield stored.astype(np.float32, copy=False).reshape(rows, *self.shape[1:])


def list_tensors(path: Path) -> list[Tensor]:
    with path.open("rb") as file:
        return read_tensors(file, path, path.stat().st_size)


def read_tensors(file: IO[bytes], path: Path, file_bytes: float = math.inf) -> list[Tensor]:
    """Reads the header alone, so the rest need not be at `path` yet."""
    with reading(path):
        header_bytes = int.from_bytes(file.read(8), "little")
        header = json.loads(file.read(min(header_bytes, MAX_HEADER_BYTES)))
        header.pop("__metadata__", None)
        # Old BERT checkpoints store the numbers 0 to 511, which are no weights.
        header = {
            name: entry for name, entry in header.items() if not name.endswith("embeddings.position_ids")
        }
        data_offset = 8 + header_bytes
        data_bytes = file_bytes - data_offset
        tensors = []
        for name, entry in header.items():
            if entry["dtype"] not in _STORED_TYPES:
                raise cannot_convert(f"{entry['dtype']} weights")
            start, end = entry["data_offsets"]
            size = math.prod(entry["shape"]) * _STORED_TYPES[entry["dtype"]].itemsize
            if not 0 <= start < end <= data_bytes or end - start != size:
                raise ValueError(f"{name} does not lie where the header says")
            tensors.append(Tensor(name, tuple(entry["shape"]), entry["dtype"], path, data_offset + start))
    return tensors
