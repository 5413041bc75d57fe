"""What the whole town would find worth noting, in plain words. It is never shown as a model's."""

import numpy as np

from citysim_app.world.core.arrays import NOBODY, NOTHING, NOWHERE
from citysim_app.world.state.world import World

ENTRIES_KEPT = 2000
# A large city has hundreds of births a day.
MOST_OF_A_KIND_AT_ONCE = 3
EVERYDAY_KINDS = ("birth", "death", "arrival", "departure")


def note(
    world: World,
    kind: str,
    text: str,
    place: int = NOWHERE,
    resident: int = NOBODY,
    other: int = NOBODY,
    beat: int = NOTHING,
) -> None:
    table = world.chronicle
    noted_just_now = np.count_nonzero(table.kind[table.tick == world.tick] == kind)
    if kind not in EVERYDAY_KINDS or noted_just_now < MOST_OF_A_KIND_AT_ONCE:
        table.append(
            1, tick=world.tick, kind=kind, text=text, place=place, resident=resident, other=other, beat=beat
        )
        table.keep(np.arange(len(table)) >= len(table) - ENTRIES_KEPT)
