"""Plans a town or a city: a site, its districts, their buildings, and a name for every place."""

import numpy as np

from citysim_app.errors import CitySimError
from citysim_app.maps.city.builder import Building, build_city, build_town
from citysim_app.maps.city.districts import Zoning, zone
from citysim_app.maps.city.landscape import Landscape
from citysim_app.maps.city.site import Site, survey
from citysim_app.maps.limits import MAX_RESIDENTS
from citysim_app.maps.names import kind_title, numbered_apart, street_names
from citysim_app.maps.town_map import TownMap
from citysim_app.world.core.layout import Layout, PlacePlan

LARGEST_TOWN = 2000
_LEAST_TILES_PER_RESIDENT = 11.5
_TILES_FOR_A_TOWN = 8000  # besides: its river and its services come whole
_GROWTH = 1.03
_TILES_PER_HOUSE_NUMBER = 5


def grid_city(residents: int, seed: int) -> TownMap:
    """Beds, jobs and services for this many people. The same seed gives the same city."""
    if not 1 <= residents <= MAX_RESIDENTS:
        raise CitySimError(
            f"Cannot generate a city of {residents:,} residents. Choose from 1 to {MAX_RESIDENTS:,}."
        )
    rng, town = np.random.default_rng(seed % 2**64), residents <= LARGEST_TOWN
    tiles = residents * _LEAST_TILES_PER_RESIDENT + town * _TILES_FOR_A_TOWN
    while True:
        site = survey(tiles, rng, town=town)
        zoning = zone(site, residents, rng, town=town)
        if built := (build_town if town else build_city)(site, zoning, residents, rng):
            break
        tiles *= _GROWTH
    buildings, parkland = built
    used = np.unique([*parkland, *(building.block for building in buildings)])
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
