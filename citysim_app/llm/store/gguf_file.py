"""Reads a GGUF's header from a stream, and joins a split model. The gguf package needs a whole file."""

import struct
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any, NamedTuple

DEFAULT_ALIGNMENT = 32
COPY_BYTES = 4_000_000
# Vocabularies take some 15 MB.
MAX_HEADER_BYTES = 100_000_000

# The format's value types by number, as `struct` spells them.
_NUMBERS = {0: "B", 1: "b", 2: "H", 3: "h", 4: "I", 5: "i", 6: "f", 7: "?", 10: "Q", 11: "q", 12: "d"}
_STRING, _ARRAY = 8, 9


class TensorEntry(NamedTuple):
    name: str
    stored: bytes  # Its name, shape and type, as the file has them.
    offset: int


class Header:
    """Raises ValueError or KeyError for anything else than a GGUF of version 2 or 3."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._bytes = file, bytearray()
        if self._read(4) != b"GGUF" or self._number("I") not in (2, 3):
            raise ValueError("not a GGUF")
        tensor_count, value_count = self._number("Q"), self._number("Q")
        self.values: dict[str, Any] = {}  # Arrays are None.
        self.stored_values: dict[str, bytes] = {}
        for _ in range(value_count):
            start, key = len(self._bytes), self._text()
            self.values[key] = self._value(self._number("I"))
            self.stored_values[key] = bytes(self._bytes[start:])
        self.tensors = [self._tensor() for _ in range(tensor_count)]
        self.alignment = int(self.values.get("general.alignment") or DEFAULT_ALIGNMENT)
        self.data_offset = _round_up(len(self._bytes), self.alignment)

    def _read(self, size: int) -> bytes:
        if len(self._bytes) + size > MAX_HEADER_BYTES or len(data := self._file.read(size)) < size:
            raise ValueError("the header has no end")
        self._bytes += data
        return data

    def _number(self, kind: str) -> Any:
        return struct.unpack(f"<{kind}", self._read(struct.calcsize(kind)))[0]

    def _text(self) -> str:
        return self._read(self._number("Q")).decode(errors="replace")

    def _value(self, kind: int) -> Any:
        if kind == _STRING:
            return self._text()
        if kind != _ARRAY:
            return self._number(_NUMBERS[kind])
        kind, count = self._number("I"), self._number("Q")
        if kind == _STRING:
            for _ in range(count):
                self._text()
        else:
            self._read(count * struct.calcsize(_NUMBERS[kind]))
        return None

    def _tensor(self) -> TensorEntry:
        start, name = len(self._bytes), self._text()
        self._read(8 * self._number("I") + 4)
        return TensorEntry(name, bytes(self._bytes[start:]), self._number("Q"))


def join(parts: list[Path], target: Path, on_progress: Callable[[float], None]) -> None:
    """One file has one checksum and one identity, as every other model does."""
    headers = []
    for part in parts:
        with part.open("rb") as file:
            headers.append(Header(file))
    first = headers[0]
    entries, starts, total = [], [], 0
    for part, header in zip(parts, headers, strict=True):
        entries += [tensor.stored + struct.pack("<Q", total + tensor.offset) for tensor in header.tensors]
        starts.append(total)
        total += _round_up(max(0, part.stat().st_size - header.data_offset), first.alignment)
    if len(entries) != first.values["split.tensors.count"]:
        raise ValueError("the parts are not of one model")
    values = [stored for key, stored in first.stored_values.items() if not key.startswith("split.")]
    with target.open("wb") as joined:
        joined.writelines([struct.pack("<4sIQQ", b"GGUF", 3, len(entries), len(values)), *values, *entries])
        data_offset = _round_up(joined.tell(), first.alignment)
        for part, header, start in zip(parts, headers, starts, strict=True):
            joined.seek(data_offset + start)
            with part.open("rb") as file:
                file.seek(header.data_offset)
                while chunk := file.read(COPY_BYTES):
                    on_progress((joined.tell() - data_offset) / total)
                    joined.write(chunk)


def _round_up(size: int, alignment: int) -> int:
    return size + -size % alignment
