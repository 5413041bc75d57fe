"""Nobody need go to work or school."""

import numpy as np

from citysim_app.world.core import clock
from citysim_app.world.core.arrays import NOWHERE
from citysim_app.world.core.clock import DAY, HOUR
from citysim_app.world.daily import free_time
from citysim_app.world.effects import parts
from citysim_app.world.residents import mood
from citysim_app.world.rules.effect import Effect
from citysim_app.world.state.cast import Cast
from citysim_app.world.state.world import World
from citysim_app.world.town import effects
from citysim_app.world.town.effect_kind import Kind, Terms, register

# Between the last shift of one day and the first of the next.
DAY_ENDS_MINUTE = 4 * HOUR


def _complete(world: World, effect: Effect) -> Effect:
    start = (effect.tick or world.tick) + 8 * HOUR
    return parts.with_usual(effect, minutes=8 * HOUR + (DAY_ENDS_MINUTE - clock.minute_of_day(start)) % DAY)


def _act(world: World, cast: Cast, terms: Terms) -> None:
    there = np.isin(world.routines.workplace, effects.places_of(world, terms)) | (terms.place == NOWHERE)
    excused = cast.one if len(cast) else np.flatnonzero(there & world.people.present)
    free_time.take_off(world, excused, terms.end_tick)
    mood.feel(world, excused, "looking_forward")


register(
    Kind(
        "holiday",
        _act,
        of="world",
        label="Holiday",
        words=lambda names: (
            f"Time off for {names.resident or (f'those at {names.where}' if names.where else 'everyone')}"
        ),
        takes="resident place place_kind minutes",
        complete=_complete,
    )
)
