"""From a hub repository to one GGUF file: choose the files, download them, convert if need be."""

import math
import re
import shutil
import time
from collections.abc import Callable
from pathlib import Path

from citysim_app.llm.outage import OutageError, Retry
from citysim_app.llm.spec import ModelSpec
from citysim_app.llm.status import ModelState, Report
from citysim_app.llm.store.bert import read_bert
from citysim_app.llm.store.convert import convert
from citysim_app.llm.store.hub import Download, list_files
from citysim_app.llm.store.llama_config import read_config
from citysim_app.llm.store.vocabulary import read_vocabulary

MEGABYTE = 1_000_000
# Saves and the system need room too.
SPARE_BYTES = 100 * MEGABYTE
REPORT_SECONDS = 0.2
# Four bits ruin the smallest models, and they are fast enough with eight.
LARGEST_Q8_SOURCE_BYTES = 500 * MEGABYTE
# Of 16-bit weights; rounded up for the embedding and the vocabulary.
CONVERTED_SHARE = {"Q8_0": 0.56, "Q4_0": 0.36}
GGUF_PREFERENCE = ("q4_k_m", "q4_0", "q4_k_s", "q5_k_m", "q6_k", "q8_0")

# Takes the weights, the target, the quantization and where to report progress.
_Converter = Callable[[list[Path], Path, str, Callable[[float], None]], None]

_WEIGHTS_NAME = re.compile(r"model(-\d+-of-\d+)?\.safetensors")
_NOT_A_WHOLE_MODEL = re.compile(r"mmproj|imatrix\.gguf|-\d{5}-of-\d{5}")


def fetch_gguf(spec: ModelSpec, folder: Path, report: Report) -> Path:
    """Work in `folder`, going on from what an earlier attempt left there."""
    names = [spec.hub_file] if spec.hub_file else choose_files(list_files(spec.repository))
    if names[0].lower().endswith(".gguf"):
        download = Download(spec.repository, names[0], folder / "download.gguf")
        _download_all([download], 0, spec.name, report)
        return download.path

    # The small files go first, so a model that cannot be converted costs no large download.
    converter = _fetch_description(folder, spec, report)
    weights = [Download(spec.repository, name, folder / name) for name in names]
    source_bytes = sum(download.size or 0 for download in weights)
    quantization = spec.quantization or ("Q8_0" if source_bytes <= LARGEST_Q8_SOURCE_BYTES else "Q4_0")
    target = folder / "converted.gguf"
    target.unlink(missing_ok=True)
    _download_all(weights, source_bytes * CONVERTED_SHARE[quantization], spec.name, report)

    def on_progress(share: float) -> None:
        report(ModelState.CONVERTING, f"Converting {spec.name}: {share:.0%}", share)

    try:
        converter([download.path for download in weights], target, quantization, on_progress)
    except OutageError:
        shutil.rmtree(folder)
        raise
    return target


def choose_files(names: list[str]) -> list[str]:
    """The best single GGUF of a repository, or else all its safetensors."""
    whole = [name for name in names if not _NOT_A_WHOLE_MODEL.search(name.lower())]
    if ggufs := sorted(name for name in whole if name.lower().endswith(".gguf")):
        preferred = [name for kind in GGUF_PREFERENCE for name in ggufs if kind in name.lower()]
        return (preferred or ggufs)[:1]
    if "model.safetensors" in names:
        return ["model.safetensors"]
    weights = sorted(name for name in names if _WEIGHTS_NAME.fullmatch(name))
    if not weights:
        raise OutageError(
            "That repository has no whole GGUF and no safetensors: choose another", Retry.ON_REQUEST
        )
    return weights


def _fetch_description(folder: Path, spec: ModelSpec, report: Report) -> _Converter:
    def fetch(name: str) -> Path:
        # These have no checksum, so a copy from an earlier attempt is not trusted.
        (folder / name).unlink(missing_ok=True)
        Download(spec.repository, name, folder / name).complete(lambda: None)
        report(ModelState.DOWNLOADING, f"Downloading {spec.name}", None)
        return folder / name

    if spec.embeds:
        return read_bert(fetch("config.json"), fetch("tokenizer.json")).convert
    config = read_config(fetch("config.json"))
    vocabulary = read_vocabulary(fetch("tokenizer.json"), fetch("tokenizer_config.json"), config)
    return lambda sources, *settings: convert(sources, config, vocabulary, *settings)


def _download_all(downloads: list[Download], converted_bytes: float, model_name: str, report: Report) -> None:
    missing_bytes = sum((download.size or 0) - download.bytes_on_disk for download in downloads)
    free_bytes = shutil.disk_usage(downloads[0].path.parent).free
    if (short_bytes := missing_bytes + converted_bytes + SPARE_BYTES - free_bytes) > 0:
        raise OutageError(f"The disk is too full for the model: free {math.ceil(short_bytes / MEGABYTE)} MB")
    sizes = [download.size for download in downloads]
    total = sum(filter(None, sizes)) if all(sizes) else None
    next_report_at = 0.0

    def on_progress() -> None:
        nonlocal next_report_at
        if time.monotonic() < next_report_at:
            return
        next_report_at = time.monotonic() + REPORT_SECONDS
        done = sum(download.bytes_on_disk for download in downloads)
        of_total = f" of {total / MEGABYTE:.0f}" if total else ""
        text = f"Downloading {model_name}: {done / MEGABYTE:.0f}{of_total} MB"
        report(ModelState.DOWNLOADING, text, min(done / total, 1.0) if total else None)

    for download in downloads:
        on_progress()
        download.complete(on_progress)
