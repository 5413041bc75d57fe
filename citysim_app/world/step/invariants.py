"""What must hold after every tick and every command."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from citysim_app.world.core.arrays import NEVER, NOBODY, NOWHERE, Array
from citysim_app.world.core.layout import Ground
from citysim_app.world.money import ledger
from citysim_app.world.rules.catalogue import ADULT_AGE
from citysim_app.world.social import requests
from citysim_app.world.space import places
from citysim_app.world.state import wording
from citysim_app.world.state.world import World

# Longer than any walk across the largest map that a resident would choose.
LONGEST_TRIP_MINUTES = 600

# For each invariant in turn: what is wrong, and of whom or where that is true.
Marks = Iterator[tuple[str, Array]]


class Breach(NamedTuple):
    resident: int | None
    text: str
    is_standstill: bool = False


def _standstills(world: World) -> Marks:
    doing, walks = world.doing, world.walks
    standing_still = (walks.move_tick == NEVER) | ((walks.stride == 0) & (walks.cell != walks.goal))
    decided = ~_deciding(world)
    late = walks.move_tick <= world.tick
    yield "is stuck on the way", doing.travelling & decided & (standing_still | late)
    yield "never arrives", doing.travelling & (world.tick - doing.started_tick > LONGEST_TRIP_MINUTES)
    endless = (doing.until_tick <= world.tick) | (doing.until_tick == NEVER)
    yield "has no next thing to do", ~doing.travelling & decided & endless


def _deciding(world: World) -> Array:
    """Where the model makes every choice, a resident may linger a minute while it does."""
    deciding = np.zeros(world.population, bool)
    deciding[world.questions.resident[world.questions.postponed]] = True
    return deciding


def _whereabouts(world: World) -> Marks:
    doing, walks = world.doing, world.walks
    at_a_place = ~doing.travelling & (doing.place != NOWHERE)
    yield "is inside a wall", world.cells.ground[walks.cell] == Ground.BLOCKED
    closed = ~places.is_open(world, doing.place, world.tick)
    yield "is at a closed place", at_a_place & closed & ~_deciding(world)
    settled = at_a_place & (walks.move_tick == NEVER)
    yield "is not where their activity is", settled & (world.cells.place[walks.cell] != doing.place)
    held_by_another = world.spots.holder[doing.spot] != np.arange(world.population)
    yield "shares a seat", (doing.spot != NOWHERE) & held_by_another


def _bonds(world: World) -> Marks:
    home, household, partner = world.people.home, world.people.household, world.kin.partner
    head = world.households.head[household]
    is_adult = world.people.present & (world.people.age >= ADULT_AGE)
    yield "has left a request unanswered", requests.forgotten(world)
    yield "has no home", world.places.beds[home] == 0
    yield "has nobody to provide for them", (head == NOBODY) | (home[head] != home)
    yield "has a partner who is a child, or gone", (partner != NOBODY) & ~is_adult[partner]
    overdrawn = (ledger.cash(world, household) < 0) | (world.households.deposit_cents[household] < 0)
    yield "owes more cash than they have", overdrawn


def _premises(world: World) -> Marks:
    doing, table, premises, staff = world.doing, world.places, world.premises, world.routines.workplace

    def count(where: Array) -> Array:
        return np.bincount(where[where != NOWHERE], minlength=len(table))

    belonging = count(world.people.home[world.living]) + count(staff)
    yield "has lost count of who belongs there", table.members != belonging
    overdrawn = world.accounts.cents[premises.account] < 0
    yield "is overdrawn, or has sold what it never had", overdrawn | (premises.stock < 0)
    owned = premises.owner != NOBODY
    yield "has no owner in town", np.where(owned, ~world.people.present[premises.owner], premises.trading)
    present = count(doing.place)
    yield "is over its capacity", present > table.capacity
    yield "has lost count of its visitors", table.visitors != count(doing.place[doing.visiting])
    holding = count(world.cells.place[world.spots.cell[world.spots.holder != NOBODY]])
    yield "keeps seats for people who left", holding != present


def _of_the_ledger(world: World, most: int) -> list[Breach]:
    is_sound = ledger.total(world) == ledger.ALL_MONEY_CENTS and world.accounts.cents[ledger.VAULT] >= 0
    return [] if is_sound else [Breach(None, "The ledger does not balance")]


def _of_residents(marks: Callable[[World], Marks]) -> Callable[[World, int], list[Breach]]:
    return lambda world, most: [
        Breach(who, f"{wording.full_name(world, who)} ({who}) {what}", marks is _standstills)
        for what, marked in marks(world)
        for who in np.flatnonzero(marked & world.people.present)[:most].tolist()
    ]


def _of_places(world: World, most: int) -> list[Breach]:
    return [
        Breach(None, f"{name} {what}")
        for what, marked in _premises(world)
        for name in world.places.name[marked][:most]
    ]


# (world, most): the breaches, up to that many of each invariant. A large city can take one check at a time.
CHECKS = (_of_the_ledger, *map(_of_residents, (_standstills, _whereabouts, _bonds)), _of_places)


def broken(world: World) -> list[str]:
    """One line for each invariant that does not hold, naming the first resident or place concerned."""
    return [breach.text for check in CHECKS for breach in check(world, 1)]
