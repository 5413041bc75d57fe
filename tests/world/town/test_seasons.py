import itertools

import numpy as np
import pytest

from citysim_app.world.commands import Configure
from citysim_app.world.core import clock
from citysim_app.world.money import prices
from citysim_app.world.space import places
from citysim_app.world.town import seasons
from citysim_app.world.views.town import Town


def days(world, count):
    """Whose birthday each of the next days is."""
    for _ in range(count):
        world.tick += clock.DAY
        yield seasons.advance(world)


@pytest.mark.parametrize("length", [1, 2, 7, 112, 365])
def test_everyone_has_one_birthday_in_a_year_of_any_length(town, length):
    Configure(constants={"days_per_year": length}).apply(town)
    assert sorted(np.concatenate(list(days(town, length)))) == town.living.tolist()
    assert Town(town).year == 2


def test_seasons_come_in_turn_each_with_its_own_weather(town):
    Configure(constants={"days_per_year": 200}).apply(town)
    year = [(Town(town).season, Town(town).weather) for _ in days(town, 199)]
    spells = [(key, len(list(group))) for key, group in itertools.groupby(season for season, _ in year)]
    assert spells == [("summer", 49), ("autumn", 50), ("winter", 50), ("spring", 50)]
    assert set(year) == {(season.key, weather) for season in town.rules.seasons for weather in season.weather}


def test_a_new_year_length_keeps_the_date(town):
    Configure(constants={"days_per_year": 8}).apply(town)
    list(days(town, 4))
    Configure(constants={"days_per_year": 4}).apply(town)
    assert Town(town).season == "winter"
    assert [Town(town).season for _ in days(town, 2)] == ["spring", "summer"]


def test_winter_has_shorter_days_and_dearer_food_than_autumn(town):
    market, seen = places.of_kind(town, "market")[:1], {}
    for number, season in enumerate(town.rules.seasons):
        town.town.year_phase[0] = clock.PHASES * (2 * number + 1) // 8
        assert seasons.daylight(town) == (season.sunrise, season.sunset)
        at_noon, at_six = (
            seasons.outdoors_percent(90, *seasons.daylight(town), hour * clock.HOUR) for hour in (12, 18)
        )
        seen[season.key] = prices.supplies_cents(town, market)[0], at_six < at_noon
    assert seen["winter"][0] > seen["autumn"][0]
    assert [key for key, (_, dark) in seen.items() if dark] == ["winter"]
