"""What is on residents' minds: a few slots each, filled and emptied by what befalls them."""

import numpy as np

from citysim_app.world.core.arrays import NEVER, NOBODY, NOTHING, Array, first_occurrences
from citysim_app.world.residents import beats
from citysim_app.world.rules.constants import Constants
from citysim_app.world.rules.lives import Concern, clauses
from citysim_app.world.state.cast import Cast
from citysim_app.world.state.world import World

DOLLARS = np.array([40, 60, 80, 120, 150, 200, 250, 300])
USUAL_YEAR_DAYS = Constants().days_per_year


def is_lively(world: World) -> bool:
    """Otherwise there is only what a town needs in order to go on: courtship, and disputes."""
    return bool(world.rules.constants.drama_percent or world.rules.constants.intrigues)


def hurried(world: World, amount: Array | int) -> Array | int:
    """Where years are short, so are courtships and careers."""
    return amount * min(world.rules.constants.days_per_year, USUAL_YEAR_DAYS) // USUAL_YEAR_DAYS


def at(world: World, residents: Array, slots: Array) -> Cast:
    table = world.concerns
    columns = table.other, table.third, table.kind, table.what, table.beat, table.progress
    return Cast(residents.astype(np.int64), *(each[residents, slots].astype(np.int64) for each in columns))


def holding(world: World, residents: Array, kind: int, about: Array | None = None) -> Array:
    """Per slot."""
    found = world.concerns.kind[residents] == kind
    return found if about is None else found & (world.concerns.other[residents] == about[:, None])


def have(world: World, residents: Array, key: str) -> Array:
    return np.logical_or.reduce(holding(world, residents, world.rules.lives.concern_ids[key]), axis=1)


def draw_what(world: World, entry: Concern, residents: Array) -> Array:
    if not entry.about:
        return np.zeros(len(residents), np.int64)
    choices = DOLLARS if entry.about == "dollars" else world.rules.lives.detail_groups[entry.about]
    return choices[world.draw(f"about {entry.key}", residents) % len(choices)]


def _slots_for(world: World, cast: Cast, kind: int) -> tuple[Array, Array]:
    """Who can take it up, and where. It displaces only a lesser concern."""
    entry, age = world.rules.concerns[kind], world.people.age[cast.one]
    weights = world.rules.lives.stakes[world.concerns.kind[cast.one]]
    can = (cast.one != NOBODY) & world.people.present[cast.one] & (cast.one != cast.other)
    can &= (entry.ages[0] <= age) & (age <= entry.ages[1]) & (weights.min(axis=1) < entry.stakes)
    can &= ~holding(world, cast.one, kind, cast.other).any(axis=1) & first_occurrences(cast.one)
    # Even in a quiet town, what the player has someone do has its consequences.
    unprompted = entry.paced_by != "drama" or is_lively(world)
    return can & (unprompted | world.rules.lives.is_whim[cast.concern]), weights.argmin(axis=1)


def begin(world: World, kind: int, cast: Cast, *, told: bool = False, met: bool = False) -> Cast:
    """Gives those who took it up. If it is `told`, its beginning is a beat of its own."""
    can, slots = _slots_for(world, cast, kind)
    cast = cast[can].but(concern=kind, progress=0)
    if not len(cast):
        return cast
    if told:
        cast = cast.but(cause=beats.add(world, cast, beats.BEGINS, met=met))
    _write(world, kind, cast, slots[can])
    return cast


def press(world: World, cast: Cast) -> int:
    """The player's idea, for one resident. It takes a free slot, or the lightest that is no long goal."""
    kinds, lives = world.concerns.kind[cast.one[0]], world.rules.lives
    is_goal = np.array([kind != NOTHING and bool(world.rules.concerns[kind].goal) for kind in kinds])
    slot = int(np.lexsort((lives.stakes[kinds], is_goal))[0])
    _write(world, int(cast.concern[0]), cast, np.array([slot]))
    return slot


def _write(world: World, kind: int, cast: Cast, slots: Array) -> None:
    table, where = world.concerns, (cast.one, slots)
    table.kind[where], table.other[where], table.third[where] = kind, cast.other, cast.third
    table.what[where], table.beat[where], table.progress[where] = cast.what, cast.cause, 0
    table.since_tick[where], table.move[where], table.tried[where] = world.tick, NOTHING, 0
    table.rest_until_tick[where] = world.tick + hurried(world, world.rules.concerns[kind].rest_hours * 20)


def rest(world: World, residents: Array, slots: Array) -> None:
    minutes = world.rules.lives.rest_minutes[world.concerns.kind[residents, slots]]
    world.concerns.rest_until_tick[residents, slots] = world.tick + hurried(world, minutes)


def end(world: World, residents: Array, slots: Array) -> None:
    table, where = world.concerns, (residents, slots)
    table.kind[where] = table.move[where] = table.beat[where] = NOTHING
    table.other[where] = table.third[where] = NOBODY
    table.rest_until_tick[where] = NEVER


def with_causes(world: World, entry: Concern, cast: Cast) -> Cast:
    cause = cast.cause.copy()
    for earlier in clauses(entry.follows):
        whose = getattr(cast, earlier.roles[0])
        held = holding(world, whose, world.rules.lives.concern_ids[earlier.name])
        row, slot = np.nonzero(held & (whose != NOBODY)[:, None])
        cause[row] = world.concerns.beat[whose[row], slot]
    return cast.but(cause=cause)


def take_in(world: World, key: str, residents: Array, other: Array, cause: Array | int) -> Array:
    """An experience ends some concerns and raises others. Gives any beat that it made for each."""
    rules, made = world.rules, np.full(len(residents), cause, np.int64)
    for kind in rules.lives.touched_by.get(key, ()):
        entry = rules.concerns[kind]
        if key in entry.ended_by:
            row, slot = np.nonzero(holding(world, residents, kind))
            ending = beats.FIRST_ENDING - list(entry.ended_by).index(key)
            made[row] = beats.add(world, at(world, residents[row], slot), ending)
            end(world, residents[row], slot)
        if key in entry.raised_by:
            cast = Cast.of(residents, other=other, what=draw_what(world, entry, residents), cause=made)
            cast = with_causes(world, entry, cast)
            begun = begin(world, kind, cast, told=True)
            made[np.isin(residents, begun.one)] = begun.cause
    return made
