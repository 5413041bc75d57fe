"""Believers keep away from a place."""

from citysim_app.world.daily import free_time, leanings, plans
from citysim_app.world.effects import parts
from citysim_app.world.state.cast import Cast
from citysim_app.world.state.world import World
from citysim_app.world.town.effect_kind import Kind, Terms, register


def _act(world: World, cast: Cast, terms: Terms) -> None:
    parts.stir(world, cast.one, terms, -terms.strength)
    if terms.strength >= parts.URGENT:
        plans.revise(world, cast.one)
        free = cast.one[free_time.at_leisure(world, cast.one)]
        repelled = leanings.sway(world, free, world.doing.place[free][:, None])[1][:, 0]
        free_time.interrupt(world, free[repelled >= parts.URGENT])


register(
    Kind(
        "avoid",
        _act,
        of="believers",
        label="Keep away from",
        words=lambda names: f"Believers keep away from {names.where}",
        takes="place! place_kind outside minutes",
        complete=parts.while_news_pulls,
        done="kept away",
        pull=-1,
    )
)
