"""Skill: learned in class from teachers who turn up, and a little at work. It decides jobs and pay."""

import numpy as np

from citysim_app.world.core.arrays import NOWHERE, sum_by
from citysim_app.world.daily import schedules
from citysim_app.world.rules.catalogue import ADULT_AGE, SCHOOL_AGE
from citysim_app.world.state.world import World

# Five days of six hours, spread over the week.
CLASS_MINUTES_A_DAY = 5 * 360 // 7


def close_the_day(world: World) -> None:
    careers, constants, place = world.careers, world.rules.constants, world.routines.workplace
    attended = np.flatnonzero((careers.minutes_today > 0) & (place != NOWHERE))
    minutes = careers.minutes_today[attended].astype(np.int64)
    is_pupil = world.people.age[attended] < ADULT_AGE
    teaching = sum_by(place[attended], minutes * ~is_pupil, len(world.places))
    learning = sum_by(place[attended], minutes * is_pupil, len(world.places))
    staffed_percent = 100 * constants.pupils_a_teacher * teaching // np.maximum(learning, 1)
    taught_percent = np.minimum(staffed_percent[place[attended]], 100)
    aptitude = 50 + world.draw_for_life("aptitude", attended) % 101
    percent = np.where(is_pupil, taught_percent * aptitude // 100, constants.work_teaches_percent)
    school_year_minutes = CLASS_MINUTES_A_DAY * constants.days_per_year
    thousandths = 10 * constants.skill_per_school_year * minutes * percent // school_year_minutes
    gain = (thousandths + world.draw("learning", attended) % 1000) // 1000
    careers.skill[attended] = np.minimum(careers.skill[attended] + gain, 10_000)
    careers.minutes_today[:] = 0

    of_school_age = (world.people.age >= SCHOOL_AGE) & (world.people.age < ADULT_AGE)
    schedules.enrol_pupils(world, np.flatnonzero(world.people.present & of_school_age & (place == NOWHERE)))
