"""What passes in a chat, as data. Words, where the model has time for them, only express it."""

from enum import IntEnum

import numpy as np

from citysim_app.world.core.arrays import NOBODY, NOTHING, NOWHERE, Array, first_occurrences
from citysim_app.world.residents import (
    concerns,
    memory,
    mood,
    needs,
    opinions,
    past_wording,
    remarks,
    stories,
    telling,
    ties,
)
from citysim_app.world.rules.rulebook import ADULT_AGE, TALKING_AGE
from citysim_app.world.social import hearsay, manners, reminiscing, requests
from citysim_app.world.state import wording
from citysim_app.world.state.world import World

TOLD_IMPORTANCE, ASKED_IMPORTANCE, QUARREL_IMPORTANCE = 2, 3, 5
CONFIDED_IMPORTANCE = 4


class Act(IntEnum):
    """What someone does in a chat."""

    LISTENS = 0
    TELLS_NEWS = 1  # subject: a story
    INVITES = 2  # subject: a place
    ASKS_A_FAVOUR = 3  # subject: a favour. Older worlds have no subject for these two
    GIVES_AN_OPINION = 4  # subject: a topic
    QUARRELS = 5  # subject: a topic
    CONFIDES = 6  # subject: a concern, as a memory has it
    REMINISCES = 7  # subject: a past, as the speaker's memory has it


def summary(
    world: World, speaker: int, listener: int, act: Act, subject: int, greeting: int = NOTHING
) -> str:
    """The facts of a chat, for when no model has put it into words. It is never shown as a quotation."""
    facts = _facts(world, speaker, listener, act, subject)
    if greeting == NOTHING:
        return facts
    return f"{facts} ({wording.given_name(world, speaker)}'s greeting: {world.ways.text[greeting]})"


def _facts(world: World, speaker: int, listener: int, act: Act, subject: int) -> str:
    one, other = wording.given_name(world, speaker), wording.given_name(world, listener)
    match act:
        case Act.TELLS_NEWS:
            return f"{one} tells {other} the news: {world.stories.text[subject]}"
        case Act.INVITES:
            return f"{one} invites {other} to meet."
        case Act.ASKS_A_FAVOUR:
            asked = "for a favour" if subject == NOTHING else f"to help {world.rules.favours[subject].key}"
            return f"{one} asks {other} {asked}."
        case Act.REMINISCES:
            entry = subject % past_wording.MOST_ENTRIES
            return f"{one} tells {remarks.past_told(world, entry, speaker, listener)}."
        case Act.GIVES_AN_OPINION:
            return f"{one} and {other} talk about {world.rules.topics[subject].key}."
        case Act.QUARRELS:
            return f"{one} and {other} quarrel about {world.rules.topics[subject].key}."
        case Act.CONFIDES:
            concern, _, what, _ = telling.unpack(subject)
            facts = telling.Facts(concern, speaker, listener, what=what)
            return telling.sentence(world, "{one} tells {other.o} that {matter}.", facts, brief=True)
        case Act.LISTENS:
            return f"{one} listens to {other}."


def hold(world: World, one: Array, other: Array) -> None:
    """`one` opens the chat with `other`. Nobody is listed twice."""
    constants, chats = world.rules.constants, world.chats
    both, partners = np.concatenate([one, other]), np.concatenate([other, one])
    needs.satisfy(world, both, "company", constants.chat_company_points)
    ties.talk(world, one, other)
    manners.rub_off(world, both, partners)
    place = np.where(world.doing.travelling[both], NOWHERE, world.doing.place[both])

    story = pass_on_news(world, both, partners)
    act = np.where(story == NOTHING, Act.LISTENS, Act.TELLS_NEWS)
    subject = story.copy()
    idle = np.flatnonzero((story.reshape(2, -1) == NOTHING).all(axis=0))
    act[idle], subject[idle] = _open_with_something(world, one[idle], other[idle])
    # Someone who is joined in the middle of a chat goes on with what they were saying.
    speaks = (act != Act.LISTENS) | (chats.partner[both] == partners)
    chats.act[both[speaks]], chats.subject[both[speaks]] = act[speaks], subject[speaks]
    world.record(
        "talk",
        both,
        listener=partners,
        place=place,
        conversation=chats.conversation[both],
        act=act,
        subject=subject,
        greeting=world.manners.way[both, manners.Slot.GREETING],
    )


def pass_on_news(world: World, speakers: Array, listeners: Array) -> Array:
    """Returns the story that each speaker told, or NOTHING. Whoever kept one back thinks it over again."""
    story, kept_back = stories.worth_telling(world, speakers, listeners)
    story[~first_occurrences(listeners)] = NOTHING
    if (told := story != NOTHING).any():
        hearsay.hear(world, listeners[told], story[told], speakers[told])
        who, whom = speakers[told], listeners[told]
        memory.remember(world, who, memory.Kind.TOLD_NEWS, TOLD_IMPORTANCE, subject=story[told], other=whom)
    if (silent := kept_back != NOTHING).any():
        hearsay.consider_retelling(world, speakers[silent], kept_back[silent])
    return story


def _open_with_something(world: World, one: Array, other: Array) -> tuple[Array, Array]:
    constants, people = world.rules.constants, world.people
    act, subject = np.full(len(one), Act.GIVES_AN_OPINION), _topic(world, one, other)
    roll = world.draw("request", one) % 100
    could_ask = roll < constants.invitation_percent + constants.favour_percent
    could_ask &= people.home[one] != people.home[other]
    if could_ask.any():
        could_ask[could_ask] = ties.standing(world, one[could_ask], other[could_ask]) == ties.FRIEND
    inviting = roll < constants.invitation_percent
    if len(rows := np.flatnonzero(could_ask & inviting)):
        rows = rows[requests.invite(world, one[rows], other[rows])]
        act[rows], subject[rows] = Act.INVITES, requests.meeting_place(world, one[rows], other[rows])
        _remember_asking(world, one[rows], other[rows], subject[rows], remarks.Asking(0), 0)
    if len(rows := np.flatnonzero(could_ask & ~inviting & (people.age[one] >= ADULT_AGE))):
        rows = rows[requests.ask_favour(world, one[rows], other[rows])]
        home, when = people.home[one[rows]], int(requests.next_evening(world, 1)[0])
        act[rows], subject[rows] = Act.ASKS_A_FAVOUR, remarks.favours_at(world, home, when)
        _remember_asking(world, one[rows], other[rows], home, remarks.Asking.FAVOUR, subject[rows])
    if len(
        rows := np.flatnonzero((act == Act.GIVES_AN_OPINION) & (roll >= 100 - constants.confiding_percent))
    ):
        matter = _confide(world, one[rows], other[rows])
        rows, matter = rows[matter != NOTHING], matter[matter != NOTHING]
        act[rows], subject[rows] = Act.CONFIDES, matter
    rows = np.flatnonzero(
        (act == Act.GIVES_AN_OPINION) & (world.draw("reminisce", one) % 100 < constants.reminiscing_percent)
    )
    if len(rows := rows[np.abs(_gap(world, one[rows], other[rows], subject[rows])) <= constants.quarrel_gap]):
        past = reminiscing.tell(world, one[rows], other[rows])
        rows, past = rows[past != NOTHING], past[past != NOTHING]
        act[rows], subject[rows] = Act.REMINISCES, past
        _get_on(world, np.concatenate([one[rows], other[rows]]), np.concatenate([other[rows], one[rows]]))
    airing = act == Act.GIVES_AN_OPINION
    world.chats.reply[other[~airing]] = NOTHING
    act[airing] = _air_opinions(world, one[airing], other[airing], subject[airing])
    return act, subject


def _gap(world: World, one: Array, other: Array, topic: Array) -> Array:
    held = world.opinions.of_topic
    return held[one, topic].astype(np.int64) - held[other, topic]


def _get_on(world: World, residents: Array, partners: Array) -> None:
    ties.warm(world, residents, partners, world.rules.constants.chat_liking)
    mood.feel(world, residents, "good_chat", partners)


def _confide(world: World, one: Array, other: Array) -> Array:
    """What is on their mind, to a friend who has not heard it and has no part in it. Else NOTHING."""
    said, slots = np.full(len(one), NOTHING), world.rules.lives.openness[world.concerns.kind[one]]
    rows = np.flatnonzero(slots.max(axis=1) > 0)
    if not len(rows):
        return said
    cast, listeners = concerns.at(world, one[rows], slots[rows].argmax(axis=1)), other[rows]
    subject, heard = telling.pack(cast.concern, 0, cast.what), world.memories
    knows = (heard.subject[listeners] == subject[:, None]) & (heard.other[listeners] == cast.one[:, None])
    tells = ~knows.any(axis=1) & (listeners != cast.other) & (listeners != cast.third)
    tells &= ties.standing(world, cast.one, listeners) == ties.FRIEND
    tells &= (world.people.age[listeners] >= ADULT_AGE) | (world.people.age[cast.one] < ADULT_AGE)
    # What they feel about someone else is not for their partner's ears.
    tells &= (cast.other == NOBODY) | (world.kin.partner[cast.one] != listeners)
    details = {"subject": subject[tells], "other": cast.one[tells], "third": cast.other[tells]}
    memory.remember(world, listeners[tells], memory.Kind.WAS_TOLD, CONFIDED_IMPORTANCE, **details)
    details |= {"subject": telling.pack(cast.concern, 0, cast.what, True)[tells], "other": listeners[tells]}
    memory.remember(world, cast.one[tells], memory.Kind.WAS_TOLD, TOLD_IMPORTANCE, **details)
    said[rows[tells]] = subject[tells]
    return said


def _topic(world: World, one: Array, other: Array) -> Array:
    """One of those of which both have an opinion."""
    order = np.argsort(world.rules.topic_ages, kind="stable")
    younger = np.minimum(world.people.age[one], world.people.age[other])
    shared = np.searchsorted(world.rules.topic_ages[order], younger, "right")
    return order[world.draw("topic", one) % shared.clip(1)]


def _remember_asking(
    world: World, askers: Array, asked: Array, place: Array, what: remarks.Asking, favour: Array | int
) -> None:
    for who, whom, side in (askers, asked, what | remarks.Asking.I_ASKED), (asked, askers, what):
        subject = remarks.of_request(place, side, favour)
        memory.remember(world, who, memory.Kind.ASKED, ASKED_IMPORTANCE, subject=subject, other=whom)


def _air_opinions(world: World, one: Array, other: Array, topic: Array) -> Array:
    gap, constants = _gap(world, one, other, topic), world.rules.constants
    quarrel = np.tile(np.abs(gap) > constants.quarrel_gap, 2)
    both, partners, topics = np.concatenate([one, other]), np.concatenate([other, one]), np.tile(topic, 2)
    closer = np.sign(gap) * (np.abs(gap) // constants.persuasion_divisor)
    opinions.move(world, both, topics, np.concatenate([-closer, closer]) * ~quarrel)
    _get_on(world, both[~quarrel], partners[~quarrel])
    cross, opponents = both[quarrel], partners[quarrel]
    ties.warm(world, cross, opponents, constants.quarrel_liking)
    mood.feel(world, cross, "quarrel", opponents)
    said = remarks.of_views(world, both, partners, topics, np.arange(len(both)) < len(one))
    in_words = np.minimum(world.people.age[both], world.people.age[partners]) >= TALKING_AGE
    # Talk with those one sees every day is the first thing forgotten.
    place = np.where(world.doing.travelling[both], NOWHERE, world.doing.place[both])
    everyday = (place == world.people.home[both]) | (place == world.routines.workplace[both])
    importance = np.where(quarrel, QUARREL_IMPORTANCE, np.where(everyday & (place != NOWHERE), 1, 2))
    for kind, rows in (
        (memory.Kind.CHATTED, in_words & ~quarrel),
        (memory.Kind.QUARRELLED, in_words & quarrel),
    ):
        memory.remember(world, both[rows], kind, importance[rows], subject=said[rows], other=partners[rows])
    return np.where(quarrel[: len(one)], Act.QUARRELS, Act.GIVES_AN_OPINION)
