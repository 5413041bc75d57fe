"""Runs a scratch world, so that numba compiles its kernels at set-up and not in the first frames."""

import tempfile
from pathlib import Path

from citysim_app.engine.city import City
from citysim_app.engine.thinking import run
from citysim_app.world.commands import Appraise


def warm_up() -> None:
    with tempfile.TemporaryDirectory() as folder, City.create(Path(folder) / "scratch.city") as city:
        run(city, 180)
        city.do(Appraise(story=city.tell_news("The cafe has cake."), topic=0, pull=100))
        for kind in city.world.rules.events:
            city.start_event(kind.key)
            run(city, 30)


if __name__ == "__main__":
    warm_up()
