"""Whether a scenario's tables, in a world from a stranger, fit together."""

import json

import numpy as np

from citysim_app.world.core.arrays import NOBODY, NOTHING, Array
from citysim_app.world.decisions import custom_kinds
from citysim_app.world.staging import variables
from citysim_app.world.state.world import MOST_ACTIONS, OWN_SOURCES, World


def _within(values: Array, least: int, beyond: int) -> bool:
    return bool(((values >= least) & (values < beyond)).all())


def _variable_is_sound(world: World, variable: int) -> bool:
    values, words = variables.read(world, variable), variables.words(world, variable)
    return bool(np.isfinite(values).all()) and (not words or _within(values, NOTHING, len(words)))


def is_sound(world: World) -> bool:
    try:
        custom_kinds.of(world)
        custom_kinds.former(world)
        for text in world.store.json:
            json.loads(text)
    except (ValueError, RecursionError):
        return False
    return (
        _within(world.variables.count, 0, world.population + 1)
        and world.variables.count.sum() == len(world.values)
        and len(world.variables) <= variables.MOST_VARIABLES
        and all(_variable_is_sound(world, variable) for variable in range(len(world.variables)))
        and _within(world.choices.resident, 0, world.population)
        and _within(world.choices.action, 0, MOST_ACTIONS)
        and _within(world.choices.source, 0, len(OWN_SOURCES))
        and _within(world.turns.speaker, 0, world.population)
        and _within(world.notes.resident, NOBODY, world.population)
        and _within(world.readings.series, 0, len(world.series))
        and bool(np.isfinite(world.readings.value).all())
    )
