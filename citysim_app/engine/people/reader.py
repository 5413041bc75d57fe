"""Reads a people file into a roster, and says what was read as what."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from citysim_app.engine.people import ages, meanings, profile, reach
from citysim_app.engine.people.codebook import Codebook, read_codebook
from citysim_app.engine.people.columns import Column, columns_of
from citysim_app.engine.people.reach import LONGEST_LEVEL
from citysim_app.engine.people.summary import ColumnSummary, PeopleFile
from citysim_app.engine.sheets import Sheet, key_of, numbers, read_sheet
from citysim_app.errors import CitySimError
from citysim_app.world.founding.new_world import MOST_RESIDENTS
from citysim_app.world.founding.roster import CustomField, Roster
from citysim_app.world.residents import contact_details, field_levels, fields
from citysim_app.world.rules.catalogue import ADULT_AGE, TRAITS
from citysim_app.world.state.checks import LONGEST_TEXT

# Each makes instinct need more lessons, and a scenario may want to add its own.
FEATURES_UNASKED = 6
MOST_CODES, LARGEST_CODE = 30, 99
BOOKKEEPING = ("id", "household", "survey_weight")
GENERATED = ("name", "age", "sex", "household", "job", "income", *TRAITS)


def read_table(path: Path, book: Codebook, named: Iterable[str] = ()) -> Sheet:
    """`named` are further columns that it is likely to have."""
    keys = map(key_of, (*book.columns, *named))
    return read_sheet(
        path,
        meanings.Expected({key for key in keys if not key.startswith("column_")}),
        sheet=book.sheet,
        encoding=book.encoding,
        decimal_mark=book.decimal,
        is_value=meanings.is_value,
    )


def read_people(path: Path, codebook_path: Path | None = None) -> PeopleFile:
    book = Codebook() if codebook_path is None else read_codebook(codebook_path)
    sheet = read_table(path, book)
    if len(sheet.lines) > MOST_RESIDENTS:
        raise CitySimError(f"{path} has {len(sheet.lines):,} rows. Keep {MOST_RESIDENTS:,} at most.")
    roster, notices, summaries = Roster(len(sheet.lines)), sheet.notices, []
    columns = columns_of(sheet, book, codebook_path)
    if (asked := sum(column.entry.reach == "instinct" for column in columns)) > field_levels.MOST_FEATURES:
        raise CitySimError(
            f"{codebook_path}: instinct can read {field_levels.MOST_FEATURES} fields, not {asked}."
        )
    room = max(FEATURES_UNASKED - asked, 0)
    counted = [Counter(filter(None, column.values)) for column in columns]
    filling = [
        column.meaning if counts and _fills_the_profile(column, counts, notices) else None
        for column, counts in zip(columns, counted, strict=True)
    ]
    remarks = reach.Remarks(drawn={"age", "sex"} - {*filling})
    for column, counts, fills in zip(columns, counted, filling, strict=True):
        is_used_up = fills is not None and profile.READERS[fills](column, roster, notices)
        field = None
        if counts and not (is_used_up and column.is_plainly_named):
            field = _as_field(column, counts, fills, {each.name for each in roster.custom}, notices)
            field = reach.settled(field, column, counts, fills in BOOKKEEPING or is_used_up, remarks)
            if field.reach == "instinct" and not column.entry.reach and (room := room - 1) < 0:
                field = replace(field, reach="prompts")
            roster.custom.append(field)
        summaries.append(_summary(column, counts, fills, field))
    notices += [*remarks.notices(), *reach.overflow(roster.custom)]
    if sheet.header_line and not any(filling) and not book.columns:
        notices.append(f"Line {sheet.header_line} was taken for the header. If it is a person, add a header.")
    if room < 0:
        notices.append("Instinct reads only the first fields. Choose others with reach in a codebook.")
    if (roster.oldest_age >= 0).all() and roster.oldest_age.max() < ADULT_AGE:
        raise CitySimError(
            f"{path}: nobody is {ADULT_AGE} or older, and children cannot live alone. Add adults or, if the "
            'ages are codes, give them labels such as "25-34" in a codebook.'
        )
    filled = {(each.profile or "").removeprefix("given_") for each in summaries}
    generated = [part for part in GENERATED if part not in filled]
    return PeopleFile(roster, sheet.format, sheet.header_line, summaries, generated, notices)


def looks_coded(column: Column, counts: Counter[str]) -> bool:
    if not column.is_numeric or (
        column.meaning == "field" and contact_details.fill(column.question, [*counts])
    ):
        return False
    if column.meaning in ("sex", "married", "job", "employment"):
        return True
    if column.meaning == "age" and not column.is_plainly_named:
        is_of_groups = re.search("group|range|band|bracket|cat|class", column.question.lower())
        return bool(is_of_groups) or max(map(float, counts)) < ADULT_AGE
    # A trait on a scale of 1 to 5, or of 0 to 1, would make everyone extreme.
    if column.meaning in TRAITS and not column.entry.means and max(map(float, counts)) <= 10:
        return True
    if column.meaning in ("age", *BOOKKEEPING) or column.entry.means or len(counts) > MOST_CODES:
        return False
    return column.meaning not in TRAITS and all(
        "." not in text and abs(int(text)) <= LARGEST_CODE for text in counts
    )


def _fills_the_profile(column: Column, counts: Counter[str], notices: list[str]) -> bool:
    if looks_coded(column, counts):
        notices.append(
            f"{column.header!r} looks coded, so it is kept as a field of plain numbers"
            + (f", and was not read as {column.meaning}" if column.meaning != "field" else "")
            + ". Give it labels in a codebook."
        )
        return False
    if column.meaning == "age" and not column.is_plainly_named and not any(map(ages.span_of, counts)):
        return False
    if column.meaning in TRAITS and not column.entry.means and not any(map(numbers.is_number, counts)):
        return False
    if column.meaning == "income" and not column.is_numeric:
        strange = [text for text in counts if all(numbers.plain(text, mark) is None for mark in ".,")]
        if 2 * len(strange) < len(counts) and column.is_plainly_named:
            odd = strange or [text for text in counts if numbers.plain(text, ".") is None]
            raise column.refusal(
                odd[0], "is not a number like the others. Correct it, or list it under missing in a codebook."
            )
        notices.append(f"{column.header!r} is not in numbers, so it is kept as a field only.")
        return False
    if column.key == "weight" and column.meaning == "field" and not column.entry.means:
        notices.append(
            f'{column.header!r} is no survey weight unless a codebook says weight = "{column.header}".'
        )
    return column.meaning != "field" and (not column.entry.private or column.meaning in BOOKKEEPING)


def _as_field(
    column: Column, counts: Counter[str], fills: str | None, taken: set[str], notices: list[str]
) -> CustomField:
    name = column.key[: fields.LONGEST_NAME - 10] or f"column_{column.index + 1}"
    if fills == "survey_weight":
        name = fields.SURVEY_WEIGHT
    elif name in (*fields.TAKEN_NAMES, fields.SURVEY_WEIGHT):
        name = f"source_{name}"
    while name in taken:
        name = f"{name[: fields.LONGEST_NAME - 4]}_{column.index + 1}"
    values = column.values
    if max(map(len, counts)) > LONGEST_TEXT:
        notices.append(f"Values of {column.header!r} were cut to {LONGEST_TEXT} characters.")
        values = [text[:LONGEST_TEXT].rstrip() for text in values]
    return CustomField(name, values, label_of(column, counts), column.entry.private)


def label_of(column: Column, counts: Counter[str]) -> str:
    """What prompts call it."""
    is_worded = column.question != column.header or re.search(r"\S \S.* \S|\?", column.header)
    label = column.question if is_worded else column.key.replace("_", " ").capitalize()
    # "Which do you grow? - Roses: Roses" says it twice.
    label = label.removesuffix(f" - {next(iter(counts))}")
    label = label.removesuffix(" - Selected Choice")[:LONGEST_TEXT].rstrip("?:. ")
    return column.entry.title or label[:1].upper() + label[1:]


def _summary(
    column: Column, counts: Counter[str], fills: str | None, field: CustomField | None
) -> ColumnSummary:
    if column.is_numeric and counts:
        values = f"{min(counts, key=float)} to {max(counts, key=float)}"
    else:
        commonest = (f"{text[:LONGEST_LEVEL]} ({count:,})" for text, count in counts.most_common(3))
        values = ", ".join(commonest) + ", ..." * (len(counts) > 3)
    return ColumnSummary(
        column.header,
        fills,
        field.name if field else None,
        field.reach if field else None,
        column.entry.private,
        len(column.values) - counts.total(),
        len(counts),
        values,
    )
