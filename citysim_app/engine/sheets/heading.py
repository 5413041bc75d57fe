"""Finds the rows that name a table's columns: one, a survey program's two or three, or none."""

import re
from collections.abc import Callable, Container
from dataclasses import dataclass, field
from itertools import zip_longest

from citysim_app.engine.sheets.keys import key_of
from citysim_app.engine.sheets.numbers import is_number
from citysim_app.engine.sheets.source import Row

# What SurveyMonkey puts under a question that has one column.
_NO_OPTION = ("Response", "Open-Ended Response")
_NAME = re.compile(r"[^\W\d_][^\W\dA-Z_]+(,? [^\W\da-z_][\w.'-]*){1,2}")


@dataclass
class Heading:
    at: int  # among the top rows
    height: int
    headers: list[str]
    questions: list[str] = field(default_factory=list)  # for each column, where a second row says more


def filled(cells: list[str]) -> int:
    return len(cells) - cells.count("")


def _known(cells: list[str], expected: Container[str]) -> int:
    return sum(key in expected for key in {key_of(cell) for cell in cells})


def _likeliest(top: list[Row], expected: Container[str]) -> int:
    """Titles are narrower than the table. Of rows about as wide, one with expected names wins."""
    widest = max(filled(cells) for _, cells in top)
    wide = [n for n, (_, cells) in enumerate(top) if 2 * filled(cells) > widest and cells[0][:2] != "# "]

    def merit(number: int) -> tuple[int, int]:
        known = _known(cells := top[number][1], expected)
        # "Name, Household survey" is a title's line, and one such word in a row of data means nothing.
        is_telling = known > 1 or filled(cells) == widest
        return known * is_telling * (not any(map(is_number, cells)) or known > 1), -number

    return max(wide or [0], key=merit)


def _are_import_ids(cells: list[str]) -> bool:
    return 2 * sum(cell.startswith('{"ImportId"') for cell in cells) > len(cells)


def _are_options(upper: list[str], lower: list[str], expected: Container[str]) -> bool:
    """As SurveyMonkey and merged cells have them: under a question, and under the gaps that follow it."""
    if filled(upper) < 2 or not upper[0]:
        return False
    if marks := sum(map(lower.count, _NO_OPTION)):
        return not lower[0] or marks > 1 or (lower[0] in _NO_OPTION and _known(upper, expected) > 0)
    under_gaps = any(below and not above for above, below in zip_longest(upper, lower))
    is_words = not any(map(is_number, lower))
    return under_gaps and is_words and not lower[0] and _known(lower, expected) <= _known(upper, expected)


def _are_questions(upper: list[str], lower: list[str]) -> bool:
    """As Qualtrics has them: "Start Date" under StartDate, and "How old are you?" under Q1."""
    if (
        not (filled(upper) == len(upper) >= len(lower))
        or upper == lower
        or any(map(is_number, upper + lower))
    ):
        return False
    echoes = sum(key_of(above) == key_of(below) for above, below in zip(upper, lower, strict=False))
    numbered = any(re.fullmatch(r"(Q|QID|V)[0-9][0-9_.]*", cell) for cell in upper)
    asked = sum(cell.endswith("?") and " " in cell for cell in lower)
    return echoes > 1 or 2 * asked > len(upper) or (numbered and 3 * (asked + echoes) >= len(upper))


def _with_options(at: int, upper: list[str], lower: list[str]) -> Heading:
    heading, question = Heading(at, 2, []), ""
    for above, below in zip_longest(upper, lower, fillvalue=""):
        question, option = above or question, "" if below in _NO_OPTION else below
        heading.headers.append(above or option)
        heading.questions.append(f"{question} - {option}" if option else "")
    return heading


def _is_data(rows: list[list[str]], expected: Container[str], is_value: Callable[[str], bool]) -> bool:
    """Whether the first row is like those below it."""
    first, others = rows[0], [row for row in rows[1:] if row != rows[0]]
    signs = 0
    for at, cell in enumerate(first):
        below = [row[at] for row in others if at < len(row) and row[at]]
        looks: list[Callable[[str], object]] = [is_number, is_value]
        if at == 0 and key_of(cell) not in expected and len(set(below)) == len(below) > 0:
            looks.append(_NAME.fullmatch)
        is_alike = any(look(cell) and 2 * sum(bool(look(t)) for t in below) >= len(below) for look in looks)
        signs += bool(cell) and (is_alike or (cell in below and len(set(below)) > 1))
    # "Married" may be an answer, and 2020 a header.
    return signs > 0 and _known([cell for cell in first if not is_value(cell)], expected) == 0


def heading_of(top: list[Row], expected: Container[str], is_value: Callable[[str], bool]) -> Heading:
    rows, likeliest = [cells for _, cells in top], _likeliest(top, expected)
    for at in range(min(likeliest + 1, len(rows) - 1)):
        upper, lower = rows[at : at + 2]
        has_ids = any(map(_are_import_ids, rows[at + 2 : at + 3]))
        if _are_import_ids(lower):
            return Heading(at, 2, upper)
        if has_ids or _are_questions(upper, lower):
            return Heading(at, 2 + has_ids, upper, lower)
        if _are_options(upper, lower, expected):
            return _with_options(at, upper, lower)
    if not _is_data(rows[likeliest:], expected, is_value):
        return Heading(likeliest, 1, rows[likeliest])
    first = next(at for at, cells in enumerate(rows) if at == likeliest or filled(cells) > 1)
    if first < likeliest and not _is_data(rows[first:], expected, is_value):
        return Heading(first, 1, rows[first])
    return Heading(first, 0, [])
