"""The decision of what to do about a concern."""

import numpy as np

from citysim_app.world.core.arrays import NOBODY, NOTHING, NOWHERE, Array, first_occurrences
from citysim_app.world.decisions import facets, questions
from citysim_app.world.decisions.facets import Facet
from citysim_app.world.decisions.questions import DecisionKind, Options
from citysim_app.world.lives import casting, conditions, errands, outcomes
from citysim_app.world.residents import concerns, telling
from citysim_app.world.rules.catalogue import ADULT_AGE
from citysim_app.world.rules.lives import Concern
from citysim_app.world.state.cast import Cast
from citysim_app.world.state.life_tables import CONCERN_SLOTS
from citysim_app.world.state.world import World

# At 1x the model has this many seconds to answer.
MINUTES_TO_DECIDE = 30
# What has been tried is less tempting than what has not.
AGAIN_PERCENT = 20


def mull(world: World, hours: int) -> None:
    """Those who are awake, and have no errand, may come to a decision on their weightiest concern."""
    table = world.concerns
    resident, slot = np.nonzero(table.rest_until_tick <= world.tick)
    free = (world.errands.stage[resident] == errands.Stage.NONE) & world.people.present[resident]
    free &= ~world.rules.pastime_columns.asleep[world.doing.pastime[resident]]
    stakes = world.rules.lives.stakes[table.kind[resident, slot]]
    # The constant is the chance for a matter of middling stakes.
    percent = world.rules.constants.intrigue_percent * hours * stakes // 5
    ripe = np.flatnonzero(
        free & (world.draw("mulling over", resident * CONCERN_SLOTS + slot) % 100 < percent)
    )
    ripe = ripe[np.argsort(-stakes[ripe], kind="stable")]
    ripe = np.sort(ripe[first_occurrences(resident[ripe])])
    concerns.rest(world, resident[ripe], slot[ripe])
    questions.ask(
        world, INTENTION, resident[ripe], world.next_beat(world.tick + MINUTES_TO_DECIDE), slot[ripe]
    )


def decide_soon(world: World, residents: Array, key: str) -> None:
    """About a concern that will not wait."""
    held = concerns.holding(world, residents, world.rules.lives.concern_ids[key])
    row, slot = np.nonzero(held & (world.errands.stage[residents] == errands.Stage.NONE)[:, None])
    concerns.rest(world, residents[row], slot)
    questions.ask(world, INTENTION, residents[row], world.next_beat(world.tick + MINUTES_TO_DECIDE), slot)


def weigh(world: World, number: int, cast: Cast) -> tuple[Cast, Array]:
    """The cast of the move's scene, and how likely each is to choose it."""
    move = world.rules.moves[number]
    cast = casting.for_move(world, move, cast)
    weight = conditions.weigh(world, move, cast)
    if move.whom or move.thinks_of:
        weight *= (cast.other != NOBODY) & world.people.present[cast.other]
    if move.at:
        weight *= errands.venue(world, move, cast) != NOWHERE
    return cast, weight


def _offer(world: World, residents: Array, deadlines: Array, slots: Array) -> Options:
    """The target holds the move and the slot."""
    rules, held = world.rules, concerns.at(world, residents, slots)
    action, target, prior = np.zeros((3, len(residents), rules.lives.most_moves), np.int64)
    for kind in np.unique(held.concern[held.concern != NOTHING]).tolist():
        rows, entry = np.flatnonzero(held.concern == kind), rules.concerns[kind]
        cast, tried = held[rows], world.concerns.tried[residents[rows], slots[rows]]
        stands = conditions.hold(world, entry.holds, cast)
        for column, number in enumerate(map(rules.lives.move_ids.__getitem__, entry.moves)):
            action[rows, column] = rules.lives.approach_ids[rules.moves[number].approach]
            target[rows, column] = number * CONCERN_SLOTS + slots[rows]
            weight = weigh(world, number, cast)[1] * stands
            again = weight * AGAIN_PERCENT // 100 * (not rules.moves[number].once)
            prior[rows, column] = np.where(tried >> column & 1, again, weight)
    return Options(action, target, prior)


def _possible(world: World, residents: Array, options: Options) -> Array:
    """What has changed in the last half hour shows when they set about it."""
    move, slot = np.divmod(options.target, CONCERN_SLOTS)
    still_theirs = world.rules.lives.move_bits[world.concerns.kind[residents[:, None], slot], move] > 0
    return still_theirs & (world.errands.stage[residents] == errands.Stage.NONE)[:, None]


def _apply(world: World, residents: Array, action: Array, target: Array, source: Array) -> None:
    moves, slots = np.divmod(target, CONCERN_SLOTS)
    held = concerns.at(world, residents, slots)
    for number in np.unique(moves).tolist():
        # An earlier move may have ended the concern.
        rows = (moves == number) & (world.concerns.kind[residents, slots] == held.concern)
        cast, weight = weigh(world, number, held[rows]) if rows.any() else (held[rows], moves[rows])
        set_about(world, number, cast[weight > 0], slots[rows][weight > 0], source[rows][weight > 0])


def set_about(world: World, number: int, cast: Cast, slots: Array, source: Array) -> None:
    """A move that needs neither a meeting nor a place is made at once."""
    if not len(cast):
        return
    move = world.rules.moves[number]
    world.concerns.move[cast.one, slots] = number
    if move.whom or move.at:
        errands.plan(world, number, cast, slots, source)
    else:
        outcomes.settle(world, np.full(len(cast), number), cast, slots)


def _in_general(entry: Concern) -> str:
    """With no names, so that one answer serves everyone in the same plight."""
    text = (entry.situation or entry.text).rstrip(".")
    return telling.in_general(text[:1].lower() + text[1:])


def _options_of(world: World, values: tuple[int, ...]) -> tuple[int, ...]:
    rules = world.rules
    moves = rules.concerns[values[len(facets.CHARACTER)]].moves
    return tuple(
        dict.fromkeys(
            rules.lives.approach_ids[rules.moves[rules.lives.move_ids[key]].approach] for key in moves
        )
    )


_CONCERN = Facet(
    "concern",
    lambda world: tuple(map(_in_general, world.rules.concerns)),
    lambda world, residents, ticks, slots: world.concerns.kind[residents, slots].clip(0),
)
INTENTION = questions.register(
    DecisionKind(
        name="intention",
        wording=lambda world: {number: entry.key for number, entry in enumerate(world.rules.approaches)},
        facets=(*facets.CHARACTER, _CONCERN, facets.MOOD),
        offer=_offer,
        possible=_possible,
        apply=_apply,
        options_of=_options_of,
        is_for_children=lambda world, values: (
            world.rules.concerns[values[len(facets.CHARACTER)]].ages[1] < ADULT_AGE
        ),
        rare=True,
    )
)
