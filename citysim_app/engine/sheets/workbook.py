"""The rows of an xlsx file."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Container, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from citysim_app.engine.sheets import limits
from citysim_app.engine.sheets.keys import key_of
from citysim_app.engine.sheets.numbers import UNSAVED
from citysim_app.engine.sheets.source import SAVE_AGAIN, Row, Source
from citysim_app.errors import CitySimError


def _cell_text(value: object) -> str:
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, float):
        # Fifteen digits are what the spreadsheet shows.
        return f"{value:.15g}"
    return "" if value is None else str(value)


def _damaged(path: Path, error: Exception) -> CitySimError:
    return CitySimError(f"{path} is damaged, or is no xlsx workbook ({str(error)[:100]!a}). {SAVE_AGAIN}")


def _rows_of(path: Path, sheet: Any) -> Iterator[Row]:
    try:
        # The size that a sheet states is often wrong.
        sheet.reset_dimensions()
        for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
            yield line, [_cell_text(value) for value in values]
    except Exception as error:  # openpyxl passes on whatever its parsers raise
        raise _damaged(path, error) from error


def _marking_unsaved(path: Path, sheet: Any, formulas: Any, are_stale: bool) -> Iterator[Row]:
    """A program that writes formulas leaves them no value, or 0. One that gives "" has the type "str"."""
    try:
        sheet.reset_dimensions()
        formulas.reset_dimensions()
        for line, pair in enumerate(zip(sheet.iter_rows(), formulas.iter_rows(), strict=True), 1):
            yield (
                line,
                [
                    UNSAVED
                    if formula.data_type == "f"
                    and (cell.data_type != "str" if cell.value is None else are_stale and cell.value == 0)
                    else _cell_text(cell.value)
                    for cell, formula in zip(*pair, strict=True)
                ],
            )
    except Exception as error:
        raise _damaged(path, error) from error


def open_workbook(path: Path, content: bytes, wanted: str | None, expected: Container[str]) -> Source:
    import openpyxl

    try:
        # No part is ever decompressed beyond the size that it states.
        parts = (archive := zipfile.ZipFile(io.BytesIO(content))).infolist()
        if len(parts) > limits.MOST_PARTS or sum(part.file_size for part in parts) > limits.MOST_BYTES:
            raise CitySimError(
                f"{path} holds more than {limits.MOST_BYTES >> 20} MB or {limits.MOST_PARTS:,} parts once it "
                "is decompressed. Save the one sheet as CSV."
            )

        def holds(name: str, pattern: bytes) -> bool:
            return any(re.search(pattern, archive.read(part)) for part in parts if name in part.filename)

        load = partial(openpyxl.load_workbook, read_only=True, keep_links=False)
        with warnings.catch_warnings(action="ignore"):
            book = load(io.BytesIO(content), data_only=True)
            formulas = load(io.BytesIO(content)) if holds("sheets/", rb"</(\w+:)?f>") else None
        are_stale = holds("workbook.xml", rb'fullCalcOnLoad="(1|true)"')
        sheets = {sheet.title: sheet for sheet in book.worksheets}
    except CitySimError:
        raise
    except Exception as error:
        raise _damaged(path, error) from error
    if not sheets or (wanted is not None and wanted not in sheets):
        raise CitySimError(f"{path} has no sheet {wanted!r}. Use one of: {', '.join(map(repr, sheets))}.")

    def promise(name: str) -> tuple[bool, bool, bool]:
        top = [cells for _, cells in islice(_rows_of(path, sheets[name]), limits.LINES_BEFORE_THE_HEADER)]
        has_a_header = any(key_of(cell[:200]) in expected for cells in top for cell in cells[:200] if cell)
        return sheets[name].sheet_state == "visible", has_a_header, any(map(any, top))

    name = wanted or max(sheets, key=promise)
    others = f"Only the sheet {name!r} was read, of {len(sheets)}."
    notices = [others] * (wanted is None and len(sheets) > 1)
    rows = (
        _marking_unsaved(path, sheets[name], formulas[name], are_stale)
        if formulas
        else _rows_of(path, sheets[name])
    )
    return Source(rows, f"xlsx, sheet {name!r}", notices=notices)
