"""Shelves empty or fill, and for a while less or more can be made."""

from citysim_app.errors import CitySimError
from citysim_app.world.core.arrays import NOWHERE
from citysim_app.world.core.clock import DAY
from citysim_app.world.residents.experiences import experience
from citysim_app.world.rules.effect import Effect
from citysim_app.world.state.cast import Cast
from citysim_app.world.state.world import World
from citysim_app.world.town import effects
from citysim_app.world.town.effect_kind import Kind, Names, Terms, in_scenes, register


def _complete(world: World, effect: Effect) -> Effect:
    if effect.place is not None and not world.rules.trade_columns.private[world.places.kind[effect.place]]:
        raise CitySimError(f"{world.places.name[effect.place]} keeps no stock. Choose a shop or a factory.")
    return effect


def _act(world: World, cast: Cast, terms: Terms) -> None:
    table, stocked = world.premises, effects.places_of(world, terms)
    if everywhere := terms.place == NOWHERE:
        stocked = stocked[world.rules.trade_columns.food[world.places.kind]]
    table.stock[stocked] += table.stock[stocked] * terms.strength // 100
    changes = (
        {"harvest": terms.strength, "costs": -terms.strength} if everywhere else {"output": terms.strength}
    )
    lasting = [effects.implied_by(terms, kind, strength=change) for kind, change in changes.items()]
    effects.begin(world, terms.story, lasting, implied=True)


@in_scenes("ruin")
def _ruin(world: World, cast: Cast, terms: Terms) -> None:
    """That percentage of the stock is lost, which is the owner's worry."""
    table, hit = world.premises, effects.places_of(world, terms)
    table.stock[hit] -= table.stock[hit] * terms.strength // 100
    if terms.strength >= 50:
        firms = hit[table.trading[hit]]
        experience(world, table.owner[firms], "stock_ruined", place=firms)


def _words(names: Names) -> str:
    what = f"Stock at {names.where}" if names.where else "Food"
    return f"{what} {'is plentiful' if names.more else 'runs short'}"


register(
    Kind(
        "supply",
        _act,
        of="world",
        label="Shortage or plenty",
        words=_words,
        takes="place place_kind minutes",
        signed=True,
        minutes=5 * DAY,
        complete=_complete,
    )
)
