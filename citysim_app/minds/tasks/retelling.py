"""A capable voice joins a story's beats into a few sentences. What strays from them is not shown.

One word can reverse a fact, so each clause must be one of the beats' own, perhaps shortened, with the same
doer. The lists here only turn words down, and supply none.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from citysim_app.llm import WriteJob
from citysim_app.minds.checks import word_checks
from citysim_app.minds.checks.lexicon import sentences
from citysim_app.minds.running.context import Context
from citysim_app.minds.running.work import Work
from citysim_app.minds.running.writing import bounds_in
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.views.lives.arcs import Arc
from citysim_app.world.views.population import Residents

PURPOSE = "retelling"
MOST_BEATS, ATTEMPTS = 6, 3
# Besides the notes' own words, those that the voice is steered towards.
_JOINING = (
    "a an the and but so when though who he she him her his they it had having then later eventually in end"
)
_JOINT = re.compile(
    r",(?! (?:at|by|for|in|with) )|[;:]"
    r"|\b(?:and|but|so(?= )|when|though|although|yet)\b|(?=\bwho\b|\bwithout\b)"
)
_LINKING = re.compile(r"\b(?:then|later|finally|eventually|soon|however|having|afterwards|in the end|same)\b")
# "In her chest" may stand for "in the chest".
_OWN = re.compile(r"\b(at|in|of|on) her (\w+)")
# A clause that ends with one of these makes no sense without the one before.
_POINTING_BACK = frozenset(("so", "instead"))
_IDLE = word_checks.words_of(
    "a an the that this it its his their them they had has have did to of at in on about"
)
_NAMELESS_DOERS = frozenset(("the", "a", "an", "it", "they", "everybody", "everyone", "nobody"))
# Whether each stands for a woman.
_DOERS, _OTHERS = {"she": True, "he": False}, {"her": True, "him": False}


@dataclass(frozen=True)
class Notes:
    """All that the voice is given. A story's notes are the same until it has a new beat."""

    beats: tuple[str, ...]
    outcome: int  # the beat whose end must be told
    cast: tuple[tuple[str, bool], ...]  # given names, and whether each is a woman's

    @classmethod
    def of(cls, world: World, arc: Arc) -> Self:
        first, *rest = arc.beats
        weightiest = sorted(rest, key=lambda beat: (beat.stakes, beat.id))[1 - MOST_BEATS :]
        beats = [first, *sorted(weightiest, key=lambda beat: beat.id)]
        highest, female = max(beat.stakes for beat in beats[1:] or beats), Residents(world).female
        return cls(
            tuple(beat.brief for beat in beats),
            max(at for at, beat in enumerate(beats) if beat.stakes >= highest - 1),
            tuple((wording.given_name(world, who), bool(female[who])) for who in arc.residents),
        )


class _Clause(NamedTuple):
    doer: str
    words: list[str]


def _root(word: str, cast: Mapping[str, bool]) -> str:
    if word in ("no", "without"):
        return "not"
    return word if word in cast or word_checks.denies(word) else word_checks.stem(word, None)


def _clauses(text: str, cast: Mapping[str, bool]) -> Iterator[_Clause]:
    """A pronoun means whoever was named last, or, where it opens a sentence, the doer before."""
    doer, named = "", list[str]()
    text = re.sub(r"n't\b", " not", _LINKING.sub(" ", text.lower().replace("\u2019", "'")))
    for sentence in re.split(r"[.!?](?!\d)", text):
        for at, words in enumerate(filter(None, map(word_checks.words_of, _JOINT.split(sentence)))):
            if words[0] in cast:
                named.append(doer := words.pop(0))
            elif words[0] in _DOERS or words[0] == "who":
                female = _DOERS.get(words.pop(0))
                meant = [name for name in named + [doer] * (at == 0) if name in cast]
                doer = next((name for name in reversed(meant) if female in (None, cast[name])), "")
            elif words[0] in _NAMELESS_DOERS:
                doer = next((word for word in words if word not in _IDLE), "")
            named += [word for word in words if word in cast]
            yield _Clause(doer, [_root(word, cast) for word in words if word not in _IDLE])


def _shortens(told: _Clause, given: _Clause, cast: Mapping[str, bool]) -> bool:
    """It begins alike, and no denial or person is left out from within it, nor a denial from its end."""
    if told.doer != given.doer or told.words[:1] != given.words[:1]:
        return False
    left = iter(given.words)
    for word in told.words:
        for other in left:
            if word == other or (other in cast and cast[other] == _OTHERS.get(word)):
                break
            if other in cast or other in _OTHERS or word_checks.denies(other):
                return False
        else:
            return False
    return not word_checks.denies(next(left, ""))


def _beats_told(notes: Notes, text: str) -> list[int] | None:
    """Those whose end it tells. None unless it tells only what the notes do, in their order."""
    cast = {word: female for name, female in notes.cast for word in word_checks.words_of(name)[:1]}

    def as_in_the_notes(found: re.Match[str]) -> str:
        plain = f"{found[1]} the {found[2]}"
        return plain if any(plain in beat for beat in notes.beats) else found[0]

    ends = [len(list(_clauses(" ".join(notes.beats[: at + 1]), cast))) for at in range(len(notes.beats))]
    left, told = enumerate(_clauses(" ".join(notes.beats), cast), 1), []
    for clause in _clauses(_OWN.sub(as_in_the_notes, text), cast):
        if (number := next((at for at, each in left if _shortens(clause, each, cast)), None)) is None:
            return None
        if _POINTING_BACK.intersection(clause.words[-1:]) and number - 1 not in told:
            return None
        told.append(number)
    return [beat for beat, end in enumerate(ends) if end in told]


def keeps_to(notes: Notes, text: str) -> bool:
    """Whether it tells some of what the notes do, in their order, and the outcome."""
    return notes.outcome in (_beats_told(notes, text) or ())


def _job(context: Context, beats: Sequence[str], attempt: int) -> WriteJob:
    frames, facts = context.frames, "".join(f"\n- {beat}" for beat in beats)
    job = frames.write_job(frames.retelling, {"facts": facts}, context.seed(PURPOSE, len(facts) + attempt))
    return replace(job, vocabulary=" ".join(word_checks.words_of(f"{facts} {_JOINING}")))


def retell(context: Context, notes: Notes) -> Work[str | None]:
    """Changes nothing in the world. A sentence that strays is dropped, and less is asked for."""
    tale, beats, bounds = "", notes.beats, bounds_in(context.world, context.frames, " ".join(notes.beats))
    for attempt in range(ATTEMPTS):
        writing = yield (job := _job(context, beats, attempt))
        for sentence in sentences(word_checks.tidy(writing.text, writing.finished)):
            longer = f"{tale} {sentence}".strip()
            if not word_checks.fault(sentence, job, bounds) and _beats_told(notes, longer) is not None:
                tale = longer
            elif not tale:
                break
        if keeps_to(notes, tale):
            return tale
        if tale:
            done = max(_beats_told(notes, tale) or [0]) + 1
            first = notes.outcome if attempt else min(done, notes.outcome)
            beats = notes.beats[first : notes.outcome + 1]
        else:
            # The beginning alone, and failing that the story without it.
            beats = notes.beats[1:] if attempt else notes.beats[:1]
    return None
