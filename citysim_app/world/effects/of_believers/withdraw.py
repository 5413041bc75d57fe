"""Believers think of emptying their accounts, once a day, for as long as it lasts."""

from citysim_app.world.economy import bank_run
from citysim_app.world.residents import mood, opinions
from citysim_app.world.state.cast import Cast
from citysim_app.world.state.world import World
from citysim_app.world.town.effect_kind import Kind, Terms, register


def _act(world: World, cast: Cast, terms: Terms) -> None:
    change = terms.strength * world.rules.constants.opinion_per_pull_percent // 100
    opinions.move(world, cast.one, world.rules.topic_ids["the bank"], -change)
    mood.feel(world, cast.one, "bad_news")
    bank_run.worry(world)


register(
    Kind(
        "withdraw",
        _act,
        of="believers",
        label="Empty accounts",
        words=lambda names: "Believers may take their savings out of the bank",
        takes="minutes",
        done="went for their savings",
        asks=True,
    )
)
