"""Prices or rents jump, are held there, and then go back."""

import numpy as np

from citysim_app.errors import CitySimError
from citysim_app.world.core.arrays import NOWHERE, Array
from citysim_app.world.core.clock import DAY
from citysim_app.world.rules.effect import Effect
from citysim_app.world.state.cast import Cast
from citysim_app.world.state.world import World
from citysim_app.world.town import effects
from citysim_app.world.town.effect_kind import Kind, Names, Terms, register

MOST_DEARER, MOST_CHEAPER = 900, 95


def _complete(world: World, effect: Effect) -> Effect:
    if effect.place is not None and not world.premises.price_cents[effect.place]:
        raise CitySimError(f"{world.places.name[effect.place]} charges nothing. Choose a shop or a home.")
    most = MOST_DEARER if effect.strength > 0 else MOST_CHEAPER
    return effect.model_copy(update={"amount": min(effect.amount or abs(effect.strength), most)})


def _priced(world: World, terms: Terms) -> Array:
    """Without a place, the shops. What the town sells to others keeps its price."""
    columns, kind = world.rules.trade_columns, world.places.kind
    if terms.place == NOWHERE:
        return np.flatnonzero(columns.larder[kind] | (columns.most_a_visit[kind] > 0))
    return effects.places_of(world, terms)


def _act(world: World, cast: Cast, terms: Terms) -> None:
    priced, price = _priced(world, terms), world.premises.price_cents
    for row in effects.under_way(world, "price"):
        if row < terms.row and np.isin(priced, _priced(world, effects.terms_of(world, row))).any():
            effects.end(world, row)
    price[priced] = -(-price[priced] * (100 + terms.signed(100)) // 100)
    if terms.place == NOWHERE:
        # Otherwise everyone would simply order from elsewhere.
        costs = effects.implied_by(terms, "costs", amount=terms.amount, strength=terms.strength)
        effects.begin(world, terms.story, [costs], implied=True)


def _undo(world: World, cast: Cast, terms: Terms) -> None:
    priced, price = _priced(world, terms), world.premises.price_cents
    price[priced] = np.maximum(price[priced] * 100 // (100 + terms.signed(100)), price[priced] > 0)
    table = world.effects
    table.end_tick[(table.story == terms.story) & (table.kind == "costs") & (terms.place == NOWHERE)] = (
        world.tick
    )


def _words(names: Names) -> str:
    what = "Rents" if names.effect.place_kind == "home" else f"Prices at {names.where or 'every shop'}"
    return f"{what} {'rise' if names.more else 'fall'} by {names.amount}%"


register(
    Kind(
        "price",
        _act,
        of="world",
        label="Prices",
        words=_words,
        takes="place place_kind amount minutes",
        signed=True,
        unit="%",
        minutes=5 * DAY,
        complete=_complete,
        undo=_undo,
    )
)
