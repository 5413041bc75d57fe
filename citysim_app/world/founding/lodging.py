"""Households for the people of a roster, and homes for the households."""

import numpy as np

from citysim_app.errors import CitySimError
from citysim_app.world.core import chance
from citysim_app.world.core.arrays import NOBODY, NOTHING, Array
from citysim_app.world.core.layout import MOST_BEDS_IN_A_HOUSE
from citysim_app.world.founding.roster import LARGEST_HOUSEHOLD, Roster
from citysim_app.world.rules.catalogue import ADULT_AGE
from citysim_app.world.state.world import World

LARGEST_AGE_GAP = 15
PARENTS_AGES, CHILDREN_A_FAMILY = (25, 55), 2


class NoRoomError(CitySimError):
    pass


def ranks(groups: Array) -> Array:
    """Each one's place within their group, in a sorted array."""
    return np.arange(len(groups)) - np.searchsorted(groups, groups)


def households_of(world: World, roster: Roster) -> tuple[Array, Array]:
    """Each one's household, numbered from 0, and partner."""
    age, everyone = world.people.age, np.arange(roster.count)
    is_given, adult = roster.household != NOTHING, age >= ADULT_AGE
    household = _split(np.where(is_given, roster.household, roster.household.max() + 1 + everyone), adult)
    partner = np.full(roster.count, NOBODY)

    could_be_paired = np.flatnonzero(is_given & adult & (roster.married != 0))
    order = could_be_paired[np.lexsort((-roster.married[could_be_paired], household[could_be_paired]))]
    second = np.flatnonzero(ranks(household[order]) == 1)
    one, other = order[second - 1], order[second]
    fitting = (np.abs(age[one] - age[other]) <= LARGEST_AGE_GAP) | (roster.married[other] == 1)
    partner[one[fitting]], partner[other[fitting]] = other[fitting], one[fitting]

    women, men = _couples(world, np.flatnonzero(~is_given & adult & (roster.married == 1)))
    partner[women], partner[men], household[men] = men, women, household[women]
    _find_guardians(world, household, is_given)
    return np.unique(household, return_inverse=True)[1], partner


def _split(household: Array, adult: Array) -> Array:
    """Those too large for one house, such as a hostel's. Adults are dealt out first."""
    order = np.lexsort((~adult, household))
    parts = -(-np.bincount(household)[household[order]] // LARGEST_HOUSEHOLD)
    split = np.empty_like(household)
    split[order] = np.searchsorted(household[order], household[order]) + ranks(household[order]) % parts
    return split


def _couples(world: World, married: Array) -> tuple[Array, Array]:
    """Women and men in order of age. The spouses of those left over are not among these people."""
    shuffled = married[np.argsort(world.draw("spouse", married), kind="stable")]
    women, men = shuffled[world.people.female[shuffled]], shuffled[~world.people.female[shuffled]]
    count, age = min(len(women), len(men)), world.people.age
    women, men = (who[:count][np.argsort(age[who[:count]], kind="stable")] for who in (women, men))
    near = np.abs(age[women] - age[men]) <= LARGEST_AGE_GAP
    return women[near], men[near]


def _find_guardians(world: World, household: Array, is_given: Array) -> None:
    """Children without an adult join one of a parent's age if there is any, in twos while that will do."""
    age, adults = world.people.age, world.adults
    orphans = np.flatnonzero(~np.isin(household, household[adults]))
    if not len(orphans):
        return
    hosts, first = np.unique(household[adults], return_index=True)
    host = np.repeat(np.arange(len(hosts)), LARGEST_HOUSEHOLD - np.bincount(household)[hosts])
    if len(host) < len(orphans):
        raise CitySimError(
            f"{len(orphans):,} children have no adult to live with. Add adults: a household holds "
            f"{LARGEST_HOUSEHOLD} people, of whom one must be {ADULT_AGE} or older."
        )
    guardian = adults[first][host]
    unlikely = np.clip(age[guardian], *PARENTS_AGES) != age[guardian]
    turn = ranks(host) // CHILDREN_A_FAMILY
    best = np.lexsort((world.draw("guardian", guardian), turn + unlikely, is_given[guardian]))[: len(orphans)]
    best = best[np.argsort(age[guardian[best]], kind="stable")]
    household[orphans[np.argsort(age[orphans], kind="stable")]] = hosts[host[best]]


def homes_for(world: World, sizes: Array) -> Array:
    """The largest households first. One that no home has beds for gets extra beds in an empty house."""
    table, homes = world.places, np.full(len(sizes), NOTHING)
    free = table.beds.astype(np.int64)
    order = np.argsort(chance.draw(world.seed, "home order", np.arange(len(table))), kind="stable")
    for size in np.unique(sizes)[::-1].tolist():
        waiting = np.flatnonzero(sizes == size)
        # Empty houses come before sharing one, and in a block of flats nobody shares.
        room = np.repeat(order, free[order] // size)
        living = table.beds[room] - free[room] + size * _repeats_before(room)
        room = room[np.argsort(living * (table.beds[room] <= MOST_BEDS_IN_A_HOUSE), kind="stable")]
        if (short := len(waiting) - len(room)) > 0:
            empty = (free == table.beds) & (free > 0) & (free < size) & (table.spot_count >= size)
            if len(crowded := order[empty[order]][:short]) < short:
                raise NoRoomError(
                    f"The map has {table.beds.sum():,} beds for {sizes.sum():,} people, and no home is "
                    f"left for a household of {size}. Add homes, or leave the map out to have one generated."
                )
            table.beds[crowded] = free[crowded] = size
            table.capacity[crowded] = np.maximum(table.capacity[crowded], size)
            room = np.append(room, crowded)
        homes[waiting] = room[: len(waiting)]
        np.subtract.at(free, homes[waiting], size)
    return homes


def _repeats_before(values: Array) -> Array:
    """For runs of equal values."""
    return ranks(np.cumsum(np.diff(values, prepend=NOTHING) != 0))
