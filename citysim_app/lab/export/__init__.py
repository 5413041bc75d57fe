"""The current branch as UTF-8 CSV files."""

import csv
import io
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path

from citysim_app.engine.city import City
from citysim_app.files import replacing
from citysim_app.lab.export import economy, people, scenario, talk, town

FILES = {
    "residents": people.residents,
    "former_residents": people.former_residents,
    "activities": people.activities,
    "ties": people.friendships,
    "opinions": people.opinions,
    "experiences": people.experiences,
    "infections": people.infections,
    "knowledge": talk.knowledge,
    "stories": talk.stories,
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


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    """NaN is an empty cell, and no text starts like a formula."""
    text = io.StringIO()
    csv.writer(text).writerows([None if cell != cell else as_text(cell) for cell in row] for row in rows)
    return text.getvalue()


def export(city: City, folder: Path) -> list[Path]:
    """Earlier files of the same names are replaced only once all the new ones are written."""
    files = {folder / f"{name}.csv": rows for name, rows in FILES.items()}
    with ExitStack() as drafts:
        for path, rows in files.items():
            with drafts.enter_context(replacing(path)).open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows(map(as_text, row) for row in rows(city))
    return list(files)
