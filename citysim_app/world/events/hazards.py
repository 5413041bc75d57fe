"""A fire runs its course: the alarm wakes the neighbours, helpers beat it down, and else it may spread."""

import numpy as np

from citysim_app.world.core.arrays import Array
from citysim_app.world.daily import closures
from citysim_app.world.events import lifecycle
from citysim_app.world.life import illness
from citysim_app.world.residents.experiences import experience
from citysim_app.world.social import reactions
from citysim_app.world.state.world import World
from citysim_app.world.town import effects, events_now

ROUND_MINUTES = 15
# It can leap a street, and is heard a little further.
LEAP_TILES, ALARM_TILES, AT_HAND_TILES = 5, 12, 10
# This many halve the chance that it spreads, and make it burn out half as fast again.
ENOUGH_HANDS = 4
# Each fire that another has started is this much weaker, so that a town does not burn down.
NEXT_PERCENT = 75
HEROES = 2
# After this long the smoke gives it away.
UNNOTICED_MINUTES = 15
HELPERS_RISK_PER_MILLION = 8000


def run_their_course(world: World) -> None:
    for kind, event in events_now.under_way(world):
        if not kind.escape or world.events.start_tick[event] == world.tick:
            continue
        _raise_the_alarm(world, event)
        if world.tick % ROUND_MINUTES == 0:
            hands = _hands(world, event)
            risk = HELPERS_RISK_PER_MILLION * bool(kind.injures_percent)
            illness.injure(world, world.by_chance("burn", hands, risk), lifecycle.INJURY_POINTS)
            _beat_down(world, event, hands)
            _spread(world, event, events_now.scaled(world, event, kind.spreads_percent), len(hands))


def _gap_tiles(world: World, event: int) -> Array:
    """Between its walls and those of each place."""
    left, top, width, height = world.places.bounds.astype(np.int64).T
    own = world.events.place[event]
    across = np.maximum(left - left[own] - width[own], left[own] - left - width)
    down = np.maximum(top - top[own] - height[own], top[own] - top - height)
    return np.maximum(np.maximum(across, down), 0)


def _raise_the_alarm(world: World, event: int) -> None:
    """It carries further than the sight, and wakes ever more neighbours until enough of them have come."""
    doing, minutes = world.doing, world.tick - int(world.events.start_tick[event])
    if minutes < UNNOTICED_MINUTES and not (world.knowledge.story == world.events.story[event]).any():
        return
    reach = ALARM_TILES + minutes // 2 * (len(_helpers(world)) < ENOUGH_HANDS)
    near = np.append(_gap_tiles(world, event) <= reach, False)[doing.place]
    sleepers = np.flatnonzero(
        near & world.rules.pastime_columns.nights_sleep[doing.pastime] & ~doing.travelling
    )
    reactions.rouse(world, event, sleepers)
    reactions.notice(world, event, world.living, farther=2)


def _helpers(world: World) -> Array:
    return np.flatnonzero(world.doing.pastime == world.rules.pastime_ids["lend_a_hand"])


def _hands(world: World, event: int) -> Array:
    helping, place = _helpers(world), world.events.place[event]
    helping = helping[~world.doing.travelling[helping]]
    reach = AT_HAND_TILES + world.places.bounds[place, 2:].sum() // 2
    return helping[world.distance(world.walks.cell[helping], int(world.events.cell[event])) <= reach]


def _beat_down(world: World, event: int, hands: Array) -> None:
    """Each minute that is saved spares two of repairs as well."""
    table, place = world.events, int(world.events.place[event])
    saved = min(
        ROUND_MINUTES * min(len(hands), 4 * ENOUGH_HANDS) // (2 * ENOUGH_HANDS),
        int(table.end_tick[event]) - world.tick - 1,
    )
    if saved <= 0:
        return
    table.end_tick[event] -= saved
    shut = [
        row
        for row in effects.under_way(world, "shut")
        if place in effects.places_of(world, effects.terms_of(world, row))
    ]
    for row in shut:
        if world.effects.story[row] == table.story[event] and world.effects.place[row] == place:
            world.effects.end_tick[row] = max(world.effects.end_tick[row] - 3 * saved, table.end_tick[event])
    world.places.repaired_tick[place] = world.effects.end_tick[shut].max(initial=table.end_tick[event])
    closures.refresh(world)
    if table.end_tick[event] <= world.tick + ROUND_MINUTES:
        foremost = hands[np.argsort(world.doing.started_tick[hands], kind="stable")[:HEROES]]
        experience(world, foremost, "beat_the_fire", place=place)
        for row in effects.under_way(world, "help"):
            if world.effects.place[row] == place:
                world.effects.end_tick[row] = table.end_tick[event]
        world.doing.until_tick[hands] = np.minimum(world.doing.until_tick[hands], world.tick + ROUND_MINUTES)


def _spread(world: World, event: int, percent: int, hands: int) -> None:
    table, gap = world.places, _gap_tiles(world, event)
    near = np.flatnonzero(
        (gap <= LEAP_TILES) & table.standing & ~table.outdoors & (table.repaired_tick <= world.tick)
    )
    chance = 10_000 * percent * ENOUGH_HANDS**2 // (ENOUGH_HANDS**2 + hands**2)
    strength = int(world.events.strength[event]) * NEXT_PERCENT // 100
    if (
        len(near)
        and strength >= lifecycle.WEAKEST
        and len(world.by_chance("spread", np.array([event]), chance))
    ):
        kind = int(world.events.kind[event])
        minutes = world.rules.events[kind].minutes
        lifecycle.start_if_possible(
            world, kind, int(near[gap[near].argmin()]), minutes=minutes, strength=strength, fleeting=True
        )
