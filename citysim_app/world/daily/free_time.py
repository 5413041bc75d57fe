"""The decision of what to do next."""

from itertools import compress

import numpy as np

from citysim_app.world.core import clock
from citysim_app.world.core.arrays import NEVER, NOBODY, NOWHERE, Array
from citysim_app.world.daily import activities, leanings, meals
from citysim_app.world.decisions import facets, questions
from citysim_app.world.decisions.questions import DecisionKind, Options
from citysim_app.world.money import shopping
from citysim_app.world.residents import memory, mood, needs, opinions, promises, routine, stories, ties
from citysim_app.world.rules.rulebook import UNITS_PER_POINT
from citysim_app.world.space import places, walking
from citysim_app.world.state.city_tables import Illness
from citysim_app.world.state.world import World
from citysim_app.world.town import events_now, policies, seasons

# The pull of a pastime that serves no need: that of a need about 40 points short.
NEUTRAL_URGE = 70
WIND_UP_MINUTES = 10
# Half of all outings go to the nearest place of the kind.
NEARBY_RANKS = np.array([0, 0, 0, 1, 1, 2])


def _venue(world: World, residents: Array, number: int, origin: Array, rank: Array, ticks: Array) -> Array:
    pastime = world.rules.pastimes[number]
    doing = world.doing
    match pastime.at:
        case "home":
            return world.people.home[residents]
        case "work":
            workplace = world.routines.workplace[residents]
            just_worked = world.rules.pastime_columns.on_duty[doing.pastime[residents]]
            return np.where((doing.place[residents] == workplace) & just_worked, workplace, NOWHERE)
        case "friend":
            friend = ties.any_friend(world, residents)
            home = world.people.home[friend]
            up = ~world.rules.pastime_columns.asleep[doing.pastime[friend]]
            return np.where((friend != NOBODY) & (doing.place[friend] == home) & up, home, NOWHERE)
        case "event":
            venue = np.full(len(residents), NOWHERE)
            for happening, event in events_now.under_way(world):
                if happening.pastime == pastime.key:
                    knows = stories.knows(world, residents, world.events.story[event])
                    venue[knows & events_now.would_join(world, event, residents)] = world.events.place[event]
            return venue
        case "promise":
            return promises.venue(world, residents, number, ticks)
        case kind:
            return places.nearby(world, kind)[origin, rank]


def must_end_by(world: World, residents: Array, action: Array, target: Array, ticks: Array | int) -> Array:
    """When each option has to be over: in time for the next duty and any curfew, and with its event."""
    latest = routine.leave_by(world, routine.next_duty(world, residents, ticks), world.places.cell[target])
    if policies.value(world, "curfew"):
        shape = (-1,) + (1,) * (target.ndim - 1)
        who, curfew = residents.reshape(shape), np.reshape(policies.curfew_tick(world, ticks), shape)
        cell = world.places.cell
        way_home = walking.likely_minutes(world, cell[target], cell[world.people.home[who]])
        # A meal break at work is part of a shift; a drink at one's own pub is not.
        exempt = places.belongs(world, who, target) & ~world.rules.pastime_columns.paid_for[action]
        latest = np.where(exempt, latest, np.minimum(latest, curfew - way_home))
    event_end = np.zeros_like(latest)
    for happening, event in events_now.under_way(world):
        if happening.pastime:
            joining = action == world.rules.pastime_ids[happening.pastime]
            event_end[joining & (target == world.events.place[event])] = world.events.end_tick[event]
    return np.where(world.rules.pastime_columns.at_event[action], np.minimum(latest, event_end), latest)


def feasible(world: World, residents: Array, action: Array, target: Array, ticks: Array) -> Array:
    """Whether each option is open, reachable, has room, and fits before the next duty."""
    who, start = residents[:, None], ticks[:, None]
    here, there = world.walks.cell[who], world.places.cell[target]
    staying = (target == world.doing.place[who]) & ~world.doing.travelling[who]
    soonest = start + np.where(staying, 0, walking.fewest_minutes(world, here, there) // 2)
    done = start + walking.likely_minutes(world, here, there) + world.rules.pastime_columns.shortest[action]
    latest = must_end_by(world, residents, action, target, ticks)
    in_time = done <= np.minimum(places.closing_tick(world, target, soonest), latest)
    has_room = staying | places.belongs(world, who, target) | (places.room_for_visitors(world, target) > 0)
    not_shut = world.places.shut_until_tick[target] <= start
    willing = (world.routines.home_until_tick[who] <= start) | (target == world.people.home[who])
    return (
        (target != NOWHERE) & in_time & has_room & not_shut & willing & places.reachable(world, who, target)
    )


def taste(world: World, residents: Array, pastimes: Array, target: Array) -> Array:
    """How well each pastime suits each resident's age, character and opinions; about 100 on average."""
    columns, age = world.rules.pastime_columns, world.people.age[residents, None]
    trait = world.people.traits[residents][:, columns.trait[pastimes]].astype(np.int64)
    liking = np.where(columns.trait[pastimes] < 0, 100, 20 + trait * 8 // 5)
    suits = (columns.youngest[pastimes] <= age) & (age <= columns.oldest[pastimes])
    return liking * opinions.appeal_percent(world, residents, target) // 100 * suits


def _offer(world: World, residents: Array, deadlines: Array, subjects: Array) -> Options:
    columns, constants, doing = world.rules.pastime_columns, world.rules.constants, world.doing
    who, hour = residents[:, None], clock.minute_of_day(deadlines) // clock.HOUR
    # Much is out of hours, or has no venue, for all of them. It need not be weighed.
    offered = columns.offered[columns.weight_by_hour[np.unique(hour)].any(axis=0)[columns.offered]]
    current = doing.place[residents]
    origin = np.where(current == NOWHERE, world.people.home[residents], current)
    rank = NEARBY_RANKS[world.draw("venue", residents) % len(NEARBY_RANKS)]
    venues = [_venue(world, residents, pastime, origin, rank, deadlines) for pastime in offered.tolist()]
    has_venue = np.array([venue.max() != NOWHERE for venue in venues])
    offered, usual_places = offered[has_venue], np.stack(list(compress(venues, has_venue)), axis=1)
    target = leanings.favourite_places(world, residents, usual_places)
    action = np.broadcast_to(offered, target.shape)

    shortfall = 100 - needs.levels(world, residents, deadlines)[:, columns.need[offered]] // UNITS_PER_POINT
    urge = np.where(columns.need[offered] < 0, NEUTRAL_URGE, 6 + shortfall * shortfall // 25)
    liking = taste(world, residents, offered, target)
    # A whim, so that the less likely options sometimes reach the shortlist.
    whim = 50 + world.draw("whim", who * len(world.rules.pastimes) + offered) % 101
    by_hour = columns.weight_by_hour[:, offered][hour]
    prior = by_hour * urge * liking * whim

    trip = walking.fewest_minutes(world, world.walks.cell[who], world.places.cell[target])
    prior = prior * constants.tolerable_trip_minutes // (constants.tolerable_trip_minutes + trip)
    going_out = (target != current[:, None]) & (target != world.people.home[who])
    weather = seasons.weather(world)
    usual = constants.outing_percent * events_now.outing_percent(world) * weather.outing_percent
    keen = np.where(world.health.stage[who] == Illness.ILL, usual // 5, usual)
    prior = np.where(going_out, prior * keen // 1_000_000, prior)
    in_the_open = prior * seasons.outdoors_percent(world, deadlines)[:, None] // 100
    prior = np.where(world.places.outdoors[target], in_the_open, prior)
    paid = np.flatnonzero(columns.paid_for[offered])
    prior[:, paid] = prior[:, paid] * shopping.appeal_percent(world, residents, target[:, paid]) // 100
    prior = np.where(action == doing.pastime[who], prior * constants.repeat_percent // 100, prior)
    prior[meals.had_enough(world, residents, offered)] = 0
    return Options(action, target, prior * feasible(world, residents, action, target, deadlines))


def _sway(world: World, residents: Array, options: Options, ticks: Array | int) -> tuple[Array, Array]:
    towards, away = leanings.sway(world, residents, options.target)
    return towards + promises.pull(world, residents, options.action, ticks), away


def _possible(world: World, residents: Array, options: Options) -> Array:
    return feasible(world, residents, options.action, options.target, np.full(len(residents), world.tick))


def take_up(world: World, residents: Array, action: Array, target: Array, source: Array) -> Array:
    """Set out for a pastime. Returns those who lost the last seat, and remember it."""
    got_in = activities.admitted(world, residents, target)
    latest_end = must_end_by(world, residents, action, target, world.tick)
    activities.go_to_place(
        world, residents[got_in], action[got_in], target[got_in], latest_end[got_in], source[got_in]
    )
    memory.remember(world, residents[~got_in], memory.Kind.FOUND_FULL, 3, place=target[~got_in])
    mood.feel(world, residents[~got_in], "shut_out")
    return residents[~got_in]


def _apply(world: World, residents: Array, action: Array, target: Array, source: Array) -> None:
    questions.ask(world, NEXT_ACTIVITY, take_up(world, residents, action, target, source), world.tick)


def _otherwise(world: World, residents: Array) -> None:
    """Nothing fits. Be early for what comes next if that is soon; else go home, if there is one."""
    duty = routine.next_duty(world, residents, world.tick)
    leave = routine.leave_by(world, duty, world.walks.cell[residents])
    soon = leave - world.tick < 3 * world.rules.constants.shortest_gap_minutes
    activities.do_duty(world, residents[soon], routine.Duty(*(values[soon] for values in duty)))
    residents = residents[~soon]
    home = world.people.home[residents]
    can = places.is_open(world, home, world.tick)
    relax = np.full(can.sum(), world.rules.pastime_ids["relax"])
    take_up(world, residents[can], relax, home[can], np.zeros_like(relax))
    activities.wait_outside(world, residents[~can])


_FACETS = (*facets.CHARACTER, facets.GOAL, facets.TIME, facets.MOOD, *facets.FEELINGS)
_NAMES = [facet.name for facet in _FACETS]
# To a model, hunger and boredom do not simply add to the rest. Of all pairs, these helped instinct most.
_PAIRS = (("goal", "food"), ("goal", "fun"), ("time", "food"), ("food", "fun"))
NEXT_ACTIVITY = questions.register(
    DecisionKind(
        name="next_activity",
        wording=lambda world: {
            int(n): world.rules.pastimes[n].option for n in world.rules.pastime_columns.offered
        },
        facets=(*_FACETS, *(facets.paired(_FACETS, *map(_NAMES.index, pair)) for pair in _PAIRS)),
        offer=_offer,
        possible=_possible,
        apply=_apply,
        otherwise=_otherwise,
        sway=_sway,
    )
)


def at_leisure(world: World, residents: Array) -> Array:
    return ~world.rules.pastime_columns.on_duty[world.doing.pastime[residents]]


def wind_up(world: World, residents: Array) -> None:
    """Those at leisure end what they are doing soon, and think afresh about what comes next."""
    doing, soon = world.doing, world.next_beat(world.tick + WIND_UP_MINUTES)
    idle = at_leisure(world, residents) & ~doing.travelling[residents]
    idle &= doing.until_tick[residents] > world.tick + 1
    idle &= ~questions.is_overdue(world, NEXT_ACTIVITY, residents)
    residents = residents[idle & ~world.rules.pastime_columns.promised[doing.pastime[residents]]]
    questions.withdraw(world, NEXT_ACTIVITY, residents)
    doing.until_tick[residents] = np.minimum(doing.until_tick[residents], soon)
    doing.ask_tick[residents] = world.tick + 1


def obey_the_curfew(world: World) -> None:
    """It also binds those who went out before it was declared."""
    doing, who = world.doing, world.living
    out = who[
        at_leisure(world, who) & (doing.place[who] != world.people.home[who]) & (doing.place[who] != NOWHERE)
    ]
    latest = must_end_by(world, out, doing.pastime[out], doing.place[out], world.tick)
    doing.latest_end_tick[out] = np.minimum(doing.latest_end_tick[out], latest)
    wind_up(world, out[doing.until_tick[out] > latest])


def ask_ahead(world: World) -> None:
    """Raise the question while the current activity runs, unless a duty will settle it."""
    doing = world.doing
    residents = np.flatnonzero(doing.ask_tick == world.tick)
    if not len(residents):
        return
    doing.ask_tick[residents] = NEVER
    ends = doing.until_tick[residents]
    free = ~routine.is_due(world, residents, routine.next_duty(world, residents, ends), ends)
    questions.ask(world, NEXT_ACTIVITY, residents[free], ends[free])


def move_on(world: World, residents: Array) -> None:
    """Those whose activity is over go to their duty, or have their question settled this tick."""
    if (away := world.routines.away_until_tick[residents] > world.tick).any():
        questions.withdraw(world, NEXT_ACTIVITY, residents[away])
        activities.go_out_of_town(world, residents[away])
    if not len(residents := residents[~away]):
        return
    duty = routine.next_duty(world, residents, world.tick)
    due = routine.is_due(world, residents, duty, world.tick)
    questions.withdraw(world, NEXT_ACTIVITY, residents[due])
    activities.do_duty(world, residents[due], routine.Duty(*(values[due] for values in duty)))
    questions.ask(world, NEXT_ACTIVITY, residents[~due], world.tick)


def knock_off(world: World, residents: Array) -> None:
    """Those at work or in class, or on their way there, stop."""
    interrupt(world, residents[world.rules.pastime_columns.counts_as_work[world.doing.pastime[residents]]])


def take_off(world: World, residents: Array, until_tick: int) -> None:
    """From work or school."""
    off = world.routines.off_until_tick
    off[residents] = np.maximum(off[residents], until_tick)
    knock_off(world, residents)


def resume(world: World, residents: Array, was_until_tick: int) -> None:
    """Undoes `take_off`, unless something else keeps them off for longer."""
    off = world.routines.off_until_tick
    off[residents[off[residents] == was_until_tick]] = world.tick
    wind_up(world, residents)


def interrupt(world: World, residents: Array) -> None:
    """Break off what they are doing. Any answer about what was to come next no longer applies."""
    questions.withdraw(world, NEXT_ACTIVITY, residents)
    move_on(world, residents)
