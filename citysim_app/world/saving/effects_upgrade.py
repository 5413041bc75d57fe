"""Before rules 7, a story had one topic, place and pull, and an event's factors were read from its kind."""

from typing import Any

import numpy as np

from citysim_app.world.core.arrays import NEVER, or_none
from citysim_app.world.events import event_effects
from citysim_app.world.residents import stories
from citysim_app.world.rules.effect import LONGEST_MINUTES, Effect
from citysim_app.world.state.snapshot import Snapshot
from citysim_app.world.state.world import World
from citysim_app.world.town import effects, events_now

# By number, each with its kind of place. Users could add none.
_TOPICS = (
    *(("the cafe", "cafe"), ("the pub", "pub"), ("the park", "park"), ("the market", "market")),
    *(("the library", "library"), ("the bakery", "bakery"), ("the cinema", "cinema"), ("the gym", "gym")),
    *(("the town square", "square"), ("the bank", "bank"), ("the clinic", "clinic")),
    *(("the town hall", "town_hall"), ("the school", "school"), ("the factory", "workshop")),
    *(("the streets", "outside"), ("the mayor", ""), ("the weather", ""), ("the cost of living", "")),
    *(("the pay", ""), ("the rent", ""), ("the income tax", ""), ("the smoke", "")),
)
_COLUMNS = "stories.topic", "stories.place", "stories.pull"


def _as_effects(topic: int | None, place: int | None, pull: int, gathering_tick: int | None) -> list[Effect]:
    found = event_effects.of_a_pull(*(("", "") if topic is None else _TOPICS[topic]), place, pull)
    return [Effect(kind="gather", place=place, tick=gathering_tick)] * (gathering_tick is not None) + found


def change_state(state: dict[str, Any]) -> None:
    for name in _COLUMNS:
        del state[name]


def change_appraisal(command: dict[str, Any]) -> None:
    topic, place, pull, when, refutes = (
        command.pop(name, None) for name in ("topic", "place", "pull", "gathering_tick", "refutes")
    )
    found = _as_effects(topic, place, pull or 0, when) + [Effect(kind="refute", story=refutes)] * (
        refutes is not None
    )
    command["effects"] = [effect.model_dump(exclude_defaults=True) for effect in found]


def add_effects(world: World, earlier: Snapshot) -> None:
    topics, places, pulls = (earlier[name] for name in _COLUMNS)
    constants, table = world.rules.constants, world.stories
    gatherings = table.gathering_tick[: len(pulls)]
    for story in np.flatnonzero((pulls != 0) | (gatherings != NEVER)).tolist():
        when = None if gatherings[story] == NEVER else int(gatherings[story])
        for effect in _as_effects(or_none(topics[story]), or_none(places[story]), int(pulls[story]), when):
            minutes = (
                constants.news_fresh_minutes if effect.kind == "withdraw" else 3 * constants.news_pull_minutes
            )
            minutes = (
                LONGEST_MINUTES if table.kind[story] == stories.Kind.GOAL else min(minutes, LONGEST_MINUTES)
            )
            since = {} if effect.kind == "gather" else {"tick": int(table.tick[story]), "minutes": minutes}
            effects.add(world, story, effect.model_copy(update=since))
    for _, event in events_now.under_way(world):
        for effect in event_effects.while_it_lasts(world, event):
            effects.add(world, int(world.events.story[event]), effect, implied=True)
