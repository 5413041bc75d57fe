"""Getting on at work: who is whose boss, being taken on in person, and the next job up."""

import numpy as np

from citysim_app.world.core.arrays import NOBODY, NOTHING, NOWHERE, Array, first_occurrences
from citysim_app.world.daily import schedules
from citysim_app.world.economy import jobs
from citysim_app.world.money import prices
from citysim_app.world.rules.catalogue import ADULT_AGE, RETIREMENT_AGE
from citysim_app.world.space import places
from citysim_app.world.state.world import World

# Of skill, what can be learned in the new job itself.
STRETCH_POINTS = 10
FIRMS_CALLED_ON = 4


def boss_of(world: World, residents: Array) -> Array:
    """The firm's owner or, where the town is the employer, its most skilled worker there."""
    workplace = world.routines.workplace
    place = workplace[residents]
    boss = np.where(place == NOWHERE, NOBODY, world.premises.owner[place]).astype(np.int64)
    if (public := (place != NOWHERE) & (boss == NOBODY)).any():
        wanted = np.zeros(len(world.places) + 1, bool)
        wanted[place[public]] = True
        staff = np.flatnonzero(wanted[workplace] & (world.people.age >= ADULT_AGE))
        staff = staff[np.argsort(world.careers.skill[staff], kind="stable")]
        head = np.full(len(world.places), NOBODY)
        head[workplace[staff]] = staff
        boss[public] = head[place[public]]
    return np.where(boss == residents, NOBODY, boss)


def firms_near(world: World, residents: Array, firms: Array) -> Array:
    return places.some_near(world, "asking for work", residents, firms, FIRMS_CALLED_ON)


def next_job(world: World, residents: Array) -> Array:
    """The least step up in pay where they work that is within their reach, or NOTHING."""
    job, entries = world.routines.job[residents], world.rules.jobs
    listed = schedules.jobs_by_kind(world)[world.places.kind[world.routines.workplace[residents]]]
    pay, skill = np.array([(entry.pay, entry.skill) for entry in entries]).T
    within_reach = (skill[listed] - STRETCH_POINTS) * prices.SKILL_POINT <= world.careers.skill[
        residents, None
    ]
    grown = (job != NOTHING) & (world.people.age[residents] >= ADULT_AGE)
    better = (listed != NOTHING) & (pay[listed] > pay[job, None]) & within_reach & grown[:, None]
    nearest = np.where(better, pay[listed], pay.max() + 1).argmin(axis=1)
    return np.where(better.any(axis=1), listed[np.arange(len(residents)), nearest], NOTHING)


def promote(world: World, residents: Array) -> None:
    job = next_job(world, residents)
    residents, job = residents[job != NOTHING], job[job != NOTHING]
    workplace = world.routines.workplace[residents]
    needed = np.array([entry.skill for entry in world.rules.jobs])[job] * prices.SKILL_POINT
    world.careers.skill[residents] = np.maximum(world.careers.skill[residents], needed)
    jobs.dismiss(world, residents)
    schedules.enrol(world, residents, workplace, job)


def take_on(world: World, residents: Array, firms: Array) -> None:
    job = jobs.job_for(world, residents, firms)
    can = (firms != NOWHERE) & (job != NOTHING) & (jobs.vacancies(world)[firms] > 0)
    can &= first_occurrences(firms) & (world.routines.workplace[residents] == NOWHERE)
    schedules.enrol(world, residents[can], firms[can], job[can])


def work_for_oneself(world: World, owner: int, firm: int) -> None:
    """They give up any other job, if there is one here that they can do and room for them."""
    one, place, table = np.array([owner]), np.array([firm]), world.places
    job = jobs.job_for(world, one, place)
    has_room = table.members[firm] < table.capacity[firm] and world.routines.workplace[owner] != firm
    if has_room and job[0] != NOTHING and world.people.age[owner] < RETIREMENT_AGE:
        jobs.dismiss(world, one)
        schedules.enrol(world, one, place, job)
