"""Catalogue events: where they may happen, and what they do to the world."""

from typing import Any

import numpy as np

from citysim_app.errors import CitySimError
from citysim_app.world.civic import elections, movements
from citysim_app.world.core.arrays import NEVER, NOTHING, NOWHERE, Array, or_none, rows_where
from citysim_app.world.core.clock import DAY
from citysim_app.world.core.layout import Ground
from citysim_app.world.daily import activities, closures, free_time
from citysim_app.world.decisions import questions
from citysim_app.world.economy import homes
from citysim_app.world.events import event_effects
from citysim_app.world.life import illness
from citysim_app.world.money import books
from citysim_app.world.residents import memory, mood, stories
from citysim_app.world.rules.catalogue import EventKind
from citysim_app.world.social import hearsay, reactions
from citysim_app.world.space import places, streets, walking
from citysim_app.world.state import wording
from citysim_app.world.state.world import Source, World
from citysim_app.world.town import chronicle, events_now

MOST_AT_ONCE = 64
WEAKEST, STRONGEST = 10, 400
INJURY_POINTS = 25
# In place of the cause of a protest, where a story has called it.
OVER_THE_NEWS = -2


def kind_id(world: World, name: str) -> int:
    keys = [kind.key for kind in world.rules.events]
    wanted = name.strip().lower().replace("-", "_").replace(" ", "_")
    if wanted not in keys:
        raise CitySimError(f"There is no event called {name!r}. Choose from: {', '.join(keys)}.")
    return keys.index(wanted)


def locate(
    world: World, kind: EventKind, place: int | None, cell: int | None, minutes: int, tick: int
) -> tuple[int, int]:
    """The (place, cell) that the event would have, or an error that says why it cannot happen there then."""
    label, table = kind.label.lower(), world.places
    if np.count_nonzero(world.events.end_tick > tick) >= MOST_AT_ONCE:
        raise CitySimError(f"{MOST_AT_ONCE} events are under way already. Let some of them end first.")
    if kind.calls == "election" and tick == world.tick and elections.is_under_way(world):
        raise CitySimError("An election is under way already. Wait for its result.")
    if kind.calls == "election" and minutes < elections.SHORTEST_MINUTES:
        raise CitySimError(
            f"A campaign takes time. Give the election {elections.SHORTEST_MINUTES // 60} hours or more."
        )
    if kind.newcomers_per_thousand and tick == world.tick and not homes.free_beds(world).any():
        raise CitySimError("No bed is free for a newcomer. Build a home first.")
    if kind.aim == "town":
        return NOWHERE, NOWHERE
    if place is None and cell is None:
        possible = np.flatnonzero(world.premises.trading if kind.aim == "firm" else table.standing)
        usual = np.intersect1d(places.of_kind(world, kind.default_place), possible)
        usual = usual if len(usual) else possible
        if not len(usual):
            raise CitySimError(
                f"No firm is trading, so there is nowhere for {label} to happen. Build one first."
            )
        place = int(usual[table.capacity[usual].argmax()])
    if kind.aim == "road":
        return _locate_on_road(world, place, cell)
    if place is None:
        place = int(world.cells.place[cell])
        if place == NOWHERE:
            raise CitySimError(f"A {label} needs a place. Choose a building, a park or a square.")
    if not table.standing[place]:
        raise CitySimError(f"{table.name[place]} has been demolished. Choose another place.")
    if kind.aim == "firm" and not world.premises.trading[place]:
        raise CitySimError(
            f"{table.name[place]} is not a firm that is trading. Choose a shop, an office or a factory."
        )
    if (
        kind.lays_off_percent
        and kind.aim == "firm"
        and tick == world.tick
        and not books.staff_counts(world)[place]
    ):
        raise CitySimError(f"{table.name[place]} has no staff to lay off. Choose another firm.")
    needs_it_open = (
        kind.pastime and world.rules.pastime_columns.at_event[world.rules.pastime_ids[kind.pastime]]
    )
    if (
        needs_it_open
        and not places.is_open(world, np.array([place]), tick + np.arange(min(minutes, 7 * DAY))).any()
    ):
        raise CitySimError(
            f"{table.name[place]} stays closed for too long, so nobody could come. Choose another place."
        )
    return place, int(table.cell[place])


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


def blocked_cells(world: World, kind: EventKind, cell: int, strength: int = 100) -> Array:
    if kind.aim != "road":
        return np.empty(0, np.int64)
    y, x = divmod(cell, world.width)
    reach = event_effects.reach_tiles(kind, strength)
    rows = np.arange(max(y - reach, 0), min(y + reach + 1, world.height))
    columns = np.arange(max(x - reach, 0), min(x + reach + 1, world.width))
    square = (rows[:, None] * world.width + columns).ravel()
    return square[world.cells.place[square] == NOWHERE]


def _put_up_barriers(world: World) -> None:
    table = world.events
    world.cells.closures[:] = 0
    for kind, event in events_now.under_way(world):
        world.cells.closures[
            blocked_cells(world, kind, int(table.cell[event]), int(table.strength[event]))
        ] = 1
    world.derived.clear()


def start(
    world: World,
    kind_number: int,
    place: int,
    cell: int,
    strength: int,
    minutes: int,
    cause: int = NOTHING,
    fleeting: bool = False,
    story: int = NOTHING,
    called_by: int = NOTHING,
) -> int:
    """Returns the event. It begins a story unless it is given one. `called_by` is a row of `effects`."""
    kind = world.rules.events[kind_number]
    if kind.calls == "protest" and cause == NOTHING:
        cause = movements.sorest_cause(world)
    if story == NOTHING:
        about = "the news" if cause == OVER_THE_NEWS else world.rules.causes[cause].key
        news = wording.fill(kind.news, wording.place_name(world, place), cause=about)
        story = stories.begin(
            world,
            stories.Kind.EVENT,
            news,
            kind.importance,
            truth=1,
            fleeting=fleeting,
            appraised=bool(kind.topic),
        )
        chronicle.note(world, kind.key, news, place)
    where_and_when = {
        "place": place,
        "cell": cell,
        "start_tick": world.tick,
        "end_tick": world.tick + minutes,
    }
    event = int(
        world.events.append(
            1, kind=kind_number, story=story, strength=strength, cause=max(cause, NOTHING), **where_and_when
        )[0]
    )
    if called_by != NOTHING:
        world.effects.event[called_by] = event
    if kind.aim == "road":
        map_changed(world)
    inside = closures.inside(world, np.array([place])) if kind.escape else np.zeros(0, np.int64)
    asleep = world.rules.pastime_columns.asleep[world.doing.pastime[inside]]
    event_effects.begin(world, event)
    if len(inside):
        _run_out(world, event, inside, asleep)
    if kind.calls == "election":
        elections.begin(world)
    elif kind.calls == "protest" and cause != OVER_THE_NEWS:
        reactions.rally(world, event, np.flatnonzero(world.civics.movement == cause), Source.HABIT)
    questions.settle_due(world)
    reactions.notice(world, event, world.living)
    return event


def start_if_possible(
    world: World,
    kind_number: int,
    place: int,
    *,
    minutes: int,
    cell: int = NOWHERE,
    strength: int = 100,
    **rest: Any,
) -> int:
    """Otherwise it is called off, the chronicle says why, and the event is NOTHING."""
    kind = world.rules.events[kind_number]
    try:
        site = locate(world, kind, or_none(place), or_none(cell), minutes, world.tick)
    except CitySimError as error:
        chronicle.note(world, "called_off", f"{kind.label} called off: {error}")
        return NOTHING
    return start(world, kind_number, *site, strength, minutes, **rest)


def start_due(world: World) -> None:
    table = world.agenda
    if not len(due := rows_where(table.tick == world.tick)):
        return
    for row in due.tolist():
        columns = "place", "minutes", "cell", "strength", "cause", "fleeting"
        start_if_possible(
            world, int(table.kind[row]), **{name: getattr(table, name)[row].item() for name in columns}
        )
    table.tick[due] = np.minimum(world.tick + table.every_minutes[due].astype(np.int64), NEVER)
    table.keep(table.tick > world.tick)


def _run_out(world: World, event: int, inside: Array, asleep: Array) -> None:
    """Those who were asleep are twice as likely to be hurt."""
    kind, place = world.rules.events[world.events.kind[event]], world.events.place[event]
    risk = 10_000 * events_now.scaled(world, event, kind.injures_percent) * (1 + asleep)
    illness.injure(world, world.by_chance("caught inside", inside, risk), INJURY_POINTS)
    reactions.gather(world, event, inside, np.full(len(inside), Source.HABIT))
    story = int(world.events.story[event])
    hearsay.witness(world, inside[~stories.knows(world, inside, story)], story)
    mood.feel(world, inside, "shaken")
    memory.remember(world, inside, memory.Kind.ESCAPED, kind.importance + 2, subject=event, place=place)


def map_changed(world: World) -> None:
    """Find new routes; those whose destination is now cut off, or under a barrier, think again."""
    _put_up_barriers(world)
    walking.replan_everyone(world)
    doing = world.doing
    in_the_way = np.flatnonzero(world.cells.closures[world.walks.goal] > 0)
    travellers = np.flatnonzero(doing.travelling & (doing.place != NOWHERE))
    area = streets.of(world).area
    onlookers = np.flatnonzero((doing.place == NOWHERE) & (area[world.walks.cell] != area[world.walks.goal]))
    cut_off = travellers[~places.reachable(world, travellers, doing.place[travellers])]
    displaced = np.union1d(in_the_way, onlookers)
    activities.turn_out(world, displaced)
    free_time.interrupt(world, cut_off)


def end_due(world: World) -> None:
    for event in rows_where(world.events.end_tick == world.tick).tolist():
        kind = world.rules.events[world.events.kind[event]]
        if kind.aim == "road":
            _put_up_barriers(world)
        if kind.calls == "election":
            elections.count(world)
        elif kind.calls == "protest":
            movements.end_protest(world, event)
