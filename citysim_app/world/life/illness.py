"""A fever that spreads among those who share a place, and what the ill decide to do about it."""

import numpy as np

from citysim_app.world.core import clock
from citysim_app.world.core.arrays import NOWHERE, Array
from citysim_app.world.daily import free_time, plans
from citysim_app.world.decisions import simple_kinds
from citysim_app.world.money import prices
from citysim_app.world.residents.experiences import experience
from citysim_app.world.rules.catalogue import ADULT_AGE
from citysim_app.world.space import places
from citysim_app.world.state.city_tables import Illness
from citysim_app.world.state.world import World
from citysim_app.world.town import events_now, seasons

STAY_IN_BED, SEE_A_DOCTOR, CARRY_ON = range(3)


def _lasting(world: World, residents: Array, hours: int) -> Array:
    return world.tick + hours * clock.HOUR * (60 + world.draw("course", residents) % 81) // 100


def susceptible(world: World) -> Array:
    health = world.health
    immune = health.until_tick > world.tick
    return np.flatnonzero((health.stage == Illness.WELL) & ~immune & world.people.present)


def infect(world: World, residents: Array) -> None:
    world.health.stage[residents] = Illness.INCUBATING
    world.health.until_tick[residents] = _lasting(world, residents, world.rules.constants.incubation_hours)
    world.days.infections[-1] += len(residents)
    world.record("infection", residents, place=world.doing.place[residents])


def pass_an_hour(world: World) -> None:
    if world.health.stage.any():
        _spread(world)
        turn_a_corner(world)


def turn_a_corner(world: World) -> None:
    """Those whose time has come fall ill, or get well."""
    health, constants = world.health, world.rules.constants
    turning = np.flatnonzero((health.stage != Illness.WELL) & (health.until_tick <= world.tick))
    falling = turning[health.stage[turning] == Illness.INCUBATING]
    recovered = turning[health.stage[turning] == Illness.ILL]
    health.stage[recovered] = Illness.WELL
    health.until_tick[recovered] = world.tick + constants.immunity_days * clock.DAY
    health.stage[falling], health.treated[falling] = Illness.ILL, False
    health.until_tick[falling] = _lasting(world, falling, constants.illness_hours)
    health.points[falling] = np.maximum(health.points[falling] - constants.fever_points, 0)
    experience(world, falling, "fell_ill")
    simple_kinds.ask(world, SICK_DAY, falling, minutes=clock.HOUR)


def _spread(world: World) -> None:
    """It is catching before it shows, so staying in bed is not enough to stop it."""
    doing, count = world.doing, len(world.places)
    indoors = ~doing.travelling & (doing.place != NOWHERE)
    awake = indoors & ~world.rules.pastime_columns.asleep[doing.pastime]
    ill = np.bincount(doing.place[awake & (world.health.stage != Illness.WELL)], minlength=count)
    others = np.maximum(np.bincount(doing.place[awake], minlength=count) - 1, 2)
    closeness = np.array([kind.closeness for kind in world.rules.place_kinds])[world.places.kind]
    percent = events_now.percent(world, "contagion")
    contagion = world.rules.constants.contagion_per_million * percent // 100
    exposed = susceptible(world)
    exposed = exposed[awake[exposed] & (ill[doing.place[exposed]] > 0)]
    risk = contagion * closeness * ill // (100 * others)
    infect(world, world.by_chance("contagion", exposed, risk[doing.place[exposed]]))


def bring_in_cases(world: World) -> None:
    rate = world.rules.constants.imported_cases_per_million * seasons.season(world).illness_percent // 100
    infect(world, world.by_chance("imported case", susceptible(world), rate))


def _stay_off_until_well(world: World, residents: Array) -> None:
    """Getting well does not end a strike."""
    strike_end = world.careers.striking_until_tick[residents]
    world.routines.off_until_tick[residents] = np.maximum(world.health.until_tick[residents], strike_end)


def injure(world: World, residents: Array, points: int) -> None:
    """They are off work an hour for each point of health, and mean to have it seen to."""
    world.health.points[residents] = np.maximum(world.health.points[residents] - points, 1)
    experience(world, residents, "hurt")
    free_time.take_off(world, residents, world.tick + points * clock.HOUR)
    adults = residents[world.people.age[residents] >= ADULT_AGE]
    plans.intend_errand(world, adults, "check_up", _clinic(world, adults))


def shorten(world: World, residents: Array, percent: int) -> None:
    """What is left of the fever, for those who have one."""
    health = world.health
    ill = residents[health.stage[residents] == Illness.ILL]
    left = np.maximum(health.until_tick[ill] - world.tick, 0)
    health.until_tick[ill] -= left * percent // 100
    _stay_off_until_well(world, ill[world.routines.off_until_tick[ill] > health.until_tick[ill]])


def treat(world: World, begun: Array) -> None:
    """A visit to a clinic where someone is on duty halves what is left of the fever."""
    health, place = world.health, world.doing.place
    if not len(ill := begun[health.stage[begun] == Illness.ILL.value]):
        return
    patients = ill[~health.treated[ill] & world.doing.visiting[ill]]
    patients = patients[world.places.kind[place[patients]] == world.rules.place_kind_ids["clinic"]]
    if not len(patients):
        return
    staff = prices.workers(world)
    on_duty = staff[place[staff] == world.routines.workplace[staff]]
    patients = patients[np.isin(place[patients], place[on_duty])]
    health.treated[patients] = True
    gain = world.rules.constants.treatment_points
    health.points[patients] = np.minimum(health.points[patients] + gain, 100)
    shorten(world, patients, 50)
    experience(world, patients, "treated", place=place[patients])


def _clinic(world: World, residents: Array) -> Array:
    return places.nearby(world, "clinic")[world.people.home[residents], 0].astype(np.int64)


def _weigh(world: World, residents: Array, subjects: Array) -> simple_kinds.Weights:
    can_go = (_clinic(world, residents) != NOWHERE) & (world.people.age[residents] >= ADULT_AGE)
    anxious, diligent = (simple_kinds.trait(world, residents, name) for name in ("anxious", "diligent"))
    return 60, (10 + anxious) * can_go, 20 + diligent


def _apply(world: World, residents: Array, action: Array, subjects: Array) -> None:
    # A short fever may be over already.
    action = np.where(world.health.stage[residents] == Illness.ILL, action, CARRY_ON)
    resting, patients = residents[action != CARRY_ON], residents[action == SEE_A_DOCTOR]
    _stay_off_until_well(world, resting)
    free_time.knock_off(world, resting)
    plans.intend_errand(world, patients, "check_up", _clinic(world, patients))


SICK_DAY = simple_kinds.register(
    "sick_day", ("stay at home in bed", "see a doctor", "carry on as usual"), (), _weigh, _apply
)
