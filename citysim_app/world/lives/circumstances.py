"""Concerns that arise from how things stand in town, and that pass when things change."""

import numpy as np

from citysim_app.world.core import chance
from citysim_app.world.core.arrays import NOBODY, NOTHING, Array
from citysim_app.world.core.clock import DAY
from citysim_app.world.lives import casting, conditions, effects
from citysim_app.world.residents import beats, concerns, memory, telling
from citysim_app.world.rules.constants import Constants
from citysim_app.world.rules.lives import Concern
from citysim_app.world.state.cast import Cast
from citysim_app.world.state.world import World
from citysim_app.world.town import events_now

WAKING_HOURS = 15
# The same thing does not befall someone again while they remember it from within this long.
STALE_DAYS = 60
_USUAL = Constants()
# After this many residents for whom it will not do, a town has no place for that concern.
MOST_TRIES = 200


def per_million_a_day(world: World, entry: Concern) -> int:
    constants = world.rules.constants
    match entry.paced_by:
        case "courtship":
            yearly = constants.courtship_percent * _USUAL.days_per_year * 100 // constants.days_per_year
            percent = yearly // _USUAL.courtship_percent
        case "disputes":
            percent = 100 * constants.dispute_percent // _USUAL.dispute_percent
        case "drama":
            percent = constants.drama_percent
    return entry.arises * percent // 10 * (not entry.during)


def _has_had_lately(world: World, kind: int, residents: Array) -> Array:
    table = world.memories
    lately = (table.kind[residents] == memory.Kind.LIVED) & (
        table.tick[residents] > world.tick - STALE_DAYS * DAY
    )
    return np.logical_or.reduce(lately & (telling.concern_in(table.subject[residents]) == kind), axis=1)


def cast_for(world: World, kind: int, residents: Array) -> Cast:
    """Those whom it could befall now, each with whom it would be about."""
    entry, age = world.rules.concerns[kind], world.people.age[residents]
    residents = residents[(entry.ages[0] <= age) & (age <= entry.ages[1])]
    residents = residents[~concerns.holding(world, residents, kind).any(axis=1)]
    if entry.paced_by == "drama" and entry.begins:
        residents = residents[~_has_had_lately(world, kind, residents)]
    cast = Cast.of(residents, concern=kind, what=concerns.draw_what(world, entry, residents))
    needs = f"{'together, ' * entry.in_person}{entry.holds}, {entry.needs}"
    if entry.whom and len(cast):
        cast = cast.but(
            other=casting.find(world, entry.whom, "other", needs, cast, "third" if entry.third else None)
        )
        cast = cast[cast.other != NOBODY]
    if entry.third and len(cast):
        cast = cast.but(third=casting.find(world, entry.third, "third", needs, cast))
        cast = cast[cast.third != NOBODY]
    return cast if entry.whom else cast[conditions.hold(world, needs, cast)]


def befall(world: World, kind: int, cast: Cast) -> Cast:
    """Gives those who took it up."""
    entry = world.rules.concerns[kind]
    if not len(cast):
        return cast
    cast = concerns.begin(
        world, kind, concerns.with_causes(world, entry, cast), told=True, met=entry.in_person
    )
    beats.remember(world, cast, beats.BEGINS, met=entry.in_person)
    effects.apply(world, entry.then, cast)
    return cast


def arise(world: World, hours: int, *, lull: bool = False) -> None:
    """Whatever comes up in this many waking hours. In a lull, only what is welcome."""
    rates = np.array([per_million_a_day(world, entry) for entry in world.rules.concerns])
    rates *= [entry.welcome or not lull for entry in world.rules.concerns]
    stirred = world.by_chance("circumstance", world.living, int(rates.sum()) * hours // WAKING_HOURS)
    stirred = stirred[conditions.is_up_and_about(world, stirred)]
    if not len(stirred):
        return
    kinds = np.searchsorted(rates.cumsum(), world.draw("which circumstance", stirred) % rates.sum(), "right")
    for kind in np.unique(kinds).tolist():
        befall(world, kind, cast_for(world, kind, stirred[kinds == kind]))


def arise_in_crowds(world: World) -> None:
    """What an hour at a festival, say, brings."""
    if not events_now.under_way(world):
        return
    for kind, entry in enumerate(world.rules.concerns):
        if entry.during:
            at_it = (world.doing.pastime == world.rules.pastime_ids[entry.during]) & ~world.doing.travelling
            stirred = world.by_chance(f"during {entry.key}", np.flatnonzero(at_it), 10 * entry.arises)
            befall(world, kind, cast_for(world, kind, stirred))


def befall_someone(world: World, kind: int, among: Array) -> Cast:
    """One of those residents, if it could befall any."""
    lots = chance.draw(world.seed ^ world.luck, f"befall {kind}", among, world.tick + len(world.beats))
    return befall(world, kind, cast_for(world, kind, among[np.argsort(lots, kind="stable")[:MOST_TRIES]])[:1])


def open_with_some(world: World) -> None:
    """The unfinished business that a town starts with, of each kind in turn. Nobody has two."""
    kinds = np.flatnonzero([entry.opens for entry in world.rules.concerns])
    kinds = kinds[np.argsort(world.draw("opening concern", kinds), kind="stable")]
    for turn in range(world.rules.constants.intrigues):
        untroubled = np.flatnonzero((world.concerns.kind == NOTHING).all(axis=1))
        begun = befall_someone(world, int(kinds[turn % len(kinds)]), untroubled)
        # It has been on their minds for some time.
        world.concerns.rest_until_tick[begun.one, 0] = world.tick


def take_stock(world: World) -> None:
    """At night: what no longer holds has passed, and what has dragged on too long lapses."""
    table = world.concerns
    resident, slot = np.nonzero(table.kind != NOTHING)
    gone = ~world.people.present[resident]
    concerns.end(world, resident[gone], slot[gone])
    resident, slot = resident[~gone], slot[~gone]
    kinds = table.kind[resident, slot]
    for kind in np.unique(kinds).tolist():
        entry, who, slots = world.rules.concerns[kind], resident[kinds == kind], slot[kinds == kind]
        cast = concerns.at(world, who, slots)
        passed = ~conditions.hold(world, entry.holds, cast)
        lapsed = ~passed & (table.since_tick[who, slots] + entry.days * DAY <= world.tick)
        for over, ending in ((passed, beats.PASSES), (lapsed, beats.LAPSES)):
            # What is told of its passing would seldom be true of someone who has died or left.
            told = cast[
                over & ((cast.other == NOBODY) | world.people.present[cast.other] | (not entry.holds))
            ]
            beats.add(world, told, ending)
            beats.remember(world, told, ending)
            concerns.end(world, who[over], slots[over])
    beats.forget_the_oldest(world)
