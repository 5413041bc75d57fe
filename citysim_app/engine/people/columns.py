"""A people file's columns: what each means, and its values once the codebook has been applied."""

import difflib
from dataclasses import dataclass
from pathlib import Path

from citysim_app.engine.people.codebook import Codebook, ColumnEntry
from citysim_app.engine.sheets import Sheet, key_of, numbers
from citysim_app.errors import CitySimError
from citysim_app.world.rules.rulebook import TRAITS

_USUAL_HEADERS = {
    "id": "id person_id respondent_id resident_id participant_id",
    "name": "name full_name fullname",
    "given_name": "given_name first_name firstname forename",
    "family_name": "family_name last_name lastname surname",
    "age": "age age_years age_in_years",
    "sex": "sex gender",
    "married": "married marital_status marital",
    "household": "household household_id householdid hh_id hhid",
    "job": "job job_title occupation profession",
    "income": "income annual_income yearly_income personal_income income_usd",
    "survey_weight": "survey_weight",
} | {trait: trait for trait in TRAITS}
MEANINGS = {key: meaning for meaning, keys in _USUAL_HEADERS.items() for key in keys.split()}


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

    def refusal(self, value: str, complaint: str) -> CitySimError:
        return CitySimError(
            f"{self.sheet.where(self.values.index(value), self.index)}: {value[:60]!r} {complaint}"
        )


def columns_of(sheet: Sheet, codebook: Codebook, codebook_path: Path | None) -> list[Column]:
    for index, key in enumerate(sheet.keys):
        if key and (first := sheet.keys.index(key)) != index:
            raise CitySimError(
                f"{sheet.path}, line {sheet.header_line}: the columns {sheet.headers[first]!r} and "
                f"{sheet.headers[index]!r} have the same name. Rename one."
            )
    entries = _entries(sheet, codebook, codebook_path)
    taken = {entry.means for entry in entries}
    columns: list[Column] = []
    for index, (key, entry) in enumerate(zip(sheet.keys, entries, strict=True)):
        usual = MEANINGS.get(key)
        meaning = entry.means or (usual if usual and usual not in taken else "field")
        if meaning not in ("field", "nothing") and any(column.meaning == meaning for column in columns):
            raise CitySimError(f"{codebook_path}: two columns mean {meaning}. Let only one.")
        taken.add(meaning)  # type: ignore[arg-type]
        column = Column(sheet, index, entry, meaning, [], False)
        if meaning != "nothing":
            _read_values(column, {*codebook.missing, *entry.missing})
        columns.append(column)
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


def _code(text: str) -> str:
    """So that 1, 01 and 1.0 are one code."""
    bare = text.lstrip("0") or "0" if text.isdigit() else text
    return numbers.plain(bare, ".") or numbers.plain(bare, ",") or text.casefold()


def _read_values(column: Column, missing_codes: set[str]) -> None:
    cells, labels = column.sheet.columns[column.index], column.entry.labels
    codes = {text: _code(text) for text in dict.fromkeys(cells)} if missing_codes or labels else {}
    missing_codes, labels = (
        {*map(_code, missing_codes)},
        {_code(code): label for code, label in labels.items()},
    )
    missing = {text for text, code in codes.items() if code in missing_codes}
    column.values = cells
    if labels:
        for text, code in codes.items():
            if code not in labels and text not in missing and not numbers.is_blank(text):
                raise column.refusal(text, "has no label. Add it to the codebook's labels, or to missing.")
        column.values = ["" if text in missing else labels.get(codes[text], "") for text in cells]
        return
    is_a_name = column.meaning.endswith("name")
    if not is_a_name and (plain := column.sheet.numbers(column.index, missing)) is not None:
        column.values, column.is_numeric = plain, True
        return
    # Nan and Na are names too.
    missing |= {
        text
        for text in set(cells)
        if numbers.is_blank(text) and not (is_a_name and text.istitle() and text.isalpha())
    }
    column.values = ["" if text in missing else text for text in cells]
