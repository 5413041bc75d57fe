"""A capable voice joins a story's beats into a few sentences. What strays from them is not shown.

One word can reverse a fact, so each clause must be one of the beats' own, perhaps shortened, with the same
doer. The lists here only turn words down, and supply none.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from citysim_app.minds.checks import word_checks
from citysim_app.minds.running.context import Context
from citysim_app.minds.running.work import Work
from citysim_app.minds.running.writing import again, bounds_in
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.views.lives.arcs import Arc
from citysim_app.world.views.population import Residents

PURPOSE = "retelling"
MOST_BEATS, ATTEMPTS = 6, 2
# Of a later attempt, which would otherwise make the same mistake.
BOLDER = 2
_JOINT = re.compile(r"[,;:]|\b(?:and|but|so|when|though|although|yet)\b|(?=\bwho\b|\bwithout\b)")
_LINKING = re.compile(r"\b(?:then|later|finally|eventually|soon|however|having|afterwards|in the end|same)\b")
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
        highest, female = max(beat.stakes for beat in beats), Residents(world).female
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


def keeps_to(notes: Notes, text: str) -> bool:
    """Whether it tells some of what the notes do, in their order, and the outcome."""
    cast = {word: female for name, female in notes.cast for word in word_checks.words_of(name)[:1]}
    given = list(_clauses(" ".join(notes.beats), cast))
    outcome = given[len(list(_clauses(" ".join(notes.beats[: notes.outcome + 1]), cast))) - 1]
    told, left = list(_clauses(text, cast)), iter(given)
    is_in_order = all(any(_shortens(clause, each, cast) for each in left) for clause in told)
    return is_in_order and any(_shortens(clause, outcome, cast) for clause in told)


def retell(context: Context, notes: Notes) -> Work[str | None]:
    """Changes nothing in the world."""
    frames, facts = context.frames, "".join(f"\n- {beat}" for beat in notes.beats)
    job = frames.write_job(frames.retelling, {"facts": facts}, context.seed(PURPOSE, len(facts)))
    for _ in range(ATTEMPTS):
        writing = yield job
        text = word_checks.tidy(writing.text, writing.finished)
        if not word_checks.fault(text, job, bounds_in(context.world, frames)) and keeps_to(notes, text):
            return text
        job = replace(again(job), temperature=min(job.temperature * BOLDER, 2))
    return None
