"""Whether a GGUF can think for residents, judged by its header before its weights are fetched."""

import functools
import re
import tempfile
from pathlib import Path

import gguf

from citysim_app.llm.child_process import ChildProcess
from citysim_app.llm.outage import OutageError
from citysim_app.llm.store.gguf_file import Header

PROBE_TIMEOUT_SECONDS = 60

_PROBE = "citysim_app.llm.runtime.probe"
_OTHER_TYPES = {
    "adapter": "an adapter, not a model",
    "imatrix": "calibration data, not a model",
    "mmproj": "a projector for pictures or sound, not a model",
}


def unfit_kind(header: Header) -> str | None:
    """What the file is instead."""
    values = header.values
    architecture = str(values.get("general.architecture"))
    if kind := _OTHER_TYPES.get("mmproj" if architecture == "clip" else str(values.get("general.type"))):
        return kind
    if not re.fullmatch(r"[\w.-]{1,40}", architecture, re.ASCII) or "tokenizer.ggml.model" not in values:
        return "not a language model"
    if values.get(f"{architecture}.attention.causal") is False:
        return "not a model that continues a text"
    # A head that drafts for a model has that model's last layers alone, or an architecture named after it.
    has_first_layer = any(tensor.name.startswith("blk.0.") for tensor in header.tensors)
    if kind := _unfit_architecture(architecture):
        return kind
    if architecture.endswith("-assistant") or not (has_first_layer or values.get("split.count")):
        return "a draft head or a piece, not a whole model"
    return None


@functools.cache
def _unfit_architecture(architecture: str) -> str | None:
    """llama.cpp is shown a model with no weights, in a process that it may crash."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "empty.gguf")
        writer = gguf.GGUFWriter(path, architecture)
        writer.add_tokenizer_model("none")
        writer.add_vocab_size(1)
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.close()
        child = ChildProcess(_PROBE, on_exit=lambda: None)
        try:
            child.send({"path": str(path), "architecture": architecture})
            return child.receive(PROBE_TIMEOUT_SECONDS)["kind"]
        except OutageError:
            # A model may be fetched where llama.cpp does not run, to be used elsewhere or later.
            return None
        finally:
            child.dispose()
