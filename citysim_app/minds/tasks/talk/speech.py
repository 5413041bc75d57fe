"""Puts a script into words."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from citysim_app.llm import WriteJob, Writing
from citysim_app.minds.checks import word_checks
from citysim_app.minds.prompts.templates import END_OF_QUOTE, TalkExamples, fill, unquoted
from citysim_app.minds.running import claims
from citysim_app.minds.running.context import PLAIN, Context
from citysim_app.minds.running.work import Work
from citysim_app.minds.running.writing import again, held_to
from citysim_app.minds.tasks.talk.script import Said, Script, Turn
from citysim_app.minds.tasks.talk.soundness import founded, is_held, is_sound, knows

LARGER_MODELS_EXAMPLES, SCRIPT_TRIES = 4, 2
# At a whole note in the speaker's manner, and then at each of its sentences.
WHOLE_TRIES, SENTENCE_TRIES = 1, 3


def _line_job(context: Context, turn: Turn, said: Said, heard: int = 1, opens: bool = True) -> WriteJob:
    """Of the talk so far it has only the last line, if that: more draws a model away from its cue."""
    frames, frame = context.frames, context.frames.talk
    _, *lines, cue = knows(frames, turn, said)
    is_their_first = opens and all(each.speaker.id != turn.speaker.id for each, _ in said)
    sort = "says" if turn.is_whole and not turn.asks else turn.cue
    own = next(
        (each for each in frame.examples.values() if sort in each.cues), TalkExamples(cues=[], text="")
    )
    shown = own.text.strip().split("\n\n")
    if context.richness.invents:
        # It needs fewer, and is slow to read them.
        shown = shown[:LARGER_MODELS_EXAMPLES]
    prefix = frames.preamble + frame.prefix + "".join(f"{example}\n\n" for example in shown)
    prompt, seed = (
        "\n".join([*lines[-1:] * heard, cue, turn.opening(frames, is_their_first)]),
        context.seed(f"line {len(said)}", turn.speaker.id),
    )
    job = WriteJob(prefix, prompt, frame.max_tokens, END_OF_QUOTE, frame.temperature, seed)
    return held_to(frames, job, prompt)


def _rewording_job(context: Context, turn: Turn, said: Said) -> WriteJob:
    frames, frame = context.frames, context.frames.talk
    asked = fill(frame.rewording, turn.speaker.fields | {"note": unquoted(turn.note)})
    prompt = f"{turn.slang(frames, len(said))} {asked}".lstrip()
    job = replace(
        _line_job(context, turn, said), prefix=frames.preamble + frame.rewording_prefix, prompt=prompt
    )
    return held_to(frames, job, prompt.rpartition("\n")[0])


def _first_sound(context: Context, turn: Turn, said: Said, jobs: Iterable[WriteJob]) -> Work[str]:
    for job in jobs:
        writing: Writing = yield job
        text = yield from founded(
            context.frames, turn, said, word_checks.tidy(writing.text, writing.finished)
        )
        if (yield from is_sound(context, job, turn, said, text)):
            return text
    return ""


def _tries(job: WriteJob, count: int) -> Iterator[WriteJob]:
    for _ in range(count):
        yield job
        job = again(job)


def pieces(brief: str) -> list[str]:
    """Its sentences, with one of a single word joined to its neighbour."""
    found: list[str] = []
    for sentence in claims.sentences(brief):
        if found and min(len(word_checks.words_of(each)) for each in (found[-1], sentence)) < 2:
            found[-1] += f" {sentence}"
        else:
            found.append(sentence)
    return found


def _by_the_sentence(context: Context, turn: Turn, said: Said, opens: bool) -> Work[str]:
    """Given several sentences to say, a model may skip some. Given one and nothing else, it says it."""
    written: list[str] = []
    plain = replace(turn.speaker, fields=turn.speaker.fields | {"manner": ""})
    for piece in pieces(turn.note):
        part = Turn(plain, turn.listener, "says", piece, is_whole=True)
        bare, first = (_line_job(context, part, said, heard=0, opens=each) for each in (False, opens))
        held = replace(bare, vocabulary=" ".join(word_checks.words_of(piece)))
        jobs = [*[first] * (not written and first != bare), *_tries(held, SENTENCE_TRIES)]
        if not (text := (yield from _first_sound(context, part, said, jobs))):
            return ""
        written.append(text)
    line, job = " ".join(written), _line_job(context, turn, said)
    return line * (yield from is_sound(context, job, turn, said, line, is_pieced=True))


def _next_line(context: Context, turn: Turn, said: Said) -> Work[str]:
    """As freely as the model can manage. However closely it is held, the words are the model's."""
    frames, tries, full = context.frames, context.richness.tries, turn.in_full(context.frames)
    can_be_held = is_held(frames, turn)
    if can_be_held:
        tries = WHOLE_TRIES * context.richness.invents if turn.is_whole else tries // 2 + 1
    jobs: Iterable[WriteJob] = _tries(_line_job(context, turn, said), tries)
    if context.richness.invents and can_be_held and turn.is_whole and not turn.asks:
        jobs = _rewording_job(context, turn, said), _line_job(context, turn, said, heard=0)
    text = yield from _first_sound(context, turn, said, jobs)
    if text or not can_be_held:
        return text
    return (yield from _by_the_sentence(context, full, said, opens=not context.richness.invents))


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
    prompt = "\n".join(
        [*cast * context.richness.invents, *lines[-1:], "Notes:", *plot, "Lines:", f'{first.name}: "']
    )
    prefix, seed = frames.preamble + frame.script_prefix, context.seed(f"script {len(said)}", first.id)
    job = WriteJob(prefix, prompt, frame.max_tokens * len(turns), ("\n\n",), frame.temperature, seed)
    return held_to(frames, job, " ".join([*lines, *plot]))


def as_script(
    context: Context, turns: Sequence[Turn], said: Said, then: Callable[[], Work[None]] | None = None
) -> Work[None]:
    """One call for both sides. If a line after the reply fails, the rest are written one by one."""
    job = _script_job(context, turns, said)
    for _ in range(SCRIPT_TRIES):
        writing: Writing = yield job
        kept = list(said)
        for turn, row in zip(turns, f'{turns[0].speaker.name}: "{writing.text}'.split("\n"), strict=False):
            found = re.fullmatch(rf'{re.escape(turn.speaker.name)}: "([^"]+)"\s*', row)
            text = yield from founded(context.frames, turn, kept, word_checks.tidy(found[1]) if found else "")
            if not (yield from is_sound(context, job, turn, kept, text)):
                break
            kept.append((turn, text))
        if len(kept) - len(said) >= min(len(turns), 2):
            left, said[:] = turns[len(kept) - len(said) :], kept
            if then:
                yield from then()
            if not all(turn.may_go for turn in left):
                yield from as_agents(context, left, said, then)
            return
        job = again(job)


def writer(context: Context, is_watched: bool) -> Callable[..., Work[None]]:
    mode = context.world.rules.constants.talk_mode
    # Writing both sides at once, a small model loses track of who is who.
    is_worth_it = is_watched or context.richness is PLAIN
    return as_agents if mode == "agent" or (mode == "hybrid" and is_worth_it) else as_script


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
