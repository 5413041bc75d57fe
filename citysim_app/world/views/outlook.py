"""Where a resident is heading, and whom they have in mind: read-only views for the inspector."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from citysim_app.world.core.arrays import NEVER, NOTHING, Array
from citysim_app.world.residents import memory, needs, remarks, routine
from citysim_app.world.rules.catalogue import NEED_FULL, NEEDS, UNITS_PER_POINT, Need
from citysim_app.world.space import walking
from citysim_app.world.state.world import World

# Yesterday's night, two halves of a shift and tonight, with one to spare.
MOST_DUTIES_A_DAY = 5


@dataclass(frozen=True)
class Trend:
    need: Need
    points: int  # 0 (desperate) to 100 (content)
    points_an_hour: int  # 0 once it is empty or full
    minutes_left: int  # until it is empty or full, at that rate


@dataclass(frozen=True)
class Stint:
    start_tick: int
    end_tick: int
    pastime: int  # NOTHING for a walk
    place: int


def need_trends(world: World, resident: int) -> list[Trend]:
    me, trends = np.array([resident]), []
    levels, rates = needs.levels(world, me, world.tick)[0].tolist(), needs.rates(world, me)[0].tolist()
    for need, level, rate in zip(NEEDS, levels, rates, strict=True):
        room = NEED_FULL - level if rate > 0 else level
        trends.append(Trend(need, level // UNITS_PER_POINT, rate * bool(room), room // max(abs(rate), 1)))
    return trends


def duties(world: World, resident: int, until_tick: int) -> list[Stint]:
    """What is left of the shifts and nights that begin before that tick."""
    found, tick = list[Stint](), world.tick
    while len(found) < MOST_DUTIES_A_DAY:
        duty = routine.next_duty(world, np.array([resident]), tick)
        pastime, place, start, end = (int(column[0]) for column in duty)
        if start >= until_tick:
            break
        found.append(Stint(max(start, tick), min(end, until_tick), pastime, place))
        if (tick := end) >= until_tick:
            break
    return found


def day(world: World, resident: int, past: Iterable[Stint], until_tick: int) -> list[Stint]:
    """What they did, what they are doing and their duties up to that tick, in order and without overlap."""
    doing, ahead = world.doing, duties(world, resident, until_tick)
    start, place = int(doing.started_tick[resident]), int(doing.place[resident])
    if doing.travelling[resident]:
        minutes = walking.likely_minutes(world, world.walks.cell[[resident]], world.walks.goal[[resident]])
        current = Stint(start, world.tick + int(minutes[0]), NOTHING, place)
    else:
        end = max(min(int(doing.until_tick[resident]), until_tick), world.tick)
        current = Stint(start, end, int(doing.pastime[resident]), place)
    before = [replace(each, end_tick=min(each.end_tick, start)) for each in past]
    after = [replace(each, start_tick=max(each.start_tick, current.end_tick)) for each in ahead]
    return [each for each in (*before, current, *after) if each.start_tick < each.end_tick]


def is_busy_with(world: World, resident: int, pastime: int, place: int) -> bool:
    """Or on the way to it."""
    return bool(world.doing.pastime[resident] == pastime and world.doing.place[resident] == place)


def behind_mood(world: World, resident: int) -> list[int]:
    return world.moods.other[resident][world.moods.until_tick[resident] > world.tick].tolist()


def in_mind(world: World, resident: int) -> tuple[list[int], list[int]]:
    """The people and the places that their memories, news and plans can name."""
    memories, promises, held = world.memories, world.promises, world.memories.id[resident] != NOTHING
    tellers, known = world.knowledge.heard_from[resident], world.ties.other[resident]
    haunts = [world.routines.workplace[resident], world.people.home[resident]]
    named = memories.other[resident][held], memories.third[resident][held]
    people = np.concatenate([known, *named, tellers, promises.other[resident]])
    proposed = remarks.places_asked(memories.subject[resident][memories.kind[resident] == memory.Kind.ASKED])
    places = np.concatenate([memories.place[resident][held], proposed, promises.place[resident], haunts])
    return np.unique(people[people >= 0]).tolist(), np.unique(places[places >= 0]).tolist()


def way_ahead(world: World, resident: int) -> Array:
    """The cells of their route, from the one that they are on. A long route is planned only in part."""
    walks = world.walks
    if walks.move_tick[resident] == NEVER:
        return np.empty(0, np.int64)
    steps = np.arange(int(walks.steps_planned[resident] - walks.steps_taken[resident]) + 1)
    return walking.cells_ahead(world, np.full(len(steps), resident), steps)
