"""What a world needs from a map. Grids are indexed [y, x], with y = 0 at the top."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

OUTDOOR_KINDS = frozenset({"park", "square"})
# A home with more beds is a block of flats, whose households are neighbours.
MOST_BEDS_IN_A_HOUSE = 11


class Ground(IntEnum):
    OPEN = 0
    ROAD = 1
    BLOCKED = 2


class Use(IntEnum):
    """What the furniture on a walkable tile is for."""

    STAND = 0
    SEAT = 1
    BED = 2
    WORK = 3


@dataclass(frozen=True)
class PlacePlan:
    """A rectangle of tiles, walls included. What is None is taken from the kind or the floor space."""

    name: str
    kind: str
    x: int
    y: int
    width: int
    height: int
    capacity: int | None = None
    jobs: int | None = None
    opens_minute: int | None = None
    closes_minute: int | None = None


@dataclass(frozen=True)
class Layout:
    ground: NDArray[np.uint8]
    uses: NDArray[np.uint8]
    places: tuple[PlacePlan, ...]
