"""What the town holds for someone who has yet to move in."""

import numpy as np

from citysim_app.world.core.arrays import NOTHING
from citysim_app.world.economy import placements
from citysim_app.world.founding import settling
from citysim_app.world.residents import looks
from citysim_app.world.state.world import World


def openings(world: World) -> dict[str, list[int]]:
    """For each job that the town has, the workplaces with room for one more."""
    has_room = placements.room(world) > 0
    return {
        title: np.flatnonzero(has_room & (placements.job_by_place(world, title) != NOTHING)).tolist()
        for title in placements.titles(world)
    }


def suggested_looks(world: World, turn: int, name: str, age: int, female: bool | None) -> dict[str, str]:
    """For the next household's person of that turn, from 0."""
    who = np.array([world.population + turn])
    if female is None:
        female = bool(settling.usual_sexes().get(name.partition(" ")[0], world.draw("sex", who)[0] % 2 == 0))
    family = np.array([world.population])
    return looks.in_words(looks.natural(world, who, np.array([age]), np.array([female]), family)[0])
