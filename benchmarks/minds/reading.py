"""How well, and how fast, typed sentences are read. cases/README.md explains the cases."""

import itertools
import re
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from benchmarks.common import case_files
from benchmarks.common.figures import Figure, run_command
from citysim_app.engine.city import City
from citysim_app.engine.settings import Settings
from citysim_app.engine.thinking import Thinking
from citysim_app.world.core import clock
from citysim_app.world.rules.effect import Effect
from citysim_app.world.views.ground import Places

Case = dict[str, Any]
# Olive Dubois hears the whispers, and the sentences are about Colin Diaz and Vera Bauer.
HEARER, RESIDENTS = 1, {"A": 3, "B": 2, "C": 5}
TARGETS = {"small": (80, 5), "large": (90, 12)}
OPPOSITES = {("visit", "avoid"), ("gather", "avoid"), ("help", "avoid"), ("stay_home", "leave_town")}
# The classifier is sure of the first, and the second is a close call.
COLD_SENTENCES = "The dam has burst, evacuate", "A trade embargo begins at midnight"


class Outcome(NamedTuple):
    case: Case
    effects: Sequence[Effect]
    right: bool
    strictly: bool
    quantities: list[bool]
    seconds: float


def filled(city: City, text: str) -> str:
    def name(blank: re.Match[str]) -> str:
        if blank[1] not in RESIDENTS:
            return city.place(blank[1]).name
        who = city.resident(RESIDENTS[blank[1]])
        return who.name if blank[2] else who.given_name

    return re.sub(r"\{(\w+)(\.full)?\}", name, text)


def _matches(city: City, effect: Effect, wanted: Case) -> bool:
    kinds = city.world.rules.place_kinds
    at = effect.place_kind or (
        None if effect.place is None else kinds[Places(city.world).kind[effect.place]].key
    )
    named = {number: letter for letter, number in RESIDENTS.items()} | {None: None}
    found = {"kind": effect.kind, "place": at, "key": effect.key, "story": effect.story}
    found |= {"sign": 1 if effect.strength > 0 else -1}
    pair = [named.get(effect.resident, "?"), named.get(effect.other, "?")]
    # A bond is the same from either side.
    return any(
        all(
            wanted.get(name, value) == value
            for name, value in (found | {"resident": one, "other": two}).items()
        )
        for one, two in (pair, pair[::-1])[: 2 if effect.kind == "bond" else 1]
    )


def _contradicts(one: Effect, other: Effect) -> bool:
    is_same_target = (one.resident, one.place, one.key) == (other.resident, other.place, other.key)
    is_reversed = one.kind == other.kind and one.strength * other.strength < 0
    return is_same_target and (is_reversed or any({one.kind, other.kind} == set(pair) for pair in OPPOSITES))


def _quantities(effect: Effect, wanted: Case) -> list[bool]:
    hour = None if effect.tick is None else clock.minute_of_day(effect.tick) // clock.HOUR
    found = {"amount": effect.amount, "minutes": effect.minutes}
    found_hour = effect.amount if effect.key == "curfew" else hour
    return [wanted[name] == value for name, value in (found | {"hour": found_hour}).items() if name in wanted]


def judged(city: City, case: Case, effects: Sequence[Effect], seconds: float = 0) -> Outcome:
    if not (case["right"] and effects):
        is_right = not (case["right"] or effects)
        return Outcome(case, effects, is_right, is_right, [], seconds)
    matched = next((wanted for wanted in case["right"] if _matches(city, effects[0], wanted)), None)
    right = matched is not None and not any(_contradicts(effects[0], each) for each in effects[1:])
    fine = [*case["right"], *case.get("allowed", ())]
    strictly = right and all(any(_matches(city, each, wanted) for wanted in fine) for each in effects)
    return Outcome(case, effects, right, strictly, _quantities(effects[0], matched or {}), seconds)


def outcomes(folder: Path, thinking: Thinking, cases: Sequence[Case]) -> Iterator[Outcome]:
    def earlier_of(case: Case) -> list[str]:
        return case.get("earlier", [])

    for number, (earlier, group) in enumerate(itertools.groupby(sorted(cases, key=earlier_of), earlier_of)):
        with City.create(folder / f"{number}.city", seed=1) as city:
            for text in earlier:
                city.tell_news(filled(city, text), effects=())
            for case in group:
                began, hearer = time.perf_counter(), HEARER if case["verb"] == "whisper" else None
                effects = thinking.read(city, filled(city, case["text"]), case["verb"], hearer)
                yield judged(city, case, effects, time.perf_counter() - began)


def figures(found: Sequence[Outcome], least: int) -> Iterator[Figure]:
    meant = [each for each in found if each.case["right"]]
    idle = [each for each in found if not each.case["right"]]
    quantities = [is_right for each in meant for is_right in each.quantities]

    def percent(marks: Sequence[bool]) -> float:
        return 100 * float(np.mean(marks))

    yield Figure(f"Of {len(meant)} sentences, read rightly", percent([e.right for e in meant]), "%", least)
    for verb in ("news", "happen", "whisper"):
        marks = [each.right for each in meant if each.case["verb"] == verb]
        yield Figure(f"  of {len(marks)} for {verb}", percent(marks), "%")
    yield Figure("  with no further effect that was not allowed", percent([e.strictly for e in meant]), "%")
    yield Figure(f"Of {len(quantities)} amounts and times in those, right", percent(quantities), "%")
    yield Figure(
        f"Of {len(idle)} idle ones, given an effect", percent([not e.right for e in idle]), "%", most=10
    )


def _measure(folder: Path, model: str) -> Iterator[Figure]:
    least, most_seconds = TARGETS[model]
    with Thinking(model, Settings()) as thinking:
        thinking.wait_until_settled()
        found = list(outcomes(folder, thinking, case_files.read("sentences")))
    yield from figures(found, least)
    seconds = [each.seconds for each in found]
    yield Figure("Mean time, with the model loaded", np.mean(seconds), "s")
    yield Figure("Longest time, with the model loaded", max(seconds), "s", most=most_seconds)
    for text in COLD_SENTENCES:
        cold, _ = run_command("news", folder / "0.city", text, "--preview", "--model", model)
        yield Figure(f"`citysim news --preview`: {text}", cold, "s", most=most_seconds)


def with_small(folder: Path) -> Iterator[Figure]:
    return _measure(folder, "small")


def with_large(folder: Path) -> Iterator[Figure]:
    return _measure(folder, "large")
