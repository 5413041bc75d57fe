"""Reads the text that users write, and writes files so that each is whole or absent."""

import hashlib
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from citysim_app.errors import CitySimError

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

MOST_BYTES_PER_CHARACTER = 4
UNICODE = ("utf_8", "utf_16", "utf_32")


def decode(content: bytes, encodings: Sequence[str] = UNICODE) -> "CharsetMatch | None":
    """The text (`str` of the result) and its `encoding`, or None if none of the encodings fits."""
    from charset_normalizer import from_bytes  # slow to import

    # With no sample to judge, a byte-order mark decides, and then valid UTF-8. Judged by how its letters
    # look, a short list of names in UTF-8 is often taken for something else.
    return from_bytes(
        content, steps=1, chunk_size=0, cp_isolation=list(encodings), preemptive_behaviour=False
    ).best()


def read_bytes(path: Path, most_bytes: int, what: str) -> bytes:
    """One byte too many shows that there is more. `what` completes "Name ...", if it cannot be read."""
    try:
        with path.open("rb") as file:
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
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft to write, which takes the file's place if the block ends well."""
    draft = path.parent / f".{path.name}.{os.getpid()}.part"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise CitySimError(
            f"Cannot write {path}: {error.strerror}. Check the folder and the disk, and close the file."
        ) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def write_whole(path: Path, content: str | bytes) -> Path:
    with replacing(path) as draft:
        draft.write_bytes(content.encode(errors="replace") if isinstance(content, str) else content)
    return path
