import shutil

import pytest

from citysim_app.engine.city import City
from tests.history.sample import make


@pytest.fixture(scope="session")
def sample_file(tmp_path_factory):
    return make(tmp_path_factory.mktemp("sample") / "sample.city")


@pytest.fixture
def sample(sample_file, tmp_path):
    """A small closed world with something in every table."""
    (tmp_path / "worlds").mkdir()
    return shutil.copyfile(sample_file, tmp_path / "worlds" / "sample.city")


@pytest.fixture
def village(tmp_path):
    with City.create(tmp_path / "village.city", residents=12) as city:
        yield city
