"""What every piece of model work has to hand, and a resident as the fields of a prompt."""

import re
from collections import deque
from dataclasses import dataclass, field

import numpy as np

from citysim_app.minds.prompts.labels import Label
from citysim_app.minds.prompts.templates import Frames, fill
from citysim_app.minds.running.recall import Meanings
from citysim_app.world.decisions import facets
from citysim_app.world.residents import demeanour, fields, own_rows
from citysim_app.world.rules.catalogue import ADULT_AGE, NEEDS
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.views.resident import Resident

THOUGHTS_COMPARED = 40


@dataclass(frozen=True)
class Richness:
    """A larger model can make use of more."""

    recalled: int
    tries: int  # at a line of talk; a small model needs more, and they cost less
    invents: bool  # backstories, goals and gatherings


PLAIN = Richness(recalled=1, tries=5, invents=False)
RICH = Richness(recalled=4, tries=3, invents=True)


@dataclass
class Context:
    world: World
    frames: Frames
    richness: Richness  # of the model that writes
    meanings: Meanings = field(default_factory=Meanings)
    deciding: Richness = PLAIN  # of the model that decides
    # So that a second click in a paused town does not give the same words again.
    requests: int = 0
    # Whether the model that reads is good enough to be asked about a close call.
    settles_readings: bool = False
    # So that no two residents think the same sentence.
    latest_thoughts: deque[set[str]] = field(default_factory=lambda: deque(maxlen=THOUGHTS_COMPARED))
    corrected_readings: list[Label] = field(default_factory=list)

    def seed(self, purpose: str, key: int) -> int:
        return int(self.world.draw(purpose, np.array([key]))[0] + self.requests * 7919) % 2**31


def with_grammar(words: dict[str, str]) -> dict[str, str]:
    """Facet words, and the fields that follow from them."""
    female = words["person"].endswith(("girl", "woman"))
    they, them, their = ("she", "her", "her") if female else ("he", "him", "his")
    feelings = " and ".join(filter(None, (words.get(need) for need in NEEDS)))
    grammar = {"they": they, "them": them, "their": their, "a_trait": wording.with_article(words["trait"])}
    # These two are clauses that speak of the resident.
    clauses = {name: fill(words[name], grammar) for name in ("concern", "asks") if name in words}
    return words | grammar | clauses | {"feelings": feelings}


def _has_moved_on(resident: Resident, entry: fields.Entry) -> bool:
    """Whether life in town has overtaken what their row says."""
    if entry.part == "married":
        return resident.partner is not None and own_rows.married_in(entry.text) == 0
    if entry.part not in ("job", "employment"):
        return False
    if own_rows.work_in(entry.text) != own_rows.Work.HAS_IT:
        return resident.job is not None and resident.age >= ADULT_AGE
    return resident.has_lost_a_job


def _true_to_their_row(resident: Resident, entries: list[fields.Entry], person: str) -> dict[str, str]:
    """Words in place of the usual ones, where those would contradict the resident's own fields."""
    words = {}
    if any(e.part == "sex" and own_rows.female_in(e.text) != resident.female for e in entries):
        # A name takes the same verbs as "she" and "he" do.
        name, person = resident.given_name, re.sub("(wo)?man", "person", re.sub("boy|girl", "child", person))
        words = {"they": name, "them": name, "their": f"{name}'s", "person": person}
    has_another = any(e.part == "job" and e.text.casefold() != resident.job for e in entries)
    return words | {"role": resident.job if resident.job and not has_another else person}


def current_entries(world: World, resident: Resident) -> list[fields.Entry]:
    """Their fields that may reach a prompt, and are still so."""
    return [
        entry
        for entry in fields.of_resident(world, resident.id)
        if entry.reach != "results" and not _has_moved_on(resident, entry)
    ]


def own_mind(context: Context, resident: Resident, with_concerns: bool = True) -> dict[str, str]:
    """What only this resident's own prompts may hold: profile fields, concerns, and a goal in words."""
    world = context.world
    entries = current_entries(world, resident)
    person = facets.measure(world, (facets.PERSON,), np.array([resident.id]), world.tick, np.zeros(1))[0, 0]
    words = _true_to_their_row(resident, entries, facets.PERSON.words(world)[person])
    said = list(fields.for_prompts(entries)[0].values())
    if resident.job and words["role"] != resident.job:
        said.append(fields.sentence("Post in this town", resident.job))
    they = words.get("they", "She" if resident.female else "He")
    said += [f"{they} {each.text[0].lower()}{each.text[1:]}" for each in resident.concerns if with_concerns]
    return words | {"profile": " ".join(said), "own_goal": resident.goal if resident.has_own_goal else ""}


def fields_of(context: Context, resident: Resident, with_concerns: bool = True) -> dict[str, str]:
    words = with_grammar(facets.of_resident(context.world, resident.id))
    # A manner that was given is among the profile's fields.
    words["manner"] = "" if demeanour.given(context.world, resident.id) else resident.manner
    return (
        words
        | {"name": resident.given_name, "age": str(resident.age)}
        | own_mind(context, resident, with_concerns)
    )
