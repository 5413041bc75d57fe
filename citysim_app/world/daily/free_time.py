"""The decision of what to do next."""

import numpy as np

from citysim_app.world.core import cores
from citysim_app.world.core.arrays import NEVER, NOTHING, NOWHERE, Array, filled, rows_where, whole
from citysim_app.world.core.compiled import for_each_apart, kernel
from citysim_app.world.daily import activities, feasibility, leanings, urges
from citysim_app.world.decisions import facets, questions
from citysim_app.world.decisions.questions import DecisionKind, Options
from citysim_app.world.residents import memory, mood, promises, routine
from citysim_app.world.space import places, streets
from citysim_app.world.space.streets import Streets
from citysim_app.world.state.resident_tables import PROMISE_SLOTS
from citysim_app.world.state.world import World

WIND_UP_MINUTES = 10


@kernel
def _add_promises(
    world: World, residents: Array, actions: Array, ticks: Array, towards: Array, first: int, end: int
) -> None:
    for row in range(first, end):
        who = residents[row]
        for slot in range(PROMISE_SLOTS):
            pastime = world.promises.pastime[who, slot]
            if promises.is_due(world, who, slot, ticks[row]) and slot == promises.slot_due(
                world, who, pastime, ticks[row]
            ):
                for option in range(actions.shape[1]):
                    if actions[row, option] == pastime:
                        towards[row, option] += promises.pull(world, who, pastime)


def _sway(world: World, residents: Array, options: Options, ticks: Array | int) -> tuple[Array, Array]:
    towards, away = leanings.sway(world, residents, options.target)
    given = whole(residents), whole(options.action), filled(len(residents), ticks)
    cores.share(_add_promises, len(residents), world, *given, towards, fewest=1000)
    return towards, away


def _possible(world: World, residents: Array, options: Options) -> Array:
    return feasibility.feasible(world, residents, options.action, options.target)


def take_up(world: World, residents: Array, action: Array, target: Array, source: Array) -> Array:
    """Set out for a pastime. Returns those who lost the last seat, and remember it."""
    if not len(residents):
        return residents
    got_in = activities.admitted(world, residents, target)
    latest_end = feasibility.must_end_by(world, residents, action, target)
    activities.go_to_place(
        world, residents[got_in], action[got_in], target[got_in], latest_end[got_in], source[got_in]
    )
    if len(shut_out := residents[~got_in]):
        memory.remember(world, shut_out, memory.Kind.FOUND_FULL, 3, place=target[~got_in])
        mood.feel(world, shut_out, "shut_out")
    return shut_out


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
        offer=urges.offer,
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
    if not len(residents):
        return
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
    latest = feasibility.must_end_by(world, out, doing.pastime[out], doing.place[out])
    doing.latest_end_tick[out] = np.minimum(doing.latest_end_tick[out], latest)
    wind_up(world, out[doing.until_tick[out] > latest])


@for_each_apart
def _duty_at_hand(world: World, graph: Streets, who: int, tick: int) -> tuple[int, int, int, int]:
    """The parts of a `Duty`. Its pastime is NOTHING if there is time for something else first."""
    pastime, place, start, end = routine.duty_of(world, graph, who, tick)
    return pastime if routine.is_at_hand(world, who, place, start, tick) else NOTHING, place, start, end


def ask_ahead(world: World) -> None:
    """Raise the question while the current activity runs, unless a duty will settle it."""
    doing = world.doing
    residents = rows_where(doing.ask_tick == world.tick)
    if not len(residents):
        return
    doing.ask_tick[residents] = NEVER
    ends = doing.until_tick[residents]
    free = _duty_at_hand(world, streets.of(world), residents, ends)[0] == NOTHING
    questions.ask(world, NEXT_ACTIVITY, residents[free], ends[free])


def move_on(world: World, residents: Array) -> None:
    """Those whose activity is over go to their duty, or have their question settled this tick."""
    if len(away := rows_where(world.routines.away_until_tick[residents] > world.tick)):
        questions.withdraw(world, NEXT_ACTIVITY, residents[away])
        activities.go_out_of_town(world, residents[away])
        residents = np.delete(residents, away)
    duty = _duty_at_hand(world, streets.of(world), residents, world.tick)
    if len(due := rows_where(duty[0] != NOTHING)):
        questions.withdraw(world, NEXT_ACTIVITY, residents[due])
        activities.do_duty(world, residents[due], routine.Duty(*duty[:, due]))
    questions.ask(world, NEXT_ACTIVITY, residents[duty[0] == NOTHING], world.tick)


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
    if len(residents):
        questions.withdraw(world, NEXT_ACTIVITY, residents)
        move_on(world, residents)
