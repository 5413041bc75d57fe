"""Draws a city onto its grids: the ground first, then buildings, trees and lamps."""

from collections import defaultdict
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from citysim_app.maps.city.builder import Building
from citysim_app.maps.city.catalogue import UNCHANGED, Lot, catalogue
from citysim_app.maps.city.districts import PARKLAND, Zoning
from citysim_app.maps.city.site import BLOCK_DEPTH, MAIN_ROAD_WIDTH, STREET_WIDTH, Numbers, Site
from citysim_app.maps.painter import PLANES
from citysim_app.maps.town_map import Scenery

_BRIDGE_BEATS = 0, 4
_LAMP_SPACING, _LAMP_RADIUS = 10, 6  # their pools of light just meet
_TREE_SPACING = 3
_WOOD_TILES = 24  # about the width of a copse or a clearing

Grid = NDArray[np.uint8]


class Surface(IntEnum):
    GRASS = 0
    YARD = 1
    PATH = 2
    ROAD = 3
    PAVEMENT = 4
    TARMAC = 5
    LINE_ACROSS = 6
    LINE_DOWN = 7
    WATER = 8
    DECK = 9
    DECK_NORTH = 10
    DECK_SOUTH = 11


class Landscape:
    def __init__(
        self, site: Site, zoning: Zoning, blocks: Numbers, buildings: list[Building], rng: np.random.Generator
    ) -> None:
        self._site, self._rng = site, rng
        surface = _streets(site, zoning, blocks)
        _main_roads(site, surface)
        _river(site, surface)
        self.ground, art = _paint(surface, rng)
        self.uses, self._light = np.zeros_like(surface), np.zeros_like(surface)
        self._art = {str(plane): np.zeros_like(art) for plane in PLANES} | {"ground": art}
        corners = defaultdict(list)
        for building in buildings:
            corners[building.lot].append(building.y * site.width + building.x)
        lawn = surface == Surface.GRASS
        for lot, cells in corners.items():
            lawn.ravel()[self._stamp(lot, np.array(cells))] = False
        self._plant(lawn)
        self._put_up_lamps(surface)

    def scenery(self) -> Scenery:
        return Scenery(tiles=catalogue().tiles.copy(), light_radius=self._light, **self._art)

    def _stamp(self, lot: Lot, corners: Numbers) -> Numbers:
        """A copy of the lot at each top left cell. Returns the cells covered."""
        down, across = np.indices(lot.ground.shape)
        cells = corners[:, None, None] + down * self._site.width + across
        solid = lot.ground != UNCHANGED
        self.ground.ravel()[cells[:, solid]] = lot.ground[solid]
        self.uses.ravel()[cells] = lot.uses
        for plane, tiles in lot.art.items():
            self._art[plane].ravel()[cells] = tiles
        return cells

    def _plant(self, lawn: NDArray[np.bool_]) -> None:
        """Each trunk has lawn all around it, so trees fence nothing in."""
        height, width = lawn.shape
        y, x = np.mgrid[: height - 4 : _TREE_SPACING, 1 : width - 6 : _TREE_SPACING].reshape(2, -1)
        x = x + y % 2 + self._rng.integers(0, 2, len(x))
        clear = np.all([lawn[y + down, x + across] for down in range(4) for across in range(-1, 3)], axis=0)
        y, x = y[clear], x[clear]
        phases = self._rng.uniform(0, 7, 3)
        u, v = x / _WOOD_TILES, y / _WOOD_TILES
        wooded = np.sin(u + 2 * np.sin(v * 0.7 + phases[0])) + np.sin(v + 2 * np.sin(u * 0.6 + phases[1]))
        grows = self._rng.random(len(x)) < np.clip(0.6 + 0.4 * wooded, 0.25, 0.95)
        trees = catalogue().family("tree")
        species = self._rng.choice(len(trees), len(x), p=(0.5, 0.3, 0.16, 0.04))
        for number, tree in enumerate(trees):
            self._stamp(tree, ((y + 3 - len(tree.ground)) * width + x)[grows & (species == number)])

    def _put_up_lamps(self, surface: Grid) -> None:
        """On the south side of every street."""
        site = self._site
        y, x = np.meshgrid(site.street_top + site.street_width - 1, np.arange(4, site.width, _LAMP_SPACING))
        lit = np.isin(surface[y, x], (Surface.ROAD, Surface.PAVEMENT, Surface.DECK_SOUTH))
        self._stamp(catalogue().lots["lamp"], (y[lit] - 1) * site.width + x[lit])
        self._light[y[lit], x[lit]] = _LAMP_RADIUS


def _streets(site: Site, zoning: Zoning, blocks: Numbers) -> Grid:
    """A street around each block, or in parkland a path along it."""
    surface = np.zeros((site.height, site.width), np.uint8)
    for block in blocks.tolist():
        character = zoning.characters[zoning.district[block]]
        left, top = int(site.left[block]), int(site.top[block])
        right, bottom = left + int(site.frontage[block]), top + BLOCK_DEPTH
        rows = slice(top - STREET_WIDTH, bottom + STREET_WIDTH)
        around = surface[rows, left - STREET_WIDTH : right + STREET_WIDTH]
        if character is PARKLAND:
            path = around[-2 if site.row[block] % 2 else 1]
            path[path == Surface.GRASS.value] = Surface.PATH
        else:
            around[:] = Surface.ROAD
            surface[top:bottom, left:right] = Surface.YARD if character.paved else Surface.GRASS
    return surface


def _main_roads(site: Site, surface: Grid) -> None:
    across = [surface[top : top + MAIN_ROAD_WIDTH] for top in site.street_top[site.beats == 0].tolist()]
    down = [surface[:, left : left + MAIN_ROAD_WIDTH].T for left in site.avenue_left.tolist()]
    for road in across + down:
        road[:] = Surface.PAVEMENT
    for roads, line in ((across, Surface.LINE_ACROSS), (down, Surface.LINE_DOWN)):
        for road in roads:
            crossing = road[0] != Surface.PAVEMENT.value
            road[1:-1] = Surface.TARMAC
            road[MAIN_ROAD_WIDTH // 2, ~crossing] = line


def _river(site: Site, surface: Grid) -> None:
    """With a towpath on each bank, which joins the streets that end there to the bridges."""
    x, left, right = np.arange(site.width), site.river_left[:, None], site.river_right[:, None]
    water = (x >= left) & (x < right)
    bank = (x >= left - 3) & (x < right + 3)
    bridged = np.isin(site.beats, _BRIDGE_BEATS)
    spans = list(zip(site.street_top[bridged].tolist(), site.street_width[bridged].tolist(), strict=True))
    kept = [surface[top : top + width].copy() for top, width in spans]
    surface[bank] = Surface.PATH
    surface[water] = Surface.WATER
    for (top, width), street in zip(spans, kept, strict=True):
        rows = slice(top, top + width)
        span = slice(int(left[rows].min()), int(right[rows].max()))
        surface[rows] = np.where(street == Surface.GRASS.value, surface[rows], street)
        surface[rows, span] = Surface.DECK
        surface[top, span], surface[top + width - 1, span] = Surface.DECK_NORTH, Surface.DECK_SOUTH


def _paint(surface: Grid, rng: np.random.Generator) -> tuple[Grid, NDArray[np.int32]]:
    """Each surface has 16 looks: one for each set of sides on which it ends, or for grass, at random."""
    lots = catalogue().lots
    ends = ["".join(side for bit, side in enumerate("nesw") if look >> bit & 1) for look in range(16)]
    table = [
        lots[f"grass_{look % 4 if look else 4}"]
        if kind == Surface.GRASS
        else lots.get(f"{kind.name.lower()}_{ends[look]}") or lots[kind.name.lower()]
        for kind in Surface
        for look in range(16)
    ]
    look = rng.integers(0, 16, surface.shape, np.uint8)
    made = (surface >= Surface.PATH.value) & (surface != Surface.WATER.value)
    look[surface != Surface.GRASS.value] = 0
    for own, joins in ((made, made), (surface == Surface.WATER.value, surface >= Surface.WATER.value)):
        gap = ~np.pad(joins, 1, mode="edge")
        for bit, beside in enumerate((gap[:-2, 1:-1], gap[1:-1, 2:], gap[2:, 1:-1], gap[1:-1, :-2])):
            look |= (own & beside).view(np.uint8) << bit
    look += surface * 16
    ground = np.array([lot.ground[0, 0] for lot in table], np.uint8)
    return ground[look], np.array([lot.art["ground"][0, 0] for lot in table], np.int32)[look]
