"""Opening, making, copying and renaming worlds while one of them is being played."""

import secrets
from collections.abc import Callable
from functools import partial
from pathlib import Path

from citysim_app.engine import library
from citysim_app.engine.city import City
from citysim_app.errors import CitySimError
from citysim_app.scenarios import Scenario
from citysim_app.scenarios.context import plans_of
from citysim_app.ui.playing.play import SPEEDS, Play
from citysim_app.ui.playing.world_thread import LARGEST_TOWN, Job


def open_to_show(path: Path) -> City:
    """Refuses a world whose art cannot be drawn, before another is let go for it."""
    city = City.open(path)
    try:
        city.scenery()
    except CitySimError:
        city.close(save=False)
        raise
    return city


def any_seed() -> int:
    return secrets.randbelow(1_000_000)


def is_open(play: Play, path: Path) -> bool:
    return path.resolve() == play.city.path.resolve()


def _fetch(
    play: Play, doing: str, make: Callable[[], City], slow: bool, then: Callable[[City], object]
) -> None:
    play.city.save()
    play.prepare_aside(doing, make, then) if slow else then(make())


def load(play: Play, path: Path, then: Job = lambda: None) -> None:
    def arrive(city: City) -> None:
        play.change_city(city)
        play.paused = True
        play.tell(f"{city.recovery_note if city.recovered else f'Loaded {path.stem}.'} The clock is paused.")
        then()

    if is_open(play, path):
        then()
    else:
        slow = library.listing(path).residents > LARGEST_TOWN
        _fetch(play, f"Opening {path.stem}…", partial(open_to_show, path), slow, arrive)


def begin(play: Play, make: Callable[[], City], *, slow: bool = False, then: Job = lambda: None) -> None:
    def arrive(city: City) -> None:
        play.change_city(city)
        play.get_going()
        library.forget_thumbnail(city.path)
        then()
        has_scenario = bool(plans_of(city.world))
        # At any other speed, habit would settle a scenario's first questions before the model could.
        waits = has_scenario and play.thinking.service is not None
        play.speed = SPEEDS[-1] if waits else SPEEDS[0]
        hints = ["Town shows how its scenario is going."] * has_scenario
        hints += ["The clock waits for the model."] * waits
        play.tell(" ".join([f"Welcome to {city.path.stem}.", *hints, *city.notices]))

    _fetch(play, "Building the town…", make, slow, arrive)


def path_for_new(scenario: Scenario | None) -> Path:
    return library.unused_path(scenario.name.replace("-", " ").capitalize()[:50] if scenario else "Town")


def constants_for_new(scenario: Scenario | None = None) -> dict[str, str]:
    """A town to play in has a storyteller. A scenario gets only what it asks for."""
    return {} if scenario else {"storyteller": "calm"}


def new_town(play: Play, scenario: Scenario | None = None) -> None:
    make = partial((scenario or City).create, path_for_new(scenario), seed=any_seed())
    begin(play, partial(make, constants=constants_for_new(scenario)))


def copy(play: Play, path: Path, name: str) -> None:
    if is_open(play, path):
        play.city.save()
    play.tell(f"Copied {path.stem} as {library.copy(path, library.path_for(name)).stem}.")


def rename(play: Play, path: Path, name: str) -> None:
    new = path.with_name(library.path_for(name).name)
    if not is_open(play, path):
        library.rename(path, new)
        return
    library.check_renaming(path, new)
    play.city.save()
    # An open file cannot be renamed on Windows.
    play.let_go()
    try:
        path = library.rename(path, new)
    finally:
        play.change_city(City.open(path))
