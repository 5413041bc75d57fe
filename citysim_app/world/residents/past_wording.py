"""A memory from before a resident came into play: the number that holds it, and its sentence."""

import re
from enum import IntEnum

import numpy as np

from citysim_app.world.core import clock
from citysim_app.world.core.arrays import NOBODY, Array
from citysim_app.world.rules.catalogue import Past
from citysim_app.world.state import wording
from citysim_app.world.state.world import World

MOST_ENTRIES, MOST_YEARS, VARIANTS = 4096, 128, 12
_ALTERNATIVES = re.compile(r"\[([^\[\]]*)\]")


class Side(IntEnum):
    """Whose wording it is."""

    FIRST = 0
    OTHER = 1
    PARENT = 2
    CHILD = 3


def pack(entry: Array, side: Side, years_ago: Array, variant: Array) -> Array:
    return entry + MOST_ENTRIES * (side + len(Side) * (years_ago + MOST_YEARS * (variant % VARIANTS)))


def _unpack(subject: int) -> tuple[int, int, int]:
    """Side, years and variant."""
    rest, side = divmod(subject // MOST_ENTRIES, len(Side))
    return side, rest % MOST_YEARS, rest // MOST_YEARS


def exist(world: World, subjects: Array) -> bool:
    return bool(np.all(subjects % MOST_ENTRIES < len(world.rules.pasts)))


def entry_of(world: World, subject: int) -> Past:
    return world.rules.pasts[subject % MOST_ENTRIES]


def is_as_first(world: World, subject: int) -> bool:
    """Whether they remember it in the entry's main wording."""
    entry = entry_of(world, subject)
    return not ("", entry.theirs, entry.parent, entry.child)[_unpack(subject)[0]]


def years_ago(world: World, subject: int, since_tick: int) -> int:
    return _unpack(subject)[1] + (world.tick - since_tick) // (
        world.rules.constants.days_per_year * clock.DAY
    )


def sentence(world: World, subject: int, place: int, other: int) -> str:
    entry, (side, _, variant) = entry_of(world, subject), _unpack(subject)

    def chosen(found: re.Match[str]) -> str:
        choices = found[1].split("|")
        return choices[variant % len(choices)]

    text = _ALTERNATIVES.sub(
        chosen, (entry.text, entry.theirs, entry.parent, entry.child)[side] or entry.text
    )
    names = {}
    if other != NOBODY:
        names = {"other": wording.full_name(world, other), "name": wording.given_name(world, other)}
        parent = "mother" if world.people.female[other] else "father"
        names |= {"parent": f"my {parent}", "Parent": f"My {parent}"}
    return wording.fill(text, wording.place_name(world, place), **names)
