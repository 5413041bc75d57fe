"""How much has been at stake in town lately, beside what is usual for that town."""

from enum import Enum, auto

import numpy as np

from citysim_app.world.core.arrays import Array
from citysim_app.world.core.clock import DAY
from citysim_app.world.residents import beats
from citysim_app.world.rules.catalogue import EventKind
from citysim_app.world.state.world import World

# Tension is 100 on a usual day.
QUIET_BELOW, HEAVY_FROM = 85, 135
USUAL_MINUTES = 14 * DAY
EVERYDAY_STAKES = 4
# Steadies the comparison in a hamlet, where one quarrel would double the usual.
LEAST_USUAL = 10
# For each point of an event's importance, on its first day and for as long as it drags on.
FRESH_TROUBLE, LASTING_TROUBLE, FRESH_WELCOME = 8, 1, 3


class Pace(Enum):
    QUIET = auto()
    USUAL = auto()
    HEAVY = auto()
    AFTER_TROUBLE = auto()


def is_trouble(kind: EventKind) -> bool:
    """By what it does, so that users' own kinds need not say."""
    harms = kind.scare, kind.harm_points, kind.ruins_percent, kind.lays_off_percent, kind.infects_per_thousand
    lessens = min(kind.outing_percent, kind.work_percent, kind.orders_percent, kind.supply_percent) < 100
    worsens = max(kind.supply_price_percent, kind.contagion_percent) > 100
    return any(harms) or lessens or worsens or kind.pull < 0 or kind.shuts != "nothing" or kind.aim == "road"


def _weights(world: World) -> Array:
    """Of every beat. One of great stakes outweighs many small ones."""
    return (beats.all_stakes(world) - EVERYDAY_STAKES).clip(0) ** 2


def of_the_day_up_to(world: World, tick: int) -> int:
    ticks, weights, events = world.beats.tick, _weights(world), world.events
    # What a town opens with did not happen in a day.
    first = max(int(ticks[0]) if len(ticks) else 0, world.tick - USUAL_MINUTES, 0)
    usual = int(weights[ticks > first].sum()) * DAY // max(world.tick - first, 1)
    lately = int(weights[(ticks > max(tick - DAY, first)) & (ticks <= tick)].sum())
    found = 100 * (lately + LEAST_USUAL) // (usual + LEAST_USUAL) if tick - first >= DAY else 100
    for event in np.flatnonzero((events.start_tick <= tick) & (events.end_tick > tick - DAY)).tolist():
        kind, is_fresh = world.rules.events[events.kind[event]], events.start_tick[event] > tick - DAY
        weight = (LASTING_TROUBLE, FRESH_TROUBLE) if is_trouble(kind) else (0, FRESH_WELCOME)
        found += weight[int(is_fresh)] * kind.importance * int(events.strength[event]) // 100
    return found


def pace(world: World) -> Pace:
    now = of_the_day_up_to(world, world.tick)
    if now >= HEAVY_FROM:
        return Pace.HEAVY
    if of_the_day_up_to(world, world.tick - DAY) >= HEAVY_FROM and now >= QUIET_BELOW:
        return Pace.AFTER_TROUBLE
    return Pace.QUIET if now < QUIET_BELOW else Pace.USUAL


def troubled_lately(world: World) -> Array:
    """Those for whom much has been at stake in the last two days."""
    return np.unique(world.beats.one[(world.beats.tick > world.tick - 2 * DAY) & (_weights(world) > 1)])
