"""A resident's inner words: thoughts, reflections and, with a larger model, things of their own invention."""

import re
from dataclasses import replace
from functools import partial
from itertools import pairwise

from citysim_app.llm import WriteJob
from citysim_app.minds.checks import word_checks
from citysim_app.minds.checks.lexicon import find, lexicon
from citysim_app.minds.prompts.templates import InnerFrame
from citysim_app.minds.running import briefs, recall
from citysim_app.minds.running.briefs import Brief
from citysim_app.minds.running.context import Context, fields_of
from citysim_app.minds.running.work import Work
from citysim_app.minds.running.writing import ATTEMPTS, bounds_in, is_canned, write_checked
from citysim_app.world.commands import EditProfile, News, Whisper
from citysim_app.world.commands.model import Reflect, Think
from citysim_app.world.core import clock
from citysim_app.world.residents.memory import Kind
from citysim_app.world.rules.rulebook import ADULT_AGE
from citysim_app.world.state import wording
from citysim_app.world.views.happenings import Stories
from citysim_app.world.views.population import Residents
from citysim_app.world.views.resident import Resident

MOST_EVIDENCE = 3
# A day with nothing weightier than routine gets no entry.
WORTH_AN_ENTRY = 2
# This many words in a row only say the brief again.
ECHOED_WORDS = 12
SOCIABLE_ENOUGH_TO_HOST = 70


def in_first_person(resident: Resident, text: str) -> bool:
    return resident.given_name.lower() not in word_checks.words_of(text)


def _pairs(text: str) -> set[tuple[str, str]]:
    return set(pairwise(map(word_checks.stem, word_checks.content_words(text))))


def _borrows_a_fact(job: WriteJob, text: str) -> bool:
    """From what the examples were given, even in other words than theirs."""
    theirs = " ".join(re.findall(r'(?m)^(?!\w+ \w+: ").*?"(.*)"', job.prefix))
    return len(_pairs(text) & _pairs(theirs) - _pairs(job.prompt)) > 1


def _fits(context: Context, job: WriteJob, resident: Resident, given: str, intention: str, text: str) -> bool:
    """In their own words, with no promise that they will not try to keep. A small model also strays."""
    echoes = set(word_checks.runs(text, ECHOED_WORDS)) & set(word_checks.runs(given, ECHOED_WORDS))
    said, about = word_checks.stems(text), word_checks.stems(f"{given} {intention}")
    # A setting or a tone may ask for another language than the brief's.
    strays = not (context.richness.invents or context.frames.preamble) and about and not said & about
    is_idle_talk = word_checks.promises(text) and not said & word_checks.stems(intention)
    is_wrongly_glad = find(lexicon().distress, given) and find(lexicon().gladness, text)
    is_untrue = is_idle_talk or is_wrongly_glad or _borrows_a_fact(job, text)
    return not (echoes or strays or is_untrue) and in_first_person(resident, text)


def _job(context: Context, frame: InnerFrame, fields: dict[str, str], seed: int) -> WriteJob:
    """A small model takes a job or a manner for the subject, and so is told neither."""
    if context.richness.invents:
        return context.frames.write_job(frame, fields | {"and_role": f", {fields['a_role']}"}, seed)
    return context.frames.write_job(frame.for_a_small_model(), fields | {"manner": "", "undecided": ""}, seed)


def _as_things_stand(context: Context, resident: Resident, brief: Brief) -> str:
    """Otherwise whoever is remembered is taken for dead, or long gone."""
    if brief.sort not in ("past", "memory") or not context.richness.invents:
        return ""
    named = [m.other for m in resident.memories if m.id in brief.cites and m.other >= 0]
    if not named or not Resident(context.world, named[0]).present:
        return ""
    other = briefs.described(context.world, resident, named[0])
    return f"{other[0].upper()}{other[1:]} lives in the same town."


def _thought_fields(context: Context, resident: Resident, brief: Brief) -> dict[str, str]:
    fields, partner = briefs.who_they_are(context, resident) | brief.fields, resident.talking_with
    is_undecided = brief.sort == "concern" and not brief.intention
    return fields | {
        "fact": f"{brief.fact} {_as_things_stand(context, resident, brief)}".strip(),
        # Beside anything weightier, a small model dwells on the place instead.
        "doing": resident.doing if brief.sort == "need" else "",
        "undecided": "has not decided what to do" * is_undecided,
        # For prompts of the user's own.
        "memories": " ".join(memory.text for memory in resident.memories if memory.id in brief.cites),
        "partner": "" if partner is None else wording.given_name(context.world, partner),
    }


def think(context: Context, number: int) -> Work[None]:
    """Of one thing that is on their mind, drawn by weight. If no words for it pass, of another."""
    world, resident, seed = context.world, Resident(context.world, number), context.seed("thought", number)
    last = word_checks.stems(" ".join(thought.text for thought in resident.thoughts[-1:]))
    # What they were thinking of just before has had its turn.
    on_their_mind = [
        replace(brief, weight=1 + brief.weight // 5)
        if len(last & word_checks.stems(brief.fact)) > 2
        else brief
        for brief in briefs.of_resident(world, resident)
        # A small model forgets, within a sentence, that the dead are dead.
        if context.richness.invents or (brief.sort, brief.feeling) != ("past", "sad")
    ]
    for attempt in range(ATTEMPTS):
        brief = briefs.drawn(on_their_mind, seed + attempt // 2) or briefs.of_the_moment(resident)
        fields = _thought_fields(context, resident, brief)
        job = _job(context, context.frames.thought, fields, (seed + 7919 * attempt) % 2**31)
        fits = partial(_fits, context, job, resident, f"{brief.fact} {brief.feeling}", brief.intention)
        if text := (yield from write_checked(job, bounds_in(world, context.frames), fits, True, attempts=1)):
            yield Think(resident=number, text=text)
            return


def reflect(context: Context, number: int) -> Work[None]:
    """A diary entry, from the weightiest of what has happened since the last."""
    world, resident = context.world, Resident(context.world, number)
    since = max(int(Residents(world).reflected_tick[number]), world.tick - clock.DAY)
    new = [
        memory
        for memory in recall.within_reach(world, resident)
        if memory.tick > since and not memory.is_backstory and memory.kind != Kind.REFLECTED
    ]
    ranked = sorted({m.text: m for m in new}.values(), key=lambda memory: (-memory.importance, -memory.tick))
    if not ranked or ranked[0].importance < WORTH_AN_ENTRY:
        return
    # From unrelated memories, a small model draws nonsense.
    most = min(context.richness.recalled, MOST_EVIDENCE)
    evidence = [memory for memory in ranked[:most] if 2 * memory.importance > ranked[0].importance]
    evidence.sort(key=lambda memory: memory.tick)
    cites, facts = tuple(memory.id for memory in evidence), '" "'.join(memory.text for memory in evidence)
    about = (each for each in briefs.of_resident(world, resident) if set(each.cites) & set(cites))
    brief = next(about, Brief("memory", facts, 1))
    fields = briefs.who_they_are(context, resident) | brief.fields | {"memories": facts}
    job = _job(context, context.frames.reflection, fields, context.seed("reflection", number))
    fits = partial(_fits, context, job, resident, f"{facts} {brief.feeling}", brief.intention)
    if text := (yield from write_checked(job, bounds_in(world, context.frames), fits, is_free=True)):
        yield Reflect(resident=number, text=text, cites=cites)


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
