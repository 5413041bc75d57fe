"""Reads the text that users write, and writes files so that each is whole or absent."""

import hashlib
import os
import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from io import BufferedIOBase
from pathlib import Path
from typing import TYPE_CHECKING, Literal, cast

from citysim_app.errors import CitySimError

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

MOST_BYTES_PER_CHARACTER = 4
UNICODE = ("utf_8", "utf_16", "utf_32")

# By device and inode: how many connections this process has to each world, and what waits to be closed.
_connections = Counter[tuple[int, int]]()
_left_open: dict[tuple[int, int], list[BufferedIOBase]] = {}
_closing = threading.RLock()
_reads = ContextVar[list[Path] | None]("reads", default=None)


def decode(content: bytes, encodings: Sequence[str] = UNICODE) -> "CharsetMatch | None":
    """The text (`str` of the result) and its `encoding`, or None if none of the encodings fits."""
    from charset_normalizer import from_bytes  # slow to import

    # No reading is thrown out for its looks, since a short list of names in UTF-8 can look odd. The library's
    # own order goes by letter frequencies, which take Spanish and Danish names for Polish ones.
    return min(
        from_bytes(content, 1, 200_000, threshold=1e9, cp_isolation=[*encodings], preemptive_behaviour=False),
        key=lambda way: (way.encoding not in UNICODE, way.chaos, "cp1252" not in way.could_be_from_charset),
        default=None,
    )


@contextmanager
def locks_kept(path: Path) -> Iterator[None]:
    """For as long as SQLite has the file. Under POSIX, closing it any other way drops SQLite's locks."""
    status = path.stat()
    with _closing:
        _connections[key := (status.st_dev, status.st_ino)] += 1
    try:
        yield
    finally:
        with _closing:
            _connections[key] -= 1
            if not _connections[key]:
                del _connections[key]
                for file in _left_open.pop(key, ()):
                    file.close()


@contextmanager
def opened(path: Path, mode: Literal["rb", "rb+"] = "rb") -> Iterator[BufferedIOBase]:
    """The way to open a file that a user names. If it is an open world, it is closed only after the world."""
    file = cast(BufferedIOBase, path.open(mode))
    status = os.fstat(file.fileno())
    if (reads := _reads.get()) is not None:
        reads.append(path)
    try:
        yield file
    finally:
        with _closing:
            if (key := (status.st_dev, status.st_ino)) in _connections:
                _left_open.setdefault(key, []).append(file)
            else:
                file.close()


@contextmanager
def reads_noted() -> Iterator[list[Path]]:
    """Fills a list with the files that are `opened` meanwhile, so that no output takes the place of one."""
    token = _reads.set(reads := list[Path]())
    try:
        yield reads
    finally:
        _reads.reset(token)


def read_bytes(path: Path, most_bytes: int, what: str) -> bytes:
    """One byte too many shows that there is more. `what` completes "Name ...", if it cannot be read."""
    try:
        with opened(path) as file:
            return file.read(most_bytes + 1)
    except OSError as error:
        raise CitySimError(f"Cannot read {path}: {error.strerror}. Name {what}.") from error


def read_text(path: Path, most_characters: int, what: str) -> str:
    most_bytes = (most_characters + 1) * MOST_BYTES_PER_CHARACTER  # with a byte-order mark
    too_long = CitySimError(f"{path} is longer than {most_characters:,} characters. Shorten it.")
    if len(content := read_bytes(path, most_bytes, what)) > most_bytes:
        raise too_long
    if (decoded := decode(content)) is None or "\0" in (text := str(decoded)):
        raise CitySimError(f"{path} is not UTF-8 text. Save it as UTF-8.")
    if len(text) > most_characters:
        raise too_long
    return text.replace("\r\n", "\n").replace("\r", "\n")


def sha256_of(path: Path) -> str:
    with opened(path) as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextmanager
def unwritable(path: Path) -> Iterator[None]:
    """Says in plain words why it could not be written."""
    try:
        yield
    except OSError as error:
        raise CitySimError(
            f"Cannot write {path}: {error.strerror}. Check the folder and the disk, and close the file."
        ) from error


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft to write, which takes the file's place if the block ends well."""
    draft = path.parent / f".{path.name}.{os.getpid()}.part"
    try:
        with unwritable(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            yield draft
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
            draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def as_bytes(content: str | bytes) -> bytes:
    return content.encode(errors="replace") if isinstance(content, str) else content


def write_whole(path: Path, content: str | bytes) -> Path:
    """For CitySim's own files. Those that a user names go through `outputs`."""
    with replacing(path) as draft:
        draft.write_bytes(as_bytes(content))
    return path
