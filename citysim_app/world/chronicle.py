"""What the whole town would find worth noting, in plain words. It is never shown as a model's."""

import numpy as np

from citysim_app.world.arrays import NOBODY, NOWHERE
from citysim_app.world.state import World

ENTRIES_KEPT = 2000
# A large city has hundreds of births a day.
MOST_OF_A_KIND_AT_ONCE, EVERYDAY_KINDS = 3, ("birth", "death", "couple", "arrival", "departure", "ruling")


def note(world: World, kind: str, text: str, place: int = NOWHERE, resident: int = NOBODY) -> None:
    table = world.chronicle
    if (
        kind not in EVERYDAY_KINDS
        or np.count_nonzero(table.kind[table.tick == world.tick] == kind) < MOST_OF_A_KIND_AT_ONCE
    ):
        table.append(1, tick=world.tick, kind=kind, text=text, place=place, resident=resident)
        table.keep(np.arange(len(table)) >= len(table) - ENTRIES_KEPT)
