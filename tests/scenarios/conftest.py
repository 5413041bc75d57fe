import itertools
import shutil

import pytest

from citysim_app import City, CitySimError, Scenario, Stage


@pytest.fixture(scope="session")
def founded(tmp_path_factory):
    path = tmp_path_factory.mktemp("scenarios") / "town.city"
    City.create(path, residents=40).close()
    return path


@pytest.fixture
def staged(founded, tmp_path):
    """A stage on a town of 40 in which that TOML has begun."""
    cities, numbers = [], itertools.count()

    def staged(text="", parameters=None, script=None, thinking=None):
        cities.append(city := City.open(shutil.copy(founded, tmp_path / f"{next(numbers)}.city")))
        Scenario(text, parameters, script=script, file="s.toml").begin(city)
        return Stage(city, thinking, script)

    yield staged
    for city in cities:
        city.close(save=False)


@pytest.fixture
def complaint(founded, tmp_path):
    """Why that TOML is refused, which leaves the world as it was."""
    with City.open(shutil.copy(founded, tmp_path / "refusing.city")) as city:
        before = city.state_hash

        def complaint(text, parameters=None):
            with pytest.raises(CitySimError) as refusal:
                Scenario(text, parameters, file="s.toml").begin(city)
            assert city.state_hash == before
            return str(refusal.value)

        yield complaint
