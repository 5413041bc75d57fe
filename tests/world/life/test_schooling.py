import numpy as np
import pytest

from citysim_app.world.commands import Configure
from citysim_app.world.economy import jobs
from citysim_app.world.life import arrivals, schooling
from citysim_app.world.money import prices
from citysim_app.world.space import places
from tests.helpers import staff_of


def learned(world, teacher_minutes, pupil_minutes):
    school = places.find(world, "school")
    pupils = np.flatnonzero((world.routines.workplace == school) & (world.people.age < 18))
    world.careers.skill[pupils] = 1000
    world.careers.minutes_today[staff_of(world, school)] = teacher_minutes
    world.careers.minutes_today[pupils] = pupil_minutes
    schooling.close_the_day(world)
    return world.careers.skill[pupils] - 1000


@pytest.mark.parametrize("days", [1, 4])
def test_a_years_classes_teach_the_same_however_long_the_year_is(town, days):
    Configure(constants={"days_per_year": days}).apply(town)
    gain = learned(town, 900, schooling.CLASS_MINUTES_A_DAY) * days
    assert gain.mean() == pytest.approx(town.rules.constants.skill_per_school_year, rel=0.15)
    assert gain.max() > 1.5 * gain.min()


def test_nothing_is_learned_without_teachers_or_without_coming(town):
    Configure(constants={"days_per_year": 1}).apply(town)
    assert not learned(town, 0, 360).any()
    assert not learned(town, 450, 0).any()


@pytest.mark.parametrize(
    ("skill", "kind", "open_to_them"),
    [
        (10, "office", {"clerk"}),
        (50, "office", {"clerk", "designer"}),
        (60, "office", {"clerk", "designer", "accountant", "programmer"}),
        (10, "school", {None}),
        (45, "school", {"teacher"}),
    ],
)
def test_skill_decides_which_jobs_are_open(town, skill, kind, open_to_them):
    town.careers.skill[:] = skill * prices.SKILL_POINT
    found = jobs.job_for(town, town.adults, np.full(len(town.adults), places.find(town, kind)))
    assert {town.rules.jobs[job].key if job >= 0 else None for job in found} == open_to_them


def test_skill_raises_pay_in_the_same_job(town):
    town.careers.skill[:3] = 0, 5000, 10_000
    job = np.full(3, town.rules.job_ids["machinist"])
    assert prices.worth_percent(town, np.arange(3), job).tolist() == [75, 100, 125]


def test_a_child_starts_school_at_six(town):
    arrivals.give_birth(town, town.adults[:1])
    for age, place in ((5, -1), (6, places.find(town, "school"))):
        town.people.age[-1] = age
        schooling.close_the_day(town)
        assert town.routines.workplace[-1] == place
