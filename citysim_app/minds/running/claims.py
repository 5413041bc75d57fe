"""Which sentences follow from what a capable voice was given. It tells the truth, and then adds to it."""

import re
from collections.abc import Sequence

from citysim_app.llm import CheckJob, ModelError
from citysim_app.minds.checks import form, grounding, word_checks
from citysim_app.minds.running.work import Work

# Shares of the checker's verdict.
LEAST_SHARE, MOST_AGAINST = 0.4, 0.8
# It overlooks a new detail in a sentence that is otherwise true, so each new word raises the bar.
PER_OWN_WORD, HIGHEST_BAR = 0.15, 0.9
# So few words, none of which brings a fact, are only manner: "Oh dear", "What a day!"
MANNER_WORDS = 4
# With one of these, even few words are a claim: "He's still mad".
_OTHERS = frozenset({"he", "she", "they", "we", "his", "their"})
# The checker can fail a sentence for a word left out. With this share of its words, in order, it is the same.
MOST_OF_IT = 0.75


def sentences(text: str) -> list[str]:
    """Dots that trail off end none."""
    return re.split(r"(?<=[^.][.!?]) ", text)


def first_clause(sentence: str) -> str:
    """What comes before a "but" or the like, as a sentence. Empty if there is none."""
    start, *rest = re.split(r", (?:but|and|though|so) ", sentence)
    return f"{start}." * bool(rest)


def _is_manner(words: str, names: str) -> bool:
    is_denial = word_checks.denies(re.sub(r"(?i)\boh no\b", "", words))
    is_short = len(word_checks.words_of(words)) <= MANNER_WORDS
    is_of_others = not _OTHERS.isdisjoint(word_checks.words_of(words))
    return is_short and not (is_denial or is_of_others or grounding.own_words(words, names))


def _claim(sentence: str, names: str) -> str:
    """Without the manner at either end, which the checker takes for news. Empty if that is all there is."""
    if re.match(r"(?i)(why|how)\b.*\?", sentence):
        return sentence
    parts = re.split(r"(?:,|\.\.\.) ", sentence.rstrip(".!?"))
    for end in 0, -1:
        while parts and _is_manner(parts[end], names) and (len(parts) == 1 or "I " not in parts[end][:2]):
            parts.pop(end)
    claim = ", ".join(parts)
    return claim and claim[0].upper() + claim[1:] + ("?" if sentence.endswith("?") else ".")


def _is_said_again(claim: str, given: str) -> bool:
    def roots(text: str) -> list[str]:
        return [word_checks.stem(word) for word in word_checks.words_of(text)]

    said = roots(claim)
    return claim.lower().rstrip(".") in given.lower() or any(
        len(said) >= MOST_OF_IT * len(roots(each))
        and form.is_within(said, roots(each))
        and word_checks.denies(claim) == word_checks.denies(each)
        for each in sentences(given)
    )


def follow(given: str, claims: Sequence[str]) -> Work[list[bool]]:
    """Without the checker, a claim follows if it has no word or denial of its own."""
    doubtful = [each for each in claims if not _is_said_again(each, given)]
    try:
        shares = (yield CheckJob(tuple((given, each) for each in doubtful))).shares if doubtful else ()
        bars = (LEAST_SHARE + PER_OWN_WORD * len(grounding.own_words(each, given)) for each in doubtful)
        sound = [share >= min(bar, HIGHEST_BAR) for (_, share, _), bar in zip(shares, bars, strict=True)]
    except ModelError:
        denies = word_checks.denies
        sound = [not grounding.own_words(each, given) and denies(each) <= denies(given) for each in doubtful]
    verdicts = dict(zip(doubtful, sound, strict=True))
    return [verdicts.get(each, True) for each in claims]


def goes_against(sentence: str, given: str) -> Work[bool]:
    """The checker finds a contradiction in any few words that it cannot place, so those pass."""
    claim = _claim(sentence, "")
    try:
        if word_checks.stems(claim) & word_checks.stems(given):
            return (yield CheckJob(((given, claim),))).shares[0][0] > MOST_AGAINST
    except ModelError:
        return word_checks.denies(claim) != word_checks.denies(given)
    return False


def tells_all(text: str, given: str, names: str = "") -> Work[bool]:
    """Whether nothing of what was given is left out."""
    told = " ".join(_claim(each, names) or each for each in sentences(text))
    # "Thank you." may go, but "I am grateful." may be all that there is to say.
    meant = (_claim(each, names) or each * (len(each.split()) > 2) for each in sentences(given))
    return all((yield from follow(told, list(meant))))


def founded(text: str, given: str, names: str = "") -> Work[str]:
    """Up to the first sentence that does not follow. Of that one, what comes before a "but" may be kept."""
    kept, said = list[str](), sentences(text)
    for sentence, follows in zip(
        said, (yield from follow(given, [_claim(s, names) for s in said])), strict=True
    ):
        if not follows:
            start = first_clause(sentence)
            if _claim(start, names) and all((yield from follow(given, [_claim(start, names)]))):
                kept.append(start)
            elif kept and kept[-1].endswith("?") and not _claim(kept[-1], names):
                # "And you know what?" led up to it.
                kept.pop()
            break
        kept.append(sentence)
    return " ".join(kept) if kept == said or any(_claim(each, names) for each in kept) else ""


def says_anything(text: str) -> bool:
    return any(_claim(each, "") for each in sentences(text))


def leaning(text: str, side: str, other: str) -> Work[float]:
    """From -2 to 2. Without the checker, it must deny something if only its side does."""
    try:
        (against, towards, _), (against_other, towards_other, _) = (
            yield CheckJob(((text, side), (text, other)))
        ).shares
    except ModelError:
        return 0 if word_checks.denies(text) or not word_checks.denies(side) else -2
    return towards - against - (towards_other - against_other)
