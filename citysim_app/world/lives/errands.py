"""An intention as a plan: they go to where they expect the other to be, and wait, or miss them."""

from enum import IntEnum

import numpy as np

from citysim_app.world.core import clock
from citysim_app.world.core.arrays import NEVER, NOBODY, NOTHING, NOWHERE, Array, first_occurrences
from citysim_app.world.daily import activities, feasibility, free_time
from citysim_app.world.decisions import questions
from citysim_app.world.lives import conditions
from citysim_app.world.residents import concerns, memory, routine, telling, ties
from citysim_app.world.residents.telling import Obstacle
from citysim_app.world.rules.lives import Move
from citysim_app.world.rules.rulebook import ADULT_AGE
from citysim_app.world.space import places, walking
from citysim_app.world.state.cast import Cast
from citysim_app.world.state.world import Source, World

GIVE_UP_MINUTES = 2 * clock.DAY - clock.HOUR
TRY_AGAIN_MINUTES, LOOK_UP_MINUTES, GUESTS_ARRIVE_MINUTES = 2 * clock.HOUR, 15, 45
TIME_OFF_MINUTES = 2 * clock.HOUR
MISSED_IMPORTANCE = 3
CARRIED_OUT = NOTHING
# In a city, errands are looked at together this seldom, since numpy's cost is in the number of calls.
LARGE_CITY, LARGE_CITY_PACE_MINUTES = 5000, 30


class Stage(IntEnum):
    NONE = 0
    PLANNED = 1
    UNDER_WAY = 2
    IN_SCENE = 3


def look_again(world: World, residents: Array, minutes: Array | int) -> None:
    pace = LARGE_CITY_PACE_MINUTES if world.population > LARGE_CITY else world.rules.constants.beat_minutes
    world.errands.due_tick[residents] = (world.tick + minutes + pace - 1) // pace * pace


def plan(world: World, move: int, cast: Cast, slots: Array, source: Array) -> None:
    table, who = world.errands, cast.one
    table.stage[who], table.slot[who], table.move[who], table.source[who] = Stage.PLANNED, slots, move, source
    table.other[who], table.third[who], table.place[who] = cast.other, cast.third, NOWHERE
    table.obstacle[who], table.began_tick[who] = Obstacle.NO_TIME, world.tick
    look_again(world, who, 1)


def cast_of(world: World, residents: Array) -> Cast:
    table = world.errands
    held = concerns.at(world, residents, table.slot[residents])
    return held.but(other=table.other[residents], third=table.third[residents])


def close(world: World, residents: Array, result: Array | int = CARRIED_OUT) -> None:
    table = world.errands
    facts = {
        "move": table.move[residents],
        "other": table.other[residents],
        "began": table.began_tick[residents],
    }
    world.record("errand", residents, obstacle=result, **facts)
    table.stage[residents], table.due_tick[residents] = Stage.NONE, NEVER


def _remember(world: World, residents: Array) -> None:
    table, cast = world.errands, cast_of(world, residents)
    code = table.move[residents].astype(np.int64) * len(Obstacle) + table.obstacle[residents]
    subject = telling.pack(cast.concern.clip(0), code, cast.what)
    details = {"place": table.place[residents], "other": cast.other, "third": cast.third}
    memory.remember(world, residents, memory.Kind.MISSED, MISSED_IMPORTANCE, subject=subject, **details)


def give_up(world: World, residents: Array, obstacle: Obstacle | None = None) -> None:
    """For that reason, or else the latest. They will think of something else."""
    if not len(residents):
        return
    table = world.errands
    if obstacle is not None:
        table.obstacle[residents] = obstacle
    # Each call that found nobody in has been remembered already.
    if obstacle != Obstacle.OVERTAKEN:
        _remember(world, residents[table.obstacle[residents] != Obstacle.NOT_THERE])
    close(world, residents, table.obstacle[residents])


def drop_the_hopeless(world: World, residents: Array) -> Array:
    """Gives the rest."""
    table = world.errands
    move, other = table.move[residents], table.other[residents]
    overtaken = (world.concerns.move[residents, table.slot[residents]] != move) | ~world.people.present[
        residents
    ]
    gone = ~overtaken & world.rules.move_columns.meets[move] & ~world.people.present[other]
    late = ~overtaken & ~gone & (world.tick >= table.began_tick[residents] + GIVE_UP_MINUTES)
    late &= table.stage[residents] != Stage.IN_SCENE
    give_up(world, residents[overtaken], Obstacle.OVERTAKEN)
    give_up(world, residents[gone], Obstacle.GONE)
    give_up(world, residents[late])
    return residents[~(overtaken | gone | late)]


def venue(world: World, move: Move, cast: Cast) -> Array:
    home = world.people.home
    match move.at:
        case "home":
            return home[cast.one]
        case "work":
            return world.routines.workplace[cast.one]
        case "premises":
            return conditions.premises(world, cast)
    return places.nearby(world, move.at)[home[cast.one], 0]


def expected_at(world: World, seekers: Array, sought: Array, now: Array | int) -> Array:
    """They know the other's routine, and not their whims. NOWHERE while the other is in bed."""
    home = world.people.home[sought]
    ticks = now + walking.likely_minutes(world, world.walks.cell[seekers], world.places.cell[home])
    duty = routine.next_duty(world, sought, ticks + LOOK_UP_MINUTES)
    on_duty = duty.start_tick <= ticks + 2 * LOOK_UP_MINUTES
    at_work = np.where(world.rules.pastime_columns.asleep[duty.pastime], NOWHERE, duty.place)
    return np.where(on_duty, at_work, home)


def is_free(world: World, residents: Array, ordered: Array | bool = False) -> Array:
    """For the player's order they drop anything but a duty, and they do not drop it for anything else."""
    doing, columns = world.doing, world.rules.pastime_columns
    pastime = doing.pastime[residents]
    excused = columns.counts_as_work[pastime] & (
        world.routines.off_until_tick[residents] > world.tick + clock.HOUR
    )
    idle = ~columns.promised[pastime] & ~columns.for_errands[pastime] & ~doing.travelling[residents]
    idle = ordered | (idle & (doing.source[residents] != Source.PLAYER))
    return (
        idle
        & (~columns.on_duty[pastime] | excused)
        & (world.errands.scene_until_tick[residents] <= world.tick)
    )


def _excuse(world: World, residents: Array) -> None:
    """After a day with no chance, they take time off work, and so does whoever must come too."""
    table = world.errands
    residents = residents[table.began_tick[residents] + clock.DAY <= world.tick]
    if len(residents):
        move = table.move[residents]
        is_open = places.is_open(world, _destinations(world, residents, move), world.tick + TIME_OFF_MINUTES)
        both = np.append(
            residents[is_open], table.other[residents[is_open & world.rules.move_columns.meets[move]]]
        )
        _take_time_off(world, both)


def _take_time_off(world: World, residents: Array) -> None:
    off = world.routines.off_until_tick
    working = residents[world.rules.pastime_columns.counts_as_work[world.doing.pastime[residents]]]
    off[working] = np.maximum(off[working], world.tick + TIME_OFF_MINUTES)


def could_go(world: World, residents: Array, pastime: Array, place: Array) -> Array:
    return feasibility.feasible(world, residents, pastime[:, None], place[:, None])[:, 0]


def go(world: World, residents: Array, pastime: Array, place: Array, source: Array) -> Array:
    """Says who got in."""
    got_in = activities.admitted(world, residents, place)
    going = residents[got_in]
    questions.withdraw(world, free_time.NEXT_ACTIVITY, going)
    free_time.take_up(world, going, pastime[got_in], place[got_in], source[got_in])
    return got_in


def _source_for_company(world: World, residents: Array) -> Array:
    """The player gave no order to those who come along."""
    source = world.errands.source[residents]
    return np.where(source == Source.PLAYER, Source.HABIT, source)


def set_out(world: World, residents: Array) -> None:
    """Those who have a moment go now. For an outing, both must have one."""
    table, columns = world.errands, world.rules.move_columns
    look_again(world, residents, LOOK_UP_MINUTES)
    move, other = table.move[residents], table.other[residents].astype(np.int64)
    hour, outing = clock.minute_of_day(world.tick) // clock.HOUR, columns.is_outing[move]
    in_hours = (columns.earliest[move] <= hour) & (hour < columns.latest[move])
    _excuse(world, residents[in_hours & columns.excuses_work[move]])
    ordered = table.source[residents] == Source.PLAYER
    free = in_hours & is_free(world, residents, ordered)
    # What is done at work waits for the next shift.
    free &= ~columns.is_at_work[move]
    # Nobody is fetched for two outings, or while they set out on an errand of their own.
    free &= ~outing | (
        is_free(world, other, ordered) & first_occurrences(np.where(free & outing, other, NOBODY))
    )
    free &= ~(outing & np.isin(other, residents[free]) & (other < residents))
    free &= ~np.isin(residents, other[free & outing])
    residents, move, other, outing = residents[free], move[free], other[free], outing[free]
    if not len(residents):
        return
    place, pastime = _destinations(world, residents, move), columns.pastime[move]
    can = could_go(world, residents, pastime, place)
    can[outing] &= could_go(world, other[outing], pastime[outing], place[outing])
    untried = table.obstacle[residents] == Obstacle.NO_TIME
    table.obstacle[residents[~can & untried & (place != NOWHERE)]] = Obstacle.OUT_OF_REACH
    can[can] = go(world, residents[can], pastime[can], place[can], table.source[residents[can]])
    fetched = can & outing
    go(
        world,
        other[fetched],
        pastime[fetched],
        place[fetched],
        _source_for_company(world, residents[fetched]),
    )
    table.stage[residents[can]], table.place[residents[can]] = Stage.UNDER_WAY, place[can]
    look_again(world, residents[can], np.where(columns.has_guests[move[can]], GUESTS_ARRIVE_MINUTES, 1))
    for host in residents[can & columns.has_guests[move]].tolist():
        _bring_guests(world, host)


def _destinations(world: World, residents: Array, move: Array) -> Array:
    place, has_venue = np.full(len(residents), NOWHERE), world.rules.move_columns.has_venue[move]
    seekers = residents[~has_venue]
    place[~has_venue] = expected_at(world, seekers, world.errands.other[seekers].astype(np.int64), world.tick)
    for number in np.unique(move[has_venue]).tolist():
        place[move == number] = venue(
            world, world.rules.moves[number], cast_of(world, residents[move == number])
        )
    return place


def _bring_guests(world: World, host: int) -> None:
    """Friends of either, and whoever has the other on their mind, as mourners do."""
    table = world.errands
    hosts = np.array([host, table.other[host]])
    hosts = hosts[hosts != NOBODY]
    friends = world.ties.other[hosts][ties.is_friendship(world, hosts)]
    mourners = np.flatnonzero(np.isin(world.concerns.other, hosts[~world.people.present[hosts]]).any(axis=1))
    guests = np.setdiff1d(np.union1d(friends, mourners), hosts).astype(np.int64)
    too_young = world.places.kind[table.place[host]] == world.rules.place_kind_ids["pub"]
    guests = guests[world.people.age[guests] >= ADULT_AGE * too_young]
    # For a wedding or a funeral they drop everything, work included.
    is_solemn = bool(world.rules.move_columns.excuses_work[table.move[host]])
    if is_solemn:
        _take_time_off(world, guests)
    guests = guests[is_free(world, guests, is_solemn & (world.doing.source[guests] != Source.PLAYER))]
    pastime = np.full(len(guests), world.rules.move_columns.pastime[table.move[host]])
    place, source = (
        np.full(len(guests), table.place[host]),
        _source_for_company(world, np.full(len(guests), host)),
    )
    can = could_go(world, guests, pastime, place)
    go(world, guests[can], pastime[can], place[can], source[can])


def wait_or_miss(world: World, residents: Array) -> None:
    """For those who have set out, and not yet found what they came for."""
    table, doing = world.errands, world.doing
    look_again(world, residents, 1)
    still_at_it = doing.pastime[residents] == world.rules.move_columns.pastime[table.move[residents]]
    still_at_it &= doing.place[residents] == table.place[residents]
    ended = residents[~still_at_it]
    got_there = table.obstacle[ended] == Obstacle.NOT_THERE
    table.obstacle[ended[~got_there]] = Obstacle.INTERRUPTED
    _remember(world, ended[got_there])
    table.stage[ended] = Stage.PLANNED
    look_again(world, ended, TRY_AGAIN_MINUTES)
    waiting = residents[still_at_it & ~doing.travelling[residents]]
    waiting = waiting[world.rules.move_columns.meets[table.move[waiting]]]
    absent = ~conditions.are_together(world, waiting, table.other[waiting].astype(np.int64))
    table.obstacle[waiting] = np.where(absent, Obstacle.NOT_THERE, Obstacle.NO_TIME)
