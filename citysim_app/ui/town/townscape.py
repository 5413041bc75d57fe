"""The map's art, painted over wherever the town has been rebuilt."""

import numpy as np
from PIL import Image

from citysim_app.maps import Scenery
from citysim_app.ui.drawing.art import PIXELS_PER_TILE as TILE
from citysim_app.ui.town import kit
from citysim_app.world.core.arrays import NOWHERE, Array
from citysim_app.world.core.layout import Ground
from citysim_app.world.state.world import World
from citysim_app.world.views.ground import Places, Tiles

LAMP_RADIUS = 4
TALLEST_CROWN = 2  # tiles above the trunk
# Degrees that turn the northern rail to each side, by the step to that side.
RAILS = {(0, -1): 0, (-1, 0): 90, (0, 1): 180, (1, 0): 270}


def changes(world: World) -> bytes:
    """Equal for two states of a town exactly when their townscapes are."""
    table = Tiles(world)
    cells = np.flatnonzero(table.rebuilt)
    place = table.place[cells]
    columns = cells, table.ground[cells], table.use[cells], place, Places(world).kind[place[place != NOWHERE]]
    return b"".join(column.tobytes() for column in columns)


def repainted(original: Scenery, world: World) -> Scenery:
    return _Repainter(original, world).scenery() if Tiles(world).rebuilt.any() else original


def _crowns(feet: Array, tall: Array) -> Array:
    """The tiles of `tall` that rise from those feet."""
    crowns = np.zeros_like(feet)
    for _ in range(TALLEST_CROWN):
        crowns[:-1] |= (feet | crowns)[1:] & tall[:-1]
    return crowns


class _Repainter:
    def __init__(self, original: Scenery, world: World) -> None:
        self._original, self._world = original, world
        table = Tiles(world)
        self._ground, self._uses, self._place, self._rebuilt = (
            column.reshape(-1, world.width)
            for column in (table.ground, table.use, table.place, table.rebuilt)
        )
        self._grids: dict[str, Array] = {layer: getattr(original, layer).copy() for layer in kit.LAYERS}
        self._lamps = original.light_radius * ~self._rebuilt
        self._added: dict[bytes, int] = {}
        self._named: dict[tuple[str, ...], int] = {}
        red, green, blue = np.moveaxis(original.tiles[:, ::2, ::2, :3].astype(np.int16), -1, 0)
        self._is_water = ((blue > red + 60) & (green > red + 30)).mean(axis=(1, 2)) > 0.12
        self._is_grass = ((green > red + 25) & (green > blue + 25)).mean(axis=(1, 2)) > 0.95

    def scenery(self) -> Scenery:
        self._grids["roofs"][self._rebuilt] = 0
        self._fell_trees()
        self._lift_shadows()
        self._open_ground()
        for place in np.unique(self._place[self._rebuilt & (self._place != NOWHERE)]).tolist():
            self._new_place(place)
        tiles = self._original.tiles
        added = np.frombuffer(b"".join(self._added), np.uint8).reshape(-1, *tiles.shape[1:])
        return Scenery(np.concatenate([tiles, added]), light_radius=self._lamps, **self._grids)

    def _tile(self, picture: Image.Image) -> int:
        if picture.getbbox() is None:
            return 0
        pixels = picture.resize(self._original.tiles.shape[1:3], Image.Resampling.NEAREST).tobytes()
        return self._added.setdefault(pixels, len(self._original.tiles) + len(self._added))

    def _on_grass(self, x: int, y: int, *names: str) -> None:
        stack = (kit.variant("grass", x, y), *names)
        if stack not in self._named:
            picture = Image.new("RGBA", (TILE, TILE))
            for name in stack:
                picture.alpha_composite(kit.parts()[name])
            self._named[stack] = self._tile(picture)
        self._grids["ground"][y, x] = self._named[stack]

    def _fell_trees(self) -> None:
        """A crown or a lamp goes with its foot, and what is left of a wide tree becomes a bush."""
        tall = self._original.above > 0
        overhung = np.zeros_like(tall)
        overhung[1:] = tall[:-1]
        foot = overhung & (self._ground == Ground.BLOCKED) & ~self._rebuilt
        felled = overhung & self._rebuilt & ~tall
        beside = np.zeros_like(felled)
        beside[:, 1:] |= felled[:, :-1]
        beside[:, :-1] |= felled[:, 1:]
        halved = foot & beside & (self._place == NOWHERE)
        for y, x in np.argwhere(halved).tolist():
            self._on_grass(x, y, kit.variant("bush", x, y))
        gone = (self._rebuilt | halved | _crowns(felled | halved, tall)) & ~_crowns(foot & ~halved, tall)
        self._grids["above"][gone] = self._lamps[gone] = 0
        # A lamp's head may hang in front of a window, which still has to light up.
        self._grids["glow"][gone & (self._rebuilt | (self._place == NOWHERE))] = 0

    def _lift_shadows(self) -> None:
        """A building's shadow is part of the grass to its right and below it."""
        table, (rows, columns) = Places(self._world), self._ground.shape
        for left, top, width, height in table.bounds[~table.standing & ~table.outdoors].tolist():
            for y, x in np.ndindex(min(height + 1, rows - top), min(width + 1, columns - left)):
                cell = top + y, left + x
                if self._is_grass[self._original.ground[cell]] and self._ground[cell] == Ground.OPEN:
                    self._on_grass(left + x, top + y)

    def _open_ground(self) -> None:
        road = np.pad(self._ground == Ground.ROAD, 1, constant_values=True)
        for y, x in np.argwhere(self._rebuilt & (self._place == NOWHERE)).tolist():
            was = self._original.ground[y, x]
            over_water = self._is_water[was] and not self._original.roofs[y, x]
            if self._ground[y, x] == Ground.ROAD and over_water:
                self._grids["ground"][y, x] = self._tile(self._bridge(was, road, x, y))
            elif self._ground[y, x] == Ground.ROAD:
                self._on_grass(x, y, kit.paved("road", road, x, y))
            elif self._ground[y, x] == Ground.OPEN:
                self._on_grass(x, y)
            elif not over_water:
                self._on_grass(x, y, kit.variant("bush", x, y))

    def _bridge(self, water: int, road: Array, x: int, y: int) -> Image.Image:
        railed = [
            turn
            for (right, down), turn in RAILS.items()
            if not road[y + 1 + down, x + 1 + right] and self._ground[y + down, x + right] == Ground.BLOCKED
        ]
        picture = Image.fromarray(self._original.tiles[water]).resize((TILE, TILE), Image.Resampling.NEAREST)
        # Planks lie across the way.
        runs_north = road[y, x + 1] and road[y + 2, x + 1] and {90, 270} & {*railed}
        picture.alpha_composite(kit.parts()["deck"].rotate(90 if runs_north else 0))
        for turn in railed:
            picture.alpha_composite(kit.parts()["rail"].rotate(turn))
        return picture

    def _new_place(self, place: int) -> None:
        table = Places(self._world)
        left, top, width, height = table.bounds[place].tolist()
        area, outdoors = np.s_[top : top + height, left : left + width], bool(table.outdoors[place])
        kind = self._world.rules.place_kinds[table.kind[place]].key
        pictures = kit.paint_place(kind, place, outdoors, self._ground[area], self._uses[area])
        for layer, picture in pictures.items():
            for y, x in np.ndindex(height, width):
                tile = picture.crop((x * TILE, y * TILE, (x + 1) * TILE, (y + 1) * TILE))
                if number := self._tile(tile):
                    self._grids[layer][top + y, left + x] = number
        for x, y in kit.lamp_tiles(width, height) if outdoors else ():
            self._lamps[top + y, left + x] = LAMP_RADIUS
