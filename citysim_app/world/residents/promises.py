"""What residents have undertaken to do, for themselves or for others. Each holds a few at a time."""

from enum import IntEnum

from citysim_app.world.core.arrays import NEVER, NOBODY, NOTHING, NOWHERE, Array
from citysim_app.world.core.compiled import anywhere, for_each
from citysim_app.world.residents import routine
from citysim_app.world.rules.catalogue import TRAITS
from citysim_app.world.space import places, streets
from citysim_app.world.space.streets import Streets
from citysim_app.world.state.resident_tables import PROMISE_SLOTS
from citysim_app.world.state.world import World

# A promise can be kept from a little before its time until this long after it.
EARLY_MINUTES, LATE_MINUTES, INTENTION_LATE_MINUTES = 30, 90, 240
REMINDER_MINUTES = 30
DILIGENT = TRAITS.index("diligent")


class Stage(IntEnum):
    NONE = 0
    PROPOSED = 1
    MADE = 2


def is_intention(world: World, residents: Array) -> Array:
    """Per slot: made to oneself, in the morning's plan."""
    return ~world.rules.pastime_columns.promised[world.promises.pastime[residents]]


@anywhere
def late_minutes(world: World, who: int, slot: int) -> int:
    to_others = world.rules.pastime_columns.promised[world.promises.pastime[who, slot]]
    return LATE_MINUTES if to_others else INTENTION_LATE_MINUTES


@anywhere
def is_due(world: World, who: int, slot: int, tick: int) -> bool:
    """Whether it is time to keep it."""
    table = world.promises
    is_made = table.stage[who, slot] == Stage.MADE
    return is_made and -EARLY_MINUTES <= tick - table.tick[who, slot] < late_minutes(world, who, slot)


@anywhere
def slot_due(world: World, who: int, pastime: int, tick: int) -> int:
    for slot in range(PROMISE_SLOTS):
        if world.promises.pastime[who, slot] == pastime and is_due(world, who, slot, tick):
            return slot
    return NOTHING


@anywhere
def free_slot(world: World, who: int) -> int:
    for slot in range(PROMISE_SLOTS):
        if world.promises.stage[who, slot] == Stage.NONE:
            return slot
    return NOTHING


@for_each
def _could_keep(world: World, graph: Streets, who: int, place: int, tick: int) -> bool:
    table = world.promises
    if (
        place == NOWHERE
        or free_slot(world, who) == NOTHING
        or not places.is_open(world, place, tick + EARLY_MINUTES)
    ):
        return False
    for slot in range(PROMISE_SLOTS):
        binds = (
            table.stage[who, slot] != Stage.NONE
            and world.rules.pastime_columns.promised[table.pastime[who, slot]]
        )
        if binds and abs(table.tick[who, slot] - tick) < LATE_MINUTES:
            return False
    return routine.duty_of(world, graph, who, tick)[2] > tick + 2 * EARLY_MINUTES


def could_keep(world: World, residents: Array, place: Array, ticks: Array) -> Array:
    """Whether the place is open then, and neither a duty nor another promise is in the way."""
    return _could_keep(world, streets.of(world), residents, place, ticks)


@for_each
def set_reminders(world: World, who: int) -> None:
    table, soonest = world.promises, NEVER
    for slot in range(PROMISE_SLOTS):
        if table.stage[who, slot] == Stage.MADE:
            first = table.tick[who, slot] - EARLY_MINUTES
            soonest = min(
                soonest, first + max((world.tick - first) // REMINDER_MINUTES + 1, 0) * REMINDER_MINUTES
            )
    table.reminder_tick[who] = soonest


@for_each
def add(
    world: World,
    who: int,
    stage: int,
    pastime: int,
    place: int,
    tick: int,
    other: int = NOBODY,
    story: int = NOTHING,
) -> int:
    """Returns the slot. The callers have checked `could_keep`."""
    table, slot = world.promises, max(free_slot(world, who), 0)
    table.stage[who, slot], table.pastime[who, slot], table.place[who, slot] = stage, pastime, place
    table.tick[who, slot], table.other[who, slot], table.story[who, slot] = tick, other, story
    set_reminders(world, who)
    return slot


@anywhere
def pull(world: World, who: int, pastime: int) -> int:
    """How far a promise of that pastime draws them when it is due. The diligent feel it more."""
    columns, way = world.rules.pastime_columns, world.manners.way[who, -1]
    is_custom = world.manners.custom_due[who] and way != NOTHING and world.ways.pastime[way] == pastime
    # A custom or an errand is more than a whim of the morning.
    if is_custom or columns.promised[pastime] or columns.errand[pastime]:
        return 100 + 4 * world.people.traits[who, DILIGENT]
    return world.rules.constants.intention_pull_percent
