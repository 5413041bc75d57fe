"""An intention as a plan: they go to where they expect the other to be, and wait, or miss them."""

from enum import IntEnum

import numpy as np

from citysim_app.world.core import clock
from citysim_app.world.core.arrays import NEVER, NOBODY, NOTHING, NOWHERE, Array, first_occurrences
from citysim_app.world.core.compiled import anywhere, for_each
from citysim_app.world.daily import activities, feasibility, free_time
from citysim_app.world.decisions import questions
from citysim_app.world.lives import conditions
from citysim_app.world.residents import concerns, memory, routine, telling, ties
from citysim_app.world.residents.telling import Obstacle
from citysim_app.world.rules.catalogue import ADULT_AGE
from citysim_app.world.rules.lives import Move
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
    if not len(residents):
        return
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


@for_each
def _why_hopeless(world: World, who: int) -> int:
    """An obstacle, where NO_TIME stands for the latest. NOTHING if there is hope."""
    table, present, move = world.errands, world.people.present, world.errands.move[who]
    if world.concerns.move[who, table.slot[who]] != move or not present[who]:
        return Obstacle.OVERTAKEN.value
    if world.rules.move_columns.meets[move] and not present[table.other[who]]:
        return Obstacle.GONE.value
    is_late = world.tick >= table.began_tick[who] + GIVE_UP_MINUTES and table.stage[who] != Stage.IN_SCENE
    return Obstacle.NO_TIME.value if is_late else NOTHING


def drop_the_hopeless(world: World, residents: Array) -> Array:
    """Gives the rest."""
    why = _why_hopeless(world, residents)
    if len(rest := residents[why == NOTHING]) < len(residents):
        give_up(world, residents[why == Obstacle.OVERTAKEN], Obstacle.OVERTAKEN)
        give_up(world, residents[why == Obstacle.GONE], Obstacle.GONE)
        give_up(world, residents[why == Obstacle.NO_TIME])
    return rest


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


@for_each
def is_free(world: World, who: int, ordered: int = 0) -> bool:
    """For the player's order they drop anything but a duty, and they do not drop it for anything else."""
    doing, columns, pastime = world.doing, world.rules.pastime_columns, world.doing.pastime[who]
    excused = columns.counts_as_work[pastime] and world.routines.off_until_tick[who] > world.tick + clock.HOUR
    busy = columns.promised[pastime] or columns.for_errands[pastime] or doing.travelling[who]
    if not ordered and (busy or doing.source[who] == Source.PLAYER):
        return False
    return (excused or not columns.on_duty[pastime]) and world.errands.scene_until_tick[who] <= world.tick


def _excuse(world: World, residents: Array) -> None:
    """After a day with no chance, they take time off work, and so does whoever must come too."""
    table = world.errands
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
    if not len(residents):
        return np.zeros(0, bool)
    got_in = activities.admitted(world, residents, place)
    going = residents[got_in]
    questions.withdraw(world, free_time.NEXT_ACTIVITY, going)
    free_time.take_up(world, going, pastime[got_in], place[got_in], source[got_in])
    return got_in


def _source_for_company(world: World, residents: Array) -> Array:
    """The player gave no order to those who come along."""
    source = world.errands.source[residents]
    return np.where(source == Source.PLAYER, Source.HABIT, source)


@anywhere
def _is_in_hours(world: World, who: int) -> bool:
    columns, move = world.rules.move_columns, world.errands.move[who]
    return columns.earliest[move] <= clock.minute_of_day(world.tick) // clock.HOUR < columns.latest[move]


@for_each
def _has_waited_a_day(world: World, who: int) -> bool:
    would_be_excused = world.rules.move_columns.excuses_work[world.errands.move[who]] and _is_in_hours(
        world, who
    )
    return would_be_excused and world.errands.began_tick[who] + clock.DAY <= world.tick


@for_each
def _has_a_moment(world: World, who: int) -> bool:
    """What is done at work waits for the next shift."""
    is_at_work = world.rules.move_columns.is_at_work[world.errands.move[who]]
    return (
        not is_at_work
        and _is_in_hours(world, who)
        and is_free(world, who, world.errands.source[who] == Source.PLAYER)
    )


def set_out(world: World, residents: Array) -> None:
    """Those who have a moment go now. For an outing, both must have one."""
    table, columns = world.errands, world.rules.move_columns
    look_again(world, residents, LOOK_UP_MINUTES)
    _excuse(world, residents[_has_waited_a_day(world, residents)])
    if not len(residents := residents[_has_a_moment(world, residents)]):
        return
    move, other = table.move[residents], table.other[residents].astype(np.int64)
    if (outing := columns.is_outing[move]).any():
        ordered = table.source[residents] == Source.PLAYER
        # Nobody is fetched for two outings, or while they set out on an errand of their own.
        free = ~outing | (is_free(world, other, ordered) & first_occurrences(np.where(outing, other, NOBODY)))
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


@for_each
def _wait(world: World, who: int) -> bool:
    """Says whether they are still at it."""
    table, doing, columns = world.errands, world.doing, world.rules.move_columns
    if doing.pastime[who] != columns.pastime[table.move[who]] or doing.place[who] != table.place[who]:
        return False
    if columns.meets[table.move[who]] and not doing.travelling[who]:
        together = conditions.are_together(world, who, table.other[who])
        table.obstacle[who] = Obstacle.NO_TIME if together else Obstacle.NOT_THERE
    return True


def wait_or_miss(world: World, residents: Array) -> None:
    """For those who have set out, and not yet found what they came for."""
    table = world.errands
    look_again(world, residents, 1)
    if len(ended := residents[~_wait(world, residents)]):
        got_there = table.obstacle[ended] == Obstacle.NOT_THERE
        table.obstacle[ended[~got_there]] = Obstacle.INTERRUPTED
        _remember(world, ended[got_there])
        table.stage[ended] = Stage.PLANNED
        look_again(world, ended, TRY_AGAIN_MINUTES)
