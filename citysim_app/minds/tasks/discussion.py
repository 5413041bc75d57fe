"""Puts a scenario's conversation into words. Each speaker's view was given; the model only phrases it."""

import re
from dataclasses import dataclass, replace
from functools import partial

from citysim_app.llm import WriteJob, Writing
from citysim_app.minds.checks import word_checks
from citysim_app.minds.prompts.templates import compose
from citysim_app.minds.running.context import Context, fields_of
from citysim_app.minds.running.work import Work
from citysim_app.minds.running.writing import ATTEMPTS, again, bounds_in, passes, write_checked
from citysim_app.minds.tasks.thoughts import in_first_person
from citysim_app.world.commands.model import Say
from citysim_app.world.commands.staging import Note
from citysim_app.world.views import staged
from citysim_app.world.views.resident import Resident

# Of the words that carry a view, the share that a line must keep to count as expressing it.
FAITHFUL_SHARE = 0.5
MODALS = "should must ought"
LINES_IN_A_SCRIPT = 4


@dataclass(frozen=True)
class Turn:
    speaker: Resident
    listener: Resident
    topic: str
    view: str


Said = list[tuple[Turn, str]]


def _fits(turn: Turn, said: Said, text: str) -> bool:
    gist, words = word_checks.stems(turn.view), word_checks.words_of(text)
    # Every view shares the topic's words, so it is the others that tell one from the next.
    gist = gist - word_checks.stems(f"{turn.topic} {MODALS}") or gist
    return (
        len(gist & word_checks.stems(text)) >= FAITHFUL_SHARE * len(gist)
        and (not turn.view or word_checks.denies(turn.view) == word_checks.denies(text))
        and in_first_person(turn.speaker, text)
        and ("agree" not in words or any(last.view == turn.view for last, _ in said[-1:]))
        and all(line != text for _, line in said)
    )


def _spoken(conversation: int, turn: Turn, said: Said, text: str) -> Work[None]:
    said.append((turn, text))
    yield Say(conversation=conversation, speaker=turn.speaker.id, listener=turn.listener.id, text=text)
    yield Note(text=text, resident=turn.speaker.id, by_model=True)


def _job(context: Context, turn: Turn, said: Said) -> WriteJob:
    heard = "".join(f'{last.speaker.given_name}: "{line}"' for last, line in said[-1:])
    fields = fields_of(context, turn.speaker) | {"topic": turn.topic, "view": turn.view, "heard": heard}
    seed = context.seed(f"turn {len(said)}", turn.speaker.id)
    return context.frames.write_job(context.frames.discussion, fields, seed)


def _as_agents(context: Context, conversation: int, turns: list[Turn], said: Said) -> Work[None]:
    """A call for each line, which knows the speaker's own view and the line before."""
    for turn in turns:
        job, bounds = _job(context, turn, said), bounds_in(context.world, context.frames)
        if text := (yield from write_checked(job, bounds, partial(_fits, turn, said), is_free=not turn.view)):
            yield from _spoken(conversation, turn, said, text)


def _as_script(context: Context, conversation: int, turns: list[Turn], said: Said) -> Work[None]:
    """One call for several lines, which knows every speaker's view, and nothing private."""
    frame, names = context.frames.discussion_script, [turn.speaker.given_name for turn in turns]
    views = [
        compose(frame.sentences[1:], {"name": name, "view": turn.view})
        for name, turn in zip(names, turns, strict=True)
    ]
    opening = frame.model_copy(update={"sentences": frame.sentences[:1]})
    seed = context.seed(f"script {len(said)}", conversation)
    job = context.frames.write_job(opening, {"topic": turns[0].topic, "name": names[0]}, seed)
    head, _, ending = job.prompt.rpartition("\n")
    job = replace(job, prompt=f"{' '.join([head, *filter(None, views)])}\n{ending}", stop=("\n\n",))
    for _ in range(ATTEMPTS):
        writing: Writing = yield job
        lines = dict(reversed(re.findall(r'(?m)^(\w+): "([^"\n]+)"', ending + writing.text)))
        before = len(said)
        for name, turn in zip(names, turns, strict=True):
            text = word_checks.tidy(lines.pop(name, ""))
            fits = partial(_fits, turn, said)
            if (
                yield from passes(
                    text, job, bounds_in(context.world, context.frames), fits, is_free=not turn.view
                )
            ):
                yield from _spoken(conversation, turn, said, text)
        if len(said) > before:
            return
        job = again(job)


def discuss(context: Context, conversation: int) -> Work[None]:
    world, said = context.world, Said()
    wanted = staged.turns(world, conversation)
    speakers = [Resident(world, turn.speaker) for turn in wanted]
    turns = [Turn(speakers[n], speakers[n - 1], turn.topic, turn.view) for n, turn in enumerate(wanted)]
    if world.rules.constants.talk_mode != "script" or len(turns) == 1:
        yield from _as_agents(context, conversation, turns, said)
        return
    at_once = min(len({speaker.id for speaker in speakers}), LINES_IN_A_SCRIPT)
    for first in range(0, len(turns), at_once):
        yield from _as_script(context, conversation, turns[first : first + at_once], said)
