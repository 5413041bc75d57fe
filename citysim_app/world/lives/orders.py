"""What the player has told residents to do. An order waits for duties and opening hours, and nothing else."""

import numpy as np

from citysim_app.world.core import clock
from citysim_app.world.core.arrays import NOBODY, NOTHING, NOWHERE, Array
from citysim_app.world.daily import activities, feasibility, free_time
from citysim_app.world.decisions import questions
from citysim_app.world.lives import conditions, errands, intentions, outcomes, scenes
from citysim_app.world.lives.errands import Stage
from citysim_app.world.lives.offers import Offer
from citysim_app.world.residents import concerns, routine
from citysim_app.world.residents.telling import Obstacle
from citysim_app.world.state import wording
from citysim_app.world.state.cast import Cast
from citysim_app.world.state.world import Source, World
from citysim_app.world.town import events_now

ANY_HOUR = 0, 24
YOUNGEST_OUT_ALONE = 4
NO_CHANCE = "in the next two days, it is shut, full or too far whenever there is time"
NO_MEETING = "in the next two days, there is no hour that suits both"
_BY_THE_PLAYER = np.array([Source.PLAYER])


def pastimes_at(world: World, resident: int, place: int) -> list[int]:
    """Whatever their age. Where there is nothing to do, they can still look in."""
    rules, kind = world.rules, world.rules.place_kinds[world.places.kind[place]].key
    at = "friend" if kind == "home" and place != world.people.home[resident] else kind
    joined = [
        each.pastime for each, event in events_now.under_way(world) if world.events.place[event] == place
    ]
    found = [
        number
        for number, entry in enumerate(rules.pastimes)
        if entry.weight and (entry.at == at or entry.key in joined)
    ]
    return found or [rules.pastime_ids["call_on"]]


def _hours(world: World, pastime: int) -> tuple[int, int]:
    """A home has no opening hours to keep callers out at night."""
    entry = world.rules.pastimes[pastime]
    return entry.hours if entry.at == "friend" else ANY_HOUR


def _ticks(world: World) -> Array:
    return np.arange(world.tick, world.tick + errands.GIVE_UP_MINUTES, world.rules.constants.beat_minutes)


def _within(ticks: Array, hours: tuple[int, int]) -> Array:
    hour = clock.minute_of_day(ticks) // clock.HOUR
    return (hours[0] <= hour) & (hour < hours[1])


def _could_go(world: World, resident: int, pastime: int, place: Array, ticks: Array) -> Array:
    who, doing = np.full(len(ticks), resident), world.doing
    on_duty = world.rules.pastime_columns.on_duty[doing.pastime[resident]]
    can = ticks >= (doing.latest_end_tick[resident] if on_duty else 0)
    # The last minutes of a duty are too few to go back for, but those who are at it stay.
    ending = routine.next_duty(world, who, np.maximum(ticks - routine.WORTH_RESUMING_MINUTES, world.tick))
    can &= ending.start_tick > ticks
    action = np.full((len(ticks), 1), pastime)
    return can & feasibility.feasible(world, who, action, place[:, None], ticks)[:, 0]


def first_chance_to_go(world: World, resident: int, pastime: int, place: int) -> int | None:
    """The tick at which they could set out, as things stand, if there is one within two days."""
    ticks = _ticks(world)
    can = _could_go(world, resident, pastime, np.full(len(ticks), place), ticks)
    return next(iter(ticks[can & _within(ticks, _hours(world, pastime))].tolist()), None)


def first_chance(world: World, offer: Offer) -> int | None:
    """As `first_chance_to_go`, for a move."""
    move, cast = world.rules.moves[offer.move], offer.cast
    if not move.at and (not move.whom or conditions.are_together(world, cast.one, cast.other)[0]):
        return world.tick
    if move.at == "work":
        return _next_shift(world, cast.one)
    ticks, pastime = _ticks(world), world.rules.pastime_ids[move.pastime]
    many = cast[np.zeros(len(ticks), np.int64)]
    if move.at:
        place = errands.venue(world, move, cast).repeat(len(ticks))
    else:
        place = errands.expected_at(world, many.one, many.other, ticks)
    can = _within(ticks, move.hours) & _could_go(world, int(cast.one[0]), pastime, place, ticks)
    if move.at and move.whom:
        can &= _could_go(world, int(cast.other[0]), pastime, place, ticks)
    return next(iter(ticks[can].tolist()), None)


def _next_shift(world: World, one: Array) -> int | None:
    ticks = _ticks(world)
    duty = routine.next_duty(world, one.repeat(len(ticks)), ticks)
    at_work = world.rules.pastime_columns.counts_as_work[duty.pastime] & (duty.start_tick <= ticks)
    return next(iter(ticks[at_work].tolist()), None)


def trip_obstacle(world: World, resident: int, pastime: int, place: int) -> str:
    """Empty if they can go."""
    youngest, oldest = world.rules.pastimes[pastime].ages
    youngest = max(youngest, YOUNGEST_OUT_ALONE * (place != world.people.home[resident]))
    if not youngest <= (age := world.people.age[resident]) <= oldest:
        return f"{wording.given_name(world, resident)} is too {'young' if age < youngest else 'old'}"
    return NO_CHANCE if first_chance_to_go(world, resident, pastime, place) is None else ""


def move_obstacle(world: World, offer: Offer) -> str:
    if offer.obstacle or first_chance(world, offer) is not None:
        return offer.obstacle
    return NO_MEETING if world.rules.moves[offer.move].whom else NO_CHANCE


def replies_to(world: World, move: int, cast: Cast) -> dict[str, int]:
    rules, possible = world.rules, outcomes.weights(world, move, cast)[0] > 0
    replies = rules.lives.replies_to[move][possible].tolist()
    return {rules.replies[reply].key: reply for reply in replies if reply != NOTHING}


def replies_open(world: World, asker: int) -> dict[str, int]:
    """Those that the other could give to the errand that the asker is on."""
    if world.errands.stage[asker] == Stage.NONE:
        return {}
    return replies_to(world, int(world.errands.move[asker]), errands.cast_of(world, np.array([asker])))


def forget_reply(world: World, asker: int) -> None:
    table = world.overrulings
    table.keep((table.kind != questions.known_kind_id(world, scenes.REPLY.name)) | (table.target != asker))


def has_errand(world: World, residents: Array | int) -> Array:
    table = world.errands
    return np.asarray((table.stage[residents] != Stage.NONE) & (table.source[residents] == Source.PLAYER))


def call_off(world: World, resident: int) -> None:
    if has_errand(world, resident):
        _drop_errand(world, resident)
    _finish(world, world.orders.resident == resident)


def is_on_the_way(world: World, resident: int) -> bool:
    return bool(world.doing.source[resident] == Source.PLAYER and world.doing.travelling[resident])


def can_be_called_off(world: World, resident: int) -> bool:
    is_pending = resident in world.orders.resident or is_on_the_way(world, resident)
    return is_pending and world.errands.stage[resident] != Stage.IN_SCENE


def turn_back(world: World, resident: int) -> None:
    if is_on_the_way(world, resident):
        free_time.interrupt(world, np.array([resident]))
        questions.settle_due(world)


def _drop_errand(world: World, resident: int) -> None:
    if world.errands.stage[resident] != Stage.NONE:
        errands.give_up(world, np.array([resident]), Obstacle.OVERTAKEN)
        forget_reply(world, resident)


def _finish(world: World, rows: Array) -> None:
    """Nobody goes on with a whim of their own accord."""
    who = world.orders.resident[rows]
    row, slot = np.nonzero(world.rules.lives.is_whim[world.concerns.kind[who]])
    concerns.end(world, who[row], slot)
    world.orders.keep(~rows)


def _note(world: World, resident: int, **parts: int) -> None:
    """For "why?"."""
    usual = dict.fromkeys(("pastime", "place", "move", "concern", "other", "third", "what"), NOTHING)
    world.record("order", np.array([resident]), **(usual | parts))


def send(world: World, resident: int, pastime: int, place: int) -> None:
    call_off(world, resident)
    until = world.tick + errands.GIVE_UP_MINUTES
    world.orders.append(1, resident=resident, pastime=pastime, place=place, until_tick=until)
    _note(world, resident, pastime=pastime, place=place)
    carry_out(world)


def give(world: World, offer: Offer) -> None:
    cast, move = offer.cast, world.rules.moves[offer.move]
    resident, is_errand = int(cast.one[0]), bool(move.whom or move.at)
    if is_errand:
        call_off(world, resident)
        _drop_errand(world, resident)
        world.orders.append(1, resident=resident)
    slot = concerns.press(world, cast) if offer.slot is None else offer.slot
    concerns.rest(world, cast.one, np.array([slot]))
    parts = {name: int(getattr(cast, name)[0]) for name in ("concern", "other", "third", "what")}
    _note(world, resident, move=offer.move, **parts)
    intentions.set_about(world, offer.move, cast, np.array([slot]), _BY_THE_PLAYER)
    together = cast.other[0] != NOBODY and conditions.are_together(world, cast.one, cast.other)[0]
    if is_errand and (move.at or not together):
        errands.set_out(world, cast.one)


def leave_work(world: World, resident: int, minutes: int) -> None:
    one, off = np.array([resident]), world.routines.off_until_tick
    off[resident] = max(off[resident], world.tick + minutes)
    activities.turn_out(world, one)
    carry_out(world)


def carry_out(world: World) -> None:
    table = world.orders
    if not len(table):
        return
    who, is_trip = table.resident.astype(np.int64), table.place != NOWHERE
    over = np.where(is_trip, table.until_tick <= world.tick, ~has_errand(world, who))
    over |= ~world.people.present[who]
    for row in np.flatnonzero(is_trip & ~over & errands.is_free(world, who, ordered=True)).tolist():
        one, pastime, place = (
            who[[row]],
            *(part[[row]].astype(np.int64) for part in (table.pastime, table.place)),
        )
        in_time = _within(np.array([world.tick]), _hours(world, pastime[0]))
        if (in_time & errands.could_go(world, one, pastime, place))[0]:
            over[row] = errands.go(world, one, pastime, place, _BY_THE_PLAYER)[0]
    # An errand of their own is looked at less often. After finding nobody in, they wait as anyone would.
    waiting = who[~is_trip & ~over & (world.errands.stage[who] == Stage.PLANNED)]
    world.errands.due_tick[waiting[world.errands.obstacle[waiting] != Obstacle.NOT_THERE]] = world.tick
    _finish(world, over)
