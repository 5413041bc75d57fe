import os
import shutil
import signal

import pytest
from hypothesis import HealthCheck, settings

from citysim_app import maps, paths
from citysim_app.engine.city import City
from citysim_app.engine.settings import Settings
from citysim_app.world.founding import new_world
from tests.helpers import town_of

# The real model is fetched once, into the user's own store; nothing else of theirs is touched.
os.environ["CITYSIM_MODELS"] = str(paths.models_folder())

# A run in the background inherits an ignored Ctrl-C.
signal.signal(signal.SIGINT, signal.default_int_handler)
if "PYTEST_XDIST_WORKER" in os.environ:
    # Two threads of a model wait for each other while the other worker has a core, which is slower than one.
    Settings.model_threads = lambda settings, beside_a_window: settings.threads or 1

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("CITYSIM_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def town_layout():
    return maps.read_map(paths.DEFAULT_MAP).layout


@pytest.fixture
def world(town_layout):
    return new_world.found(town_layout, 100, seed=1)


@pytest.fixture
def town(town_layout):
    return town_of(town_layout)


@pytest.fixture
def city(tmp_path):
    with City.create(tmp_path / "town.city") as city:
        yield city


@pytest.fixture
def first_day(tmp_path):
    """The example world, whose log holds a day of a real model's answers."""
    with City.open(shutil.copy(paths.ASSETS.parent / "saves" / "first-day.city", tmp_path)) as city:
        yield city
