"""The air, and what it, the weather and age do to health."""

import numpy as np

from citysim_app.world.core import clock
from citysim_app.world.core.arrays import Array
from citysim_app.world.core.compiled import kernel
from citysim_app.world.residents.experiences import experience
from citysim_app.world.rules.catalogue import RETIREMENT_AGE, SCHOOL_AGE
from citysim_app.world.state.city_tables import Illness
from citysim_app.world.state.world import World
from citysim_app.world.town import effects, seasons

FILTERED_PERCENT = 15
# A factory that makes this many units a week fouls the air by its trade's full `smoke`.
FULL_OUTPUT = 5000
RECOVERY_DIVISOR = 8
COUGHING_AIR = 25
# Chances in 1,000 of 2 ** (n / 8), for the years within a doubling of mortality.
_EIGHTH_DOUBLINGS = np.array([1000, 1091, 1189, 1297, 1414, 1542, 1682, 1834])


@kernel
def _smoke_at(cells: Array, chimneys: Array, smoke: Array, reach: int, width: int) -> Array:
    air = np.zeros(len(cells), np.int64)
    for row, cell in enumerate(cells):
        for source, chimney in enumerate(chimneys):
            distance = abs(cell % width - chimney % width) + abs(cell // width - chimney // width)
            if distance < reach:
                air[row] += smoke[source] * (reach - distance) // reach
    return np.minimum(air, 100)


def foul_the_air(world: World) -> None:
    table, kind = world.premises, world.places.kind
    factories = np.flatnonzero(table.trading & (world.rules.trade_columns.smoke[kind] > 0))
    # Even a small workshop is a nuisance next door, so size counts for only half.
    size_percent = 50 + np.minimum(50 * table.made[factories].sum(axis=1) // FULL_OUTPUT, 100)
    smoke = world.rules.trade_columns.smoke[kind[factories]] * size_percent // 100
    smoke = np.where(table.filtered[factories], smoke * FILTERED_PERCENT // 100, smoke)
    cell, reach = world.places.cell, world.rules.constants.smoke_tiles
    table.foul_air[:] = _smoke_at(cell, cell[factories], smoke, reach, world.width)


def pass_a_night(world: World) -> None:
    health, residents = world.health, world.living
    air, age = world.premises.foul_air[world.people.home[residents]], world.people.age[residents]
    best = 100 - air * world.rules.constants.smoke_harm_percent // 100 - np.maximum(age - 60, 0) // 2
    gap = (best - health.points[residents]) * (health.stage[residents] != Illness.ILL)
    change = np.sign(gap) * -(-np.abs(gap) // RECOVERY_DIVISOR)
    harm = int(world.effects.amount[effects.under_way(world, "hardship")].sum())
    delicate = (age >= RETIREMENT_AGE) | (age < SCHOOL_AGE)
    suffered = np.where(delicate, harm, harm // 4)
    health.points[residents] = np.clip(health.points[residents] + change - suffered, 0, 100)
    experience(world, residents[delicate & (harm > 0)], "overcome")
    their_day = (residents + clock.day_number(world.tick)) % 28 == 0
    experience(world, residents[(air >= COUGHING_AIR) & their_day], "coughing")


def dying(world: World) -> Array:
    residents, constants = world.living, world.rules.constants
    doublings, eighths = np.divmod(np.clip(world.people.age[residents].astype(np.int64) - 30, 0, 96), 8)
    a_year = (constants.deaths_per_million_at_thirty << doublings) * _EIGHTH_DOUBLINGS[eighths] // 1000
    points = world.health.points[residents].astype(np.int64)
    of_age = seasons.per_million_a_day(world, a_year * (200 - points) // 110) // 10_000
    # Being very unwell is dangerous by the day, however long the year is.
    of_frailty = 8 * np.maximum(constants.frail_below_points - points, 0) ** 2
    return world.by_chance("death", residents, of_age + of_frailty)
