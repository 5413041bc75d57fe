"""What the events and effects under way mean for everyone."""

from dataclasses import replace

import numpy as np

from citysim_app.world.core.arrays import NOTHING, Array, rows_where
from citysim_app.world.rules.catalogue import EventKind
from citysim_app.world.state.world import World
from citysim_app.world.town import effects
from citysim_app.world.town.effect_kind import Terms

# Many events at once must not overflow a price.
LARGEST_PERCENT = 2000
SYMPATHETIC_OPINION = -20


def under_way(world: World) -> list[tuple[EventKind, int]]:
    events = rows_where(world.events.end_tick > world.tick).tolist()
    return [(world.rules.events[world.events.kind[event]], event) for event in events]


def scaled(world: World, event: int, amount: int) -> int:
    return amount * int(world.events.strength[event]) // 100


def percent(world: World, factor: str) -> int:
    """One of those in effects/of_the_world/factors.py, over all that are under way."""
    result = 100
    for row in effects.under_way(world, factor):
        result = min(result * _factor(effects.terms_of(world, row)) // 100, LARGEST_PERCENT)
    return result


def percent_by_place(world: World, factor: str) -> Array:
    """The same, where one at a place touches that place alone."""
    result = np.full(len(world.places), 100)
    for row in effects.under_way(world, factor):
        touched = effects.places_of(world, terms := effects.terms_of(world, row))
        result[touched] = np.minimum(result[touched] * _factor(terms) // 100, LARGEST_PERCENT)
    return result


def _factor(terms: Terms) -> int:
    return max(100 + terms.signed(100), 0)


def outing_percent(world: World) -> int:
    """How willing people are to be out of doors."""
    return percent(world, "outings")


def is_cut_off(world: World, cells: Array, margin_tiles: int = 0) -> Array:
    """In an area that is shut, as under a flood."""
    found = np.zeros(len(cells), bool)
    for row in effects.under_way(world, "shut"):
        if (terms := effects.terms_of(world, row)).reach_tiles:
            y, x = np.divmod(cells, world.width)
            wider = replace(terms, reach_tiles=terms.reach_tiles + margin_tiles)
            found |= effects.within(world, wider, np.stack([x, y, np.ones_like(x), np.ones_like(x)], axis=1))
    return found


def would_join(world: World, event: int, residents: Array) -> Array:
    """Anyone may go to a festival, but only those who agree go to a protest."""
    cause, called_by = world.events.cause[event], np.flatnonzero(world.effects.event == event).tolist()
    called_by = [row for row in called_by if world.effects.bit[row]]
    agree = np.full(len(residents), cause == NOTHING and not called_by)
    if cause != NOTHING:
        agree |= world.opinions.of_topic[residents, world.rules.topic_of_cause[cause]] <= SYMPATHETIC_OPINION
    for row in called_by:
        agree |= effects.heeding(world, row, residents)
    return agree
