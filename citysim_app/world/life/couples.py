"""Pairing up, living together and parting. Only adults pair, and never close kin."""

import numpy as np

from citysim_app.world.core import clock
from citysim_app.world.core.arrays import NOBODY, NOWHERE, Array
from citysim_app.world.economy import homes, households
from citysim_app.world.life.population import FAMILY_LIKING, FAMILY_TIE
from citysim_app.world.residents import own_rows, ties
from citysim_app.world.rules.catalogue import ADULT_AGE
from citysim_app.world.state.world import World


def _line(world: World, residents: Array) -> Array:
    """Themselves, their parents and their grandparents, along a last axis."""
    parents = world.kin.parents[residents]
    grandparents = np.where(parents[..., None] == NOBODY, NOBODY, world.kin.parents[parents])
    return np.concatenate([residents[..., None], parents, grandparents.reshape(*residents.shape, 4)], axis=-1)


def are_related(world: World, one: Array, other: Array) -> Array:
    ours, theirs = _line(world, one)[..., None], _line(world, other)[..., None, :]
    return np.asarray(((ours == theirs) & (ours != NOBODY)).any(axis=(-1, -2)))


def are_suited(world: World, one: Array, other: Array) -> Array:
    """Whether they could be drawn to each other, free or not."""
    people, constants = world.people, world.rules.constants
    same_sex, suited = people.female[one] == people.female[other], (one != NOBODY) & (other != NOBODY)
    for who in (one, other):
        drawn = (world.draw_for_life("orientation", who) % 100 < constants.same_sex_percent) == same_sex
        suited &= drawn & people.present[who] & (people.age[who] >= ADULT_AGE)
    close_in_age = np.abs(people.age[one] - people.age[other]) <= constants.largest_age_gap
    return suited & close_in_age & ~are_related(world, one, other)


def could_pair(world: World, one: Array, other: Array) -> Array:
    partner, married = world.kin.partner, own_rows.married(world)
    free = (partner[one] == NOBODY) & (partner[other] == NOBODY) & ~married[one] & ~married[other]
    return free & are_suited(world, one, other)


def pair_up(world: World, pair: Array) -> None:
    if (world.kin.partner[pair] == NOBODY).all():
        world.kin.partner[pair] = pair[::-1]
        ties.bind(world, pair[:1], pair[1:], FAMILY_TIE, FAMILY_LIKING)
        _move_in_together(world, pair)


def part(world: World, leaver: int, other: int) -> None:
    """The leaver takes half of the savings, and any bed that can be found. Children stay."""
    if world.kin.partner[leaver] != other:
        return
    world.kin.partner[[leaver, other]] = NOBODY
    if world.people.household[leaver] == world.people.household[other]:
        one = np.array([leaver])
        households.set_up_alone(world, one, 50)
        home = homes.view(world, one, np.ones(1, np.int64))
        homes.move(world, world.people.household[one[home != NOWHERE]], home[home != NOWHERE])


def _move_in_together(world: World, pair: Array) -> None:
    """In either's home or a new one. With no room anywhere, they try again later."""
    household, home = world.people.household[pair], world.people.home[pair]
    if household[0] == household[1]:
        return
    size, free = world.households.size[household], homes.free_beds(world)
    if home[0] != home[1]:
        if (hosts := np.flatnonzero(free[home] >= size[::-1])).size:
            homes.move(world, household[1 - hosts[:1]], home[hosts[:1]])
        elif (found := homes.view(world, pair[:1], size.sum(keepdims=True)))[0] not in (NOWHERE, home[1]):
            homes.move(world, household, found.repeat(2))
        else:
            return
    households.merge(world, int(household.max()), int(household.min()))


def close_the_day(world: World) -> None:
    partner, household = world.kin.partner, world.people.household
    paired = np.flatnonzero((partner > np.arange(len(partner))) & world.people.present)
    tries_today = (paired + clock.day_number(world.tick)) % 4 == 0
    for resident in paired[tries_today & (household[paired] != household[partner[paired]])]:
        _move_in_together(world, np.array([resident, partner[resident]]))
