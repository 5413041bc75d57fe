"""A resident's manner: how they speak and carry themselves. For greetings and customs, see manners.py."""

from dataclasses import dataclass

import numpy as np

from citysim_app.world.residents import fields
from citysim_app.world.residents.looks import GROWN_AT
from citysim_app.world.rules.catalogue import TALKING_AGE, TRAITS
from citysim_app.world.rules.rulebook import read_data
from citysim_app.world.state.world import World

# A manner that the player gives is this profile field, so people files and scenarios can give one too.
FIELD = "manner"
MIDDLING = 50
# Chance settles it among the manners that suit someone about equally.
CHANCE_POINTS = 40


@dataclass(frozen=True)
class Manner:
    suits: dict[str, int]
    baby: str
    child: str
    grown: str
    child_voice: str
    voice: str

    def at(self, age: int) -> str:
        return self.baby if age < TALKING_AGE else self.child if age < GROWN_AT else self.grown


CATALOGUE = {key: Manner(**entry) for key, entry in read_data("personas")["manners"].items()}
_SUITS = np.array([[manner.suits.get(trait, 0) for trait in TRAITS] for manner in CATALOGUE.values()])
# So that a manner which rests on one trait is no commoner than one which rests on three.
_SPREAD = np.rint(100 * np.sqrt((_SUITS**2).sum(axis=1))).astype(np.int64)


def natural(world: World, resident: int) -> str:
    """The key of the one that their character gives them. Each draws apart, so a new entry moves few."""
    fit = 200 * _SUITS @ (world.people.traits[resident].astype(np.int64) - MIDDLING) // _SPREAD
    luck = [
        world.draw_for_life(f"manner {key}", np.array([resident]))[0] % CHANCE_POINTS for key in CATALOGUE
    ]
    return list(CATALOGUE)[(fit + luck).argmax()]


def given(world: World, resident: int) -> str:
    """A key or words of the player's own; empty if there is none."""
    return next((entry.text for entry in fields.of_resident(world, resident) if entry.name == FIELD), "")


def wording(text: str, age: int) -> str:
    return CATALOGUE[text.lower()].at(age) if text.lower() in CATALOGUE else text


def of(world: World, resident: int) -> str:
    return wording(given(world, resident) or natural(world, resident), int(world.people.age[resident]))


def for_prompts(world: World, resident: int) -> str:
    """A key, or words of the player's own. A field that is kept for results reaches no prompt."""
    entries = [e for e in fields.of_resident(world, resident) if e.name == FIELD and e.reach != "results"]
    text = entries[0].text if entries else natural(world, resident)
    return text.lower() if text.lower() in CATALOGUE else text


def voice(world: World, resident: int) -> str:
    """Completes "She says it"."""
    if (manner := CATALOGUE.get(text := for_prompts(world, resident))) is None:
        return f"like someone who is {text}"
    return manner.child_voice if world.people.age[resident] < GROWN_AT else manner.voice
