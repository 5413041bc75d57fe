"""Believers may shut themselves in, with their children. In a scene, the amount is in hours."""

import numpy as np

from citysim_app.world.core.clock import HOUR
from citysim_app.world.daily import free_time
from citysim_app.world.effects import parts
from citysim_app.world.social import heeding
from citysim_app.world.state.cast import Cast
from citysim_app.world.state.world import World
from citysim_app.world.town.effect_kind import Kind, Terms, register


def _act(world: World, cast: Cast, terms: Terms) -> None:
    until = world.tick + terms.amount * HOUR if terms.in_a_scene else terms.end_tick
    who, table = parts.keep_off_work(world, cast.one, until), world.routines
    table.home_until_tick[who] = np.maximum(table.home_until_tick[who], until)
    out = who[(world.doing.place[who] != world.people.home[who]) & free_time.at_leisure(world, who)]
    free_time.interrupt(world, out)


def _undo(world: World, cast: Cast, terms: Terms) -> None:
    who, until = heeding.with_households(world, cast.one, only_children=True), world.routines.home_until_tick
    until[who[until[who] == terms.end_tick]] = world.tick
    free_time.resume(world, who, terms.end_tick)


register(
    Kind(
        "stay_home",
        _act,
        of="believers",
        label="Stay at home",
        words=lambda names: "Believers may stay at home",
        takes="minutes",
        minutes=11 * HOUR,
        undo=_undo,
        decision=heeding.decision(
            "stay_home", ("stay indoors", "go out anyway"), keen="anxious", loath="active", odds=600
        ),
        done="stayed at home",
    )
)
