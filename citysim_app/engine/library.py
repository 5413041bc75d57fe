"""The worlds in the user's data folder."""

import contextlib
import hashlib
import itertools
import os
import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from citysim_app import paths
from citysim_app.errors import CitySimError
from citysim_app.history.archive import Archive
from citysim_app.history.database import Database, writers_lock
from citysim_app.world.core import clock

# Counting more would hold up the list.
MOST_TO_COUNT = 20_000
_WINDOWS_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)", re.IGNORECASE)


@dataclass(frozen=True)
class Listing:
    path: Path
    summary: str
    residents: int  # its founders, if nobody is left or they cannot be counted; 0 if it cannot be read
    saved: float


def _folder() -> Path:
    folder = paths.worlds_folder()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise CitySimError(
            f"Cannot create {folder}: {error.strerror}. Set CITYSIM_HOME to another folder."
        ) from error
    return folder


def path_for(name: str) -> Path:
    name = name.strip().removesuffix(".city")
    if not re.fullmatch(r"\w[\w '(),-]{0,59}", name) or _WINDOWS_DEVICES.fullmatch(name):
        raise CitySimError(
            f"{name!r} cannot be a file's name. Use up to 60 letters, digits, spaces and dashes."
        )
    return _folder() / f"{name}.city"


def unused_path(stem: str = "Town") -> Path:
    candidates = (_folder() / f"{stem} {number}.city" for number in itertools.count(1))
    return next(path for path in candidates if not path.exists())


def listing(path: Path) -> Listing:
    try:
        saved = path.stat().st_mtime
        with contextlib.closing(Database(path, writable=False, as_stored=True)) as database:
            archive = Archive(database)
            branch, founders = archive.current_branch(), archive.fact("founding_residents", int)
            residents = archive.residents(branch, MOST_TO_COUNT)
    except (CitySimError, OSError):
        return Listing(path, "cannot be read", 0, 0)
    people = (
        f"{founders:,} at first" if residents is None else f"{residents:,} resident{'s' * (residents != 1)}"
    )
    return Listing(path, f"{people}, {clock.date_text(branch.head_tick)}", residents or founders, saved)


def listings(folder: Path | None = None) -> list[Listing]:
    """Most recently saved first."""
    found = [listing(path) for path in (folder or _folder()).glob("*.city") if path.is_file()]
    return sorted(found, key=lambda item: (-item.saved, item.path))


def thumbnail_of(path: Path) -> Path:
    """Where its picture is kept, if it has one."""
    name = hashlib.sha256(os.fsencode(path.resolve())).hexdigest()[:16]
    return paths.data_folder() / "thumbnails" / f"{name}.png"


def forget_thumbnail(path: Path) -> None:
    with contextlib.suppress(OSError):
        thumbnail_of(path).unlink()


def _pass_on_thumbnail(path: Path, new: Path) -> None:
    forget_thumbnail(new)
    with contextlib.suppress(OSError):
        shutil.copyfile(thumbnail_of(path), thumbnail_of(new))


def copy(path: Path, new: Path) -> Path:
    with contextlib.closing(Database(path, writable=False, as_stored=True)) as database:
        database.copy_to(new)
    _pass_on_thumbnail(path, new)
    return new


@contextlib.contextmanager
def _kept_from_others(path: Path, verb: str) -> Iterator[None]:
    try:
        with writers_lock(path):
            yield
    except OSError as error:
        raise CitySimError(
            f"Cannot {verb} {path}: {error.strerror}. Check the file and its folder."
        ) from error


def _journal_of(path: Path) -> Path:
    """After a crash, SQLite needs this file to put the world right."""
    return path.with_name(f"{path.name}-journal")


def check_renaming(path: Path, new: Path) -> None:
    # On some disks, a name that differs only in case is the same file.
    if os.path.lexists(new) and not (new.name.lower() == path.name.lower() and new.samefile(path)):
        raise CitySimError(f"There is already a world called {new.stem}. Choose another name.")


def rename(path: Path, new: Path) -> Path:
    if new.name == path.name:
        return path
    with _kept_from_others(path, "rename"):
        check_renaming(path, new)
        path.rename(new)
        if _journal_of(path).exists():
            _journal_of(path).replace(_journal_of(new))
        else:
            _journal_of(new).unlink(missing_ok=True)
    with contextlib.suppress(OSError):
        thumbnail_of(path).replace(thumbnail_of(new))
    return new


def delete(path: Path) -> None:
    with _kept_from_others(path, "delete"):
        forget_thumbnail(path)
        path.unlink()
        _journal_of(path).unlink(missing_ok=True)
