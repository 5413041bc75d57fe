"""Events to come: a user's, the storyteller's, and those that residents call."""

import numpy as np

from citysim_app.world.core import chance, clock
from citysim_app.world.core.arrays import NOTHING, NOWHERE
from citysim_app.world.space import places
from citysim_app.world.state.world import World
from citysim_app.world.town import seasons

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


def tell_a_story(world: World) -> None:
    """The storyteller may pick something for today, out of what suits the season."""
    constants, season = world.rules.constants, seasons.season(world).key
    percent = {"off": 0, "calm": constants.calm_event_percent, "eventful": constants.eventful_event_percent}
    dice = world.draw("storyteller", np.arange(5))
    odds = np.array(
        [[kind.odds * (not kind.seasons or season in kind.seasons) for kind in world.rules.events]]
    )
    if dice[0] % 100 >= percent[constants.storyteller] or not odds.any():
        return
    number = int(chance.pick(odds, dice[1:2])[0])
    kind = world.rules.events[number]
    # What draws a crowd needs its usual kind of place; trouble can strike anywhere.
    anywhere = kind.aim == "road" or kind.shuts in ("place", "area")
    sites = np.flatnonzero(world.places.standing) if anywhere else places.of_kind(world, kind.default_place)
    sites = np.flatnonzero(world.premises.trading) if kind.aim == "firm" else sites
    add(
        world,
        number,
        world.tick - clock.minute_of_day(world.tick) + 9 * clock.HOUR + int(dice[2] % 36) * 15,
        place=int(sites[dice[3] % len(sites)]) if len(sites) and kind.aim != "town" else NOWHERE,
        strength=50 + int(dice[4]) % (50 if constants.storyteller == "calm" else 100),
        fleeting=True,
    )
