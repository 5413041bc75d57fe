"""Places close, by order or through a catalogue event such as a fire."""

import numpy as np

from citysim_app.errors import CitySimError
from citysim_app.world.core.clock import DAY
from citysim_app.world.daily import closures, free_time
from citysim_app.world.effects import parts
from citysim_app.world.residents.experiences import experience
from citysim_app.world.rules.effect import Effect
from citysim_app.world.state.cast import Cast
from citysim_app.world.state.world import World
from citysim_app.world.town import effects
from citysim_app.world.town.effect_kind import Kind, Names, Terms, register

_BY = {
    "fire": "Fire at",
    "flood": "A flood around",
    "burglary": "A burglary at",
    "road_closure": "A road is closed near",
}


def _complete(world: World, effect: Effect) -> Effect:
    if effect.key:
        return parts.as_an_event(world, effect, effect.key)
    if effect.place is None and not effect.place_kind:
        raise CitySimError("Closing needs a place. Choose one.")
    return effect


def _act(world: World, cast: Cast, terms: Terms) -> None:
    if terms.key:
        parts.stage(world, terms, terms.key)
        return
    shut = effects.places_of(world, terms)
    newly = shut[world.places.repaired_tick[shut] <= world.tick]
    free_time.interrupt(world, closures.shut(world, shut, terms.end_tick))
    experience(world, world.adults[np.isin(world.people.home[world.adults], newly)], "home_unfit")


def _words(names: Names) -> str:
    if names.effect.key in _BY:
        return f"{_BY[names.effect.key]} {names.where}"
    return "The power fails" if names.key else f"Closed: {names.where}"


register(
    Kind(
        "shut",
        _act,
        of="world",
        label="Close or damage",
        words=_words,
        takes="place place_kind outside reach_tiles key minutes",
        keys=lambda world: [*_BY, "blackout"],
        minutes=DAY,
        complete=_complete,
    )
)
