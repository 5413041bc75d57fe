"""A scene becomes a story. It travels among those who know someone in it, and may reach the one it hurts."""

import numpy as np

from citysim_app.world.core.arrays import NOBODY, NOTHING, NOWHERE, Array
from citysim_app.world.core.clock import DAY
from citysim_app.world.lives import conditions, effects
from citysim_app.world.residents import beats, concerns, memory, stories, telling
from citysim_app.world.rules.catalogue import SCHOOL_AGE
from citysim_app.world.rules.lives import clauses
from citysim_app.world.social import hearsay
from citysim_app.world.state.cast import Cast
from citysim_app.world.state.world import World

EARSHOT_TILES = 7
# Every story is kept for good, and each makes all talk a little slower.
MOST_A_DAY = 40


def onlookers(world: World, one: int, other: int) -> Array:
    place = world.doing.place[one]
    if place == NOWHERE:
        return np.zeros(0, np.int64)
    first = world.places.first_spot[place]
    here = world.spots.holder[first : first + world.places.spot_count[place]].astype(np.int64)
    here = here[(here != NOBODY) & (here != one) & (here != other)]
    near = world.distance(world.walks.cell[here], int(world.walks.cell[one])) <= EARSHOT_TILES
    return here[near & conditions.is_up_and_about(world, here) & (world.people.age[here] >= SCHOOL_AGE)]


def start(world: World, made: Array) -> None:
    """From those beats."""
    if not len(made) or not concerns.is_lively(world):
        return
    table = world.stories
    room = MOST_A_DAY - int(((table.beat != NOTHING) & (table.tick > world.tick - DAY)).sum())
    for row in beats.rows_of(world, made[: max(room, 0)]).tolist():
        facts, met = beats.facts(world, row), world.beats.met[row]
        outcome = world.rules.lives.outcomes[world.beats.outcome[row]]
        other = facts.other if met else NOBODY
        hearers = np.array([other]) if outcome.whispered else onlookers(world, facts.one, other)
        if not len(hearers):
            continue
        stung = [getattr(facts, each.roles[0]) for each in clauses(outcome.stings)]
        story = stories.begin(
            world,
            stories.Kind.EVENT,
            telling.sentence(world, outcome.story, facts),
            min(outcome.stakes, 6),
            truth=not outcome.untrue,
            source=facts.one,
            fleeting=True,
            appraised=True,
            beat=int(world.beats.id[row]),
            blames=getattr(facts, outcome.blames) if outcome.blames else NOBODY,
            stings=stung[0] if stung else NOBODY,
        )
        table.about[story] = facts.third if outcome.whispered else facts.one, facts.other
        table.took_part[story] = facts.one, other
        if outcome.whispered:
            hearsay.hear(world, hearers, np.array([story]), np.array([facts.one]))
            continue
        hearsay.witness(world, hearers, story)
        memory.remember(world, hearers, memory.Kind.HEARD, int(table.importance[story]), subject=story)


def sting(world: World) -> None:
    """Whoever has come to hear what hurts them takes it to heart. A slur hurts even if they know better."""
    table = world.stories
    waiting = np.flatnonzero(table.stings != NOBODY)
    if not len(waiting):
        return
    who = table.stings[waiting].astype(np.int64)
    known, slot = stories.slots(world, who, waiting)
    hurt = known & ((world.knowledge.belief[who, slot] == stories.CERTAIN) | (who == table.blames[waiting]))
    stale = table.tick[waiting] + 2 * world.rules.constants.news_fresh_minutes < world.tick
    table.stings[waiting[hurt | stale]] = NOBODY
    for row in beats.rows_of(world, table.beat[waiting[hurt]]).tolist():
        if row != NOTHING:
            _hear_of_it(world, row)


def _hear_of_it(world: World, row: int) -> None:
    facts = beats.facts(world, row)._asdict()
    one, _ = facts.pop("one"), facts.pop("place")
    cast = Cast.of(np.array([one]), cause=int(world.beats.id[row]), **facts)
    clause = clauses(world.rules.lives.outcomes[world.beats.outcome[row]].stings)[0]
    kind = world.rules.lives.concern_ids[clause.key]
    cast, entry = (
        effects.concern_cast(world, kind, cast.seen_as(clause.roles), clause.written),
        world.rules.concerns[kind],
    )
    cast = concerns.begin(world, kind, cast[conditions.hold(world, entry.holds, cast)], told=True)
    beats.remember(world, cast, beats.BEGINS)
    effects.apply(world, entry.then, cast)
