"""Where enough of a firm's staff are in the movement for better pay, each decides whether to strike."""

import numpy as np

from citysim_app.world.core import clock
from citysim_app.world.core.arrays import Array
from citysim_app.world.daily import free_time
from citysim_app.world.decisions import simple_kinds
from citysim_app.world.economy import owners
from citysim_app.world.money import books, prices
from citysim_app.world.residents.experiences import experience
from citysim_app.world.social import norms
from citysim_app.world.social.announcements import announce
from citysim_app.world.state import wording
from citysim_app.world.state.world import World

STRIKE, WORK = range(2)


def _militant(world: World, residents: Array) -> Array:
    return world.civics.movement[residents] == [cause.key for cause in world.rules.causes].index("the pay")


def call_ballots(world: World) -> None:
    constants, table, workers = world.rules.constants, world.premises, prices.workers(world)
    place = world.routines.workplace[workers]
    militants = np.bincount(place[_militant(world, workers)], minlength=len(table))
    ready = table.trading & (militants >= 2)
    ready &= 100 * militants >= constants.strike_percent * books.staff_counts(world)
    ready &= table.struck_tick <= world.tick - 2 * constants.days_between_protests * clock.DAY
    ready &= (np.arange(len(table)) + clock.day_number(world.tick)) % 7 == 0
    voters = ready[place] & (table.owner[place] != workers)
    simple_kinds.ask(world, BALLOT, workers[voters], place[voters], 2 * clock.HOUR)


def _weigh(world: World, residents: Array, firm: Array) -> simple_kinds.Weights:
    of_the_pay = world.opinions.of_topic[residents, world.rules.topic_ids["the pay"]].astype(np.int64)
    anger = np.maximum(30 - of_the_pay, 5) * (1 + 2 * _militant(world, residents))
    still_there = world.routines.workplace[residents] == firm
    return anger * still_there, (20 + simple_kinds.trait(world, residents, "diligent")) * still_there


def _apply(world: World, residents: Array, action: Array, firms: Array) -> None:
    """It takes a majority. Those who work on regardless break a norm."""
    for firm in np.unique(firms).tolist():
        strikers, others = (residents[(firms == firm) & (action == choice)] for choice in (STRIKE, WORK))
        if len(strikers) <= len(others):
            continue
        until = world.tick + world.rules.constants.strike_days * clock.DAY
        world.premises.struck_tick[firm] = world.tick
        world.careers.striking_until_tick[strikers] = until
        world.routines.off_until_tick[strikers] = np.maximum(world.routines.off_until_tick[strikers], until)
        free_time.knock_off(world, strikers)
        experience(world, strikers, "struck", place=firm)
        experience(world, others, "broke_strike", place=firm)
        norms.disapprove(world, others, np.isin(world.ties.other[others], strikers))
        text = f"The workers at {wording.place_name(world, firm)} are on strike."
        announce(world, "strike", text, strikers, firm)
        simple_kinds.ask(world, owners.STAFFING, world.premises.owner[[firm]], firm, clock.DAY)


BALLOT = simple_kinds.register(
    "strike", ("go on strike", "keep working"), (), _weigh, _apply, about=wording.place_name
)
