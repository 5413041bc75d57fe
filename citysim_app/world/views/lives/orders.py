"""What a player can have a resident do, when it would happen, and what they have been told to do."""

from dataclasses import dataclass

import numpy as np

from citysim_app.world.core import clock
from citysim_app.world.core.arrays import NOTHING, NOWHERE, or_none
from citysim_app.world.decisions import questions
from citysim_app.world.lives import errands, goals, offers, orders, scenes
from citysim_app.world.lives.offers import Offer
from citysim_app.world.residents.telling import Obstacle
from citysim_app.world.state import wording
from citysim_app.world.state.checks import check_place, check_present
from citysim_app.world.state.world import World
from citysim_app.world.views.lives import concerns


@dataclass(frozen=True)
class Option:
    key: str  # of a pastime or a move
    text: str  # completes "means to"
    obstacle: str  # empty if it is open
    tick: int | None  # when they would set about it
    other: int | None = None
    slot: int | None = None  # of the concern that it is for


@dataclass(frozen=True)
class Order:
    text: str  # completes "means to"
    progress: str  # as a sentence
    waits_for_work: bool


@dataclass(frozen=True)
class Goal:
    key: str
    text: str
    details: tuple[str, ...]
    ages: tuple[int, int]


def trip_words(world: World, pastime: int, place: int) -> str:
    """The pastime's own words name a kind of place, which gives way to the place itself."""
    entry, name = world.rules.pastimes[pastime], wording.place_name(world, place)
    if entry.at == "home":
        return entry.option
    for link in (" at the ", " in the "):
        if link in entry.option:
            return f"{entry.option.rpartition(link)[0]}{link.removesuffix('the ')}{name}"
    if entry.at == "friend":
        return f"visit {name}"
    return f"{entry.option or 'look in'} at {name}"


def places_by_distance(world: World, resident: int, *, homes: bool) -> list[int]:
    table = world.places
    found = np.flatnonzero(table.standing & (homes | (table.kind != world.rules.place_kind_ids["home"])))
    distance = world.distance(world.walks.cell[[resident]], table.cell[found])
    return list(map(int, found[np.argsort(distance, kind="stable")]))


def at_place(world: World, resident: int, place: int) -> list[Option]:
    check_present(world, resident)
    check_place(world, place)
    found = []
    for pastime in orders.pastimes_at(world, resident, place):
        obstacle = orders.trip_obstacle(world, resident, pastime, place)
        tick = None if obstacle else orders.first_chance_to_go(world, resident, pastime, place)
        found.append(
            Option(world.rules.pastimes[pastime].key, trip_words(world, pastime, place), obstacle, tick)
        )
    return found


def moves(world: World, resident: int, other: int | None = None) -> list[Option]:
    """Those of their concerns or, with `other`, all in which that person has a part."""
    for who in (resident, resident if other is None else other):
        check_present(world, who)
    found = []
    for offer in offers.every(world, resident, other) if other != resident else ():
        if offer.unthinkable:
            continue
        move, obstacle = world.rules.moves[offer.move], orders.move_obstacle(world, offer)
        tick = None if obstacle else orders.first_chance(world, offer)
        whom = or_none(offer.cast.other[0]) if move.whom or move.thinks_of else None
        found.append(Option(move.key, offer.aim(world), obstacle, tick, whom, offer.slot))
    return found


def when(world: World, tick: int | None) -> str:
    if tick is None:
        return "when there is a chance"
    if tick <= world.tick + world.rules.constants.beat_minutes:
        return "now"
    days = clock.day_number(tick) - clock.day_number(world.tick)
    day = ("", "tomorrow ")[days] if days < 2 else f"on {clock.WEEKDAYS[clock.weekday(tick)]} "
    return f"{day}at about {clock.clock_text(clock.minute_of_day(tick))}"


def _waiting(world: World, resident: int, text: str, tick: int | None) -> Order:
    columns, pastime = world.rules.pastime_columns, world.doing.pastime[resident]
    if (moment := when(world, tick)) == "now":
        return Order(text, "Is about to.", False)
    doing = {"work": "Has to work first.", "school": "Has school first.", "sleep": "Has to sleep first."}
    reason = doing.get(world.rules.pastimes[pastime].activity, "")
    return Order(text, f"{reason} Will set out {moment}.".lstrip(), bool(columns.counts_as_work[pastime]))


def given(world: World, resident: int) -> Order | None:
    """The one that they have yet to carry out."""
    table, errand, doing = world.orders, world.errands, world.doing
    if orders.has_errand(world, resident):
        text, slot = concerns.aim(world, resident), int(errand.slot[resident])
        if not concerns.has_errand(world, resident, slot):
            return None
        if errand.stage[resident] != errands.Stage.PLANNED or errand.obstacle[resident] == Obstacle.NOT_THERE:
            return Order(text, concerns.how_it_goes(world, resident), False)
        offer = Offer(int(errand.move[resident]), errands.cast_of(world, np.array([resident])), slot, "")
        return _waiting(world, resident, text, orders.first_chance(world, offer))
    for row in np.flatnonzero((table.resident == resident) & (table.place != NOWHERE)).tolist():
        trip = int(table.pastime[row]), int(table.place[row])
        return _waiting(
            world, resident, trip_words(world, *trip), orders.first_chance_to_go(world, resident, *trip)
        )
    pastime, place = int(doing.pastime[resident]), int(doing.place[resident])
    is_trip = not world.rules.pastime_columns.for_errands[pastime]
    if orders.is_on_the_way(world, resident) and is_trip:
        return Order(trip_words(world, pastime, place), "On the way.", False)
    return None


def can_be_called_off(world: World, resident: int) -> bool:
    return orders.can_be_called_off(world, resident)


def replies(world: World, resident: int) -> dict[str, bool]:
    """Those that the one whom they are going to see could give, and whether the player has chosen each."""
    table = world.overrulings
    theirs = (table.kind == questions.known_kind_id(world, scenes.REPLY.name)) & (table.target == resident)
    chosen = table.action[theirs & (table.until_tick >= world.tick)].tolist()
    return {key: reply in chosen for key, reply in orders.replies_open(world, resident).items()}


def long_goals(world: World) -> list[Goal]:
    entries = world.rules.concerns
    return [
        Goal(key, entries[kind].goal, tuple(goals.details(world, kind)), entries[kind].ages)
        for key, kind in goals.kinds(world).items()
    ]


def goal_obstacle(world: World, resident: int, goal: str) -> str:
    """Empty if it is open to them, with some detail or other."""
    kind = goals.kinds(world)[goal]
    whats = goals.details(world, kind).values() or [NOTHING]
    return min(
        (goals.obstacle(world, goals.cast_for(world, resident, kind, what)) for what in whats), key=bool
    )


def newcomers_goal_obstacle(world: World, goal: str, age: int, *, partnered: bool, alone: bool) -> str:
    kind = goals.kinds(world)[goal]
    return goals.newcomers_obstacle(world, kind, NOTHING, age, partnered=partnered, alone=alone)
