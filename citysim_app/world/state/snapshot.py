"""A world as named plain arrays: what is hashed, and what a save stores."""

import contextlib
import copy
import functools
import hashlib
import json
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np
from pydantic import ValidationError

from citysim_app.errors import CitySimError
from citysim_app.world.core.arrays import Array
from citysim_app.world.rules import rulebook
from citysim_app.world.state.world import World

Snapshot = dict[str, Array]


def as_bytes(text: str) -> Array:
    return np.frombuffer(text.encode(), np.uint8)


# From one checkpoint to the next, the rules and most lists of text stay the same.
_rules_as_bytes = functools.lru_cache(2)(as_bytes)


@functools.lru_cache(48)
def _texts_as_bytes(texts: tuple[str, ...]) -> Array:
    return as_bytes(json.dumps(texts))


def to_stored(values: Array) -> Array:
    """A save holds whole numbers only."""
    code = values.dtype.char
    if code == "O":
        return _texts_as_bytes(tuple(values.tolist()))
    return values.view(np.int64) if code == "d" else values


def take(world: World) -> Snapshot:
    """The arrays are the world's own, not copies: use them before the world moves on."""
    snapshot = {
        "header": np.array([world.seed, world.width, world.tick, world.luck], np.int64),
        "rules": _rules_as_bytes(world.rules.as_json),
    }
    for table_name, table in world.tables.items():
        for name, values in table.arrays().items():
            snapshot[f"{table_name}.{name}"] = to_stored(values)
    return snapshot


@functools.lru_cache(4096)
def heading(name: str, dtype: np.dtype[Any], shape: tuple[int, ...]) -> bytes:
    return f"{name}:{dtype.str}:{shape};".encode()


def _hashed(snapshot: Mapping[str, Array]) -> Iterator[Any]:
    for name in sorted(snapshot):
        values = np.ascontiguousarray(snapshot[name])
        yield heading(name, values.dtype, values.shape)
        yield values


def digest(snapshot: Mapping[str, Array]) -> str:
    hasher = hashlib.sha256()
    for piece in _hashed(snapshot):
        hasher.update(piece)
    return hasher.hexdigest()


def digest_later(snapshot: Snapshot) -> Callable[[], str]:
    """Copies the state. What it returns hashes the copy in one call, on any thread."""
    content = b"".join(_hashed(snapshot))
    return lambda: hashlib.sha256(content).hexdigest()


def state_hash(world: World) -> str:
    return digest(take(world))


def from_stored(values: Array, like: Array) -> Array:
    if like.dtype == object:
        return np.array([str(text) for text in json.loads(values.tobytes())], object)
    return values.view(np.float64) if like.dtype == np.float64 and values.dtype == np.int64 else values


@contextlib.contextmanager
def refusing_other_content() -> Iterator[None]:
    try:
        yield
    except (LookupError, ValueError, TypeError, AttributeError, RecursionError) as error:
        cause = "its rules cannot be read" if isinstance(error, ValidationError) else error
        raise CitySimError(
            f"The saved state is not a CitySim world, or is from a later version ({cause}). "
            "Update CitySim, or use another copy."
        ) from error


@refusing_other_content()
def restore(snapshot: Snapshot) -> World:
    """The world takes the arrays over, without copying them."""
    seed, width, tick, luck = snapshot["header"].tolist()
    world = World(seed, width, rulebook.from_json(snapshot["rules"].tobytes()))
    world.tick, world.luck = tick, luck
    # Otherwise a column that was renamed with no upgrade would start afresh, unnoticed.
    if unknown := snapshot.keys() - take(world).keys():
        raise ValueError(f"it holds the unknown column {min(unknown)[:60]!a}")
    for table_name, table in world.tables.items():
        for name, empty in table.arrays().items():
            values = from_stored(snapshot[f"{table_name}.{name}"], empty)
            if not table.columns[name].fits(values, empty):
                raise ValueError(f"{table_name}.{name} has the wrong type or shape")
            setattr(table, name, values)
        widths = {getattr(table, name).shape for name, column in table.columns.items() if column.widens}
        if len({len(values) for values in table.arrays().values()}) != 1 or len(widths) > 1:
            raise ValueError(f"the columns of {table_name} differ in length")
    if len({len(table) for table in world.resident_tables}) != 1 or width < 1 or len(world.cells) % width:
        raise ValueError("its tables do not fit together")
    return world


def copied(world: World) -> World:
    return restore({name: values.copy() for name, values in take(world).items()})


class StillCopy:
    """Keeps a stand-in of a world as it is, while the world moves on. Its arrays are reused each time."""

    def __init__(self) -> None:
        self._spare: dict[tuple[str, str], Array] = {}

    def take(self, world: World) -> Callable[[World], None]:
        """The slow part, for any thread. What it returns puts the copy into a stand-in at once."""
        tables = {name: copy.copy(table) for name, table in world.tables.items()}
        for name, table in tables.items():
            for column, values in table.arrays().items():
                # Readers tell a change of map by this array's address, and it is never resized.
                if values is world.cells.ground:
                    continue
                spare = self._spare.get((name, column))
                if spare is None or spare.shape != values.shape:
                    spare = self._spare[name, column] = np.empty_like(values)
                np.copyto(spare, values)
                setattr(table, column, spare)
        return lambda stand_in: vars(stand_in).update(tables, tables=tables, derived=dict(stand_in.derived))
