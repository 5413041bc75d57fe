"""A lever of government is set, kept from the mayor, and put back when the time is up."""

import numpy as np

from citysim_app.errors import CitySimError
from citysim_app.world.civic import government
from citysim_app.world.core.clock import DAY
from citysim_app.world.money import prices
from citysim_app.world.rules.effect import Effect
from citysim_app.world.state.cast import Cast
from citysim_app.world.state.world import World
from citysim_app.world.town import effects, policies
from citysim_app.world.town.effect_kind import Kind, Names, Terms, register

USUAL_CURFEW_HOUR = 20
# A lever at 0 is raised to this share of its range, at full strength.
FIRST_STEP_PERCENT = 25


def _by_strength(world: World, effect: Effect) -> int:
    lever, now = world.rules.levers[world.rules.lever_ids[effect.key]], policies.value(world, effect.key)
    if effect.strength < 0:
        return 0 if lever.zero_is_off else now * (100 + effect.strength) // 100
    if effect.key == "curfew":
        return USUAL_CURFEW_HOUR
    if effect.key == "rent_cap":
        return int(np.median(prices.rent_cents(world, np.flatnonzero(world.places.beds)))) * 3 // 400 + 1
    return now + max((now or lever.most * FIRST_STEP_PERCENT // 100) * effect.strength // 100, 1)


def _complete(world: World, effect: Effect) -> Effect:
    """Its amount is then the new value. Nothing but the full negative strength stands for 0."""
    lever = world.rules.levers[world.rules.lever_ids[effect.key]]
    value = effect.amount + 12 * (effect.key == "curfew" and 0 < effect.amount <= 12)
    if value and not lever.least <= value <= lever.most:
        raise CitySimError(f"{effect.key} cannot be {value}. Choose {lever.least} to {lever.most}.")
    value = min(value or _by_strength(world, effect), lever.most)
    return effect.model_copy(update={"amount": value, "strength": effect.strength if value else -100})


def _act(world: World, cast: Cast, terms: Terms) -> None:
    table, lever = world.effects, world.rules.lever_ids[terms.key]
    for row in effects.under_way(world, "policy"):
        if row != terms.row and table.key[row] == terms.key:
            effects.end(world, row)
    table.before[terms.row] = 2 * world.policies.value[lever] + world.policies.pinned[lever]
    government.set_lever(world, terms.key, terms.amount, "by decree")
    world.policies.pinned[lever] = True


def _undo(world: World, cast: Cast, terms: Terms) -> None:
    """Unless the player has moved it since."""
    value, pinned = divmod(int(world.effects.before[terms.row]), 2)
    if policies.value(world, terms.key) == terms.amount:
        government.set_lever(world, terms.key, value, "as the decree has run out")
        world.policies.pinned[world.rules.lever_ids[terms.key]] = pinned


def _words(names: Names) -> str:
    lever = names.world.rules.levers[names.world.rules.lever_ids[names.effect.key]]
    return f"{lever.label}: {policies.value_in_words(lever, names.amount)},"


register(
    Kind(
        "policy",
        _act,
        of="world",
        label="Decree",
        words=_words,
        takes="key! amount minutes",
        signed=True,
        keys=lambda world: list(world.rules.lever_ids),
        minutes=7 * DAY,
        complete=_complete,
        undo=_undo,
    )
)
