"""The current branch as UTF-8 CSV files."""

import csv
import io
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import TextIO

from citysim_app import outputs
from citysim_app.engine.city import City
from citysim_app.lab.export import coverage, economy, lives, people, scenario, talk, town

FILES = {
    "residents": people.residents,
    "former_residents": people.former_residents,
    "activities": people.activities,
    "ties": people.friendships,
    "opinions": people.opinions,
    "experiences": people.experiences,
    "beats": lives.beats,
    "errands": lives.errands,
    "infections": people.infections,
    "knowledge": talk.knowledge,
    "stories": talk.stories,
    "effects": talk.story_effects,
    "utterances": talk.utterances,
    "thoughts": talk.thoughts,
    "days": economy.days,
    "households": economy.purses,
    "firms": economy.firms,
    "prices": economy.sales,
    "places": town.places,
    "events": town.events,
    "chronicle": town.chronicle,
    "ways": town.ways,
    "customs": town.customs,
    "readings": scenario.readings,
    "variables": scenario.variables,
}


def as_text(value: object) -> object:
    """Spreadsheets run a cell that starts like a formula; an apostrophe keeps it text."""
    is_risky = isinstance(value, str) and (
        value.lstrip().startswith(("=", "+", "-", "@")) or value[:1] in ("\t", "\r")
    )
    return f"'{value}" if is_risky else value


def _write(rows: Iterable[Sequence[object]], file: TextIO) -> None:
    """NaN is an empty cell, and no text starts like a formula."""
    csv.writer(file).writerows([None if cell != cell else as_text(cell) for cell in row] for row in rows)


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    _write(rows, text := io.StringIO())
    return text.getvalue()


def write_csv(rows: Iterable[Sequence[object]], path: Path) -> None:
    with path.open("w", encoding="utf-8", errors="replace", newline="") as file:
        _write(rows, file)


def files_in(folder: Path) -> list[Path]:
    return [folder / f"{name}.csv" for name in (*FILES, coverage.NAME)]


def export(city: City, folder: Path, *, force: bool = False) -> list[Path]:
    counts: dict[str, int] = {}

    def fill(name: str, draft: Path) -> None:
        rows = coverage.rows(city, dict(counts)) if name == coverage.NAME else FILES[name](city)
        with draft.open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file)
            # The header is number 0.
            for number, row in enumerate(rows):
                writer.writerow(map(as_text, row))
                counts[name] = number

    outputs.write({path: partial(fill, path.stem) for path in files_in(folder)}, force=force)
    return files_in(folder)
