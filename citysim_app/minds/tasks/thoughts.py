"""A resident's inner words: thoughts, reflections and, with a larger model, things of their own invention."""

from dataclasses import replace
from functools import partial

from citysim_app.llm import WriteJob
from citysim_app.minds.checks import form, grounding, voice, word_checks
from citysim_app.minds.checks.lexicon import find, lexicon
from citysim_app.minds.prompts.templates import InnerFrame
from citysim_app.minds.running import briefs, endings, manners, recall
from citysim_app.minds.running.briefs import Brief
from citysim_app.minds.running.context import PLAIN, Context, fields_of
from citysim_app.minds.running.work import Work
from citysim_app.minds.running.writing import WARMER, bounds_in, held_to, is_canned, write_checked
from citysim_app.world.commands import EditProfile, News, Whisper
from citysim_app.world.commands.model import Reflect, Think
from citysim_app.world.core import clock
from citysim_app.world.residents.memory import Kind, Memory
from citysim_app.world.rules.catalogue import ADULT_AGE
from citysim_app.world.social import reminiscing
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.views.happenings import Stories
from citysim_app.world.views.population import Residents
from citysim_app.world.views.resident import Resident

MOST_EVIDENCE, SUBJECTS_TRIED, TRIES_A_SUBJECT = 4, 3, 2
# A day with nothing weightier than routine gets no entry.
WORTH_AN_ENTRY = 2
# Of their words, the share that two residents' thoughts may have in common.
MOST_ALIKE = 0.8
FEWEST_WORDS_LEFT, TRIES_IN_THEIR_MANNER = 6, 2
SOCIABLE_ENOUGH_TO_HOST = 70


def in_first_person(resident: Resident, text: str) -> bool:
    return resident.given_name.lower() not in word_checks.words_of(text)


def _fits(job: WriteJob, resident: Resident, brief: Brief, text: str) -> bool:
    """In their own words, true to the brief, and with no promise that they will not try to keep."""
    said, note = word_checks.stems(text), brief.note
    if (
        word_checks.promises(text)
        and not said & word_checks.stems(brief.intention)
        and not word_checks.promises(note)
    ):
        return False
    if not in_first_person(resident, text) or grounding.borrows(text, job.prompt, job.prefix):
        return False
    if form.swaps_doers(note, text):
        return False
    if text in note:
        return False
    distress, gladness = lexicon().distress, lexicon().gladness
    return not (find(distress, note) and find(gladness, text) and not find(gladness, note))


def _is_fresh(context: Context, text: str) -> bool:
    said = word_checks.stems(text)
    return all(len(said & other) <= MOST_ALIKE * len(said | other) for other in context.latest_thoughts)


def _job(context: Context, frame: InnerFrame, resident: Resident, brief: Brief, seed: int) -> WriteJob:
    world, frames, partner = context.world, context.frames, resident.talking_with
    fields = briefs.who_they_are(context, resident) | {
        "note": brief.note,
        "voice": manners.voice(context, resident.id),
        "how": manners.voice(context, resident.id) or manners.beginning(context, resident.id, seed),
        # For prompts of the user's own.
        "doing": resident.doing,
        "memories": " ".join(memory.text for memory in resident.memories if memory.id in brief.cites),
        "partner": "" if partner is None else wording.given_name(world, partner),
    }
    if context.richness.invents:
        job = frames.write_job(frame, fields, seed)
        job = replace(job, prefix=job.prefix + manners.examples(world, resident.id, frame.in_their_manner))
    else:
        job = frames.write_job(frame.for_a_small_model(), fields, seed)
    given = job.prompt.rpartition("\n")[0] if context.richness.invents else job.prompt
    # Sentences of the user's own may leave the brief out.
    return held_to(frames, job, given) if brief.note in job.prompt else job


def _beginnings(job: WriteJob, text: str) -> list[str]:
    """Words that stray mostly do so at their end, and leaving that off saves writing them all again."""
    if not job.vocabulary:
        return [text]
    shorter = [each for each in voice.whole_sentences(text) if each != text and not each.endswith("..")]
    return [text, *(each for each in shorter if len(each.split()) >= FEWEST_WORDS_LEFT)]


def _written(
    context: Context, job: WriteJob, resident: Resident, brief: Brief, attempts: int, when: str = ""
) -> Work[str | None]:
    fits, bounds = partial(_fits, job, resident, brief), bounds_in(context.world, context.frames)
    facts = (when + brief.note) * bool(job.vocabulary)
    text = yield from write_checked(job, bounds, fits, True, attempts, partial(_beginnings, job), facts)
    whole = (yield from endings.with_its_point(job, bounds, brief, text)) if text and facts else text
    return whole if whole and fits(whole) else text


def think(context: Context, number: int, tries: int | None = None) -> Work[None]:
    """Of one thing that is on their mind, drawn by weight. If no words for it pass, of another."""
    world, resident, seed = context.world, Resident(context.world, number), context.seed("thought", number)
    last = word_checks.stems(" ".join(thought.text for thought in resident.thoughts[-1:]))
    # What they were thinking of just before has had its turn.
    on_their_mind = [
        replace(brief, weight=1 + brief.weight // 5)
        if len(last & word_checks.stems(brief.note)) > 2
        else brief
        for brief in briefs.of_resident(world, resident)
    ]
    kept = ""
    for attempt in range(tries or max(context.richness.tries, 2 * TRIES_IN_THEIR_MANNER)):
        brief = briefs.drawn(on_their_mind, seed + attempt // 2) or briefs.of_the_moment(resident)
        # A manner such as exaggerating may keep leading a capable voice off the facts. Plain examples do not.
        shown = context if attempt < TRIES_IN_THEIR_MANNER else replace(context, richness=PLAIN)
        job = _job(shown, context.frames.thought, resident, brief, (seed + 7919 * attempt) % 2**31)
        job = replace(job, temperature=min(job.temperature + WARMER * (attempt % 2), 2))
        text = yield from _written(context, job, resident, brief, attempts=1)
        if text and _is_fresh(context, text):
            if not job.vocabulary or (yield from endings.is_whole(brief, text)):
                kept = text
                break
            # Part of a thought is better than none.
            kept = kept or text
    if kept:
        context.latest_thoughts.append(word_checks.stems(kept))
        yield Think(resident=number, text=kept)


def _with_its_story(world: World, resident: Resident, memory: Memory) -> Brief:
    """Having told someone of their past, they dwell on it."""
    brief = briefs.of_memory(world, resident, memory)
    for past in resident.memories if memory.kind == Kind.REMINISCED else ():
        if past.kind == Kind.PAST and reminiscing.subject_of(past.subject, True) == memory.subject:
            story = briefs.of_memory(world, resident, past)
            return replace(story, fact=f"{brief.fact} {story.fact}", cites=(memory.id, past.id))
    return brief


def _worth_an_entry(world: World, resident: Resident) -> list[Brief]:
    """The weightiest of what has happened since the last entry, but first what they have feelings about."""
    since = max(int(Residents(world).reflected_tick[resident.id]), world.tick - clock.DAY)
    new = [
        memory
        for memory in recall.within_reach(world, resident)
        if memory.tick > since and not memory.is_backstory and memory.kind != Kind.REFLECTED
    ]
    ranked = sorted({m.text: m for m in new}.values(), key=lambda memory: (-memory.importance, -memory.tick))
    on_their_mind = briefs.of_resident(world, resident)
    found = [
        next((each for each in on_their_mind if memory.id in each.cites and each.stance), None)
        or _with_its_story(world, resident, memory)
        for memory in ranked
        if memory.importance >= WORTH_AN_ENTRY
    ]
    return sorted(found, key=lambda brief: not brief.stance)


def reflect(context: Context, number: int) -> Work[None]:
    """A diary entry, about one thing. From unrelated memories, a model draws nonsense."""
    resident, seed = Resident(context.world, number), context.seed("reflection", number)
    for brief in _worth_an_entry(context.world, resident)[:SUBJECTS_TRIED]:
        job = _job(context, context.frames.reflection, resident, brief, seed)
        # The checker would take an entry's "Today" for something made up.
        if text := (yield from _written(context, job, resident, brief, TRIES_A_SUBJECT, "Today ")):
            yield Reflect(resident=number, text=text, cites=brief.cites[:MOST_EVIDENCE])
            return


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
