"""Starting, reaching and leaving an activity, and the duties that need no choice."""

import numpy as np

from citysim_app.world.core import chance
from citysim_app.world.core.arrays import NEVER, NOBODY, NOTHING, NOWHERE, Array, rows_where
from citysim_app.world.core.compiled import anywhere, for_each, for_each_apart, kernel
from citysim_app.world.core.layout import Ground
from citysim_app.world.daily import meals
from citysim_app.world.decisions import questions
from citysim_app.world.residents import memory, needs, remarks, routine, ties
from citysim_app.world.residents.experiences import experience
from citysim_app.world.rules.catalogue import ADULT_AGE
from citysim_app.world.space import places, routing, streets, walking
from citysim_app.world.state.world import Source, World
from citysim_app.world.town import arbitration, events_now

TRAVEL = NOTHING  # stands for the pastime in the journal
CLOSED_SIGN_TILES = 5
# Standing room is found up to about this far from a place.
DRY_MARGIN_TILES = 12


@for_each_apart
def _leave_off(world: World, who: int) -> int:
    """Gives whom they were talking with, or NOBODY."""
    doing, columns, chats, pastime = (
        world.doing,
        world.rules.pastime_columns,
        world.chats,
        world.doing.pastime[who],
    )
    needs.catch_up(world, who)
    minutes = 0 if doing.travelling[who] else world.tick - doing.started_tick[who]
    if columns.importance[pastime] > 0 and minutes > 0:
        what = pastime + remarks.DETAIL * meals.dish_in_hand(world, who)
        memory.remember(world, who, memory.Kind.DID, columns.importance[pastime], what, doing.place[who])
    if columns.counts_as_work[pastime]:
        world.careers.minutes_today[who] += minutes
    doing.just_begun[who] = False
    return chats.partner[who] if chats.until_tick[who] > world.tick else NOBODY


@for_each
def _make_room(world: World, who: int, partner: int) -> None:
    doing = world.doing
    if doing.spot[who] != NOWHERE:
        world.spots.holder[doing.spot[who]] = NOBODY
    if doing.visiting[who]:
        world.places.visitors[doing.place[who]] -= 1
    if partner != NOBODY:
        world.chats.until_tick[who] = world.chats.until_tick[partner] = world.tick


def _leave(world: World, residents: Array) -> None:
    _make_room(world, residents, _leave_off(world, residents))


@for_each
def _room_for(world: World, who: int, place: int) -> int:
    """NEVER for someone who needs none."""
    staying = place == world.doing.place[who] and world.doing.visiting[who]
    return NEVER if staying or places.belongs(world, who, place) else places.room_for_visitors(world, place)


def admitted(world: World, residents: Array, place: Array) -> Array:
    """Who gets in. Where more come than fit, lots are drawn."""
    room = _room_for(world, residents, place)
    result = room >= len(residents)
    if len(rows := rows_where(~result)):
        result[rows] = arbitration.award(world, "last seat", residents[rows], place[rows], room[rows]) > 0
    return result


@anywhere
def _settle_in(world: World, who: int) -> None:
    doing, columns, constants = world.doing, world.rules.pastime_columns, world.rules.constants
    pastime, place, soon = doing.pastime[who], doing.place[who], world.tick + 1
    needs.catch_up(world, who)
    spread = columns.longest[pastime] - columns.shortest[pastime] + 1
    wanted = world.tick + columns.shortest[pastime] + chance.roll(world, "duration", who) % spread
    closing = NEVER if place == NOWHERE else places.closing_tick(world, place, world.tick)
    beat = constants.beat_minutes
    until = min(wanted + beat // 2, doing.latest_end_tick[who]) // beat * beat
    until = min(max(until, world.next_beat(soon)), max(closing, soon))
    doing.travelling[who], doing.just_begun[who] = False, True
    doing.started_tick[who], doing.until_tick[who] = world.tick, until
    meals.serve(world, who)
    doing.ask_tick[who] = world.next_beat(max(until - constants.question_lead_minutes, soon))


@for_each
def _start(world: World, who: int, pastime: int, place: int, cell: int, latest_end: int, source: int) -> int:
    """At a place, or else at a cell in the open. Gives the pastime for the journal."""
    doing, columns, spot = world.doing, world.rules.pastime_columns, NOWHERE
    already_there, visiting = world.walks.cell[who] == cell, False
    if place != NOWHERE:
        already_there = doing.place[who] == place and not doing.travelling[who]
        visiting = not places.belongs(world, who, place)
        world.places.visitors[place] += visiting
        focus = world.places.cell[place] if columns.at_event[pastime] else NOWHERE
        spot = places.take_spot(world, who, place, columns.use[pastime], focus)
        cell = world.spots.cell[spot]
    doing.place[who], doing.spot[who], doing.visiting[who] = place, spot, visiting
    doing.pastime[who], doing.source[who], doing.latest_end_tick[who] = pastime, source, latest_end
    doing.started_tick[who], doing.travelling[who] = world.tick, not already_there
    doing.until_tick[who] = doing.ask_tick[who] = NEVER
    world.walks.goal[who], world.walks.move_tick[who] = cell, world.tick + 1
    if not already_there:
        return TRAVEL
    _settle_in(world, who)
    return pastime


def _go(
    world: World,
    residents: Array,
    pastime: Array | int,
    place: Array | int,
    cells: Array | int,
    latest_end: Array | int,
    source: Array | int,
) -> None:
    if len(residents):
        _leave(world, residents)
        begun = _start(world, residents, pastime, place, cells, latest_end, source)
        routing.plan(world, residents)
        world.record("activity", residents, pastime=begun, place=place, source=source)


def go_to_place(
    world: World, residents: Array, pastime: Array | int, place: Array, latest_end: Array, source: Array | int
) -> None:
    """The callers have made sure of room, with `admitted` or because the residents belong there."""
    _go(world, residents, pastime, place, NOWHERE, latest_end, source)


def go_outside(
    world: World, residents: Array, pastime: int, cells: Array, latest_end: Array | int, source: Array | int
) -> None:
    _go(world, residents, pastime, NOWHERE, cells, latest_end, source)


@kernel
def _arrive(world: World, arrived: Array, walkers: Array, sorted_out: Array) -> tuple[int, int]:
    """Lists and counts those who begin, and those who are turned away."""
    doing, table, begun, turned_away = world.doing, world.places, 0, 0
    for who in arrived:
        if not doing.travelling[who]:
            continue
        if doing.place[who] == NOWHERE or places.is_open(world, doing.place[who], world.tick):
            _settle_in(world, who)
            sorted_out[0, begun], begun = who, begun + 1
        else:
            sorted_out[1, turned_away], turned_away = who, turned_away + 1
    for who in walkers:
        # A place shut by an event is seen to be so from outside.
        place = doing.place[who]
        if place != NOWHERE and table.shut_until_tick[place] > world.tick:
            half_size = (table.bounds[place, 2] + table.bounds[place, 3]) // 2
            if world.distance(world.walks.cell[who], table.cell[place]) <= half_size + CLOSED_SIGN_TILES:
                sorted_out[1, turned_away], turned_away = who, turned_away + 1
    return begun, turned_away


def arrive(world: World, arrived: Array, walkers: Array) -> Array:
    """Begin what the trips were for. Returns those who find their destination closed."""
    if not (count := len(arrived) + len(walkers)):
        return arrived
    doing, sorted_out = world.doing, np.empty((2, count), np.int64)
    begun, closed = _arrive(world, arrived, walkers, sorted_out)
    if begun:
        who = sorted_out[0, :begun]
        world.record(
            "activity", who, pastime=doing.pastime[who], place=doing.place[who], source=doing.source[who]
        )
    turned_away = sorted_out[1, :closed]
    if closed:
        turned_away.sort()
        memory.remember(world, turned_away, memory.Kind.FOUND_CLOSED, 3, place=doing.place[turned_away])
    return turned_away


@for_each
def _will_be_open(world: World, who: int, place: int) -> bool:
    walk = walking.fewest_minutes(world, world.walks.cell[who], world.places.cell[place])
    return (
        places.is_open(world, place, world.tick + walk) and world.places.shut_until_tick[place] <= world.tick
    )


def do_duty(world: World, residents: Array, duty: routine.Duty) -> None:
    """Go to work, school or bed, or do the next best thing if that place is closed."""
    if not len(residents):
        return
    world.totals.decisions[0, Source.HABIT] += len(residents)
    can = _will_be_open(world, residents, duty.place)
    go_to_place(world, residents[can], duty.pastime[can], duty.place[can], duty.end_tick[can], Source.HABIT)
    if not can.all():
        sleepy = duty.pastime == world.rules.pastime_ids["sleep"]
        _find_a_bed(world, residents[~can & sleepy], duty.end_tick[~can & sleepy])
        wait_outside(world, residents[~can & ~sleepy])


def _stay_with_friends(world: World, residents: Array, wake_ticks: Array) -> Array:
    """Says who found a bed. Children go where the head of their household has a friend."""
    heads = world.households.head[world.people.household[residents]]
    known = world.ties.other[heads]
    home = world.people.home[known]
    closeness = world.ties.strength[heads] * (world.ties.liking[heads] > ties.SOURED) * (known != NOBODY)
    closeness *= (world.people.age[known] >= ADULT_AGE) & (world.places.shut_until_tick[home] <= world.tick)
    closeness *= places.room_for_visitors(world, home) + (world.doing.place[residents, None] == home) > 0
    host = known[np.arange(len(residents)), closeness.argmax(axis=1)].astype(np.int64)
    home = world.people.home[host].astype(np.int64)
    found = closeness.any(axis=1) & places.reachable(world, residents, home)
    found[found] = admitted(world, residents[found], home[found])
    guests, shelter = residents[found], world.rules.pastime_ids["shelter"]
    go_to_place(world, guests, shelter, home[found], wake_ticks[found], Source.HABIT)
    experience(world, guests, "taken_in", other=host[found], place=home[found])
    experience(world, host[found], "took_in", other=heads[found])
    return found


def _find_a_bed(world: World, residents: Array, wake_ticks: Array) -> None:
    if not len(residents):
        return
    ids, left = world.rules.pastime_ids, ~_stay_with_friends(world, residents, wake_ticks)
    residents, wake_ticks = residents[left], wake_ticks[left]
    for kind in (entry.key for entry in world.rules.place_kinds if entry.shelter):
        refuge = places.nearby(world, kind)[world.people.home[residents], 0].astype(np.int64)
        taken_in = (refuge != NOWHERE) & (places.closing_tick(world, refuge, world.tick) >= wake_ticks)
        taken_in &= places.reachable(world, residents, refuge)
        taken_in[taken_in] = admitted(world, residents[taken_in], refuge[taken_in])
        sheltered = residents[taken_in]
        go_to_place(world, sheltered, ids["shelter"], refuge[taken_in], wake_ticks[taken_in], Source.HABIT)
        residents, wake_ticks = residents[~taken_in], wake_ticks[~taken_in]
    cells = _step_outside(world, residents)
    go_outside(world, residents, ids["sleep_rough"], cells, wake_ticks, Source.HABIT)


def _step_outside(world: World, residents: Array) -> Array:
    here = world.walks.cell[residents]
    in_the_open = (world.cells.place[here] == NOWHERE) & (world.cells.closures[here] == 0)
    cells = np.where(in_the_open, here, places.standing_room(world, residents, here))
    if (wet := events_now.is_cut_off(world, cells)).any():
        dry = world.places.cell[~events_now.is_cut_off(world, world.places.cell, DRY_MARGIN_TILES)]
        cells[wet] = _by_the_nearest(world, residents[wet], dry, cells[wet])
    return cells


def _by_the_nearest(world: World, residents: Array, cells: Array, otherwise: Array) -> Array:
    """Standing room by the nearest of some of those cells, if they can get there."""
    if not len(cells):
        return otherwise
    here, area, some = world.walks.cell[residents], streets.of(world).area, cells[:: len(cells) // 64 + 1]
    room = places.standing_room(world, residents, some[world.distance(here[:, None], some).argmin(axis=1)])
    return np.where(area[room] == area[here], room, otherwise)


def go_out_of_town(world: World, residents: Array) -> None:
    """By the nearest road, until they mean to be back."""
    graph = streets.of(world)
    roads = graph.junction_cell[world.cells.ground[graph.junction_cell] == Ground.ROAD]
    y, x = np.divmod(roads := roads if len(roads) else graph.junction_cell, world.width)
    to_edges = np.stack([x, y, world.width - 1 - x, world.height - 1 - y])
    ends = roads[(to_edges == to_edges.min(axis=1, keepdims=True)).any(axis=0)]
    cells = _by_the_nearest(world, residents, ends, _step_outside(world, residents))
    until = world.routines.away_until_tick[residents]
    go_outside(world, residents, world.rules.pastime_ids["away"], cells, until, Source.HABIT)


def wait_outside(world: World, residents: Array) -> None:
    if len(residents):
        wait = world.rules.pastime_ids["wait"]
        go_outside(world, residents, wait, _step_outside(world, residents), NEVER, Source.HABIT)


def turn_out(world: World, residents: Array) -> None:
    """They may no longer be where they are. They step outside, and think again from there."""
    residents = residents[world.people.present[residents]]
    questions.withdraw(world, questions.KINDS["next_activity"], residents)
    wait_outside(world, residents)


def add_members(world: World, joined: Array) -> None:
    """One more person lives, works or studies at each of those places. Visitors make way if they must."""
    table = world.places
    np.add.at(table.members, joined, 1)
    table.capacity[joined] = np.maximum(table.capacity[joined], table.members[joined])
    if len(crowded := joined[places.room_for_visitors(world, joined) < 0]):
        turn_out(world, np.flatnonzero(world.doing.visiting & np.isin(world.doing.place, crowded)))


def depart(world: World, residents: Array) -> None:
    """For good: nothing is ever due for them again."""
    doing, walks = world.doing, world.walks
    world.questions.keep(~np.isin(world.questions.resident, residents))
    _leave(world, residents)
    doing.pastime[residents], doing.started_tick[residents] = world.rules.pastime_ids["gone"], world.tick
    doing.place[residents] = doing.spot[residents] = NOWHERE
    doing.visiting[residents] = doing.travelling[residents] = False
    doing.until_tick[residents] = doing.ask_tick[residents] = NEVER
    walks.move_tick[residents] = world.chats.next_tick[residents] = NEVER
    world.promises.reminder_tick[residents] = NEVER
    walks.goal[residents], walks.stride[residents] = walks.cell[residents], 0
    world.record("activity", residents, pastime=doing.pastime[residents], place=NOWHERE, source=Source.HABIT)
