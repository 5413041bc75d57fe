"""Checks on one state of the world: its invariants, and who has been at one thing for too long."""

from collections.abc import Callable
from functools import partial

import numpy as np

from citysim_app.correction.audit.findings import Finding, Kind
from citysim_app.world.core.arrays import Array
from citysim_app.world.core.clock import HOUR
from citysim_app.world.daily.activities import TRAVEL
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.step import invariants
from citysim_app.world.views.population import Residents

# A fault that strikes a whole city is told by its first few cases.
MOST_CASES = 20
# Beyond the longest that the rules give a pastime.
GRACE_MINUTES = HOUR
# The longest night that a world can be given, a lie-in and an early bedtime.
LONGEST_DUTY_MINUTES = 16 * HOUR


def longest_minutes(world: World, pastimes: Array) -> Array:
    columns = world.rules.pastime_columns
    longest = np.where(columns.on_duty, LONGEST_DUTY_MINUTES, columns.longest + GRACE_MINUTES)
    away = world.rules.pastime_ids["away"]
    longest[away] = columns.longest[away] + GRACE_MINUTES
    return np.where(pastimes == TRAVEL, invariants.LONGEST_TRIP_MINUTES, longest[pastimes])


def overstay(world: World, resident: int, pastime: int, place: int, began: int, tick: int) -> Finding:
    doing = "on the way" if pastime == TRAVEL else world.rules.pastimes[pastime].doing
    doing = wording.fill(doing, wording.place_name(world, place))
    text = f"{wording.full_name(world, resident)} has been {doing} for {(tick - began) / HOUR:.0f} hours."
    return Finding(tick, resident, Kind.STUCK, text, hard=True, since_tick=began)


def _overstays(world: World) -> list[Finding]:
    doing = Residents(world)
    too_long = world.tick - doing.started_tick > longest_minutes(world, doing.pastime)
    stuck = np.flatnonzero(too_long & ~doing.travelling & doing.present)[:MOST_CASES]
    cases = np.column_stack([stuck, doing.pastime[stuck], doing.place[stuck], doing.started_tick[stuck]])
    return [
        overstay(world, who, pastime, place, began, world.tick)
        for who, pastime, place, began in cases.tolist()
    ]


def _breaches(check: Callable[[World, int], list[invariants.Breach]], world: World) -> list[Finding]:
    return [
        Finding(
            world.tick,
            breach.resident,
            Kind.STUCK if breach.is_standstill else Kind.BROKEN_INVARIANT,
            f"{breach.text}.",
            hard=True,
            subject="" if breach.is_standstill else breach.text,
        )
        for breach in check(world, MOST_CASES)
    ]


def _safely(check: Callable[[World], list[Finding]], world: World) -> list[Finding]:
    try:
        return check(world)
    except (IndexError, ValueError):
        text = "The state refers to a resident, place or tile that does not exist."
        return [Finding(world.tick, None, Kind.BROKEN_INVARIANT, text, hard=True, subject=text)]


CHECKS = [partial(_safely, partial(_breaches, check)) for check in invariants.CHECKS]
CHECKS.append(partial(_safely, _overstays))


def faults(world: World) -> list[Finding]:
    return [finding for check in CHECKS for finding in check(world)]
