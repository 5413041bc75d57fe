"""The stories that the town has made: beats joined by cause, and sifted afterwards."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from citysim_app.errors import CitySimError
from citysim_app.world.core.arrays import NOBODY, NOTHING, Array, or_none
from citysim_app.world.core.clock import DAY
from citysim_app.world.residents import beats, memory, telling
from citysim_app.world.rules.lives import ROLES
from citysim_app.world.state.world import World
from citysim_app.world.views.lives import concerns
from citysim_app.world.views.lives.concerns import Concern

# One thing that happened is no story yet.
FEWEST_BEATS = 2
# Of interest: lost whenever the days of silence double, and gained while someone has it on their mind.
FADING_POINTS, OPEN_POINTS = 6, 4


@dataclass(frozen=True)
class Beat:
    id: int
    arc: int
    cause: int | None
    tick: int
    text: str
    brief: str  # with given names only
    stakes: int  # 1 to 10
    residents: tuple[int, ...]  # those named, the one whose doing it was first
    present: tuple[int, ...]  # those who took part
    place: int | None
    is_public: bool
    conversation: int | None  # if it was a scene in which the two spoke
    transcript: tuple[memory.Line, ...]


def beat(world: World, row: int) -> Beat:
    table, rules, facts = world.beats, world.rules, beats.facts(world, row)
    outcome = int(table.outcome[row])
    template = telling.filled_in(world, telling.template_of(world, facts.concern, outcome), facts)
    template = template.replace("{both}", "{other}")
    named = [getattr(facts, role) for role in ROLES if role == "one" or "{" + role in template]
    move = rules.moves[rules.lives.move_of_outcome[outcome]] if outcome >= 0 else None
    return Beat(
        id=int(table.id[row]),
        arc=int(table.arc[row]),
        cause=or_none(table.cause[row]),
        tick=int(table.tick[row]),
        text=beats.text(world, row),
        brief=beats.text(world, row, brief=True),
        stakes=beats.stakes(world, facts.concern, outcome),
        residents=tuple(dict.fromkeys(who for who in named if who != NOBODY)),
        present=(facts.one, facts.other)[: 1 + bool(table.met[row])],
        place=or_none(facts.place),
        is_public=bool(move and not move.private and (move.whom or move.at)),
        conversation=or_none(table.conversation[row]),
        transcript=memory.transcript(world, int(table.conversation[row])),
    )


def beat_by_id(world: World, number: int) -> Beat:
    if (row := int(beats.rows_of(world, np.array([number]))[0])) == NOTHING:
        raise CitySimError("That was too long ago: the town no longer keeps its story.")
    return beat(world, row)


class _Index:
    """Every arc that is kept, as arrays, so that words are found only for the few that are read."""

    def __init__(self, world: World) -> None:
        table, concerns_known = world.beats, world.rules.concerns
        self.world, self.stakes = world, beats.all_stakes(world)
        self.order = np.argsort(table.arc, kind="stable")
        arc = table.arc[self.order]
        self.starts = np.flatnonzero(np.diff(arc, prepend=NOTHING))
        self.id, self.length = arc[self.starts], np.diff(self.starts, append=len(arc))
        self.last_tick = self.most(table.tick)
        # An arc is named for the concern in which the most was at stake, as that concern began.
        weights, count = self.stakes + 2 * world.rules.lives.stakes[table.concern], max(len(arc), 1)
        self.turning_point = -self.most(weights * count - np.arange(len(arc))) % count
        self.kinds, kind_of = np.unique([entry.theme for entry in concerns_known], return_inverse=True)
        self.kind = kind_of[table.concern[self.turning_point]]
        has_kind = np.zeros((len(self.id), len(self.kinds)), bool)
        has_kind[np.arange(len(self.id)).repeat(self.length), kind_of[table.concern[self.order]]] = True
        # High stakes count most, then length, then turning into a story of another kind.
        turns = has_kind.sum(axis=1) - 1
        self.interest = 3 * self.most(self.stakes) + np.minimum(self.length, 8) + 3 * turns
        who, slot = np.nonzero((world.concerns.beat != NOTHING) & world.people.present[:, None])
        rows = beats.rows_of(world, world.concerns.beat[who, slot])
        kept = np.flatnonzero(rows != NOTHING)
        kept = kept[np.argsort(table.arc[rows[kept]], kind="stable")]
        held, self.holders = table.arc[rows[kept]], np.column_stack([who[kept], slot[kept]])
        self.holders_from, self.holders_to = held.searchsorted(self.id), held.searchsorted(self.id, "right")
        self.open = self.holders_to > self.holders_from

    def most(self, of_beats: Array) -> Array:
        """The largest value in each arc."""
        return np.maximum.reduceat(of_beats[self.order], self.starts)


class Arc:
    """Its words are worked out when they are first read, so use it before the world moves on."""

    def __init__(self, index: _Index, number: int) -> None:
        self._world = world = index.world
        self.id, self.length = int(index.id[number]), int(index.length[number])
        self._rows = index.order[index.starts[number] :][: self.length]
        self.first_tick, self.last_tick = int(world.beats.tick[self._rows[0]]), int(index.last_tick[number])
        self.open, self.interest = bool(index.open[number]), int(index.interest[number])
        self._holders = index.holders[index.holders_from[number] : index.holders_to[number]].tolist()
        self._turning_point = int(index.turning_point[number])
        self._entry = world.rules.concerns[world.beats.concern[self._turning_point]]
        self.kind = self._entry.theme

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
    table, index = world.beats, _Index(world)
    wanted = table.tick >= since_tick
    if resident is not None:
        wanted &= (table.one == resident) | ((table.other == resident) & table.met)
    if arc is not None:
        wanted &= table.arc == arc
    chosen = np.flatnonzero(index.most(wanted) & (index.length >= fewest_beats))
    if most is not None:
        weight = 3 * index.most(index.stakes * wanted) + np.minimum(index.length, 8)
        chosen = np.sort(chosen[np.argsort(-weight[chosen], kind="stable")[:most]])
    return [Arc(index, number) for number in chosen.tolist()]


def find(world: World, arc: int) -> Arc | None:
    """However short. A rewind may have undone it, and the oldest are forgotten."""
    return next(iter(sift(world, arc=arc, fewest_beats=1)), None)


class Ranking(NamedTuple):
    best: list[Arc]
    total: int  # that match
    kinds: dict[str, int]  # how many there are of each, whichever was asked for


def ranked(
    world: World,
    most: int,
    *,
    kind: str | None = None,
    residents: Array | None = None,
    is_open: bool | None = None,
) -> Ranking:
    """The most interesting first, where interest fades while nothing happens."""
    table, index = world.beats, _Index(world)
    wanted = index.length >= FEWEST_BEATS
    if residents is not None:
        wanted &= index.most(np.isin(table.one, residents) | np.isin(table.other, residents))
    if is_open is not None:
        wanted &= index.open == is_open
    counts = np.bincount(index.kind[wanted], minlength=len(index.kinds))
    kinds = {name: count for name, count in zip(index.kinds.tolist(), counts.tolist(), strict=True) if count}
    chosen = np.flatnonzero(wanted if kind is None else wanted & (index.kinds == kind)[index.kind])
    fading = FADING_POINTS * np.log2(1 + (world.tick - index.last_tick[chosen]) / DAY)
    score = index.interest[chosen] + OPEN_POINTS * index.open[chosen] - fading
    best = chosen[np.argsort(-score, kind="stable")[:most]]
    return Ranking([Arc(index, number) for number in best.tolist()], len(chosen), kinds)


def count_moved_on(world: World, first_beat: int) -> int:
    """How many arcs have gone on since the beat of that id."""
    table = world.beats
    first = np.searchsorted(table.id, np.array(first_beat, table.id.dtype))
    return len(np.unique(table.arc[first:][table.arc[first:] != table.id[first:]]))


def next_beat_id(world: World) -> int:
    return int(world.totals.beats[0])


def high_points(world: World, stretches: int, span: int, least_stakes: int) -> list[Beat]:
    """The weightiest beat in each of so many stretches of the first `span` ticks."""
    stakes = beats.all_stakes(world)
    rows = np.flatnonzero(stakes >= least_stakes)
    rows = rows[np.argsort(-stakes[rows], kind="stable")]
    _, first = np.unique(world.beats.tick[rows].astype(np.int64) * stretches // span, return_index=True)
    return [beat(world, row) for row in rows[first].tolist()]
