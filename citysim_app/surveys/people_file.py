"""A panel from a people file. Every column reaches the prompt whole, or is named as kept from it."""

from collections import Counter
from pathlib import Path

import numpy as np

from citysim_app import toml_files
from citysim_app.engine.people import reader
from citysim_app.engine.people.codebook import Codebook, read_codebook
from citysim_app.engine.people.columns import Column, code_of, columns_of
from citysim_app.engine.people.profile import number_in
from citysim_app.engine.sheets import key_of, numbers
from citysim_app.errors import CitySimError
from citysim_app.surveys.panel import Field, Panel, usual_groupings
from citysim_app.surveys.questions import Question, Questionnaire
from citysim_app.world.core.arrays import NOTHING, Array
from citysim_app.world.residents import contact_details

MOST_PEOPLE, MOST_ANSWER_ROWS, MOST_GROUPS_ASKED_FOR = 100_000, 5_000_000, 60
# With the examples and a question, this fills a model's window in a script that takes a token for 3 bytes.
PROFILE_BYTES = 4000


def _named(columns: list[Column], asked: Questionnaire, name: str, *place: str | int) -> Column:
    for wanted in (
        lambda one: one.header == name,
        lambda one: key_of(name) in (one.key, key_of(one.question)),
    ):
        if found := next(filter(wanted, columns), None):
            return found
    advice = toml_files.suggestion(name, [column.header for column in columns])
    raise asked.origin.error(place, f"{columns[0].sheet.path} has no column {name!r}. {advice}")


def _real_answers(column: Column, name: str, question: Question) -> tuple[Array, Array]:
    """Places among the question's answers, and values."""
    places = {code_of(answer): place for place, answer in enumerate(question.answers)}
    places |= dict(zip(map(code_of, question.ends or ()), (0, len(places) - 1), strict=False))
    missing, found = {*map(code_of, question.missing)}, {"": (NOTHING, np.nan)}
    # "N/A" is no value elsewhere, but here it may be one of the options.
    cells = zip(column.values, column.sheet.columns[column.index], strict=True)
    texts = [text or cell * (numbers.is_blank(cell) and code_of(cell) in places) for text, cell in cells]
    for text in dict.fromkeys(filter(None, texts)):
        if (code := code_of(text)) in missing:
            found[text] = NOTHING, np.nan
        elif code in places:
            found[text] = places[code], question.values[places[code]] if question.values else np.nan
        elif (
            question.range
            and numbers.is_number(code)
            and question.range[0] <= float(code) <= question.range[1]
        ):
            found[text] = int(np.abs(np.array(question.values) - float(code)).argmin()), float(code)
        else:
            raise column.refusal(
                text,
                f"is no answer to the question {name} ({question.listings[0]}). Add it there, list it under "
                "the question's `missing`, or give the column labels in a codebook.",
            )
    read = np.array([found[text] for text in texts], float)
    return read[:, 0].astype(np.int64), read[:, 1]


def _weights(columns: list[Column]) -> Array:
    count = len(columns[0].sheet.lines)
    if (column := next((one for one in columns if one.meaning == "survey_weight"), None)) is None:
        return np.ones(count)
    if "" in column.values:
        raise column.refusal("", "is no weight. Every row needs one.")
    weights = np.array([number_in(column, text, 1e15, "a weight of 0 or more") for text in column.values])
    if not weights.any():
        raise column.refusal(column.values[0], "and all the other weights are 0. Name another column.")
    return weights / weights.mean()


def _is_bookkeeping(column: Column, counts: Counter[str], notices: list[str]) -> bool:
    if column.entry.reach:
        return column.entry.reach == "results"
    if column.meaning in reader.BOOKKEEPING or column.meaning.endswith("name") or not column.key:
        return True
    # Nobody's body weighs about 1.
    is_a_weight = column.key == "weight" and column.meaning == "field" and column.is_numeric
    if (
        is_a_weight
        and 0.5 <= sum(float(text) * times for text, times in counts.items()) / counts.total() <= 2
    ):
        notices.append(
            f'Every row counts alike. To weight them, put weight = "{column.header}" in a codebook.'
        )
        return True
    wordings = column.question, column.key
    return column.key.endswith("_id") or any(contact_details.fill(each, [*counts]) for each in wordings)


def _field(column: Column, is_hidden: bool, notices: list[str]) -> Field:
    counts = Counter(filter(None, column.values))
    is_told, values = not (is_hidden or _is_bookkeeping(column, counts, notices)), column.values
    if is_told and not column.entry.reach:
        masked = {text: contact_details.masked(text) for text in ("", *counts)}
        values = [masked[text] for text in values]
    if is_told and reader.looks_coded(column, counts):
        notices.append(
            f"{column.header!r} looks coded, and means little to a model. Give it labels in a codebook."
        )
    is_unnamed = column.key.startswith("column_") and column.meaning != "field" and not column.entry.title
    label = column.meaning.capitalize() if is_unnamed else reader.label_of(column, counts)
    is_numeric = column.is_numeric and values == column.values
    return Field(label, values, is_numeric, column.entry.private, is_told)


def _check_size(path: Path, people: int, asked: Questionnaire) -> None:
    each = sum(len(question.answers) or 1 for question in asked.questions.values())
    if people > (most := min(MOST_PEOPLE, MOST_ANSWER_ROWS // each)):
        raise CitySimError(
            f"{path} has {people:,} people, and these questions can go to {most:,}. Keep fewer."
        )


def _check_profiles(panel: Panel, column: Column) -> None:
    sizes = np.zeros(len(panel), np.int64)
    for one in (one for one in panel.fields if one.in_prompts):
        codes, texts = one.levels
        sizes += np.array([*(len(f"{one.label}: {text}. ".encode()) for text in texts), 0])[codes]
    if sizes.max() > PROFILE_BYTES:
        raise CitySimError(
            f"{column.sheet.path}, line {column.sheet.lines[sizes.argmax()]}: "
            f"this profile has {sizes.max():,} "
            f"bytes, and a prompt holds {PROFILE_BYTES:,}. Name some columns under `hide` in the questions."
        )


def _groupings(columns: list[Column], asked: Questionnaire, fields: dict[int, Field]) -> list[Field]:
    found = []
    for at, name in enumerate(asked.spec.by or ()):
        one = fields.get(_named(columns, asked, name, "by", at).index)
        if one is None or one.private or len(one.groups[1]) > MOST_GROUPS_ASKED_FOR:
            problem = f"is empty, private, or has over {MOST_GROUPS_ASKED_FOR} values"
            raise asked.origin.error(("by", at), f"{name!r} {problem}. Split the results by another column.")
        found += [one] * (one not in found)
    return found


def read(path: Path, asked: Questionnaire, codebook: Path | None = None) -> Panel:
    book, spec = Codebook() if codebook is None else read_codebook(codebook), asked.spec
    with_real = {name: question for name, question in asked.questions.items() if question.column}
    sheet = reader.read_table(path, book, [*spec.hide, *(str(one.column) for one in with_real.values())])
    _check_size(path, len(sheet.lines), asked)
    columns, notices, real, values = columns_of(sheet, book, codebook), sheet.notices, {}, {}
    hidden = {_named(columns, asked, name, "hide", at).index for at, name in enumerate(spec.hide)}
    for name, question in with_real.items():
        column = _named(columns, asked, str(question.column), "questions", name, "column")
        if column.meaning == "nothing":
            problem = 'the codebook leaves that column out. Remove its means = "nothing".'
            raise asked.origin.error(("questions", name, "column"), problem)
        real[name], values[name] = _real_answers(column, name, question)
        if (real[name] == NOTHING).all():
            raise asked.origin.error(
                ("questions", name, "column"), "that column holds no answers. Leave it out."
            )
        hidden.add(column.index)
    fields = {one.index: _field(one, one.index in hidden, notices) for one in columns if any(one.values)}
    told = [column for column in columns if column.index in fields and fields[column.index].in_prompts]
    for name, question in asked.questions.items():
        wordings = {key_of(name), key_of(question.text)}
        if same := next((one for one in told if wordings & {one.key, key_of(one.question)}), None):
            notices.append(
                f"Respondents are shown their {same.header!r}, which may answer the question {name}. "
                "To hide it "
                f'and score against it, add column = "{same.header}" there.'
            )
    by = usual_groupings([*fields.values()]) if spec.by is None else _groupings(columns, asked, fields)
    kept = [columns[index].header or "(no name)" for index, one in fields.items() if not one.in_prompts]
    rows = list(range(len(sheet.lines)))
    panel = Panel(path.name, rows, [*fields.values()], _weights(columns), by, real, values, kept, notices)
    _check_profiles(panel, columns[0])
    return panel
