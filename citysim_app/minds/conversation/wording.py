"""Puts an answer into words, once what it is to say has been settled.

A capable voice is shown the resident's life and the talk so far, and answers freely. A small one follows
examples of one way of answering, and sees little else.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from citysim_app.llm import ModelError, WriteJob, Writing
from citysim_app.minds.checks import word_checks
from citysim_app.minds.checks.lexicon import sentences
from citysim_app.minds.conversation import vetting
from citysim_app.minds.conversation.knowledge.own_life import Knowledge
from citysim_app.minds.prompts.templates import END_OF_QUOTE, compose, fill, unquoted
from citysim_app.minds.running import briefs, writing
from citysim_app.minds.running.context import Context
from citysim_app.minds.running.work import Work
from citysim_app.minds.running.writing import again, held_to
from citysim_app.world.views.lives.visits import Turn

TURNS_SHOWN = 3
# A run of this many words from an earlier answer is that answer again.
REPEATED_WORDS = 8
_OF_THE_LAST_TURN = "no_more", "cannot_say", "following_up"
_MAY_REPEAT = "greeting", "farewell", "withholding", "unknown", *_OF_THE_LAST_TURN


@dataclass(frozen=True)
class Gist:
    way: str  # a key of [conversation.ways] in the prompt file
    facts: str = ""
    language: str = ""  # the player's, unless it is English
    is_sure: bool = True  # that this is what the line is after
    is_a_view: bool = False  # the facts are what they think, so the answer must agree
    is_an_event: bool = False  # the visitor may have it wrong, so the answer must tell it


def is_capable(context: Context) -> bool:
    return context.richness.invents


def _turn(context: Context, fields: dict[str, str], before: str = "", after: str = "") -> str:
    frame = context.frames.conversation
    rows = before and f"({before})", fill(frame.asking, fields), after and f"({after})"
    return "\n".join(filter(None, (*rows, fill(frame.answering, fields))))


def opening(context: Context, known: Knowledge, turns: list[Turn], way: str = "facts") -> WriteJob:
    """What an answer's prompt begins with, so that it can be read before the player has typed."""
    frames, frame = context.frames, context.frames.conversation
    fields, prefix, shown = briefs.who_they_are(context, known.who), frame.ways[way].examples, list[Turn]()
    if is_capable(context):
        prefix = f"{frame.prefix}{compose(frame.person, fields | {'background': known.background()})}\n\n"
        shown = [turn for turn in turns[-TURNS_SHOWN:] if turn.source != "none"]
    talk = "".join(
        f'{_turn(context, fields | {"said": unquoted(turn.said)})}{turn.answer}"\n' for turn in shown
    )
    seed = context.seed("conversation", known.who.id) + len(turns)
    job = WriteJob(frames.preamble + prefix, talk, frame.max_tokens, END_OF_QUOTE, frame.temperature, seed)
    return replace(job, as_chat=frame.as_chat and is_capable(context))


def _job(
    context: Context, known: Knowledge, turns: list[Turn], said: str, gist: Gist, is_held: bool
) -> WriteJob:
    """Facts that come before the line are there to draw on. Those that come after it get said."""
    frame, job = context.frames.conversation, opening(context, known, turns, gist.way)
    way, fields = frame.ways[gist.way], briefs.who_they_are(context, known.who)
    fields |= {"said": unquoted(said), "facts": unquoted(gist.facts), "language": gist.language}
    before, after = [], [frame.knows, way.note]
    if is_capable(context):
        # A line that may have been mistaken gets no direction, unless the world has decided the answer.
        directions = [way.for_a_larger_model] * (gist.is_sure or bool(gist.facts or way.means))
        directions = [way.note or way.for_a_larger_model, frame.strictly] if is_held else directions
        before, after = [frame.knows] * (not gist.is_sure), [frame.knows] * gist.is_sure + directions
    notes = (" ".join(compose(each, fields).split()) for each in (before, [*after, frame.language]))
    job = replace(job, prompt=job.prompt + _turn(context, fields, *notes))
    if not is_held or gist.language:
        return job
    return held_to(context.frames, job, " ".join([job.prompt, *vetting.replies_in(way) * (not gist.facts)]))


def _tries(
    context: Context, known: Knowledge, turns: list[Turn], said: str, gist: Gist
) -> Iterator[WriteJob]:
    """Each is held more closely than the last."""
    capable, unread = is_capable(context), context.frames.conversation.unheard_of
    if capable:
        yield _job(context, known, turns, said, gist, is_held=False)
    if gist.way in ("unknown", "withholding"):
        # A model that has not read a question can neither grant what it takes for granted, nor answer it.
        said, turns = unread, []
    if capable:
        # What drew it away is often its own earlier answers.
        turns = turns[-1:] * (gist.way in _OF_THE_LAST_TURN)
    job = _job(context, known, turns, said, gist, is_held=True)
    yield from (job,) if capable else (job, again(job))
    barest = replace(gist, facts="".join(sentences(gist.facts)[:1]), is_sure=True)
    yield again(_job(context, known, [], said, barest, is_held=True))
    if not capable:
        # The line itself may be what keeps drawing it away.
        said = said if gist.way in vetting.OF_THE_VISITOR else unread
        job = again(again(_job(context, known, [], said, barest, is_held=True)))
        yield from (job, again(job))


def _says_it_back(said: str, text: str) -> bool:
    own = word_checks.runs(text, 3)
    return 2 * len(set(own) & set(word_checks.runs(said, 3))) > len(own) > 1 and len(sentences(text)) == 1


def _answers_an_earlier_line(earlier: list[Turn], said: str, facts: str, text: str) -> bool:
    before = word_checks.stems(" ".join(turn.said for turn in earlier)) - word_checks.stems(said)
    return len(before & word_checks.stems(text)) > 1 and not vetting.tells_a_fact(text, said, facts)


def write(context: Context, known: Knowledge, turns: list[Turn], said: str, gist: Gist) -> Work[str | None]:
    """None if the model gives nothing that will do."""
    frames = context.frames
    bounds = writing.bounds_in(context.world, frames, known.who.name)
    # A capable voice that sees its own answers is apt to give one again.
    earlier = turns[-TURNS_SHOWN:] if is_capable(context) else turns[-1:] * (gist.way not in _MAY_REPEAT)
    answers = [turn.answer for turn in earlier if turn.said != said]
    spent = [*answers, *[said] * (gist.way not in _MAY_REPEAT)]
    worn = {run for each in answers for run in word_checks.runs(each, REPEATED_WORDS)}
    worn -= set(word_checks.runs(gist.facts, REPEATED_WORDS))
    for job in _tries(context, known, turns, said, gist):
        try:
            written: Writing = yield job
        except ModelError:
            return None
        text = word_checks.tidy(written.text, written.finished)
        text = text.removeprefix(f"{frames.conversation.unheard_of} ")
        # A reply to "yo" may be as bare as that was.
        text += "." * (text[-1:].isalnum() and written.finished)
        if not gist.language:
            text = yield from vetting.sound_part(context, known, said, gist.way, gist.facts, text)
            if gist.is_an_event and not vetting.tells_a_fact(text, said, gist.facts):
                continue
            if gist.way == "facts" and _answers_an_earlier_line(earlier, said, gist.facts, text):
                continue
            if (
                text
                and gist.is_a_view
                and gist.is_sure
                and not (yield from vetting.shares_the_view(text, gist.facts))
            ):
                continue
        # The gate takes a prefix for examples, which the speaker knows nothing of.
        examples = frames.preamble + frames.conversation.prefix if is_capable(context) else job.prefix
        own = replace(job, prefix=examples, prompt=job.prefix.removeprefix(examples) + job.prompt)
        is_new = text not in spent and (
            gist.facts or gist.way == "advice_taken" or not _says_it_back(said, text)
        )
        # One word can be a whole answer, though it is no whole thought.
        whole = f"{text} {text}" if len(word_checks.words_of(text)) == 1 else text
        # A joke is no claim, and may have anyone in it. In lower case, no oath passes for a name.
        allowed = (
            replace(bounds, known=text.lower()) if gist.way == "joke" and is_capable(context) else bounds
        )
        if (
            is_new
            and worn.isdisjoint(word_checks.runs(text, REPEATED_WORDS))
            and not word_checks.fault(whole, own, allowed)
        ):
            return text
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
