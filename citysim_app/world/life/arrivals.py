"""New residents: babies, and people from out of town."""

import numpy as np

from citysim_app.world.core.arrays import NOBODY, Array
from citysim_app.world.core.clock import HOUR, PHASES
from citysim_app.world.daily import activities, schedules
from citysim_app.world.economy import homes, households, jobs, opening
from citysim_app.world.life import pasts, population
from citysim_app.world.residents import ties
from citysim_app.world.residents.experiences import experience
from citysim_app.world.rules.catalogue import ADULT_AGE, TRAITS
from citysim_app.world.rules.rulebook import read_data
from citysim_app.world.space import streets
from citysim_app.world.state import wording
from citysim_app.world.state.world import Source, World
from citysim_app.world.town import chronicle, policies

SKILL_AT_BIRTH = 1000


def _name_ids(world: World, deck: str, residents: Array) -> Array:
    ids = np.flatnonzero(np.isin(world.names.text, read_data("names")[deck]))
    return ids[world.draw(f"{deck} name", residents) % len(ids)]


def add(world: World, home: Array, household: Array, age: Array | int) -> Array:
    residents, people = world.add_residents(len(home)), world.people
    people.home[residents], people.household[residents], people.age[residents] = home, household, age
    people.female[residents] = female = world.draw("sex", residents) % 2 == 0
    hers, his = _name_ids(world, "female", residents), _name_ids(world, "male", residents)
    people.given_name[residents] = np.where(female, hers, his)
    people.family_name[residents] = _name_ids(world, "family", residents)
    population.give_character(world, residents)
    world.kin.came_tick[residents] = world.careers.jobless_since_tick[residents] = world.tick
    schedules.set_nights(world, residents)
    activities.add_members(world, home)
    households.recount(world)
    return residents


def _go_home(world: World, residents: Array, cells: Array) -> None:
    world.walks.cell[residents] = cells
    relax, soon = world.rules.pastime_ids["relax"], np.full(len(residents), world.tick + HOUR)
    activities.go_to_place(world, residents, relax, world.people.home[residents], soon, Source.HABIT)


def give_birth(world: World, mothers: Array) -> None:
    """One mother a home at most. Children take after their parents, and begin with their mother's ways."""
    people, partners = world.people, world.kin.partner[mothers]
    babies = add(world, people.home[mothers], people.household[mothers], 0)
    world.kin.parents[babies] = np.stack([mothers, partners], axis=1)
    world.kin.birthday[babies] = (world.town.year_phase[0] - 1) % PHASES
    world.careers.skill[babies], people.family_name[babies] = SKILL_AT_BIRTH, people.family_name[mothers]
    other = np.where(partners == NOBODY, mothers, partners)
    inherited = people.traits[mothers].astype(np.int64) + people.traits[other]
    luck = world.draw("own trait", babies[:, None] * len(TRAITS) + np.arange(len(TRAITS))) % 101
    people.traits[babies] = (inherited + 2 * luck) // 4
    world.manners.way[babies], world.manners.lapses[babies] = world.manners.way[mothers], 1
    experience(world, babies, "born", place=people.home[babies])
    for parents in (mothers, other):
        ties.bind(world, babies, parents.astype(np.int64), population.FAMILY_TIE, population.FAMILY_LIKING)
    for parents in (mothers, partners):
        experience(world, parents, "had_a_child", other=babies)
    _go_home(world, babies, world.places.cell[people.home[babies]])
    world.days.births[-1] += len(babies)
    for baby, mother in zip(babies.tolist(), mothers.tolist(), strict=True):
        text = f"{wording.full_name(world, mother)} has had a baby, {wording.given_name(world, baby)}."
        chronicle.note(world, "birth", text, int(people.home[baby]), baby)


def welcome(world: World, count: int) -> Array:
    """Single adults, as many as there are beds for."""
    beds = np.repeat(np.arange(len(world.places)), homes.free_beds(world))
    beds = beds[np.argsort(world.draw("newcomer's bed", np.arange(len(beds))), kind="stable")]
    home = beds[:count]
    if not len(home):
        return home
    ids = world.population + np.arange(len(home))
    residents = add(world, home, households.form(world, len(home)), 19 + world.draw("age", ids) % 24)
    pasts.for_newcomers(world, residents)
    come_to_town(world, residents)
    return residents


def come_to_town(world: World, residents: Array) -> None:
    """Those just added, with households of their own, bring some savings and walk to their homes."""
    age, home = world.people.age[residents].astype(np.int64), world.people.home[residents]
    grown = 1200 + world.draw("skill", residents) % 6500
    so_far = grown * np.minimum(age, ADULT_AGE) // ADULT_AGE
    world.careers.skill[residents] = np.maximum(so_far, SKILL_AT_BIRTH)
    new = np.unique(world.people.household[residents])
    income_a_head = 100 * policies.value(world, "benefit") + 1000
    opening.endow(world, new, income_a_head * world.households.size[new].astype(np.int64))
    experience(world, residents, "arrived", place=home)
    graph = streets.of(world)
    _go_home(world, residents, graph.junction_cell[graph.junction[world.places.cell[home]]])
    world.days.arrivals[-1] += len(residents)
    for resident in residents.tolist():
        text = f"{wording.full_name(world, resident)} has moved to town."
        chronicle.note(world, "arrival", text, int(world.people.home[resident]), resident)


def draw_workers(world: World) -> None:
    unfilled = np.arange(max(int(jobs.vacancies(world).sum()) - len(jobs.unemployed(world)) // 2, 0))
    rate = world.rules.constants.drawn_to_town_percent * 10_000
    if count := len(world.by_chance("drawn to town", unfilled, rate)):
        welcome(world, count)
