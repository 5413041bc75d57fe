"""Illness, smoke and mortality."""

import numpy as np
import pytest

from citysim_app.world.commands import Configure, SetPolicy
from citysim_app.world.core import clock
from citysim_app.world.economy import firms, owners
from citysim_app.world.life import illness, wellbeing
from citysim_app.world.money import books, ledger
from citysim_app.world.residents import routine
from citysim_app.world.rules.constants import Constants
from citysim_app.world.space import places
from citysim_app.world.state.city_tables import Illness
from tests.helpers import asked, decide, experiences_of, offered, set_balance, settle, staff_of, twin


def put(world, residents, place, pastime="relax"):
    doing = world.doing
    doing.place[residents], doing.pastime[residents] = place, world.rules.pastime_ids[pastime]
    doing.travelling[residents] = False


def make_ill(world, residents, hours=100):
    world.health.stage[residents], world.health.until_tick[residents] = Illness.ILL, hours * clock.HOUR


def test_illness_reaches_only_those_awake_in_the_same_place_and_not_immune(town):
    Configure(constants={"contagion_per_million": 100_000}).apply(town)
    put(town, town.living, places.find(town, "cafe"))
    put(town, np.arange(60), places.find(town, "pub"))
    make_ill(town, np.arange(20), hours=1000)
    put(town, np.arange(30, 40), places.find(town, "pub"), "sleep")
    town.doing.travelling[40:50], town.health.until_tick[50:60] = True, 10**6
    for town.tick in range(250):
        illness.pass_an_hour(town)
    assert np.flatnonzero(town.health.stage == Illness.INCUBATING).tolist() == list(range(20, 30))
    assert town.days.infections[-1] == 10


def test_a_fever_incubates_takes_its_toll_and_leaves_immunity(town):
    Configure(constants={"contagion_per_million": 0}).apply(town)
    health, constants = town.health, town.rules.constants
    illness.infect(town, np.array([0]))
    assert 0.6 <= health.until_tick[0] / (constants.incubation_hours * clock.HOUR) <= 1.4
    town.tick = int(health.until_tick[0])
    illness.pass_an_hour(town)
    assert (health.stage[0], health.points[0]) == (Illness.ILL, 100 - Constants().fever_points)
    assert (experiences_of(town, 0), asked(town, illness.SICK_DAY)) == (["fell_ill"], [(0, -1)])
    town.tick = int(health.until_tick[0])
    illness.pass_an_hour(town)
    assert health.stage[0] == Illness.WELL
    assert 0 not in illness.susceptible(town)
    town.tick += constants.immunity_days * clock.DAY
    assert 0 in illness.susceptible(town)


@pytest.mark.parametrize(("choice", "works"), [(illness.STAY_IN_BED, False), (illness.CARRY_ON, True)])
def test_those_who_take_to_their_bed_miss_work_until_they_are_well(town, choice, works):
    office = places.find(town, "office")
    who = staff_of(town, office)[:1]
    make_ill(town, who, hours=20)
    decide(town, illness.SICK_DAY, who, -1, choice)
    assert (routine.next_duty(town, who, 200).place == office) == works
    assert routine.next_duty(town, who, clock.DAY + 200).place == office


def test_someone_who_is_well_again_before_deciding_takes_no_time_off(town):
    Configure(constants={"illness_hours": 1, "incubation_hours": 1}).apply(town)
    illness.infect(town, np.array([0]))
    for town.tick in (100, 200):
        illness.pass_an_hour(town)
    town.tick = 0
    settle(town, illness.SICK_DAY, illness.STAY_IN_BED)
    assert town.routines.off_until_tick[0] == 0


def test_a_striker_who_gets_well_stays_on_strike(town):
    town.careers.striking_until_tick[0] = town.routines.off_until_tick[0] = 2 * clock.DAY
    make_ill(town, 0, hours=20)
    decide(town, illness.SICK_DAY, 0, -1, illness.STAY_IN_BED)
    assert town.routines.off_until_tick[0] == 2 * clock.DAY


@pytest.mark.parametrize(
    ("on_duty", "hours", "points"), [(True, 50, 60 + Constants().treatment_points), (False, 100, 60)]
)
def test_a_clinic_with_someone_on_duty_halves_a_fever_once(town, on_duty, hours, points):
    clinic = places.find(town, "clinic")
    staff = staff_of(town, clinic)
    patient = np.setdiff1d(town.adults, staff)[:1]
    put(town, staff, clinic if on_duty else 0)
    put(town, patient, clinic, "check_up")
    make_ill(town, patient)
    town.doing.visiting[patient], town.health.points[patient] = True, 60
    for _ in range(2):
        illness.treat(town, patient)
    assert (town.health.until_tick[patient], town.health.points[patient]) == (hours * clock.HOUR, points)


def test_smoke_thins_with_distance_and_ends_with_the_factories(town):
    factory, *others = places.of_kind(town, "workshop")
    for other in others:
        firms.wind_up(town, other)
    wellbeing.foul_the_air(town)
    distance, air = town.distance(town.places.cell, town.places.cell[factory]), town.premises.foul_air
    assert (np.diff(air[np.argsort(distance)]) <= 0).all()
    assert air[distance >= town.rules.constants.smoke_tiles].max() == 0 < air[factory]
    firms.wind_up(town, factory)
    wellbeing.foul_the_air(town)
    assert not air.any()


def test_health_settles_lower_in_foul_air(town):
    Configure(constants={"smoke_harm_percent": 40}).apply(town)
    town.people.age[:], town.premises.foul_air[:] = 30, 0
    town.premises.foul_air[town.people.home[0]] = 50
    for _ in range(20):
        wellbeing.pass_a_night(town)
    assert (town.health.points == np.where(town.people.home == town.people.home[0], 80, 100)).all()


def test_the_charge_is_paid_on_each_unit_until_filters_are_fitted(town):
    factory = places.find(town, "workshop")
    owner, account = town.premises.owner[factory], town.premises.account[factory]
    assert offered(town, owners.FILTERS, owner, factory) == {owners.NO}
    SetPolicy(lever="pollution_charge", value=10).apply(town)
    SetPolicy(lever="tax", value=0).apply(town)
    town.careers.minutes_today[staff_of(town, factory)], town.premises.stock[factory] = 450, 0
    set_balance(town, account, 10**7)
    dirty = twin(town)
    decide(town, owners.FILTERS, owner, factory, owners.YES)
    cost = Constants().filter_cost_days * books.wage_bills_cents(town)[factory]
    assert town.accounts.cents[account] == 10**7 - cost
    for world in (town, dirty):
        firms.close_the_day(world)
        wellbeing.foul_the_air(world)
    charged = dirty.premises.made[factory, 0] * dirty.premises.price_cents[factory] // 10
    assert dirty.accounts.cents[ledger.TREASURY] == charged > town.accounts.cents[ledger.TREASURY] == 0
    assert town.premises.foul_air[factory] < dirty.premises.foul_air[factory] / 2


@pytest.mark.parametrize(("age", "a_year"), [(30, 0.01), (46, 0.04), (62, 0.16)])
def test_mortality_doubles_every_eight_years(town, age, a_year):
    Configure(constants={"days_per_year": 2, "deaths_per_million_at_thirty": 10_000}).apply(town)
    town.people.age[:], town.health.points[:], deaths = age, 90, 0
    for town.tick in range(600):
        deaths += len(wellbeing.dying(town))
    assert deaths / (300 * 100) == pytest.approx(a_year, rel=0.15)
