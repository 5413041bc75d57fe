"""An instinct from a model's practice answers, for runs that are too long for the model itself."""

from collections.abc import Callable

from citysim_app.engine.city import City
from citysim_app.engine.settings import Budget, Settings
from citysim_app.engine.thinking import Thinking, run
from citysim_app.errors import CitySimError
from citysim_app.world.commands import FitInstinct


def practice_only(settings: Settings, lessons_an_hour: int) -> Settings:
    budget = dict.fromkeys(Budget.model_fields, 0) | {"practice": lessons_an_hour}
    return settings.model_copy(update={"budget": Budget(**budget)})


def teach(
    city: City, thinking: Thinking, minutes: int, should_go_on: Callable[[], bool] = lambda: True
) -> list[FitInstinct]:
    """The latest policy of each decision kind that had lessons enough in that time."""
    run(city, minutes, thinking, should_go_on)
    if not thinking.ready:
        raise CitySimError(
            f"The model is not answering: {thinking.status.message}. Choose another with --model, or none."
        )
    log = (command for commands in city.commands().values() for command in commands)
    return list({command.kind: command for command in log if isinstance(command, FitInstinct)}.values())
