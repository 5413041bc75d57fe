"""Opening a scenario's file. One in Python is a program, so the player is asked before it is run."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from citysim_app.errors import CitySimError
from citysim_app.scenarios import Scenario
from citysim_app.scenarios.context import plans_of
from citysim_app.ui.dialogs.file_chooser import choose_file
from citysim_app.ui.host.dialog import Confirm
from citysim_app.ui.host.interface import Interface


def choose(interface: Interface, suffixes: tuple[str, ...], then: Callable[[Path, Scenario], object]) -> None:
    def load(path: Path) -> None:
        then(path, Scenario.load(path))

    def ask_first(path: Path) -> None:
        if path.suffix.lower() != ".py":
            load(path)
            return
        text = f"{path.name} is a program, and can do anything that you can. Run it only if you trust it."
        ask = partial(Confirm, title="Run this file?", text=text, verbs=("Run it", "Do not"))
        interface.open_over(partial(ask, then=partial(load, path)))

    choose_file(interface, "A scenario file", suffixes, ask_first)


def give_script(interface: Interface) -> None:
    """A world never holds code, so its scenario's script is named again in each launch."""
    wanted = [plan.spec.name for plan in plans_of(interface.play.world) if plan.script == "own"]
    if not wanted:
        raise CitySimError("This world has no scenario with a script of your own, and so needs none.")

    def check(path: Path, scenario: Scenario) -> None:
        if scenario.name not in wanted or not scenario.script:
            raise CitySimError(f"{path.name} has no script for {' or '.join(wanted)}. Choose its own file.")
        interface.play.tell(f"{scenario.title} has its script again.")

    choose(interface, (".py",), check)
