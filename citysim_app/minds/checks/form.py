"""Whether a line has its brief's people, sums and question, the right way round. The checker misses these."""

import re
from collections.abc import Sequence

from citysim_app.minds.checks import word_checks

_PERSONS = dict.fromkeys(("i", "me", "my", "mine", "myself"), "I")
_PERSONS |= dict.fromkeys(("you", "your", "yours", "yourself"), "you")
_DOERS = {"i": {"I"}, "we": {"I", "other"}} | {word: {"other"} for word in ("he", "she", "they")}
_BEFORE_THE_VERB = re.compile(
    "today|then|still|just|once|always|never|not|really|do|did|does|ha(?:ve|s|d)|am|is|are|was|were|will|"
    "[wc]ould|[msd]|ll|[vr]e"
)
_JOINT = r",? (?:and|but|when|that|so) |, "


def _words(text: str) -> list[str]:
    text = re.sub(r"(?i)\b(can(?:not|['\u2019]t))", "can not", text)
    return word_checks.words_of(re.sub(r"(?i)n['\u2019]t\b", " not", re.sub(r"\bwon(?=.t\b)", "willn", text)))


def _roots(text: str) -> set[str]:
    return set(map(word_checks.stem, _words(text)))


def _clauses(text: str) -> list[str]:
    return [each for each in re.split(r"[.!?;:,](?!\d)|\b(?:and|but)\b", text) if word_checks.words_of(each)]


def is_within(few: Sequence[str], more: Sequence[str]) -> bool:
    left = iter(more)
    return all(each in left for each in few)


def _is_turned(meant: str, line: str) -> bool:
    """Whether the clause of the line that is most like this one denies it, or swaps the two people."""
    wanted = _roots(meant)
    said = max(_clauses(line), key=lambda each: (len(wanted & _roots(each)), -len(_roots(each) - wanted)))
    if len(wanted) < 2 or 2 * len(wanted & _roots(said)) < len(wanted):
        return False
    persons = sorted(
        ([_PERSONS[w] for w in _words(each) if w in _PERSONS] for each in (meant, said)), key=len
    )
    return word_checks.denies(meant) != word_checks.denies(said) or not is_within(*persons)


def _doers(text: str) -> dict[str, set[str]]:
    """By the stem of each clause's verb: "I", "other" or both. "And said no" keeps the doer before it."""
    found: dict[str, set[str]] = {}
    for sentence in re.split(r"[.!?;:]", re.sub(r"\b[A-Z]\w+ and I\b", "we", text)):
        doers: set[str] = set()
        for joint, clause in re.findall(rf"(^|{_JOINT})(.*?)(?={_JOINT}|$)", sentence):
            first, *rest = [word for word in _words(clause) if not _BEFORE_THE_VERB.fullmatch(word)] or [""]
            if first in _DOERS or first in word_checks.given_names():
                doers = _DOERS.get(first, {"other"})
            elif "and" in joint:
                rest = [first]
            else:
                doers = set()
            if doers and rest:
                found.setdefault(word_checks.stem(rest[0]), set()).update(doers)
    return found


def swaps_doers(brief: str, line: str) -> bool:
    """As "I gave Maria $20" does for "Maria gave me $20"."""
    meant = _doers(brief)
    return any(verb in meant and doers.isdisjoint(meant[verb]) for verb, doers in _doers(line).items())


def _particulars(brief: str) -> set[str]:
    return word_checks.names_in(brief) | set(word_checks.words_of(" ".join(re.findall(r"\$\S+", brief))))


def is_kept(brief: str, line: str, heard: str = "") -> bool:
    """What was just `heard` need not be said again."""
    words = set(word_checks.words_of(line))
    return (
        bool(words)
        and _particulars(brief) <= words | set(word_checks.words_of(heard))
        # The next line answers a question, or has none to answer.
        and ("?" in line if brief.endswith("?") else "?" in brief or not line.endswith("?"))
        and not swaps_doers(brief, line)
        and not any(_is_turned(clause, line) for clause in _clauses(brief))
    )
