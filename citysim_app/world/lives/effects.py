"""What an outcome can do to the world. Each effect is on `one`, with `other` where it takes two."""

from collections.abc import Callable

import numpy as np

from citysim_app.world.core.arrays import NOBODY, NOWHERE, Array, first_occurrences
from citysim_app.world.daily import free_time
from citysim_app.world.economy import careers, firms, households, jobs, owners
from citysim_app.world.life import couples, departures, illness, letting
from citysim_app.world.lives import conditions
from citysim_app.world.money import ledger, prices
from citysim_app.world.residents import concerns, mood, needs, opinions, ties
from citysim_app.world.rules.lives import ROLES, Clause, clauses
from citysim_app.world.social import norms
from citysim_app.world.state.cast import Cast
from citysim_app.world.state.world import World

Effect = Callable[[World, Cast, Clause], object]
EFFECTS: dict[str, Effect] = {}
# These change what is between two people, so both must be in town.
OF_TWO = ("regard", "sour", "bond", "pay", "damages", "forgive_rent", "pair", "part", "hire")
SOURED_TIE = 300


def effect(name: str) -> Callable[[Effect], Effect]:
    return lambda function: EFFECTS.setdefault(name, function)


def apply(world: World, text: str, cast: Cast) -> None:
    for clause in clauses(text):
        _apply(world, clause, cast)


def apply_each(world: World, texts: list[str], cast: Cast) -> None:
    """Each row has effects of its own, in its own order. Those that are alike are done together."""
    alike: dict[tuple[int, Clause], list[int]] = {}
    for row, text in enumerate(texts):
        for step in enumerate(clauses(text)):
            alike.setdefault(step, []).append(row)
    for (_, clause), rows in sorted(alike.items()):
        _apply(world, clause, cast[np.array(rows)])


def _apply(world: World, clause: Clause, cast: Cast) -> None:
    cast, present = cast.seen_as(clause.roles), world.people.present
    able = (cast.one != NOBODY) & present[cast.one] & first_occurrences(cast.one)
    if clause.name in OF_TWO:
        able &= (cast.other != NOBODY) & present[cast.other] & (cast.one != cast.other)
    if able.any():
        EFFECTS[clause.name](world, cast[able], clause)


def concern_cast(world: World, kind: int, cast: Cast, clause: Clause) -> Cast:
    """A sum or a detail carries over to a concern that is about the same sort of thing."""
    entry = world.rules.concerns[kind]
    sorts = world.rules.lives.sorts[cast.concern]
    what = np.where(sorts == entry.about, cast.what, concerns.draw_what(world, entry, cast.one))
    return cast.but(what=what, **dict.fromkeys(ROLES[max(clause.written, 1) :], NOBODY))


@effect("concern")
def _concern(world: World, cast: Cast, clause: Clause) -> None:
    key, _, detail = clause.key.partition(" over ")
    kind = world.rules.lives.concern_ids[key]
    cast = concern_cast(world, kind, cast, clause)
    concerns.begin(world, kind, cast.but(what=world.rules.lives.detail_ids[detail]) if detail else cast)


@effect("end")
def _end(world: World, cast: Cast, clause: Clause) -> None:
    kind = world.rules.lives.concern_ids[clause.key]
    about = cast.other if clause.written > 1 else None
    row, slot = np.nonzero(concerns.holding(world, cast.one, kind, about))
    concerns.end(world, cast.one[row], slot)


@effect("progress")
def _progress(world: World, cast: Cast, clause: Clause) -> None:
    table = world.concerns
    row, slot = np.nonzero(table.kind[cast.one] == cast.concern[:, None])
    where = cast.one[row], slot
    table.progress[where] = np.clip(table.progress[where] + (clause.amount or 1), 0, 100)


@effect("regard")
def _regard(world: World, cast: Cast, clause: Clause) -> None:
    ties.warm(world, cast.one, cast.other, clause.amount)


@effect("sour")
def _sour(world: World, cast: Cast, clause: Clause) -> None:
    """However fond they were, their liking is now no more than this."""
    ties.strengthen(world, cast.one, cast.other, SOURED_TIE)
    liking = (world.ties.liking[cast.one] * (world.ties.other[cast.one] == cast.other[:, None])).sum(axis=1)
    ties.warm(world, cast.one, cast.other, np.minimum(clause.amount - liking, 0))


@effect("bond")
def _bond(world: World, cast: Cast, clause: Clause) -> None:
    ties.strengthen(world, cast.one, cast.other, clause.amount)
    for residents in (cast.one, cast.other):
        needs.satisfy(world, residents, "company", 10)


@effect("feel")
def _feel(world: World, cast: Cast, clause: Clause) -> None:
    mood.feel(world, cast.one, clause.key, cast.other)


@effect("standing")
def _standing(world: World, cast: Cast, clause: Clause) -> None:
    norms.change_standing(world, cast.one, clause.amount)


@effect("opinion")
def _opinion(world: World, cast: Cast, clause: Clause) -> None:
    opinions.move(world, cast.one, world.rules.topic_ids[clause.key], clause.amount)


def _cents(cast: Cast, clause: Clause) -> Array:
    return 100 * (np.full(len(cast), clause.amount) if clause.amount else cast.what)


@effect("pay")
def _pay(world: World, cast: Cast, clause: Clause) -> None:
    """Dollars or, with no amount, the sum that it is about."""
    payees = world.households.account[world.people.household[cast.other]]
    households.pay_out(world, cast.one, payees, _cents(cast, clause))


@effect("damages")
def _damages(world: World, cast: Cast, clause: Clause) -> None:
    cents = np.full(len(cast), world.rules.constants.damages_cents * (clause.amount or 100) // 100)
    households.pay_out(world, cast.one, world.households.account[world.people.household[cast.other]], cents)


@effect("spend")
def _spend(world: World, cast: Cast, clause: Clause) -> None:
    households.pay_out(world, cast.one, np.full(len(cast), ledger.OUTSIDE), _cents(cast, clause))


@effect("earn")
def _earn(world: World, cast: Cast, clause: Clause) -> None:
    accounts = world.households.account[world.people.household[cast.one]]
    ledger.pay(world, ledger.OUTSIDE, accounts, _cents(cast, clause))


@effect("forgive_rent")
def _forgive_rent(world: World, cast: Cast, clause: Clause) -> None:
    theirs = world.premises.owner[world.people.home[cast.other]] == cast.one
    world.households.arrears_cents[world.people.household[cast.other[theirs]]] = 0


@effect("lower_rent")
def _lower_rent(world: World, cast: Cast, clause: Clause) -> None:
    home = np.unique(world.people.home[cast.one])
    world.premises.price_cents[home] -= world.premises.price_cents[home] * clause.amount // 100


@effect("house_hunt")
def _house_hunt(world: World, cast: Cast, clause: Clause) -> None:
    letting.look_around(world, np.unique(world.households.head[world.people.household[cast.one]]))


@effect("pair")
def _pair(world: World, cast: Cast, clause: Clause) -> None:
    for pair in np.stack([cast.one, cast.other], axis=1):
        couples.pair_up(world, pair)


@effect("part")
def _part(world: World, cast: Cast, clause: Clause) -> None:
    """It is `one` who moves out."""
    for leaver, other in zip(cast.one.tolist(), cast.other.tolist(), strict=True):
        couples.part(world, leaver, other)


@effect("job_loss")
def _job_loss(world: World, cast: Cast, clause: Clause) -> None:
    jobs.dismiss(world, cast.one)


@effect("job_hunt")
def _job_hunt(world: World, cast: Cast, clause: Clause) -> None:
    jobs.make_offers(world, np.intersect1d(cast.one, jobs.unemployed(world)), 60)


@effect("hire")
def _hire(world: World, cast: Cast, clause: Clause) -> None:
    careers.take_on(world, cast.other, owners.firm_of(world, cast.one))


@effect("promote")
def _promote(world: World, cast: Cast, clause: Clause) -> None:
    careers.promote(world, cast.one)


@effect("skill")
def _skill(world: World, cast: Cast, clause: Clause) -> None:
    skill = world.careers.skill
    skill[cast.one] = np.clip(
        skill[cast.one] + clause.amount * prices.SKILL_POINT, 0, 100 * prices.SKILL_POINT
    )


@effect("days_off")
def _days_off(world: World, cast: Cast, clause: Clause) -> None:
    off = world.routines.off_until_tick
    off[cast.one] = np.maximum(off[cast.one], world.tick + clause.amount * 24 * 60)
    free_time.knock_off(world, cast.one)


@effect("health")
def _health(world: World, cast: Cast, clause: Clause) -> None:
    world.health.points[cast.one] = np.clip(world.health.points[cast.one] + clause.amount, 1, 100)


@effect("nurse")
def _nurse(world: World, cast: Cast, clause: Clause) -> None:
    illness.shorten(world, cast.one, clause.amount)


@effect("take_over")
def _take_over(world: World, cast: Cast, clause: Clause) -> None:
    for buyer, place in zip(cast.one.tolist(), conditions.premises(world, cast).tolist(), strict=True):
        if place != NOWHERE:
            owners.take_over(world, buyer, place)
            if world.premises.owner[place] == buyer:
                careers.work_for_oneself(world, buyer, place)


@effect("invest")
def _invest(world: World, cast: Cast, clause: Clause) -> None:
    firm = owners.firm_of(world, cast.one)
    cast, firm = cast[firm != NOWHERE], firm[firm != NOWHERE]
    households.pay_out(world, cast.one, world.premises.account[firm], _cents(cast, clause))


@effect("close_firm")
def _close_firm(world: World, cast: Cast, clause: Clause) -> None:
    for firm, cause in zip(owners.firm_of(world, cast.one).tolist(), cast.cause.tolist(), strict=True):
        if firm != NOWHERE:
            firms.wind_up(world, firm, cause)


@effect("leave_town")
def _leave_town(world: World, cast: Cast, clause: Clause) -> None:
    leaving = np.isin(world.people.household, world.people.household[cast.one]) & world.people.present
    if leaving.sum() < len(world.living):
        departures.move_away(world, np.flatnonzero(leaving))
