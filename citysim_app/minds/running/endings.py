"""A brief ends on what they feel or mean to do. Words that stop short of that are led on to it."""

from collections.abc import Set as AbstractSet
from dataclasses import replace

from citysim_app.llm import WriteJob, Writing
from citysim_app.minds.checks import word_checks
from citysim_app.minds.running import claims
from citysim_app.minds.running.briefs import Brief
from citysim_app.minds.running.work import GoOn, Work

# Of the brief's own, for the model to go on from.
LEADING_WORDS = 3
MOST_TOKENS = 32


def _has_half_of(stems: AbstractSet[str], text: str) -> bool:
    return 2 * len(stems & word_checks.stems(text)) >= len(stems) > 0


def _is_told(point: str, brief: Brief, text: str) -> Work[bool]:
    telling = word_checks.stems(point) - word_checks.stems(brief.note.replace(point, ""))
    has_its_words = _has_half_of(telling, text)
    if point == brief.resolve:
        return has_its_words or word_checks.promises(text)
    return has_its_words or all((yield from claims.follow(text, [point])))


def _untold(brief: Brief, text: str) -> Work[list[str]]:
    _, *later = claims.sentences(brief.note)
    untold: list[str] = []
    for point in reversed(
        [each for each in later if each in f"{brief.stance} {brief.resolve}"] or later[-1:]
    ):
        if (yield from _is_told(point, brief, text)):
            break
        untold.insert(0, point)
    return untold


def is_whole(brief: Brief, text: str) -> Work[bool]:
    """Without its opening, a thought has a "we" or an "it" that stands for nothing."""
    opening = claims.sentences(brief.note)[0]
    is_begun = _has_half_of(word_checks.stems(opening), text) or all(
        (yield from claims.follow(text, [opening]))
    )
    return is_begun and not (yield from _untold(brief, text))


def with_its_point(job: WriteJob, bounds: word_checks.Bounds, brief: Brief, text: str) -> Work[str]:
    """The words as they were, if the model does not end them soundly."""
    if not (untold := (yield from _untold(brief, text))):
        return text
    lead = " ".join(untold[0].split()[:-1][:LEADING_WORDS])
    rest: Writing = yield GoOn(replace(job, max_tokens=MOST_TOKENS), f"{text} {lead}".rstrip())
    written = claims.sentences(word_checks.tidy(lead + rest.text, rest.finished))[: len(untold)]
    ending = yield from claims.founded(" ".join(written), brief.note)
    is_sound = ending and (yield from _is_told(untold[0], brief, ending))
    return f"{text} {ending}" if is_sound and not word_checks.fault(f"{text} {ending}", job, bounds) else text
