"""Runs a scratch world, so that numba compiles its kernels at set-up and not in the first frames."""

import contextlib
import tempfile
from pathlib import Path

from citysim_app.engine.city import City
from citysim_app.engine.thinking import run
from citysim_app.errors import CitySimError
from citysim_app.world.commands import CoinExpression, Effect
from citysim_app.world.core import clock

# Enough for people to meet. A kernel takes as long to compile for any number.
RESIDENTS = 30
MINUTES_BETWEEN_EVENTS = 30


def warm_up() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        City.create(Path(folder) / "scratch.city", residents=RESIDENTS) as city,
    ):
        city.do(CoinExpression(resident=0, text="ahoy"))
        city.tell_news("The cafe has cake.", effects=[Effect(kind="visit", place_kind="cafe")])
        run(city, 3 * clock.HOUR)
        for kind in city.world.rules.events:
            # An earlier event may have shut the place that this one needs.
            with contextlib.suppress(CitySimError):
                city.start_event(kind.key)
            run(city, MINUTES_BETWEEN_EVENTS)
        # The night's accounts, and the morning after them.
        run(city, max(clock.DAY + 3 * clock.HOUR - city.tick, 0))


if __name__ == "__main__":
    warm_up()
