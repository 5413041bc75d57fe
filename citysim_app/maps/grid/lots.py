"""Templates for the lots of a block. Every lot is a block deep, so lots line up side by side."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from citysim_app.maps.grid.patches import GROUND_OF, Patch
from citysim_app.world.core.layout import OUTDOOR_KINDS, Ground

BLOCK_WIDTH, BLOCK_DEPTH = 40, 10
HOME_SIDE = 5  # two homes stand back to back
LAMP_SPACING = 10
FEWEST_BEDS, MOST_BEDS = 4, 6

_NARROWEST_LOT = 5
_DOUBLE_DOOR_WIDTH = 14
_STANDING_KINDS = frozenset({"market", "gym", "workshop"})
# As (row, column), back wall first, either side of the aisle from the door.
_BED_SPOTS = ((3, 1), (3, 3), (2, 1), (2, 3), (1, 1), (1, 3))


@dataclass(frozen=True, eq=False)
class Lot:
    kind: str
    capacity: int
    jobs: int
    patches: NDArray[np.uint8]

    @property
    def width(self) -> int:
        return self.patches.shape[1]


@lru_cache
def home(beds: int) -> NDArray[np.uint8]:
    """With its door to the north."""
    patches = _walled(HOME_SIDE, HOME_SIDE)
    patches[0, HOME_SIDE // 2] = Patch.DOOR
    patches[_BED_SPOTS[-1]] = Patch.CHAIR
    for spot in _BED_SPOTS[:beds]:
        patches[spot] = Patch.BED
    return patches


@lru_cache
def service_lot(kind: str, jobs: int, visitors: int) -> Lot:
    """The narrowest lot with a floor tile for everyone."""
    capacity = jobs + visitors
    if kind in OUTDOOR_KINDS:
        width = _NARROWEST_LOT
        # Less room for the lamp posts that will stand along both street edges.
        while (
            np.count_nonzero(GROUND_OF[_outdoors(kind, width)] != Ground.BLOCKED) - width // 4 - 2 < capacity
        ):
            width += 1
        return Lot(kind, capacity, jobs, _outdoors(kind, width))
    width = max(_NARROWEST_LOT, -(-capacity // (BLOCK_DEPTH - 2)) + 2)
    return Lot(kind, capacity, jobs, _indoors(kind, width, jobs, visitors))


def woodland(rng: np.random.Generator) -> NDArray[np.uint8]:
    """A block's worth, for land that nothing is built on. Trees never touch, so they fence nothing in."""
    patches = np.full((BLOCK_DEPTH, BLOCK_WIDTH), Patch.GRASS, np.uint8)
    spots = patches[2:-2:2, 1::2]
    spots[rng.random(spots.shape) < 0.4] = Patch.TREE
    return patches


def _walled(width: int, depth: int) -> NDArray[np.uint8]:
    patches = np.full((depth, width), Patch.WALL, np.uint8)
    patches[1:-1, 1:-1] = Patch.FLOOR
    return patches


def _indoors(kind: str, width: int, jobs: int, visitors: int) -> NDArray[np.uint8]:
    """Staff at the back and visitors near the door, which is to the south."""
    patches = _walled(width, BLOCK_DEPTH)
    door = width // 2
    patches[-1, door - (width >= _DOUBLE_DOOR_WIDTH) : door + 1] = Patch.DOOR
    floor = patches[1:-1, 1:-1]
    rows, columns = np.indices(floor.shape)
    order = rows * floor.shape[1] + columns
    if kind not in _STANDING_KINDS:
        seats = (rows % 2 == 0) & (columns + 1 != door) & (order >= jobs)
        floor[tuple(np.argwhere(seats)[::-1][:visitors].T)] = Patch.CHAIR
    floor[order < jobs] = Patch.WORK_STOOL
    return patches


def _outdoors(kind: str, width: int) -> NDArray[np.uint8]:
    paved = kind == "square"
    patches = np.full((BLOCK_DEPTH, width), Patch.GRASS, np.uint8)
    if paved:
        patches[:, 1:-1] = Patch.ROAD
        patches[2:-2, [0, -1]] = Patch.BENCH
        return patches
    patches[1, 1:-1:4] = patches[-2, 3:-1:4] = Patch.TREE
    patches[3, 2:-1:3] = patches[-4, 1:-1:3] = Patch.BENCH
    pond = width // 8
    patches[4:6, width // 2 - pond : width // 2 + pond] = Patch.WATER
    return patches
