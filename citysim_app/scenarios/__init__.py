"""Scenario files, the controller that plays them, and the built-in scenarios."""

from citysim_app.scenarios.asking import Choices
from citysim_app.scenarios.measuring import Reading
from citysim_app.scenarios.scenario import Scenario
from citysim_app.scenarios.stage import Stage

__all__ = ["Choices", "Reading", "Scenario", "Stage"]
