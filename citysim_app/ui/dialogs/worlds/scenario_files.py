"""Opening a scenario's file. One in Python is a program, so the player is asked before it is run."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from citysim_app.errors import CitySimError
from citysim_app.scenarios import Scenario
from citysim_app.scenarios.desk import plans_of
from citysim_app.ui.desk import Desk
from citysim_app.ui.dialogs.base import Confirm


def choose(desk: Desk, suffixes: tuple[str, ...], then: Callable[[Path, Scenario], object]) -> None:
    def load(path: Path) -> None:
        then(path, Scenario.load(path))

    def ask_first(path: Path) -> None:
        if path.suffix.lower() != ".py":
            load(path)
            return
        text = f"{path.name} is a program, and can do anything that you can. Run it only if you trust it."
        ask = partial(Confirm, title="Run this file?", text=text, verb="Run it", refusal="Do not")
        desk.open_over(partial(ask, then=partial(load, path)))

    desk.choose_file("A scenario file", suffixes, ask_first)


def give_script(desk: Desk) -> None:
    """A world never holds code, so its scenario's script is named again in each launch."""
    wanted = [plan.spec.name for plan in plans_of(desk.play.world) if plan.script == "own"]
    if not wanted:
        raise CitySimError("This world has no scenario with a script of your own, and so needs none.")

    def check(path: Path, scenario: Scenario) -> None:
        if scenario.name not in wanted or not scenario.script:
            raise CitySimError(f"{path.name} has no script for {' or '.join(wanted)}. Choose its own file.")
        desk.play.tell(f"{scenario.title} has its script again.")

    choose(desk, (".py",), check)
