"""Models at work for a city: their answers come back as commands."""

from citysim_app.engine.thinking.headless import run
from citysim_app.engine.thinking.requests import Thinking

__all__ = ["Thinking", "run"]
