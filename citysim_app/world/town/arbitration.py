"""How anything scarce is shared out: the last seat, loaf, job, bed or dollar in the vault."""

import numpy as np

from citysim_app.world.core.arrays import Array, kernel
from citysim_app.world.state.world import World


def award(
    world: World,
    contest: str,
    claimants: Array,
    prizes: Array,
    supply: Array,
    amounts: Array | int = 1,
    *,
    whole: bool = False,
) -> Array:
    """How much each claimant gets. `supply` is, for each of them, all that there is of their prize.

    The claimants of a prize queue by lots, drawn afresh for each contest and tick, so neither id, wealth nor
    the order of the list is any help. The last to be served may get only a part or, with
    `whole`, is passed over for someone who needs less.
    """
    order = np.lexsort((world.draw(contest, claimants), prizes))
    amounts = np.full(len(claimants), amounts, np.int64)
    return _serve(order, prizes.astype(np.int64), supply.astype(np.int64), amounts, whole)


@kernel
def _serve(order: Array, prizes: Array, supply: Array, amounts: Array, whole: bool) -> Array:
    granted, left = np.zeros(len(order), np.int64), 0
    for turn, row in enumerate(order):
        if turn == 0 or prizes[row] != prizes[order[turn - 1]]:
            left = max(supply[row], 0)
        granted[row] = 0 if whole and amounts[row] > left else min(amounts[row], left)
        left -= granted[row]
    return granted
