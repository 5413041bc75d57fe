"""A scenario's own values for each resident. No prompt holds them unless a decision names them."""

import numpy as np

from citysim_app.world.core.arrays import NOTHING, Array
from citysim_app.world.state.world import World

MOST_VARIABLES = 100


def number(world: World, name: str) -> int:
    return int(np.flatnonzero(world.variables.name == name).max(initial=NOTHING))


def words(world: World, variable: int) -> tuple[str, ...]:
    """Empty for a number. Otherwise a value is a place among these, or NOTHING."""
    return tuple(filter(None, world.variables.words[variable].split("\n")))


def _stretch(world: World, variable: int) -> slice:
    first = int(world.variables.count[:variable].sum())
    return slice(first, first + int(world.variables.count[variable]))


def read(world: World, variable: int) -> Array:
    """A copy, by resident id."""
    stored = world.values.value[_stretch(world, variable)]
    return np.append(stored, np.full(world.population - len(stored), world.variables.initial[variable]))


def write(world: World, variable: int, residents: Array, values: Array) -> None:
    whole, stretch, table = read(world, variable), _stretch(world, variable), world.values
    whole[residents] = values
    table.value = np.concatenate([table.value[: stretch.start], whole, table.value[stretch.stop :]])
    world.variables.count[variable] = len(whole)
