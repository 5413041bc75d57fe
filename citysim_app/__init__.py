"""CitySim: a tile city whose residents think with a local language model."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from citysim_app.engine.city import City
    from citysim_app.engine.thinking import Thinking
    from citysim_app.errors import CitySimError
    from citysim_app.lab.experiment.api import Experiment
    from citysim_app.lab.survey.api import Survey
    from citysim_app.scenarios import Choices, Scenario, Stage

__all__ = ["Choices", "City", "CitySimError", "Experiment", "Scenario", "Stage", "Survey", "Thinking"]
# They load on first use, so that `citysim --help` does not wait for numpy and numba.
_HOMES = {
    "Choices": "scenarios",
    "City": "engine.city",
    "CitySimError": "errors",
    "Experiment": "lab.experiment.api",
    "Scenario": "scenarios",
    "Stage": "scenarios",
    "Survey": "lab.survey.api",
    "Thinking": "engine.thinking",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
