"""Memories: small rows, bounded per resident, that become sentences when read."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np

from citysim_app.world.core import clock
from citysim_app.world.core.arrays import NOBODY, NOTHING, NOWHERE
from citysim_app.world.core.compiled import for_each
from citysim_app.world.residents import forgetting, past_wording, promises, remarks, telling
from citysim_app.world.residents.forgetting import WHOLE, Likeness
from citysim_app.world.state import wording
from citysim_app.world.state.life_tables import Act
from citysim_app.world.state.world import World

EXPERIENCE_KINDS = 256
REWRITTEN_IMPORTANCE = 6
SLIGHT = 2
MOST_REPEATS = np.iinfo(np.uint16).max
FROM_A_VISITOR = "A visitor told me"


class Kind(IntEnum):
    """Saved as numbers: add at the end only."""

    DID = 0  # subject: a pastime, with its dish as the detail
    TALKED = 1  # subject: a conversation. Only worlds stored by the first release have these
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
    QUARRELLED = 18  # subject: a topic, with the views as the detail
    CHANGED_PLAN = 19
    TOOK_A_JOB = 20  # subject: a job
    EXPERIENCED = 21  # subject: an experience, plus EXPERIENCE_KINDS times what it is about
    REWRITTEN = 22
    # The subjects of these three are packed by `telling`.
    LIVED = 23  # a beat that they had a part in
    WAS_TOLD = 24  # what was on another's mind
    MISSED = 25  # an errand that came to nothing
    CHATTED = 26  # subject: as QUARRELLED
    TOLD_NEWS = 27  # subject: a story
    ASKED = 28  # subject: a request
    DISCUSSED = 29  # subject: a discussion
    PAST = 30  # subject: packed by `past_wording`
    SAW = 31  # subject: a story
    VISITED = 32  # subject: a turn of the player's conversation
    REMINISCED = 33  # subject: twice an entry of the pasts, plus 1 for the teller


OF_A_STORY = (Kind.HEARD, Kind.SAW, Kind.WHISPERED, Kind.SET_A_GOAL)
WITH_A_DETAIL = (Kind.DID, Kind.QUARRELLED, Kind.CHATTED)
# Made while talking with the one whom they name, these lead to that chat's words.
SAID_IN_A_CHAT = (
    Kind.HEARD,
    Kind.QUARRELLED,
    Kind.WAS_TOLD,
    Kind.CHATTED,
    Kind.TOLD_NEWS,
    Kind.ASKED,
    Kind.REMINISCED,
)
# Part of who someone is, even if they came to town later.
_ROOTED = 1 << Kind.OLD_FRIEND | 1 << Kind.TOOK_A_JOB | 1 << Kind.PAST
_SAID = sum(1 << kind for kind in SAID_IN_A_CHAT)
# The kinds that can be routine.
REPEATS = {
    Kind.DID: Likeness(remarks.DETAIL - 1),
    Kind.CHATTED: Likeness(other=True),
    Kind.REMINISCED: Likeness(other=True),
    Kind.QUARRELLED: Likeness(other=True),
    Kind.TOLD_NEWS: Likeness(WHOLE),
    Kind.ASKED: Likeness(remarks.ASKINGS - 1),
    Kind.PROMISED: Likeness(subject_is_a_tick=True),
    # Whether someone came to a meeting is read from this memory, until the other is too late.
    Kind.KEPT_PROMISE: Likeness(busy_minutes=promises.EARLY_MINUTES + promises.LATE_MINUTES),
    Kind.BROKE_PROMISE: Likeness(),
    Kind.LET_DOWN: Likeness(),
    Kind.TURNED_DOWN: Likeness(WHOLE),
    Kind.HAGGLED: Likeness(WHOLE),
    Kind.FOUND_CLOSED: Likeness(),
    Kind.FOUND_FULL: Likeness(),
    Kind.CHANGED_PLAN: Likeness(),
    Kind.EXPERIENCED: Likeness(EXPERIENCE_KINDS - 1, other=True),
    Kind.WAS_TOLD: Likeness(WHOLE, other=True),
    Kind.MISSED: Likeness(WHOLE, other=True),
}
_ROUTINE = sum(1 << kind for kind in REPEATS)
_LIKENESS = np.array([REPEATS.get(kind, Likeness()) for kind in Kind], np.int64)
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
    other: int = NOBODY
    conversation: int = NOTHING
    times: int = 1  # the text and the tick are those of the latest
    span_minutes: int = 0
    years_ago: int | None = None  # of a past

    @property
    def first_tick(self) -> int:
        return self.tick - self.span_minutes

    @property
    def how_often(self) -> str:
        """Empty for what happened once. It is kept out of the text, since small models garble numbers."""
        if self.times == 1:
            return ""
        what = {
            **dict.fromkeys((Kind.CHATTED, Kind.REMINISCED), "chats with them"),
            Kind.QUARRELLED: "quarrels with them",
        }.get(self.kind, "like it")
        return f"The latest of {self.times:,} {what} since day {clock.day_number(self.first_tick) + 1}."

    @property
    def is_backstory(self) -> bool:
        """From before the world began."""
        return self.kind in (Kind.OLD_FRIEND, Kind.MOVED_IN, Kind.TOOK_A_JOB, Kind.PAST)

    @property
    def how_long_ago(self) -> str:
        """For backstory, which has no clock time."""
        if self.years_ago is None:
            return "long ago"
        return {0: "this year", 1: "a year ago"}.get(self.years_ago, f"{self.years_ago} years ago")


@for_each
def remember(
    world: World,
    who: int,
    kind: int,
    importance: int,
    subject: int = NOTHING,
    place: int = NOWHERE,
    other: int = NOBODY,
    third: int = NOBODY,
    conversation: int = NOTHING,
) -> None:
    """A repeat is merged into what it repeats."""
    table, chats, is_said, slot = world.memories, world.chats, _SAID >> kind & 1 > 0, NOTHING
    # Those who are talking with the one that the memory names note which chat it is, and where.
    is_chatting = is_said and other != NOBODY and chats.until_tick[who] > world.tick
    if is_chatting and chats.conversation[who] == chats.conversation[other]:
        conversation = chats.conversation[who]
        if place == NOWHERE and not world.doing.travelling[who]:
            place = world.doing.place[who]
    if _ROUTINE >> kind & 1:
        rule = _LIKENESS[kind, 0], _LIKENESS[kind, 1], _LIKENESS[kind, 2], _LIKENESS[kind, 3]
        slot = forgetting.repeated_slot(
            world, rule, (importance, subject, place, other, third), who, kind, is_said
        )
    if slot == NOTHING:
        slot = forgetting.free_slot(world, _ROOTED, who)
        table.id[who, slot], table.repeats[who, slot], table.span_minutes[who, slot] = table.made[who], 0, 0
        table.made[who] += 1
    else:
        table.repeats[who, slot] = min(table.repeats[who, slot] + 1, MOST_REPEATS)
        table.span_minutes[who, slot] += world.tick - table.tick[who, slot]
        # What has once mattered does not matter less for happening again.
        importance = max(importance, table.importance[who, slot] * (table.importance[who, slot] > SLIGHT))
    table.tick[who, slot], table.kind[who, slot], table.importance[who, slot] = world.tick, kind, importance
    table.subject[who, slot], table.place[who, slot], table.other[who, slot] = subject, place, other
    table.third[who, slot], table.conversation[who, slot] = third, conversation


def rewrite(world: World, resident: int, slot: int, text: str | None) -> None:
    """With no text, the memory is forgotten."""
    table, words, at = world.memories, world.reflections, (resident, slot)
    words.keep((words.resident != resident) | (words.memory != table.id[at]))
    table.kind[at] = Kind.REWRITTEN
    table.subject[at], table.place[at], table.other[at] = NOTHING, NOWHERE, NOBODY
    table.third[at], table.conversation[at], table.repeats[at], table.span_minutes[at] = NOBODY, NOTHING, 0, 0
    if text is None:
        table.id[at], table.tick[at], table.importance[at] = NOTHING, FORGOTTEN_TICK, 0
    else:
        table.importance[at] = max(table.importance[at], REWRITTEN_IMPORTANCE)
        words.append(1, resident=resident, memory=table.id[at], text=text)


def recollect(world: World, resident: int) -> list[Memory]:
    """All that a resident remembers, oldest first. What has been repeated is as old as its latest time."""
    table, memories, shown = world.memories, [], {NOTHING}
    for slot in np.lexsort((table.id[resident], table.tick[resident])).tolist():
        if table.id[resident, slot] != NOTHING:
            memory = _read(world, resident, slot)
            # A chat can leave several memories. Its words go with the first.
            if memory.conversation not in shown:
                shown.add(memory.conversation)
                memory = replace(memory, transcript=transcript(world, memory.conversation))
            memories.append(memory)
    return memories


def transcript(world: World, conversation: int) -> tuple[Line, ...]:
    lines = world.lines
    rows = np.flatnonzero(lines.conversation == conversation)
    sources = np.select([lines.recited[rows], lines.by_user[rows]], ["recited", "user"], "model")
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
    return Memory(
        *facts,
        _sentence(world, resident, slot),
        kind,
        subject % remarks.DETAIL if kind in WITH_A_DETAIL else subject,
        int(table.place[at]),
        other=int(table.other[at]),
        conversation=subject if kind == Kind.TALKED else int(table.conversation[at]),
        times=int(table.repeats[at]) + 1,
        span_minutes=int(table.span_minutes[at]),
        years_ago=past_wording.years_ago(world, subject, int(table.tick[at])) if kind == Kind.PAST else None,
    )


def experience_text(world: World, subject: int, place: int, other: int) -> str:
    what, number = divmod(subject, EXPERIENCE_KINDS)
    entry = world.rules.experiences[number]
    wordings: dict[str, Callable[[], str]] = {
        "nothing": lambda: "",
        "dollars": lambda: wording.money(100 * what),
        "job": lambda: wording.with_article(world.rules.jobs[what].title),
        "demand": lambda: world.rules.causes[what].demand,
        "way": lambda: wording.way(world, what),
        "detail": lambda: world.rules.details[what].key,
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
            pastime = world.rules.pastimes[subject % remarks.DETAIL]
            text, dish = wording.fill(pastime.memory, place), pastime.dish(subject // remarks.DETAIL)
            return f"{text.removesuffix('.')}: {dish}." if dish else text
        case Kind.CHATTED:
            where = wording.whereabouts(world, resident, place_id)
            return f"{where[0].upper()}{where[1:]}, {remarks.opinion(world, subject, int(table.other[at]))}"
        case Kind.REMINISCED:
            return remarks.reminiscence(world, resident, subject, int(table.other[at]))
        case Kind.TOLD_NEWS:
            return f"I told {other}: {world.stories.text[subject]}"
        case Kind.ASKED:
            return remarks.request(world, subject, int(table.other[at]))
        case Kind.DISCUSSED:
            return f"I talked with {other} about this: {world.discussions.topic[subject]}"
        case Kind.TALKED:
            return f"I talked with {other} {wording.whereabouts(world, resident, place_id)}."
        case Kind.WITNESSED:
            story = world.stories.text[world.events.story[subject]]
            return wording.fill(world.rules.events[world.events.kind[subject]].seen, place, story=story)
        case Kind.ESCAPED:
            return wording.fill(world.rules.events[world.events.kind[subject]].escape, place)
        case Kind.HEARD:
            if ((world.exchanges.resident == resident) & (world.exchanges.story == subject)).any():
                return f"{FROM_A_VISITOR}: {world.stories.text[subject]}"
            return f"{f'{other} told me' if other else 'I heard the news'}: {world.stories.text[subject]}"
        case Kind.SAW:
            return f"I was there: {world.stories.text[subject]}"
        case Kind.VISITED:
            is_talk = world.exchanges.act[subject] == Act.TALK
            return (
                "I talked with a visitor."
                if is_talk
                else f"{FROM_A_VISITOR}: {world.exchanges.said[subject]}"
            )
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
            return remarks.quarrel(world, subject, int(table.other[at]))
        case Kind.TOOK_A_JOB:
            title = wording.with_article(world.rules.jobs[subject].title)
            opening = "I am" if title == "a pupil" else "My job is to work as"
            return f"{opening} {title} at {place}."
        case Kind.EXPERIENCED:
            return experience_text(world, subject, place_id, int(table.other[at]))
        case Kind.LIVED | Kind.WAS_TOLD | Kind.MISSED as kind:
            tell = {Kind.LIVED: telling.lived, Kind.WAS_TOLD: telling.was_told, Kind.MISSED: telling.missed}
            return tell[kind](world, resident, subject, place_id, int(table.other[at]), int(table.third[at]))
        case Kind.CHANGED_PLAN:
            return f"I changed my mind about going to {place}."
        case Kind.FOUND_CLOSED:
            return f"I went to {place} and found it closed."
        case Kind.FOUND_FULL:
            return f"I wanted to go to {place}, but it was full."
        case Kind.PAST:
            return past_wording.sentence(world, subject, place_id, int(table.other[at]))
        case Kind.OLD_FRIEND:
            return f"{other} and I have been friends for years."
        case _:
            return f"I have made my home at {place}."
