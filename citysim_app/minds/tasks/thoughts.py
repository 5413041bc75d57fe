"""A resident's inner words: thoughts, reflections and, with a larger model, things of their own invention."""

from functools import partial

import numpy as np

from citysim_app.minds.checks import word_checks
from citysim_app.minds.running import recall
from citysim_app.minds.running.context import Context, fields_of
from citysim_app.minds.running.work import Work
from citysim_app.minds.running.writing import bounds_in, is_canned, write_checked
from citysim_app.world.commands import EditProfile, News, Whisper
from citysim_app.world.commands.model import Reflect, Think
from citysim_app.world.core import clock
from citysim_app.world.residents.memory import Kind, Memory
from citysim_app.world.rules.rulebook import ADULT_AGE
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.views.happenings import Stories
from citysim_app.world.views.population import Residents
from citysim_app.world.views.resident import Resident

# Fainter memories are not on anyone's mind.
LEAST_VIVID = 1.05
# From unrelated memories, a small model draws nonsense.
AKIN = 0.55
MOST_EVIDENCE = 4
SOCIABLE_ENOUGH_TO_HOST = 70


def in_first_person(resident: Resident, text: str) -> bool:
    return resident.given_name.lower() not in word_checks.words_of(text)


def _notable(world: World, resident: Resident) -> list[Memory]:
    return [memory for memory in recall.within_reach(world, resident) if memory.importance > 1]


def think(context: Context, number: int) -> Work[None]:
    world, resident = context.world, Resident(context.world, number)
    fields, partner = fields_of(context, resident), resident.talking_with
    fields["doing"] = resident.doing
    fields["partner"] = "" if partner is None else wording.given_name(world, partner)
    vivid = [m for m in _notable(world, resident) if recall.vividness(m, world.tick) >= LEAST_VIVID]
    cue = f"I am {resident.doing}."
    recalled = yield from recall.recall(context.meanings, vivid, world.tick, cue, context.richness.recalled)
    fields["memories"] = " ".join(memory.text for memory in recalled)
    if not context.richness.invents and (recalled or fields["feelings"] or partner is not None):
        # A small model does best with one thing to dwell on.
        fields["goal"] = ""
    job = context.frames.write_job(context.frames.thought, fields, context.seed("thought", number))
    fits = partial(in_first_person, resident)
    if text := (yield from write_checked(job, bounds_in(context.world, context.frames), fits, is_free=True)):
        yield Think(resident=number, text=text)


def reflect(context: Context, number: int) -> Work[None]:
    """From the weightiest memory since the last reflection, and those most akin to it."""
    world, resident = context.world, Resident(context.world, number)
    memories = [memory for memory in _notable(world, resident) if memory.kind != Kind.REFLECTED]
    new = [m for m in memories if m.tick > Residents(world).reflected_tick[number] and not m.is_backstory]
    if not new:
        return
    first = max(new, key=lambda memory: (memory.importance, memory.tick))
    others = list({memory.text: memory for memory in memories if memory.text != first.text}.values())
    likeness = yield from context.meanings.likeness(first.text, [memory.text for memory in others])
    akin = [others[index] for index in np.argsort(-likeness, kind="stable") if likeness[index] >= AKIN]
    evidence = [first, *akin[: min(context.richness.recalled, MOST_EVIDENCE - 1)]]
    facts = " ".join(memory.text for memory in evidence)
    fields = fields_of(context, resident) | {"memories": facts}
    job = context.frames.write_job(context.frames.reflection, fields, context.seed("reflection", number))

    def follows(text: str) -> bool:
        draws_on_them = bool(word_checks.stems(text) & word_checks.stems(facts))
        return draws_on_them and in_first_person(resident, text) and text not in facts

    if text := (
        yield from write_checked(job, bounds_in(context.world, context.frames), follows, is_free=True)
    ):
        yield Reflect(resident=number, text=text, cites=tuple(memory.id for memory in evidence))


def invent(context: Context, number: int) -> Work[None]:
    """A backstory first; after that a goal or, from the sociable, a gathering. All are commands."""
    world, resident = context.world, Resident(context.world, number)
    has_past = "backstory" in resident.fields(private=True) | resident.fields(private=False)
    has_past |= any(memory.years_ago is not None for memory in resident.memories)
    gatherings = Stories(world).gathering_tick
    planned = (gatherings > world.tick) & (gatherings < clock.LAST_TICK)
    is_sociable = resident.trait_scores["sociable"] >= SOCIABLE_ENOUGH_TO_HOST
    hosts = is_sociable and resident.age >= ADULT_AGE and not planned.any()
    wanted = "past" if not has_past else "invitation to the town" if hosts else "new goal"
    memories = [m for m in recall.within_reach(world, resident) if m.kind == Kind.DID and has_past]
    recalled = yield from recall.recall(context.meanings, memories, world.tick, resident.goal, 2)
    fields = fields_of(context, resident)
    fields |= {"wanted": wanted, "memories": " ".join(memory.text for memory in recalled)}
    job = context.frames.write_job(context.frames.invention, fields, context.seed("invention", number))
    text = yield from write_checked(job, bounds_in(context.world, context.frames), is_free=True)
    # These words stay, and go into later prompts.
    if text and not (yield from is_canned(text, job)):
        if not has_past:
            yield EditProfile(resident=number, field="backstory", value=text, private=True)
        else:
            yield News(text=text, to=(number,)) if hosts else Whisper(resident=number, text=text, goal=True)
