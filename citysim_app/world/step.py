"""One game minute."""

import numpy as np

from citysim_app.world import (
    activities,
    decisions,
    events,
    free_time,
    plans,
    reactions,
    stories,
    talk,
    walking,
)
from citysim_app.world.state import World


def step(world: World) -> None:
    world.tick += 1
    doing = world.doing
    events.end_due(world)
    walkers, arrived = walking.advance(world)
    turned_away = activities.arrive(world, arrived, walkers)
    free_time.interrupt(world, turned_away)
    finished = np.flatnonzero(doing.until_tick == world.tick)
    plans.begin_the_day(world, finished[world.rules.pastime_columns.nights_sleep[doing.pastime[finished]]])
    free_time.move_on(world, finished)
    decisions.settle_due(world)

    begun = np.flatnonzero(doing.started_tick == world.tick)
    reactions.perceive(world, walkers, begun)
    plans.note_kept(world, begun[~doing.travelling[begun]])
    stories.note_visits(world, begun[~doing.travelling[begun]])
    plans.remind(world)
    talk.meet_in_the_street(world, walkers)
    talk.meet_at_places(world)
    free_time.ask_ahead(world)
