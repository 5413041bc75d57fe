"""The labour market: vacancies, offers, the contest for the last post, and losing a job."""

import numpy as np

from citysim_app.world.core.arrays import NOTHING, NOWHERE, Array
from citysim_app.world.core.clock import DAY, HOUR
from citysim_app.world.daily import activities, schedules
from citysim_app.world.decisions import simple_kinds
from citysim_app.world.money import books, prices
from citysim_app.world.residents import memory, own_rows
from citysim_app.world.residents.experiences import experience
from citysim_app.world.rules.catalogue import ADULT_AGE, RETIREMENT_AGE
from citysim_app.world.space import places, walking
from citysim_app.world.state import wording
from citysim_app.world.state.city_tables import Illness
from citysim_app.world.state.world import World
from citysim_app.world.town import arbitration, seasons

TAKE, TURN_DOWN = range(2)
ADVERTS_READ, FEWEST_OFFERS_A_YEAR = 4, 2


def of_working_age(world: World) -> Array:
    """The labour force. Only a row in a people file, such as a student's, keeps someone out of it."""
    age, is_out = world.people.age, own_rows.seek_no_work(world) & (world.routines.workplace == NOWHERE)
    return np.flatnonzero(world.people.present & (age >= ADULT_AGE) & (age < RETIREMENT_AGE) & ~is_out)


def unemployed(world: World) -> Array:
    residents = of_working_age(world)
    return residents[world.routines.workplace[residents] == NOWHERE]


def unemployment_percent(world: World) -> int:
    return 100 * len(unemployed(world)) // max(len(of_working_age(world)), 1)


def vacancies(world: World) -> Array:
    table = world.places
    wanted = world.premises.staff_wanted - books.staff_counts(world)
    return np.maximum(np.minimum(wanted, table.capacity - table.members), 0) * table.standing


def dismiss(world: World, residents: Array, felt_as: str = "", cause: int = NOTHING) -> None:
    """From a job, or from school."""
    routines, memories = world.routines, world.memories
    residents = residents[routines.workplace[residents] != NOWHERE]
    if not len(residents):
        return
    place = routines.workplace[residents]
    activities.turn_out(world, residents[world.doing.place[residents] == place])
    np.subtract.at(world.places.members, place, 1)
    routines.job[residents], routines.workplace[residents] = NOTHING, NOWHERE
    routines.work_days[residents] = 0
    world.careers.jobless_since_tick[residents] = world.tick
    # A strike is against one firm, and does not follow them to the next.
    on_strike = residents[world.careers.striking_until_tick[residents] > world.tick]
    routines.off_until_tick[on_strike[world.health.stage[on_strike] != Illness.ILL]] = world.tick
    world.careers.striking_until_tick[on_strike] = 0
    schedules.set_nights(world, residents)
    # "My job is ..." must not outlast the job.
    row, slot = np.nonzero(memories.kind[residents] == memory.Kind.TOOK_A_JOB)
    at = residents[row], slot
    memories.kind[at] = memory.Kind.EXPERIENCED
    former_job = world.rules.experience_ids["former_job"]
    memories.subject[at] = former_job + memory.EXPERIENCE_KINDS * memories.subject[at]
    if felt_as:
        experience(world, residents, felt_as, place=place, cause=cause)


def cut_staff(world: World, employers: Array) -> None:
    """Down to the number wanted. Who stays is drawn by lot."""
    staff = prices.workers(world)
    staff = staff[np.isin(world.routines.workplace[staff], employers)]
    place = world.routines.workplace[staff]
    stays = arbitration.award(world, "last post", staff, place, world.premises.staff_wanted[place])
    dismiss(world, staff[stays == 0], "laid_off")


def job_for(world: World, residents: Array, employers: Array) -> Array:
    """One of the place's jobs that they have the skill for, or NOTHING. The same day gives the same one."""
    listed = schedules.jobs_by_kind(world)[world.places.kind[employers]]
    needs = np.array([job.skill for job in world.rules.jobs])[listed] * prices.SKILL_POINT
    able = (listed != NOTHING) & (needs <= world.careers.skill[residents, None])
    day = world.careers.jobless_since_tick[residents] // DAY
    turn = (residents + employers + day) % np.maximum(able.sum(axis=1), 1)
    job = listed[np.arange(len(residents)), (able.cumsum(axis=1) > turn[:, None]).argmax(axis=1)]
    return np.where(able.any(axis=1), job, NOTHING)


def _worth_cents(world: World, residents: Array, employers: Array) -> Array:
    job, cell = job_for(world, residents, employers), world.places.cell
    walk = walking.fewest_minutes(world, cell[world.people.home[residents]], cell[employers])
    can = (job != NOTHING) & (walk < HOUR) & places.reachable(world, residents, employers)
    wage = prices.wage_cents(world, residents, employers, job)
    return np.maximum(wage - world.rules.constants.commute_cents * walk, 1) * can


def make_offers(world: World, seekers: Array, minutes: int = simple_kinds.MINUTES_TO_DECIDE) -> None:
    """Each reads a few adverts near home, and is offered the best that they could do."""
    adverts = np.repeat(np.arange(len(world.places)), np.minimum(vacancies(world), 20))
    if not len(adverts) or not len(seekers):
        return
    read = places.some_near(world, "advert", seekers, adverts, ADVERTS_READ)
    worth = _worth_cents(world, seekers.repeat(ADVERTS_READ), read.ravel()).reshape(read.shape)
    found = worth.any(axis=1)
    simple_kinds.ask(world, JOB, seekers[found], read[found, worth[found].argmax(axis=1)], minutes)


def close_the_day(world: World) -> None:
    constants = world.rules.constants
    dismiss(world, world.by_chance("quit", prices.workers(world), constants.quits_per_million_days), "quit")
    # Where years are short, school leavers come and old hands retire sooner, and hiring must keep up.
    least = seasons.per_million_a_day(world, FEWEST_OFFERS_A_YEAR * 100)
    rate = max(constants.job_offers_per_million_days, least)
    make_offers(world, world.by_chance("job hunt", unemployed(world), rate))


def _weigh(world: World, residents: Array, employer: Array) -> simple_kinds.Weights:
    benefit = 100 * int(world.policies.value[world.rules.lever_ids["benefit"]]) + 1000
    free = (world.routines.workplace[residents] == NOWHERE) & (vacancies(world)[employer] > 0)
    return np.minimum(100 * _worth_cents(world, residents, employer) // benefit, 400) * free, 30


def _apply(world: World, residents: Array, action: Array, employer: Array) -> None:
    applicants, employer = residents[action == TAKE], employer[action == TAKE]
    hired = arbitration.award(world, "last job", applicants, employer, vacancies(world)[employer]) > 0
    job = job_for(world, applicants[hired], employer[hired])
    schedules.enrol(world, applicants[hired], employer[hired], job)
    experience(world, applicants[hired], "hired", place=employer[hired], what=job)
    experience(world, applicants[~hired], "job_went_elsewhere", place=employer[~hired])
    make_offers(world, applicants[~hired], 2 * HOUR)


_IDLE = simple_kinds.facet(
    "idle",
    ("a few days", "many weeks"),
    lambda world, residents, subjects: world.tick - world.careers.jobless_since_tick[residents] > 14 * DAY,
)
JOB = simple_kinds.register(
    "job", ("take the job", "turn the job down"), (_IDLE,), _weigh, _apply, about=wording.place_name
)
