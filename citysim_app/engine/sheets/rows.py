"""A file as numbered rows of text."""

import codecs
import csv
import datetime
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any

from citysim_app.engine.sheets import limits
from citysim_app.errors import CitySimError
from citysim_app.files import UNICODE, decode, read_bytes

Row = tuple[int, list[str]]
# A comma comes last: it is also in numbers and names, so it loses a tie.
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas"}
# The last is what Excel writes in the West.
ENCODINGS = (*UNICODE, "cp1252")
_OTHER_ENCODING = "save it as UTF-8, or give its `encoding` in a codebook"
_SAVE_AGAIN = "Save it again as CSV or xlsx."


@dataclass
class Source:
    rows: Iterable[Row]
    format: str
    separator: str = ""
    notices: list[str] = field(default_factory=list)


def open_rows(
    path: Path, sheet: str | None, encoding: str | None, is_header: Callable[[list[str]], bool]
) -> Source:
    content = read_bytes(path, limits.MOST_BYTES, "a CSV or xlsx file")
    if len(content) > limits.MOST_BYTES:
        raise CitySimError(f"{path} is larger than {limits.MOST_BYTES >> 20} MB. Leave out some columns.")
    if content.startswith(b"PK\x03\x04"):
        return _workbook(path, content, sheet, is_header)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise CitySimError(f"{path} is an old Excel file (.xls), or has a password. {_SAVE_AGAIN}")
    return _delimited(path, content, encoding)


def _decoded(path: Path, content: bytes, encoding: str | None) -> tuple[str, str]:
    try:
        encodings = [codecs.lookup(encoding).name.removesuffix("-sig")] if encoding else ENCODINGS
    except (LookupError, ValueError) as error:
        raise CitySimError(f"There is no encoding called {encoding!r}. Use one such as cp1252.") from error
    decoded = decode(content, encodings)
    is_binary = b"\0" in content if decoded is None else "\0" in str(decoded)
    if is_binary:
        raise CitySimError(f"{path} is not text. {_SAVE_AGAIN}")
    # A file that is marked as UTF-8 and read as something else has been damaged.
    if decoded is None or (content.startswith(codecs.BOM_UTF8) and decoded.encoding != "utf_8"):
        raise CitySimError(f"{path} is not {encoding or 'UTF-8'} text throughout: {_OTHER_ENCODING}.")
    return str(decoded).removeprefix("\ufeff"), encoding or decoded.encoding.replace("_", "-")


def _regularity(text: str, separator: str) -> int:
    """How many of the first rows have the commonest number of cells, if that is several."""
    widths: Counter[int] = Counter()
    try:
        widths.update(map(len, islice(csv.reader(io.StringIO(text, newline=""), delimiter=separator), 200)))
    except csv.Error:
        return 0
    return max((count for width, count in widths.items() if width > 1), default=0)


def _delimited(path: Path, content: bytes, encoding: str | None) -> Source:
    text, used = _decoded(path, content, encoding)
    text = text.rstrip("\x1a")
    if hint := re.match(r'"?sep=(.)"?(?=[\r\n])', text):
        separator, text = hint[1], text[hint.end() :]
    else:
        regularity = {separator: _regularity(text[:100_000], separator) for separator in SEPARATORS}
        separator = max(regularity, key=regularity.__getitem__) if any(regularity.values()) else ","

    def rows() -> Iterator[Row]:
        line, ended = 1, False

        def lines() -> Iterator[str]:
            nonlocal ended
            yield from io.StringIO(text, newline="")
            ended = True

        try:
            reader = csv.reader(lines(), delimiter=separator, skipinitialspace=separator != " ")
            for cells in reader:
                if ended:
                    raise csv.Error("a quotation mark is never closed")
                yield line, cells
                line = reader.line_num + 1
        except (csv.Error, ValueError) as error:
            raise CitySimError(f"{path}, line {line}: {error}. Check its quotation marks.") from error

    described = f"CSV, {used.removesuffix('-sig')}, separated by {SEPARATORS.get(separator, repr(separator))}"
    guessed = f"The file is not UTF-8, and was read as {used}. If letters look wrong, {_OTHER_ENCODING}."
    return Source(rows(), described, separator, [guessed] * (not encoding and not used.startswith("utf")))


def _cell_text(value: object) -> str:
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, float):
        # Fifteen digits are what the spreadsheet shows.
        return f"{value:.15g}"
    return "" if value is None else str(value)


def _damaged(path: Path, error: Exception) -> CitySimError:
    return CitySimError(f"{path} is damaged, or is no xlsx workbook ({str(error)[:100]!a}). {_SAVE_AGAIN}")


def _rows_of(path: Path, sheet: Any) -> Iterator[Row]:
    try:
        # The size that a sheet states is often wrong.
        sheet.reset_dimensions()
        for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
            yield line, [_cell_text(value) for value in values]
    except Exception as error:  # openpyxl passes on whatever its parsers raise
        raise _damaged(path, error) from error


def _workbook(
    path: Path, content: bytes, wanted: str | None, is_header: Callable[[list[str]], bool]
) -> Source:
    import openpyxl

    try:
        # No part is ever decompressed beyond the size that it states.
        parts = zipfile.ZipFile(io.BytesIO(content)).infolist()
        if len(parts) > limits.MOST_PARTS or sum(part.file_size for part in parts) > limits.MOST_BYTES:
            raise CitySimError(
                f"{path} holds more than {limits.MOST_BYTES >> 20} MB or {limits.MOST_PARTS:,} parts once it "
                "is decompressed. Save the one sheet as CSV."
            )
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(
                io.BytesIO(content), read_only=True, data_only=True, keep_links=False
            )
        sheets = {sheet.title: sheet for sheet in book.worksheets}
    except CitySimError:
        raise
    except Exception as error:
        raise _damaged(path, error) from error
    if not sheets or (wanted is not None and wanted not in sheets):
        raise CitySimError(f"{path} has no sheet {wanted!r}. Use one of: {', '.join(map(repr, sheets))}.")

    def promise(name: str) -> tuple[bool, bool, bool]:
        top = [cells for _, cells in islice(_rows_of(path, sheets[name]), limits.LINES_BEFORE_THE_HEADER)]
        return sheets[name].sheet_state == "visible", any(map(is_header, top)), any(map(any, top))

    name = wanted or max(sheets, key=promise)
    others = f"Only the sheet {name!r} was read, of {len(sheets)}."
    notices = [others] * (wanted is None and len(sheets) > 1)
    return Source(_rows_of(path, sheets[name]), f"xlsx, sheet {name!r}", notices=notices)
