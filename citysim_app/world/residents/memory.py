"""Memories: small rows, bounded per resident, that become sentences when read."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from citysim_app.world.core.arrays import NOBODY, NOTHING, NOWHERE, Array, kernel
from citysim_app.world.state import wording
from citysim_app.world.state.world import World

EXPERIENCE_KINDS = 256
REWRITTEN_IMPORTANCE = 6


class Kind(IntEnum):
    """Saved as numbers: add at the end only."""

    DID = 0  # subject: a pastime
    TALKED = 1  # subject: a conversation
    WITNESSED = 2  # subject: an event
    HEARD = 3  # subject: a story
    ESCAPED = 4  # subject: an event
    FOUND_CLOSED = 5
    FOUND_FULL = 6
    OLD_FRIEND = 7
    MOVED_IN = 8
    WHISPERED = 9  # subject: a story
    SET_A_GOAL = 10  # subject: a story
    REFLECTED = 11
    PROMISED = 12  # subject: the tick it is for
    KEPT_PROMISE = 13
    BROKE_PROMISE = 14
    LET_DOWN = 15
    TURNED_DOWN = 16  # subject: a pastime
    HAGGLED = 17  # subject: 0 if it ended in a deal
    QUARRELLED = 18  # subject: a topic
    CHANGED_PLAN = 19
    TOOK_A_JOB = 20  # subject: a job
    EXPERIENCED = 21  # subject: an experience, plus EXPERIENCE_KINDS times what it is about
    REWRITTEN = 22
    # The subjects of these three are packed by `telling`.
    LIVED = 23  # a beat that they had a part in
    WAS_TOLD = 24  # what was on another's mind
    MISSED = 25  # an errand that came to nothing


OF_A_STORY = (Kind.HEARD, Kind.WHISPERED, Kind.SET_A_GOAL)
# Older than any other, so that its slot is the next to be used.
FORGOTTEN_TICK = -(2**30)


@dataclass(frozen=True)
class Line:
    speaker: int
    tick: int
    text: str
    source: str = "model"


@dataclass(frozen=True)
class Memory:
    id: int
    tick: int
    importance: int
    text: str
    kind: Kind
    subject: int  # see Kind
    place: int
    transcript: tuple[Line, ...] = ()  # of a chat that the model put into words
    cites: tuple[int, ...] = ()  # the memories that a reflection rests on

    @property
    def is_backstory(self) -> bool:
        """From before the world began."""
        return self.kind in (Kind.OLD_FRIEND, Kind.MOVED_IN, Kind.TOOK_A_JOB)


@kernel
def _free_slots(
    residents: Array, made: Array, tick: Array, importance: Array, minutes_per_point: int
) -> Array:
    """An unused slot, or else the one with the least claim: the trivial and the old go first."""
    slots = np.empty(len(residents), np.int64)
    for row, resident in enumerate(residents):
        slots[row] = made[resident]
        if made[resident] >= tick.shape[1]:
            least = 1 << 62
            for slot in range(tick.shape[1]):
                claim = tick[resident, slot] + importance[resident, slot] * minutes_per_point
                if claim < least:
                    least, slots[row] = claim, slot
    return slots


def remember(
    world: World,
    residents: Array,
    kind: Kind,
    importance: Array | int,
    *,
    subject: Array | int = NOTHING,
    place: Array | int = NOWHERE,
    other: Array | int = NOBODY,
    third: Array | int = NOBODY,
) -> None:
    """One memory each; no resident may be listed twice."""
    if not len(residents):
        return
    table = world.memories
    per_point = world.rules.constants.minutes_per_importance
    slots = _free_slots(residents.astype(np.int64), table.made, table.tick, table.importance, per_point)
    at = residents, slots
    table.id[at] = table.made[residents]
    table.tick[at] = world.tick
    table.kind[at] = kind
    table.importance[at] = importance
    table.subject[at] = subject
    table.place[at] = place
    table.other[at] = other
    table.third[at] = third
    table.made[residents] += 1


def rewrite(world: World, resident: int, slot: int, text: str | None) -> None:
    """With no text, the memory is forgotten."""
    table, words, at = world.memories, world.reflections, (resident, slot)
    words.keep((words.resident != resident) | (words.memory != table.id[at]))
    table.kind[at] = Kind.REWRITTEN
    table.subject[at], table.place[at], table.other[at] = NOTHING, NOWHERE, NOBODY
    if text is None:
        table.id[at], table.tick[at], table.importance[at] = NOTHING, FORGOTTEN_TICK, 0
    else:
        table.importance[at] = max(table.importance[at], REWRITTEN_IMPORTANCE)
        words.append(1, resident=resident, memory=table.id[at], text=text)


def recollect(world: World, resident: int) -> list[Memory]:
    """All that a resident remembers, oldest first."""
    table = world.memories
    slots = [slot for slot in np.argsort(table.id[resident]).tolist() if table.id[resident, slot] != NOTHING]
    return [_read(world, resident, slot) for slot in slots]


def transcript(world: World, conversation: int) -> tuple[Line, ...]:
    lines = world.lines
    rows = np.flatnonzero(lines.conversation == conversation)
    sources = np.where(lines.by_user[rows], "user", "model")
    columns = lines.speaker[rows], lines.tick[rows], lines.text[rows], sources
    return tuple(map(Line, *(column.tolist() for column in columns)))


def _read(world: World, resident: int, slot: int) -> Memory:
    table, at = world.memories, (resident, slot)
    kind, number = Kind(table.kind[at]), int(table.id[at])
    facts = number, int(table.tick[at]), int(table.importance[at])
    if kind in (Kind.REFLECTED, Kind.REWRITTEN):
        words = world.reflections
        row = np.flatnonzero((words.resident == resident) & (words.memory == number))[0]
        cites = tuple(cited for cited in words.cites[row].tolist() if cited != NOTHING)
        return Memory(*facts, words.text[row], kind, NOTHING, NOWHERE, cites=cites)
    subject = int(table.subject[at])
    said = transcript(world, subject) if kind == Kind.TALKED else ()
    return Memory(*facts, _sentence(world, resident, slot), kind, subject, int(table.place[at]), said)


def experience_text(world: World, subject: int, place: int, other: int) -> str:
    what, number = divmod(subject, EXPERIENCE_KINDS)
    entry = world.rules.experiences[number]
    wordings: dict[str, Callable[[], str]] = {
        "nothing": lambda: "",
        "dollars": lambda: wording.money(100 * what),
        "job": lambda: wording.with_article(world.rules.jobs[what].title),
        "demand": lambda: world.rules.causes[what].demand,
        "way": lambda: wording.way(world, what),
        "intrigue": lambda: world.intrigues.text[what],
    }
    someone = "someone" if other == NOBODY else wording.full_name(world, other)
    detail = wordings[entry.about]()
    return wording.fill(entry.text, wording.place_name(world, place), other=someone, what=detail)


def _sentence(world: World, resident: int, slot: int) -> str:
    table, at = world.memories, (resident, slot)
    subject, place_id = int(table.subject[at]), int(table.place[at])
    place = wording.place_name(world, place_id)
    other = wording.full_name(world, int(table.other[at])) if table.other[at] != NOBODY else ""
    match Kind(table.kind[at]):
        case Kind.DID:
            return wording.fill(world.rules.pastimes[subject].memory, place)
        case Kind.TALKED:
            return f"I talked with {other} {wording.whereabouts(world, resident, place_id)}."
        case Kind.WITNESSED:
            return wording.fill(world.rules.events[world.events.kind[subject]].seen, place)
        case Kind.ESCAPED:
            return wording.fill(world.rules.events[world.events.kind[subject]].escape, place)
        case Kind.HEARD:
            return f"{f'{other} told me' if other else 'I heard the news'}: {world.stories.text[subject]}"
        case Kind.WHISPERED:
            return world.stories.text[subject]
        case Kind.SET_A_GOAL:
            return f"I set myself a goal: {world.stories.text[subject]}"
        case Kind.PROMISED:
            what = f"meet {other} at" if other else "go to the gathering at"
            return f"I promised to {what} {place} {wording.appointment(subject)}."
        case Kind.KEPT_PROMISE:
            return f"I went to meet {other} at {place}, as I had promised."
        case Kind.BROKE_PROMISE:
            return f"I broke my promise to meet {other} at {place}."
        case Kind.LET_DOWN:
            return f"I waited at {place}, and {other} never came."
        case Kind.TURNED_DOWN:
            is_favour = world.rules.pastimes[subject].key == "help_out"
            return f"{other} {'refused me a favour' if is_favour else 'turned down my invitation'}."
        case Kind.HAGGLED:
            reply = "said no" if subject else "agreed"
            return f"{other} wanted a treat in return for a favour, and I {reply}."
        case Kind.QUARRELLED:
            return f"I quarrelled with {other} about {world.rules.topics[subject].key}."
        case Kind.TOOK_A_JOB:
            title = wording.with_article(world.rules.jobs[subject].title)
            opening = "I am" if title == "a pupil" else "My job is to work as"
            return f"{opening} {title} at {place}."
        case Kind.EXPERIENCED:
            return experience_text(world, subject, place_id, int(table.other[at]))
        case Kind.CHANGED_PLAN:
            return f"I changed my mind about going to {place}."
        case Kind.FOUND_CLOSED:
            return f"I went to {place} and found it closed."
        case Kind.FOUND_FULL:
            return f"I wanted to go to {place}, but it was full."
        case Kind.OLD_FRIEND:
            return f"{other} and I have been friends for years."
        case _:
            return f"I have made my home at {place}."
