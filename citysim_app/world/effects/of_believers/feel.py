"""Believers are glad or downcast. A scene names the mood."""

from citysim_app.world.residents import mood
from citysim_app.world.state.cast import Cast
from citysim_app.world.state.world import World
from citysim_app.world.town.effect_kind import Kind, Terms, register

DEEPLY = 80


def _act(world: World, cast: Cast, terms: Terms) -> None:
    slight, deep = ("good_news", "good_fortune") if terms.strength > 0 else ("bad_news", "setback")
    mood.feel(world, cast.one, terms.key or (deep if abs(terms.strength) >= DEEPLY else slight), cast.other)


register(
    Kind(
        "feel",
        _act,
        of="believers",
        label="Feel",
        words=lambda names: f"Believers are {'cheered' if names.more else 'downcast'}",
        signed=True,
        done="took it to heart",
    )
)
