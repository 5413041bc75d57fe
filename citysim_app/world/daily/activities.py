"""Starting, reaching and leaving an activity, and the duties that need no choice."""

import numpy as np

from citysim_app.world.core.arrays import NEVER, NOBODY, NOTHING, NOWHERE, Array
from citysim_app.world.core.layout import Ground
from citysim_app.world.daily import meals
from citysim_app.world.decisions import questions
from citysim_app.world.residents import memory, needs, remarks, routine, ties
from citysim_app.world.residents.experiences import experience
from citysim_app.world.rules.rulebook import ADULT_AGE
from citysim_app.world.space import places, streets, walking
from citysim_app.world.state.world import Source, World
from citysim_app.world.town import arbitration, events_now

TRAVEL = NOTHING  # stands for the pastime in the journal
CLOSED_SIGN_TILES = 5
# Standing room is found up to about this far from a place.
DRY_MARGIN_TILES = 12


def _leave(world: World, residents: Array) -> None:
    doing, columns = world.doing, world.rules.pastime_columns
    needs.catch_up(world, residents)
    importance = columns.importance[doing.pastime[residents]]
    memorable = (importance > 0) & ~doing.travelling[residents] & (doing.started_tick[residents] < world.tick)
    who = residents[memorable]
    what = doing.pastime[who] + remarks.DETAIL * meals.dish_in_hand(world, who).astype(np.int64)
    memory.remember(world, who, memory.Kind.DID, importance[memorable], subject=what, place=doing.place[who])
    working = residents[columns.counts_as_work[doing.pastime[residents]] & ~doing.travelling[residents]]
    world.careers.minutes_today[working] += world.tick - doing.started_tick[working]
    doing.just_begun[residents] = False
    spots = doing.spot[residents]
    world.spots.holder[spots[spots != NOWHERE]] = NOBODY
    np.subtract.at(world.places.visitors, doing.place[residents[doing.visiting[residents]]], 1)
    chatting = residents[world.chats.until_tick[residents] > world.tick]
    world.chats.until_tick[chatting] = world.chats.until_tick[world.chats.partner[chatting]] = world.tick


def admitted(world: World, residents: Array, place: Array) -> Array:
    """Who gets in. Where more come than fit, lots are drawn."""
    staying = (place == world.doing.place[residents]) & world.doing.visiting[residents]
    newcomers = np.flatnonzero(~places.belongs(world, residents, place) & ~staying)
    wanted, result = place[newcomers], np.ones(len(residents), bool)
    room = places.room_for_visitors(world, wanted)
    result[newcomers] = arbitration.award(world, "last seat", residents[newcomers], wanted, room) > 0
    return result


def go_to_place(
    world: World, residents: Array, pastime: Array | int, place: Array, latest_end: Array, source: Array | int
) -> None:
    """The callers have made sure of room, with `admitted` or because the residents belong there."""
    if not len(residents):
        return
    doing, columns = world.doing, world.rules.pastime_columns
    pastime = np.full(len(residents), pastime)
    already_there = (doing.place[residents] == place) & ~doing.travelling[residents]
    _leave(world, residents)
    visiting = ~places.belongs(world, residents, place)
    np.add.at(world.places.visitors, place[visiting], 1)
    focus = np.where(columns.at_event[pastime], world.places.cell[place], NOWHERE).astype(np.int64)
    spot = places.take_spots(world, residents, place, columns.use[pastime], focus)
    doing.place[residents], doing.spot[residents], doing.visiting[residents] = place, spot, visiting
    _start(world, residents, pastime, world.spots.cell[spot], latest_end, source, already_there)


def go_outside(
    world: World, residents: Array, pastime: int, cells: Array, latest_end: Array | int, source: Array | int
) -> None:
    if not len(residents):
        return
    doing = world.doing
    already_there = world.walks.cell[residents] == cells
    _leave(world, residents)
    doing.place[residents], doing.spot[residents], doing.visiting[residents] = NOWHERE, NOWHERE, False
    _start(world, residents, pastime, cells, latest_end, source, already_there)


def _start(
    world: World,
    residents: Array,
    pastime: Array | int,
    cells: Array,
    latest_end: Array | int,
    source: Array | int,
    already_there: Array,
) -> None:
    doing = world.doing
    doing.pastime[residents] = pastime
    doing.source[residents] = source
    doing.latest_end_tick[residents] = latest_end
    doing.started_tick[residents] = world.tick
    doing.until_tick[residents] = doing.ask_tick[residents] = NEVER
    doing.travelling[residents] = ~already_there
    walking.set_out(world, residents, cells)
    leaving = residents[~already_there]
    world.record(
        "activity", leaving, pastime=TRAVEL, place=doing.place[leaving], source=doing.source[leaving]
    )
    _settle_in(world, residents[already_there])


def _settle_in(world: World, residents: Array) -> None:
    if not len(residents):
        return
    doing, columns = world.doing, world.rules.pastime_columns
    pastime, place = doing.pastime[residents], doing.place[residents]
    needs.catch_up(world, residents)
    spread = columns.longest[pastime] - columns.shortest[pastime] + 1
    wanted = world.tick + columns.shortest[pastime] + world.draw("duration", residents) % spread
    closing = np.where(place == NOWHERE, NEVER, places.closing_tick(world, place, world.tick))
    beat = world.rules.constants.beat_minutes
    until = np.minimum(wanted + beat // 2, doing.latest_end_tick[residents]) // beat * beat
    soon = world.tick + 1
    until = np.minimum(np.maximum(until, world.next_beat(soon)), np.maximum(closing, soon))
    doing.travelling[residents], doing.just_begun[residents] = False, True
    doing.started_tick[residents] = world.tick
    doing.until_tick[residents] = until
    meals.serve(world, residents)
    lead = world.rules.constants.question_lead_minutes
    doing.ask_tick[residents] = world.next_beat(np.maximum(until - lead, soon))
    world.record("activity", residents, pastime=pastime, place=place, source=doing.source[residents])


def arrive(world: World, arrived: Array, walkers: Array) -> Array:
    """Begin what the trips were for. Returns those who find their destination closed."""
    doing = world.doing
    if not len(arrived) and not len(walkers):
        return arrived
    arrived = arrived[doing.travelling[arrived]]
    place = doing.place[arrived]
    let_in = (place == NOWHERE) | places.is_open(world, place, world.tick)
    _settle_in(world, arrived[let_in])

    # A place shut by an event is seen to be so from outside.
    place = doing.place[walkers]
    walkers = walkers[(place != NOWHERE) & (world.places.shut_until_tick[place] > world.tick)]
    if let_in.all() and not len(walkers):
        return walkers
    half_size = world.places.bounds[doing.place[walkers], 2:].sum(axis=1) // 2
    distance = world.distance(world.walks.cell[walkers], world.places.cell[doing.place[walkers]])
    turned_away = np.union1d(arrived[~let_in], walkers[distance <= half_size + CLOSED_SIGN_TILES])
    memory.remember(world, turned_away, memory.Kind.FOUND_CLOSED, 3, place=doing.place[turned_away])
    return turned_away


def do_duty(world: World, residents: Array, duty: routine.Duty) -> None:
    """Go to work, school or bed, or do the next best thing if that place is closed."""
    if not len(residents):
        return
    questions.count(world, np.full(len(residents), Source.HABIT), free=False)
    walk = walking.fewest_minutes(world, world.walks.cell[residents], world.places.cell[duty.place])
    can = places.is_open(world, duty.place, world.tick + walk)
    can &= world.places.shut_until_tick[duty.place] <= world.tick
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
