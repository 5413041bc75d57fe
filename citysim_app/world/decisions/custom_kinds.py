"""Kinds of decision that a scenario defines, as data.

A question's subject holds the values of its facts, as the digits of one number. Its options' target is
whatever the scenario says that it is about.
"""

import math
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, model_validator

from citysim_app.world.core.arrays import Array
from citysim_app.world.decisions import facets
from citysim_app.world.decisions.decision_kind import MOST_FACETS, Custom, DecisionKind, Options
from citysim_app.world.decisions.facets import Facet
from citysim_app.world.state import wording
from citysim_app.world.state.world import MOST_ACTIONS, World

MOST_KINDS, MOST_WORDS, MOST_SENTENCES = 40, 64, 12
MOST_FACTS = MOST_FACETS - len(facets.CHARACTER)
# The fit solves a system of this many unknowns for each option.
MOST_FEATURES = 600
EVERYONE = 2**31 - 1
# Prompts have these of their own.
TAKEN_NAMES = (
    *(facet.name for facet in facets.CHARACTER),
    *("they", "them", "their", "a_trait", "feelings", "news", "goal", "mood", "profile", "own_goal"),
    "memories",
)

Name = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]{0,39}$")]
Line = Annotated[str, Field(max_length=400, pattern=r"^[^\x00-\x1f\x7f]*$")]


class Definition(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    name: Name
    options: tuple[Annotated[Line, Field(min_length=1)], ...] = Field(min_length=2, max_length=MOST_ACTIONS)
    situation: tuple[Line, ...] = Field(max_length=MOST_SENTENCES)
    ending: Line = ""
    background: Line = ""
    facts: dict[Name, Annotated[tuple[Line, ...], Field(min_length=1, max_length=MOST_WORDS + 1)]] = {}
    pairs: tuple[tuple[Name, Name], ...] = ()
    # How many of those asked at once the model answers for.
    sample: int = Field(ge=0, le=EVERYONE)

    @model_validator(mode="after")
    def _fits(self) -> Self:
        sizes = {name: len(words) for name, words in self.facts.items()}
        if taken := sizes.keys() & TAKEN_NAMES:
            raise ValueError(f"a fact cannot be called {min(taken)}, which prompts use. Rename it")
        if unknown := {name for pair in self.pairs for name in pair} - sizes.keys():
            raise ValueError(f"pairs names {min(unknown)}, which the situation does not. Pair its facts")
        if len(sizes) + len(self.pairs) > MOST_FACTS:
            raise ValueError(f"a decision has at most {MOST_FACTS} facts and pairs. Use fewer")
        features = sum(sizes.values()) + sum(sizes[one] * sizes[other] for one, other in self.pairs)
        if math.prod(sizes.values()) >= 2**31 or features > MOST_FEATURES:
            raise ValueError("its facts have too many words for instinct to learn. Use fewer")
        return self

    @property
    def places(self) -> list[int]:
        """What a step of each fact adds to the subject."""
        sizes = [len(words) for words in self.facts.values()]
        return [math.prod(sizes[:place]) for place in range(len(sizes))]


def _fact(name: str, words: tuple[str, ...], place: int) -> Facet:
    return Facet(name, lambda world: words, lambda world, who, ticks, what: what // place % len(words))


def _never_offered(world: World, residents: Array, deadlines: Array, subjects: Array) -> Options:
    raise TypeError("the options of a custom decision come with the command that asks it")


@lru_cache(maxsize=4 * MOST_KINDS)
def read(text: str) -> tuple[Definition, DecisionKind]:
    definition = Definition.model_validate_json(text)
    facts = zip(definition.facts.items(), definition.places, strict=True)
    plain = (*facets.CHARACTER, *(_fact(name, words, place) for (name, words), place in facts))
    names = [facet.name for facet in plain]
    pairs = [facets.paired(plain, names.index(one), names.index(other)) for one, other in definition.pairs]

    def note_choices(world: World, residents: Array, action: Array, about: Array, source: Array) -> None:
        table, number = world.choices, world.name_id(f"decision {definition.name}")
        table.keep((table.kind != number) | (table.tick == world.tick))
        chosen = {"resident": residents, "about": about, "action": action, "source": source}
        table.append(len(residents), kind=number, tick=world.tick, **chosen)

    return definition, DecisionKind(
        name=definition.name,
        wording=lambda world: dict(enumerate(definition.options)),
        facets=(*plain, *pairs),
        offer=_never_offered,
        possible=lambda world, residents, options: np.asarray(world.people.present[residents, None]),
        apply=note_choices,
        rare=True,
        custom=Custom(definition.situation, definition.ending, definition.background, definition.sample),
    )


def definitions(world: World) -> dict[str, Definition]:
    return {definition.name: definition for definition, _ in map(read, world.custom_kinds.json)}


def of(world: World) -> dict[str, DecisionKind]:
    return {kind.name: kind for _, kind in map(read, world.custom_kinds.json)}


@lru_cache(maxsize=MOST_KINDS)
def _former(text: str) -> DecisionKind:
    return replace(read(text)[1], about=wording.full_name)


def former(world: World) -> dict[str, DecisionKind]:
    """They are never asked again. The subject of each was another resident."""
    return {kind.name: kind for kind in map(_former, world.former_kinds.json)}
