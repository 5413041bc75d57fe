import shutil

import pytest

from citysim_app.engine.city import City
from citysim_app.history import blocks, changes, packing, series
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


@pytest.fixture
def small_blocks(monkeypatch):
    """Small arrays go the way of a city's."""
    monkeypatch.setattr(blocks, "CELLS", 1024)
    monkeypatch.setattr(blocks, "LEAST_BYTES_SHRUNK", 4000)
    monkeypatch.setattr(changes, "SMALL_BYTES", 500)
    monkeypatch.setattr(changes, "LARGE_STATE_BYTES", 0)
    monkeypatch.setattr(packing, "BLOB_WORTH_TWO_THREADS", 0)
    monkeypatch.setattr(series, "SAMPLE", (8, 64))
    packing._entry.cache_clear()
    yield
    packing._entry.cache_clear()
