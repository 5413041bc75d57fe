"""The facts for each evening's newspaper. They are the world's own words, and never shown as a model's."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from citysim_app.world import clock, stories, wording
from citysim_app.world.arrays import NOBODY, NOWHERE
from citysim_app.world.state import World

PRESS_MINUTE = 18 * clock.HOUR
MOST_ITEMS, MOST_OF_A_KIND = 9, 2
# On the scale of an event's importance, 1 to 10.
WEIGHTS = {
    **dict.fromkeys(("election", "bank", "death"), 8),
    **dict.fromkeys(("strike", "bankruptcy", "concession", "protest"), 7),
    **dict.fromkeys(("birth", "couple", "candidate", "founding"), 6),
    **dict.fromkeys(("arrival", "departure", "called_off"), 3),
}
USUAL_WEIGHT, RUMOUR_WEIGHT, FIGURE_WEIGHT, WEATHER_WEIGHT = 4, 7, 2, 1
# What fewer have heard is still a private matter.
FEWEST_FOR_A_RUMOUR = 5
LATEST_STORIES = 20


@dataclass(frozen=True)
class Item:
    kind: str
    weight: int
    facts: tuple[str, ...]
    place: int | None = None
    resident: int | None = None


def press_tick(day: int) -> int:
    """Days count from 1."""
    return (day - 1) * clock.DAY + PRESS_MINUTE - clock.START_MINUTE


def latest_day(tick: int) -> int:
    """0 before the first paper."""
    return (tick - press_tick(1)) // clock.DAY + 1


def _heard_by(world: World, story: int, tick: int) -> int:
    table = world.knowledge
    resident, slot = np.nonzero(table.story == story)
    return int(np.count_nonzero((table.tick[resident, slot] <= tick) & world.people.present[resident]))


def _when(tick: int) -> str:
    return f"at {clock.clock_text(clock.minute_of_day(tick))} on {clock.WEEKDAYS[clock.weekday(tick)]}"


def _chronicled(world: World, since: int, until: int) -> Iterator[Item]:
    table, events = world.chronicle, world.events
    for row in np.flatnonzero((table.tick >= since) & (table.tick < until)).tolist():
        kind, tick, facts = table.kind[row], int(table.tick[row]), [table.text[row]]
        weight = WEIGHTS.get(kind, USUAL_WEIGHT)
        began = np.flatnonzero(events.start_tick == tick)
        for event in began[world.stories.text[events.story[began]] == table.text[row]][:1].tolist():
            weight, end = world.rules.events[events.kind[event]].importance, int(events.end_tick[event])
            over = f", and was over by {clock.clock_text(clock.minute_of_day(end))}" * (end <= until)
            facts.append(f"It began {_when(tick)}{over}.")
        place, resident = int(table.place[row]), int(table.resident[row])
        yield Item(
            kind,
            weight,
            tuple(facts),
            None if place == NOWHERE else place,
            None if resident == NOBODY else resident,
        )


def _rumours(world: World, since: int, until: int, is_latest: bool) -> Iterator[Item]:
    """Residents forget, so only the latest paper can say how many had heard one."""
    table = world.stories
    told = np.flatnonzero((table.kind == stories.Kind.NEWS) & (table.tick >= since) & (table.tick < until))
    for story in told[-LATEST_STORIES:].tolist():
        facts = [f"People are saying: {table.text[story]}"]
        heard = _heard_by(world, story, until) if is_latest else 0
        if heard >= FEWEST_FOR_A_RUMOUR:
            facts.append(f"{heard:,} residents have heard the story.")
        if heard >= FEWEST_FOR_A_RUMOUR or table.source[story] == NOBODY:
            place = int(table.place[story])
            yield Item("rumour", RUMOUR_WEIGHT, tuple(facts), None if place == NOWHERE else place)


def _figures(world: World, until: int) -> Iterator[Item]:
    """From the books that were closed the night before, beside those of the night before that."""
    days = world.days
    closed = np.flatnonzero(days.tick[:-1] <= until)[-2:]
    if not len(closed) or days.tick[closed[-1]] <= until - clock.DAY:
        return
    for column, sentence, words in (
        ("shop_takings_cents", "The shops took {} yesterday", wording.money),
        ("unemployed", "The number out of work is {}", "{:,}".format),
        ("food_price_cents", "A meal at home costs {}", wording.money),
        ("ill", "The number who are ill is {}", "{:,}".format),
    ):
        before, now = (int(value) for value in getattr(days, column)[closed[[0, -1]]])
        change = f", {'up' if now > before else 'down'} from {words(before)}" * (words(now) != words(before))
        is_striking = abs(now - before) * 5 > max(before, 10)
        if change or (now and len(closed) == 1):
            yield Item(column, FIGURE_WEIGHT + is_striking, (f"{sentence.format(words(now))}{change}.",))


def _weather(world: World, until: int) -> Iterator[Item]:
    """The state holds only today's."""
    if world.days.tick[:-1].max(initial=0) <= until:
        sky, day = world.rules.weathers[world.town.weather[0]].key, clock.WEEKDAYS[clock.weekday(until)]
        words = {"rain": "rainy", "snow": "snowy"}.get(sky, sky)
        yield Item("weather", WEATHER_WEIGHT, (f"The weather on {day} was {words}.",))


def items(world: World, day: int) -> list[Item]:
    """What happened in the 24 hours up to that day's paper, or has so far, the weightiest first."""
    until = press_tick(day)
    since, is_latest = until - clock.DAY, day >= latest_day(world.tick)
    until = min(until, world.tick + 1)
    found = [
        *_chronicled(world, since, until),
        *_rumours(world, since, until, is_latest),
        *(_figures(world, until) if until > since + clock.DAY // 2 else ()),
        *_weather(world, until),
    ]
    chosen, of_kind = dict[str, Item](), Counter[str]()
    for item in sorted(found, key=lambda item: -item.weight):
        if item.facts[0].strip() and item.facts[0] not in chosen and of_kind[item.kind] < MOST_OF_A_KIND:
            chosen[item.facts[0]] = item
            of_kind[item.kind] += 1
    return list(chosen.values())[:MOST_ITEMS]
