"""Events to come: a user's, the storyteller's, and those that residents call."""

from citysim_app.world.core.arrays import NOTHING
from citysim_app.world.state.world import World

MOST_PLANNED = 500


def add(world: World, kind: int, tick: int, **columns: int) -> int:
    """Returns its id. With no place or cell, it will happen at its kind's usual place."""
    number = int(world.totals.events_scheduled[0])
    world.totals.events_scheduled[0] += 1
    world.agenda.append(
        1, id=number, kind=kind, tick=tick, **{"minutes": world.rules.events[kind].minutes} | columns
    )
    return number


def add_first_of(world: World, calls: str, tick: int, cause: int = NOTHING) -> None:
    add(
        world, [str(kind.calls) for kind in world.rules.events].index(calls), tick, cause=cause, fleeting=True
    )
