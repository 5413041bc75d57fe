"""How anything scarce is shared out: the last seat, loaf, job, bed or dollar in the vault."""

import numpy as np

from citysim_app.world.core.arrays import Array
from citysim_app.world.core.compiled import kernel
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
    rows = np.empty((4, len(claimants)), np.int64)
    rows[0], rows[1], rows[2] = prizes, supply, amounts
    _serve(order, rows, whole)
    return rows[3]


@kernel
def _serve(order: Array, rows: Array, whole: bool) -> None:
    """The rows are prizes, supplies, amounts, and what is granted."""
    left = 0
    for turn, row in enumerate(order):
        if turn == 0 or rows[0, row] != rows[0, order[turn - 1]]:
            left = max(rows[1, row], 0)
        rows[3, row] = 0 if whole and rows[2, row] > left else min(rows[2, row], left)
        left -= rows[3, row]
