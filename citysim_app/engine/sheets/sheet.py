"""Finds the table among a file's rows: its header, and none of the titles, gaps and totals around it."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from pathlib import Path

from citysim_app.engine.sheets import limits, numbers
from citysim_app.engine.sheets.rows import Row, open_rows
from citysim_app.errors import CitySimError
from citysim_app.text import one_line

_SUMMARY = re.compile(r"(grand |sub)?totals?:?|sum:?|average:?|mean:?", re.IGNORECASE)
_NOTE = re.compile(
    r"#.*|`+|(source|notes?|generated|exported|end of)\b.*|\(?[0-9,]+ (rows|records)\b.*", re.IGNORECASE
)
_UNIT = re.compile(r"[-=_\u2013\u2014]*|\(.*\)|\[.*\]|\{.*\}")


def key_of(header: str) -> str:
    """`First Name`, `first-name` and `firstName` are all `first_name`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z]|ID)", " ", unicodedata.normalize("NFKC", header))
    return "_".join(re.findall(r"[^\W_]+", spaced.lower()))


@dataclass
class Sheet:
    path: Path
    format: str
    separator: str  # empty for a workbook
    header_line: int
    headers: list[str]
    columns: list[list[str]]
    lines: list[int]
    notices: list[str]
    decimal_mark: str | None = None  # where the user has said

    @cached_property
    def keys(self) -> list[str]:
        return [key_of(header) for header in self.headers]

    def where(self, row: int, column: int) -> str:
        return f"{self.path}, line {self.lines[row]}, column {self.headers[column]!r}"

    def _readings(self, column: int, skipped: Collection[str] = ()) -> dict[str, dict[str, str]]:
        """For each decimal mark with which all of a column's values are numbers: those numbers."""
        texts = [
            text for text in set(self.columns[column]) if not numbers.is_blank(text) and text not in skipped
        ]
        readings = {}
        for mark in self.decimal_mark or ".,":
            reading = {}
            for text in texts:
                if (number := numbers.plain(text, mark)) is None:
                    break
                reading[text] = number
            else:
                readings[mark] = reading
        return readings

    @cached_property
    def _usual_mark(self) -> str | None:
        """For columns that can be read both ways."""
        if self.separator in (",", ""):
            return "."
        sure = {next(iter(each)) for each in map(self._readings, range(len(self.columns))) if len(each) == 1}
        return sure.pop() if len(sure) == 1 else None

    def numbers(self, column: int, skipped: Collection[str] = ()) -> list[str] | None:
        """As plain numbers, with blank and `skipped` values empty. None if any other is no number."""
        if not (readings := self._readings(column, skipped)):
            return None
        reading, *others = readings.values()
        if others and others[0] != reading:
            if self._usual_mark is None:
                cells = enumerate(self.columns[column])
                row, text = next(
                    (row, text) for row, text in cells if reading.get(text) != others[0].get(text)
                )
                raise CitySimError(
                    f"{self.where(row, column)}: {text!r} could be {reading[text]} or {others[0][text]}. "
                    'Save it without thousands separators, or put decimal = "," or "." in a codebook.'
                )
            reading = readings[self._usual_mark]
        return [reading.get(text, "") for text in self.columns[column]]


def _tidy(path: Path, rows: Iterable[Row]) -> Iterator[Row]:
    """The rows that hold anything, as printable text, without empty cells at their ends."""
    tidied: dict[str, str] = {}  # also makes equal cells share their memory
    cells_read = cells_kept = 0

    def tidy(cell: str) -> str:
        text = " ".join(cell.split()) if cell.isascii() and cell.isprintable() else one_line(cell)
        tidied[cell] = text
        return text

    for line, raw in rows:
        cells = [tidied.get(cell) or tidy(cell) if cell else "" for cell in raw]
        while cells and not cells[-1]:
            cells.pop()
        cells_read, cells_kept = cells_read + len(raw), cells_kept + len(cells)
        if line > limits.MOST_LINES or len(cells) > limits.MOST_COLUMNS:
            raise CitySimError(
                f"{path}, line {line}: a table can have {limits.MOST_LINES:,} lines and "
                f"{limits.MOST_COLUMNS} columns. Keep only those that you need."
            )
        if cells_kept > limits.MOST_CELLS or cells_read > limits.MOST_CELLS_WITH_EMPTY:
            raise CitySimError(f"{path} has over {limits.MOST_CELLS:,} cells. Keep only those that you need.")
        if cells:
            yield line, cells


def _filled(cells: list[str]) -> int:
    return len(cells) - cells.count("")


def _is_number(text: str) -> bool:
    return any(numbers.plain(text, mark) is not None for mark in ".,")


def _header_among(top: list[Row], expected: Collection[str]) -> int:
    """Titles are narrower than the table. Of rows about as wide, one with expected names wins."""
    widest = max(_filled(cells) for _, cells in top)
    wide = [n for n, (_, cells) in enumerate(top) if 2 * _filled(cells) > widest and cells[0][:2] != "# "]

    def merit(number: int) -> tuple[int, int]:
        cells = top[number][1]
        known = len({key_of(cell) for cell in cells}.intersection(expected))
        # "Name, Household survey" is a title's line, and one such word in a row of data means nothing.
        is_telling = known > 1 or _filled(cells) == widest
        return known * is_telling * (not any(map(_is_number, cells)) or known > 1), -number

    return max(wide or [0], key=merit)


def _is_about_the_table(row: Row, width: int, after_a_gap: bool) -> bool:
    first = next(filter(None, row[1]))
    is_lone = _filled(row[1]) == 1 and not _is_number(first)
    return bool(
        _SUMMARY.fullmatch(first) or (is_lone and ((after_a_gap and width > 2) or _NOTE.fullmatch(first)))
    )


def _is_units(cells: list[str]) -> bool:
    """Such as "(years)", or a rule of dashes."""
    return all(_UNIT.fullmatch(cell) and not _is_number(cell) for cell in cells)


def read_sheet(
    path: Path,
    expected: Collection[str] = (),
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    decimal_mark: str | None = None,
) -> Sheet:
    """`expected` has keys that the header is likely to hold, which help to find it."""
    source = open_rows(path, sheet, encoding, lambda cells: any(key_of(cell) in expected for cell in cells))
    rows = _tidy(path, source.rows)
    if not (top := list(islice(rows, limits.LINES_BEFORE_THE_HEADER))):
        raise CitySimError(f"{path} is empty. Give it a header, and rows below that.")
    at = _header_among(top, expected)
    header_line, header = top[at]
    if 2 * sum(map(_is_number, header)) >= _filled(header) and not any(key_of(c) in expected for c in header):
        raise CitySimError(
            f"{path}, line {header_line}: this is no header. Add a row that names the columns."
        )

    body = list(chain(top[at + 1 :], rows))
    skipped = [line for line, _ in top[:at]] + [line for line, cells in body if cells == header]
    body = [row for row in body if row[1] != header]
    if body and _is_units(body[0][1]):
        skipped.append(body.pop(0)[0])
    end = len(body)
    while end and _is_about_the_table(body[end - 1], len(header), _follows_a_gap(body, end - 1)):
        end -= 1
    skipped += [line for line, _ in body[end:]]
    if not (body := body[:end]):
        raise CitySimError(f"{path} has no rows below its header on line {header_line}. Add some.")
    if too_wide := next((row for row in body if len(row[1]) > len(header)), None):
        raise CitySimError(
            f"{path}, line {too_wide[0]}: it has {len(too_wide[1])} cells, and the header on line "
            f"{header_line} has {len(header)}. Name every column, and put a value that holds the separator "
            "in quotation marks."
        )

    padding = [""] * len(header)
    columns = [
        list(column) for column in zip(*((cells + padding)[: len(header)] for _, cells in body), strict=True)
    ]
    kept = [n for n, name in enumerate(header) if name or any(columns[n])]
    if skipped:
        listed = ", ".join(map(str, sorted(skipped)[:10])) + ", ..." * (len(skipped) > 10)
        source.notices.append(f"Lines skipped as titles, units, notes, totals or repeated headers: {listed}.")
    return Sheet(
        path,
        source.format,
        source.separator,
        header_line,
        [header[n] for n in kept],
        [columns[n] for n in kept],
        [line for line, _ in body],
        source.notices,
        decimal_mark,
    )


def _follows_a_gap(body: list[Row], number: int) -> bool:
    """Whether an empty line parts this row, and the lone cells just above it, from the table."""
    for row in range(number, max(number - limits.LINES_BEFORE_THE_HEADER, 0), -1):
        if body[row][0] > body[row - 1][0] + 1:
            return True
        if _filled(body[row - 1][1]) > 1:
            break
    return False
