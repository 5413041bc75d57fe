"""Believers stop believing an earlier story, and stop acting on it; see social/hearsay.py."""

from citysim_app.world.town.effect_kind import Kind, register

register(
    Kind(
        "refute",
        of="believers",
        label="Deny a story",
        words=lambda names: f"It refutes story {names.effect.story}",
        takes="story!",
        done="took its word",
    )
)
