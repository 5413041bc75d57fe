"""How a move ends: a beat, memories, feelings, effects, and perhaps a story for others to carry off."""

import numpy as np

from citysim_app.world.core import chance
from citysim_app.world.core.arrays import NOTHING, Array
from citysim_app.world.lives import conditions, effects, gossip
from citysim_app.world.residents import beats, concerns, mood, ties
from citysim_app.world.state.cast import Cast
from citysim_app.world.state.world import World

TIE_PER_SCENE = 40


def weights(world: World, move: int, cast: Cast) -> Array:
    """[row, outcome of the move]."""
    return np.stack(
        [conditions.weigh(world, each, cast) for each in world.rules.moves[move].outcomes], axis=1
    )


def settle(world: World, moves: Array, cast: Cast, slots: Array, reply: Array | None = None) -> Array:
    """Luck picks among the outcomes that the other's reply leaves open. Says for whom there was one."""
    lives, luck, chosen = world.rules.lives, world.draw("outcome", cast.one), np.full(len(cast), NOTHING)
    for move in np.unique(moves).tolist():
        rows = np.flatnonzero(moves == move)
        weighed = weights(world, move, cast[rows])
        if reply is not None:
            weighed *= reply[rows, None] == lives.replies_to[move]
        rows, weighed = rows[weighed.any(axis=1)], weighed[weighed.any(axis=1)]
        chosen[rows] = lives.first_outcomes[move] + chance.pick(weighed, luck[rows])
    settled = chosen != NOTHING
    if settled.any():
        come_to_pass(world, chosen[settled], cast[settled], slots[settled])
    return settled


def come_to_pass(world: World, numbers: Array, cast: Cast, slots: Array) -> None:
    """All at once, whatever the outcomes, since a city has hundreds in a minute."""
    rules, columns = world.rules, world.rules.outcome_columns
    met = rules.move_columns.meets[columns.move[numbers]]
    errands = world.errands
    in_a_scene = (errands.scene_of[cast.one] == cast.one) & (errands.scene_until_tick[cast.one] >= world.tick)
    conversation = np.where(met & in_a_scene, errands.conversation[cast.one], NOTHING)
    cast = cast.but(cause=beats.add(world, cast, numbers, met=met, conversation=conversation))
    beats.remember(world, cast, numbers, met=met & ~columns.unseen[numbers], conversation=conversation)
    _go_on_or_end(world, numbers, cast, slots)
    ties.strengthen(world, cast.one[met], cast.other[met], TIE_PER_SCENE)
    for side, (who, towards) in enumerate(((cast.one, cast.other), (cast.other, cast.one))):
        rows = met if side else np.ones(len(cast), bool)
        ties.warm(world, who[rows], towards[rows], columns.regard[numbers[rows], side])
        feeling = np.where(rows, columns.feels[numbers, side], NOTHING)
        for kind in np.unique(feeling[feeling != NOTHING]).tolist():
            mood.feel(world, who[feeling == kind], rules.moods[kind].key, towards[feeling == kind])
    gossip.start(world, cast.cause[columns.has_story[numbers]])
    effects.apply_each(world, [rules.lives.outcomes[number].then for number in numbers.tolist()], cast)


def _go_on_or_end(world: World, numbers: Array, cast: Cast, slots: Array) -> None:
    columns, table = world.rules.outcome_columns, world.concerns
    stays = columns.stays[numbers]
    concerns.end(world, cast.one[~stays], slots[~stays])
    numbers, cast, slots = numbers[stays], cast[stays], slots[stays]
    concerns.rest(world, cast.one, slots)
    table.beat[cast.one, slots] = cast.cause
    # Waiting is not trying.
    tried = world.rules.lives.move_bits[cast.concern, columns.move[numbers]] * (columns.stakes[numbers] > 0)
    table.tried[cast.one, slots] |= tried
