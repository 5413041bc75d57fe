"""Turns down a line that goes against its script."""

import re
from dataclasses import replace
from functools import partial

from citysim_app.llm import ScoreJob, Scores, WriteJob
from citysim_app.minds.checks import fact_check, form, grounding, word_checks
from citysim_app.minds.prompts.templates import Frames, fill
from citysim_app.minds.running import claims
from citysim_app.minds.running.context import Context
from citysim_app.minds.running.work import Work
from citysim_app.minds.running.writing import bounds_in, passes
from citysim_app.minds.tasks.talk.script import Said, Turn

# Of the words that carry a piece of news, the share that a line must keep, or hearers would learn other news.
OF_NEWS = 0.75
# A line is not the speaker's own if half its runs of words are an earlier line's.
ECHOED_WORDS = 4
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


def _keeps_to_the_news(turn: Turn, said: Said, text: str) -> bool:
    if turn.story is not None:
        return tells(turn.note, text, f"{turn.speaker.full_name} {turn.listener.full_name}")
    return not any(each.story is not None and fact_check.garbles(each.note, text) for each, _ in said)


def _is_spoken_to(turn: Turn, text: str) -> bool:
    """The speaker is "I" and the listener "you", whose name is set off by punctuation."""
    own, theirs = re.escape(turn.speaker.name), re.escape(turn.listener.name)
    of_the_pair = rf"\b{own}\b|\b{theirs}(?:'s)? [a-z]|\b(?:for|to|with|about) {theirs}\b"
    return (own == theirs or not re.search(of_the_pair, text)) and _called(text) <= _called(turn.note) | {
        turn.listener.name
    }


def _called(text: str) -> set[str]:
    """Names that stand alone, as those of people who are spoken to do."""
    alone = re.findall(r"(?:^|[.!?,] )(?:(?:Oh|Ah|Hey) )?([A-Z]\w+)(?=[.!]|, (?!who|my|and|[A-Z]\w))", text)
    return {name for name in alone if name.lower() in word_checks.given_names()}


def _steals(turn: Turn, said: Said, text: str) -> bool:
    """Whether they tell what they have just heard as their own."""
    heard = word_checks.stems(said[-1][1] if said else "") - word_checks.stems(
        f"{turn.note} {turn.topic} {turn.facts}"
    )
    own = [clause for clause in _clauses(text) if {"i", "my", "we"} & set(word_checks.words_of(clause))]
    return any(len(heard & word_checks.stems(clause)) > 1 for clause in own)


def is_held(frames: Frames, turn: Turn) -> bool:
    """To a brief, by the checker."""
    return frames.is_grounded and bool(turn.in_full(frames).note)


def founded(frames: Frames, turn: Turn, said: Said, text: str) -> Work[str]:
    """The line, up to where it leaves its brief. One who asks or hears news may echo what they have heard."""
    if not is_held(frames, turn):
        return text
    heard = said[-1][1] * (turn.asks or turn.cue == "hears_news") if said else ""
    return (yield from claims.founded(text, turn.in_full(frames).note, f"{turn.own_words} {heard}"))


def _says_its_brief(frames: Frames, turn: Turn, said: Said, text: str) -> Work[bool]:
    note, heard = turn.note or turn.in_full(frames).note, said[-1][1] if said else ""
    # "I mean that ..." and "My word is ..." have run the first word into the sentence.
    opener = turn.speaker.fields["opener"]
    if re.match(rf"{re.escape(opener)} (?!{re.escape(turn.listener.name)})", text) and opener not in note:
        return False
    parroted = set(word_checks.runs(text, ECHOED_WORDS)).intersection(word_checks.runs(heard, ECHOED_WORDS))
    return (
        (turn.asks or parroted <= set(word_checks.runs(note, ECHOED_WORDS)))
        and (form.is_kept(note, text, heard) or not turn.is_whole)
        and (yield from claims.tells_all(text, note, turn.own_words))
    )


def _fits(turn: Turn, said: Said, text: str) -> bool:
    # Whoever asks about another's life had no part in it.
    if turn.asks and ("?" not in text or re.search(r"(?i)\b(we|us|our|and I)\b", text)):
        return False
    length = min(ECHOED_WORDS, len(word_checks.words_of(text)))
    own = set(word_checks.runs(text, length))
    echoes = any(2 * len(own.intersection(word_checks.runs(line, length))) >= len(own) for _, line in said)
    return (
        (not echoes or bool(turn.note)) and _is_spoken_to(turn, text) and _keeps_to_the_news(turn, said, text)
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
    if grounding.borrows(text, job.prompt, job.prefix):
        return False
    if _steals(turn, said, text):
        return False
    held = is_held(frames, turn)
    if held and not is_pieced and not (yield from _says_its_brief(frames, turn, said, text)):
        return False
    if not (
        yield from passes(text, job, bounds_in(context.world, frames), partial(_fits, turn, said), False)
    ):
        return False
    return (held and turn.is_whole) or (yield from _takes_its_side(frames, turn, said, text))


def knows(frames: Frames, turn: Turn, said: Said) -> list[str]:
    """Who the two are, what has been said, and their own cue."""
    heard = (f'{each.speaker.name}: "{text}"' for each, text in said)
    return [
        f"{turn.speaker.name} and {turn.listener.name} {turn.speaker.fields['beginning']}",
        *heard,
        turn.direction(frames, len(said)),
    ]
