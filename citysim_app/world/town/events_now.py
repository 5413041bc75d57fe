"""What the events under way mean for everyone."""

import numpy as np

from citysim_app.world.core.arrays import NOTHING, NOWHERE, Array
from citysim_app.world.rules.rulebook import EventKind
from citysim_app.world.state.world import World

# Many events at once must not overflow a price.
LARGEST_PERCENT = 2000
SYMPATHETIC_OPINION = -20


def under_way(world: World) -> list[tuple[EventKind, int]]:
    events = np.flatnonzero(world.events.end_tick > world.tick).tolist()
    return [(world.rules.events[world.events.kind[event]], event) for event in events]


def scaled(world: World, event: int, amount: int) -> int:
    return amount * int(world.events.strength[event]) // 100


def _factor(world: World, kind: EventKind, event: int, field: str) -> int:
    return max(100 + scaled(world, event, getattr(kind, field) - 100), 0)


def percent(world: World, field: str) -> int:
    """One of the factors of `EventKind`, over all the events under way."""
    result = 100
    for kind, event in under_way(world):
        result = min(result * _factor(world, kind, event, field) // 100, LARGEST_PERCENT)
    return result


def percent_by_place(world: World, field: str) -> Array:
    """The same, where an event at a place touches that place alone."""
    result = np.full(len(world.places), 100)
    for kind, event in under_way(world):
        touched = slice(None) if (place := world.events.place[event]) == NOWHERE else place
        factor = _factor(world, kind, event, field)
        result[touched] = np.minimum(result[touched] * factor // 100, LARGEST_PERCENT)
    return result


def outing_percent(world: World) -> int:
    """How willing people are to be out of doors."""
    return percent(world, "outing_percent")


def would_join(world: World, event: int, residents: Array) -> Array:
    """Anyone may go to a festival, but only those who agree go to a protest."""
    if (cause := world.events.cause[event]) == NOTHING:
        return np.ones(len(residents), bool)
    return world.opinions.of_topic[residents, world.rules.topic_of_cause[cause]] <= SYMPATHETIC_OPINION
