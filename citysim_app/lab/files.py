"""Writes results so that a file is whole or absent, whenever the program is stopped."""

import csv
import io
import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from citysim_app.errors import CitySimError
from citysim_app.lab.export import as_text


def write_whole(path: Path, content: str | bytes) -> Path:
    draft = path.with_name(f".{path.name}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            file.write(content.encode(errors="replace") if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        return draft.replace(path)
    except OSError as error:
        raise CitySimError(
            f"Cannot write {path}: {error.strerror}. Check the folder and the disk, and close the file."
        ) from error


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    """NaN is an empty cell, and no text starts like a formula."""
    text = io.StringIO()
    csv.writer(text).writerows([None if cell != cell else as_text(cell) for cell in row] for row in rows)
    return text.getvalue()
