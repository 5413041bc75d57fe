"""The chronicle by how much it matters, and the residents to whom something is happening."""

from dataclasses import dataclass

import numpy as np

from citysim_app.world.core.arrays import NOBODY, NOTHING, NOWHERE, Array, or_none
from citysim_app.world.core.clock import HOUR
from citysim_app.world.lives import errands
from citysim_app.world.residents import beats
from citysim_app.world.state.world import World
from citysim_app.world.views.lives import concerns

WORTH_FOLLOWING, DRAMA = 5, 7
# Out of 10. An event has its own importance, and a beat its stakes.
WEIGHTS = {
    "death": 9,
    "election": 8,
    "bank": 8,
    "birth": 7,
    "bankruptcy": 7,
    "strike": 6,
    "candidate": 5,
    "concession": 5,
    "departure": 5,
    "arrival": 4,
}
USUAL_WEIGHT = 3
# A development loses a point for each such stretch.
FADING_MINUTES = 2 * HOUR
# Added to the stakes of a concern, by the stage of its errand.
NEARNESS = np.array([0, -3, 2, 4])


@dataclass(frozen=True)
class Development:
    tick: int
    kind: str
    text: str
    weight: int
    residents: tuple[int, ...]
    place: int | None
    beat: int | None = None


@dataclass(frozen=True)
class Watch:
    resident: int
    reason: str
    weight: int


def _stakes(world: World, ids: Array) -> list[int]:
    """0 for what is no beat, or is no longer kept."""
    table = world.beats
    return [
        row != NOTHING and beats.stakes(world, int(table.concern[row]), int(table.outcome[row]))
        for row in beats.rows_of(world, ids).tolist()
    ]


def areas(world: World, news: list[Development]) -> list[str]:
    """The part of life that each belongs to, such as love or money."""
    rows = beats.rows_of(world, np.array([NOTHING if each.beat is None else each.beat for each in news]))
    return ["town" if row == NOTHING else world.rules.concerns[world.beats.concern[row]].area for row in rows]


def since(world: World, tick: int) -> list[Development]:
    """Oldest first, and that tick included."""
    table, weights = world.chronicle, WEIGHTS | {kind.key: kind.importance for kind in world.rules.events}
    rows = np.flatnonzero(table.tick >= tick)
    return [
        Development(
            int(table.tick[row]),
            table.kind[row],
            table.text[row],
            stakes or weights.get(table.kind[row], USUAL_WEIGHT),
            tuple(int(who) for who in (table.resident[row], table.other[row]) if who != NOBODY),
            None if table.place[row] == NOWHERE else int(table.place[row]),
            or_none(table.beat[row]),
        )
        for row, stakes in zip(rows, _stakes(world, table.beat[rows]), strict=True)
    ]


def _on_errands(world: World, count: int) -> list[Watch]:
    table = world.errands
    busy = np.flatnonzero(table.stage != errands.Stage.NONE)
    busy = busy[world.concerns.move[busy, table.slot[busy]] == table.move[busy]]
    weights = (
        world.rules.lives.stakes[world.concerns.kind[busy, table.slot[busy]]] + NEARNESS[table.stage[busy]]
    )
    return [
        Watch(int(busy[row]), f"Means to {concerns.aim(world, int(busy[row]))}.", int(weights[row]))
        for row in np.argsort(-weights, kind="stable")[:count]
    ]


def worth_watching(world: World, count: int = 8) -> list[Watch]:
    """Those in a scene or on their way to one, and those in the news."""
    candidates = _on_errands(world, count) + [
        Watch(who, each.text, each.weight - (world.tick - each.tick) // FADING_MINUTES)
        for each in reversed(since(world, world.tick - 10 * FADING_MINUTES))
        for who in each.residents
    ]
    best: dict[int, Watch] = {}
    for watch in sorted(candidates, key=lambda watch: -watch.weight):
        if watch.weight > 0 and world.people.present[watch.resident]:
            best.setdefault(watch.resident, watch)
    return list(best.values())[:count]
