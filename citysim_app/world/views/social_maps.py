"""Read-only views of the whole town at once: every resident in one of a few bands, and where people walk."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from citysim_app.world.core import clock
from citysim_app.world.core.arrays import NEVER, NOBODY, NOTHING, Array
from citysim_app.world.core.compiled import kernel
from citysim_app.world.core.layout import Ground
from citysim_app.world.economy import households
from citysim_app.world.residents import mood, opinions, stories, ties
from citysim_app.world.space.routing import STEPS_PER_BYTE
from citysim_app.world.state import wording
from citysim_app.world.state.city_tables import Illness
from citysim_app.world.state.world import World

# The least value of each band but the first.
OPINION_EDGES, MOOD_EDGES, FRIEND_EDGES = (-49, -14, 15, 50), (-14, -4, 5, 15), (1, 3, 5, 8)
# Routes over a tile: in a town, and where there are more than `LARGEST_TOWN` residents.
ROUTE_EDGES, CITY_ROUTE_EDGES, LARGEST_TOWN = (1, 2, 4, 8, 16), (1, 5, 15, 40, 100), 500


@dataclass(frozen=True)
class Shading:
    """Bands are indices of `labels`; NOTHING is no band."""

    labels: tuple[str, ...]
    summary: str
    of_resident: Array
    describe: Callable[[int], str]  # one resident's case, in words
    of_place: Array | None = None
    of_cell: Array | None = None
    # A row for each resident: those from whom a line leads to them, or NOBODY.
    linked: Array | None = None

    @property
    def counts(self) -> list[int]:
        bands = self.of_resident if self.of_cell is None else self.of_cell
        return np.bincount(bands[bands != NOTHING], minlength=len(self.labels)).tolist()


def _banded(world: World, bands: Array) -> Array:
    return np.where(world.people.present, bands, NOTHING).astype(np.int8)


def _mean(world: World, values: Array) -> float:
    return float(values[world.people.present].sum() / max(np.count_nonzero(world.people.present), 1))


def _by_mean(world: World, bands: Array) -> Array:
    """Each home in the mean of its residents' bands, so that one fortune does not colour a block of flats."""
    here = bands != NOTHING
    homes, count = world.people.home[here], len(world.places)
    heads = np.bincount(homes, minlength=count)
    means = np.bincount(homes, bands[here], count) / np.maximum(heads, 1)
    return np.where(heads > 0, means.round(), NOTHING).astype(np.int8)


def _by_highest(world: World, bands: Array) -> Array:
    """Each home in its residents' highest band, unless that is the first."""
    highest = np.full(len(world.places), NOTHING, np.int8)
    np.maximum.at(highest, world.people.home[bands > 0], bands[bands > 0])
    return highest


def _graded(
    world: World,
    labels: tuple[str, ...],
    summary: str,
    values: Array,
    edges: Array | tuple[int, ...],
    words: Callable[[int], str],
    linked: Array | None = None,
) -> Shading:
    bands = _banded(world, np.digitize(values, edges))
    homes = _by_mean(world, bands)
    return Shading(labels, summary, bands, lambda who: words(int(values[who])), homes, linked=linked)


def _spans(edges: tuple[int, ...]) -> tuple[str, ...]:
    pairs = pairwise(edges)
    return (*(f"{a}" if b == a + 1 else f"{a} to {b - 1}" for a, b in pairs), f"{edges[-1]} or more")


def public_stories(world: World) -> list[int]:
    """Newest first."""
    return np.flatnonzero(world.stories.kind <= stories.Kind.NEWS)[::-1].tolist()


def leading_story(world: World) -> int:
    """The newest that was told as news within a day, or else the newest of all. NOTHING if there is none."""
    table = world.stories
    told = np.flatnonzero((table.kind == stories.Kind.NEWS) & (table.tick > world.tick - clock.DAY))
    return int(told[-1]) if len(told) else next(iter(public_stories(world)), NOTHING)


def story(world: World, number: int) -> Shading:
    table, present = world.knowledge, world.people.present
    who, slot = np.nonzero((table.story == number) & (number != NOTHING))
    who, slot = who[present[who]], slot[present[who]]
    bands, teller, since = _banded(world, np.array(0)), *np.full((2, world.population), NOBODY, np.int32)
    bands[who] = 1 + np.digitize(table.belief[who, slot], (stories.UNDECIDED, stories.CERTAIN))
    teller[who], since[who] = table.heard_from[who, slot], table.tick[who, slot]
    labels = "Have not heard", "Doubt it", "Undecided", "Believe it"

    def describe(resident: int) -> str:
        if not bands[resident]:
            return "Has not heard it"
        told_by, time = int(teller[resident]), clock.time_text(int(since[resident]))
        how = "first hand" if told_by == NOBODY else f"from {wording.full_name(world, told_by)}"
        verdict = ("doubts it", "is undecided", "believes it")[bands[resident] - 1]
        return f"Had it {how}, {time}, and {verdict}"

    summary = f"Known to {len(who):,}; {np.count_nonzero(teller != NOBODY):,} by word of mouth"
    return Shading(labels, summary, bands, describe, _by_highest(world, bands), linked=teller[:, None])


def opinion(world: World, topic: int) -> Shading:
    held, name = world.opinions.of_topic[:, topic].copy(), world.rules.topics[topic].key
    labels = "Strongly against", "Against", "Indifferent", "For", "Strongly for"
    has_one = opinions.held(world)[:, topic] & world.people.present
    summary = f"Mean {held[has_one].sum() / max(np.count_nonzero(has_one), 1):+z.0f}, from -100 to +100"
    bands = _banded(world, np.where(has_one, np.digitize(held, OPINION_EDGES), NOTHING))

    def describe(who: int) -> str:
        return f"Opinion of {name}: {held[who]:+}" if has_one[who] else f"Too young for a view of {name}"

    return Shading(labels, summary, bands, describe, _by_mean(world, bands))


def friendships(world: World) -> Shading:
    """Those who live together are left out, as in the inspector."""
    who, slot = np.nonzero(ties.is_friendship(world, slice(None)))
    other = world.ties.other[who, slot]
    apart = ~ties.live_together(world, who, other) & world.people.present[other]
    linked = np.full_like(world.ties.other, NOBODY)
    linked[who[apart], slot[apart]] = other[apart]
    friends = np.bincount(who[apart], minlength=world.population)
    summary = f"{_mean(world, friends):.1f} friends each, outside their home"
    labels = "No friends", *_spans(FRIEND_EDGES)
    return _graded(world, labels, summary, friends, FRIEND_EDGES, "Friends: {}".format, linked)


def wealth(world: World) -> Shading:
    """Savings, homes and firms less debts, in fifths of the residents by their household's."""
    by_household = households.wealth_cents(world)
    cents = by_household[world.people.household]
    living = cents[world.people.present] if world.people.present.any() else np.zeros(1)
    edges = np.quantile(living, (0.2, 0.4, 0.6, 0.8), method="lower")
    dollars = [f"{'-' * (edge < 0)}${abs(edge) / 100:,.0f}" for edge in edges.tolist()]
    labels = f"Under {dollars[0]}", *(f"From {amount}" for amount in dollars)
    each_once = by_household[households.active(world)]
    median = int(np.median(each_once)) if len(each_once) else 0
    summary = f"Median {wording.money(median // 100 * 100)} a household"
    return _graded(
        world, labels, summary, cents, edges, lambda own: f"Household wealth: {wording.money(own)}"
    )


def moods(world: World) -> Shading:
    points = mood.points(world, np.arange(world.population))
    labels = "Miserable", "Low", "Even", "Cheerful", "Delighted"
    summary = f"Mean {_mean(world, points):+z.1f} points"
    return _graded(world, labels, summary, points, MOOD_EDGES, "Mood: {:+}".format)


def illness(world: World) -> Shading:
    health = world.health
    stages = health.stage == Illness.ILL, health.stage == Illness.INCUBATING, health.until_tick > world.tick
    bands, labels = _banded(world, np.select(stages, (3, 2, 1))), ("Well", "Immune", "Incubating", "Ill")
    summary = f"{_mean(world, bands >= 2):.1%} carry the fever"
    return Shading(labels, summary, bands, lambda who: labels[bands[who]], _by_highest(world, bands))


@kernel
def _count_routes(
    residents: Array, cell: Array, route: Array, taken: Array, planned: Array, blocked: Array, width: int
) -> Array:
    """A route through a wall is out of date: its walker has been put elsewhere, or the wall is new."""
    offsets, counts = (1, width, -1, -width), np.zeros(len(blocked), np.int32)
    trail = np.zeros(route.shape[1] * STEPS_PER_BYTE + 1, np.int64)
    for resident in residents:
        steps = planned[resident]
        for step in range(steps):
            direction = route[resident, step // STEPS_PER_BYTE] >> step % STEPS_PER_BYTE * 2 & 3
            trail[step + 1] = trail[step] + offsets[direction]
        start, is_clear = cell[resident] - trail[min(taken[resident], steps)], True
        for step in range(steps + 1):
            at = start + trail[step]
            is_clear = is_clear and 0 <= at < len(blocked) and not blocked[at]
        for step in range((steps + 1) * is_clear):
            counts[start + trail[step]] += 1
    return counts


def traffic(world: World, under_way: bool) -> Shading:
    """The routes over each tile: those being walked, or everyone's latest. Each has up to 128 steps."""
    walks, present = world.walks, world.people.present
    walking = present & (walks.move_tick != NEVER)
    arrived = present & (walks.cell == walks.goal) & (walks.steps_planned > 0)
    who = np.flatnonzero(walking if under_way else walking | arrived)
    blocked = world.cells.ground == Ground.BLOCKED
    routes = walks.cell, walks.route, walks.steps_taken, walks.steps_planned
    counts = _count_routes(who, *routes, blocked, world.width)
    edges = ROUTE_EDGES if len(world.living) <= LARGEST_TOWN else CITY_ROUTE_EDGES
    crossed, bands = np.flatnonzero(counts), np.full(len(counts), NOTHING, np.int8)
    crossed = crossed[np.append(world.places.outdoors, True)[world.cells.place[crossed]]]
    bands[crossed] = np.digitize(counts[crossed], edges) - 1
    return Shading(
        _spans(edges),
        f"{np.count_nonzero(walking):,} walking now; up to {counts[crossed].max(initial=0):,} routes a tile",
        np.where(walking, len(edges), NOTHING).astype(np.int8),
        lambda resident: "Walking" if walking[resident] else "Not walking",
        of_cell=bands,
    )
