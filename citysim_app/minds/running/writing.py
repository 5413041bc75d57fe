"""Asks for words until they pass the checks. What keeps failing is dropped."""

from collections.abc import Callable
from dataclasses import replace

from citysim_app.llm import WriteJob, Writing
from citysim_app.minds.checks.word_checks import fault, tidy
from citysim_app.minds.running import meaning_check
from citysim_app.minds.running.work import Work

ATTEMPTS = 3
UNRELATED_PROMPT = 'The sign on the gate said: "'


def again(job: WriteJob) -> WriteJob:
    return replace(job, seed=(job.seed * 31 + 17) % 2**31)


def passes(
    text: str, job: WriteJob, town_words: frozenset[str], fits: Callable[[str], bool], is_free: bool
) -> Work[bool]:
    """Words are free if `fits` does not hold them to something given. Then their meaning is weighed too."""
    if fault(text, job, town_words) or not fits(text):
        return False
    return not (is_free and (yield from meaning_check.is_outside_the_story(text, job)))


def is_canned(text: str, job: WriteJob) -> Work[bool]:
    """A server's own message comes back whatever is asked, in any language. Asking costs another call."""
    writing: Writing = yield replace(again(job), prefix="", prompt=UNRELATED_PROMPT)
    return tidy(writing.text, writing.finished) == text


def write_checked(
    job: WriteJob,
    town_words: frozenset[str],
    fits: Callable[[str], bool] = lambda text: True,
    is_free: bool = False,
) -> Work[str | None]:
    for _ in range(ATTEMPTS):
        writing: Writing = yield job
        text = tidy(writing.text, writing.finished)
        if (yield from passes(text, job, town_words, fits, is_free)):
            return text
        job = again(job)
    return None
