"""Skill: learned in class from teachers who turn up, and a little at work. It decides jobs and pay."""

import numpy as np

from citysim_app.world.core.arrays import NOWHERE, sum_by
from citysim_app.world.daily import schedules
from citysim_app.world.rules.rulebook import ADULT_AGE, SCHOOL_AGE
from citysim_app.world.state.world import World

# Five days of six hours, spread over the week.
CLASS_MINUTES_A_DAY = 5 * 360 // 7


def close_the_day(world: World) -> None:
    careers, constants, place = world.careers, world.rules.constants, world.routines.workplace
    attended = np.flatnonzero((careers.minutes_today > 0) & (place != NOWHERE))
    minutes, is_pupil = (
        careers.minutes_today[attended].astype(np.int64),
        world.people.age[attended] < ADULT_AGE,
    )
    teaching, learning = (
        sum_by(place[attended], minutes * who, len(world.places)) for who in (~is_pupil, is_pupil)
    )
    taught_percent = np.minimum(100 * constants.pupils_a_teacher * teaching // np.maximum(learning, 1), 100)[
        place[attended]
    ]
    aptitude = 50 + world.draw_for_life("aptitude", attended) % 101
    percent = np.where(is_pupil, taught_percent * aptitude // 100, constants.work_teaches_percent)
    thousandths = (
        10
        * constants.skill_per_school_year
        * minutes
        * percent
        // (CLASS_MINUTES_A_DAY * constants.days_per_year)
    )
    gain = (thousandths + world.draw("learning", attended) % 1000) // 1000
    careers.skill[attended] = np.minimum(careers.skill[attended] + gain, 10_000)
    careers.minutes_today[:] = 0

    age = world.people.age
    schedules.enrol_pupils(
        world,
        np.flatnonzero(world.people.present & (age >= SCHOOL_AGE) & (age < ADULT_AGE) & (place == NOWHERE)),
    )
