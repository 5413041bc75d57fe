"""The generated map for any population."""

import numpy as np

from citysim_app.errors import CitySimError
from citysim_app.maps import limits
from citysim_app.maps.city.planner import district_city
from citysim_app.maps.grid.city import plain_grid
from citysim_app.maps.town_map import TownMap

LARGEST_PLAIN_GRID = 2000


def grid_city(residents: int, seed: int) -> TownMap:
    """Beds, jobs and services for this many people. The same seed gives the same city."""
    if not 1 <= residents <= limits.MAX_RESIDENTS:
        raise CitySimError(
            f"Cannot generate a city of {residents:,} residents. Choose from 1 to {limits.MAX_RESIDENTS:,}."
        )
    lay_out = plain_grid if residents <= LARGEST_PLAIN_GRID else district_city
    return lay_out(residents, np.random.default_rng(seed % 2**64))
