"""Catalogue events: where they may happen, and what they do to the world."""

import numpy as np

from citysim_app.errors import CitySimError
from citysim_app.world.civic import elections, movements
from citysim_app.world.core.arrays import NEVER, NOTHING, NOWHERE, Array
from citysim_app.world.core.clock import DAY
from citysim_app.world.core.layout import Ground
from citysim_app.world.daily import activities, closures, free_time
from citysim_app.world.decisions import questions
from citysim_app.world.economy import homes
from citysim_app.world.events import event_effects
from citysim_app.world.money import books
from citysim_app.world.residents import memory, mood, stories
from citysim_app.world.rules.rulebook import EventKind
from citysim_app.world.social import hearsay, reactions
from citysim_app.world.space import places, streets, walking
from citysim_app.world.state import wording
from citysim_app.world.state.world import Source, World
from citysim_app.world.town import chronicle, events_now

MOST_AT_ONCE = 64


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


def reach_tiles(kind: EventKind, strength: int) -> int:
    return max(kind.reach_tiles * strength // 100, 1)


def blocked_cells(world: World, kind: EventKind, cell: int, strength: int = 100) -> Array:
    if kind.aim != "road":
        return np.empty(0, np.int64)
    y, x = divmod(cell, world.width)
    reach = reach_tiles(kind, strength)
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


def _shut_by(world: World, kind: EventKind, place: int, strength: int) -> Array:
    table = world.places
    match kind.shuts:
        case "place":
            return np.array([place])
        case "area":
            return np.flatnonzero(
                world.distance(table.cell, table.cell[place]) <= reach_tiles(kind, strength)
            )
        case "kinds":
            return np.flatnonzero(
                np.isin(table.kind, [world.rules.place_kind_ids[key] for key in kind.shuts_kinds])
            )
        case _:
            return np.flatnonzero(table.outdoors & (kind.shuts == "outdoors"))


def start(
    world: World,
    kind_number: int,
    place: int,
    cell: int,
    strength: int,
    minutes: int,
    cause: int = NOTHING,
    fleeting: bool = False,
) -> int:
    """Returns the story's id."""
    kind = world.rules.events[kind_number]
    if kind.calls == "protest" and cause == NOTHING:
        cause = movements.sorest_cause(world)
    news = wording.fill(kind.news, wording.place_name(world, place), cause=world.rules.causes[cause].key)
    lean = (
        {
            "topic": world.rules.topic_ids[kind.topic],
            "pull": max(min(kind.pull * strength // 100, 100), -100),
            "appraised": True,
        }
        if kind.topic
        else {}
    )
    story = stories.begin(
        world, stories.Kind.EVENT, news, kind.importance, truth=1, fleeting=fleeting, **lean
    )
    chronicle.note(world, kind.key, news, place)
    end_tick = world.tick + minutes
    where_and_when = {"place": place, "cell": cell, "start_tick": world.tick, "end_tick": end_tick}
    event = int(
        world.events.append(
            1, kind=kind_number, story=story, strength=strength, cause=cause, **where_and_when
        )[0]
    )
    if kind.aim == "road":
        map_changed(world)
    if len(shut := _shut_by(world, kind, place, strength)):
        _shut(world, event, shut, end_tick + kind.repair_minutes * strength // 100)
    event_effects.begin(world, event, shut)
    questions.settle_due(world)
    reactions.notice(world, event, world.living)
    return story


def start_due(world: World) -> None:
    """One that cannot happen when its time comes is called off, and the chronicle says why."""
    table = world.agenda
    if not len(due := np.flatnonzero(table.tick == world.tick)):
        return
    for row in due.tolist():
        kind, minutes = world.rules.events[table.kind[row]], int(table.minutes[row])
        place, cell = (
            None if number == NOWHERE else int(number) for number in (table.place[row], table.cell[row])
        )
        try:
            site = locate(world, kind, place, cell, minutes, world.tick)
        except CitySimError as error:
            chronicle.note(world, "called_off", f"{kind.label} called off: {error}")
        else:
            strength, cause = int(table.strength[row]), int(table.cause[row])
            start(world, int(table.kind[row]), *site, strength, minutes, cause, bool(table.fleeting[row]))
    table.tick[due] = np.minimum(world.tick + table.every_minutes[due].astype(np.int64), NEVER)
    table.keep(table.tick > world.tick)


def _shut(world: World, event: int, shut: Array, until_tick: int) -> None:
    kind = world.rules.events[world.events.kind[event]]
    world.places.repaired_tick[shut] = np.maximum(world.places.repaired_tick[shut], until_tick)
    closures.refresh(world)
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
    for event in np.flatnonzero(world.events.end_tick == world.tick).tolist():
        if world.rules.events[world.events.kind[event]].aim == "road":
            _put_up_barriers(world)
        event_effects.end(world, event)
