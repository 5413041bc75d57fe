"""What is under way in town, story by story: where it is, whom it names, and who acts on it."""

from dataclasses import dataclass

import numpy as np

from citysim_app.world.core.arrays import NOTHING, NOWHERE, Array
from citysim_app.world.core.clock import HOUR
from citysim_app.world.residents import stories
from citysim_app.world.state.world import World
from citysim_app.world.town.effect_kind import kinds
from citysim_app.world.views import effects
from citysim_app.world.views.effects import StoryEffect

# A whispered goal draws someone for years, which is no longer news.
PRIVATE_MINUTES = 2 * HOUR
# For so long after hearing of it, what someone does is plainly because of it.
REACTING_MINUTES = 45


@dataclass(frozen=True)
class GoingOn:
    """One effect or event. Of its targets, it may have any or none."""

    story: int
    kind: str
    key: str
    strength: int
    start_tick: int
    end_tick: int
    residents: tuple[int, ...]
    place: int | None  # if it is at that one alone
    effect: StoryEffect | None

    @property
    def is_town_wide(self) -> bool:
        return self.place is None and not self.residents


def _of_effect(world: World, each: StoryEffect) -> GoingOn:
    named = [who for who in (each.resident, each.other) if who is not None]
    end = each.end_tick
    if world.stories.kind[each.story] > stories.Kind.NEWS:
        named, end = (
            named or [int(world.stories.source[each.story])],
            min(end, each.start_tick + PRIVATE_MINUTES),
        )
    is_one_of_a_kind = len(each.places) == 1 if world.effects.place_kind[each.id] else True
    place = each.place if is_one_of_a_kind else None
    return GoingOn(
        each.story, each.kind, each.key, each.strength, each.start_tick, end, tuple(named), place, each
    )


def goings_on(world: World) -> list[GoingOn]:
    """With what is yet to begin. The newest story is first, and an event stands for what it implies."""
    table, found = world.events, list[GoingOn]()
    typed = effects.under_way(world, or_to_come=True)
    for row in np.flatnonzero((table.end_tick > world.tick) & (table.story != NOTHING)).tolist():
        kind, place = world.rules.events[table.kind[row]], int(table.place[row])
        times = int(table.start_tick[row]), int(table.end_tick[row])
        where = None if place == NOWHERE or kind.aim == "town" else place
        found.append(GoingOn(int(table.story[row]), kind.key, "", 100, *times, (), where, None))
    staged = {each.story for each in found}
    for each in typed:
        is_told_by_its_event = each.story in staged and (each.implied or each.event is not None)
        is_over = each.event is not None and table.end_tick[each.event] <= world.tick
        if not is_told_by_its_event and not is_over:
            found.append(_of_effect(world, each))
    return sorted((each for each in found if each.end_tick > world.tick), key=lambda each: -each.story)


def plainly_acting(world: World, effect: StoryEffect, among: Array) -> Array:
    """Those who have just been moved by it, or whom it is drawing to a place."""
    who, known = effect.heeded_by(among), world.knowledge
    heard = (known.tick[who] * (known.story[who] == effect.story)).max(axis=1, initial=0)
    is_fresh = world.tick - np.maximum(heard, effect.start_tick) < REACTING_MINUTES
    is_drawn = (kinds()[effect.kind].pull > 0) & world.doing.travelling[who]
    if is_drawn.any():
        is_drawn &= np.isin(world.doing.place[who], effect.places)
    return who[is_fresh | is_drawn]
