"""What every piece of model work has to hand, and a resident as the fields of a prompt."""

from dataclasses import dataclass, field

import numpy as np

from citysim_app.minds.prompts.templates import Frames
from citysim_app.minds.running.recall import Meanings
from citysim_app.world.decisions import facets
from citysim_app.world.residents import fields
from citysim_app.world.rules.rulebook import NEEDS
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.views.resident import Resident


@dataclass(frozen=True)
class Richness:
    """A larger model can make use of more."""

    recalled: int
    profile_characters: int
    exchanges: int  # pairs of lines in a chat
    invents: bool  # backstories, goals and gatherings


LONGEST_LEARNED = 600
PLAIN = Richness(recalled=1, profile_characters=160, exchanges=1, invents=False)
RICH = Richness(recalled=4, profile_characters=800, exchanges=2, invents=True)


@dataclass
class Context:
    world: World
    frames: Frames
    richness: Richness
    meanings: Meanings = field(default_factory=Meanings)
    # So that a second click in a paused town does not give the same words again.
    requests: int = 0

    def seed(self, purpose: str, key: int) -> int:
        return int(self.world.draw(purpose, np.array([key]))[0] + self.requests * 7919) % 2**31


def with_grammar(words: dict[str, str]) -> dict[str, str]:
    """Facet words, and the fields that follow from them."""
    female = words["person"].endswith(("girl", "woman"))
    they, them, their = ("she", "her", "her") if female else ("he", "him", "his")
    feelings = " and ".join(filter(None, (words.get(need) for need in NEEDS)))
    grammar = {"they": they, "them": them, "their": their, "a_trait": wording.with_article(words["trait"])}
    return words | grammar | {"feelings": feelings}


def own_mind(context: Context, resident: Resident, with_intrigues: bool = True) -> dict[str, str]:
    """What only this resident's own prompts may hold: profile fields, intrigues, and a goal in words."""
    entries = fields.of_resident(context.world, resident.id)
    learned, others = (
        " ".join(fields.sentence(entry.label, entry.text) for entry in entries if entry.reach == reach)
        for reach in ("instinct", "prompts")
    )
    they = "She" if resident.female else "He"
    intrigues = " ".join(f"{they} {each.text[0].lower()}{each.text[1:]}" for each in resident.intrigues)
    others = others[: context.richness.profile_characters]
    return {
        # Instinct is taught as if the model had read its fields, so they have an allowance of their own.
        "profile": " ".join(filter(None, (learned[:LONGEST_LEARNED], others, intrigues * with_intrigues))),
        "own_goal": resident.goal if resident.has_own_goal else "",
    }


def fields_of(context: Context, resident: Resident) -> dict[str, str]:
    words = with_grammar(facets.of_resident(context.world, resident.id))
    facts = {"name": resident.given_name, "age": str(resident.age), "role": resident.job or words["person"]}
    return words | facts | own_mind(context, resident)
