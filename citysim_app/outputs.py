"""Writes where the user points, and replaces only what CitySim wrote and nobody has changed since.

The data folder keeps a digest of each written file's name and content. So a folder may be moved, and nothing
is left beside the user's files.
"""

import hashlib
import os
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from citysim_app import paths
from citysim_app.errors import CitySimError
from citysim_app.files import as_bytes, opened, replacing, sha256_of, unwritable

# A function is given a draft to fill.
Content = str | bytes | Callable[[Path], object]

_OF_A_WORLD = re.compile(r"\.city(-journal|\.lock)?$", re.IGNORECASE)
_SQLITE = b"SQLite format 3\0"


class NotOursError(CitySimError):
    """Only the user's word is missing. `problem` is without advice, for a dialog that asks for it."""

    def __init__(self, files: list[Path]) -> None:
        more = f" The same goes for {len(files) - 1} more there." * (len(files) > 1)
        trouble = f"already exists, and CitySim did not write it or it has been changed since.{more}"
        self.problem = f"{files[0].name} {trouble}"
        super().__init__(f"{files[0]} {trouble} Move it, write elsewhere, or add --force to replace it.")


def _record() -> Path:
    return paths.data_folder() / "written.txt"


def _mark(path: Path, content: Path) -> bytes:
    return hashlib.sha256(os.fsencode(f"{path.name.lower()} {sha256_of(content)}")).hexdigest().encode()


def _known_marks() -> set[bytes]:
    try:
        return set(_record().read_bytes().split())
    except OSError:
        return set()


def _remember(marks: set[bytes]) -> None:
    # Without the record, the worst that happens is a needless refusal.
    with suppress(OSError):
        _record().parent.mkdir(parents=True, exist_ok=True)
        with _record().open("ab") as file:
            file.write(b"".join(mark + b"\n" for mark in sorted(marks)))


def _obstacle(path: Path, inputs: Collection[Path]) -> str | None:
    """What not even the user's word overcomes."""
    if _OF_A_WORLD.search(path.name):
        return "that is a name for a world"
    if not path.exists():
        return None
    if not path.is_file():
        return "it is a folder" if path.is_dir() else "it is not a plain file"
    if any(other.exists() and path.samefile(other) for other in inputs):
        return "this command reads it"
    # Opened for writing, to learn now that it is read-only, or held by a spreadsheet on Windows.
    with opened(path, "rb+") as file:
        return "it is a world, or another database" if file.read(len(_SQLITE)) == _SQLITE else None


def _check_obstacles(files: Iterable[Path], inputs: Collection[Path]) -> None:
    for path in files:
        with unwritable(path):
            if obstacle := _obstacle(path, inputs):
                raise CitySimError(f"Cannot write {path}: {obstacle}. Write elsewhere.")


def _check_ours(files: Iterable[Path], marks: set[bytes]) -> None:
    others = []
    for path in filter(os.path.lexists, files):
        with unwritable(path):
            if not (path.exists() and _mark(path, path) in marks):
                others.append(path)
    if others:
        raise NotOursError(others)


def check(files: Collection[Path], *, force: bool = False, inputs: Collection[Path] = ()) -> None:
    """Refuses now what `write` would refuse after long work."""
    _check_obstacles(files, inputs)
    if not force:
        _check_ours(files, _known_marks())


def write(contents: Mapping[Path, Content], *, force: bool = False, inputs: Collection[Path] = ()) -> None:
    """No file takes its place before all are drafted and checked."""
    _check_obstacles(contents, inputs)
    with ExitStack() as drafts:
        marks, known = set(), _known_marks()
        for path, content in contents.items():
            draft = drafts.enter_context(replacing(path))
            content(draft) if callable(content) else draft.write_bytes(as_bytes(content))
            marks.add(_mark(path, draft))
        if not force:
            # Nothing is lost where the new file is the same as the old, whoever wrote that.
            _check_ours(contents, known | marks)
        _remember(marks - known)
