"""Lays neighbourhoods out on a grid of streets."""

from dataclasses import replace
from math import ceil, sqrt

import numpy as np
from numpy.typing import NDArray

from citysim_app.maps.grid import lots
from citysim_app.maps.grid.lots import BLOCK_DEPTH, BLOCK_WIDTH, HOME_SIDE, LAMP_SPACING
from citysim_app.maps.grid.neighbourhood import MOST_RESIDENTS, Block, plan_blocks
from citysim_app.maps.grid.patches import GROUND_OF, USE_OF, Patch, scenery_of
from citysim_app.maps.grid.streets import street_names
from citysim_app.maps.names import kind_title, numbered_apart
from citysim_app.maps.town_map import TownMap
from citysim_app.world.core.layout import Layout, PlacePlan

STREET_WIDTH = 3
_PITCH_X, _PITCH_Y = BLOCK_WIDTH + STREET_WIDTH, BLOCK_DEPTH + STREET_WIDTH
_BAND_COLUMNS = 3  # makes a full neighbourhood about 130 by 80 tiles


def plain_grid(residents: int, rng: np.random.Generator) -> TownMap:
    count = ceil(residents / MOST_RESIDENTS)
    neighbourhoods = [
        plan_blocks((residents + index) // count, index - count // 2, rng) for index in range(count)
    ]
    blocks = sum(len(neighbourhood) for neighbourhood in neighbourhoods)
    columns = max(1, round(sqrt(blocks * _PITCH_Y / _PITCH_X)))
    rows = ceil(blocks / columns)
    site = _Site(columns, rows, rng)
    free = _winding_order(columns, rows)
    for neighbourhood in neighbourhoods:
        taken, free = free[: len(neighbourhood)], free[len(neighbourhood) :]
        for block, (column, row) in zip(neighbourhood, _centre_first(taken).tolist(), strict=True):
            site.build(block, column, row)
    for column, row in free.tolist():
        site.build(Block(), column, row)
    return site.town()


def _winding_order(columns: int, rows: int) -> NDArray[np.int64]:
    """Every (column, row), down one band of columns and up the next, so that any stretch is compact."""
    bands = np.array_split(np.arange(columns), ceil(columns / _BAND_COLUMNS))
    return np.array(
        [
            (column, row)
            for index, band in enumerate(bands)
            for row in range(rows)[:: -1 if index % 2 else 1]
            for column in band
        ]
    )


def _centre_first(slots: NDArray[np.int64]) -> NDArray[np.int64]:
    walk = np.abs(slots * len(slots) - slots.sum(axis=0)) @ (_PITCH_X, _PITCH_Y)
    return slots[np.argsort(walk, kind="stable")]


class _Site:
    def __init__(self, columns: int, rows: int, rng: np.random.Generator) -> None:
        shape = (rows * _PITCH_Y + STREET_WIDTH, columns * _PITCH_X + STREET_WIDTH)
        self._patches = np.full(shape, Patch.ROAD, np.uint8)
        self._streets = street_names(rows + 1, rng)
        self._rng = rng
        self._homes: list[PlacePlan] = []
        self._services: list[PlacePlan] = []

    def build(self, block: Block, column: int, row: int) -> None:
        left, top = column * _PITCH_X + STREET_WIDTH, row * _PITCH_Y + STREET_WIDTH
        land = self._patches[top : top + BLOCK_DEPTH, left : left + BLOCK_WIDTH]
        land[:] = lots.woodland(self._rng)
        x = 0
        for lot in block.services:
            land[:, x : x + lot.width] = lot.patches
            name = f"{self._streets[row + 1]} {kind_title(lot.kind)}"
            self._services.append(
                PlacePlan(name, lot.kind, left + x, top, lot.width, BLOCK_DEPTH, lot.capacity, lot.jobs)
            )
            x += lot.width
        for index, beds in enumerate(block.home_beds):
            pair, faces_south = divmod(index, 2)
            home_x, home_y = x + pair * HOME_SIDE, faces_south * HOME_SIDE
            home = lots.home(beds)
            land[home_y : home_y + HOME_SIDE, home_x : home_x + HOME_SIDE] = (
                home[::-1] if faces_south else home
            )
            # Odd numbers on the street's north side, even on its south.
            number = (left + home_x) // HOME_SIDE * 2 + 2 - faces_south
            name = f"{number} {self._streets[row + faces_south]}"
            self._homes.append(PlacePlan(name, "home", left + home_x, top + home_y, HOME_SIDE, HOME_SIDE))
        _put_up_lamps(land)

    def town(self) -> TownMap:
        names = numbered_apart([place.name for place in self._services])
        services = [replace(place, name=name) for place, name in zip(self._services, names, strict=True)]
        layout = Layout(GROUND_OF[self._patches], USE_OF[self._patches], (*services, *self._homes))
        return TownMap(layout, scenery_of(self._patches))


def _put_up_lamps(land: NDArray[np.uint8]) -> None:
    """Along both street fronts, staggered; on the wall where there is one, so they take no land."""
    for front in (land[0, ::LAMP_SPACING], land[-1, LAMP_SPACING // 2 - 1 :: LAMP_SPACING]):
        front[front == Patch.WALL.value] = Patch.WALL_LAMP
        front[front == Patch.GRASS.value] = Patch.LAMP_POST
