"""Noticing an event, and the decision of what to do about it."""

import numpy as np

from citysim_app.world.core.arrays import NOWHERE, Array, rows_where
from citysim_app.world.core.clock import DAY
from citysim_app.world.daily import activities, feasibility, free_time, plans
from citysim_app.world.decisions import facets, questions
from citysim_app.world.decisions.facets import Facet
from citysim_app.world.decisions.questions import DecisionKind, Options
from citysim_app.world.residents import memory, routine, stories
from citysim_app.world.rules.catalogue import ADULT_AGE, SCHOOL_AGE, TRAITS, EventKind
from citysim_app.world.social import hearsay
from citysim_app.world.space import places
from citysim_app.world.state.world import Source, World
from citysim_app.world.town import events_now

CARRY_ON, GO_THERE, GO_HOME = range(3)
CARRY_ON_WEIGHT = 100
# People do not all turn their heads at once.
QUICKEST_MINUTES, SPREAD_MINUTES = 3, 10


def _kind(world: World, event: int) -> EventKind:
    return world.rules.events[world.events.kind[event]]


def notice(world: World, event: int, candidates: Array, farther: int = 1) -> None:
    """Those who are awake and near enough learn of the event first hand."""
    kind, story = _kind(world, event), world.events.story[event]
    if kind.sight_tiles:
        near = (
            world.distance(world.walks.cell[candidates], world.events.cell[event])
            <= farther * kind.sight_tiles
        )
        candidates = candidates[near]
    asleep = world.rules.pastime_columns.asleep[world.doing.pastime[candidates]]
    candidates = candidates[
        (~asleep | world.doing.travelling[candidates]) & hearsay.understand(world, candidates)
    ]
    witnesses = candidates[
        ~stories.knows(world, candidates, story) & stories.would_keep(world, candidates, story)
    ]
    if not len(witnesses):
        return
    hearsay.witness(world, witnesses, story)
    plans.revise(world, witnesses)
    place = world.events.place[event]
    memory.remember(world, witnesses, memory.Kind.WITNESSED, kind.importance, subject=event, place=place)
    if kind.draw or kind.scare:
        free = witnesses[free_time.at_leisure(world, witnesses)]
        deadlines = world.tick + QUICKEST_MINUTES + world.draw("reaction time", free) % SPREAD_MINUTES
        questions.ask(world, REACTION, free, deadlines, event)


def rouse(world: World, event: int, sleepers: Array) -> None:
    """Those old enough come out to see, once. They go back to bed afterwards."""
    story = int(world.events.story[event])
    roused = sleepers[~stories.knows(world, sleepers, story) & (world.people.age[sleepers] >= ADULT_AGE)]
    roused = roused[stories.would_keep(world, roused, story)]
    roused = roused[places.reachable(world, roused, np.full(len(roused), world.events.place[event]))]
    gather(world, event, roused, np.full(len(roused), Source.HABIT))
    notice(world, event, roused, farther=world.width + world.height)


def perceive(world: World, walkers: Array) -> None:
    """Only those who moved, woke or began something can have anything new in sight. Old news is no news."""
    table = world.events
    fresh = rows_where((table.end_tick > world.tick) & (table.start_tick > world.tick - DAY))
    if len(fresh):
        candidates = np.union1d(walkers, rows_where(world.doing.started_tick == world.tick))
        for event in fresh.tolist():
            notice(world, event, candidates)


def rally(world: World, event: int, members: Array, source: Source) -> None:
    """Those who called the event know of it, and go if they are free."""
    story = int(world.events.story[event])
    hearsay.witness(world, members[~stories.knows(world, members, story)], story)
    free = members[free_time.at_leisure(world, members)]
    going = free[_can_attend(world, event, free)]
    gather(world, event, going, np.full(len(going), source))


def _offer(world: World, residents: Array, deadlines: Array, event: Array) -> Options:
    draw, scare = (
        np.array([(kind.draw, kind.scare) for kind in world.rules.events])[world.events.kind[event]].T
        * world.events.strength[event]
        // 100
    )
    traits = world.people.traits[residents].astype(np.int64)
    curious, anxious = traits[:, TRAITS.index("curious")], traits[:, TRAITS.index("anxious")]
    options = questions.plain_options(
        event, CARRY_ON_WEIGHT * 75, draw * (25 + curious), scare * (25 + anxious)
    )
    return options._replace(prior=options.prior * _possible(world, residents, options))


def _possible(world: World, residents: Array, options: Options) -> Array:
    home = world.people.home[residents]
    relax = np.full((len(residents), 1), world.rules.pastime_ids["relax"])
    can_go_home = feasibility.feasible(world, residents, relax, home[:, None])[:, 0]
    can_go_home &= world.doing.place[residents] != home
    can_go_there = np.zeros(len(residents), bool)
    events = options.target[:, 0]
    for event in np.unique(events).tolist():
        can_go_there[events == event] = _can_attend(world, event, residents[events == event])
    still_matters = (world.events.end_tick[events] > world.tick) & free_time.at_leisure(world, residents)
    by_action = np.stack([still_matters, can_go_there & still_matters, can_go_home & still_matters], axis=1)
    return np.take_along_axis(by_action, options.action.astype(np.int64), axis=1)


def _can_attend(world: World, event: int, residents: Array) -> Array:
    if not _kind(world, event).pastime:
        return np.zeros(len(residents), bool)
    pastime = world.rules.pastime_ids[_kind(world, event).pastime]
    place = np.full(len(residents), world.events.place[event])
    if world.rules.pastime_columns.at_event[pastime]:
        action = np.full((len(residents), 1), pastime)
        can = feasibility.feasible(world, residents, action, place[:, None])[:, 0]
    else:
        duty = routine.next_duty(world, residents, world.tick)
        can = places.reachable(world, residents, place) & ~routine.is_due(world, residents, duty, world.tick)
        can &= world.routines.home_until_tick[residents] <= world.tick
    old_enough = world.people.age[residents] >= max(world.rules.pastimes[pastime].ages[0], SCHOOL_AGE)
    return (
        can
        & old_enough
        & (world.doing.pastime[residents] != pastime)
        & events_now.would_join(world, event, residents)
    )


def gather(world: World, event: int, residents: Array, source: Array) -> None:
    """Send residents to the event's pastime: in its place, or in the street outside."""
    pastime, place = world.rules.pastime_ids[_kind(world, event).pastime], int(world.events.place[event])
    if world.rules.pastime_columns.at_event[pastime]:
        action, target = np.full(len(residents), pastime), np.full(len(residents), place)
        going = np.setdiff1d(residents, free_time.take_up(world, residents, action, target, source))
    else:
        keep_clear = NOWHERE if world.places.outdoors[place] and not _kind(world, event).escape else place
        cells = places.standing_room(
            world, residents, np.full(len(residents), world.events.cell[event]), keep_clear
        )
        activities.go_outside(world, residents, pastime, cells, int(world.events.end_tick[event]), source)
        going = residents
    questions.withdraw(world, free_time.NEXT_ACTIVITY, going)


def _apply(world: World, residents: Array, action: Array, target: Array, source: Array) -> None:
    for event in np.unique(target[action == GO_THERE]).tolist():
        going = (action == GO_THERE) & (target == event)
        gather(world, event, residents[going], source[going])
    leaving = residents[action == GO_HOME]
    questions.withdraw(world, free_time.NEXT_ACTIVITY, leaving)
    relax = np.full(len(leaving), world.rules.pastime_ids["relax"])
    free_time.take_up(world, leaving, relax, world.people.home[leaving], source[action == GO_HOME])


def _startling(world: World) -> list[int]:
    return [number for number, kind in enumerate(world.rules.events) if kind.draw or kind.scare]


_EVENT = Facet(
    "event",
    lambda world: tuple(world.rules.events[number].label.lower() for number in _startling(world)),
    lambda world, residents, ticks, event: np.searchsorted(_startling(world), world.events.kind[event]),
)
REACTION = questions.register(
    DecisionKind(
        name="reaction",
        wording=lambda world: {CARRY_ON: "ignore it", GO_THERE: "go and see it", GO_HOME: "hurry home"},
        facets=(*facets.CHARACTER, _EVENT),
        offer=_offer,
        possible=_possible,
        apply=_apply,
    )
)
