"""The map's art in autumn, winter and spring. It goes by colour, so it suits any map."""

import json
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

import numpy as np

from citysim_app import paths
from citysim_app.maps import Scenery
from citysim_app.world.core.arrays import Array
from citysim_app.world.state.world import World
from citysim_app.world.town import seasons
from citysim_app.world.views.ground import Places

SNOW, SNOW_SHADE, ICE = np.array([(246, 249, 255), (150, 164, 204), (196, 224, 240)], np.float32)
GRASS_TINTS = {"autumn": (1.42, 0.96, 1.05), "spring": (1.02, 1.07, 1.12)}
# Rows of tiles, from the ground up, that are a front wall or eaves and so hold no snow.
BARE_ROWS_OF_A_HOME, BARE_ROWS = 2, 3
INDOORS, WALL, OUTDOORS = range(3)
BARE, SNOW_LINE, SNOWED = range(3)
Treatment = Callable[[Array], Array]


def look(world: World) -> str:
    """Snow settles whatever the season."""
    return "winter" if seasons.weather(world).key == "snow" else seasons.season(world).key


@cache
def _foliage() -> dict[str, Array]:
    listed = json.loads((paths.ASSETS / "foliage.json").read_text(encoding="utf-8"))
    return {season: np.array(pairs, np.float32) for season, pairs in listed.items()}


def _snow(colours: Array, lit_at: float) -> Array:
    """Snow that keeps the shading of what it lies on."""
    light = np.clip(colours @ np.array([0.3, 0.6, 0.1], np.float32) / lit_at, 0, 1)
    return SNOW_SHADE + (SNOW - SNOW_SHADE) * light[..., None] ** 2


def _land(season: str, by_a_wall: bool, pixels: Array) -> Array:
    # Art has few colours, so each is worked out once.
    packed, where = np.unique(np.ascontiguousarray(pixels).view(np.uint32), return_inverse=True)
    palette = packed.view(np.uint8).reshape(-1, 4).copy()
    colours = palette[:, :3].astype(np.float32)
    red, green, blue = colours.T
    grass = (green > red + 12) & (green > blue + 22) & (red > blue + 4 if by_a_wall else True)
    result = colours.copy()
    if season == "winter":
        if not by_a_wall:
            frost = 0.4 * np.clip((green - 70) / 70, 0, 1)[:, None]
            result += (np.where((blue > red + 50)[:, None], ICE, SNOW) - colours) * frost
        result[grass] = _snow(colours[grass], 164)
    else:
        result[grass] *= GRASS_TINTS[season]
    for summer, turned in _foliage()[season]:
        result[(colours == summer).all(axis=1)] = turned
    palette[:, :3] = result.clip(0, 255)
    return palette[where.ravel()].reshape(pixels.shape)


def _snowed_roof(to_the_line: bool, pixels: Array) -> Array:
    colours, size = pixels[..., :3].astype(np.float32), pixels.shape[1]
    cover = np.where(colours.max(axis=-1) > 84, 0.9, 0.25)
    if to_the_line:
        along = np.arange(size) / size * 2 * np.pi
        cover *= np.arange(size)[:, None] < size * (0.42 + 0.1 * np.sin(along) + 0.05 * np.sin(3 * along))
    snowed = pixels.copy()
    snowed[..., :3] = colours + (_snow(colours + 70, 215) - colours) * cover[..., None]
    return snowed


def _zones(world: World) -> tuple[Array, Array]:
    """For each tile: how far out of doors it is, and how much snow its roof holds."""
    buildings = Places(world, Places(world).roofed)
    land = np.full((world.height, world.width), OUTDOORS, np.uint8)
    roof = np.full(land.shape, SNOWED, np.uint8)
    for (x, y, width, height), beds in zip(buildings.bounds.tolist(), buildings.beds.tolist(), strict=True):
        right, bottom = x + width, y + height
        land[y:bottom, x:right] = WALL
        land[y + 1 : bottom - 1, x + 1 : right - 1] = INDOORS
        line = max(bottom - 1 - (BARE_ROWS_OF_A_HOME if beds else BARE_ROWS), y)
        roof[line:bottom, x:right], roof[line, x:right] = BARE, SNOW_LINE
    return land, roof


def dressed(scenery: Scenery, world: World, season: str) -> Scenery:
    if season not in _foliage():
        return scenery
    tiles = [scenery.tiles[:1]]

    def treated(grid: Array, zones: Array, treatments: list[Treatment]) -> Array:
        result = np.zeros_like(grid)
        for zone, treat in enumerate(treatments):
            cells = (zones == zone) & (grid > 0)
            used = np.bincount(grid[cells], minlength=len(scenery.tiles)) > 0
            result[cells] = (np.cumsum(used) - 1 + sum(map(len, tiles)))[grid[cells]]
            tiles.append(treat(scenery.tiles[used]))
        return result

    land, roof = _zones(world)
    nowhere = np.zeros_like(land)
    by_land: list[Treatment] = [np.copy, partial(_land, season, True), partial(_land, season, False)]
    by_roof: list[Treatment] = [np.copy, partial(_snowed_roof, True), partial(_snowed_roof, False)]
    grids = {
        "ground": treated(scenery.ground, land, by_land),
        "above": treated(scenery.above, nowhere, by_land[OUTDOORS:]),
        "roofs": treated(scenery.roofs, roof if season == "winter" else nowhere, by_roof),
        "glow": treated(scenery.glow, nowhere, [np.copy]),
    }
    return replace(scenery, tiles=np.concatenate(tiles), **grids)
