import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from citysim_app.maps.checks import main_area


def flood_fills(walkable):
    unseen = {(y, x) for y, x in np.argwhere(walkable).tolist()}
    while unseen:
        area = [min(unseen)]
        unseen.remove(area[0])
        for y, x in area:
            beside = {(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)} & unseen
            unseen -= beside
            area.extend(beside)
        yield area


@settings(derandomize=True, database=None, deadline=None)
@given(st.integers(1, 24), st.integers(1, 24), st.sampled_from([0, 0.4, 0.6, 0.7, 1]), st.integers(0, 1000))
def test_the_main_area_is_the_largest_flood_fill(height, width, density, seed):
    walkable = np.random.default_rng(seed).random((height, width)) < density
    found = {(y, x) for y, x in np.argwhere(main_area(walkable)).tolist()}
    assert found == set(max(flood_fills(walkable), key=len, default=[]))
