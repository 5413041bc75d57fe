"""The sprites and residents in assets/, as one picture."""

import json
from functools import cache

import numpy as np
from PIL import Image

from citysim_app import paths
from citysim_app.world.core.arrays import Array
from citysim_app.world.residents.looks import GREY_COLOURS, GROWN_AT, YOUNG_COLOURS

PIXELS_PER_TILE = 16
DOWN, LEFT, RIGHT, UP = range(4)
WALK_FRAMES = 4
ASLEEP_FRAME = 16
Source = tuple[int, int, int, int]


class Art:
    def __init__(self) -> None:
        with (
            Image.open(paths.ASSETS / "people.png") as people,
            Image.open(paths.ASSETS / "sprites.png") as sprites,
        ):
            sheet = Image.new("RGBA", (people.width + sprites.width + 8, max(people.height, sprites.height)))
            sheet.paste(people, (0, 0))
            sheet.paste(sprites, (people.width, 0))
            sheet.paste((255, 255, 255, 255), (sheet.width - 4, 0, sheet.width, 4))
            listed = json.loads((paths.ASSETS / "sprites.json").read_text(encoding="utf-8"))
            self.sprites: dict[str, Source] = {
                name: (x + people.width, y, w, h) for name, (x, y, w, h) in listed.items()
            }
        self.sprites["solid"] = sheet.width - 3, 1, 2, 2
        self.pixels = np.asarray(sheet)
        parts = json.loads((paths.ASSETS / "people.json").read_text(encoding="utf-8"))
        self.frame_width, self.frame_height = parts["frame"]

        def of(*names: str) -> Array:
            return np.array(
                [[row for name in names for row in parts[age][name]] for age in ("child", "adult")]
            )

        self._bodies, self._outfits = of("body"), of("outfit")
        young = of("hair_short", "hair_long").reshape(2, -1, YOUNG_COLOURS)
        self._hair = np.dstack([young, of("hair_grey_short", "hair_grey_long").reshape(2, -1, GREY_COLOURS)])

    def icon_for(self, key: str, otherwise: str = "event") -> str:
        """Users' own kinds have no icon."""
        return key if f"icon_{key}" in self.sprites else otherwise

    def rows(self, looks: Array, age: Array) -> Array:
        """The sheet's rows for body, outfit and hair, from [person, feature]."""
        build, (skin, style, colour, outfit) = (age >= GROWN_AT).astype(int), looks.T
        parts = self._bodies[build, skin], self._outfits[build, outfit], self._hair[build, style, colour]
        return np.stack(parts, axis=1)


@cache
def load() -> Art:
    return Art()
