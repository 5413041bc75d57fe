"""Asks for words until they pass the checks. What keeps failing is dropped."""

from collections.abc import Callable
from dataclasses import replace

from citysim_app.llm import WriteJob, Writing
from citysim_app.minds.checks.word_checks import fault, tidy
from citysim_app.minds.running.work import Work

ATTEMPTS = 3


def again(job: WriteJob) -> WriteJob:
    return replace(job, seed=(job.seed * 31 + 17) % 2**31)


def write_checked(
    job: WriteJob, town_words: frozenset[str], fits: Callable[[str], bool] = lambda text: True
) -> Work[str | None]:
    for _ in range(ATTEMPTS):
        writing: Writing = yield job
        text = tidy(writing.text, writing.finished)
        if not fault(text, job, town_words) and fits(text):
            return text
        job = again(job)
    return None
