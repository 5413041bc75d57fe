"""Holds words to their brief. A model that is left to itself adds a red coat, a church or a sick wife."""

import re
from functools import cache
from itertools import pairwise
from pathlib import Path

from citysim_app.llm import WriteJob
from citysim_app.minds.checks import word_checks

LEAST_OF_THE_GIST, MOST_STRANGE_PAIRS = 3, 2
_COLOUR = """
    a am an and are be been but do funny going had has have he her him his honestly how is it just mean now oh
    really remember say she so still that the them they think to very was well were will would
"""
_COLOURING = frozenset(_COLOUR.split())


def _forms(text: str) -> frozenset[str]:
    """Too many rather than too few: no model will want a form that does not exist."""
    words = set(word_checks.words_of(text))
    roots = {re.sub(r"(?<=...)(ing|ed|es|s|e)$", "", word) for word in words if len(word) > 3}
    return frozenset(words | {root + end for root in roots for end in ("", "e", "s", "es", "ed", "ing")})


@cache
def _free() -> frozenset[str]:
    return _forms(re.sub("#.*", "", Path(__file__).with_name("free_words.txt").read_text(encoding="utf-8")))


def vocabulary(given: str) -> str:
    return " ".join(sorted(_forms(given) | _free()))


def own_words(text: str, given: str) -> set[str]:
    """Those that bring a fact of their own."""
    known = word_checks.stems(given)
    return {word for word in set(word_checks.words_of(text)) - _free() if word_checks.stem(word) not in known}


def borrows(text: str, given: str, job: WriteJob) -> bool:
    """From what the examples are about."""
    return bool(set(map(word_checks.stem, own_words(text, given))) & _of_examples(job.prefix))


def _of_examples(prefix: str) -> set[str]:
    return word_checks.stems(" ".join(re.findall(r'mind: "(.*)"', prefix)))


def adds_anything(text: str, given: str, job: WriteJob) -> bool:
    """Even a feeling, beyond those with which the examples join their facts up."""
    joining = word_checks.stems(job.prefix) - _of_examples(job.prefix)
    added = word_checks.stems(text) - word_checks.stems(f"{given} {_COLOUR}") - joining
    return bool(added or own_words(text, given))


def _plainly(text: str) -> list[str]:
    """Without the words that only colour it."""
    text = re.sub(r"n['\u2019]t\b|(?<=\bcan)not\b", " not", text.lower())
    return [word_checks.stem(word) for word in word_checks.words_of(text) if word not in _COLOURING]


def keeps_close(text: str, given: str, gist: str, job: WriteJob) -> bool:
    """For a small model, whose every departure from the brief is more likely nonsense than not.

    It may leave things out and colour the rest, but what follows what must be as it was given.
    """
    wanted = word_checks.stems(gist)
    if adds_anything(text, given, job) or len(wanted & word_checks.stems(text)) < min(
        LEAST_OF_THE_GIST, len(wanted)
    ):
        return False
    known = set(pairwise(_plainly(given)))
    clauses = re.split(r"[.!?;:]|,? and (?=I\b)", text)
    strange = [pair for clause in clauses for pair in pairwise(_plainly(clause)) if pair not in known]
    return len(strange) <= MOST_STRANGE_PAIRS and word_checks.denies(text) <= word_checks.denies(given)
