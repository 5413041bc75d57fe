"""Two branches side by side: what was done on each, who differs, and their figures over time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import compress

import numpy as np

from citysim_app.engine.city import City
from citysim_app.errors import CitySimError
from citysim_app.history.archive import Branch
from citysim_app.lab.command_words import in_words
from citysim_app.world.core.arrays import Array
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.views import fingerprints
from citysim_app.world.views.population import Residents
from citysim_app.world.views.resident import Resident
from citysim_app.world.views.town import Town

POINTS_IN_A_SERIES = 200
MOST_RESIDENTS_DESCRIBED = 200
ACTIVITIES = {"travel": "On the way", "work": "At work", "leisure": "At leisure", "shop": "Shopping"}
RUNNING_TOTALS = {"talk": "Turns of talk so far", "learned": "Stories heard so far"}


@dataclass(frozen=True)
class Aspect:
    """Something about each resident: numbers to compare, and words for one who differs."""

    name: str
    values: Callable[[World], Array]
    # A list is shown as its latest entry that the other branch lacks.
    words: Callable[[World, Resident], str | list[str]]


ASPECTS = (
    Aspect("In town", lambda world: Residents(world).present, lambda world, who: who.fate or "yes"),
    Aspect(
        "Doing",
        lambda world: np.column_stack([Residents(world).pastime, Residents(world).place]),
        lambda world, who: who.doing,
    ),
    Aspect(
        "Home", lambda world: Residents(world).home, lambda world, who: wording.place_name(world, who.home)
    ),
    Aspect(
        "Work",
        lambda world: np.column_stack([Residents(world).job, Residents(world).workplace]),
        lambda world, who: who.occupation,
    ),
    Aspect(
        "Partner",
        lambda world: Residents(world).partner,
        lambda world, who: "none" if who.partner is None else wording.full_name(world, who.partner),
    ),
    Aspect(
        "Health", lambda world: Residents(world).illness, lambda world, who: "unwell" if who.ill else "well"
    ),
    Aspect(
        "Savings",
        lambda world: Residents(world).savings_cents,
        lambda world, who: wording.money(int(Residents(world, np.array([who.id])).savings_cents[0])),
    ),
    Aspect("Mood", lambda world: Residents(world).mood, lambda world, who: f"{who.mood:+}"),
    Aspect("News", fingerprints.news, lambda world, who: [known.text for known in who.knowledge]),
    Aspect(
        "Thought",
        fingerprints.latest_thoughts,
        lambda world, who: "".join(t.text for t in who.thoughts[-1:]) or "none",
    ),
    Aspect("Memories", fingerprints.memories, lambda world, who: [memory.text for memory in who.memories]),
)


@dataclass(frozen=True)
class Difference:
    resident: int
    name: str
    # By aspect, in the order of the two branches.
    aspects: dict[str, tuple[str, str]]


@dataclass(frozen=True)
class Series:
    title: str
    ticks: tuple[list[int], list[int]]
    values: tuple[list[int], list[int]]


@dataclass(frozen=True)
class Comparison:
    branches: tuple[str, str]
    parted_tick: int
    tick: int  # at which residents are compared: the latest that both have reached
    interventions: tuple[list[tuple[int, str]], list[tuple[int, str]]]
    residents: int
    differing: int
    by_aspect: dict[str, int]
    differences: list[Difference]  # the residents who differ most
    series: list[Series]
    notes: list[str]  # on states that had to be recomputed under other rules


def parted_tick(city: City, one: Branch, other: Branch) -> int:
    theirs = dict(city.archive.lineage(other))
    ours = city.archive.lineage(one)
    return max(min(moment, theirs[number]) for number, moment in ours if number in theirs) // 2


def _interventions(
    city: City, branches: list[Branch], heads: list[World], since: int
) -> Iterator[list[tuple[int, str]]]:
    """For each branch, what was done on it and not on the other."""
    logs = [city.archive.commands(branch, since, branch.head_tick) for branch in branches]
    for log, other, head in zip(logs, reversed(logs), heads, strict=True):
        yield [
            (tick, words)
            for tick in sorted(log)
            for command in log[tick]
            if (words := in_words(head, tick, command)) and command not in other.get(tick, ())
        ]


def _in_words(aspect: Aspect, worlds: list[World], resident: int) -> tuple[str, str]:
    first, second = (aspect.words(world, Resident(world, resident)) for world in worlds)

    def shown(ours: str | list[str], theirs: str | list[str]) -> str:
        if isinstance(ours, str):
            return ours
        return next((text for text in reversed(ours) if text not in theirs), "nothing that the other lacks")

    return shown(first, second), shown(second, first)


def _differences(worlds: list[World], shared: int) -> tuple[Array, list[Difference]]:
    """[aspect, resident], and the words for those who differ most."""
    differs = np.zeros((len(ASPECTS), shared), bool)
    for row, aspect in enumerate(ASPECTS):
        first, second = (aspect.values(world)[:shared].reshape(shared, -1) for world in worlds)
        differs[row] = (first != second).any(axis=1)
    counts = differs.sum(axis=0)
    most = np.argsort(-counts, kind="stable")[: min(np.count_nonzero(counts), MOST_RESIDENTS_DESCRIBED)]
    described = []
    for who in most.tolist():
        aspects = {one.name: _in_words(one, worlds, who) for one in compress(ASPECTS, differs[:, who])}
        described.append(Difference(who, wording.full_name(worlds[0], who), aspects))
    return differs, described


def _journal(city: City, branch: Branch, kind: str, *names: str) -> list[Array]:
    chunks = list(city.archive.journal(branch, kind))
    return [np.concatenate([np.zeros(0, np.int64), *(chunk[name] for chunk in chunks)]) for name in names]


def _figures(city: City, branch: Branch, head: World, first_tick: int) -> dict[str, tuple[Array, Array]]:
    """By title: ticks and values."""
    ticks = np.unique(np.linspace(first_tick, branch.head_tick, POINTS_IN_A_SERIES).astype(np.int64))
    resident, start, pastime = _journal(city, branch, "activity", "resident", "tick", "pastime")
    order = np.argsort(resident, kind="stable")
    resident, start, pastime = resident[order], start[order], pastime[order]
    end = np.where(np.append(resident[1:] != resident[:-1], True), 2**40, np.roll(start, -1))
    # The journal's -1 for travel picks the last name.
    activity = np.array([entry.activity for entry in head.rules.pastimes] + ["travel"])

    def by_then(moments: Array) -> Array:
        return np.searchsorted(np.sort(moments), ticks, "right") * city.journal_stride

    figures = {}
    for key, title in ACTIVITIES.items():
        rows = (activity == key)[pastime]
        figures[title] = ticks, by_then(start[rows]) - by_then(end[rows])
    for kind, title in RUNNING_TOTALS.items():
        figures[title] = ticks, by_then(*_journal(city, branch, kind, "tick"))
    days = Town(head).days
    closed = np.flatnonzero(days["tick"] >= first_tick)
    for title, values in (
        ("Residents", days["residents"]),
        ("Unemployed", days["unemployed"]),
        ("Shop takings a day, $", days["shop_takings_cents"] // 100),
        ("Price index", days["price_index"] // 100),
        ("Treasury, $", days["treasury_cents"] // 100),
        ("People ill", days["ill"]),
    ):
        figures[title] = days["tick"][closed], values[closed]
    return figures


def compare(city: City, first: str, second: str) -> Comparison:
    city.flush()
    branches = [city.branch_named(name) for name in (first, second)]
    if first == second:
        raise CitySimError(f"Both branches are {first!r}. Name two different ones.")
    parted, tick = parted_tick(city, *branches), min(branch.head_tick for branch in branches)
    heads = [city.head_of(branch.name) for branch in branches]
    worlds = [
        head if head.tick == tick else city.past(tick, branch.name, applied=None)
        for head, branch in zip(heads, branches, strict=True)
    ]
    # Those born or arrived since may share an id without being the same person.
    shared = city.past(parted, first).population
    differs, differences = _differences(worlds, shared)
    latest = max(branch.head_tick for branch in branches)
    since = max(parted - (latest - parted) // 4 - 1, 0)
    one, other = (_figures(city, branch, head, since) for branch, head in zip(branches, heads, strict=True))
    ours, theirs = _interventions(city, branches, heads, parted)
    series = [
        Series(title, (ticks.tolist(), other[title][0].tolist()), (values.tolist(), other[title][1].tolist()))
        for title, (ticks, values) in one.items()
        if max(len(ticks), len(other[title][0])) > 1
    ]
    return Comparison(
        (first, second),
        parted,
        tick,
        (ours, theirs),
        shared,
        int(differs.any(axis=0).sum()),
        {aspect.name: int(row.sum()) for aspect, row in zip(ASPECTS, differs, strict=True)},
        differences,
        series,
        [note for name in (first, second) if (note := city.recomputed_note(tick, name, applied=None))],
    )
