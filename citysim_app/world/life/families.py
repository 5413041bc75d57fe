"""Growing up, having children and retiring."""

import numpy as np

from citysim_app.world.core import clock
from citysim_app.world.core.arrays import NEVER, NOBODY, Array, first_occurrences
from citysim_app.world.daily import schedules
from citysim_app.world.decisions import simple_kinds
from citysim_app.world.economy import households, jobs
from citysim_app.world.life import arrivals, couples
from citysim_app.world.residents.experiences import experience
from citysim_app.world.rules.catalogue import ADULT_AGE, RETIREMENT_AGE
from citysim_app.world.state.world import World
from citysim_app.world.town import seasons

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
    couples.close_the_day(world)
    paired = adults[kin.partner[adults] != NOBODY]
    apart = people.household[paired] != people.household[kin.partner[paired]]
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


_CHILDREN = simple_kinds.facet(
    "children",
    ("no children", "one child", "several children"),
    lambda world, women, subjects: np.minimum(_children(world, women, subjects), 2),
)
CHILD = simple_kinds.register("child", ("have a baby", "wait"), (_CHILDREN,), _weigh_child, _apply_child)
