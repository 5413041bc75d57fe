"""What there is to choose about a building."""

from dataclasses import dataclass
from typing import Literal

from assets.generator.drawing import palette as p
from assets.generator.drawing.canvas import TILE
from assets.generator.drawing.palette import Ramp


@dataclass(frozen=True, kw_only=True)
class Design:
    """`plan` has a row of furniture letters per row of floor, with `b` for a bed, then the front wall:
    `+` door, `n` window, `m` shop window, `p` poster and `#` blank."""

    name: str
    plan: str
    wall: Ramp
    roof: Ramp
    trim: Ramp
    siding: Literal["plaster", "brick", "boards", "timber", "stone"] = "plaster"
    shape: Literal["ridge", "hip", "flat", "sawtooth"] = "ridge"
    covering: Literal["tiles", "slates", "thatch"] = "tiles"
    paper: Ramp = p.CREAM
    floor: str = "floor"
    rug: tuple[int, int, int, int] | None = None
    upstairs: bool = False
    gable: bool = False
    dormers: bool = False
    chimney: bool = True
    terraced: bool = False
    columns: bool = False
    belfry: bool = False
    creeper: Ramp | None = None
    awning: Ramp | None = None
    sign: str = ""
    pictogram: str = ""

    @property
    def rooms(self) -> list[str]:
        return self.plan.split()[:-1]

    @property
    def front(self) -> str:
        return f"#{self.plan.split()[-1]}#"

    @property
    def size(self) -> tuple[int, int]:
        return len(self.front), len(self.rooms) + 2

    @property
    def pixels(self) -> tuple[int, int]:
        return self.size[0] * TILE, self.size[1] * TILE

    @property
    def inset(self) -> int:
        """Pixels between the building's rectangle and its side walls, which leave room for the eaves."""
        return 0 if self.terraced else 4

    @property
    def door_column(self) -> int:
        """The middle one, if the plan leaves the door for the window to add."""
        return self.front.index("+") if "+" in self.front else (len(self.front) - 1) // 2

    @property
    def door_centre(self) -> int:
        return self.door_column * TILE + max(self.front.count("+"), 1) * TILE // 2

    @property
    def facade_height(self) -> int:
        return 27 + 15 * self.upstairs + 9 * bool(self.sign)
