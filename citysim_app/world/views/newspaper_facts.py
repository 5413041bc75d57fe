"""The facts for each evening's newspaper. They are the world's own words, and never shown as a model's."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from citysim_app.world.core import clock
from citysim_app.world.core.arrays import NOBODY, NOWHERE
from citysim_app.world.residents import stories
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.views import developments
from citysim_app.world.views.lives import common_knowledge
from citysim_app.world.views.lives.common_knowledge import FEWEST_FOR_A_RUMOUR, HEARSAY, Known
from citysim_app.world.views.resident import Resident

PRESS_MINUTE = 18 * clock.HOUR
MOST_ITEMS, MOST_OF_A_KIND = 9, 2
# On the scale of a development's weight, 1 to 10.
RUMOUR_WEIGHT, FIGURE_WEIGHT, WEATHER_WEIGHT = 7, 2, 1
# An arc leads, unless the town has news that is at least this grave, and graver than the arc's.
GRAVE_WEIGHT = 8
LEAST_STAKES, MOST_ARCS, MOST_EARLIER = 5, 5, 3
LATEST_STORIES = 20
# Each lasts until that hour.
PARTS_OF_THE_DAY = {5: "before dawn", 12: "morning", 18: "afternoon", 24: "evening"}


@dataclass(frozen=True)
class Item:
    kind: str
    weight: int
    facts: tuple[str, ...]
    place: int | None = None
    resident: int | None = None
    people: tuple[str, ...] = ()  # the full names of those whom it is about
    earlier: tuple[str, ...] = ()  # the story so far, oldest first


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


def _time(tick: int) -> str:
    return clock.clock_text(clock.minute_of_day(tick))


def _day(tick: int) -> str:
    hour = clock.minute_of_day(tick) // clock.HOUR
    part = next(words for until, words in PARTS_OF_THE_DAY.items() if hour < until)
    return f"on {clock.WEEKDAYS[clock.weekday(tick)]} {part}"


def _who_is(person: Resident) -> str:
    is_at_work = person.job is not None
    what = wording.with_article(person.occupation) if is_at_work else person.occupation
    return f"{person.name} is {what}, aged {person.age}."


def _background(world: World, news: developments.Development, until: int, is_latest: bool) -> Iterator[str]:
    """Residents age, change jobs and forget, so only the latest paper can tell of that."""
    events = world.events
    began = np.flatnonzero(events.start_tick == news.tick)
    for event in began[world.stories.text[events.story[began]] == news.text][:1].tolist():
        end = int(events.end_tick[event])
        over = f", and was over by {_time(end)}" * (news.tick + clock.HOUR <= end <= until)
        kind = world.rules.events[events.kind[event]]
        lasts = kind.aim == "road" or kind.weather or kind.pastime
        day = _day(news.tick)
        yield f"It began at {_time(news.tick)} {day}{over}." if lasts else f"It was {day}."
        if is_latest and (heard := _heard_by(world, int(events.story[event]), until)) > 1:
            yield f"{heard:,} residents have heard of it."
        return
    people = (Resident(world, who) for who in news.residents if is_latest)
    yield from (_who_is(one) for one in people if one.present and one.age and one.name in news.text)
    yield f"It was {_day(news.tick)}."


def _chronicled(world: World, since: int, until: int, is_latest: bool) -> Iterator[Item]:
    """All but the beats of arcs, many of which are private."""
    of_kind = Counter[str]()
    for news in (each for each in developments.since(world, since) if each.beat is None):
        of_kind[news.kind] += 1
        if news.tick < until and of_kind[news.kind] <= MOST_OF_A_KIND:
            facts = news.text, *_background(world, news, until, is_latest)
            names = tuple(wording.full_name(world, who) for who in news.residents)
            yield Item(news.kind, news.weight, facts, news.place, next(iter(news.residents), None), names)


def _of_an_arc(world: World, known: list[Known], at: int, is_latest: bool) -> Item:
    news = known[at]
    people = [Resident(world, who) for who in news.residents]
    named = [one for one in people if is_latest and one.present and one.name in news.text]
    # When gossip got about is not when it happened.
    facts = news.text, *map(_who_is, named[:2]), *[f"It was {_day(news.tick)}."] * (not news.is_hearsay)
    earlier = [each for each in known[:at] if each.text != news.text]
    weightiest = sorted(earlier, key=lambda each: each.stakes)[-MOST_EARLIER:]
    so_far = dict.fromkeys(each.text for each in earlier if each in weightiest)
    names, who = tuple(one.name for one in people), next(iter(news.residents), None)
    return Item(news.theme, news.stakes, facts, news.place, who, names, tuple(so_far))


def _arcs(world: World, since: int, until: int, is_latest: bool) -> list[Item]:
    """The most interesting first, judged only by what is known of them."""
    found = []
    for known in common_knowledge.moved_on(world, since, until):
        stakes, at = max((each.stakes, at) for at, each in enumerate(known) if each.tick >= since)
        if stakes >= LEAST_STAKES:
            found.append(
                (2 * stakes + max(each.stakes for each in known) + 2 * min(at, MOST_EARLIER), at, known)
            )
    found.sort(key=lambda each: -each[0])
    return [_of_an_arc(world, known, at, is_latest) for _, at, known in found[:MOST_ARCS]]


def _rumours(world: World, since: int, until: int, is_latest: bool) -> Iterator[Item]:
    """Residents forget, so only the latest paper can say how many had heard one."""
    table = world.stories
    told = np.flatnonzero((table.kind == stories.Kind.NEWS) & (table.tick >= since) & (table.tick < until))
    for story in told[-LATEST_STORIES:].tolist():
        facts = [HEARSAY + wording.ended(table.text[story])]
        heard = _heard_by(world, story, until) if is_latest else 0
        if heard >= FEWEST_FOR_A_RUMOUR:
            facts.append(f"{heard:,} residents have heard the story.")
        if heard >= FEWEST_FOR_A_RUMOUR or table.source[story] == NOBODY:
            named = world.effects.place[(world.effects.story == story) & (world.effects.place != NOWHERE)]
            yield Item("rumour", RUMOUR_WEIGHT, tuple(facts), int(named[0]) if len(named) else None)


def _figures(world: World, until: int) -> Iterator[Item]:
    """From the books that were closed the night before, beside those of the night before that."""
    days = world.days
    closed = np.flatnonzero(days.tick[:-1] <= until)[-2:]
    if not len(closed) or days.tick[closed[-1]] <= until - clock.DAY:
        return
    for column, sentence, words in (
        ("shop_takings_cents", "The shops took {} yesterday", wording.money),
        ("unemployed", "The number of people out of work is {}", "{:,}".format),
        ("food_price_cents", "A meal at home costs {}", wording.money),
        ("ill", "The number of people who are ill is {}", "{:,}".format),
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
    of_arcs = _arcs(world, since, until, is_latest)
    found = [
        *(replace(item, weight=max(item.weight, GRAVE_WEIGHT - 1)) for item in of_arcs[:1]),
        *(replace(item, weight=min(item.weight, GRAVE_WEIGHT - 1)) for item in of_arcs[1:]),
        *_chronicled(world, since, until, is_latest),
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
