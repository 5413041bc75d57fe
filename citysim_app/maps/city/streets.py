"""Names for the streets that run from west to east."""

import numpy as np

_TREES = (
    "Alder Apple Ash Aspen Beech Birch Bramble Cedar Cherry Chestnut Clover Cypress Elder Elm Fern Fir "
    "Hawthorn Hazel Heather Holly Ivy Juniper Larch Laurel Linden Maple Mulberry Myrtle Oak Olive Pear Pine "
    "Plum Poplar Rowan Spruce Sycamore Walnut Willow Yew"
)
_WAYS = ("Street", "Road", "Lane", "Avenue", "Row", "Way", "Terrace", "Walk")


def street_names(count: int, rng: np.random.Generator) -> list[str]:
    """Enough different names for the largest city, with "Street" used up first."""
    return [f"{tree} {way}" for way in _WAYS for tree in rng.permutation(_TREES.split())][:count]
