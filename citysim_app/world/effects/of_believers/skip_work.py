"""Believers may stay away from work, and keep their children from school."""

import numpy as np

from citysim_app.world.core.arrays import Array
from citysim_app.world.core.clock import HOUR
from citysim_app.world.daily import free_time
from citysim_app.world.social import heeding
from citysim_app.world.state.cast import Cast
from citysim_app.world.state.world import World
from citysim_app.world.town import effects
from citysim_app.world.town.effect_kind import Kind, Terms, register


def _concerned(world: World, cast: Cast, terms: Terms) -> Array:
    who = heeding.with_households(world, cast.one, only_children=True)
    return who[np.isin(world.routines.workplace[who], effects.places_of(world, terms))]


register(
    Kind(
        "skip_work",
        lambda world, cast, terms: free_time.take_off(world, _concerned(world, cast, terms), terms.end_tick),
        of="believers",
        label="Skip work",
        words=lambda names: f"Believers may stay away from {names.where or 'work and school'}",
        takes="place place_kind minutes",
        minutes=20 * HOUR,
        undo=lambda world, cast, terms: free_time.resume(
            world, _concerned(world, cast, terms), terms.end_tick
        ),
        decision=heeding.decision(
            "skip_work", ("take the day off", "go to work anyway"), keen="anxious", loath="diligent", odds=250
        ),
        done="chose to stay away",
    )
)
