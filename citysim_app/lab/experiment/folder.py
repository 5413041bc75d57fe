"""The folder of an experiment. A finished run is filed under a digest of all that went into it."""

import contextlib
import itertools
import os
import re
import shutil
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

import filelock
from pydantic import ValidationError

from citysim_app.errors import CitySimError
from citysim_app.files import write_whole
from citysim_app.lab.experiment.order import Order
from citysim_app.lab.experiment.outcome import Outcome, Result

REPORT, BUNDLE, RUNS = "report.html", "bundle.zip", "runs"
OUTCOME, NETWORK, WORLD = "outcome.json", "network.graphml", "world.city"
_LOCK = ".citysim-experiment"


def slug(text: str) -> str:
    """Safe in a file's name on every system."""
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower()
    return "-".join(re.findall(r"[a-z0-9]+", plain))[:40] or "run"


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path

    def read(self, keys: Iterable[str]) -> tuple[dict[str, tuple[Path, Outcome]], int]:
        """Those of the runs that are finished, by key, and how many others are there."""
        wanted, found, others = set(keys), {}, set()
        for file in sorted((self.path / RUNS).glob(f"*/{OUTCOME}")):
            if (key := file.parent.name.rpartition("-")[2]) not in wanted:
                others.add(key)
                continue
            # A damaged one is done again.
            with contextlib.suppress(OSError, ValidationError):
                found[key] = file.parent, Outcome.model_validate_json(file.read_bytes())
        return found, len(others)

    def keep(self, order: Order, result: Result) -> Path:
        """In a new folder, since an earlier try's world may have been played on."""
        tries = itertools.chain([""], (f"-try-{number}" for number in itertools.count(2)))
        names = (f"{slug(order.arm)}-seed-{order.seed}{again}-{order.key}" for again in tries)
        folder = next(path for name in names if not os.path.lexists(path := self.path / RUNS / name))
        for file, content in result.files.items():
            write_whole(folder / file, content)
        # The outcome goes last, so a run without one counts as not done.
        return write_whole(folder / OUTCOME, result.outcome.model_dump_json()).parent

    @contextlib.contextmanager
    def held(self) -> Iterator[Path]:
        """Gives a folder for work in progress, on the same disk. The next holder clears what a kill left."""
        runs = self.path / RUNS
        lock, scratch = filelock.FileLock(runs / _LOCK, timeout=0), runs / ".citysim-unfinished"
        try:
            runs.mkdir(parents=True, exist_ok=True)
            lock.acquire()
            shutil.rmtree(scratch, ignore_errors=True)
            scratch.mkdir(exist_ok=True)
        except filelock.Timeout:
            raise CitySimError(
                f"Another experiment is running in {self.path}. Wait for it, or choose another folder."
            ) from None
        except OSError as error:
            raise CitySimError(
                f"Cannot write to {self.path}: {error.strerror}. Name a folder that you can write to."
            ) from error
        try:
            yield scratch
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
            lock.release()
