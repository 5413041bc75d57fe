"""Puts an answer into words, once what it is to say has been settled."""

import re
from dataclasses import dataclass, replace

from citysim_app.llm import ModelError, WriteJob, Writing
from citysim_app.minds.checks import fact_check, grounding, voice, word_checks
from citysim_app.minds.checks.lexicon import sentences
from citysim_app.minds.conversation.knowledge.own_life import Knowledge
from citysim_app.minds.prompts.templates import END_OF_QUOTE, compose, fill, unquoted
from citysim_app.minds.running import briefs, claims, writing
from citysim_app.minds.running.context import PLAIN, Context
from citysim_app.minds.running.work import Work
from citysim_app.minds.running.writing import held_to
from citysim_app.world.views.lives.visits import Turn

# A small model that brings more words than this of its own is making things up.
MOST_OWN_WORDS = 3
SHORT_WORDS = 7
OF_THE_FIRST_FACT = 0.3
_MAY_REPEAT = "greeting", "farewell", "withholding", "unknown", "no_more", "cannot_say"
# "I never had a boat" denies it. "I don't remember selling my boat" grants it.
_SOME, _THAT_ONE = frozenset({"a", "an", "any", "never", "no"}), frozenset({"my", "our", "the"})
_HELD_TO_THEIR_WORDS = "unknown", "invite", "ever"
_OF_FACTS = "facts", "following_up"
_OF_THE_VISITORS_WORDS = "ever", "cannot_say", "withholding", "advice_taken", "advice_refused", "advice_noted"
# In these they may say what they like, since it is no claim about the town or their life.
_FREE = "outside", "ponder", "counsel", "joke", "invite"


@dataclass(frozen=True)
class Gist:
    way: str  # a key of [conversation.ways] in the prompt file
    facts: str = ""
    language: str = ""  # the player's, unless it is English
    follows_up: bool = False


def is_capable(context: Context) -> bool:
    return context.richness.invents


def _is_held(context: Context, gist: Gist) -> bool:
    """To the facts, by the checker, which knows only plain English."""
    return context.frames.is_grounded and not gist.language


def _turn(context: Context, fields: dict[str, str], note: str = "") -> str:
    frame = context.frames.conversation
    return "\n".join(
        filter(None, (fill(frame.asking, fields), note and f"({note})", fill(frame.answering, fields)))
    )


def opening(context: Context, known: Knowledge, turns: list[Turn], way: str = "facts") -> WriteJob:
    """What an answer's prompt begins with, so that it can be read before the player has typed."""
    frames, frame = context.frames, context.frames.conversation
    fields, prefix = briefs.who_they_are(context, known.who), frame.ways[way].examples
    if is_capable(context):
        prefix = f"{frame.prefix}{compose(frame.person, fields | {'background': known.background()})}\n\n"
    last = "".join(f'{_turn(context, fields | {"said": turn.said})}{turn.answer}"\n' for turn in turns[-1:])
    seed = context.seed("conversation", known.who.id) + len(turns)
    job = WriteJob(frames.preamble + prefix, last, frame.max_tokens, END_OF_QUOTE, frame.temperature, seed)
    return replace(job, as_chat=frame.as_chat and is_capable(context))


def job_for(context: Context, known: Knowledge, turns: list[Turn], said: str, gist: Gist) -> WriteJob:
    """The last turn is shown only if the line makes no sense alone: talk draws a model from its note."""
    frame, job = context.frames.conversation, opening(context, known, turns, gist.way)
    way, fields = frame.ways[gist.way], briefs.who_they_are(context, known.who)
    fields |= {"said": unquoted(said), "facts": unquoted(gist.facts), "language": gist.language}
    direction = (is_capable(context) and way.for_a_larger_model) or way.note
    note = " ".join(compose([frame.knows, direction, frame.language], fields).split())
    job = replace(job, prompt=job.prompt * gist.follows_up + _turn(context, fields, note))
    # With no facts to be held to, a capable voice would be left with only the visitor's own words.
    if gist.language or (
        is_capable(context) and not gist.facts and gist.way not in ("no_more", "cannot_say")
    ):
        return job
    background = known.background() if is_capable(context) else ""
    return held_to(context.frames, job, " ".join([job.prompt, background, *way.needs]))


def _says_it_back(said: str, text: str) -> bool:
    own = word_checks.runs(text, 3)
    return 2 * len(set(own) & set(word_checks.runs(said, 3))) > len(own) > 1 and "?" not in text


def _keeps_to(context: Context, gist: Gist, given: str, text: str) -> bool:
    way, words = context.frames.conversation.ways[gist.way], word_checks.words_of(text)
    if gist.language:
        return True
    needs = way.needs if gist.way in _HELD_TO_THEIR_WORDS or not is_capable(context) else []
    if (needs and set(needs).isdisjoint(words)) or not set(way.avoids).isdisjoint(words):
        return False
    if is_capable(context) or gist.way in _FREE:
        return True
    own = word_checks.stems(text) - word_checks.stems(given)
    if gist.way not in _OF_FACTS:
        return len(own - word_checks.stems(way.examples)) <= MOST_OWN_WORDS
    said, denies = word_checks.stems(text), word_checks.denies
    used = " ".join(each for each in sentences(gist.facts) if word_checks.stems(each) & said)
    is_turned = denies(text) > denies(gist.facts) or denies(used) > denies(text)
    # The first fact is the answer. "I did not see it myself" says nothing without it.
    first = word_checks.stems("".join(sentences(gist.facts)[:1]))
    is_grounded = len(first & said) >= OF_THE_FIRST_FACT * len(first)
    return (
        is_grounded
        and len(own) <= MOST_OWN_WORDS
        and not is_turned
        and not fact_check.garbles(gist.facts, text)
    )


def _makes_a_claim(said: str, gist: Gist, sentence: str) -> bool:
    """About their own life or the town. A question or a short word to the visitor makes none."""
    words = word_checks.words_of(sentence)
    is_of_themselves = not {"i", "my", "we", "our"}.isdisjoint(words)
    is_to_the_visitor = not is_of_themselves and not {"you", "your"}.isdisjoint(words)
    if sentence.endswith("?") or (is_to_the_visitor and (len(words) <= SHORT_WORDS or not gist.facts)):
        return False
    if gist.facts:
        # "Not much." answers a question, and the facts cannot bear it out alone.
        return len(words) > claims.MANNER_WORDS or bool(grounding.own_words(sentence, ""))
    is_a_promise = word_checks.promises(sentence) and not gist.way.startswith("advice")
    # The visitor's life is not theirs.
    own = grounding.own_words(sentence, said * (not is_of_themselves or gist.way in _OF_THE_VISITORS_WORDS))
    return is_a_promise or len(own) > (len(words) <= SHORT_WORDS)


def _without_asides(known: Knowledge, said: str, gist: Gist, text: str) -> Work[str]:
    """A capable voice answers truly, and then adds what it has made up. Empty if it begins with that."""
    background, kept = f"I am {known.who.name}. {known.work()[0].text} {known.background()}", list[str]()
    has_a_fact = gist.way not in _OF_FACTS
    for sentence in claims.sentences(text):
        sound = sentence
        if gist.way in _OF_FACTS and (yield from claims.goes_against(sentence, gist.facts)):
            sound = ""
        elif gist.way != "recalling" and _makes_a_claim(said, gist, sentence):
            sound = (yield from claims.founded(sentence, gist.facts)) if gist.facts else ""
            sound = sound or (yield from claims.founded(sentence, background))
            has_a_fact |= bool(sound)
        kept += [sound] * bool(sound)
        if sound != sentence:
            break
    start = " ".join(kept)
    has_a_fact |= bool(word_checks.stems(start) & word_checks.stems(gist.facts))
    # "Ah, well!" is no answer yet.
    return start * (has_a_fact and (start == text or len(start.split()) > 2))


def _up_to_not_knowing(text: str, said: str, needs: list[str]) -> str:
    """Whatever follows "I have never heard of it" is made up. Empty if it grants what was asked about."""
    kept = next(filter(word_checks.denies, reversed(voice.whole_sentences(text))), "")
    kept = re.sub(r", (?:but|though|I guess|I think)\b.*", ".", kept)
    asked = word_checks.stems(said)
    for sentence in sentences(kept):
        words = word_checks.words_of(sentence)
        first = next((at for at, word in enumerate(words) if word_checks.stem(word) in asked), len(words))
        is_of_some = not _SOME.isdisjoint(words[:first]) and _THAT_ONE.isdisjoint(words)
        if first < len(words) and not is_of_some and not sentence.endswith("?"):
            return ""
    has_more = len(word_checks.stems(kept) - asked - word_checks.stems(" ".join(needs))) > 1
    return kept if word_checks.denies(kept) and not has_more else ""


def write(context: Context, known: Knowledge, turns: list[Turn], said: str, gist: Gist) -> Work[str | None]:
    """None if the model gives nothing that will do. Each attempt holds it more closely than the last."""
    if gist.language:
        return (yield from _written(context, known, turns, said, gist, writing.ATTEMPTS))
    if is_capable(context) and (text := (yield from _written(context, known, turns, said, gist, 1))):
        return text
    unread, tries = context.frames.conversation.unheard_of, writing.ATTEMPTS - is_capable(context)
    # A model that has not read a question cannot grant what it takes for granted.
    said = unread if gist.way == "unknown" else said
    if text := (yield from _written(context, known, turns, said, gist, tries, by_example=True)):
        return text
    barest = replace(gist, facts="".join(sentences(gist.facts)[:1]), follows_up=False)
    said, last = (
        unread if gist.way == "withholding" else said,
        replace(context, requests=context.requests + 1),
    )
    return (yield from _written(last, known, turns, said, barest, 2, by_example=True))


def _written(
    context: Context,
    known: Knowledge,
    turns: list[Turn],
    said: str,
    gist: Gist,
    tries: int,
    by_example: bool = False,
) -> Work[str | None]:
    """Shown examples, and not their own notes, a capable voice has less to make things up from."""
    shown = replace(context, richness=PLAIN) if by_example else context
    job, frames = job_for(shown, known, turns, said, gist), context.frames
    # The gate takes a prefix for examples, which the speaker knows nothing of.
    examples = frames.preamble + frames.conversation.prefix if is_capable(shown) else job.prefix
    own = replace(job, prefix=examples, prompt=job.prefix.removeprefix(examples) + job.prompt)
    bounds = writing.bounds_in(context.world, frames, known.who.name)
    earlier = [turn.answer for turn in turns[-1:] if turn.said != said]
    for _ in range(tries):
        try:
            written: Writing = yield job
        except ModelError:
            return None
        text = word_checks.tidy(written.text, written.finished)
        # A reply to "yo" may be as bare as that was.
        text += "." * (text[-1:].isalnum() and written.finished)
        if gist.way == "unknown" and not gist.language:
            text = _up_to_not_knowing(text, said, frames.conversation.ways[gist.way].needs)
        elif is_capable(context) and _is_held(context, gist) and gist.way not in _FREE:
            text = yield from _without_asides(known, said, gist, text)
        elif gist.way in _OF_FACTS and _is_held(context, gist):
            text = yield from claims.founded(text, gist.facts)
        # One word can be a whole answer, though it is no whole thought.
        whole = f"{text} {text}" if len(word_checks.words_of(text)) == 1 else text
        is_new = gist.way in _MAY_REPEAT or text not in (said, *earlier[: not gist.follows_up])
        if (
            is_new
            and (gist.facts or not _says_it_back(said, text))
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
