"""An event whose news would be false does not happen."""

import pytest

from citysim_app.errors import CitySimError
from citysim_app.world.commands import StartEvent
from citysim_app.world.economy import jobs
from citysim_app.world.space import places
from tests.helpers import staff_of


def test_no_coach_of_newcomers_comes_to_a_full_town(town):
    town.places.beds[:] = town.places.members * (town.places.beds > 0)
    with pytest.raises(CitySimError, match="No bed is free"):
        StartEvent(kind="newcomers").apply(town)
    assert len(town.stories) == 0


def test_a_firm_with_no_staff_lays_nobody_off_and_its_strike_has_not_followed_them(town):
    staff = staff_of(town, firm := places.find(town, "workshop"))
    town.careers.striking_until_tick[staff] = town.routines.off_until_tick[staff] = 2000
    jobs.dismiss(town, staff)
    assert (town.careers.striking_until_tick[staff].max(), town.routines.off_until_tick[staff].max()) == (
        0,
        0,
    )
    with pytest.raises(CitySimError, match="no staff to lay off"):
        StartEvent(kind="layoffs", place=firm).apply(town)
