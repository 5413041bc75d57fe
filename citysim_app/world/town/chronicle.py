"""What the whole town would find worth noting, in plain words. It is never shown as a model's."""

from collections.abc import Sequence

import numpy as np

from citysim_app.world.core.arrays import NOBODY, NOWHERE, Array
from citysim_app.world.state import wording
from citysim_app.world.state.world import World

ENTRIES_KEPT = 2000
# A large city has hundreds of births a day.
MOST_OF_A_KIND_AT_ONCE = 3
EVERYDAY_KINDS = (
    "birth",
    "death",
    "couple",
    "rebuff",
    "arrival",
    "departure",
    "ruling",
    "peace",
    "grievance",
)


def note(
    world: World, kind: str, text: str, place: int = NOWHERE, resident: int = NOBODY, other: int = NOBODY
) -> None:
    table = world.chronicle
    noted_just_now = np.count_nonzero(table.kind[table.tick == world.tick] == kind)
    if kind not in EVERYDAY_KINDS or noted_just_now < MOST_OF_A_KIND_AT_ONCE:
        table.append(1, tick=world.tick, kind=kind, text=text, place=place, resident=resident, other=other)
        table.keep(np.arange(len(table)) >= len(table) - ENTRIES_KEPT)


def note_pairs(
    world: World, kind: str, template: str, ones: Array, others: Array, details: Sequence[str] = ()
) -> None:
    """`template` names them as {one} and {other}, and has each pair's {detail} if there are any."""
    most = MOST_OF_A_KIND_AT_ONCE if kind in EVERYDAY_KINDS else len(ones)
    for row, (one, other) in enumerate(zip(ones[:most].tolist(), others[:most].tolist(), strict=True)):
        names = {"one": wording.full_name(world, one), "other": wording.full_name(world, other)}
        text = wording.fill(template, "", detail=details[row] if details else "", **names)
        note(world, kind, text, resident=one, other=other)
