import pytest

from citysim_app.minds.prompts import templates
from citysim_app.minds.running.context import PLAIN, Context


@pytest.fixture
def context(world):
    return Context(world, templates.load(), PLAIN)
