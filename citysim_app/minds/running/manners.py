"""Examples in a speaker's own manner. Told only its name, a model speaks like everyone else."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from citysim_app.minds.prompts import templates
from citysim_app.minds.prompts.templates import fill
from citysim_app.minds.running.context import Context
from citysim_app.world.residents import demeanour
from citysim_app.world.residents.looks import GROWN_AT
from citysim_app.world.state.world import World
from citysim_app.world.views.resident import Resident

USUAL = "dry"


@cache
def _lines() -> dict[str, dict[str, Any]]:
    return tomllib.loads(Path(templates.__file__).with_name("manners.toml").read_text(encoding="utf-8"))


def examples(world: World, resident: int, template: str) -> str:
    """Empty for a manner in the player's own words."""
    if not (lines := _lines().get(demeanour.for_prompts(world, resident))):
        return ""
    of_their_age = lines.get("child", {}) if Resident(world, resident).age < GROWN_AT else {}
    fields = {f"their_{name}": line for name, line in (lines | of_their_age).items() if isinstance(line, str)}
    return fill(template, fields | {"voice": demeanour.voice(world, resident)})


def voice(context: Context, resident: int) -> str:
    """Follows "She says it". A small model would take it for the subject."""
    return f", {demeanour.voice(context.world, resident)}" * context.richness.invents


def beginning(context: Context, resident: int, seed: int) -> str:
    openers = _lines().get(demeanour.for_prompts(context.world, resident), _lines()[USUAL])["openers"]
    return fill(context.frames.beginning, {"opener": openers[seed % len(openers)]})
