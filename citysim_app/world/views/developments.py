"""The chronicle by how much it matters, and the residents to whom something is happening."""

from dataclasses import dataclass

import numpy as np

from citysim_app.world.core.arrays import NOBODY, NOWHERE
from citysim_app.world.core.clock import HOUR
from citysim_app.world.decisions import questions
from citysim_app.world.social import affairs
from citysim_app.world.state import wording
from citysim_app.world.state.world import World

WORTH_FOLLOWING, DRAMA = 5, 7
# Out of 10. An event has its own importance.
WEIGHTS = {
    "death": 9,
    "couple": 8,
    "election": 8,
    "bank": 8,
    "birth": 7,
    "betrayal": 7,
    "secret": 7,
    "rebuff": 7,
    "bankruptcy": 7,
    "ruling": 6,
    "peace": 6,
    "strike": 6,
    "courtship": 5,
    "repayment": 5,
    "candidate": 5,
    "concession": 5,
    "departure": 5,
    "grievance": 4,
    "default": 4,
    "arrival": 4,
}
USUAL_WEIGHT = 3
# A development loses a point for each such stretch; an intrigue that only simmers is worth this much.
FADING_MINUTES, SIMMERING = 2 * HOUR, 3
DECIDING = {
    "romance": "Has been asked out by {other}, and is about to answer.",
    "crush": "Is wondering whether to ask {other} out.",
    "settlement": "Is deciding whether to make amends to {other}.",
    "dispute": "Is deciding what to do about {other}.",
    "secret": "Is tempted to give away the secret of {other}.",
    "debt": "Is deciding whether to pay {other} back.",
}
DECIDING_WEIGHT, MOST_DECIDING = 9, 20


@dataclass(frozen=True)
class Development:
    tick: int
    kind: str
    text: str
    weight: int
    residents: tuple[int, ...]
    place: int | None


@dataclass(frozen=True)
class Watch:
    resident: int
    reason: str
    weight: int


def since(world: World, tick: int) -> list[Development]:
    """Oldest first, and that tick included."""
    table, weights = world.chronicle, WEIGHTS | {kind.key: kind.importance for kind in world.rules.events}
    return [
        Development(
            int(table.tick[row]),
            table.kind[row],
            table.text[row],
            weights.get(table.kind[row], USUAL_WEIGHT),
            tuple(int(who) for who in (table.resident[row], table.other[row]) if who != NOBODY),
            None if table.place[row] == NOWHERE else int(table.place[row]),
        )
        for row in np.flatnonzero(table.tick >= tick)
    ]


def _deciding(world: World) -> list[Watch]:
    table, found = world.questions, []
    for name, template in DECIDING.items():
        for row in np.flatnonzero(table.kind == questions.known_kind_id(world, name))[:MOST_DECIDING]:
            reason = wording.fill(template, "", other=wording.full_name(world, int(table.subject[row])))
            found.append(Watch(int(table.resident[row]), reason, DECIDING_WEIGHT))
    return found


def worth_watching(world: World, count: int = 8) -> list[Watch]:
    """Those about to decide something personal, then those in the news, then those with an intrigue."""
    candidates = _deciding(world) + [
        Watch(who, each.text, each.weight - (world.tick - each.tick) // FADING_MINUTES)
        for each in reversed(since(world, world.tick - 10 * FADING_MINUTES))
        for who in each.residents
    ]
    for who in world.intrigues.resident[world.intrigues.in_play][: count + len(candidates)].tolist():
        candidates.append(Watch(who, affairs.of_resident(world, who)[0].text, SIMMERING))
    best: dict[int, Watch] = {}
    for watch in sorted(candidates, key=lambda watch: -watch.weight):
        if watch.weight > 0 and world.people.present[watch.resident]:
            best.setdefault(watch.resident, watch)
    return list(best.values())[:count]
