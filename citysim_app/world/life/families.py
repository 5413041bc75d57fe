"""Growing up, pairing up, having children and retiring. Only adults court, and never close kin."""

import numpy as np

from citysim_app.world.core import clock
from citysim_app.world.core.arrays import NEVER, NOBODY, NOWHERE, Array, first_occurrences
from citysim_app.world.daily import schedules
from citysim_app.world.decisions import simple_kinds
from citysim_app.world.economy import homes, households, jobs
from citysim_app.world.life import arrivals
from citysim_app.world.life.population import FAMILY_LIKING, FAMILY_TIE
from citysim_app.world.residents import own_rows, ties
from citysim_app.world.residents.experiences import experience
from citysim_app.world.rules.rulebook import ADULT_AGE, RETIREMENT_AGE
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.town import chronicle, seasons

YES, NO = range(2)
MOTHERS_AGES = (20, 42)


def grow_older(world: World, residents: Array) -> None:
    age = world.people.age
    age[residents] += 1
    grown, retiring = residents[age[residents] == ADULT_AGE], residents[age[residents] >= RETIREMENT_AGE]
    jobs.dismiss(world, grown)
    jobs.dismiss(world, retiring, "retired")
    if len(grown):
        experience(world, grown, "came_of_age")
        world.careers.jobless_since_tick[grown] = world.tick
        schedules.set_nights(world, grown)
        households.set_up_alone(world, grown, world.rules.constants.coming_of_age_gift_percent)


def _line(world: World, residents: Array) -> Array:
    """Themselves, their parents and their grandparents, along a last axis."""
    parents = world.kin.parents[residents]
    grandparents = np.where(parents[..., None] == NOBODY, NOBODY, world.kin.parents[parents])
    return np.concatenate([residents[..., None], parents, grandparents.reshape(*residents.shape, 4)], axis=-1)


def could_pair(world: World, one: Array, other: Array) -> Array:
    people, single = world.people, (world.kin.partner == NOBODY) & ~own_rows.married(world)
    one, other = np.broadcast_arrays(one, other)
    free = single & people.present & (people.age >= ADULT_AGE)
    same_sex = people.female[one] == people.female[other]
    drawn = [
        (world.draw_for_life("orientation", who) % 100 < world.rules.constants.same_sex_percent) == same_sex
        for who in (one, other)
    ]
    ours, theirs = _line(world, one)[..., None], _line(world, other)[..., None, :]
    related = ((ours == theirs) & (ours != NOBODY)).any(axis=(-1, -2))
    near_in_age = np.abs(people.age[one] - people.age[other]) <= world.rules.constants.largest_age_gap
    return (other != NOBODY) & free[one] & free[other] & drawn[0] & drawn[1] & near_in_age & ~related


def _court(world: World) -> None:
    adults, rate = world.adults, seasons.per_million_a_day(world, world.rules.constants.courtship_percent)
    suitors = world.by_chance("courtship", adults[world.kin.partner[adults] == NOBODY], rate)
    known = world.ties.other[suitors].astype(np.int64)
    fondness = world.ties.strength[suitors].astype(np.int64) * (world.ties.liking[suitors] >= 0)
    fondness *= could_pair(world, suitors[:, None], known)
    found = fondness.any(axis=1)
    simple_kinds.ask(world, ROMANCE, known[found, fondness[found].argmax(axis=1)], suitors[found])


def _weigh_romance(world: World, residents: Array, suitor: Array) -> simple_kinds.Weights:
    by_standing = np.array([60, 200, 5])[ties.standing(world, residents, suitor)]
    return by_standing * could_pair(world, residents, suitor), 70


def _apply_romance(world: World, residents: Array, action: Array, suitor: Array) -> None:
    unwilling, rebuffed = residents[action == NO], suitor[action == NO]
    experience(world, rebuffed, "rebuffed", other=unwilling)
    chronicle.note_pairs(world, "rebuff", "{one} has turned {other} down.", unwilling, rebuffed)
    for pair in np.stack([residents, suitor], axis=1)[action == YES]:
        if (world.kin.partner[pair] == NOBODY).all():
            world.kin.partner[pair] = pair[::-1]
            ties.bind(world, pair[:1], pair[1:], FAMILY_TIE, FAMILY_LIKING)
            experience(world, pair, "paired", other=pair[::-1])
            chronicle.note_pairs(world, "couple", "{one} and {other} are a couple.", pair[:1], pair[1:])
            _move_in_together(world, pair)


def _move_in_together(world: World, pair: Array) -> None:
    """In either's home or a new one. With no room anywhere, they try again later."""
    household, home = world.people.household[pair], world.people.home[pair]
    size, free = world.households.size[household], homes.free_beds(world)
    if home[0] != home[1]:
        if (hosts := np.flatnonzero(free[home] >= size[::-1])).size:
            homes.move(world, household[1 - hosts[:1]], home[hosts[:1]])
        elif (found := homes.view(world, pair[:1], size.sum(keepdims=True)))[0] not in (NOWHERE, home[1]):
            homes.move(world, household, found.repeat(2))
        else:
            return
    households.merge(world, int(household.max()), int(household.min()))


def _children(world: World, mothers: Array, subjects: Array) -> Array:
    parents = world.kin.parents[world.living].ravel()
    return np.bincount(parents[parents != NOBODY], minlength=world.population)[mothers]


def _weigh_child(world: World, women: Array, subjects: Array) -> simple_kinds.Weights:
    home, children = world.people.home[women], _children(world, women, women)
    can = (world.kin.partner[women] != NOBODY) & (world.kin.due_tick[women] == NEVER)
    can &= children < world.rules.constants.most_children
    # A cot can go in a full house, but not in one that is already crowded.
    room = world.places.members[home] <= world.places.beds[home]
    return 200 // (1 + children**2 // 2) * (can & room), 100


def _apply_child(world: World, women: Array, action: Array, subjects: Array) -> None:
    nine_months = world.rules.constants.days_per_year * clock.DAY * 3 // 4
    world.kin.due_tick[women[action == YES]] = world.tick + nine_months


def close_the_day(world: World) -> None:
    people, kin, adults = world.people, world.kin, world.adults
    _court(world)
    paired = adults[kin.partner[adults] != NOBODY]
    apart = people.household[paired] != people.household[kin.partner[paired]]
    tries_today = (paired + clock.day_number(world.tick)) % 4 == 0
    for resident in paired[apart & (paired < kin.partner[paired]) & tries_today]:
        _move_in_together(world, np.array([resident, kin.partner[resident]]))
    of_age = np.clip(people.age[paired], *MOTHERS_AGES) == people.age[paired]
    women = paired[~apart & people.female[paired] & of_age]
    rate = seasons.per_million_a_day(world, world.rules.constants.family_thoughts_percent)
    simple_kinds.ask(world, CHILD, world.by_chance("family", women, rate))

    due = np.flatnonzero(kin.due_tick <= world.tick)
    home, table = people.home[due], world.places
    has_room = (table.members[home] < table.spot_count[home]) & (table.shut_until_tick[home] <= world.tick)
    due = due[first_occurrences(home) & has_room]
    if len(due):
        kin.due_tick[due] = NEVER
        arrivals.give_birth(world, due)


_SUITOR = simple_kinds.facet("asker", ties.STANDING_WORDS, ties.standing)
_CHILDREN = simple_kinds.facet(
    "children",
    ("no children", "one child", "several children"),
    lambda world, women, subjects: np.minimum(_children(world, women, subjects), 2),
)
ROMANCE = simple_kinds.register(
    "romance", ("say yes", "say no"), (_SUITOR,), _weigh_romance, _apply_romance, about=wording.full_name
)
CHILD = simple_kinds.register("child", ("have a baby", "wait"), (_CHILDREN,), _weigh_child, _apply_child)
