"""Decodes the tile numbers of a layer or a chunk: CSV, a JSON list, or Base64 with any compression."""

import base64
import re
import reprlib
import zlib

import numpy as np
import zstandard
from numpy.typing import NDArray

from citysim_app.maps.tiled.node import Node

_GZIP_OR_ZLIB = zlib.MAX_WBITS | 32
_LARGEST_GID = 2**32 - 1


def decode(layer: Node, holder: Node, count: int) -> NDArray[np.uint32]:
    """Exactly `count` tile numbers, flip bits included. `holder` is the layer or one of its chunks."""
    data = holder.fields.get("data")
    encoding = layer.text("encoding") or "csv"
    if encoding not in ("csv", "base64"):
        raise holder.error(f'the encoding "{encoding}" is unknown', "Choose CSV or Base64 in Map Properties.")
    if isinstance(data, list):
        gids = _from_list(holder, data)
    elif encoding == "csv":
        gids = _from_csv(holder, holder.text("data"))
    else:
        packed = _inflate(holder, _from_base64(holder), layer.text("compression"), count * 4)
        gids = np.frombuffer(packed, np.uint8)[: len(packed) // 4 * 4].view("<u4")
    if len(gids) < count:
        raise holder.error(f"the data is truncated: it holds {len(gids):,} of {count:,} tiles")
    if len(gids) > count:
        raise holder.error(f"the data holds more than the {count:,} tiles that its size allows")
    return gids


def _from_list(holder: Node, data: list[object]) -> NDArray[np.uint32]:
    for gid in data:
        if not isinstance(gid, int | float) or not 0 <= gid <= _LARGEST_GID or gid % 1:
            raise holder.error(f"{reprlib.repr(gid)} is not a tile number")
    return np.array(data, np.uint32)


def _from_csv(holder: Node, text: str) -> NDArray[np.uint32]:
    if stray := re.search(r"[^0-9, \t\r\n]", text):
        raise holder.error(f"{text[stray.start() : stray.start() + 12]!r} is not a tile number")
    spaced = text.replace(",", " ").strip()
    gids = np.fromstring(spaced, np.uint64, sep=" ")
    if gids.max(initial=0) > _LARGEST_GID:
        raise holder.error(f"a tile number is larger than {_LARGEST_GID}")
    return gids.astype(np.uint32)


def _from_base64(holder: Node) -> bytes:
    try:
        return base64.b64decode("".join(holder.text("data").split()), validate=True)
    except ValueError:
        raise holder.error("the Base64 data is damaged or truncated") from None


def _inflate(holder: Node, packed: bytes, compression: str, size: int) -> bytes:
    """Stops one tile past `size`, which is enough to tell that there is too much."""
    if not compression:
        return packed
    try:
        if compression == "zstd":
            return zstandard.ZstdDecompressor().stream_reader(packed).read(size + 4)
        if compression in ("zlib", "gzip"):
            stream = zlib.decompressobj(_GZIP_OR_ZLIB)
            inflated = stream.decompress(packed, size + 4)
            if len(inflated) == size and not stream.eof:
                raise holder.error(f"the {compression} data is truncated before its checksum")
            return inflated
    except (zlib.error, zstandard.ZstdError):
        raise holder.error(f"the {compression} data is damaged") from None
    raise holder.error(f'the compression "{compression}" is unknown', "Choose gzip, zlib or Zstandard.")
