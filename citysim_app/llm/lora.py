"""A LoRA adapter's matrices, named and laid out as llama.cpp wants them, and the model they belong to."""

import hashlib
import re
from collections.abc import Mapping
from contextlib import closing, suppress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from citysim_app import paths
from citysim_app.files import replacing
from citysim_app.llm.identity import checksum
from citysim_app.llm.spec import ModelSpec
from citysim_app.llm.store.model_folder import ModelFolder

# A weight W becomes W + lora_b @ lora_a, with no further scale.
Matrices = Mapping[str, NDArray[np.float16]]

LARGEST_RANK = 256
FILES_KEPT = 12

_NAME = re.compile(
    r"(blk\.(?:0|[1-9][0-9]{0,2})\.(?:attn_(?:q|k|v|output)|ffn_(?:gate|up|down))\.weight)\.lora_[ab]"
)


def check(matrices: Matrices) -> None:
    """Raises ValueError unless they are pairs of finite matrices that multiply."""
    if not matrices:
        raise ValueError("it is empty")
    for name, values in matrices.items():
        if not (match := _NAME.fullmatch(name)):
            raise ValueError("it has a weight of an unknown name")
        down, up = matrices.get(f"{match[1]}.lora_a"), matrices.get(f"{match[1]}.lora_b")
        if down is None or up is None or not (down.ndim == up.ndim == 2 and down.size and up.size):
            raise ValueError(f"{match[1]} lacks a matrix")
        if not len(down) == up.shape[1] <= LARGEST_RANK:
            raise ValueError(f"the matrices of {match[1]} do not multiply")
        if not np.isfinite(values).all():
            raise ValueError(f"{name} holds something that is not a number")


def stamp(matrices: Matrices) -> str:
    digest = hashlib.sha256()
    for name in sorted(matrices):
        digest.update(f"{name} {matrices[name].shape}".encode() + matrices[name].tobytes())
    return digest.hexdigest()[:16]


def write(matrices: Matrices) -> Path:
    """A GGUF file in the cache. It is always written afresh, so llama.cpp parses only our own bytes."""
    import gguf  # slow to import, and most worlds have no adapter

    check(matrices)
    path = paths.data_folder().absolute() / "adapters" / f"{stamp(matrices)}.gguf"
    with replacing(path) as draft, closing(gguf.GGUFWriter(draft, "llama")) as writer:
        writer.add_type("adapter")
        writer.add_string("adapter.type", "lora")
        # With an alpha of 0, llama.cpp does not scale by rank.
        writer.add_float32("adapter.lora.alpha", 0.0)
        for name, values in matrices.items():
            writer.add_tensor(name, values.astype(np.float32))
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_tensors_to_file()
    # Another CitySim may be tidying too.
    with suppress(OSError):
        for old in sorted(path.parent.iterdir(), key=lambda file: -file.stat().st_mtime_ns)[FILES_KEPT:]:
            old.unlink()
    return path


def identity(spec: ModelSpec, like: str | None = None) -> str | None:
    """The size and checksum of a model's file, or None if it is not on this computer.

    `like` is an identity to be compared with: a file of another size is then not read.
    """
    if spec.server is not None:
        return None
    try:
        path = spec.path or ModelFolder(spec, paths.models_folder().absolute()).path
        status = path.stat()
        size = f"{status.st_size}:"
        if like is not None and not like.startswith(size):
            return size
        return size + checksum(spec, path)
    except OSError:
        return None
