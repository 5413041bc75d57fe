"""Plans a large city: a site, its districts, their buildings, and a name for every place."""

import numpy as np

from citysim_app.maps.city.builder import Building, build
from citysim_app.maps.city.districts import PARKLAND, Zoning, zone
from citysim_app.maps.city.landscape import Landscape
from citysim_app.maps.city.site import Site, survey
from citysim_app.maps.grid.streets import street_names
from citysim_app.maps.names import kind_title, numbered_apart
from citysim_app.maps.town_map import TownMap
from citysim_app.world.core.layout import Layout, PlacePlan

_LEAST_TILES_PER_RESIDENT = 11.5
_MOST_BUILT_UP = 0.93  # of the site; the rest is countryside
_GROWTH = 1.03
_TILES_PER_HOUSE_NUMBER = 5


def district_city(residents: int, rng: np.random.Generator) -> TownMap:
    tiles = residents * _LEAST_TILES_PER_RESIDENT
    while True:
        site = survey(tiles, rng)
        zoning = zone(site, residents, rng)
        needed = np.searchsorted(np.cumsum(zoning.residents(site)[zoning.inner_first]), residents) + 1
        blocks = zoning.inner_first[:needed]
        if needed <= _MOST_BUILT_UP * len(site.row) and (
            buildings := build(site, zoning, blocks, residents, rng)
        ):
            break
        tiles *= _GROWTH
    parkland = blocks[[zoning.characters[district] is PARKLAND for district in zoning.district[blocks]]]
    used = np.union1d(parkland, [building.block for building in buildings])
    land = Landscape(site, zoning, used, buildings, rng)
    layout = Layout(land.ground, land.uses, _places(site, zoning, buildings, rng))
    return TownMap(layout, land.scenery(), zoning.districts(site, used))


def _places(
    site: Site, zoning: Zoning, buildings: list[Building], rng: np.random.Generator
) -> tuple[PlacePlan, ...]:
    """Services first, as in "Millford Cafe 2", then homes, as in "12 Elm Street, Millford"."""
    streets = street_names(len(site.street_top), rng)
    districts, rows = [zoning.names[number] for number in zoning.district.tolist()], site.row.tolist()
    buildings = sorted(buildings, key=lambda building: building.lot.kind == "home")
    names = []
    for lot, x, _, block in buildings:
        if lot.kind == "home":
            faces_south = int(not lot.ground[-1].all())
            # Odd numbers on the street's north side, even on its south.
            number = x // _TILES_PER_HOUSE_NUMBER * 2 + 2 - faces_south
            names.append(f"{number} {streets[rows[block] + faces_south]}, {districts[block]}")
        else:
            names.append(f"{districts[block]} {kind_title(lot.kind)}")
    return tuple(
        PlacePlan(name, lot.kind, x, y, lot.width, len(lot.ground), lot.capacity, lot.jobs)
        for name, (lot, x, y, _) in zip(numbered_apart(names), buildings, strict=True)
    )
