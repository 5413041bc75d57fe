"""What scenes do to purses and homes."""

import numpy as np

from citysim_app.world.core.arrays import NOWHERE, Array
from citysim_app.world.economy import households, owners
from citysim_app.world.life import letting
from citysim_app.world.money import ledger
from citysim_app.world.state.cast import Cast
from citysim_app.world.state.world import World
from citysim_app.world.town.effect_kind import Terms, in_scenes


def _cents(cast: Cast, terms: Terms) -> Array:
    return 100 * (np.full(len(cast), terms.amount) if terms.amount else cast.what)


@in_scenes("pay", of_two=True)
def _pay(world: World, cast: Cast, terms: Terms) -> None:
    """Dollars or, with no amount, the sum that it is about."""
    payees = world.households.account[world.people.household[cast.other]]
    households.pay_out(world, cast.one, payees, _cents(cast, terms))


@in_scenes("damages", of_two=True)
def _damages(world: World, cast: Cast, terms: Terms) -> None:
    cents = np.full(len(cast), world.rules.constants.damages_cents * (terms.amount or 100) // 100)
    households.pay_out(world, cast.one, world.households.account[world.people.household[cast.other]], cents)


@in_scenes("spend")
def _spend(world: World, cast: Cast, terms: Terms) -> None:
    households.pay_out(world, cast.one, np.full(len(cast), ledger.OUTSIDE), _cents(cast, terms))


@in_scenes("earn")
def _earn(world: World, cast: Cast, terms: Terms) -> None:
    accounts = world.households.account[world.people.household[cast.one]]
    ledger.pay(world, ledger.OUTSIDE, accounts, _cents(cast, terms))


@in_scenes("invest")
def _invest(world: World, cast: Cast, terms: Terms) -> None:
    firm = owners.firm_of(world, cast.one)
    cast, firm = cast[firm != NOWHERE], firm[firm != NOWHERE]
    households.pay_out(world, cast.one, world.premises.account[firm], _cents(cast, terms))


@in_scenes("forgive_rent", of_two=True)
def _forgive_rent(world: World, cast: Cast, terms: Terms) -> None:
    theirs = world.premises.owner[world.people.home[cast.other]] == cast.one
    world.households.arrears_cents[world.people.household[cast.other[theirs]]] = 0


@in_scenes("lower_rent")
def _lower_rent(world: World, cast: Cast, terms: Terms) -> None:
    home = np.unique(world.people.home[cast.one])
    world.premises.price_cents[home] -= world.premises.price_cents[home] * terms.amount // 100


@in_scenes("house_hunt")
def _house_hunt(world: World, cast: Cast, terms: Terms) -> None:
    letting.look_around(world, np.unique(world.households.head[world.people.household[cast.one]]))
