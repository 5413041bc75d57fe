"""Believers think better or worse of a topic."""

from citysim_app.world.residents import opinions
from citysim_app.world.state.cast import Cast
from citysim_app.world.state.world import World
from citysim_app.world.town.effect_kind import Kind, Terms, register


def _act(world: World, cast: Cast, terms: Terms) -> None:
    change = terms.signed(world.rules.constants.opinion_per_pull_percent)
    opinions.move(world, cast.one, world.rules.topic_ids[terms.key], change)


register(
    Kind(
        "opinion",
        _act,
        of="believers",
        label="Change opinion",
        words=lambda names: f"Believers think {'better' if names.more else 'worse'} of {names.key}",
        takes="key!",
        signed=True,
        keys=lambda world: list(world.rules.topic_ids),
        done="changed their minds",
    )
)
