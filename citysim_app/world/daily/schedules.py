"""Who works or studies where and when, and when each resident sleeps."""

import numpy as np

from citysim_app.world.core.arrays import NOTHING, NOWHERE, Array
from citysim_app.world.core.clock import DAY, HOUR
from citysim_app.world.daily import activities
from citysim_app.world.residents import memory
from citysim_app.world.rules.catalogue import ADULT_AGE, EVERY_DAY, MONDAY_TO_FRIDAY, RETIREMENT_AGE
from citysim_app.world.space import places
from citysim_app.world.space.places import position_along_town
from citysim_app.world.state.world import World

EMPLOYED_PERCENT = 94
MINUTES_TO_GET_READY = 75
MINUTES_TO_WIND_DOWN = 50
# Staff who come early should find the door open.
DOORS_OPEN_EARLY_MINUTES = 30


def match(world: World, people: Array, openings: Array) -> tuple[Array, Array]:
    """Pair people with openings (a place each) near their homes. Returns (people, index into openings)."""
    rank_in_place = np.arange(len(openings)) - np.searchsorted(openings, openings)
    share_filled = rank_in_place * 1000 // np.bincount(openings, minlength=1)[openings]
    count = min(len(people), len(openings))
    # With more openings than people, every place fills the same share of its own.
    filled = np.lexsort((world.draw("opening", np.arange(len(openings))), share_filled))[:count]
    people = people[np.argsort(world.draw("hired", people), kind="stable")[:count]]
    living = position_along_town(world, world.places.cell[world.people.home[people]])
    living += world.draw("commute", people) % 64
    working = position_along_town(world, world.places.cell[openings[filled]])
    return people[np.argsort(living, kind="stable")], filled[np.argsort(working, kind="stable")]


def enrol(world: World, residents: Array, workplace: Array, job: Array) -> None:
    routines, table = world.routines, world.places
    hours = np.array([(entry.starts, entry.minutes, entry.lunch_minutes) for entry in world.rules.jobs])
    start, minutes, lunch = hours[job].T
    # A map may give a place other hours than its kind's; the shift is then moved or cut to fit.
    opens, span = table.opens_minute[workplace], table.open_minutes[workplace]
    margin = np.minimum(DOORS_OPEN_EARLY_MINUTES, span // 4)
    always_open = (span == DAY) & (table.open_days[workplace] == EVERY_DAY)
    lunch = np.where(minutes + lunch <= span - margin, lunch, 0)
    minutes = np.minimum(minutes, span - margin)
    start = np.where(always_open, start, np.clip(start, opens + margin, opens + span - minutes - lunch))
    first_day = world.draw("rota", residents) % 7
    rota = (MONDAY_TO_FRIDAY << first_day | MONDAY_TO_FRIDAY >> 7 - first_day) & EVERY_DAY

    routines.job[residents], routines.workplace[residents] = job, workplace
    routines.shift_minute[residents], routines.shift_minutes[residents] = start, minutes
    routines.lunch_minutes[residents] = lunch
    open_days = table.open_days[workplace]
    routines.work_days[residents] = np.where(open_days == MONDAY_TO_FRIDAY, open_days, rota & open_days)
    activities.add_members(world, workplace)
    set_nights(world, residents)
    memory.remember(world, residents, memory.Kind.TOOK_A_JOB, 4, subject=job, place=workplace)


def jobs_by_kind(world: World) -> Array:
    """[kind of place, turn], padded with NOTHING."""
    listed = [
        [number for number, job in enumerate(world.rules.jobs) if job.at == kind.key and job.key != "pupil"]
        for kind in world.rules.place_kinds
    ]
    most = max(map(len, listed))
    return np.array([jobs + [NOTHING] * (most - len(jobs)) for jobs in listed])


def posts(world: World) -> tuple[Array, Array]:
    """The place and the job of each post on the map."""
    table, job_table = world.places, jobs_by_kind(world)
    variety = (job_table != NOTHING).sum(axis=1)
    place = np.repeat(np.arange(len(table)), table.posts * (variety[table.kind] > 0))
    turn, kind = np.arange(len(place)) - np.searchsorted(place, place), table.kind[place]
    return place, job_table[kind, turn % variety[kind]]


def assign(world: World, residents: Array) -> None:
    age, (workplace, job) = world.people.age[residents], posts(world)
    seeking = (age >= ADULT_AGE) & (age < RETIREMENT_AGE)
    seeking &= world.draw("seeking", residents) % 100 < EMPLOYED_PERCENT
    workers, post = match(world, residents[seeking], workplace)
    enrol(world, workers, workplace[post], job[post])
    enrol_pupils(world, residents[age < ADULT_AGE])
    set_nights(world, residents)


def enrol_pupils(world: World, children: Array) -> None:
    """As many as there are desks for, which leaves room for the teachers that a school wants."""
    table, schools = world.places, places.of_kind(world, "school")
    if len(children):
        is_teacher = (world.routines.workplace != NOWHERE) & (world.people.age >= ADULT_AGE)
        teachers = np.bincount(world.routines.workplace[is_teacher], minlength=len(table))
        free = table.capacity - table.members - np.maximum(world.premises.staff_wanted - teachers, 0)
        desks = np.repeat(schools, np.maximum(free[schools], 0))
        pupils, desk = match(world, children, desks)
        enrol(world, pupils, desks[desk], np.full(len(pupils), world.rules.job_ids["pupil"]))


def set_nights(world: World, residents: Array) -> None:
    """Everyone rises when it suits them, unless their shift says otherwise."""
    routines, constants, age = world.routines, world.rules.constants, world.people.age[residents]
    sleep = np.where(age < ADULT_AGE, constants.child_sleep_minutes, constants.adult_sleep_minutes)
    sleep = sleep + world.draw("sleep", residents) % 71 - 35
    lark_or_owl = world.draw("rise", residents) % 100 + world.draw("rise again", residents) % 130
    rise = 5 * HOUR + 15 + lark_or_owl
    start = routines.shift_minute[residents]
    end = start + routines.shift_minutes[residents] + routines.lunch_minutes[residents]
    latest = start - MINUTES_TO_GET_READY - lark_or_owl % 25
    fitted = np.minimum(np.maximum(rise, end + MINUTES_TO_WIND_DOWN + sleep - DAY), latest)
    routines.rise_minute[residents] = np.where(routines.workplace[residents] == NOWHERE, rise, fitted)
    routines.sleep_minutes[residents] = sleep
