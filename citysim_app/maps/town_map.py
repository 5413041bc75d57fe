"""A map that a city can live on."""

from dataclasses import dataclass

from citysim_app.maps.scenery import Scenery
from citysim_app.world.core.layout import Layout


@dataclass(frozen=True)
class District:
    name: str
    character: str  # centre, flats, suburb, industry or parkland
    x: int  # the tile in its middle
    y: int


@dataclass(frozen=True)
class TownMap:
    layout: Layout
    scenery: Scenery
    districts: tuple[District, ...] = ()
