"""A people file's columns: what each means, and its values once the codebook has been applied."""

import difflib
from dataclasses import dataclass
from pathlib import Path

from citysim_app.engine.people import meanings
from citysim_app.engine.people.codebook import Codebook, ColumnEntry
from citysim_app.engine.sheets import Sheet, key_of, numbers
from citysim_app.engine.sheets.sheet import Kind
from citysim_app.errors import CitySimError
from citysim_app.world.residents import own_rows

_KINDS: dict[str, Kind] = {"income": "money", "survey_weight": "fraction", "age": "fraction"}


@dataclass
class Column:
    sheet: Sheet
    index: int
    entry: ColumnEntry
    meaning: str
    values: list[str]  # empty where missing
    is_numeric: bool

    @property
    def header(self) -> str:
        return self.sheet.headers[self.index]

    @property
    def key(self) -> str:
        return self.sheet.keys[self.index]

    @property
    def question(self) -> str:
        """Its fullest wording."""
        return self.sheet.questions[self.index] or self.header

    @property
    def is_plainly_named(self) -> bool:
        """If not, its meaning is a guess that its values must bear out."""
        return bool(self.entry.means) or meanings.USUAL.get(self.key) == self.meaning

    def refusal(self, value: str, complaint: str) -> CitySimError:
        return CitySimError(
            f"{self.sheet.where(self.values.index(value), self.index)}: {value[:60]!r} {complaint}"
        )


def _guess(sheet: Sheet, index: int) -> str | None:
    if not sheet.header_line and sheet.format != "JSON":
        texts = [text for text in dict.fromkeys(sheet.columns[index]) if not numbers.is_blank(text)]
        found = meanings.meaning_by_look(texts) if texts else None
        is_a_name = index < 2 and 4 * len(texts) > 3 * len(sheet.lines)
        return found if found != "name" or is_a_name else None
    header, question = sheet.headers[index], sheet.questions[index]
    # Survey programs name the person to whom the link was sent, and give options a column each.
    if own_rows.is_about_others(question) or key_of(header).startswith("recipient"):
        return None
    wordings = header, question.removesuffix(" - Selected Choice"), question.rpartition(" - ")[2]
    return next(filter(None, map(meanings.meaning_of, wordings)), None)


def _gather_options(sheet: Sheet, index: int) -> None:
    """SurveyMonkey may spread one answer over a column for each option."""
    question, _, option = sheet.questions[index].rpartition(" - ")
    if question and set(sheet.columns[index]) <= {option, ""}:
        group = [at for at, text in enumerate(sheet.questions) if text.startswith(f"{question} - ")]
        answers = zip(*(sheet.columns[at] for at in group), strict=True)
        sheet.columns[index], sheet.questions[index] = (
            ["; ".join(filter(None, row)) for row in answers],
            question,
        )
        for at in set(group) - {index}:
            sheet.columns[at] = [""] * len(sheet.lines)


def columns_of(sheet: Sheet, codebook: Codebook, codebook_path: Path | None) -> list[Column]:
    entries = _entries(sheet, codebook, codebook_path)
    found: list[str | None] = [entry.means for entry in entries]
    if twice := next((m for m in found if m not in (None, "field", "nothing") and found.count(m) > 1), None):
        raise CitySimError(f"{codebook_path}: two columns mean {twice}. Let only one.")
    # A usual header comes before a variant, and a column that holds anything before an empty one.
    for index in sorted(
        range(len(found)), key=lambda at: (not any(sheet.columns[at]), sheet.keys[at] not in meanings.USUAL)
    ):
        if found[index] is None and (guess := _guess(sheet, index)) not in found:
            found[index] = guess
    columns = [Column(sheet, at, entry, found[at] or "field", [], False) for at, entry in enumerate(entries)]
    for column in columns:
        if column.meaning in ("age", "sex", "married", "job", "employment"):
            _gather_options(sheet, column.index)
    for column in columns:
        if column.meaning != "nothing":
            _read_values(column, {*codebook.missing, *column.entry.missing})
    return columns


def _entries(sheet: Sheet, codebook: Codebook, path: Path | None) -> list[ColumnEntry]:
    def index_of(name: str) -> int:
        if key_of(name) not in sheet.keys:
            close = difflib.get_close_matches(name, sheet.headers) or sheet.headers[:12]
            raise CitySimError(
                f"{path}: {sheet.path} has no column {name!r}. Did you mean {', '.join(close)}?"
            )
        return sheet.keys.index(key_of(name))

    entries = [ColumnEntry()] * len(sheet.keys)
    for name, entry in codebook.columns.items():
        entries[index_of(name)] = entry
    for named, meaning in ((codebook.weight, "survey_weight"), (codebook.household, "household")):
        if named is not None:
            entries[index_of(named)] = entries[index_of(named)].model_copy(update={"means": meaning})
    return entries


def code_of(text: str) -> str:
    """So that 1, 01 and 1.0 are one code."""
    bare = text.lstrip("0") or "0" if text.isdigit() else text
    return numbers.plain(bare, ".") or numbers.plain(bare, ",") or text.casefold()


def _read_values(column: Column, missing_codes: set[str]) -> None:
    cells, labels = column.sheet.columns[column.index], column.entry.labels
    codes = {text: code_of(text) for text in dict.fromkeys(cells)} if missing_codes or labels else {}
    missing_codes, labels = (
        {*map(code_of, missing_codes)},
        {code_of(code): label for code, label in labels.items()},
    )
    missing = {text for text, code in codes.items() if code in missing_codes}
    column.values = cells
    if numbers.UNSAVED in cells:
        raise CitySimError(
            f"{column.sheet.where(cells.index(numbers.UNSAVED), column.index)}: its formula has no saved "
            "value. Open the workbook in a spreadsheet program, let it calculate, and save it."
        )
    if labels:
        for text, code in codes.items():
            if code not in labels and text not in missing and not numbers.is_blank(text):
                raise column.refusal(text, "has no label. Add it to the codebook's labels, or to missing.")
        column.values = ["" if text in missing else labels.get(codes[text], "") for text in cells]
        return
    kind = _KINDS.get(column.meaning, "any")
    is_a_name = column.meaning.endswith("name")
    if not is_a_name and (plain := column.sheet.numbers(column.index, missing, kind)) is not None:
        column.values, column.is_numeric = plain, True
        return
    # Nan and Na are names too.
    missing |= {
        text
        for text in set(cells)
        if numbers.is_blank(text) and not (is_a_name and text.istitle() and text.isalpha())
    }
    column.values = ["" if text in missing else text for text in cells]
