"""Reads a user's kinds of event, from a file in the form of world/data/events.toml."""

import difflib
import re
import tomllib
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from citysim_app.errors import CitySimError
from citysim_app.files import read_text
from citysim_app.world.rules.rulebook import EventKind

MOST_CHARACTERS = 200_000
# The fields that are shown as they are written, with what is filled into each.
PLACEHOLDERS = {"label": (), "news": ("{place}", "{cause}"), "seen": ("{place}",), "escape": ("{place}",)}


def read_events(path: Path) -> tuple[EventKind, ...]:
    text = read_text(path, MOST_CHARACTERS, "a TOML file of events")
    try:
        content = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise CitySimError(
            f"{path} is not valid TOML: {error}. See the example in docs/events.md."
        ) from error
    entries = content.pop("events", None)
    if content:
        raise CitySimError(
            f"{path}: {next(iter(content))!r} is outside any event. Begin each event with a line [[events]]."
        )
    if not (isinstance(entries, list) and entries and all(isinstance(entry, dict) for entry in entries)):
        raise CitySimError(f"{path} holds no events. Begin each event with a line [[events]].")
    return tuple(_kind(path, number, entry) for number, entry in enumerate(entries, 1))


def _kind(path: Path, number: int, entry: dict[str, Any]) -> EventKind:
    key = entry.get("key")
    where = f"{path}: event {repr(key) if isinstance(key, str) else f'number {number}'}"
    # A sentence may be spread over several lines of the file, but is shown as one.
    sentences = {
        field: " ".join(text.split()) for field in PLACEHOLDERS if isinstance(text := entry.get(field), str)
    }
    try:
        kind = EventKind.model_validate(entry | sentences)
    except ValidationError as error:
        raise CitySimError(f"{where}: {_complaint(error)}") from error
    for field, value in entry.items():
        # Python would take `true` for 1.
        if isinstance(value, bool):
            raise CitySimError(f"{where}: {field} cannot be true or false. Give it a whole number.")
    for field, text in sentences.items():
        if not text.replace("\u200d", "").isprintable():
            raise CitySimError(f"{where}: {field} has a character that cannot be shown. Remove it.")
        if unknown := [name for name in re.findall(r"\{\w+\}", text) if name not in PLACEHOLDERS[field]]:
            advice = f"Use {' or '.join(PLACEHOLDERS[field])}" if PLACEHOLDERS[field] else "Remove it"
            raise CitySimError(f"{where}: {field} cannot hold {unknown[0]}. {advice}.")
        if kind.aim == "town" and "{place}" in text:
            raise CitySimError(f"{where}: {field} names a {{place}}, but the aim is town. Change either.")
    return kind


def _complaint(error: ValidationError) -> str:
    # A misspelt field is also reported as a missing one, which helps less.
    problem = min(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
    field, given = str(problem["loc"][0]), f"{problem['input']!r:.60}"
    match problem["type"]:
        case "extra_forbidden":
            close = difflib.get_close_matches(field, EventKind.model_fields, 1)
            advice = f"Did you mean {close[0]}?" if close else "docs/events.md lists the fields."
            return f"there is no field called {field!r}. {advice}"
        case "missing":
            return f"{field} is missing. Add a line `{field} = ...`."
        case "string_pattern_mismatch":
            return f"{given} will not do for {field}. Use a letter, then up to 29 of a-z, 0-9 and _."
        case "tuple_type":
            return f'{given} will not do for {field}. Write a list, as in ["one", "another"].'
        case _:
            return f"{given} will not do for {field}: {problem['msg']}."
