"""Reads a user's kinds of event, from a file in the form of world/data/events.toml."""

import re
from pathlib import Path
from typing import Any

from citysim_app import toml_files
from citysim_app.errors import CitySimError
from citysim_app.files import read_text
from citysim_app.text import is_printable
from citysim_app.world.rules.catalogue import EventKind

MOST_CHARACTERS = 200_000
# The fields that are shown as they are written, with what is filled into each.
PLACEHOLDERS = {"label": (), "news": ("{place}", "{cause}"), "seen": ("{place}",), "escape": ("{place}",)}


def read_events(path: Path) -> tuple[EventKind, ...]:
    origin = toml_files.Origin(str(path), read_text(path, MOST_CHARACTERS, "a TOML file of events"))
    content = toml_files.parse(origin)
    entries = content.pop("events", None)
    begin = "Begin each event with a line [[events]]."
    if content:
        raise origin.error((next(iter(content)),), f"it is outside any event. {begin}")
    if not (isinstance(entries, list) and entries and all(isinstance(entry, dict) for entry in entries)):
        raise CitySimError(f"{path} holds no events. {begin}")
    return tuple(_kind(origin, ("events", number), entry) for number, entry in enumerate(entries))


def _kind(origin: toml_files.Origin, place: toml_files.Place, entry: dict[str, Any]) -> EventKind:
    # A sentence may be spread over several lines of the file, but is shown as one.
    sentences = {
        field: " ".join(text.split()) for field in PLACEHOLDERS if isinstance(text := entry.get(field), str)
    }
    kind = toml_files.validate(EventKind, entry | sentences, origin, place)
    for field, value in entry.items():
        # Python would take `true` for 1.
        if isinstance(value, bool):
            raise origin.error((*place, field), "it cannot be true or false. Give it a whole number.")
    for field, text in sentences.items():
        with origin.at(*place, field):
            if not is_printable(text):
                raise CitySimError("it has a character that cannot be shown. Remove it.")
            if unknown := [name for name in re.findall(r"\{\w+\}", text) if name not in PLACEHOLDERS[field]]:
                advice = f"Use {' or '.join(PLACEHOLDERS[field])}" if PLACEHOLDERS[field] else "Remove it"
                raise CitySimError(f"it cannot hold {unknown[0]}. {advice}.")
            if kind.aim == "town" and "{place}" in text:
                raise CitySimError("it names a {place}, but the aim is town. Change either.")
    return kind
