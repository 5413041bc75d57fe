"""Believers may go and buy food for a fortnight."""

import numpy as np

from citysim_app.errors import CitySimError
from citysim_app.world.daily import free_time
from citysim_app.world.effects import parts
from citysim_app.world.residents import mood
from citysim_app.world.rules.effect import Effect
from citysim_app.world.social import heeding
from citysim_app.world.space import places
from citysim_app.world.state.cast import Cast
from citysim_app.world.state.world import World
from citysim_app.world.town.effect_kind import Kind, Terms, register


def _complete(world: World, effect: Effect) -> Effect:
    if not len(places.of_kind(world, kind := next(each.at for each in world.rules.trades if each.larder))):
        raise CitySimError("This town has nowhere to buy groceries. Build a market first.")
    return effect if effect.place is not None else parts.with_usual(effect, place_kind=kind)


def _act(world: World, cast: Cast, terms: Terms) -> None:
    until, household = world.households.hoarding_until_tick, world.people.household[cast.one]
    until[household] = np.maximum(until[household], terms.end_tick)
    mood.feel(world, cast.one, "bad_news")
    free_time.wind_up(world, cast.one)


def _undo(world: World, cast: Cast, terms: Terms) -> None:
    world.households.hoarding_until_tick[world.people.household[cast.one]] = world.tick


register(
    Kind(
        "stock_up",
        _act,
        of="believers",
        label="Stock up",
        words=lambda names: f"Believers may stock up on food at {names.where}",
        takes="place place_kind minutes",
        complete=_complete,
        undo=_undo,
        decision=heeding.decision(
            "stock_up",
            ("buy extra food", "buy the usual food"),
            keen="anxious",
            loath="curious",
            odds=400,
        ),
        done="set out to stock up",
        pull=1,
    )
)
