import pytest

from citysim_app.minds import frames
from citysim_app.minds.context import PLAIN, Context


@pytest.fixture
def context(world):
    return Context(world, frames.load(), PLAIN)
