"""Finding who plays a part: a partner, a boss, or someone they know who meets the conditions."""

from collections.abc import Callable

import numpy as np

from citysim_app.world.core.arrays import NOBODY, NOWHERE, Array
from citysim_app.world.core.clock import HOUR
from citysim_app.world.economy import careers, owners
from citysim_app.world.lives import conditions
from citysim_app.world.residents import memory, telling
from citysim_app.world.rules.catalogue import ADULT_AGE, SCHOOL_AGE
from citysim_app.world.rules.lives import Move, Role, clauses
from citysim_app.world.space import places
from citysim_app.world.state.cast import Cast
from citysim_app.world.state.world import World

HOMES_EACH_WAY = 16


def _peers(world: World, residents: Array, known: Array) -> Array:
    """Adults for an adult, and schoolchildren for a child."""
    age = world.people.age
    alike = ((age[known] >= ADULT_AGE) == (age[residents, None] >= ADULT_AGE)) & (age[known] >= SCHOOL_AGE)
    return np.where(alike & (residents != NOBODY)[:, None], known, NOBODY)


def _children(world: World, cast: Cast) -> Array:
    known = world.ties.other[cast.one]
    return np.where((world.kin.parents[known] == cast.one[:, None, None]).any(axis=2), known, NOBODY)


def _neighbours(world: World, cast: Cast) -> Array:
    """Some of the adults in their part of town, whether they know them or not."""
    if (key := "homes along town") not in world.derived:
        homes = places.of_kind(world, "home")
        homes = homes[np.argsort(places.position_along_town(world, world.places.cell[homes]), kind="stable")]
        rank = np.zeros(len(world.places), np.int64)
        rank[homes] = np.arange(len(homes))
        world.derived[key] = homes, rank
    homes, rank = world.derived[key]
    along = rank[world.people.home[cast.one], None] + np.arange(-HOMES_EACH_WAY, HOMES_EACH_WAY)
    # One from each home, and another the next hour.
    adults, lives_at = world.adults[world.tick // HOUR % 2 :: 2], np.full(len(world.places), NOBODY)
    lives_at[world.people.home[adults]] = adults
    return lives_at[homes[along % len(homes)]]


def _company(world: World, cast: Cast) -> Array:
    """Some of those who are at the same place."""
    here = np.flatnonzero(np.isin(world.doing.place, world.doing.place[cast.one]) & world.people.present)
    here = here[np.argsort(world.doing.place[here], kind="stable")]
    first, end = (
        np.searchsorted(world.doing.place[here], world.doing.place[cast.one], side)
        for side in ("left", "right")
    )
    return here[first[:, None] + (cast.one[:, None] + np.arange(2 * HOMES_EACH_WAY)) % (end - first)[:, None]]


def _workers(world: World, cast: Cast) -> Array:
    firm = owners.firm_of(world, cast.one)
    staff = np.flatnonzero(np.isin(world.routines.workplace, firm[firm != NOWHERE]))
    staff = staff[np.argsort(world.draw("worker in mind", staff), kind="stable")]
    works_at = np.full(len(world.places) + 1, NOBODY)
    works_at[world.routines.workplace[staff]] = staff
    return works_at[firm]


def _proprietor(world: World, cast: Cast) -> Array:
    place = conditions.premises(world, cast)
    return np.where((place != NOWHERE) & world.premises.trading[place], world.premises.owner[place], NOBODY)


def _tenants(world: World, cast: Cast) -> Array:
    heads = world.households.head
    heads = heads[(heads != NOBODY) & (world.households.arrears_cents > 0)]
    tenant_of = np.full(world.population + 1, NOBODY)
    tenant_of[world.premises.owner[world.people.home[heads]]] = heads
    return tenant_of[cast.one]


def _employers(world: World, cast: Cast) -> Array:
    firms = np.flatnonzero(world.premises.trading)
    if not len(firms):
        return np.full(len(cast), NOBODY)
    return world.premises.owner[careers.firms_near(world, cast.one, firms)]


# Each gives one candidate for each row, or a row of them.
FINDERS: dict[str, Callable[[World, Cast], Array]] = {
    "someone": lambda world, cast: _peers(world, cast.one, world.ties.other[cast.one]),
    "someone_of_theirs": lambda world, cast: _peers(world, cast.other, world.ties.other[cast.other]),
    "someone_nearby": _neighbours,
    "someone_here": _company,
    "worker": _workers,
    "partner": lambda world, cast: world.kin.partner[cast.one],
    "their_partner": lambda world, cast: np.where(
        cast.other == NOBODY, NOBODY, world.kin.partner[cast.other]
    ),
    "parent": lambda world, cast: world.kin.parents[cast.one],
    "their_parent": lambda world, cast: world.kin.parents[cast.other],
    "child": _children,
    "boss": lambda world, cast: careers.boss_of(world, cast.one),
    "employer": _employers,
    "landlord": lambda world, cast: world.premises.owner[world.people.home[cast.one]],
    "tenant": _tenants,
    "proprietor": _proprietor,
    "mayor": lambda world, cast: np.full(len(cast), world.town.mayor[0]),
}


def _have_been_to(world: World, cast: Cast, others: Array) -> Array:
    table = world.memories
    row, slot = np.nonzero(table.other[cast.one] == others[:, None])
    at, found = (cast.one[row], slot), np.zeros(len(cast), bool)
    about_it = (table.kind[at] == memory.Kind.LIVED) & (
        telling.concern_in(table.subject[at]) == cast.concern[row]
    )
    found[row[about_it]] = True
    return found


def find(world: World, finder: str, role: Role, needs: str, cast: Cast, later: Role | None = None) -> Array:
    """One at random of those who would do, or NOBODY. Conditions on a part cast `later` are left out."""
    candidates = FINDERS[finder](world, cast).reshape(len(cast), -1).astype(np.int64)
    taken = cast.other if role == "third" else cast.third
    fit = (candidates != NOBODY) & world.people.present[candidates]
    fit &= (candidates != cast.one[:, None]) & (candidates != taken[:, None])
    row, column = np.nonzero(fit)
    wanted = tuple(each for each in clauses(needs) if not (later and conditions.mentions(each, later)))
    fit[row, column] = conditions.all_hold(world, wanted, cast[row].but(**{role: candidates[row, column]}))
    lots = 1 + world.draw(f"casting {finder}", cast.one[:, None] << 32 | candidates.clip(0)) % 2**31
    # Someone whom they have not yet gone to about it comes first.
    lots[row, column] += 2**32 * ~_have_been_to(world, cast[row], candidates[row, column])
    return np.where(fit.any(axis=1), candidates[np.arange(len(cast)), (lots * fit).argmax(axis=1)], NOBODY)


def for_move(world: World, move: Move, cast: Cast) -> Cast:
    """In a scene, the other is whoever is met, and anyone else whom the concern is about is the third."""
    finder = move.whom or move.thinks_of
    if finder in ("", "other"):
        return cast
    if move.whom == "third":
        return cast.seen_as(("one", "third", "other"))
    cast = cast.but(third=cast.other)
    return cast.but(other=find(world, finder, "other", move.needs, cast))
