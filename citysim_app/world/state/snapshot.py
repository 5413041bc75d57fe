"""A world as named plain arrays: what is hashed, and what a save stores."""

import hashlib
import json

import numpy as np
from pydantic import ValidationError

from citysim_app.errors import CitySimError
from citysim_app.world.core.arrays import Array
from citysim_app.world.rules.rulebook import Rulebook
from citysim_app.world.state.world import World

# Raise this whenever the same world and commands would give a different next world.
RULES_VERSION = 1

Snapshot = dict[str, Array]


def _as_bytes(text: str) -> Array:
    return np.frombuffer(text.encode(), np.uint8)


def _as_integers(values: Array) -> Array:
    """A save holds nothing else."""
    if values.dtype == object:
        return _as_bytes(json.dumps(values.tolist()))
    return values.view(np.int64) if values.dtype == np.float64 else values


def take(world: World) -> Snapshot:
    """The arrays are the world's own, not copies: use them before the world moves on."""
    snapshot = {
        "header": np.array([world.seed, world.width, world.tick, world.luck], np.int64),
        "rules": _as_bytes(world.rules.model_dump_json()),
    }
    for table_name, table in world.tables.items():
        for name, values in table.arrays().items():
            snapshot[f"{table_name}.{name}"] = _as_integers(values)
    return snapshot


def digest(snapshot: Snapshot) -> str:
    hasher = hashlib.sha256()
    for name in sorted(snapshot):
        values = np.ascontiguousarray(snapshot[name])
        hasher.update(f"{name}:{values.dtype.str}:{values.shape};".encode())
        hasher.update(values.reshape(-1).view(np.uint8).data)
    return hasher.hexdigest()


def state_hash(world: World) -> str:
    return digest(take(world))


def restore(snapshot: Snapshot) -> World:
    """The world takes the arrays over, without copying them."""
    try:
        return _restore(snapshot)
    except (KeyError, ValueError, TypeError) as error:
        cause = "its rules cannot be read" if isinstance(error, ValidationError) else error
        raise CitySimError(f"The saved state is not a CitySim world ({cause}). Use another copy.") from error


def _restore(snapshot: Snapshot) -> World:
    seed, width, tick, luck = snapshot["header"].tolist()
    world = World(seed, width, Rulebook.model_validate_json(snapshot["rules"].tobytes()))
    world.tick, world.luck = tick, luck
    for table_name, table in world.tables.items():
        for name, empty in table.arrays().items():
            values = snapshot[f"{table_name}.{name}"]
            if empty.dtype == object:
                values = np.array([str(text) for text in json.loads(values.tobytes())], object)
            elif empty.dtype == np.float64 and values.dtype == np.int64:
                values = values.view(np.float64)
            if values.dtype != empty.dtype or values.shape[1:] != empty.shape[1:]:
                raise ValueError(f"{table_name}.{name} has the wrong type or shape")
            setattr(table, name, values)
        if len({len(values) for values in table.arrays().values()}) != 1:
            raise ValueError(f"the columns of {table_name} differ in length")
    if len({len(table) for table in world.resident_tables}) != 1 or width < 1 or len(world.cells) % width:
        raise ValueError("its tables do not fit together")
    return world
