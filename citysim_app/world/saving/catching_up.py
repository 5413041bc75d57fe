"""Gives a state from other rules the columns, constants and catalogue entries that have been added since."""

import contextlib
import json
from typing import Any

import numpy as np

from citysim_app.errors import CitySimError
from citysim_app.world.commands import Command, Configure
from citysim_app.world.core.arrays import Array
from citysim_app.world.core.tables import Column
from citysim_app.world.decisions import questions
from citysim_app.world.rules.constants import Constants
from citysim_app.world.rules.rulebook import Rulebook, catalogues
from citysim_app.world.state import snapshot
from citysim_app.world.state.snapshot import Snapshot
from citysim_app.world.state.world import World


def restore(stored: Snapshot) -> World:
    """The world keeps its own values. New entries go last, since a row's number is its id."""
    with snapshot.refusing_other_content():
        rules = json.loads(stored["rules"].tobytes())
        own = _rulebook(rules, with_new_entries=False)
        complete = _rulebook(rules, with_new_entries=True)
        world = snapshot.restore(_with_new_columns(stored, World(0, 1, complete)))
        new_levers = complete.levers[len(own.levers) :]
        world.policies.append(len(new_levers), value=[lever.start for lever in new_levers])
        world.rules = own
        questions.change_rules(world, complete)
        return world


def _known_constants(values: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if name in Constants.model_fields}


def _rulebook(stored: dict[str, Any], with_new_entries: bool) -> Rulebook:
    parts = stored | {"constants": _known_constants(dict(stored["constants"]))}
    for part, entries in catalogues().items():
        todays = {entry["key"]: entry for entry in entries}
        # A field that is new to an entry takes today's value.
        own = [todays.get(entry["key"], {}) | entry for entry in stored.get(part, [])]
        keys = {entry["key"] for entry in own}
        parts[part] = own + [entry for key, entry in todays.items() if with_new_entries and key not in keys]
    return Rulebook.model_validate(parts)


def _with_new_columns(stored: Snapshot, blank: World) -> Snapshot:
    state = stored | {"rules": snapshot.as_bytes(blank.rules.as_json)}
    for table_name, table in blank.tables.items():
        found = {
            name: snapshot.from_stored(stored[f"{table_name}.{name}"], empty)
            for name, empty in table.arrays().items()
            if f"{table_name}.{name}" in stored
        }
        rows_if_new = len(stored["people.present"]) if table in blank.resident_tables else 0
        rows = max(map(len, found.values()), default=rows_if_new)
        widened = max(
            (part.shape[1] for name, part in found.items() if table.columns[name].widens), default=0
        )
        for name, empty in table.arrays().items():
            if table.columns[name].widens and widened > empty.shape[1]:
                empty = np.empty((0, widened), empty.dtype)
            state[f"{table_name}.{name}"] = snapshot.to_stored(
                _grown(found.get(name), rows, empty, table.columns[name])
            )
    return state


def _grown(values: Array | None, rows: int, empty: Array, column: Column) -> Array:
    """A column may have become wider, or of a larger type. Nothing is ever cut off."""
    if values is not None and column.fits(values, empty):
        return values
    grown = np.full((rows, *empty.shape[1:]), column.fill, empty.dtype)
    if values is not None:
        np.copyto(grown[tuple(map(slice, values.shape))], values, casting="safe")
    return grown


def apply_if_possible(world: World, command: Command) -> None:
    """For a log from other rules, where an answer, say, may find that its question was never raised."""
    if isinstance(command, Configure):
        command = command.model_copy(update={"constants": _known_constants(command.constants)})
    with contextlib.suppress(CitySimError):
        command.apply(world)


def take_later_names(world: World, later: World) -> None:
    names, own = later.names.text, world.names.text.tolist()
    if names[: len(own)].tolist() == own:
        world.names.append(len(names) - len(own), text=names[len(own) :])
