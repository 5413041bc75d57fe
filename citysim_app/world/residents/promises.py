"""What residents have undertaken to do, for themselves or for others. Each holds a few at a time."""

from enum import IntEnum

import numpy as np

from citysim_app.world.core.arrays import NEVER, NOBODY, NOTHING, NOWHERE, Array, kernel
from citysim_app.world.residents import routine
from citysim_app.world.rules.rulebook import TRAITS
from citysim_app.world.space import places
from citysim_app.world.state.world import World

# A promise can be kept from a little before its time until this long after it.
EARLY_MINUTES, LATE_MINUTES, INTENTION_LATE_MINUTES = 30, 90, 240
REMINDER_MINUTES = 30


class Stage(IntEnum):
    NONE = 0
    PROPOSED = 1
    MADE = 2


def late_minutes(world: World, residents: Array) -> Array:
    return np.where(is_intention(world, residents), INTENTION_LATE_MINUTES, LATE_MINUTES)


def is_intention(world: World, residents: Array) -> Array:
    """Per slot: made to oneself, in the morning's plan."""
    return ~world.rules.pastime_columns.promised[world.promises.pastime[residents]]


def due(world: World, residents: Array, ticks: Array | int) -> Array:
    """Per slot: whether it is time to keep it."""
    table, ticks = world.promises, np.full(len(residents), ticks, np.int64)
    to_others = world.rules.pastime_columns.promised
    return _due(residents.astype(np.int64), ticks, table.stage, table.tick, table.pastime, to_others)


@kernel
def _due(
    residents: Array, ticks: Array, stage: Array, tick: Array, pastime: Array, to_others: Array
) -> Array:
    found = np.zeros((len(residents), stage.shape[1]), np.bool_)
    for row, resident in enumerate(residents):
        for slot in range(stage.shape[1]):
            if stage[resident, slot] == Stage.MADE:
                late = LATE_MINUTES if to_others[pastime[resident, slot]] else INTENTION_LATE_MINUTES
                found[row, slot] = -EARLY_MINUTES <= ticks[row] - tick[resident, slot] < late
    return found


def could_keep(world: World, residents: Array, place: Array, ticks: Array) -> Array:
    """Whether the place is open then, and neither a duty nor another promise is in the way."""
    table = world.promises
    clash = (table.stage[residents] != Stage.NONE) & ~is_intention(world, residents)
    clash &= np.abs(table.tick[residents] - ticks[:, None]) < LATE_MINUTES
    free = routine.next_duty(world, residents, ticks).start_tick > ticks + 2 * EARLY_MINUTES
    has_room = (table.stage[residents] == Stage.NONE).any(axis=1)
    is_open = (place != NOWHERE) & places.is_open(world, place, ticks + EARLY_MINUTES)
    return free & has_room & ~clash.any(axis=1) & is_open


def add(
    world: World,
    residents: Array,
    stage: Stage,
    pastime: Array | int,
    place: Array,
    ticks: Array,
    other: Array | int = NOBODY,
    story: Array | int = NOTHING,
) -> Array:
    """Returns the slots. The callers have checked `could_keep`, and list nobody twice."""
    table = world.promises
    slot = (table.stage[residents] == Stage.NONE).argmax(axis=1)
    at = residents, slot
    table.stage[at], table.pastime[at], table.place[at] = stage, pastime, place
    table.tick[at], table.other[at], table.story[at] = ticks, other, story
    set_reminders(world, residents)
    return slot


def set_reminders(world: World, residents: Array) -> None:
    table = world.promises
    first = table.tick[residents].astype(np.int64) - EARLY_MINUTES
    upcoming = first + np.maximum((world.tick - first) // REMINDER_MINUTES + 1, 0) * REMINDER_MINUTES
    made = table.stage[residents] == Stage.MADE
    table.reminder_tick[residents] = np.where(made, upcoming, NEVER).min(axis=1)


def venue(world: World, residents: Array, pastime: int, ticks: Array) -> Array:
    match = due(world, residents, ticks) & (world.promises.pastime[residents] == pastime)
    return np.where(match.any(axis=1), world.promises.place[residents, match.argmax(axis=1)], NOWHERE)


def pull(world: World, residents: Array, actions: Array, ticks: Array | int) -> Array:
    """For rows of pastimes: how far a promise that is due draws each resident. The diligent feel it more."""
    drawn = np.zeros(actions.shape, np.int64)
    row, slot = np.nonzero(due(world, residents, ticks))
    who = residents[row]
    pastime = world.promises.pastime[who, slot]
    to_others = 100 + 4 * world.people.traits[who, TRAITS.index("diligent")].astype(np.int64)
    # A custom or an errand is more than a whim of the morning.
    binding = world.rules.pastime_columns.promised[pastime] | world.rules.pastime_columns.errand[pastime]
    custom = np.append(world.ways.pastime, NOTHING)[world.manners.way[who, -1]]
    binding |= world.manners.custom_due[who] & (pastime == custom)
    strength = np.where(binding, to_others, world.rules.constants.intention_pull_percent)
    np.maximum.at(drawn, row, strength[:, None] * (actions[row] == pastime[:, None]))
    return drawn
