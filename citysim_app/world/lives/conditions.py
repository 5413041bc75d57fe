"""What the catalogue can ask about those in a matter, and how the answers weigh an option."""

from collections.abc import Callable
from functools import partial

import numpy as np

from citysim_app.world.core.arrays import NOBODY, NOTHING, NOWHERE, Array
from citysim_app.world.core.compiled import for_each
from citysim_app.world.economy import careers, households, jobs, owners
from citysim_app.world.life import couples
from citysim_app.world.money import prices
from citysim_app.world.residents import concerns, mood, ties
from citysim_app.world.rules.catalogue import ADULT_AGE, RETIREMENT_AGE, TRAITS, Trait
from citysim_app.world.rules.lives import Clause, Weighed, clauses
from citysim_app.world.social import heeding
from citysim_app.world.space import places
from citysim_app.world.state.cast import Cast
from citysim_app.world.state.city_tables import Illness
from citysim_app.world.state.world import World

Test = Callable[[World, Cast], Array]
# Each reason for or against counts this many halves.
REASON_HALVES = 5
MARKED_TRAIT, LIKING, FONDNESS = 8, 12, 40
POOR_DAYS, RICH_DAYS, ARREARS_DAYS = 25, 90, 14


def _trait(name: Trait, sign: int, world: World, cast: Cast) -> Array:
    return sign * (world.people.traits[cast.one, TRAITS.index(name)].astype(np.int64) - 50) >= MARKED_TRAIT


def _liking(world: World, cast: Cast) -> Array:
    return (world.ties.liking[cast.one] * (world.ties.other[cast.one] == cast.other[:, None])).sum(axis=1)


def _savings(world: World, cast: Cast) -> Array:
    return households.savings_cents(world, world.people.household[cast.one])


def _is_parent(world: World, parents: Array, children: Array) -> Array:
    return (world.kin.parents[children] == parents[:, None]).any(axis=1)


def _kin(world: World, cast: Cast) -> Array:
    return _is_parent(world, cast.one, cast.other) | _is_parent(world, cast.other, cast.one)


def _colleagues(world: World, cast: Cast) -> Array:
    workplace = world.routines.workplace
    return (workplace[cast.one] == workplace[cast.other]) & (workplace[cast.one] != NOWHERE)


@for_each
def is_up_and_about(world: World, who: int) -> bool:
    doing = world.doing
    settled = doing.place[who] != NOWHERE and not doing.travelling[who]
    return settled and not world.rules.pastime_columns.asleep[doing.pastime[who]]


@for_each
def are_together(world: World, one: int, other: int) -> bool:
    same_place = world.doing.place[one] == world.doing.place[other]
    return same_place and is_up_and_about(world, one) and is_up_and_about(world, other)


def _in_arrears(world: World, cast: Cast) -> Array:
    household = world.people.household[cast.one]
    return world.households.arrears_cents[household] > ARREARS_DAYS * prices.rent_due_cents(world, household)


def _failing(world: World, cast: Cast) -> Array:
    firm = owners.firm_of(world, cast.one)
    return (firm != NOWHERE) & (world.premises.profit_cents[firm].sum(axis=1) < 0)


def _hiring(world: World, cast: Cast) -> Array:
    firm = owners.firm_of(world, cast.one)
    has_post = (firm != NOWHERE) & (jobs.vacancies(world)[firm] > 0)
    return has_post & (jobs.job_for(world, cast.other, firm) != NOTHING)


def _jobless(world: World, cast: Cast) -> Array:
    age = world.people.age[cast.one]
    return (world.routines.workplace[cast.one] == NOWHERE) & (age >= ADULT_AGE) & (age < RETIREMENT_AGE)


def premises(world: World, cast: Cast) -> Array:
    """The nearest place of the kind that goes with the detail, as a bakery with the dream of one."""
    found = np.full(len(cast), NOWHERE)
    for what in np.unique(cast.what).tolist():
        if kind := world.rules.details[what % len(world.rules.details)].at:
            rows = cast.what == what
            found[rows] = places.nearby(world, kind)[world.people.home[cast.one[rows]], 0]
    return found


def _to_let(world: World, cast: Cast) -> Array:
    place = premises(world, cast)
    return (place != NOWHERE) & owners.is_vacant(world, place)


def _can_buy(world: World, cast: Cast) -> Array:
    place = premises(world, cast)
    return (place != NOWHERE) & (2 * _savings(world, cast) >= owners.asking_price_cents(world, place))


def _chemistry(world: World, cast: Cast) -> Array:
    """Half of all pairs have it, for life, and neither knows until they try."""
    pair = np.minimum(cast.one, cast.other) << 32 | np.maximum(cast.one, cast.other)
    return world.draw_for_life("chemistry", pair) % 2 == 0


def _ready(world: World, cast: Cast) -> Array:
    return cast.progress >= concerns.hurried(world, world.rules.lives.steps[cast.concern])


def _can_leave(world: World, cast: Cast) -> Array:
    alone = world.households.size[world.people.household[cast.one]] == 1
    return alone & (world.kin.partner[cast.one] == NOBODY) & (world.town.mayor[0] != cast.one)


OF_ONE: dict[str, Test] = {
    "sociable": partial(_trait, "sociable", 1),
    "shy": partial(_trait, "sociable", -1),
    "curious": partial(_trait, "curious", 1),
    "diligent": partial(_trait, "diligent", 1),
    "easygoing": partial(_trait, "diligent", -1),
    "anxious": partial(_trait, "anxious", 1),
    "calm": partial(_trait, "anxious", -1),
    "active": partial(_trait, "active", 1),
    "present": lambda world, cast: world.people.present[cast.one],
    "adult": lambda world, cast: world.people.age[cast.one] >= ADULT_AGE,
    "old": lambda world, cast: world.people.age[cast.one] >= RETIREMENT_AGE,
    "single": lambda world, cast: world.kin.partner[cast.one] == NOBODY,
    "happy": lambda world, cast: mood.points(world, cast.one) >= 10,
    "unhappy": lambda world, cast: mood.points(world, cast.one) <= -10,
    "ill": lambda world, cast: world.health.stage[cast.one] == Illness.ILL,
    "poor": lambda world, cast: households.days_in_hand(world, cast.one) < POOR_DAYS,
    "rich": lambda world, cast: households.days_in_hand(world, cast.one) >= RICH_DAYS,
    "can_pay": lambda world, cast: _savings(world, cast) >= 200 * cast.what,
    "in_arrears": _in_arrears,
    "employed": lambda world, cast: world.routines.workplace[cast.one] != NOWHERE,
    "pupil": lambda world, cast: world.routines.job[cast.one] == world.rules.job_ids["pupil"],
    "jobless": _jobless,
    "promotable": lambda world, cast: careers.next_job(world, cast.one) != NOTHING,
    "owner": lambda world, cast: owners.firm_of(world, cast.one) != NOWHERE,
    "failing": _failing,
    "mayor": lambda world, cast: world.town.mayor[0] == cast.one,
    "respected": lambda world, cast: world.civics.standing[cast.one] > 52,
    "can_leave": _can_leave,
    "can_buy": _can_buy,
    "to_let": _to_let,
    "ready": _ready,
    "begun": lambda world, cast: cast.progress > 0,
}
OF_TWO: dict[str, Test] = {
    "is": lambda world, cast: cast.one == cast.other,
    "together": lambda world, cast: are_together(world, cast.one, cast.other),
    "friends": lambda world, cast: ties.standing(world, cast.one, cast.other) == ties.FRIEND,
    "knows": lambda world, cast: (world.ties.other[cast.one] == cast.other[:, None]).any(axis=1),
    "likes": lambda world, cast: _liking(world, cast) >= LIKING,
    "fond": lambda world, cast: _liking(world, cast) >= FONDNESS,
    "dislikes": lambda world, cast: _liking(world, cast) <= ties.SOURED,
    "partners": lambda world, cast: world.kin.partner[cast.one] == cast.other,
    "kin": _kin,
    "related": lambda world, cast: couples.are_related(world, cast.one, cast.other),
    "parent": lambda world, cast: _is_parent(world, cast.one, cast.other),
    "housemates": lambda world, cast: ties.live_together(world, cast.one, cast.other),
    "colleagues": _colleagues,
    "manages": lambda world, cast: careers.boss_of(world, cast.other) == cast.one,
    "hiring": _hiring,
    "outranks": lambda world, cast: world.civics.standing[cast.one] > world.civics.standing[cast.other],
    "suited": lambda world, cast: couples.are_suited(world, cast.one, cast.other),
    "could_pair": lambda world, cast: couples.could_pair(world, cast.one, cast.other),
    "chemistry": _chemistry,
    "shuns": lambda world, cast: heeding.shun(world, cast.one, cast.other),
}
# These name a concern: `has one feud`, `minds one feud other`.
OF_CONCERNS = ("has", "minds")


def _holds(world: World, clause: Clause, cast: Cast) -> Array:
    """Nothing is true of nobody."""
    cast = cast.seen_as(clause.roles)
    if clause.name in OF_CONCERNS:
        about = cast.other if clause.name == "minds" else None
        found = concerns.holding(world, cast.one, world.rules.lives.concern_ids[clause.key], about).any(
            axis=1
        )
    elif clause.name in OF_ONE:
        found = OF_ONE[clause.name](world, cast)
    else:
        found = OF_TWO[clause.name](world, cast) & (cast.other != NOBODY)
    return (found & (cast.one != NOBODY)) != clause.negated


def mentions(clause: Clause, role: str) -> bool:
    return role in clause.roles[: 1 + (clause.name in OF_TWO or clause.name == "minds")]


def all_hold(world: World, conditions: tuple[Clause, ...], cast: Cast) -> Array:
    found = np.ones(len(cast), bool)
    for clause in conditions:
        if not found.any():
            break
        found &= _holds(world, clause, cast)
    return found


def hold(world: World, text: str, cast: Cast) -> Array:
    return all_hold(world, clauses(text), cast)


def weigh(world: World, option: Weighed, cast: Cast) -> Array:
    allowed = hold(world, option.needs, cast)
    weight = np.full(len(cast), 64 * option.weight)
    if allowed.any():
        for clause in clauses(option.more):
            weight = np.where(_holds(world, clause, cast), weight * REASON_HALVES // 2, weight)
        for clause in clauses(option.less):
            weight = np.where(_holds(world, clause, cast), weight * 2 // REASON_HALVES + 1, weight)
    return weight * allowed
