"""The lots that a city is stamped from, read from assets/lots.png and assets/lot_plans.json."""

import json
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from citysim_app import paths
from citysim_app.maps.painter import PLANES
from citysim_app.world.core.layout import Ground, Use

TILE_PIXELS = 16
UNCHANGED = 255
_GROUND_OF = {"#": Ground.BLOCKED, "=": Ground.ROAD, " ": UNCHANGED}
_USE_OF = {"s": Use.SEAT, "b": Use.BED, "w": Use.WORK}


@dataclass(frozen=True, eq=False)
class Lot:
    """A building, a tree or one tile of ground. Only a place has a kind."""

    ground: NDArray[np.uint8]
    uses: NDArray[np.uint8]
    art: dict[str, NDArray[np.int32]]  # by plane
    frontage: int
    beds: int
    kind: str = ""
    width: int = 0  # of the place, which leaves out a hedge
    jobs: int | None = None
    capacity: int | None = None


@dataclass(frozen=True)
class Catalogue:
    lots: dict[str, Lot]
    tiles: NDArray[np.uint8]

    def family(self, name: str) -> list[Lot]:
        return [lot for key, lot in self.lots.items() if key.startswith(f"{name}_")]


@cache
def catalogue() -> Catalogue:
    boxes = json.loads((paths.ASSETS / "lots.json").read_bytes())
    plans = json.loads((paths.ASSETS / "lot_plans.json").read_bytes())
    with Image.open(paths.ASSETS / "lots.png") as image:
        sheet = np.array(image.convert("RGBA"))
    sheet[sheet[..., 3] == 0] = 0
    numbers = {bytes(TILE_PIXELS**2 * 4): 0}

    def cut(x: int, y: int, width: int, height: int) -> NDArray[np.int32]:
        area = sheet[y : y + height, x : x + width]
        rows = area.reshape(height // TILE_PIXELS, TILE_PIXELS, -1, TILE_PIXELS, 4).swapaxes(1, 2)
        grid = [[numbers.setdefault(tile.tobytes(), len(numbers)) for tile in row] for row in rows]
        return np.array(grid, np.int32)

    lots = {}
    for name, facts in plans.items():
        plan = facts.pop("plan")
        ground = [[_GROUND_OF.get(letter, Ground.OPEN) for letter in row] for row in plan]
        lots[name] = Lot(
            ground=np.array(ground, np.uint8),
            uses=np.array([[_USE_OF.get(letter, Use.STAND) for letter in row] for row in plan], np.uint8),
            art={plane: cut(*boxes[f"{name}.{plane}"]) for plane in PLANES if f"{name}.{plane}" in boxes},
            frontage=len(plan[0]),
            beds="".join(plan).count("b"),
            **facts,
        )
    tiles = np.frombuffer(b"".join(numbers), np.uint8).reshape(-1, TILE_PIXELS, TILE_PIXELS, 4)
    return Catalogue(lots, tiles)
