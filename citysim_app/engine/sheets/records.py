"""JSON and JSON Lines as a table: a row for each record, and a column for each path such as `job.title`."""

import json
import re
from collections.abc import Container, Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Any

from citysim_app.engine.sheets import limits
from citysim_app.engine.sheets.keys import key_of
from citysim_app.errors import CitySimError

# Groups whose name adds nothing to what is in them.
_WRAPPER = re.compile(
    r"persona?|profile|demographics?|attributes|properties|data|fields|(basic_|personal_)?(info|details)|identity"
)
_MANY = re.compile(
    r"people|persons|personas|agents|residents|respondents|responses|participants|characters|profiles|users"
    r"|members|records|rows|items|results|data"
)
# With the comments and code fences that come with what is copied from a chat.
_SPACE = re.compile(r"(?:\s+|(?://|#|```).*)*+")


def _documents(path: Path, text: str) -> Iterator[Any]:
    # Numbers stay as they are written.
    decoder, at = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str, strict=False), 0
    while (at := _SPACE.match(text, at).end()) < len(text):  # type: ignore[union-attr]
        try:
            document, at = decoder.raw_decode(text, at)
        except json.JSONDecodeError as error:
            raise CitySimError(
                f"{path}, line {error.lineno}: this is not valid JSON ({error.msg}). Correct it."
            ) from error
        yield document


def _leaves(value: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for name, inner in value.items():
            is_bare = isinstance(inner, dict) and _WRAPPER.fullmatch(key_of(name))
            yield from _leaves(inner, path if is_bare and value.keys().isdisjoint(inner) else (*path, name))
    elif isinstance(value, list):
        for inner in value:
            yield from _leaves(inner, path)
    else:
        text = ("no", "yes")[value] if isinstance(value, bool) else value or ""
        yield ".".join(path) or "persona", text


def _flat(record: Any) -> dict[str, str]:
    """The values in a list share a cell."""
    cells: dict[str, list[str]] = {}
    for name, text in _leaves(record):
        cells.setdefault(name, []).append(text)
    return {name: "; ".join(filter(None, texts)) for name, texts in cells.items()}


def _records(document: Any, expected: Container[str]) -> list[Any]:
    """A document is one record, or holds many in one of the usual shapes."""

    def is_known(record: Any) -> bool:
        return isinstance(record, dict) and any(key_of(name) in expected for name in _flat(record))

    if isinstance(document, list):
        if document and all(isinstance(row, list) for row in document):
            return [dict(zip_longest(map(str, document[0]), row[: len(document[0])])) for row in document[1:]]
        return document
    if not isinstance(document, dict):
        return [document]
    if isinstance(document.get("columns"), list) and isinstance(document.get("data"), list):
        return _records([document["columns"], *document["data"]], expected)
    values, names_a_column = list(document.values()), any(key_of(name) in expected for name in document)
    if names_a_column and all(isinstance(each, list) and len(each) == len(values[0]) for each in values):
        return [dict(zip(document, row, strict=True)) for row in zip(*values, strict=True)]
    are_alike = all(isinstance(each, dict) and each.keys() == values[0].keys() for each in values)
    if names_a_column and are_alike and all(map(str.isdigit, values[0])):  # as pandas writes a table
        return [{name: column[row] for name, column in document.items()} for row in values[0]]
    # By id or by name. The sections of one persona share no such key.
    if len(values) > 1 and not names_a_column and all(map(is_known, values)):
        shared = _flat(values[0]).keys() & _flat(values[1]).keys()
        if any(key_of(name) in expected for name in shared):
            return [{"name" if " " in key else "id": key} | record for key, record in document.items()]
    for name, inner in document.items():
        is_for_many = bool(_MANY.fullmatch(key_of(name)))
        if isinstance(inner, dict) and (is_for_many or len(document) == 1):
            if len(records := _records(inner, expected)) > 1:
                return records
        elif isinstance(inner, list) and inner:
            if is_for_many and (is_known(inner[0]) or not names_a_column):
                return _records(inner, expected)
            if is_known(inner[0]) and not is_known(document | {name: None}):
                return inner
    return [document]


def table_of(path: Path, text: str, expected: Container[str]) -> list[list[str]]:
    """The names of the columns, and then the records."""
    names: dict[str, None] = {}
    rows: list[list[str]] = []
    try:
        for document in _documents(path, text):
            for record in map(_flat, _records(document, expected)):
                names |= dict.fromkeys(record)
                rows.append([record.get(name, "") for name in names])
                too_many = len(rows) > limits.MOST_LINES or len(rows) * len(names) > limits.MOST_CELLS
                if too_many or len(names) > limits.MOST_COLUMNS:
                    raise CitySimError(
                        f"{path}: JSON can have {limits.MOST_LINES:,} records, {limits.MOST_COLUMNS} "
                        f"keys and {limits.MOST_CELLS:,} values. Keep only those that you need."
                    )
    except RecursionError:
        raise CitySimError(f"{path}: the JSON is nested too deeply. Flatten it.") from None
    return [list(names), *rows]
