"""Eight weeks of the default town on habit: whether memories differ, whether they last, and what is eaten."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.common.figures import Figure
from citysim_app.engine.city import City
from citysim_app.world.core import clock
from citysim_app.world.founding.new_world import LARGE_CITY_MEMORY_SLOTS
from citysim_app.world.residents import memory
from citysim_app.world.rules.catalogue import ADULT_AGE
from citysim_app.world.state.world import World

SEEDS, DAYS, SETTLING_DAYS = (1, 2, 3), 56, 3
LATEST, MOST_IMPORTANT = 20, 5
# Not a divisor of a day, so that every hour has its turn.
MINUTES_BETWEEN_LOOKS = 7 * clock.HOUR


def names(world: World) -> re.Pattern[str]:
    """Of residents, places and weekdays, and numbers. A run of them counts as one."""
    words = {*world.names.text, *world.places.name, *clock.WEEKDAYS} - {""}
    one = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    one = rf"(?:\b(?:{one})\b|\$?\d[\d,.:]*\d|\$?\d)"
    return re.compile(rf"{one}(?: {one})*")


def repeats_among_latest(mask: re.Pattern[str], memories: list[memory.Memory]) -> int:
    """How many of the latest differ from another in nothing but names."""
    latest = [mask.sub("_", each.text) for each in memories[-LATEST:]]
    return len(latest) - len(set(latest))


class _Meals:
    """Watches what everyone is served."""

    def __init__(self, world: World) -> None:
        self.world, self.thrice = world, 0
        self.eaten: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)

    def look(self, tick: int) -> None:
        doing = self.world.doing
        begun = (doing.started_tick == tick) & ~doing.travelling & (doing.meal == doing.pastime)
        for who in np.flatnonzero(begun).tolist():
            self.eaten[who].append((int(doing.meal[who]), int(doing.dish[who])))
            self.thrice += self.eaten[who][-3:] == self.eaten[who][-1:] * 3


def _follow(city: City) -> Iterator[Figure]:
    world, meals = city.world, _Meals(city.world)
    ever: defaultdict[int, dict[int, int]] = defaultdict(dict)  # by resident and memory: its importance
    repeats, held = [], {}
    for minute in range(DAYS * clock.DAY):
        before = world.tick
        city.step()
        meals.look(before)
        if minute % MINUTES_BETWEEN_LOOKS and minute < DAYS * clock.DAY - 1:
            continue
        adults = np.flatnonzero(world.people.present & (world.people.age >= ADULT_AGE)).tolist()
        held, mask = {who: memory.recollect(world, who) for who in adults}, names(world)
        for who, memories in held.items():
            ever[who] |= {each.id: each.importance for each in memories}
            if minute >= SETTLING_DAYS * clock.DAY:
                repeats.append(repeats_among_latest(mask, memories))
    yield Figure(
        f"Of an adult's latest {LATEST} memories, fewest that differ", LATEST - max(repeats), least=16
    )
    yield Figure("The same, on average", LATEST - np.mean(repeats))
    lost = 0
    for who, memories in held.items():
        greatest = sorted(ever[who], key=lambda number: (-ever[who][number], number))[:MOST_IMPORTANT]
        lost += not {each.id for each in memories}.issuperset(greatest)
    yield Figure(f"Adults who have lost one of their {MOST_IMPORTANT} most important memories", lost, most=0)
    yield Figure("Meals and coffees", sum(map(len, meals.eaten.values())))
    yield Figure("Of those, the same for the third time running", meals.thrice, most=0)


def measure(folder: Path) -> Iterator[Figure]:
    for seed in SEEDS:
        with City.create(folder / f"{seed}.city", seed=seed) as city:
            yield from (figure.under(f"Seed {seed}") for figure in _follow(city))
    small_heads = {"memory_slots": LARGE_CITY_MEMORY_SLOTS}
    with City.create(folder / "small heads.city", seed=SEEDS[0], constants=small_heads) as city:
        yield from (figure.under("With a large city's slots") for figure in _follow(city))
