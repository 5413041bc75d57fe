"""The people of a roster become a world's first residents."""

import numpy as np

from citysim_app.world.core import chance
from citysim_app.world.core.arrays import NOBODY, NOTHING, Array
from citysim_app.world.daily import schedules
from citysim_app.world.economy import households
from citysim_app.world.founding import lodging
from citysim_app.world.founding.roster import Roster
from citysim_app.world.life import population
from citysim_app.world.residents import fields, memory, ties
from citysim_app.world.rules.catalogue import ADULT_AGE, RETIREMENT_AGE, SCHOOL_AGE
from citysim_app.world.rules.rulebook import read_data
from citysim_app.world.state.world import World

OLDEST_GENERATED = 80
# A generated map has a few more than this for each resident that it is made for.
JOBS_PER_HUNDRED, DESKS_PER_HUNDRED = 57, 23
PAY_GRADES = 5


def ages(roster: Roster, seed: int) -> Array:
    known = roster.youngest_age != NOTHING
    youngest = np.where(known, roster.youngest_age, ADULT_AGE)
    oldest = np.where(known, roster.oldest_age, OLDEST_GENERATED)
    return youngest + chance.draw(seed, "age", np.arange(roster.count)) % (oldest - youngest + 1)


def _seeking_work(roster: Roster, seed: int) -> Array:
    age, income = ages(roster, seed), roster.yearly_income_cents
    seeking = chance.draw(seed, "seeking", np.arange(roster.count)) % 100 < schedules.EMPLOYED_PERCENT
    seeking = np.where(income == NOTHING, seeking, income > 0)
    seeking = np.where(roster.works == NOTHING, seeking, roster.works > 0)
    return seeking & (age >= ADULT_AGE) & (age < RETIREMENT_AGE)


def town_size(roster: Roster, seed: int) -> int:
    """How many ordinary residents a map must be made for, to have these people's beds, jobs and desks."""
    age = ages(roster, seed)
    workers, pupils = _seeking_work(roster, seed).sum(), ((age >= SCHOOL_AGE) & (age < ADULT_AGE)).sum()
    return int(max(roster.count, workers * 100 // JOBS_PER_HUNDRED, pupils * 100 // DESKS_PER_HUNDRED))


def settle(world: World, roster: Roster) -> Array:
    residents, people = world.add_residents(roster.count), world.people
    people.age[:], people.female[:] = ages(roster, world.seed), _sexes(world, roster)
    people.household[:], world.kin.partner[:] = lodging.households_of(world, roster)
    sizes = np.bincount(people.household)
    people.home[:] = lodging.homes_for(world, sizes)[people.household]
    world.places.members += np.bincount(people.home, minlength=len(world.places)).astype(np.int32)
    households.form(world, len(sizes))
    households.recount(world)
    find_parents(world, residents)
    population.give_names(world, residents, people.household)
    _take_names(world, roster)
    population.give_character(world, residents, roster.traits)

    order = np.argsort(people.household, kind="stable")
    for gap in range(1, int(sizes.max())):
        together = np.flatnonzero(people.household[order[gap:]] == people.household[order[:-gap]])
        one, other = order[together], order[together + gap]
        ties.bind(world, one, other, population.FAMILY_TIE, population.FAMILY_LIKING)
    memory.remember(world, residents, memory.Kind.MOVED_IN, 3, place=people.home)
    for each in roster.custom:
        terms = vars(each).copy()
        fields.write(world, terms.pop("name"), residents, terms.pop("values"), **terms)
    return residents


def usual_sexes() -> dict[str, int]:
    """By common given name: 1 for female."""
    decks = read_data("names")
    return dict.fromkeys(decks["male"], 0) | dict.fromkeys(decks["female"], 1)


def _sexes(world: World, roster: Roster) -> Array:
    """Where none is given, one that does not jar with a common given name."""
    female = world.draw("sex", np.arange(roster.count)) % 2
    if roster.given_name:
        female = np.array([*map(usual_sexes().get, roster.given_name, female.tolist())])
    return np.where(roster.female == NOTHING, female, roster.female)


def find_parents(world: World, residents: Array) -> None:
    """A household's first adult and their partner, of its children, if they are old enough."""
    age, children = world.people.age, residents[world.people.age[residents] < ADULT_AGE]
    head = world.households.head[world.people.household[children]]
    both = np.stack([head, world.kin.partner[head]], axis=1)
    world.kin.parents[children] = np.where(age[both] - age[children, None] >= ADULT_AGE, both, NOBODY)


def _take_names(world: World, roster: Roster) -> None:
    ids = {text: number for number, text in enumerate(world.names.text)}
    named = np.array([*map(bool, roster.given_name or [""] * roster.count)])
    if roster.given_name:
        given = filter(None, roster.given_name)
        world.people.given_name[named] = [ids.setdefault(text, len(ids)) for text in given]
    if roster.family_name:
        who = np.flatnonzero(named | [*map(bool, roster.family_name)]).tolist()
        world.people.family_name[who] = [ids.setdefault(roster.family_name[n], len(ids)) for n in who]
    new = [text for text, number in ids.items() if number >= len(world.names)]
    world.names.append(len(new), text=new)


def employ(world: World, roster: Roster) -> None:
    """Those whose job the town has get it while it is free. Higher incomes get the better paid others."""
    everyone, age = np.arange(roster.count), world.people.age
    workplace, job = schedules.posts(world)
    seeking, free = _seeking_work(roster, world.seed), np.ones(len(job), bool)

    def hire(people: Array, posts: Array) -> None:
        hired, opening = schedules.match(world, people, workplace[posts])
        schedules.enrol(world, hired, workplace[posts[opening]], job[posts[opening]])
        seeking[hired], free[posts[opening]] = False, False

    titles = np.array([entry.title for entry in world.rules.jobs], object)
    # A primary school teacher is a teacher.
    known_titles, stated = set(titles), [title.casefold() for title in roster.job or [""] * roster.count]
    wanted = np.array([text if text in known_titles else text.rpartition(" ")[2] for text in stated], object)
    for title in sorted(set(wanted).intersection(titles)):
        hire(np.flatnonzero(seeking & (wanted == title)), np.flatnonzero(free & (titles == title)[job]))

    people, chosen = schedules.match(world, everyone[seeking], workplace[free])
    posts, income = np.flatnonzero(free)[chosen], roster.yearly_income_cents[people]
    if (known := income[income != NOTHING]).size:
        income = np.where(income == NOTHING, known[world.draw("like whom", people) % len(known)], income)
    grades = PAY_GRADES if len(known) else 1
    pay = np.array([entry.pay for entry in world.rules.jobs])[job[posts]]
    people = people[np.lexsort((world.draw("grade", people), income))]
    posts = posts[np.argsort(pay, kind="stable")]
    for some, of_a_grade in zip(np.array_split(people, grades), np.array_split(posts, grades), strict=True):
        hire(some, np.sort(of_a_grade))
    schedules.enrol_pupils(world, everyone[(age >= SCHOOL_AGE) & (age < ADULT_AGE)])
    schedules.set_nights(world, everyone)
