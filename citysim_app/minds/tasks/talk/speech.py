"""Puts a script into words, and turns down those that go against it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from citysim_app.llm import ScoreJob, Scores, WriteJob, Writing
from citysim_app.minds.checks import fact_check, word_checks
from citysim_app.minds.prompts.templates import END_OF_QUOTE, PLAINLY, Frames, TalkExamples, fill
from citysim_app.minds.running.context import PLAIN, Context
from citysim_app.minds.running.work import Work
from citysim_app.minds.running.writing import again, bounds_in, passes
from citysim_app.minds.tasks.talk.script import Script, Turn

# Of the words that carry a piece of news, or any other matter, the share that a line must keep.
OF_NEWS, OF_A_MATTER = 0.75, 0.35
# A small model that leaves out more than this loses the point.
PLAINLY_TOLD = 0.5
# A line is not the speaker's own if half its runs of words are an earlier line's, or any is an example's.
ECHOED_WORDS, COPIED_WORDS = 4, 6
# In nats, how far a line may seem to lean the other way. A small model leans towards yes by itself.
MOST_FOR, MOST_AGAINST = 1.0, 0.2

Said = list[tuple[Turn, str]]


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


def _takes_up(turn: Turn, heard: str, text: str) -> bool:
    """A small model drifts off, or tells what it has just heard as its own."""
    given = word_checks.stems(f"{heard} {turn.topic} {turn.touches}")
    given -= word_checks.stems(f"{turn.speaker.name} {turn.listener.name}")
    own = [clause for clause in _clauses(text) if {"i", "my", "we"} & set(word_checks.words_of(clause))]
    stolen = max((len(word_checks.stems(heard) & word_checks.stems(clause)) for clause in own), default=0)
    if (turn.asks and stolen) or (turn.touches and stolen > 1):
        return False
    gist = word_checks.stems(turn.matter)
    if turn.ending == "telling" and len(gist & word_checks.stems(text)) < PLAINLY_TOLD * len(gist):
        return False
    if turn.ending == "no" and not word_checks.denies(text):
        return False
    return not (given and (turn.asks or turn.topic or turn.touches)) or bool(given & word_checks.stems(text))


def _fits(turn: Turn, said: Said, text: str) -> bool:
    # Whoever asks about another's life had no part in it.
    if turn.asks and ("?" not in text or {"we", "us", "our"} & set(word_checks.words_of(text))):
        return False
    length = min(ECHOED_WORDS, len(word_checks.words_of(text)))
    own = set(word_checks.runs(text, length))
    echoes = any(2 * len(own.intersection(word_checks.runs(line, length))) >= len(own) for _, line in said)
    return not echoes and _is_spoken_to(turn, text) and _keeps_to_the_matter(turn, said, text)


def _takes_its_side(frames: Frames, turn: Turn, said: Said, text: str) -> Work[bool]:
    """Asked without the cue, so that the words alone must show it."""
    if turn.is_for is None:
        return True
    check = frames.talk.verdict if turn.topic else frames.talk.answer
    question = fill(check.question, {"text": text, "topic": turn.topic, "heard": said[-1][1] if said else ""})
    scores: Scores = yield ScoreJob(check.prefix, question, tuple(f" {side}" for side in check.sides))
    leaning = scores.with_situation[0] - scores.with_situation[1]
    return leaning > -MOST_AGAINST if turn.is_for else leaning < MOST_FOR


def _of_the_examples(job: WriteJob) -> set[tuple[str, ...]]:
    return set(word_checks.runs(job.prefix, COPIED_WORDS)) - set(word_checks.runs(job.prompt, COPIED_WORDS))


def _is_sound(context: Context, job: WriteJob, turn: Turn, said: Said, text: str) -> Work[bool]:
    """The gate is given what the speaker knows by then, whatever the prompt held."""
    job = replace(job, prompt="\n".join(_knows(context.frames, turn, said)))
    bounds = bounds_in(context.world, context.frames)
    if set(word_checks.runs(text, COPIED_WORDS)) & _of_the_examples(job):
        return False
    if context.richness is PLAIN and not _takes_up(turn, said[-1][1] if said else "", text):
        return False
    if not (yield from passes(text, job, bounds, partial(_fits, turn, said), is_free=False)):
        return False
    return (yield from _takes_its_side(context.frames, turn, said, text))


def _knows(frames: Frames, turn: Turn, said: Said) -> list[str]:
    """Their own cues and, of the other's turns, only the words. The last row is open for the line."""
    rows = [fill(frames.talk.speaker, turn.speaker.fields)]
    for number, (each, text) in enumerate([*said, (turn, "")]):
        is_own = each.speaker.id == turn.speaker.id
        head = (
            f"{each.direction(frames, number)}\n{each.opening(frames)}"
            if is_own
            else f'{each.speaker.name}: "'
        )
        rows.append(head + (text and f'{text}"'))
    return rows


def _examples_for(context: Context, turn: Turn) -> TalkExamples | None:
    own = (
        each
        for each in context.frames.talk.examples.values()
        if turn.cue in each.cues and each.ending in ("", turn.ending)
    )
    return next(own, None) if context.richness is PLAIN else None


def _line_job(context: Context, turn: Turn, said: Said) -> WriteJob:
    """A larger model's prompt begins with the speaker's last one, which is cached."""
    frames, frame = context.frames, context.frames.talk
    prefix, rows, heat = frame.prefix, _knows(frames, turn, said), frame.temperature
    if examples := _examples_for(context, turn):
        if examples.sentences:
            ending = fill(frame.endings["plain"], turn.speaker.fields)
            rows[-1] = f"{turn.direction(frames, len(said), examples.sentences)}\n{ending}"
        is_a_reply = said and said[-1][0].speaker.id != turn.speaker.id
        prefix, rows, heat = examples.text, rows[-2 if is_a_reply else -1 :], heat * PLAINLY
    seed = context.seed(f"line {len(said)}", turn.speaker.id)
    return WriteJob(frames.preamble + prefix, "\n".join(rows), frame.max_tokens, END_OF_QUOTE, heat, seed)


def _next_line(context: Context, turn: Turn, said: Said) -> Work[str]:
    job, words = _line_job(context, turn, said), context.frames.talk.question_words
    for attempt in range(context.richness.tries):
        is_led = turn.asks and (attempt > 0 or context.richness is PLAIN)
        beginning = words[job.seed % len(words)] * is_led
        writing: Writing = yield replace(job, prompt=job.prompt + beginning)
        text = word_checks.tidy(beginning + writing.text, writing.finished)
        if (yield from _is_sound(context, job, turn, said, text)):
            return text
        job = again(job)
    return ""


def as_agents(
    context: Context, turns: Sequence[Turn], said: Said, then: Callable[[], Work[None]] | None = None
) -> Work[None]:
    """A call for each line, which knows the speaker's own part and what they have heard. Adds to `said`."""
    for turn in turns:
        if not (text := (yield from _next_line(context, turn, said))):
            return
        said.append((turn, text))
        if then:
            yield from then()


def _script_job(context: Context, turns: Sequence[Turn], said: Said) -> WriteJob:
    frames, frame, first = context.frames, context.frames.talk, turns[0].speaker
    cast = [fill(frame.script_speaker, each.fields) for each in (first, turns[0].listener)]
    plot = [turn.direction(frames, number) for number, turn in enumerate(turns, len(said))]
    lines = [f'{turn.speaker.name}: "{text}"' for turn, text in said]
    prompt = "\n".join([" ".join(cast), *lines, " ".join(plot), f'{first.name}: "'])
    prefix, seed = frames.preamble + frame.script_prefix, context.seed(f"script {len(said)}", first.id)
    return WriteJob(prefix, prompt, frame.max_tokens * len(turns), ("\n\n",), frame.temperature, seed)


def as_script(
    context: Context, turns: Sequence[Turn], said: Said, then: Callable[[], Work[None]] | None = None
) -> Work[None]:
    """One call for both sides. Its lines are kept up to the first that fails, if that is past the reply."""
    job = _script_job(context, turns, said)
    for _ in range(context.richness.tries):
        writing: Writing = yield job
        kept = list(said)
        for turn, row in zip(turns, f'{turns[0].speaker.name}: "{writing.text}'.split("\n"), strict=False):
            found = re.fullmatch(rf'{re.escape(turn.speaker.name)}: "([^"]+)"\s*', row)
            text = word_checks.tidy(found[1]) if found else ""
            if not (yield from _is_sound(context, job, turn, kept, text)):
                break
            kept.append((turn, text))
        if len(kept) - len(said) >= min(len(turns), 2):
            said[:] = kept
            if then:
                yield from then()
            return
        job = again(job)


def writer(context: Context, is_watched: bool) -> Callable[..., Work[None]]:
    mode = context.world.rules.constants.talk_mode
    return as_agents if mode == "agent" or (mode == "hybrid" and is_watched) else as_script


def speak(context: Context, script: Script, is_watched: bool) -> Work[None]:
    """Each line is said as soon as it is written."""
    said, spoken = Said(), 0

    def say() -> Work[None]:
        nonlocal spoken
        new, spoken = said[spoken:], len(said)
        for turn, text in new:
            yield script.say(turn, text)

    if script.turns:
        yield from writer(context, is_watched)(context, script.turns, said, say)
