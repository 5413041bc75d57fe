"""Checks on what comes from outside: text, and the ids of residents, places and stories."""

from citysim_app.errors import CitySimError
from citysim_app.text import one_line
from citysim_app.world.state.world import World

LONGEST_TEXT = 400


def clean_text(text: str) -> str:
    """One line of printable text. Bytes that a terminal could not decode are dropped with the rest."""
    line = one_line(text)
    if not line:
        raise CitySimError("The text is empty. Write a sentence or two.")
    if len(line) > LONGEST_TEXT:
        raise CitySimError(f"The text has {len(line)} characters. Shorten it to {LONGEST_TEXT} or fewer.")
    return line


def check_resident(world: World, resident: int) -> None:
    if not 0 <= resident < world.population:
        raise CitySimError(f"There is no resident {resident}. They are numbered 0 to {world.population - 1}.")


def check_present(world: World, resident: int) -> None:
    check_resident(world, resident)
    if not world.people.present[resident]:
        fate = "died" if world.kin.died[resident] else "left town"
        raise CitySimError(f"Resident {resident} has {fate}. Choose someone else, or rewind.")


def check_place(world: World, place: int) -> None:
    if not 0 <= place < len(world.places):
        raise CitySimError(f"There is no place {place}. They are numbered 0 to {len(world.places) - 1}.")


def check_story(world: World, story: int) -> None:
    if not 0 <= story < len(world.stories):
        raise CitySimError(
            f"There is no story {story}. This world has {len(world.stories)}, numbered from 0."
        )
