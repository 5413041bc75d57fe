"""Reads a people file into a roster, and says what was read as what."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np

from citysim_app.engine.people import profile
from citysim_app.engine.people.codebook import Codebook, read_codebook
from citysim_app.engine.people.columns import MEANINGS, Column, columns_of
from citysim_app.engine.people.summary import ColumnSummary, PeopleFile
from citysim_app.engine.sheets import key_of, numbers, read_sheet
from citysim_app.errors import CitySimError
from citysim_app.world.founding.new_world import MOST_RESIDENTS
from citysim_app.world.founding.roster import CustomField, Roster
from citysim_app.world.residents import field_levels, fields
from citysim_app.world.rules.rulebook import ADULT_AGE, TRAITS
from citysim_app.world.state.checks import LONGEST_TEXT

# Each makes instinct need more lessons, and a scenario may want to add its own.
FEATURES_UNASKED = 6
LONGEST_LEVEL = 60
MOST_CODES, LARGEST_CODE = 30, 99
BOOKKEEPING = ("id", "household", "survey_weight")
GENERATED = ("name", "age", "sex", "household", "job", "income", *TRAITS)


def read_people(path: Path, codebook_path: Path | None = None) -> PeopleFile:
    book = Codebook() if codebook_path is None else read_codebook(codebook_path)
    expected = {*MEANINGS, *map(key_of, book.columns)}
    sheet = read_sheet(path, expected, sheet=book.sheet, encoding=book.encoding, decimal_mark=book.decimal)
    if len(sheet.lines) > MOST_RESIDENTS:
        raise CitySimError(f"{path} has {len(sheet.lines):,} rows. Keep {MOST_RESIDENTS:,} at most.")
    roster, notices, summaries = Roster(len(sheet.lines)), sheet.notices, []
    columns = columns_of(sheet, book, codebook_path)
    if (asked := sum(column.entry.reach == "instinct" for column in columns)) > field_levels.MOST_FEATURES:
        raise CitySimError(
            f"{codebook_path}: instinct can read {field_levels.MOST_FEATURES} fields, not {asked}."
        )
    room = max(FEATURES_UNASKED - asked, 0)
    for column in columns:
        counts = Counter(filter(None, column.values))
        fills = column.meaning if counts and _fills_the_profile(column, counts, notices) else None
        is_used_up = fills is not None and profile.READERS[fills](column, roster, notices)
        field = None
        if counts and not is_used_up:
            field = _as_field(column, counts, fills, {each.name for each in roster.custom}, notices)
            if field.reach == "instinct" and not column.entry.reach and (room := room - 1) < 0:
                field = replace(field, reach="prompts")
            roster.custom.append(field)
        summaries.append(_summary(column, counts, fills, field))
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


def _looks_coded(column: Column, counts: Counter[str]) -> bool:
    if not column.is_numeric:
        return False
    if column.meaning in ("sex", "married", "job"):
        return True
    if column.meaning in ("age", *BOOKKEEPING) or column.entry.means or len(counts) > MOST_CODES:
        return False
    # A trait on a scale of 1 to 5 would make everyone extreme.
    largest = 10 if column.meaning in TRAITS else LARGEST_CODE
    return all("." not in text and abs(int(text)) <= largest for text in counts)


def _fills_the_profile(column: Column, counts: Counter[str], notices: list[str]) -> bool:
    if _looks_coded(column, counts):
        notices.append(
            f"{column.header!r} looks coded, so it is kept as a field of plain numbers"
            + (f", and was not read as {column.meaning}" if column.meaning != "field" else "")
            + ". Give it labels in a codebook."
        )
        return False
    if column.meaning == "income" and not column.is_numeric:
        strange = [text for text in counts if all(numbers.plain(text, mark) is None for mark in ".,")]
        if 2 * len(strange) < len(counts):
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

    can_teach = field_levels.can_teach(np.array([*counts], object), np.array([*counts.values()]))
    if column.entry.reach == "instinct" and not can_teach:
        raise column.refusal(
            next(iter(counts)), 'is free text, which instinct cannot read. Use reach = "prompts".'
        )
    is_shared = column.is_numeric or (
        2 * len(counts) <= counts.total() and max(map(len, counts)) <= LONGEST_LEVEL
    )
    differs = len(counts) > 1 or counts.total() < len(values)
    reach: fields.Reach = "instinct" if can_teach and is_shared and differs else "prompts"
    is_a_private_name = column.meaning.endswith("name")
    if fills in (*BOOKKEEPING, "age") or not column.key or is_a_private_name or column.key.endswith("_id"):
        reach = "results"
    label = column.entry.title or column.key.replace("_", " ").capitalize()[:LONGEST_LEVEL]
    return CustomField(name, values, label, column.entry.private, column.entry.reach or reach)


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
