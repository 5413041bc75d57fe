"""Single adults move to town, as many as there are beds for."""

from citysim_app.errors import CitySimError
from citysim_app.world.core.clock import HOUR
from citysim_app.world.economy import homes
from citysim_app.world.life import arrivals
from citysim_app.world.rules.effect import Effect
from citysim_app.world.state.world import World
from citysim_app.world.town.effect_kind import Kind, register

# Each is given a past by itself.
MOST_AT_ONCE = 5000


def _complete(world: World, effect: Effect) -> Effect:
    if not (beds := int(homes.free_beds(world).sum())):
        raise CitySimError("No bed is free for a newcomer. Build a home first.")
    usual = -(-len(world.living) * effect.strength // 1000)
    return effect.model_copy(update={"amount": min(effect.amount or usual, beds, MOST_AT_ONCE)})


register(
    Kind(
        "newcomers",
        lambda world, cast, terms: arrivals.welcome(world, terms.amount),
        of="world",
        label="Newcomers",
        words=lambda names: f"Newcomers: {names.amount:,}",
        takes="amount",
        unit="people",
        minutes=3 * HOUR,
        complete=_complete,
    )
)
