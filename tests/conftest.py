import copy
import functools
import gc
import os
import shutil
import signal

import pytest
from hypothesis import HealthCheck, settings

from citysim_app import maps, paths
from citysim_app.engine import readers
from citysim_app.engine.city import City
from citysim_app.engine.settings import Budget, Settings
from citysim_app.engine.thinking import Thinking
from citysim_app.llm import CHECKER, EMBEDDER, ENCODER
from citysim_app.world.founding import new_world
from tests.helpers import town_of

# The real model is fetched once, into the user's own store; nothing else of theirs is touched.
os.environ["CITYSIM_MODELS"] = str(paths.models_folder())

# Whether the user has stored `large` must not change which model a test gets.
readers.is_stored = lambda spec: False

# A run in the background inherits an ignored Ctrl-C.
signal.signal(signal.SIGINT, signal.default_int_handler)
if "PYTEST_XDIST_WORKER" in os.environ:
    # Two threads of a model wait for each other while the other worker has a core, which is slower than one.
    Settings.model_threads = lambda settings, beside_a_window: settings.threads or 1

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# Reading the default map is most of the work of making a small town, which hundreds of tests do.
read_afresh = maps.read_map
read_once = functools.cache(read_afresh)
maps.read_map = lambda path: (
    copy.deepcopy(read_once(path)) if path == paths.DEFAULT_MAP else read_afresh(path)
)


# These go first, so that neither worker is left with a long file at the end.
SLOWEST = {"test_real_model", "test_window", "test_tune", "test_town_life", "test_whole_game", "test_saves"}


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: item.path.stem not in SLOWEST)


def pytest_collection_finish():
    """What has been imported stays for good, and the garbage collector need not go through it again."""
    gc.freeze()
    gc.set_threshold(50_000)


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


@pytest.fixture(scope="session")
def loaded_tiny():
    settings = Settings()
    with Thinking("tiny", settings) as thinking:
        thinking.wait_until_settled()
        assert thinking.ready, thinking.status.message
        yield thinking, settings


@pytest.fixture
def budget(loaded_tiny):
    """The usual budget of `tiny`, for the test to change."""
    loaded_tiny[1].budget = Budget()
    return loaded_tiny[1].budget


@pytest.fixture
def tiny(loaded_tiny, budget):
    """The real model and the embedder, loaded once for all tests."""
    return loaded_tiny[0]


@pytest.fixture
def borrowed_models(tiny, monkeypatch):
    """Whatever would load `tiny` or the embedder gets those that are loaded, and cannot close them."""
    loaded = {tiny.spec: tiny.service, EMBEDDER: tiny._embedder, ENCODER: tiny._encoder()}
    loaded[CHECKER] = tiny._checker()
    monkeypatch.setattr(
        "citysim_app.engine.thinking.models.ModelService", lambda spec, **options: loaded[spec]
    )
    for service in loaded.values():
        monkeypatch.setattr(service, "close", lambda: None)


@pytest.fixture
def first_day(tmp_path):
    """The example world, whose log holds a day of a real model's answers."""
    with City.open(shutil.copy(paths.ASSETS.parent / "saves" / "first-day.city", tmp_path)) as city:
        yield city
