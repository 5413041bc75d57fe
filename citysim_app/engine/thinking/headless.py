"""Runs a city without a window, on a clock that waits for the models."""

from collections.abc import Callable

from citysim_app.engine.city import City
from citysim_app.engine.model_watch import ModelFailedError
from citysim_app.engine.thinking.models import WAIT_SECONDS
from citysim_app.engine.thinking.requests import Thinking
from citysim_app.errors import CitySimError
from citysim_app.world.core.clock import LAST_TICK, date_text


def run(
    city: City,
    minutes: int,
    thinking: Thinking | None = None,
    should_go_on: Callable[[], bool] = lambda: True,
    step: Callable[[], None] | None = None,
) -> None:
    """Run headless, waiting for the model's budget, so that results do not depend on the machine's speed.

    No minute is played without the model. If it fails, the world is saved and ModelFailedError is raised.
    """
    if not 0 <= minutes <= LAST_TICK - city.tick:
        raise CitySimError(f"Cannot run for {minutes} minutes. Choose 0 to {LAST_TICK - city.tick}.")
    first, end = city.tick, city.tick + minutes
    try:
        while city.tick < end and should_go_on():
            if thinking and not thinking.is_at_hand():
                continue
            if thinking and not thinking.caught_up(city):
                thinking.collect(city, wait_seconds=WAIT_SECONDS)
            else:
                (step or city.step)()
    except ModelFailedError as error:
        if city.tick == first:
            raise error.before_any_play() from None
        city.save()
        kept = f"The {city.tick - first} minutes played with it are saved, up to {date_text(city.tick)}."
        raise ModelFailedError(error.cause, f"{kept} Put that right and run again to go on.") from None
    city.save()
