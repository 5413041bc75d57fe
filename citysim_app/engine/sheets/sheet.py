"""Finds the table among a file's rows: its header, and none of the titles, gaps and totals around it."""

import re
from collections.abc import Callable, Collection, Container, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from typing import Literal

from citysim_app.engine.sheets import limits, numbers
from citysim_app.engine.sheets.asides import lines_of_asides
from citysim_app.engine.sheets.heading import Heading, filled, heading_of
from citysim_app.engine.sheets.keys import distinct_keys
from citysim_app.engine.sheets.rows import open_rows
from citysim_app.engine.sheets.source import Row
from citysim_app.errors import CitySimError
from citysim_app.text import one_line

Kind = Literal["any", "money", "fraction"]


@dataclass
class Sheet:
    path: Path
    format: str
    separator: str  # empty for a workbook and for JSON
    header_line: int  # 0 where there is none
    headers: list[str]
    columns: list[list[str]]
    lines: list[int]
    notices: list[str]
    decimal_mark: str | None = None  # where the user has said
    questions: list[str] = field(default_factory=list)  # for each column: what a second header says, or ""
    is_guessed: bool = False  # its encoding

    @cached_property
    def keys(self) -> list[str]:
        return distinct_keys(self.headers)

    def where(self, row: int, column: int) -> str:
        unit = "record" if self.format == "JSON" else "line"
        return f"{self.path}, {unit} {self.lines[row]}, column {self.headers[column]!r}"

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
        """As the columns show it that can be read in one way only."""
        sure = {next(iter(each)) for each in map(self._readings, range(len(self.columns))) if len(each) == 1}
        return sure.pop() if len(sure) == 1 else None

    def _mark_for(self, doubtful: list[str], kind: Kind) -> str | None:
        """For values such as 1.234, which can be read both ways."""
        if len({"," in text for text in doubtful}) == 1 and kind == "money":
            # Nobody counts tenths of a cent, but a program may write 52.125 for an average.
            if "," in doubtful[0]:
                return "."
            if any(re.search(r"\.[0-9]{2}0", text) for text in doubtful):
                return ","
            return self._usual_mark if self.separator else "."
        if self.separator not in (",", ""):
            return self._usual_mark
        are_round = all(re.search(r"\.[0-9]00", text) for text in doubtful)
        return self._usual_mark if are_round and kind != "fraction" else "."

    def numbers(self, column: int, skipped: Collection[str] = (), kind: Kind = "any") -> list[str] | None:
        """As plain numbers, with blank and `skipped` values empty. None if any other is no number."""
        if not (readings := self._readings(column, skipped)):
            return None
        reading, *others = readings.values()
        doubtful = [text for text in reading if others and reading[text] != others[0][text]]
        if doubtful and (mark := self._mark_for(doubtful, kind)):
            reading, doubtful = readings[mark], []
        elif kind == "money" and not (others or self.decimal_mark) and "." in readings:
            # 52.000 beside 1234.50
            doubtful = [text for text in reading if re.fullmatch(r"\D*[1-9][0-9]{0,2}\.[0-9]{2}0\D*", text)]
        if doubtful:
            row = min(map(self.columns[column].index, doubtful[:100]))
            text = self.columns[column][row]
            raise CitySimError(
                f"{self.where(row, column)}: {text!r} could be {numbers.plain(text, '.')} or "
                f"{numbers.plain(text, ',')}. "
                'Save it without thousands separators, or put decimal = "," or "." in a codebook.'
            )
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


def _listed(lines: Iterable[int]) -> str:
    ordered = sorted(lines)
    return ", ".join(map(str, ordered[:10])) + ", ..." * (len(ordered) > 10)


def _body(top: list[Row], rest: Iterable[Row], heading: Heading, notices: list[str]) -> list[Row]:
    end = heading.at + heading.height
    body, headers = list(chain(top[end:], rest)), [cells for _, cells in top[heading.at : end]]
    width = len(heading.headers) or max(len(cells) for _, cells in top[end:])
    skipped = {line for line, cells in body if cells in headers}
    skipped |= lines_of_asides([row for row in body if row[0] not in skipped], width)
    skipped |= {line for line, _ in top[: heading.at] + top[heading.at + 1 : end]}
    if skipped:
        notices.append(
            f"Lines skipped as titles, units, notes, totals or further headers: {_listed(skipped)}."
        )
    body = [row for row in body if row[0] not in skipped]
    if width > 3 and (lone := [line for line, cells in body if filled(cells) == 1]):
        notices.append(f"Lines that hold one value only, and were read like the others: {_listed(lone)}.")
    return body


def read_sheet(
    path: Path,
    expected: Container[str] = (),
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    decimal_mark: str | None = None,
    is_value: Callable[[str], bool] = numbers.is_number,
) -> Sheet:
    """`expected` has keys that the header is likely to hold, and `is_value` tells what it is not."""
    source = open_rows(path, sheet, encoding, expected)
    rows = _tidy(path, source.rows)
    if not (top := list(islice(rows, limits.LINES_BEFORE_THE_HEADER))):
        raise CitySimError(f"{path} is empty. Give it a header, and rows below that.")
    if source.is_records:
        heading, body = Heading(0, 1, top[0][1]), [*top[1:], *rows]
    else:
        heading = heading_of(top, expected, is_value)
        body = _body(top, rows, heading, source.notices)
    (line, first), header = top[heading.at], heading.headers
    if not heading.height and all(numbers.is_number(text) or numbers.is_blank(text) for text in first):
        raise CitySimError(f"{path}, line {line}: this is no header. Add a row that names the columns.")
    if not body:
        raise CitySimError(f"{path} has no rows below its header on line {line}. Add some.")
    if not heading.height:
        header = [f"Column {number + 1}" for number in range(max(len(cells) for _, cells in body))]
        source.notices.append(f"The file has no header: line {line} is like those below it.")
    if too_wide := next((row for row in body if len(row[1]) > len(header)), None):
        raise CitySimError(
            f"{path}, line {too_wide[0]}: it has {len(too_wide[1])} cells, and the header on line "
            f"{line} has {len(header)}. Name every column, and put a value that holds the separator "
            "in quotation marks."
        )

    padding = [""] * len(header)
    columns = [
        list(column) for column in zip(*((cells + padding)[: len(header)] for _, cells in body), strict=True)
    ]
    kept = [n for n, name in enumerate(header) if name or any(columns[n])]
    return Sheet(
        path,
        source.format,
        source.separator,
        line if heading.height else 0,
        [header[n] for n in kept],
        [columns[n] for n in kept],
        [line for line, _ in body],
        source.notices,
        decimal_mark,
        [(heading.questions + padding)[n] for n in kept],
        source.is_guessed,
    )
