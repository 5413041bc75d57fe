"""The stories that the town has made: beats joined by cause, and sifted afterwards."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from citysim_app.world.core.arrays import NOBODY, NOTHING, Array, or_none
from citysim_app.world.residents import beats, telling
from citysim_app.world.rules.lives import ROLES
from citysim_app.world.state.world import World
from citysim_app.world.views import concerns
from citysim_app.world.views.concerns import Concern

# One thing that happened is no story yet.
FEWEST_BEATS = 2


@dataclass(frozen=True)
class Beat:
    id: int
    cause: int | None
    tick: int
    text: str
    brief: str  # with given names only
    stakes: int  # 1 to 10
    residents: tuple[int, ...]  # those named, the one whose doing it was first
    present: tuple[int, ...]  # those who took part
    place: int | None
    is_public: bool


def beat(world: World, row: int) -> Beat:
    table, rules, facts = world.beats, world.rules, beats.facts(world, row)
    outcome = int(table.outcome[row])
    template = telling.filled_in(world, telling.template_of(world, facts.concern, outcome), facts)
    template = template.replace("{both}", "{other}")
    named = [getattr(facts, role) for role in ROLES if role == "one" or "{" + role in template]
    move = rules.moves[rules.lives.move_of_outcome[outcome]] if outcome >= 0 else None
    return Beat(
        id=int(table.id[row]),
        cause=or_none(table.cause[row]),
        tick=int(table.tick[row]),
        text=beats.text(world, row),
        brief=beats.text(world, row, brief=True),
        stakes=beats.stakes(world, facts.concern, outcome),
        residents=tuple(dict.fromkeys(who for who in named if who != NOBODY)),
        present=(facts.one, facts.other)[: 1 + bool(table.met[row])],
        place=or_none(facts.place),
        is_public=bool(move and not move.private and (move.whom or move.at)),
    )


def _stakes(world: World) -> Array:
    """Of every beat that is kept."""
    table, lives = world.beats, world.rules.lives
    of_outcome = np.array([each.stakes for each in lives.outcomes])[table.outcome.clip(0)]
    return np.where(
        table.outcome >= 0, of_outcome, np.minimum(lives.stakes[table.concern], beats.NOTED_IN_A_TOWN)
    )


class Arc:
    """Its words are worked out when they are first read, so use it before the world moves on."""

    def __init__(self, world: World, rows: Array, holders: list[tuple[int, int]], stakes: Array) -> None:
        table = world.beats
        self._world, self._rows, self._holders = world, rows, holders
        self.id = int(table.arc[rows[0]])
        self.first_tick, self.last_tick = int(table.tick[rows[0]]), int(table.tick[rows[-1]])
        self.length = len(rows)
        self.open = bool(holders)
        # It is named for the concern in which the most was at stake, as that concern began.
        weights = stakes[rows] + world.rules.lives.stakes[table.concern[rows]]
        self._turning_point = int(rows[weights.argmax()])
        self._entry = world.rules.concerns[table.concern[self._turning_point]]
        self.kind = self._entry.theme
        turns = len({world.rules.concerns[kind].theme for kind in table.concern[rows].tolist()})
        # High stakes count most, then length, then turning into a story of another kind.
        self.interest = int(3 * stakes[rows].max() + min(len(rows), 8) + 3 * (turns - 1))

    @cached_property
    def title(self) -> str:
        facts = beats.concern_facts(self._world, self._turning_point)
        return telling.sentence(self._world, self._entry.title, facts, brief=True)

    @cached_property
    def beats(self) -> list[Beat]:
        """Oldest first."""
        return [beat(self._world, row) for row in self._rows.tolist()]

    @cached_property
    def residents(self) -> list[int]:
        """The cast, those with the largest parts first."""
        parts = [who for each in self.beats for who in (*each.residents, *each.present)]
        return sorted(dict.fromkeys(parts), key=parts.count, reverse=True)

    @cached_property
    def loose_ends(self) -> list[tuple[int, Concern]]:
        """Who still has it on their mind, and how."""
        return [
            (who, each)
            for who, slot in self._holders
            for each in concerns.of_resident(self._world, who)
            if each.slot == slot
        ]


def _holders(world: World) -> dict[int, list[tuple[int, int]]]:
    who, slot = np.nonzero((world.concerns.beat != NOTHING) & world.people.present[:, None])
    rows = beats.rows_of(world, world.concerns.beat[who, slot])
    found: dict[int, list[tuple[int, int]]] = {}
    kept = rows != NOTHING
    for arc, *holder in zip(
        world.beats.arc[rows[kept]].tolist(), who[kept].tolist(), slot[kept].tolist(), strict=True
    ):
        found.setdefault(arc, []).append((holder[0], holder[1]))
    return found


def sift(
    world: World,
    *,
    since_tick: int = 0,
    resident: int | None = None,
    arc: int | None = None,
    fewest_beats: int = FEWEST_BEATS,
    most: int | None = None,
) -> list[Arc]:
    """Those with a beat since then, oldest first. With `most`, those in which most was at stake."""
    table, stakes = world.beats, _stakes(world)
    wanted = table.tick >= since_tick
    if resident is not None:
        wanted &= (table.one == resident) | ((table.other == resident) & table.met)
    if arc is not None:
        wanted &= table.arc == arc
    order = np.flatnonzero(np.isin(table.arc, table.arc[wanted]))
    order = order[np.argsort(table.arc[order], kind="stable")]
    if not len(order):
        return []
    _, starts, lengths = np.unique(table.arc[order], return_index=True, return_counts=True)
    chosen = np.flatnonzero(lengths >= fewest_beats)
    if most is not None:
        weight = 3 * np.maximum.reduceat((stakes * wanted)[order], starts) + np.minimum(lengths, 8)
        chosen = np.sort(chosen[np.argsort(-weight[chosen], kind="stable")[:most]])
    holders = _holders(world)
    groups = [order[starts[each] : starts[each] + lengths[each]] for each in chosen.tolist()]
    return [Arc(world, rows, holders.get(int(table.arc[rows[0]]), []), stakes) for rows in groups]
