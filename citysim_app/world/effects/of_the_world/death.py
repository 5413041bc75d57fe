"""Someone dies, or some adults do."""

import numpy as np

from citysim_app.errors import CitySimError
from citysim_app.world.core.clock import HOUR
from citysim_app.world.effects import parts
from citysim_app.world.life import departures
from citysim_app.world.rules.effect import Effect
from citysim_app.world.state.cast import Cast
from citysim_app.world.state.world import World
from citysim_app.world.town.effect_kind import Kind, Terms, register

# Each estate is settled by itself.
MOST_AT_ONCE = 500


def _most(world: World) -> int:
    return min(len(world.adults) // 2, MOST_AT_ONCE)


def _complete(world: World, effect: Effect) -> Effect:
    if not _most(world):
        raise CitySimError("A town needs one adult. Move someone else in first.")
    amount = min(effect.amount or 1, _most(world)) * (effect.resident is None)
    return effect.model_copy(update={"amount": amount})


def _act(world: World, cast: Cast, terms: Terms) -> None:
    there = np.intersect1d(parts.people_at(world, terms), world.adults)
    among = there if len(there) >= terms.amount else world.adults
    dying = cast.one if len(cast) else parts.by_lot(world, "sudden death", among, terms.amount)
    departures.die(world, dying[: _most(world)])


register(
    Kind(
        "death",
        _act,
        of="world",
        label="Death",
        words=lambda names: (
            (f"{names.resident} dies" if names.resident else f"Dead: {names.amount:,}")
            + f" at {names.where}" * bool(names.where)
        ),
        takes="resident place amount",
        unit="people",
        minutes=3 * HOUR,
        complete=_complete,
    )
)
