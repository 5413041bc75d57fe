"""Turns down a line that goes against its script."""

import re
from dataclasses import replace
from functools import partial

from citysim_app.llm import ScoreJob, Scores, WriteJob
from citysim_app.minds.checks import fact_check, grounding, likeness, word_checks
from citysim_app.minds.checks.lexicon import sentences
from citysim_app.minds.prompts.templates import Frames, fill
from citysim_app.minds.running import claims
from citysim_app.minds.running.context import PLAIN, Context
from citysim_app.minds.running.work import Work
from citysim_app.minds.running.writing import bounds_in, passes
from citysim_app.minds.tasks.talk.script import Said, Turn

# Of the words that carry a piece of news, or any other matter, the share that a line must keep.
OF_NEWS, OF_A_MATTER = 0.75, 0.35
# A small model that leaves out more than this loses the point.
PLAINLY_TOLD = 0.5
# A line is not the speaker's own if half its runs of words are an earlier line's.
ECHOED_WORDS = 4
# What a line may add to its note, as manner: words in all, and those that might bring a fact.
MOST_ADDED, MOST_OF_THEIR_OWN = 3, 1
# In nats, how far a line may seem to lean the other way. A small model leans towards yes by itself.
MOST_FOR, MOST_AGAINST = 1.0, 0.2


def _clauses(text: str) -> list[str]:
    return re.split(r"[.!?;:,]", text)


def tells(news: str, text: str, names: str = "") -> bool:
    """`names` are those of the two, for whom "I" and "you" may stand."""
    surnames = " ".join(re.findall(r"\b[A-Z]\w+ ([A-Z]\w+)", news))
    gist = word_checks.stems(news) - word_checks.stems(f"{names} {surnames}")
    lost = gist - word_checks.stems(text)
    # A word may be left out, but "won" must not become "lost" between the same neighbours.
    gaps = {
        (before, after) for before, word, after in word_checks.runs(news, 3) if word_checks.stem(word) in lost
    }
    is_swapped = any((before, after) in gaps for before, _, after in word_checks.runs(text, 3))
    telling = " ".join(clause for clause in _clauses(text) if gist & word_checks.stems(clause))
    is_turned = word_checks.denies(telling) != word_checks.denies(news) or fact_check.garbles(news, text)
    return len(lost) <= (1 - OF_NEWS) * len(gist) and not is_swapped and not is_turned


def _keeps_to_the_matter(turn: Turn, said: Said, text: str) -> bool:
    names = f"{turn.speaker.full_name} {turn.listener.full_name}"
    if turn.story is not None:
        return tells(turn.matter, text, names)
    if any(earlier.story is not None and fact_check.garbles(earlier.matter, text) for earlier, _ in said):
        return False
    gist = word_checks.stems(turn.matter) - word_checks.stems(names)
    return len(gist & word_checks.stems(text)) >= OF_A_MATTER * len(gist)


def _is_spoken_to(turn: Turn, text: str) -> bool:
    """The speaker is "I" and the listener "you", whose name is set off by punctuation."""
    own, theirs = re.escape(turn.speaker.name), re.escape(turn.listener.name)
    of_the_pair = rf"\b{own}\b|\b{theirs}(?:'s)? [a-z]|\b(?:for|to|with|about) {theirs}\b"
    return own == theirs or not re.search(of_the_pair, text)


def _steals(turn: Turn, said: Said, text: str) -> bool:
    """Whether they tell what they have just heard as their own."""
    heard = word_checks.stems(said[-1][1] if said else "") - word_checks.stems(
        f"{turn.note} {turn.topic} {turn.facts}"
    )
    own = [clause for clause in _clauses(text) if {"i", "my", "we"} & set(word_checks.words_of(clause))]
    return any(len(heard & word_checks.stems(clause)) > 1 for clause in own)


def _keeps_close(turn: Turn, job: WriteJob, text: str) -> bool:
    """For a small model, which drifts off."""
    if turn.ending == "no" and not word_checks.denies(text):
        return False
    gist = word_checks.stems(turn.matter)
    is_told = len(gist & word_checks.stems(text)) >= PLAINLY_TOLD * len(gist)
    if turn.note:
        is_garbled = any(fact_check.garbles(each, text) for each in sentences(turn.matter))
        return is_told and not is_garbled and not grounding.adds_anything(text, job.prompt, job)
    return is_told and not grounding.own_words(text, job.prompt)


def _says_its_note(context: Context, turn: Turn, said: Said, text: str) -> bool:
    """Besides the note, it may have the speaker's own turns of phrase, and a question may echo the story."""
    fields, heard, theirs = turn.speaker.fields, said[-1][1] if said else "", turn.own_words
    # "I mean that ..." and "My word is ..." have run the first word into the sentence.
    if re.match(rf"{re.escape(fields['opener'])} (?!{re.escape(turn.listener.name)})", text):
        return turn.note.startswith(fields["opener"]) and likeness.is_word_for_word(turn.note, text, "")
    if not likeness.says_the_same(turn.note, text, heard):
        return False
    if context.richness is PLAIN:
        return likeness.is_word_for_word(turn.note, text, theirs)
    given = f"{turn.note} {theirs} {heard}"
    added = word_checks.stems(text) - word_checks.stems(given)
    return len(added) <= MOST_ADDED and len(grounding.own_words(text, given)) <= MOST_OF_THEIR_OWN


def is_reworded(context: Context, turn: Turn) -> bool:
    return context.richness.invents and context.frames.is_grounded and turn.is_whole and not turn.asks


def _means_its_note(turn: Turn, said: Said, text: str) -> Work[bool]:
    note, theirs, heard = turn.note, turn.own_words, said[-1][1] if said else ""
    parroted = set(word_checks.runs(text, ECHOED_WORDS)).intersection(word_checks.runs(heard, ECHOED_WORDS))
    return (
        parroted <= set(word_checks.runs(note, ECHOED_WORDS))
        and likeness.has_its_form(note, text, heard)
        and (yield from claims.founded(text, note, theirs)) == text
        and (yield from claims.tells_all(text, note, theirs))
    )


def _fits(turn: Turn, said: Said, text: str) -> bool:
    # Whoever asks about another's life had no part in it.
    if turn.asks and ("?" not in text or {"we", "us", "our"} & set(word_checks.words_of(text))):
        return False
    length = min(ECHOED_WORDS, len(word_checks.words_of(text)))
    own = set(word_checks.runs(text, length))
    echoes = any(2 * len(own.intersection(word_checks.runs(line, length))) >= len(own) for _, line in said)
    return (
        (not echoes or bool(turn.note))
        and _is_spoken_to(turn, text)
        and _keeps_to_the_matter(turn, said, text)
    )


def _takes_its_side(frames: Frames, turn: Turn, said: Said, text: str) -> Work[bool]:
    """Asked without the cue, so that the words alone must show it."""
    if turn.is_for is None:
        return True
    check = frames.talk.verdict if turn.topic else frames.talk.answer
    question = fill(check.question, {"text": text, "topic": turn.topic, "heard": said[-1][1] if said else ""})
    scores: Scores = yield ScoreJob(check.prefix, question, tuple(f" {side}" for side in check.sides))
    leaning = scores.with_situation[0] - scores.with_situation[1]
    return leaning > -MOST_AGAINST if turn.is_for else leaning < MOST_FOR


def is_sound(
    context: Context, job: WriteJob, turn: Turn, said: Said, text: str, *, is_pieced: bool = False
) -> Work[bool]:
    """The gate is given what the speaker knows by then, whatever the prompt held.

    Of a line that `is_pieced` together, each sentence has been checked already.
    """
    frames = context.frames
    # There are only so many ways to ask "And then?", so an example's closing question is anyone's.
    stock = re.findall(r'[.!?] ([^.!?"]+\?)"', job.prefix) if turn.asks else []
    job = replace(job, prompt="\n".join([*stock, *knows(frames, turn, said)]))
    if grounding.borrows(text, job.prompt, job):
        return False
    if _steals(turn, said, text):
        return False
    is_held = turn.is_whole and frames.is_grounded
    if is_held:
        if is_reworded(context, turn):
            if not (is_pieced or (yield from _means_its_note(turn, said, text))):
                return False
        elif not _says_its_note(context, turn, said, text):
            return False
        # That was the stricter test of the matter, but for news.
        turn = replace(turn, matter=turn.matter * (turn.story is not None))
    elif context.richness is PLAIN and frames.is_grounded and not _keeps_close(turn, job, text):
        return False
    if not (
        yield from passes(text, job, bounds_in(context.world, frames), partial(_fits, turn, said), False)
    ):
        return False
    return is_held or (yield from _takes_its_side(frames, turn, said, text))


def knows(frames: Frames, turn: Turn, said: Said) -> list[str]:
    """Who the two are, what has been said, and their own cue."""
    heard = (f'{each.speaker.name}: "{text}"' for each, text in said)
    return [
        f"{turn.speaker.name} and {turn.listener.name} {turn.speaker.fields['beginning']}",
        *heard,
        turn.direction(frames, len(said)),
    ]
