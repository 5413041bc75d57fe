"""The files about a world's scenario. Without one, they have only their headers."""

from citysim_app.engine.city import City
from citysim_app.lab.export.rows import Rows, from_columns
from citysim_app.scenarios import Reading, Stage
from citysim_app.world.views import staged


def readings(city: City) -> Rows:
    yield Reading._fields
    yield from Stage(city).results()


def variables(city: City) -> Rows:
    stage, names = Stage(city), staged.variable_names(city.world)
    who = city.world.living[: None if len(names) else 0]
    return from_columns(id=who, **{name: stage.get(name)[who] for name in names})
