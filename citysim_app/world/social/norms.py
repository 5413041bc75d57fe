"""Standing: what the town thinks of someone. It counts in votes, invitations and rulings."""

import numpy as np

from citysim_app.world.core.arrays import Array, first_occurrences
from citysim_app.world.residents import ties
from citysim_app.world.state.world import World

ORDINARY = 50


def change_standing(world: World, residents: Array, points: int) -> None:
    world.civics.standing[residents] = np.clip(world.civics.standing[residents] + points, 0, 100)


def disapprove(world: World, offenders: Array, offended: Array) -> None:
    """`offended` marks, for each offender, the ties to those who keep the norm."""
    penalty = world.rules.constants.norm_penalty
    change_standing(world, offenders, -penalty)
    row, slot = np.nonzero(offended)
    critics = world.ties.other[offenders[row], slot]
    once = first_occurrences(critics)
    ties.warm(world, critics[once], offenders[row[once]], -penalty)


def forgive_and_forget(world: World) -> None:
    """A scandal, or a triumph, fades faster than a small matter."""
    beyond = np.maximum(np.abs(world.civics.standing[world.living].astype(np.int64) - ORDINARY) - 15, 0)
    fading = world.by_chance("reputation", world.living, 200_000 + 80_000 * beyond)
    world.civics.standing[fading] += np.sign(ORDINARY - world.civics.standing[fading])
