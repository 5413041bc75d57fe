"""Kinds of place, and names of places and streets. Commands find a place by name, so no two share one."""

from collections.abc import Sequence

import numpy as np

from citysim_app.text import one_line

KNOWN_KINDS = frozenset(
    {"home", "cafe", "pub", "park", "square", "market", "bakery", "library"}
    | {"school", "clinic", "bank", "office", "workshop", "cinema", "gym", "town_hall"}
)
_TREES = (
    "Alder Apple Ash Aspen Beech Birch Bramble Cedar Cherry Chestnut Clover Cypress Elder Elm Fern Fir "
    "Hawthorn Hazel Heather Holly Ivy Juniper Larch Laurel Linden Maple Mulberry Myrtle Oak Olive Pear Pine "
    "Plum Poplar Rowan Spruce Sycamore Walnut Willow Yew"
)
_WAYS = ("Street", "Road", "Lane", "Avenue", "Row", "Way", "Terrace", "Walk")


def street_names(count: int, rng: np.random.Generator) -> list[str]:
    """Enough different names for the largest city, with "Street" used up first."""
    return [f"{tree} {way}" for way in _WAYS for tree in rng.permutation(_TREES.split())][:count]


def as_typed(name: str) -> str:
    """One printable line, with accents composed as a keyboard gives them."""
    return one_line(name)


def kind_title(kind: str) -> str:
    return kind.replace("_", " ").title()


def numbered_apart(names: Sequence[str]) -> list[str]:
    """The first of each name stays as it is; repeats, in any case, get the next free number."""
    taken = {name.casefold() for name in names}
    last_number: dict[str, int] = {}
    unique = []
    for name in names:
        key = name.casefold()
        if key not in last_number:
            last_number[key] = 1
            unique.append(name)
            continue
        number = last_number[key] + 1
        while f"{key} {number}" in taken:
            number += 1
        last_number[key] = number
        taken.add(f"{key} {number}")
        unique.append(f"{name} {number}")
    return unique
