"""The sprites and residents in assets/, as one picture."""

import json
from functools import cache

import numpy as np
from PIL import Image

from citysim_app import paths
from citysim_app.world.core import chance
from citysim_app.world.core.arrays import Array
from citysim_app.world.state.world import World
from citysim_app.world.views.population import Residents

PIXELS_PER_TILE = 16
DOWN, LEFT, RIGHT, UP = range(4)
WALK_FRAMES = 4
ASLEEP_FRAME = 16
GROWN_AT, GREY_AT = 14, 62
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
        self._parts = json.loads((paths.ASSETS / "people.json").read_text(encoding="utf-8"))
        self.frame_width, self.frame_height = self._parts["frame"]

    def icon_for(self, key: str, otherwise: str = "event") -> str:
        """Users' own kinds have no icon."""
        return key if f"icon_{key}" in self.sprites else otherwise

    def looks(self, world: World, residents: Array) -> Array:
        """Each resident's sheet rows for body, outfit and hair. A family has much the same skin."""
        people = Residents(world, residents)
        age, female = people.age, people.female
        own = chance.draw(world.seed, "look", residents)
        kin = chance.draw(world.seed, "skin", people.family_name)

        def pick(part: str, numbers: Array) -> Array:
            adult = np.array(self._parts["adult"][part])
            child = np.array(self._parts["child"].get(part, adult))
            return np.where(age >= GROWN_AT, adult[numbers % len(adult)], child[numbers % len(child)])

        long_hair = own // 1000 % 100 < np.where(female, 85, 6)
        hair = np.select(
            [(age >= GREY_AT) & long_hair, age >= GREY_AT, long_hair],
            [pick("hair_grey_long", own), pick("hair_grey_short", own), pick("hair_long", own)],
            pick("hair_short", own),
        )
        return np.stack([pick("body", kin), pick("outfit", own // 100_000), hair], axis=1)


@cache
def load() -> Art:
    return Art()
