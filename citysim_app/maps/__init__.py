"""Tiled files and the city generator, read into what a world needs."""

from citysim_app.maps.city.planner import grid_city
from citysim_app.maps.tiled.reader import MapReport, check_map, read_map
from citysim_app.maps.town_map import District, Scenery, TownMap

__all__ = ["District", "MapReport", "Scenery", "TownMap", "check_map", "grid_city", "read_map"]
