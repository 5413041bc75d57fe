"""Whether a line says what its brief does, in whatever manner: all of it, and with the same people in it."""

import re
from collections.abc import Sequence

from citysim_app.minds.checks import word_checks

# Of the words that carry the brief, the share that a line must keep: in all, and of each sentence.
OF_THE_WHOLE, OF_A_SENTENCE = 0.7, 0.5
# An afterword this short is only an exclamation.
FLOURISH_WORDS = 2
_STRESS = frozenset(("ah", "and", "do", "just", "oh", "really", "so", "very", "well"))
# What a contraction hides, or speech does without.
_SLURRED = frozenset(("am", "and", "are", "had", "has", "have", "is", "that", "us", "will", "would"))
_PERSONS = dict.fromkeys(("i", "me", "my", "mine"), "I") | dict.fromkeys(("you", "your", "yours"), "you")


def _words(text: str) -> list[str]:
    text = re.sub(r"(?i)\b(can(?:not|['\u2019]t))", "can not", text)
    return word_checks.words_of(re.sub(r"(?i)n['\u2019]t\b", " not", re.sub(r"\bwon(?=.t\b)", "willn", text)))


def _roots(text: str) -> set[str]:
    return set(map(word_checks.stem, _words(text)))


def _gist(text: str) -> set[str]:
    return word_checks.stems(" ".join(_words(text)))


def _share(wanted: set[str], found: set[str]) -> float:
    return len(wanted & found) / len(wanted) if wanted else 1


def _sentences(text: str) -> list[str]:
    """Dots that trail off end none."""
    return re.split(r"(?<=[^.][.!?])(?= )", text)


def _clauses(text: str) -> list[str]:
    return [each for each in re.split(r"[.!?;:,](?!\d)|\b(?:and|but)\b", text) if word_checks.words_of(each)]


def _is_within(few: Sequence[str], more: Sequence[str]) -> bool:
    left = iter(more)
    return all(each in left for each in few)


def _is_turned(meant: str, line: str) -> bool:
    """Whether the clause of the line that is most like this one denies it, or swaps the two people."""
    wanted = _roots(meant)
    said = max(_clauses(line), key=lambda each: (len(wanted & _roots(each)), -len(_roots(each) - wanted)))
    if len(wanted) < 2 or _share(wanted, _roots(said)) < OF_A_SENTENCE:
        return False
    persons = sorted(
        ([_PERSONS[w] for w in _words(each) if w in _PERSONS] for each in (meant, said)), key=len
    )
    return word_checks.denies(meant) != word_checks.denies(said) or not _is_within(*persons)


def _is_told(sentence: str, line: str) -> bool:
    if gist := _gist(sentence):
        # "Thank you." and the like may go.
        return len(_words(sentence)) <= FLOURISH_WORDS or _share(gist, _roots(line)) >= OF_A_SENTENCE
    return _share(_roots(sentence), _roots(line)) >= OF_A_SENTENCE


def is_word_for_word(brief: str, line: str, spare: str) -> bool:
    """For a small model, whose every change is more likely nonsense than not. It may add `spare` words."""
    meant, said, free = _words(brief), _words(line), _STRESS | set(_words(spare))
    return _is_within([word for word in said if word not in free], meant) and _is_within(
        [word for word in meant if word not in _SLURRED], said
    )


def pieces(brief: str) -> list[str]:
    """Its sentences, with one of a single word joined to its neighbour."""
    found: list[str] = []
    for sentence in _sentences(brief):
        if found and min(len(word_checks.words_of(each)) for each in (found[-1], sentence)) < 2:
            found[-1] += sentence
        else:
            found.append(sentence.strip())
    return found


def _particulars(brief: str) -> set[str]:
    return word_checks.names_in(brief) | set(word_checks.words_of(" ".join(re.findall(r"\$\S+", brief))))


def has_its_form(brief: str, line: str, heard: str = "") -> bool:
    """The same names, sums and question, the same way round. What was just `heard` need not be said again."""
    words = set(word_checks.words_of(line))
    return (
        bool(words)
        and _particulars(brief) <= words | set(word_checks.words_of(heard))
        # The next line answers a question, or has none to answer.
        and ("?" in line if brief.endswith("?") else "?" in brief or not line.endswith("?"))
        and not any(_is_turned(clause, line) for clause in _clauses(brief))
    )


def says_the_same(brief: str, line: str, heard: str = "") -> bool:
    """In much the same words."""
    return (
        has_its_form(brief, line, heard)
        and _share(_gist(brief) - _roots(" ".join(_particulars(brief))), _roots(line)) >= OF_THE_WHOLE
        and all(_is_told(sentence, line) for sentence in _sentences(brief))
        and word_checks.denies(brief) == word_checks.denies(re.sub(r"(?i)\boh no\b", "", line))
    )


def without_afterwords(line: str, brief: str) -> str:
    """A model that has said its piece tends to run on."""
    said, ending = re.split(r"(?<=[.!?])(?= )", line), _roots(_sentences(brief)[-1])
    for count in range(1, len(said)):
        kept, after = "".join(said[:count]), said[count]
        if says_the_same(brief, kept) and _share(ending, _roots(kept)) > OF_A_SENTENCE:
            return kept + after * (len(_words(after)) <= FLOURISH_WORDS and after.endswith("!"))
    return line
