"""How a move ends: a beat, memories, feelings, effects, and perhaps a story for others to carry off."""

import numpy as np

from citysim_app.world.core import chance
from citysim_app.world.core.arrays import NOTHING, Array
from citysim_app.world.lives import conditions, effects, gossip
from citysim_app.world.residents import beats, concerns, mood, ties
from citysim_app.world.residents.cast import Cast
from citysim_app.world.state.world import World

TIE_PER_SCENE = 40


def weights(world: World, move: int, cast: Cast) -> Array:
    """[row, outcome of the move]."""
    return np.stack(
        [conditions.weigh(world, each, cast) for each in world.rules.moves[move].outcomes], axis=1
    )


def settle(world: World, move: int, cast: Cast, slots: Array, reply: Array | None = None) -> Array:
    """Luck picks among the outcomes that the other's reply leaves open. Says for whom there was one."""
    rules, weighed = world.rules, weights(world, move, cast)
    if reply is not None:
        weighed *= reply[:, None] == rules.lives.replies_to[move]
    chosen = np.full(len(cast), NOTHING)
    open_ = weighed.sum(axis=1) > 0
    chosen[open_] = chance.pick(weighed[open_], world.draw("outcome", cast.one[open_]))
    for number in np.unique(chosen[open_]).tolist():
        # An earlier outcome may have taken someone out of town.
        rows = (chosen == number) & world.people.present[cast.one]
        come_to_pass(world, move, rules.lives.first_outcomes[move] + number, cast[rows], slots[rows])
    return open_


def come_to_pass(world: World, move: int, number: int, cast: Cast, slots: Array) -> None:
    if not len(cast):
        return
    outcome, met = world.rules.lives.outcomes[number], bool(world.rules.moves[move].whom)
    cast = cast.but(cause=beats.add(world, cast, number, met=met))
    beats.remember(world, cast, number, met=met and not outcome.unseen)
    if outcome.stays:
        world.concerns.beat[cast.one, slots] = cast.cause
        concerns.rest(world, cast.one, slots)
        if outcome.text:
            world.concerns.tried[cast.one, slots] |= world.rules.lives.move_bits[cast.concern, move]
    else:
        concerns.end(world, cast.one, slots)
    if met:
        ties.strengthen(world, cast.one, cast.other, TIE_PER_SCENE)
    sides = (cast.one, cast.other), (cast.other, cast.one)
    for (who, towards), regard, feeling in zip(sides[: 1 + met], outcome.regard, outcome.feels, strict=False):
        if regard:
            ties.warm(world, who, towards, regard)
        if feeling:
            mood.feel(world, who, feeling, towards)
    if outcome.story:
        gossip.start(world, outcome, cast, met)
    effects.apply(world, outcome.then, cast)
