"""How many never hear a rumour: in the town, and where theory knows the answer."""

import random

import numpy as np

from citysim_app import maps
from citysim_app.world.commands import News
from citysim_app.world.founding import new_world
from citysim_app.world.residents import stories
from citysim_app.world.social import conversation
from citysim_app.world.state.world import World
from citysim_app.world.step.minute import step

# Instinct is practised on this very story, so it needs no appraisal.
ORDINARY_NEWS = "The old clock has been repaired."
# The share then varies by 1.2 points from run to run, which the band allows for.
MIXED_RESIDENTS = 2000


def _unaware_percent(world: World, story: int) -> float:
    return 100 - 100 * len(stories.holders(world, story)) / len(world.living)


def never_hear_in_town(world: World) -> float:
    """Runs the world on until the news is stale."""
    story = News(text=ORDINARY_NEWS, to=tuple(world.adults[::100].tolist())).apply(world)
    for _ in range(world.rules.constants.news_fresh_minutes):
        step(world)
        world.happenings.clear()
    return _unaware_percent(world, story)


def never_hear_mixed(seed: int) -> float:
    """Maki and Thompson's rules: a teller calls on anyone at all, and gives up on finding that they know."""
    world = new_world.found(maps.grid_city(MIXED_RESIDENTS, seed).layout, MIXED_RESIDENTS, seed)
    story, tellers, dice = News(text=ORDINARY_NEWS, to=(0,)).apply(world), [0], random.Random(seed)
    world.knowledge.retells[0] = True
    while tellers:
        teller = dice.choice(tellers)
        listener = (teller + dice.randrange(1, MIXED_RESIDENTS)) % MIXED_RESIDENTS
        if conversation.pass_on_news(world, np.array([teller]), np.array([listener]))[0] == story:
            world.knowledge.retells[listener] = True
            tellers.append(listener)
        else:
            tellers.remove(teller)
    return _unaware_percent(world, story)
