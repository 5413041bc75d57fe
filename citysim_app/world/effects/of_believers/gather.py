"""Believers are invited to be somewhere at a time, and each decides whether to promise."""

from citysim_app.world.core import clock
from citysim_app.world.core.clock import DAY, HOUR
from citysim_app.world.effects import parts
from citysim_app.world.rules.effect import Effect
from citysim_app.world.social import requests
from citysim_app.world.state.cast import Cast
from citysim_app.world.state.world import World
from citysim_app.world.town.effect_kind import Kind, Terms, register

USUAL_HOUR = 18
LEAST_NOTICE_MINUTES = HOUR


def _complete(world: World, effect: Effect) -> Effect:
    soonest = world.tick + LEAST_NOTICE_MINUTES
    evening = soonest + (USUAL_HOUR * HOUR - clock.minute_of_day(soonest)) % DAY
    return parts.with_usual(parts.at_a_place(world, effect, "square", "park"), tick=evening)


def _prepare(world: World, terms: Terms) -> None:
    world.stories.gathering_tick[terms.story] = terms.start_tick


def _act(world: World, cast: Cast, terms: Terms) -> None:
    if terms.start_tick > world.tick:
        requests.invite_to_gathering(world, cast.one, terms)


register(
    Kind(
        "gather",
        _act,
        of="believers",
        label="Gather",
        words=lambda names: f"An invitation to {names.where}",
        takes="place",
        minutes=3 * HOUR,
        complete=_complete,
        prepare=_prepare,
        done="came",
        asks=True,
    )
)
