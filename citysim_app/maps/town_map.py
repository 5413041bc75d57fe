"""A map that a city can live on."""

from dataclasses import dataclass

from citysim_app.maps.scenery import Scenery
from citysim_app.world.layout import Layout


@dataclass(frozen=True)
class TownMap:
    layout: Layout
    scenery: Scenery
