"""The day's plan: made on waking from routine, goal and promises; revised by news; kept or broken."""

import numpy as np

from citysim_app.world.core import chance, clock
from citysim_app.world.core.arrays import NOBODY, NOTHING, Array, first_occurrences, rows_where
from citysim_app.world.core.compiled import for_each
from citysim_app.world.daily import free_time, leanings, urges
from citysim_app.world.decisions import facets, questions
from citysim_app.world.decisions.questions import DecisionKind, Options
from citysim_app.world.residents import memory, mood, opinions, promises, routine, ties
from citysim_app.world.residents.promises import Stage
from citysim_app.world.space import places, streets
from citysim_app.world.space.streets import Streets
from citysim_app.world.state.resident_tables import PROMISE_SLOTS
from citysim_app.world.state.world import World
from citysim_app.world.town import effects

MINUTES_TO_PLAN = 20
# A shift that starts within this long comes first, and the intention after it.
SHIFT_COMES_FIRST_MINUTES = 4 * clock.HOUR
SHUNNED = 30


def begin_the_day(world: World, residents: Array) -> None:
    if len(residents):
        ties.fade(world, residents)
        opinions.sleep_on_it(world, residents)
        leanings.renew_goals(world, residents)
        world.promises.planned_tick[residents] = world.tick
        questions.ask(world, PLAN, residents, world.next_beat(world.tick + MINUTES_TO_PLAN))


def revise(world: World, residents: Array) -> None:
    """Drop intentions for places that are now shut or shunned, and make others."""
    table = world.promises
    place = table.place[residents]
    shunned = leanings.sway(world, residents, place)[1] >= SHUNNED
    shut = world.places.shut_until_tick[place] > table.tick[residents]
    intended = (table.stage[residents] == Stage.MADE) & promises.is_intention(world, residents)
    row, slot = np.nonzero((shunned | shut) & intended)
    once = first_occurrences(row)
    who, slot = residents[row[once]], slot[once]
    table.stage[who, slot], table.revised_tick[who] = Stage.NONE, world.tick
    memory.remember(world, who, memory.Kind.CHANGED_PLAN, 3, place=table.place[who, slot])
    questions.ask(world, PLAN, who, world.tick + MINUTES_TO_PLAN)


def intend_errand(world: World, residents: Array, pastime: str, place: Array) -> None:
    """At the next 10:00 or 14:00, if they are free then."""
    soonest = world.tick + promises.EARLY_MINUTES
    wait = min((hour * clock.HOUR - clock.minute_of_day(soonest)) % clock.DAY for hour in (10, 14))
    when = np.full(len(residents), soonest + wait)
    can = promises.could_keep(world, residents, place, when)
    promises.add(world, residents[can], Stage.MADE, world.rules.pastime_ids[pastime], place[can], when[can])


@for_each
def _being_kept(world: World, who: int) -> int:
    return promises.slot_due(world, who, world.doing.pastime[who], world.tick)


def note_kept(world: World, begun: Array) -> None:
    table, doing, slot = world.promises, world.doing, _being_kept(world, begun)
    if not len(rows := rows_where(slot != NOTHING)):
        return
    who, slot = begun[rows], slot[rows]
    table.stage[who, slot] = Stage.NONE
    other, place = table.other[who, slot], table.place[who, slot]
    world.record("promise", who, pastime=doing.pastime[who], place=place, other=other, kept=1)
    if (invited := table.story[who, slot] != NOTHING).any():
        mood.feel(world, who[invited], "good_time")
        effects.mark_by_story(world, "gather", who[invited], table.story[who, slot][invited])
    if not (to_someone := (other != NOBODY) & ~invited).any():
        return
    who, other, place = who[to_someone], other[to_someone], place[to_someone]
    memory.remember(world, who, memory.Kind.KEPT_PROMISE, 4, place=place, other=other)
    mood.feel(world, other, "helped", who)
    ties.warm(world, other, who, world.rules.constants.kept_promise_liking)


@for_each
def _take_stock(world: World, who: int) -> tuple[int, int]:
    """A bit for each slot whose promise is now broken, and whether one to someone else is due."""
    table, broken, pressing = world.promises, 0, 0
    for slot in range(PROMISE_SLOTS):
        is_late = world.tick - table.tick[who, slot] >= promises.late_minutes(world, who, slot)
        if is_late and table.stage[who, slot] == Stage.MADE:
            table.stage[who, slot], broken = Stage.NONE, broken | 1 << slot
        to_others = world.rules.pastime_columns.promised[table.pastime[who, slot]]
        pressing |= to_others and promises.is_due(world, who, slot, world.tick)
    promises.set_reminders(world, who)
    return broken, pressing


def remind(world: World) -> None:
    """Those with a promise due wind up what they are doing; a promise left too long is broken."""
    residents = rows_where(world.promises.reminder_tick == world.tick)
    if not len(residents):
        return
    broken, pressing = _take_stock(world, residents)
    if broken.any():
        row, slot = np.nonzero(broken[:, None] >> np.arange(PROMISE_SLOTS) & 1)
        _break(world, residents[row], slot)
    free_time.wind_up(world, residents[pressing > 0])


def _break(world: World, who: Array, slot: Array) -> None:
    table = world.promises
    other, place = table.other[who, slot], table.place[who, slot]
    world.record("promise", who, pastime=table.pastime[who, slot], place=place, other=other, kept=0)
    if not len(rows := rows_where((other != NOBODY) & (table.story[who, slot] == NOTHING))):
        return
    rows = rows[first_occurrences(who[rows]) & first_occurrences(other[rows])]
    who, other, place = who[rows], other[rows], place[rows]
    memory.remember(world, who, memory.Kind.BROKE_PROMISE, 4, place=place, other=other)
    # Only someone who came can know that the other did not.
    came = _has_come(world, other, place)
    memory.remember(world, other[came], memory.Kind.LET_DOWN, 6, place=place[came], other=who[came])
    mood.feel(world, other[came], "let_down", who[came])
    ties.warm(world, other[came], who[came], world.rules.constants.broken_promise_liking)


def _has_come(world: World, residents: Array, place: Array) -> Array:
    table = world.memories
    recent = table.tick[residents] > world.tick - promises.EARLY_MINUTES - promises.LATE_MINUTES
    kept = (table.kind[residents] == memory.Kind.KEPT_PROMISE) & (table.place[residents] == place[:, None])
    return (recent & kept).any(axis=1)


def _pastimes(world: World) -> list[int]:
    """Outings that one might set aside time for, and staying in."""
    rules = world.rules
    return [
        number
        for number in rules.pastime_columns.offered.tolist()
        if rules.pastimes[number].at in rules.place_kind_ids
        and rules.pastimes[number].activity not in ("eat", "rest", "errand")
    ]


@for_each
def _free_time_today(world: World, graph: Streets, who: int) -> int:
    pastime, _, start, end = routine.duty_of(world, graph, who, world.tick)
    if not world.rules.pastime_columns.asleep[pastime] and start < world.tick + SHIFT_COMES_FIRST_MINUTES:
        after_lunch, _, _, later_end = routine.duty_of(world, graph, who, end)
        return ((later_end if after_lunch == pastime else end) + 45) // 15 * 15
    whenever = world.tick + clock.HOUR * (1 + chance.roll(world, "when", who) % 9)
    return max(min(whenever, start - 2 * clock.HOUR), world.tick + clock.HOUR) // 15 * 15


def _offer(world: World, residents: Array, deadlines: Array, subjects: Array) -> Options:
    offered, home = np.array(_pastimes(world)), world.people.home[residents]
    kinds = [world.rules.pastimes[number].at for number in offered]
    venues = [home if kind == "home" else places.nearby(world, kind)[home, 0] for kind in kinds]
    target = np.stack(venues, axis=1)
    weight = np.array([world.rules.pastimes[number].weight for number in offered])
    prior = weight * urges.taste(world, residents[:, None], offered, target)
    prior = np.where(target == home[:, None], prior * 3, prior)
    return Options(np.broadcast_to(offered, target.shape), target, prior * (target >= 0))


def _possible(world: World, residents: Array, options: Options) -> Array:
    when = _free_time_today(world, streets.of(world), residents)[:, None]
    hour = clock.minute_of_day(when) // clock.HOUR
    in_hours = world.rules.pastime_columns.weight_by_hour[hour, options.action] > 0
    has_room = (world.promises.stage[residents] == Stage.NONE).any(axis=1)[:, None]
    return in_hours & has_room & places.is_open(world, options.target, when + promises.EARLY_MINUTES)


def _apply(world: World, residents: Array, action: Array, target: Array, source: Array) -> None:
    promises.add(
        world, residents, Stage.MADE, action, target, _free_time_today(world, streets.of(world), residents)
    )


PLAN = questions.register(
    DecisionKind(
        name="plan",
        wording=lambda world: {number: world.rules.pastimes[number].option for number in _pastimes(world)},
        facets=(*facets.CHARACTER, facets.GOAL, facets.MOOD),
        offer=_offer,
        possible=_possible,
        apply=_apply,
        sway=lambda world, residents, options, ticks: leanings.sway(world, residents, options.target),
    )
)
