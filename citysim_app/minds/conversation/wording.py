"""Puts an answer into words, once what it is to say has been settled."""

from dataclasses import dataclass, replace

from citysim_app.llm import ModelError, WriteJob, Writing
from citysim_app.minds.checks import fact_check, word_checks
from citysim_app.minds.prompts.templates import END_OF_QUOTE, compose, fill
from citysim_app.minds.running import briefs, writing
from citysim_app.minds.running.context import Context
from citysim_app.minds.running.work import Work
from citysim_app.world.views.lives.visits import Turn
from citysim_app.world.views.resident import Resident

# Old turns are dropped this many at a time, so that most prompts begin as the one before did.
TURNS_AT_A_TIME = 3
# A small model that brings more words than this of its own is making things up.
MOST_OWN_WORDS = 3


@dataclass(frozen=True)
class Gist:
    way: str  # a key of [conversation.ways] in the prompt file
    facts: str = ""
    language: str = ""  # the player's, unless it is English
    follows_up: bool = False


def is_capable(context: Context) -> bool:
    return context.richness.invents


def _fields(context: Context, resident: Resident) -> dict[str, str]:
    return briefs.who_they_are(context, resident) | {"doing": resident.doing, "manner": resident.manner}


def _spoken(context: Context, fields: dict[str, str], turns: list[Turn]) -> str:
    frame = context.frames.conversation
    return "".join(f'{fill(frame.line, fields | {"said": turn.said})}{turn.answer}"\n' for turn in turns)


def opening(context: Context, resident: Resident, turns: list[Turn]) -> WriteJob:
    """What every answer's prompt begins with, so that it can be read before the player has typed."""
    frames, frame, fields = context.frames, context.frames.conversation, _fields(context, resident)
    prefix, prompt = frame.ways["facts"].examples, ""
    if is_capable(context):
        shown = turns[max(len(turns) - 2, 0) // TURNS_AT_A_TIME * TURNS_AT_A_TIME :]
        spoken = _spoken(context, fields, [turn for turn in shown if turn.source == "model"])
        prefix = f"{frame.prefix}{compose(frame.person, fields)}\n\n{spoken}"
    seed = context.seed("conversation", resident.id) + len(turns)
    return WriteJob(
        frames.preamble + prefix,
        prompt,
        frame.max_tokens,
        END_OF_QUOTE,
        frame.temperature,
        seed,
        frame.as_chat and is_capable(context),
    )


def job_for(context: Context, resident: Resident, turns: list[Turn], said: str, gist: Gist) -> WriteJob:
    frame, job = context.frames.conversation, opening(context, resident, turns)
    way = frame.ways[gist.way]
    fields = _fields(context, resident) | {"said": said, "facts": gist.facts, "language": gist.language}
    note = compose([frame.knows, way.note, frame.language], fields)
    prompt = f"({note})\n" * bool(note) + fill(frame.line, fields)
    if is_capable(context):
        return replace(job, prompt=prompt)
    # A small model repeats earlier answers, so it is shown one only when the line makes no sense alone.
    earlier = _spoken(context, fields, turns[-1:] if gist.follows_up else [])
    prefix = context.frames.preamble + way.examples
    return replace(
        job, prefix=prefix, prompt=earlier + prompt, temperature=frame.temperature_of_a_small_model
    )


def _keeps_to(context: Context, gist: Gist, given: str, text: str) -> bool:
    way, words = context.frames.conversation.ways[gist.way], word_checks.words_of(text)
    if gist.language:
        return True
    if (way.needs and set(way.needs).isdisjoint(words)) or not set(way.avoids).isdisjoint(words):
        return False
    if is_capable(context):
        return True
    own = word_checks.stems(text) - word_checks.stems(given)
    if gist.way != "facts":
        return len(own - word_checks.stems(way.examples)) <= MOST_OWN_WORDS
    asked, denies = word_checks.stems(given.replace(gist.facts, "")), word_checks.denies
    telling = word_checks.stems(gist.facts) - asked or word_checks.stems(gist.facts)
    is_grounded = gist.follows_up or bool(word_checks.stems(text) & telling)
    first = gist.facts.partition(". ")[0]
    is_turned = denies(text) > denies(gist.facts) or denies(first) > denies(text)
    return (
        is_grounded
        and len(own) <= MOST_OWN_WORDS
        and not is_turned
        and not fact_check.garbles(gist.facts, text)
    )


def write(context: Context, resident: Resident, turns: list[Turn], said: str, gist: Gist) -> Work[str | None]:
    """None if the model gives nothing that will do."""
    job, frames = job_for(context, resident, turns, said, gist), context.frames
    # The gate takes a prefix for examples, which the speaker knows nothing of.
    examples = frames.preamble + frames.conversation.prefix if is_capable(context) else job.prefix
    own = replace(job, prefix=examples, prompt=job.prefix.removeprefix(examples) + job.prompt)
    bounds = writing.bounds_in(context.world, frames, resident.name)
    earlier = [turn.answer for turn in turns[-1:] if turn.said != said]
    for _ in range(writing.ATTEMPTS + (not is_capable(context))):
        try:
            written: Writing = yield job
        except ModelError:
            return None
        text = word_checks.tidy(written.text, written.finished)
        # One word can be a whole answer, though it is no whole thought.
        whole = f"{text} {text}" if len(word_checks.words_of(text)) == 1 else text
        is_new = text not in (said, *earlier)
        if (
            is_new
            and not word_checks.fault(whole, own, bounds)
            and _keeps_to(context, gist, job.prompt, text)
        ):
            return text
        job = writing.again(job)
    return None


def in_english(context: Context, said: str) -> Work[tuple[str, str] | None]:
    """Its language and what it means, if the model can tell."""
    frame = context.frames.conversation.translation
    try:
        written: Writing = yield replace(
            context.frames.write_job(frame, {"said": said}, 0), prefix=frame.prefix, stop=("\n",)
        )
    except ModelError:
        return None
    language, _, meaning = (part.strip(' "') for part in word_checks.tidy(written.text).partition(":"))
    return (language, meaning) if meaning and language.isalpha() else None
