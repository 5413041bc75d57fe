"""Believers are drawn to a place."""

import numpy as np

from citysim_app.world.core.arrays import NOWHERE
from citysim_app.world.daily import free_time, outings
from citysim_app.world.effects import parts
from citysim_app.world.lives import errands, orders
from citysim_app.world.residents import stories
from citysim_app.world.rules.catalogue import ADULT_AGE
from citysim_app.world.space import places
from citysim_app.world.state.cast import Cast
from citysim_app.world.state.world import World
from citysim_app.world.town import effects
from citysim_app.world.town.effect_kind import Kind, Terms, register


def _act(world: World, cast: Cast, terms: Terms) -> None:
    parts.stir(world, cast.one, terms, terms.strength)
    if terms.strength < parts.URGENT or terms.start_tick > world.tick:
        return
    is_a_whisper = world.stories.kind[terms.story] > stories.Kind.NEWS
    if terms.place == NOWHERE or not (is_a_whisper or _has_nothing_to_do(world, terms.place)):
        free_time.wind_up(world, cast.one)
    elif is_a_whisper:
        _send(world, int(cast.one[0]), terms)
    else:
        free = cast.one[free_time.at_leisure(world, cast.one) & (world.people.age[cast.one] >= ADULT_AGE)]
        keen = world.by_chance("go and look", free, 10_000 * terms.strength)
        effects.mark(
            world, terms.row, outings.stand_outside(world, keen, "look_on", np.full(len(keen), terms.place))
        )


def _has_nothing_to_do(world: World, place: int) -> bool:
    kind = world.rules.place_kinds[world.places.kind[place]].key
    return kind == "home" or not any(each.at == kind and each.weight for each in world.rules.pastimes)


def _send(world: World, resident: int, terms: Terms) -> None:
    place = terms.place
    if terms.place_kind:
        place = int(places.nearby(world, terms.place_kind)[world.people.home[resident], 0])
    if place != NOWHERE and world.errands.stage[resident] != errands.Stage.IN_SCENE:
        for pastime in orders.pastimes_at(world, resident, place):
            if not orders.trip_obstacle(world, resident, pastime, place):
                orders.send(world, resident, pastime, place)
                return


register(
    Kind(
        "visit",
        _act,
        of="believers",
        label="Go to",
        words=lambda names: f"Believers are drawn to {names.where}",
        takes="place! place_kind outside minutes",
        complete=parts.while_news_pulls,
        done="went there",
        pull=1,
        asks=True,
    )
)
