"""Lists, fetches and removes the store's models, in the calling process."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from citysim_app import paths
from citysim_app.errors import CitySimError
from citysim_app.llm.outage import OutageError
from citysim_app.llm.spec import HELPERS, PRESETS, ModelSpec
from citysim_app.llm.status import ModelState, ModelStatus
from citysim_app.llm.store.model_folder import (
    CHECKSUM_FILE,
    MODEL_FILE,
    SOURCE_FILE,
    ModelFolder,
    delete_folder,
)


@dataclass(frozen=True)
class StoredModel:
    name: str  # As `resolve_model` takes it.
    path: Path
    size_bytes: int


def stored_models() -> list[StoredModel]:
    """The whole models, by name. Their checksums are not checked."""
    store = paths.models_folder().absolute()
    presets = {ModelFolder(spec, store).path: spec.name for spec in (*PRESETS.values(), *HELPERS.values())}
    try:
        models = [
            StoredModel(presets.get(path) or _source_of(path), path, path.stat().st_size)
            for path in _stored_files(store)
        ]
    except OSError as error:
        raise CitySimError(f"Cannot read the models folder {store}: {error.strerror}.") from error
    return sorted(models, key=lambda model: model.name)


def is_stored(spec: ModelSpec) -> bool:
    return os.path.isfile(ModelFolder(spec, paths.models_folder()).path)  # noqa: PTH113 - it never raises.


def fetch_model(spec: ModelSpec, on_status: Callable[[ModelStatus], None]) -> Path:
    """Blocks until the model is on disk and intact. After a failure, another call resumes."""
    if spec.server is not None:
        raise CitySimError("A server's model stays on the server: there is nothing to fetch.")
    if spec.path is not None:
        return spec.path

    def report(state: ModelState, text: str, progress: float | None) -> None:
        on_status(ModelStatus(state, text, progress))

    try:
        return ModelFolder(spec, paths.models_folder().absolute()).ensure(report, lambda: None)
    except OutageError as outage:
        raise CitySimError(f"{outage}.") from outage


def remove_model(spec: ModelSpec) -> int:
    """Deletes a model, or what was downloaded of it, from the store. Returns the bytes freed."""
    store = paths.models_folder().absolute()
    if spec.server is not None:
        raise CitySimError("A server's model is not stored here: there is nothing to remove.")
    try:
        if spec.path is None:
            folder = ModelFolder(spec, store).folder
        elif spec.path in _stored_files(store):
            folder = spec.path.parent
        else:
            raise CitySimError(f"{spec.path} is your own file. CitySim removes only models that it fetched.")
        freed_bytes = delete_folder(folder) if folder.is_dir() else 0
    except OSError as error:
        raise CitySimError(f"Cannot remove {spec.name}: {error.strerror}. Is it in use?") from error
    if not freed_bytes:
        raise CitySimError(f"The model {spec.name} is not stored. `citysim model list` shows those that are.")
    return freed_bytes


def _stored_files(store: Path) -> list[Path]:
    return [path for path in store.glob(f"*/{MODEL_FILE}") if path.with_name(CHECKSUM_FILE).is_file()]


def _source_of(path: Path) -> str:
    """Without a note of where it came from, a model still goes by its path."""
    try:
        return path.with_name(SOURCE_FILE).read_text(errors="replace").strip() or str(path)
    except FileNotFoundError:
        return str(path)
