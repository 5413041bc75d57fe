"""The people, constants and map of a new world."""

from collections.abc import Mapping
from pathlib import Path

from citysim_app import maps, paths
from citysim_app.engine import machine
from citysim_app.engine.people import read_people
from citysim_app.engine.stored_world import StrPath
from citysim_app.errors import CitySimError
from citysim_app.world.founding import new_world, settling
from citysim_app.world.founding.lodging import NoRoomError
from citysim_app.world.founding.roster import Roster
from citysim_app.world.rules.constants import Constants
from citysim_app.world.state.world import World

DEFAULT_RESIDENTS = 100
DEFAULT_INTRIGUES = 33


def people_for(
    residents: int | None, people_file: StrPath | None, codebook: StrPath | None
) -> tuple[int | Roster, list[str], list[str]]:
    """A number to generate, or a file's people with the summary and the notices from reading it."""
    if people_file is None:
        if codebook is not None:
            raise CitySimError("A codebook describes a people file. Name that file too.")
        return DEFAULT_RESIDENTS if residents is None else residents, [], []
    read = read_people(Path(people_file), None if codebook is None else Path(codebook))
    if residents not in (None, read.roster.count):
        raise CitySimError(
            f"{people_file} has {read.roster.count:,} people, not {residents:,}. Each row becomes one "
            "resident, so leave the number of residents out."
        )
    return read.roster, read.summary, read.notices


def constants_for(
    people: int | Roster, seed: int, map_file: StrPath | None, constants: Mapping[str, object]
) -> Constants:
    count = people.count if isinstance(people, Roster) else people
    machine.check_population(count, new_world.MOST_RESIDENTS)
    new_world.check_size_and_seed(count, seed)
    # Strangers who came for the jobs would dilute a sample.
    own = {"drawn_to_town_percent": 0} if isinstance(people, Roster) else {}
    if isinstance(people, int) and map_file is None and count <= DEFAULT_RESIDENTS:
        own["intrigues"] = min(DEFAULT_INTRIGUES, count // 3)
    return new_world.usual_constants(count).changed({**own, **constants})


def found(
    people: int | Roster, seed: int, constants: Constants, map_file: StrPath | None
) -> tuple[maps.TownMap, World]:
    count = people.count if isinstance(people, Roster) else people
    size = (
        min(settling.town_size(people, seed), new_world.MOST_RESIDENTS)
        if isinstance(people, Roster)
        else count
    )
    while True:
        if map_file is None and size > DEFAULT_RESIDENTS:
            town = maps.grid_city(size, seed)
        else:
            town = maps.read_map(Path(map_file or paths.DEFAULT_MAP))
            machine.check_memory(count, town.layout.ground.size)
        try:
            return town, new_world.found(town.layout, people, seed, constants)
        except NoRoomError:
            # Households are not split, so they leave beds empty.
            if map_file is not None or size == new_world.MOST_RESIDENTS:
                raise
            size = min(max(size, DEFAULT_RESIDENTS) * 5 // 4, new_world.MOST_RESIDENTS)
