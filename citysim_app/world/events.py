"""Catalogue events: where they may happen, and what they do to the world."""

import numpy as np

from citysim_app.errors import CitySimError
from citysim_app.world import (
    activities,
    decisions,
    free_time,
    hearsay,
    memory,
    mood,
    places,
    reactions,
    stories,
    streets,
    walking,
    wording,
)
from citysim_app.world.arrays import NOWHERE, Array
from citysim_app.world.layout import Ground
from citysim_app.world.rulebook import EventKind
from citysim_app.world.state import Source, World

MOST_AT_ONCE = 64


def kind_id(world: World, name: str) -> int:
    keys = [kind.key for kind in world.rules.events]
    wanted = name.strip().lower().replace("-", "_").replace(" ", "_")
    if wanted not in keys:
        raise CitySimError(f"There is no event called {name!r}. Choose from: {', '.join(keys)}.")
    return keys.index(wanted)


def locate(world: World, kind: EventKind, place: int | None, cell: int | None) -> tuple[int, int]:
    """The (place, cell) that the event would have, or an error that says why it cannot happen there."""
    if np.count_nonzero(world.events.end_tick > world.tick) >= MOST_AT_ONCE:
        raise CitySimError(f"{MOST_AT_ONCE} events are under way already. Let some of them end first.")
    if kind.aim == "town":
        return NOWHERE, NOWHERE
    if place is None and cell is None:
        usual = places.of_kind(world, kind.default_place)
        usual = usual if len(usual) else np.arange(len(world.places))
        place = int(usual[world.places.capacity[usual].argmax()])
    if kind.aim == "road":
        return _locate_on_road(world, place, cell)
    if place is None:
        place = int(world.cells.place[cell])
        if place == NOWHERE:
            raise CitySimError(
                f"A {kind.label.lower()} needs a place. Choose a building, a park or a square."
            )
    needs_it_open = (
        kind.pastime and world.rules.pastime_columns.at_event[world.rules.pastime_ids[kind.pastime]]
    )
    while_it_lasts = world.tick + np.arange(kind.minutes)
    if needs_it_open and not places.is_open(world, np.array([place]), while_it_lasts).any():
        name = world.places.name[place]
        raise CitySimError(f"{name} stays closed for too long, so nobody could come. Choose another place.")
    return place, int(world.places.cell[place])


def _locate_on_road(world: World, place: int | None, cell: int | None) -> tuple[int, int]:
    closable = (world.cells.ground == Ground.ROAD) & (world.cells.place == NOWHERE)
    if cell is None:
        graph = streets.of(world)
        roads = graph.junction_cell[closable[graph.junction_cell]]
        if not len(roads):
            raise CitySimError("This map has no road to close. Give its road tiles the property `road`.")
        cell = int(roads[world.distance(roads, world.places.cell[place]).argmin()])
    elif not closable[cell]:
        raise CitySimError("There is no road there. Choose a street, a path or a bridge.")
    return int(world.distance(world.places.cell, cell).argmin()) if place is None else place, cell


def blocked_cells(world: World, kind: EventKind, cell: int) -> Array:
    if not kind.blocks_tiles:
        return np.empty(0, np.int64)
    y, x = divmod(cell, world.width)
    reach = kind.blocks_tiles
    rows = np.arange(max(y - reach, 0), min(y + reach + 1, world.height))
    columns = np.arange(max(x - reach, 0), min(x + reach + 1, world.width))
    square = (rows[:, None] * world.width + columns).ravel()
    return square[world.cells.place[square] == NOWHERE]


def start(world: World, kind_number: int, place: int, cell: int) -> int:
    """Returns the story's id."""
    kind = world.rules.events[kind_number]
    news = wording.fill(kind.news, wording.place_name(world, place))
    story = stories.begin(world, stories.Kind.EVENT, news, kind.importance, truth=1)
    end_tick = world.tick + kind.minutes
    event = int(
        world.events.append(
            1, kind=kind_number, story=story, place=place, cell=cell, start_tick=world.tick, end_tick=end_tick
        )[0]
    )
    if kind.blocks_tiles:
        world.cells.closures[blocked_cells(world, kind, cell)] += 1
        map_changed(world)
    if kind.shuts != "nothing":
        shut = np.array([place]) if kind.shuts == "place" else np.flatnonzero(world.places.outdoors)
        _shut(world, event, shut, end_tick + kind.repair_minutes)
    decisions.settle_due(world)
    reactions.notice(world, event, np.arange(world.population))
    return story


def _shut(world: World, event: int, shut: Array, until_tick: int) -> None:
    kind = world.rules.events[world.events.kind[event]]
    world.places.shut_until_tick[shut] = np.maximum(world.places.shut_until_tick[shut], until_tick)
    bound_there = np.isin(world.doing.place, shut)
    within = np.isin(world.cells.place[world.walks.cell], shut)
    inside = np.flatnonzero(bound_there & (within | ~world.doing.travelling))
    if not kind.escape:
        free_time.interrupt(world, inside)
        return
    place = world.events.place[event]
    reactions.gather(world, event, inside, np.full(len(inside), Source.HABIT))
    hearsay.witness(world, inside, world.events.story[event])
    mood.feel(world, inside, "shaken")
    memory.remember(world, inside, memory.Kind.ESCAPED, kind.importance + 2, subject=event, place=place)


def map_changed(world: World) -> None:
    """Find new routes; those whose destination is now cut off, or under a barrier, think again."""
    world.derived.clear()
    walking.replan_everyone(world)
    doing = world.doing
    in_the_way = np.flatnonzero(world.cells.closures[world.walks.goal] > 0)
    travellers = np.flatnonzero(doing.travelling & (doing.place != NOWHERE))
    area = streets.of(world).area
    onlookers = np.flatnonzero((doing.place == NOWHERE) & (area[world.walks.cell] != area[world.walks.goal]))
    cut_off = travellers[~places.reachable(world, travellers, doing.place[travellers])]
    displaced = np.union1d(in_the_way, onlookers)
    decisions.withdraw(world, free_time.NEXT_ACTIVITY, displaced)
    activities.wait_outside(world, displaced)
    free_time.interrupt(world, cut_off)


def end_due(world: World) -> None:
    for event in np.flatnonzero(world.events.end_tick == world.tick).tolist():
        kind = world.rules.events[world.events.kind[event]]
        if kind.blocks_tiles:
            world.cells.closures[blocked_cells(world, kind, int(world.events.cell[event]))] -= 1
            world.derived.clear()
