"""What a resident is like in small things."""

import tomllib
from functools import cache
from pathlib import Path

import numpy as np

from citysim_app.minds.conversation.knowledge.facts import Fact
from citysim_app.world.rules.catalogue import ADULT_AGE
from citysim_app.world.state.world import World
from citysim_app.world.views.resident import Resident


@cache
def topics() -> dict[str, dict[str, list[list[str]]]]:
    return tomllib.loads(Path(__file__).with_name("particulars.toml").read_text(encoding="utf-8"))


def of(world: World, resident: Resident, topic: str) -> list[Fact]:
    if not (entries := topics()[topic].get("grown" if resident.age >= ADULT_AGE else "young")):
        return []
    text, because = entries[world.draw_for_life(topic, np.array([resident.id]))[0] % len(entries)]
    return [Fact(text, because=because), Fact(because)]
