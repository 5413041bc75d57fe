"""Whether a reporter's words keep to the facts. The lists only turn words down, and supply none."""

import re
from collections.abc import Sequence

from citysim_app.minds.checks import word_checks

# Of the leading fact's own words, the share that an article and a headline must hold.
ARTICLE_SHARE, HEADLINE_SHARE = 0.75, 0.3
# Words that join facts, or say whence they come, and add nothing.
_FREE = """
    a aged an and are as at be been for from had has have he her his in into is it its local news of old
    on people place report reported resident residents s she that the their there they this to today took
    town townspeople was were when who with year years
"""
# Leaving out one of these changes the meaning: the first always, and the second between people.
_HEDGES, _PARTICLES = "never no nobody not refused say t", "against away back down off out up"
_SYNONYMS = """
    begin began begun start | over end until lasted | say said rumour rumor story | hear heard know knew known
    break broke broken | pay paid | make made | find found | give gave given | go went gone goes going
    win won | leave left | lose lost | die died dies death dead | take took taken | draw drew | build built
    lay laid | see saw seen
"""
_SAME_AS = {
    word_checks.stem(word, None): words[0]
    for words in map(str.split, re.split(r"[|\n]", _SYNONYMS))
    for word in words
}


def _roots(text: str) -> list[str]:
    """Uncut, so that long names and figures stay apart. What follows an apostrophe counts: it may deny."""
    stems = (word_checks.stem(word, None) for word in word_checks.words_of(re.sub("['\u2019]", " ", text)))
    return [_SAME_AS.get(stem, stem) for stem in stems]


_FREE_ROOTS, _HEDGE_ROOTS, _PARTICLE_ROOTS, _MOVABLE_ROOTS = (
    frozenset(_roots(words)) for words in (_FREE, _HEDGES, _PARTICLES, "say yesterday")
)


def _in_order(wanted: list[str], said: list[str]) -> bool:
    firsts = [said.index(word) for word in dict.fromkeys(wanted) if word in said]
    return firsts == sorted(firsts)


def _has_no_gap(news: list[str], people: Sequence[str], said: list[str]) -> bool:
    """News of people may be cut short, but a word lost from its middle makes other news."""
    family_names = {word for name in people for word in _roots(name)[1:]}
    kept = [word in said for word in news if word not in family_names]
    return kept == sorted(kept, reverse=True)


def _of_the_right_person(facts: Sequence[str], people: Sequence[str], said: list[str]) -> bool:
    """What a later fact says of someone stands after their name, or before the first name of all."""
    given = [_roots(name)[0] for name in people]
    named = [(at, word) for at, word in enumerate(said) if word in given]
    for name, person in zip(people, given, strict=True):
        own = {word for fact in facts[1:] if fact.startswith(name) for word in _roots(fact)}
        own -= {*_FREE_ROOTS, *(word for fact in facts if not fact.startswith(name) for word in _roots(fact))}
        for at in (at for at, word in enumerate(said) if word in own - {*_roots(facts[0])}):
            before = [who for place, who in named if place < at] or [who for _, who in named[:1]]
            if before[-1:] != [person]:
                return False
    return True


def _keeps_figures(fact: list[str], said: list[str]) -> bool:
    """All of a fact's or none, and in order. A count that opens a fact comes with what it counts."""
    figures = [word for word in fact if word[0].isdigit()]
    if not set(figures) & set(said):
        return True
    needed = set(fact) - _FREE_ROOTS if fact[0] in figures else set(figures)
    return needed <= set(said) and _in_order(figures, said)


def fault(facts: Sequence[str], people: Sequence[str], words: str, share: float) -> str | None:
    """Why they will not do, if they will not. `people` are the full names in the first fact, which leads."""
    said, lead = _roots(words), _roots(facts[0])
    people = [name for name in people if name in facts[0] and _roots(name)]
    if added := set(said) - set(_roots(" ".join(facts))) - _FREE_ROOTS:
        return f"adds '{min(added)}'"
    own, needed = set(lead) - _FREE_ROOTS, _HEDGE_ROOTS | _PARTICLE_ROOTS if people else _HEDGE_ROOTS
    if len(own & set(said)) < share * len(own) or (own & needed) - set(said):
        return "leaves out part of the news"
    news = [word for word in lead if word in own - _PARTICLE_ROOTS - _MOVABLE_ROOTS]
    if not _in_order(news, said):
        return "reorders the news"
    if people and not (_has_no_gap(news, people, said) and _of_the_right_person(facts, people, said)):
        return "mixes up who is who"
    if not all(_keeps_figures(_roots(fact), said) for fact in facts):
        return "mixes up figures"
    return "repeats itself" if word_checks.loops(words, 3) else None
