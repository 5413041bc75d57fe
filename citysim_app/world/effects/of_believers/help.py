"""Believers may drop everything and lend a hand. At a fire, that is what puts it out."""

import numpy as np

from citysim_app.world.core.clock import HOUR
from citysim_app.world.daily import outings
from citysim_app.world.effects import parts
from citysim_app.world.residents.experiences import experience
from citysim_app.world.social import heeding
from citysim_app.world.state.cast import Cast
from citysim_app.world.state.world import World
from citysim_app.world.town.effect_kind import Kind, Terms, register

TURN_MINUTES = 2 * HOUR


def _act(world: World, cast: Cast, terms: Terms) -> None:
    until = min(world.tick + TURN_MINUTES, terms.end_tick)
    able = cast.one[world.routines.home_until_tick[cast.one] <= world.tick]
    able = able[~world.rules.pastime_columns.asleep[world.doing.pastime[able]]]
    off = world.routines.off_until_tick
    off[able] = np.maximum(off[able], until)
    going = outings.stand_outside(
        world, able, "lend_a_hand", np.full(len(able), terms.place), until, urgently=True
    )
    experience(world, going, "lent_a_hand", place=terms.place)


register(
    Kind(
        "help",
        _act,
        of="believers",
        label="Lend a hand",
        words=lambda names: f"Believers may lend a hand at {names.where}",
        takes="place minutes",
        minutes=6 * HOUR,
        complete=lambda world, effect: parts.at_a_place(world, effect, "square"),
        decision=heeding.decision(
            "lend_a_hand", ("go and help", "leave it to others"), keen="active", loath="anxious", odds=70
        ),
        done="went to help",
    )
)
