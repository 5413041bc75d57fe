"""What each could do with their free time, where, and how much they would want to."""

import numpy as np

from citysim_app.world.core import chance, clock, cores
from citysim_app.world.core.arrays import NOBODY, NOTHING, NOWHERE, Array, whole
from citysim_app.world.core.compiled import anywhere, for_each, kernel
from citysim_app.world.daily import feasibility, leanings, meals
from citysim_app.world.decisions.decision_kind import Options
from citysim_app.world.money import prices, shopping
from citysim_app.world.residents import needs, opinions, promises, routine, stories, ties
from citysim_app.world.rules.catalogue import (
    AS_PROMISED,
    AT_A_FRIENDS,
    AT_AN_EVENT,
    AT_HOME,
    AT_WORK,
    UNITS_PER_POINT,
)
from citysim_app.world.space import places, streets, walking
from citysim_app.world.space.streets import Streets
from citysim_app.world.state.city_tables import Illness
from citysim_app.world.state.world import World
from citysim_app.world.town import events_now, seasons

# The pull of a pastime that serves no need: that of a need about 40 points short.
NEUTRAL_URGE = 70
# Half of all outings go to the nearest place of the kind.
NEARBY_RANKS = np.array([0, 0, 0, 1, 1, 2])
# What is the same for everyone.
_KEEN, _OUTDOORS_BY_DAY, _SUNRISE, _SUNSET, _IMPORTED_MEAL = range(5)


def _nearby_venues(world: World) -> Array:
    """[place, rank, kind], so that one resident's lie together."""
    if (key := "venues") not in world.derived:
        kinds, columns = world.rules.place_kinds, world.rules.pastime_columns
        found = np.full((len(world.places), places.NEARBY_CHOICES, len(kinds)), NOWHERE, np.int32)
        for kind in set(columns.venue[columns.offered].tolist()) & set(range(len(kinds))):
            found[:, :, kind] = places.nearby(world, kinds[kind].key)
        world.derived[key] = found
    return world.derived[key]


@anywhere
def _personal_venue(world: World, who: int, pastime: int, tick: int) -> int:
    doing, columns = world.doing, world.rules.pastime_columns
    at = columns.venue[pastime]
    if at == AT_WORK:
        workplace = world.routines.workplace[who]
        return workplace if doing.place[who] == workplace and columns.on_duty[doing.pastime[who]] else NOWHERE
    if at == AT_A_FRIENDS:
        friend = ties.any_friend(world, who)
        is_in = friend != NOBODY and doing.place[friend] == world.people.home[friend]
        return doing.place[friend] if is_in and not columns.asleep[doing.pastime[friend]] else NOWHERE
    slot = promises.slot_due(world, who, pastime, tick) if at == AS_PROMISED else NOTHING
    return NOWHERE if slot == NOTHING else world.promises.place[who, slot]


@for_each
def taste(world: World, who: int, pastime: int, place: int) -> int:
    """How well a pastime suits their age, character and opinions; about 100 on average."""
    columns = world.rules.pastime_columns
    if not columns.youngest[pastime] <= world.people.age[who] <= columns.oldest[pastime]:
        return 0
    trait = columns.trait[pastime]
    liking = 100 if trait < 0 else 20 + world.people.traits[who, trait] * 8 // 5
    return liking * opinions.appeal_percent(world, who, place) // 100


@anywhere
def _urge(world: World, who: int, pastime: int, tick: int) -> int:
    columns, urge = world.rules.pastime_columns, NEUTRAL_URGE
    if columns.need[pastime] >= 0:
        shortfall = 100 - needs.level(world, who, tick, columns.need[pastime]) // UNITS_PER_POINT
        urge = 6 + shortfall * shortfall // 25
    # A whim, so that the less likely options sometimes reach the shortlist.
    return urge * (50 + chance.roll(world, "whim", who * columns.need.shape[0] + pastime) % 101)


@kernel
def _weigh(
    world: World,
    graph: Streets,
    venues: Array,
    pulls: Array,
    today: tuple[int, int, int, int, int],
    asked: tuple[Array, Array],
    options: Array,
    first: int,
    end: int,
) -> None:
    """The targets come with the venues of events in them."""
    columns, constants, doing = world.rules.pastime_columns, world.rules.constants, world.doing
    for row in range(first, end):
        who, tick = asked[0][row], asked[1][row]
        minute, home, current = clock.minute_of_day(tick), world.people.home[who], doing.place[who]
        origin = home if current == NOWHERE else current
        rank = NEARBY_RANKS[chance.roll(world, "venue", who) % len(NEARBY_RANKS)]
        keen = today[_KEEN] // 5 if world.health.stage[who] == Illness.ILL else today[_KEEN]
        outdoors = seasons.outdoors_percent(today[_OUTDOORS_BY_DAY], today[_SUNRISE], today[_SUNSET], minute)
        _, duty_place, duty_tick, _ = routine.duty_of(world, graph, who, tick)
        minutes, trip, weighed = 0, 0, NOWHERE
        for option in range(options.shape[2]):
            pastime = options[0, row, option] = columns.offered[option]
            by_hour, at = columns.weight_by_hour[minute // clock.HOUR, pastime], columns.venue[pastime]
            options[2, row, option] = 0
            if not by_hour or meals.had_enough(world, who, pastime):
                continue
            if at >= 0:
                place = venues[origin, rank, at]
            elif at == AT_AN_EVENT:
                place = options[1, row, option]
            else:
                place = home if at == AT_HOME else _personal_venue(world, who, pastime, tick)
            if place == NOWHERE:
                continue
            place = options[1, row, option] = leanings.favourite(world, pulls, who, place)
            prior = by_hour * taste(world, who, pastime, place)
            if not prior:
                continue
            # Many pastimes in a row are at home.
            if at != AT_HOME or weighed != place:
                minutes = feasibility.minutes_to_spend(
                    world, graph, who, pastime, place, tick, duty_place, duty_tick
                )
                trip = walking.fewest_minutes(world, world.walks.cell[who], world.places.cell[place])
                weighed = place if at == AT_HOME else NOWHERE
            if minutes < columns.shortest[pastime]:
                continue
            prior *= _urge(world, who, pastime, tick)
            prior = prior * constants.tolerable_trip_minutes // (constants.tolerable_trip_minutes + trip)
            if place != current and place != home:
                prior = prior * keen // 1_000_000
            if world.places.outdoors[place]:
                prior = prior * outdoors // 100
            if columns.paid_for[pastime]:
                prior = prior * shopping.appeal_percent(world, who, place, today[_IMPORTED_MEAL]) // 100
            options[2, row, option] = (
                prior * constants.repeat_percent // 100 if pastime == doing.pastime[who] else prior
            )


def offer(world: World, residents: Array, deadlines: Array, subjects: Array) -> Options:
    rules, weather = world.rules, seasons.weather(world)
    offered = rules.pastime_columns.offered
    options = np.empty((3, len(residents), len(offered)), np.int64)
    options[1] = NOWHERE
    for happening, event in events_now.under_way(world):
        for column in np.flatnonzero(offered == rules.pastime_ids.get(happening.pastime, NOTHING)).tolist():
            knows = stories.knows(world, residents, world.events.story[event])
            options[1, knows & events_now.would_join(world, event, residents), column] = world.events.place[
                event
            ]
    keen = rules.constants.outing_percent * events_now.outing_percent(world) * weather.outing_percent
    today = keen, weather.outdoors_percent, *seasons.daylight(world), prices.imported_meal_cents(world)
    known = streets.of(world), _nearby_venues(world), leanings.pulls(world), today
    cores.share(_weigh, len(residents), world, *known, (whole(residents), whole(deadlines)), options)
    return Options(*options)
