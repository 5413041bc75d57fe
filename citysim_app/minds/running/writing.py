"""Asks for words until they pass the checks. What keeps failing is dropped."""

from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np

from citysim_app.llm import WriteJob, Writing
from citysim_app.minds.checks import grounding
from citysim_app.minds.checks.word_checks import Bounds, fault, tidy, words_of
from citysim_app.minds.prompts.templates import Frames
from citysim_app.minds.running import claims, meaning_check
from citysim_app.minds.running.work import Work
from citysim_app.world.rules.catalogue import ADULT_AGE
from citysim_app.world.state.world import World
from citysim_app.world.views import population
from citysim_app.world.views.population import Residents

ATTEMPTS = 3
# With each try, or the same words would come again.
WARMER = 0.2
UNRELATED_PROMPT = 'The sign on the gate said: "'


def town_words(world: World) -> frozenset[str]:
    """The kinds of place that there are."""
    names = [kind.key.replace("_", " ") for kind in world.rules.place_kinds]
    names += [topic.key for topic in world.rules.topics]
    return frozenset(words_of(" ".join(names)))


def bounds_in(world: World, frames: Frames, known: str = "") -> Bounds:
    minors: frozenset[str] = frozenset()
    if frames.coarse_language:
        people = Residents(world)
        names = population.names(world)[np.unique(people.given_name[people.age < ADULT_AGE])]
        minors = frozenset(words_of(" ".join(names)))
    return Bounds(town_words(world), known, frames.coarse_language, minors)


def held_to(frames: Frames, job: WriteJob, given: str) -> WriteJob:
    return replace(job, vocabulary=grounding.vocabulary(given)) if frames.is_grounded else job


def again(job: WriteJob) -> WriteJob:
    return replace(job, seed=(job.seed * 31 + 17) % 2**31, temperature=min(job.temperature + WARMER, 2))


def passes(
    text: str, job: WriteJob, bounds: Bounds, fits: Callable[[str], bool], is_free: bool
) -> Work[bool]:
    """Words are free if `fits` does not hold them to something given. Then their meaning is weighed too."""
    if fault(text, job, bounds) or not fits(text):
        return False
    return not (is_free and (yield from meaning_check.is_outside_the_story(text, job)))


def is_canned(text: str, job: WriteJob) -> Work[bool]:
    """A server's own message comes back whatever is asked, in any language. Asking costs another call."""
    writing: Writing = yield replace(again(job), prefix="", prompt=UNRELATED_PROMPT)
    return tidy(writing.text, writing.finished) == text


def write_checked(
    job: WriteJob,
    bounds: Bounds,
    fits: Callable[[str], bool] = lambda text: True,
    is_free: bool = False,
    attempts: int = ATTEMPTS,
    parts: Callable[[str], Iterable[str]] = lambda text: [text],
    facts: str = "",
) -> Work[str | None]:
    """`parts` gives what may be kept of the words, best first. They must follow from any `facts`."""
    for _ in range(attempts):
        writing: Writing = yield job
        whole = tidy(writing.text, writing.finished)
        for text in parts((yield from claims.founded(whole, facts)) if facts else whole):
            if facts and not (yield from meaning_check.has_the_point(text, facts)):
                break
            if (yield from passes(text, job, bounds, fits, is_free)):
                return text
            if fits(text):
                # What is wrong with it is more than a slip at its end.
                break
        job = again(job)
    return None
