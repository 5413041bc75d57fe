"""Holds words to their brief. A model that is left to itself adds a red coat, a church or a sick wife."""

import re
from functools import cache
from pathlib import Path

from citysim_app.minds.checks import word_checks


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


def borrows(text: str, given: str, examples: str) -> bool:
    """From what the examples are about."""
    of_examples = word_checks.stems(" ".join(re.findall(r'(?:mind|Visitor): "(.*)"', examples)))
    return bool(set(map(word_checks.stem, own_words(text, given))) & of_examples)
