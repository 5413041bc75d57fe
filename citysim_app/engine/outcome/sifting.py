"""Tells what the story caused from what chance did. Any difference, however idle, soon reshuffles a town."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from citysim_app.engine.outcome.measures import SAMPLE_MINUTES, Measure
from citysim_app.engine.outcome.replays import Run
from citysim_app.world.core.arrays import Array
from citysim_app.world.state.world import World
from citysim_app.world.views.happenings import Beats
from citysim_app.world.views.lives import arcs
from citysim_app.world.views.lives.arcs import Beat

# A difference is this many times its own spread over the pairs of towns, and this share of its figure.
SPREADS, LEAST_SHARE = 2.5, 0.04
# Or else it is always this many times the range of the towns without the story.
RANGES = 4
# Of what is counted, chance alone makes differences of about the square root.
ROOTS = 1.5
MOST_NAMED = 200


@dataclass(frozen=True)
class Figure:
    title: str
    shape: str
    with_it: float
    without: float
    words: tuple[str, str]  # those two, with their unit
    tick: int | None  # when a level was furthest apart; None for a total
    place: int | None
    resident: int | None
    residents: list[int]  # those counted in only one of the towns
    weight: float  # for the order: how striking it is
    chart_title: str
    ticks: list[int]
    series: tuple[list[int], list[int]]


def _recurs(values: Array, least: float) -> bool:
    """[pair, with and without]. The first pair is the one that is shown."""
    gaps = values[:, 0] - values[:, 1]
    mean = abs(gaps.mean())
    is_steady = mean >= SPREADS * gaps.std(ddof=1)
    # Luck may decide how far a story moves what otherwise hardly moves at all.
    is_clear = np.abs(gaps).min() >= max(least, RANGES * np.ptp(values[:, 1]))
    is_one_way = abs(np.sign(gaps).sum()) == len(gaps)
    return bool(is_one_way and (is_steady or is_clear) and min(mean, abs(gaps[0])) >= least)


def _only_in(run: Run, other: Run, measure: int, moment: int) -> list[int]:
    ours, theirs = (np.flatnonzero(np.unpackbits(each.counted[measure][moment])) for each in (run, other))
    return np.setdiff1d(ours, theirs)[:MOST_NAMED].tolist()


def figure(number: int, measure: Measure, pairs: Sequence[tuple[Run, Run]], start: int) -> Figure | None:
    samples = np.array([[run.samples[number] for run in pair] for pair in pairs])
    gaps = samples[:, 0] - samples[:, 1]
    # The latest moment at which the towns were furthest apart, by the pairs that are not shown.
    apart = np.abs(gaps[1:].mean(axis=0))
    moment = len(apart) - 1 - int(apart[::-1].argmax())
    totals = measure.total(samples, moment)
    ours, theirs = totals[0].tolist()
    size, least = max(abs(ours), abs(theirs)), measure.least
    if measure.unit != "points" and not measure.whom and measure.resident is None:
        least = max(least, LEAST_SHARE * size / (1 if measure.shape != "level" else 2))
    if measure.shape == "flow" and not measure.unit:
        least = max(least, ROOTS * np.sqrt(ours + theirs))
    if not _recurs(totals, least):
        return None
    # Among so many moments, one may well look steady by chance.
    if measure.shape == "level" and not _recurs(samples.mean(axis=-1), 0):
        return None
    more, fewer = pairs[0] if ours > theirs else pairs[0][::-1]
    shown = (samples[0] - samples[0, :, :1] * (measure.shape == "flow")) * (100 if measure.in_cents else 1)
    gap = abs(ours - theirs)
    return Figure(
        measure.title,
        measure.shape,
        round(ours, 2),
        round(theirs, 2),
        (measure.in_words(ours), measure.in_words(theirs)),
        start + moment * SAMPLE_MINUTES if measure.shape == "level" else None,
        measure.place,
        measure.resident,
        _only_in(more, fewer, number, moment) if measure.whom else [],
        round(gap / (50 if measure.unit == "points" else size) * np.log1p(gap / measure.least), 3),
        measure.chart_title,
        (start + SAMPLE_MINUTES * np.arange(samples.shape[-1])).tolist(),
        (shown[0].round().astype(int).tolist(), shown[1].round().astype(int).tolist()),
    )


def beats_caused(world: World, pairs: Sequence[tuple[Run, Run]]) -> list[tuple[int, Beat]]:
    """With their concerns: those that recur with the story and never without, and what they led to."""
    ours, withs, withouts = pairs[0][0].beats, [run for run, _ in pairs], [run for _, run in pairs]
    anyway = {(concern, one) for run in withouts for concern, _, one, _ in run.beats}
    theirs = Counter(part for run in withs for part in {(concern, one) for concern, _, one, _ in run.beats})
    # Whom a fire hurts is luck, but not that it hurts someone.
    kinds = set.intersection(*({beat[0] for beat in run.beats} for run in withs))
    kinds -= {concern for concern, _ in anyway}
    table, found = Beats(world), dict[int, tuple[int, Beat]]()
    for row, (concern, _, one, _) in enumerate(ours, len(table.id) - len(ours)):
        is_its = concern in kinds or (theirs[concern, one] >= len(withs) - 1 and (concern, one) not in anyway)
        if is_its or table.cause[row] in found:
            found[int(table.id[row])] = concern, arcs.beat(world, row)
    return list(found.values())


def news_caused(pairs: Sequence[tuple[Run, Run]]) -> list[tuple[int, str]]:
    """What the town announced with the story, in nearly every replay, and never without it."""
    return sorted(
        (tick, text)
        for text, tick in pairs[0][0].news.items()
        if sum(text in run.news for run, _ in pairs) >= len(pairs) - 1
        and not any(text in run.news for _, run in pairs)
    )
