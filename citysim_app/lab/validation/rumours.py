"""How many never hear a rumour."""

from citysim_app.world.commands import News
from citysim_app.world.residents import stories
from citysim_app.world.state.world import World
from citysim_app.world.step.minute import step

# Instinct is practised on this very story, so it needs no appraisal.
ORDINARY_NEWS = "The old clock has been repaired."


def never_hear_in_town(world: World) -> float:
    """Runs the world on until the news is stale."""
    story = News(text=ORDINARY_NEWS, to=tuple(world.adults[::100].tolist())).apply(world)
    for _ in range(world.rules.constants.news_fresh_minutes):
        step(world)
        world.happenings.clear()
    return 100 - 100 * len(stories.holders(world, story)) / len(world.living)
