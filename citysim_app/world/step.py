"""One game minute."""

import numpy as np

from citysim_app.world import activities, decisions, events, free_time, reactions, talk, walking
from citysim_app.world.state import World


def step(world: World) -> None:
    world.tick += 1
    events.end_due(world)
    walkers, arrived = walking.advance(world)
    turned_away = activities.arrive(world, arrived, walkers)
    free_time.interrupt(world, turned_away)
    free_time.move_on(world, np.flatnonzero(world.doing.until_tick == world.tick))
    decisions.settle_due(world)
    reactions.perceive(world, walkers)
    talk.meet_in_the_street(world, walkers)
    talk.meet_at_places(world)
    free_time.ask_ahead(world)
