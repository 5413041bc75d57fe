"""The few things that mattered most in a stretch of time, one from each story."""

from dataclasses import dataclass

from citysim_app.world.state.world import World
from citysim_app.world.views import developments
from citysim_app.world.views.developments import WORTH_FOLLOWING, Development
from citysim_app.world.views.lives import arcs


@dataclass(frozen=True)
class Item:
    news: Development
    arc: int | None = None
    title: str = ""  # of the arc


def since(world: World, tick: int, most: int) -> list[Item]:
    """Oldest first. Of equal weight, the later is kept, and a kind that is there already counts for less."""
    found = [Item(news) for news in developments.since(world, tick) if news.beat is None]
    for arc in arcs.sift(world, since_tick=tick, most=3 * most):
        beat = max((each for each in reversed(arc.beats) if each.tick >= tick), key=lambda each: each.stakes)
        news = Development(beat.tick, arc.kind, beat.text, beat.stakes, beat.residents, beat.place, beat.id)
        found.append(Item(news, arc.id, arc.title))
    found = [item for item in found if item.news.weight >= WORTH_FOLLOWING]
    chosen: list[Item] = []
    while found and len(chosen) < most:
        kinds = [item.news.kind for item in chosen]
        best = max(
            found, key=lambda item: (item.news.weight - 2 * kinds.count(item.news.kind), item.news.tick)
        )
        found.remove(best)
        chosen.append(best)
    return sorted(chosen, key=lambda item: item.news.tick)
