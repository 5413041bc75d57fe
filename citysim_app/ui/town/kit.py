"""Paints a place that was built in the running town, from the parts in assets/kit.png."""

import json
from functools import cache

import numpy as np
from PIL import Image

from citysim_app import paths
from citysim_app.ui.drawing.art import PIXELS_PER_TILE as TILE
from citysim_app.world.core.arrays import Array
from citysim_app.world.core.layout import Ground, Use

LAYERS = "ground", "above", "roofs", "glow"
# For a kind of place that has no art of its own.
FALLBACK_STYLE = "home"
DOOR_ON_ROOF_LAYER, SIGN_ABOVE_GROUND = 6, 36  # pixels
Pictures = dict[str, Image.Image]


@cache
def parts() -> Pictures:
    listed = json.loads((paths.ASSETS / "kit.json").read_text(encoding="utf-8"))
    with Image.open(paths.ASSETS / "kit.png") as sheet:
        return {name: sheet.crop((x, y, x + w, y + h)) for name, (x, y, w, h) in listed.items()}


@cache
def _count(name: str, suffix: str) -> int:
    return next(number for number in range(len(parts())) if f"{name}_{number}{suffix}" not in parts())


def variant(name: str, x: int, y: int) -> str:
    return f"{name}_{(x * 7 + y * 13 + x * y) % _count(name, '')}"


def paved(surface: str, joined: Array, x: int, y: int) -> str:
    """The tile of a surface that covers `joined`, a grid with a margin of one tile."""
    neighbours = joined[y, x + 1], joined[y + 1, x + 2], joined[y + 2, x + 1], joined[y + 1, x]
    return f"{surface}_" + "".join(side for side, joins in zip("nesw", neighbours, strict=True) if not joins)


def _put(picture: Image.Image, name: str, x: int, y: int) -> None:
    picture.alpha_composite(parts()[name], (x * TILE, y * TILE))


def _fitted(picture: Image.Image, width: int, height: int) -> Image.Image:
    """Keeps the edges, and repeats or drops tiles between them."""
    rows, columns = picture.height // TILE, picture.width // TILE
    if (columns, rows) == (width, height):
        return picture
    down = [0, *(min(row, max(rows - 4, 1)) for row in range(1, height - 3)), *range(rows - 3, rows)]
    across = [0, *[1] * (width - 2), columns - 1]
    tiles = np.asarray(picture).reshape(rows, TILE, columns, TILE, 4)
    return Image.fromarray(tiles[down][:, :, across].reshape(height * TILE, width * TILE, 4))


def _furnish(floor: Image.Image, style: str, uses: Array) -> None:
    for y, x in (np.argwhere(np.ones_like(uses[1:-1, 1:-1])) + 1).tolist():
        _put(floor, f"{style}_floor", x, y)
        if uses[y, x] != Use.STAND:
            names = {Use.SEAT: f"{style}_seat", Use.BED: variant("bed", x, y), Use.WORK: "work"}
            _put(floor, names[Use(uses[y, x])], x, y)
        elif uses[y, x - 1] == Use.WORK:
            _put(floor, f"{style}_fitting_{x // 2 % 2}", x, y)
        elif uses[y, x - 1] == Use.SEAT and y < len(uses) - 2:
            _put(floor, f"{style}_table", x, y)


def _building(layers: Pictures, style: str, ground: Array, uses: Array) -> None:
    (height, width), floor, roof = ground.shape, layers["ground"], layers["roofs"]
    walls = parts()[f"{style}_walls"]
    floor.alpha_composite(_fitted(walls, width, height))
    _furnish(floor, style, uses)
    layers["glow"].alpha_composite(_fitted(parts()[f"{style}_glow"], width, height))
    usual = walls.size == floor.size
    roof.alpha_composite(_fitted(parts()[f"{style}_roof" if usual else f"{style}_plain_roof"], width, height))
    gaps = ground != Ground.BLOCKED
    gaps[1:-1, 1:-1] = False
    for y, x in np.argwhere(gaps).tolist():
        if y == height - 1:
            door = parts()[f"{style}_door"]
            corner = x * TILE, floor.height - door.height
            floor.alpha_composite(door, corner)
            roof.alpha_composite(door.crop((0, 0, TILE, DOOR_ON_ROOF_LAYER)), corner)
            layers["glow"].paste((0, 0, 0, 0), (x * TILE, y * TILE, (x + 1) * TILE, floor.height))
        else:
            _put(floor, "doorway", x, y)
            _put(roof, f"{style}_porch", x, y)
    if not usual and (sign := parts().get(f"{style}_sign")):
        roof.alpha_composite(sign, ((roof.width - sign.width) // 2, roof.height - SIGN_ABOVE_GROUND))


def lamp_tiles(width: int, height: int) -> list[tuple[int, int]]:
    """Where the lamps of a park or a square stand."""
    return [(0, 1), (width - 1, 1), (0, height - 1), (width - 1, height - 1)]


def _stand(layers: Pictures, name: str, x: int, y: int) -> None:
    """Something two tiles high, with its top over the residents."""
    picture = parts()[name]
    layers["above"].alpha_composite(picture.crop((0, 0, TILE, TILE)), (x * TILE, (y - 1) * TILE))
    layers["ground"].alpha_composite(picture.crop((0, TILE, TILE, 2 * TILE)), (x * TILE, y * TILE))


def _open_space(layers: Pictures, kind: str, uses: Array) -> None:
    (height, width), floor, is_park = uses.shape, layers["ground"], kind == "park"
    walk = np.full(uses.shape, not is_park)
    walk[height // 2] = walk[:, width // 2] = True
    joined, lamps = np.pad(walk, 1, constant_values=is_park), lamp_tiles(width, height)
    for y, x in np.argwhere(walk).tolist():
        _put(floor, paved("path" if is_park else "paving", joined, x, y), x, y)
    if not is_park:
        side = (min(width, height, 9) - 2) * TILE
        mosaic = parts()["mosaic"].resize((side, side), Image.Resampling.NEAREST)
        floor.alpha_composite(mosaic, ((floor.width - side) // 2, (floor.height - side) // 2))
    for y, x in np.ndindex(height, width):
        at_the_end, at_the_side = y in (0, height - 1), x in (0, width - 1)
        if uses[y, x] == Use.SEAT:
            _put(floor, "bench", x, y)
        elif (x, y) in lamps:
            _stand(layers, "lamp", x, y)
            _put(layers["glow"], "lamp_glow", x, y - 1)
        elif not is_park and at_the_end and x in (1, width - 2):
            _put(floor, "planter", x, y)
        elif walk[y, x]:
            continue
        elif at_the_side:
            _put(floor, variant("bush", x, y), x, y)
        elif x in (2, width - 3) and y == height // 2 - 1 > 1:
            _stand(layers, "poplar", x, y)
        else:
            _put(floor, variant(("flower_bed" if y else "bush") if at_the_end else "flowers", x, y), x, y)


def paint_place(kind: str, number: int, outdoors: bool, ground: Array, uses: Array) -> Pictures:
    """A picture for each of `LAYERS`. The grids cover the place's rectangle."""
    height, width = ground.shape
    layers = {layer: Image.new("RGBA", (width * TILE, height * TILE)) for layer in LAYERS}
    for y, x in np.ndindex(height, width):
        _put(layers["ground"], variant("grass", x, y), x, y)
    if outdoors:
        _open_space(layers, kind, uses)
    else:
        kind = kind if _count(kind, "_walls") else FALLBACK_STYLE
        _building(layers, f"{kind}_{number % _count(kind, '_walls')}", ground, uses)
    return layers
