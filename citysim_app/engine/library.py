"""The worlds in the user's data folder."""

import itertools
import re
from dataclasses import dataclass
from pathlib import Path

from citysim_app import paths
from citysim_app.errors import CitySimError
from citysim_app.history.archive import Archive
from citysim_app.history.database import Database
from citysim_app.world import clock

_WINDOWS_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)", re.IGNORECASE)


@dataclass(frozen=True)
class Listing:
    path: Path
    summary: str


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


def listings() -> list[Listing]:
    """Most recently saved first."""
    files = [path for path in _folder().glob("*.city") if path.is_file()]
    return [Listing(path, summary(path)) for path in sorted(files, key=lambda path: -path.stat().st_mtime)]


def summary(path: Path) -> str:
    try:
        database = Database(path, writable=False)
        try:
            archive = Archive(database)
            residents, tick = archive.fact("founding_residents", int), archive.current_branch().head_tick
            return f"{residents} residents, {clock.date_text(tick)}"
        finally:
            database.close()
    except CitySimError:
        return "cannot be read"
