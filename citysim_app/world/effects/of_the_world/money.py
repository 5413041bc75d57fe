"""Someone, a firm or every adult gains or loses money. It comes from outside, or from another."""

import numpy as np

from citysim_app.errors import CitySimError
from citysim_app.world.core.arrays import NOBODY, NOWHERE, Array
from citysim_app.world.core.clock import HOUR
from citysim_app.world.economy import households
from citysim_app.world.effects import parts
from citysim_app.world.money import ledger
from citysim_app.world.residents.experiences import experience
from citysim_app.world.rules.effect import Effect
from citysim_app.world.state import wording
from citysim_app.world.state.cast import Cast
from citysim_app.world.state.world import World
from citysim_app.world.town.effect_kind import Kind, Names, Terms, register

DOLLARS_AT_FULL_STRENGTH = 1000


def _complete(world: World, effect: Effect) -> Effect:
    if effect.place is not None and effect.resident is not None:
        raise CitySimError("Money goes to a resident or to a place. Leave one of them out.")
    return parts.with_usual(
        effect, amount=abs(effect.strength) * DOLLARS_AT_FULL_STRENGTH // 100 * (not effect.cents)
    )


def _of_a_place(world: World, terms: Terms, cents: int) -> None:
    """The treasury stands for a place that is not in business."""
    if not world.premises.trading[terms.place]:
        ledger.pay(world, ledger.OUTSIDE, ledger.TREASURY, cents)
        return
    till = int(ledger.till(world, np.array([terms.place]))[0])
    ledger.pay(world, ledger.OUTSIDE, int(world.premises.account[terms.place]), max(cents, -till))


def _give(world: World, lucky: Array, cents: int) -> None:
    household = world.people.household[lucky]
    ledger.pay(world, ledger.OUTSIDE, world.households.account[household], cents)
    np.add.at(world.households.pocket_cents, household, cents // 4)
    experience(world, lucky, "windfall", what=cents // 100)


def _take(world: World, unlucky: Array, cents: int, payee: int) -> int:
    """As much as they have. Gives what was taken."""
    household, before = world.people.household[unlucky], int(world.accounts.cents[payee])
    each = cents * np.bincount(household)[household]
    had = ledger.cash(world, household) + world.households.deposit_cents[household]
    households.pay_out(world, unlucky, np.full(len(unlucky), payee), each)
    experience(world, unlucky, "lost_money", what=np.minimum(cents, had) // 100)
    return int(world.accounts.cents[payee]) - before


def _act(world: World, cast: Cast, terms: Terms) -> None:
    cents = 100 * terms.amount + int(world.effects.cents[terms.row])
    if len(cast) and cast.other[0] != NOBODY:
        payer, payee = (cast.other, cast.one) if terms.strength > 0 else (cast.one, cast.other)
        paid = _take(world, payer, cents, int(world.households.account[world.people.household[payee[0]]]))
        experience(world, payee[: paid >= 100], "windfall", what=paid // 100)
    elif terms.place != NOWHERE:
        _of_a_place(world, terms, cents if terms.strength > 0 else -cents)
    elif terms.strength > 0:
        _give(world, cast.one if len(cast) else world.adults, cents)
    else:
        _take(world, cast.one if len(cast) else world.adults, cents, ledger.OUTSIDE)


def _words(names: Names) -> str:
    does = f"{names.resident or names.where or 'Every adult'} {'gets' if names.more else 'loses'}"
    other = f" {'from' if names.more else 'to'} {names.other}" * bool(names.other)
    return f"{does} {wording.money(100 * names.amount + names.effect.cents)}{other}"


register(
    Kind(
        "money",
        _act,
        of="world",
        label="Money",
        words=_words,
        takes="resident other place amount",
        signed=True,
        unit="$",
        minutes=3 * HOUR,
        complete=_complete,
    )
)
