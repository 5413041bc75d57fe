"""From a hub repository to one GGUF file: choose the files, download them, convert if need be."""

import math
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from citysim_app.llm.outage import OutageError, Retry
from citysim_app.llm.spec import ModelSpec
from citysim_app.llm.split_names import parts_of
from citysim_app.llm.status import ModelState, Report
from citysim_app.llm.store import choice
from citysim_app.llm.store.bert import read_bert
from citysim_app.llm.store.convert import by_gguf_name, convert
from citysim_app.llm.store.fitness import unfit_kind
from citysim_app.llm.store.gguf_file import Header, join
from citysim_app.llm.store.hub import Download, Repository
from citysim_app.llm.store.llama_config import read_config, reading
from citysim_app.llm.store.safetensors import read_tensors
from citysim_app.llm.store.vocabulary import read_vocabulary

MEGABYTE = 1_000_000
# Saves and the system need room too.
SPARE_BYTES = 100 * MEGABYTE
REPORT_SECONDS = 0.2
# Four bits ruin the smallest models, and they are fast enough with eight.
LARGEST_Q8_SOURCE_BYTES = 500 * MEGABYTE
# Of 16-bit weights; rounded up for the embedding and the vocabulary.
CONVERTED_SHARE = {"Q8_0": 0.56, "Q4_0": 0.36}
# Each look costs a header of some megabytes.
GGUFS_LOOKED_AT = 4

# Takes the weights, the target, the quantization and where to report progress.
_Converter = Callable[[list[Path], Path, str, Callable[[float], None]], None]


def fetch_gguf(spec: ModelSpec, folder: Path, report: Report) -> Path:
    """Work in `folder`, going on from what an earlier attempt left there."""
    repository, names = _choose_source(spec)
    target = folder / "converted.gguf"
    target.unlink(missing_ok=True)
    if not names[0].lower().endswith(".gguf"):
        # The small files go first, so a model that cannot be converted costs no large download.
        converter = _fetch_description(repository, names, folder, spec, report)
        downloads = [Download(repository, name, folder / name) for name in names]
        source_bytes = sum(download.size or 0 for download in downloads)
        quantization = spec.quantization or ("Q8_0" if source_bytes <= LARGEST_Q8_SOURCE_BYTES else "Q4_0")
        verb, share = "Converting", CONVERTED_SHARE[quantization]
    elif len(names) > 1:
        downloads = [Download(repository, name, folder / f"part-{n}.gguf") for n, name in enumerate(names, 1)]
        converter, quantization, verb, share = _join, "", "Joining", 1.0
    else:
        download = Download(repository, names[0], folder / "download.gguf")
        _download_all([download], 0, spec.name, report)
        return download.path
    _download_all(downloads, share * sum(download.size or 0 for download in downloads), spec.name, report)

    def on_progress(done: float) -> None:
        report(ModelState.CONVERTING, f"{verb} {spec.name}: {done:.0%}", done)

    try:
        converter([download.path for download in downloads], target, quantization, on_progress)
    except OutageError:
        shutil.rmtree(folder)
        raise
    return target


def _choose_source(spec: ModelSpec) -> tuple[Repository, list[str]]:
    if spec.ready_made:
        name, _, file = spec.ready_made.rpartition("/")
        try:
            return (repository := Repository(name, "")), _usable_parts(repository, file)
        except OutageError as outage:
            # Only a refusal is worth a download three times the size.
            if outage.retry not in (Retry.ON_REQUEST, Retry.A_FEW_TIMES):
                raise
    repository = Repository(spec.repository, spec.revision)
    return repository, _choose_files(repository, spec)


def _choose_files(repository: Repository, spec: ModelSpec) -> list[str]:
    """The parts of the best GGUF that can be used, or else all the safetensors."""
    if spec.hub_file.endswith(".safetensors"):
        return [spec.hub_file]
    if spec.hub_file.lower().endswith(".gguf"):
        return _usable_parts(repository, spec.hub_file)
    names, refusals = repository.list_files(), []
    for name in choice.ranked_ggufs(names, spec.hub_place)[:GGUFS_LOOKED_AT]:
        try:
            choice.check_not_too_coarse(name, spec.hub_place)
            if not set(parts_of(name)) <= set(names):
                raise OutageError(
                    "That repository lacks a part of its split model: choose another", Retry.ON_REQUEST
                )
            return _usable_parts(repository, name)
        except OutageError as outage:
            # Trouble that may pass must not decide which model is kept.
            if outage.retry is not Retry.ON_REQUEST:
                raise
            refusals.append(outage)
    can_convert = not spec.hub_file and spec.quantization in ("", *CONVERTED_SHARE)
    if can_convert and (weights := choice.safetensors(names)):
        return weights
    if refusals:
        raise refusals[0]
    where = "folder" if spec.hub_file else "repository"
    what = f"{spec.quantization} file" if spec.quantization else "GGUF" + " and no safetensors" * can_convert
    raise OutageError(f"That {where} has no {what}: choose another", Retry.ON_REQUEST)


def _usable_parts(repository: Repository, name: str) -> list[str]:
    parts = parts_of(name)
    with reading(Path(parts[0])), repository.beginning(parts[0]) as file:
        header = Header(file)
    is_piece = (header.values.get("split.count") or 1) != len(parts)
    if kind := "one part of a split model" if is_piece else unfit_kind(header):
        raise OutageError(f"That is {kind}: choose another", Retry.ON_REQUEST)
    return parts


def _join(parts: list[Path], target: Path, _quantization: str, on_progress: Callable[[float], None]) -> None:
    with reading(Path("split file")):
        join(parts, target, on_progress)


def _fetch_description(
    repository: Repository, weights: list[str], folder: Path, spec: ModelSpec, report: Report
) -> _Converter:
    def fetch(name: str) -> Path:
        # These have no checksum, so a copy from an earlier attempt is not trusted.
        (folder / name).unlink(missing_ok=True)
        Download(repository, name, folder / name).complete(lambda: None)
        report(ModelState.DOWNLOADING, f"Downloading {spec.name}", None)
        return folder / name

    if spec.embeds:
        return read_bert(fetch("config.json"), fetch("tokenizer.json")).convert
    config = read_config(fetch("config.json"))
    tensors = []
    for name in weights:
        with repository.beginning(name) as file:
            tensors += read_tensors(file, folder / name)
    by_gguf_name(tensors, config)
    vocabulary = read_vocabulary(fetch("tokenizer.json"), fetch("tokenizer_config.json"), config)
    if vocabulary.chat_template is None:
        # Newer repositories keep it in a file of its own. CitySim itself does without one.
        with suppress(OutageError, ValueError):
            vocabulary = replace(vocabulary, chat_template=fetch("chat_template.jinja").read_bytes().decode())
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
