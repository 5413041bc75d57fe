"""The weather turns; see town/seasons.py. What is worse than weather is a catalogue event."""

from citysim_app.world.core.clock import HOUR
from citysim_app.world.effects import parts
from citysim_app.world.state.cast import Cast
from citysim_app.world.state.world import World
from citysim_app.world.town.effect_kind import Kind, Terms, register

_EXTREMES = "storm", "blizzard", "heat_wave"


def _act(world: World, cast: Cast, terms: Terms) -> None:
    if terms.key in _EXTREMES:
        parts.stage(world, terms, terms.key)


register(
    Kind(
        "weather",
        _act,
        of="world",
        label="Weather",
        words=lambda names: f"The weather: {names.key}",
        takes="key! minutes",
        keys=lambda world: [*(entry.key for entry in world.rules.weathers), *_EXTREMES],
        minutes=12 * HOUR,
        complete=lambda world, effect: (
            parts.as_an_event(world, effect, effect.key) if effect.key in _EXTREMES else effect
        ),
    )
)
