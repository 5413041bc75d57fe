"""Beds: who has one where, and finding another."""

import numpy as np

from citysim_app.world.core.arrays import NOWHERE, Array
from citysim_app.world.daily import activities, free_time
from citysim_app.world.decisions import questions
from citysim_app.world.money import prices
from citysim_app.world.residents.experiences import experience
from citysim_app.world.space import places, walking
from citysim_app.world.state.world import World

HOMES_VIEWED = 4


def free_beds(world: World) -> Array:
    table = world.places
    habitable = table.standing & (table.shut_until_tick <= world.tick)
    return np.maximum(table.beds - table.members, 0) * habitable


def members_of(world: World, households: Array) -> Array:
    return np.flatnonzero(np.isin(world.people.household, households) & world.people.present)


def cost_cents(world: World, heads: Array, homes: Array) -> Array:
    """A day's rent for their household, and the head's walk to work."""
    workplace, cell = world.routines.workplace[heads], world.places.cell
    walk = walking.fewest_minutes(world, cell[homes], cell[workplace]) * (workplace != NOWHERE)
    rent = prices.rent_cents(world, homes) * world.households.size[world.people.household[heads]]
    return rent + world.rules.constants.commute_cents * walk


def view(world: World, heads: Array, beds_needed: Array) -> Array:
    """For each, the best of a few other homes with that many beds free, or NOWHERE."""
    free, found = free_beds(world), np.full(len(heads), NOWHERE)
    for need in np.unique(beds_needed).tolist():
        rows, large_enough = np.flatnonzero(beds_needed == need), np.flatnonzero(free >= need)
        if len(large_enough):
            seen = places.some_near(world, "viewing", heads[rows], large_enough, HOMES_VIEWED)
            cost = cost_cents(world, heads[rows, None], seen)
            other = seen != world.people.home[heads[rows], None]
            best = seen[np.arange(len(rows)), np.where(other, cost, cost.max() + 1).argmin(axis=1)]
            found[rows] = np.where(other.any(axis=1), best, NOWHERE)
    return found


def move(world: World, households: Array, homes: Array) -> None:
    """The callers have made sure of the beds. A landlord cannot chase arrears to another address."""
    if not len(households):
        return
    residents, new_home = members_of(world, households), np.zeros(len(world.households), np.int64)
    new_home[households] = homes
    old, new = world.people.home[residents], new_home[world.people.household[residents]]
    at_a_loss = questions.is_overdue(world, free_time.NEXT_ACTIVITY, residents)
    questions.withdraw(world, free_time.NEXT_ACTIVITY, residents)
    activities.turn_out(world, residents[(world.doing.place[residents] == old) | at_a_loss])
    np.subtract.at(world.places.members, old, 1)
    world.people.home[residents], world.households.arrears_cents[households] = new, 0
    activities.add_members(world, new)
    experience(world, residents, "moved", place=new)
