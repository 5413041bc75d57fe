"""One model's folder in the store. A model counts only if it matches the checksum kept beside it."""

import errno
import hashlib
import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import filelock

from citysim_app.errors import CitySimError
from citysim_app.files import sha256_of
from citysim_app.llm.outage import OutageError
from citysim_app.llm.spec import ModelSpec
from citysim_app.llm.status import ModelState, Report

LOCK_POLL_SECONDS = 0.5
# Reading such a file takes seconds, so while it is unchanged, once a day will do.
CHECKED_DAILY_BYTES = 1_000_000_000

MODEL_FILE = "model.gguf"
CHECKSUM_FILE = "model.sha256"
SOURCE_FILE = "source.txt"
_LOCK_FILE, _CHECKED_FILE = "lock", "checked.txt"


class ModelFolder:
    def __init__(self, spec: ModelSpec, store_folder: Path) -> None:
        self._spec = spec
        self.folder = store_folder / _folder_name(spec)
        self.path = self.folder / MODEL_FILE
        self._checksum_path = self.folder / CHECKSUM_FILE
        self._work_folder = self.folder / "incoming"

    def ensure(self, report: Report, before_repair: Callable[[], None]) -> Path:
        """The model's file, fetched first if need be. An intact model needs no network and no writing."""
        try:
            if not self._is_intact():
                self.folder.mkdir(parents=True, exist_ok=True)
                with self._locked(report):
                    if not self._is_intact():
                        self._set_aside_if_damaged(report, before_repair)
                        self._fetch(report)
            # What a fetch leaves behind when it is killed just after its last rename.
            shutil.rmtree(self._work_folder, ignore_errors=True)
        except OSError as error:
            if error.errno in (errno.ENOSPC, errno.EDQUOT):
                raise OutageError("The disk is full: free some space for the model") from error
            raise OutageError(f"Cannot use the models folder: {error.strerror or error}") from error
        return self.path

    def _is_intact(self) -> bool:
        try:
            checksum, status = self._checksum_path.read_bytes().strip(), self.path.stat()
            facts = status.st_size, status.st_mtime_ns, status.st_ctime_ns, time.strftime("%F"), checksum
            note, is_large = self.folder / _CHECKED_FILE, status.st_size >= CHECKED_DAILY_BYTES
            if is_large and note.is_file() and note.read_bytes() == repr(facts).encode():
                return True
            if (is_intact := checksum == sha256_of(self.path).encode()) and is_large:
                with suppress(OSError):
                    note.write_bytes(repr(facts).encode())
        except FileNotFoundError:
            return False
        return is_intact

    @contextmanager
    def _locked(self, report: Report) -> Iterator[None]:
        lock = filelock.FileLock(self.folder / _LOCK_FILE)
        while not lock.is_locked:
            try:
                lock.acquire(timeout=LOCK_POLL_SECONDS)
            except filelock.Timeout:
                report(ModelState.DOWNLOADING, f"Another CitySim is fetching {self._spec.name}", None)
        try:
            yield
        finally:
            lock.release()

    def _set_aside_if_damaged(self, report: Report, before_repair: Callable[[], None]) -> None:
        if self.path.exists():
            before_repair()
            text = f"The stored {self._spec.name} is damaged: fetching it again"
            report(ModelState.DOWNLOADING, text, None)
            self.path.replace(self.path.with_suffix(".damaged"))

    def _fetch(self, report: Report) -> None:
        # huggingface_hub, numpy and gguf take a while to import, and most launches need none of them.
        from citysim_app.llm.store.fetch import fetch_gguf

        self._work_folder.mkdir(exist_ok=True)
        fetched = fetch_gguf(self._spec, self._work_folder, report)
        with fetched.open("rb+") as file:
            os.fsync(file.fileno())
        (self.folder / SOURCE_FILE).write_text(f"{self._spec.hub_place}\n")
        # The checksum goes first, so the rename alone decides whether there is a model.
        self._checksum_path.write_text(sha256_of(fetched) + "\n")
        fetched.replace(self.path)


def delete_folder(folder: Path) -> int:
    """Returns the bytes freed. No link is followed."""
    if folder.is_symlink():
        raise CitySimError(f"{folder} is a link out of the store: remove it yourself.")
    try:
        with filelock.FileLock(folder / _LOCK_FILE, timeout=0):
            freed_bytes = sum(_delete(path) for path in list(folder.iterdir()) if path.name != _LOCK_FILE)
    except filelock.Timeout:
        raise CitySimError("Another CitySim is fetching that model: close it first.") from None
    # Windows cannot delete a lock while it is held.
    with suppress(OSError):
        (folder / _LOCK_FILE).unlink(missing_ok=True)
        folder.rmdir()
    return freed_bytes


def _delete(path: Path) -> int:
    if path.is_dir() and not path.is_symlink():
        size = sum(map(_delete, list(path.iterdir())))
        path.rmdir()
    else:
        size = path.lstat().st_size
        path.unlink()
    return size


def _folder_name(spec: ModelSpec) -> str:
    source = f"{spec.repository}:{spec.hub_file}:{spec.quantization}"
    source += f"@{spec.revision}" if spec.revision else ""
    return f"{spec.repository.partition('/')[2][:60]}-{hashlib.sha256(source.encode()).hexdigest()[:8]}"
