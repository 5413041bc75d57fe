"""Puts something on a resident's mind, for tests of what follows."""

import numpy as np

from citysim_app.world.lives import conditions, intentions
from citysim_app.world.residents import concerns
from citysim_app.world.state.cast import Cast


def give(world, key, one, **parts):
    kind = world.rules.lives.concern_ids[key]
    concerns.begin(world, kind, Cast.of(np.array([one]), **parts), told=True)
    return np.flatnonzero(world.concerns.kind[one] == kind)


def intend(world, one, slots, key):
    move = world.rules.lives.move_ids[key]
    cast, weight = intentions.weigh(world, move, concerns.at(world, np.array([one]), slots))
    assert weight[0] > 0
    intentions.set_about(world, move, cast, slots, np.zeros(1, int))


def couple_at_home(world):
    up = world.adults[conditions.is_up_and_about(world, world.adults)]
    idle = up[(world.doing.place[up] == world.people.home[up]) & (world.errands.stage[up] == 0)]
    one = idle[np.isin(world.kin.partner[idle], idle)][0]
    return int(one), int(world.kin.partner[one])
