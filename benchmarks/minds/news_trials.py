"""Typed news against a branch without it, and a party. The model appraises, and instinct decides."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median

import numpy as np

from benchmarks.common import case_files
from benchmarks.common.figures import Figure
from citysim_app.engine.city import City
from citysim_app.engine.settings import Settings
from citysim_app.engine.thinking import Thinking, run
from citysim_app.lab.measures import activity_spans
from citysim_app.minds.learning.fitting import Learner
from citysim_app.world.core import clock
from citysim_app.world.core.arrays import NOBODY, NOTHING, Array
from citysim_app.world.decisions import questions
from citysim_app.world.space import places
from citysim_app.world.views.story import Story

START = 1
UNTIL_MIDNIGHT = 17 * clock.HOUR - START
PARTY = "There is a party at the pub tomorrow at 7pm, and everyone is invited."
PARTY_SEEDS = (1, 2, 3)


def _tell(city: City, thinking: Thinking, text: str, to: list[int] | None = None) -> Story:
    story = city.tell_news(text, to=to)
    while not (city.world.stories.appraised[story] and thinking.idle):
        thinking.attend_to_news(city)
        thinking.collect(city, wait_seconds=0.2)
    return Story(city.world, story)


def _with_instinct(path: Path, learner: Learner, residents: int = 100, seed: int = 1) -> City:
    """A new town with no stories in it, and the instinct that the first day taught."""
    city = City.create(path, residents=residents, seed=seed)
    for kind in questions.KINDS:
        city.do(learner.fit(city.world, kind))
    run(city, START)
    return city


def _visits(city: City) -> Array:
    """Per place, for the rest of the day, leaving out its own staff."""
    run(city, UNTIL_MIDNIGHT)
    spans = activity_spans(city)
    visit = (spans["pastime"] != NOTHING) & (spans["place"] >= 0)
    visit &= spans["place"] != city.world.routines.workplace[spans["resident"]]
    return np.bincount(spans["place"][visit], minlength=len(city.world.places))


def _headlines(city: City, thinking: Thinking) -> Iterator[Figure]:
    city.rewind(START)
    without = _visits(city)
    ratios: dict[bool, list[float]] = {True: [], False: []}
    for case in case_files.read("headlines"):
        city.rewind(START)
        story = _tell(city, thinking, case["text"])
        about = (
            [places.find(city.world, case["place"])]
            if "place" in case
            else places.of_kind(city.world, case["kind"])
        )
        before, after = without[about].sum(), _visits(city)[about].sum()
        ratios[case["good"]].append(ratio := after / max(before, 1))
        if not (ratio >= 2 if case["good"] else ratio <= 0.5):
            yield Figure(f"  {case['text']!r}: {before} -> {after} visits. {story.effect}", ratio, "x")
    good, bad = ratios[True], ratios[False]
    yield Figure(
        f"Of {len(good)} good headlines, those that double visits", sum(r >= 2 for r in good), least=len(good)
    )
    yield Figure(
        f"Of {len(bad)} bad headlines, those that halve visits", sum(r <= 0.5 for r in bad), least=len(bad)
    )
    yield Figure("Visits after good news, median", median(good), "x")
    yield Figure("Visits after bad news, median", median(bad), "x")


def _other_news(city: City, thinking: Thinking) -> Iterator[Figure]:
    right: dict[str, list[bool]] = {}
    for case in case_files.read("other_news"):
        city.rewind(START)
        earlier = _tell(city, thinking, case["earlier"]).id if "earlier" in case else None
        story = _tell(city, thinking, case["text"])
        read_as = {
            "none": "sends nobody anywhere" in story.effect or "opinion" in story.effect,
            "gathering": story.gathering_tick is not None,
            "refutation": story.refutes is not None and story.refutes == earlier,
        }
        right.setdefault(case["type"], []).append(read_as[case["type"]])
    for kind, verdicts in sorted(right.items()):
        yield Figure(f"Of {len(verdicts)} stories of type {kind}, those read as such", sum(verdicts))


def _party(city: City, thinking: Thinking) -> Iterator[Figure]:
    story = _tell(city, thinking, PARTY, to=[0])
    run(city, 2 * clock.DAY)
    world, spans = city.world, activity_spans(city)
    who, slot = np.nonzero(world.knowledge.story == story.id)
    heard = dict(zip(who.tolist(), world.knowledge.heard_from[who, slot].tolist(), strict=True))
    chained = {resident for resident, teller in heard.items() if (resident, teller) == (0, NOBODY)}
    for _ in heard:
        chained |= {resident for resident, teller in heard.items() if teller in chained}
    guests = np.unique(spans["resident"][spans["pastime"] == world.rules.pastime_ids["party"]])
    label = f"Party, 25 residents, seed {world.seed}"
    yield Figure(f"{label}: know of it", len(heard), least=13)
    yield Figure(f"{label}: came", len(guests), least=2)
    yield Figure(f"{label}: know of it without a chain", len(heard.keys() - chained), most=0)


def measure(city: City, folder: Path) -> Iterator[Figure]:
    learner = Learner(city.lessons())
    with Thinking("small", Settings()) as thinking:
        thinking.wait_until_settled()
        with _with_instinct(folder / "news.city", learner) as town:
            yield from _headlines(town, thinking)
            yield from _other_news(town, thinking)
        for seed in PARTY_SEEDS:
            with _with_instinct(folder / f"party-{seed}.city", learner, 25, seed) as town:
                yield from _party(town, thinking)
