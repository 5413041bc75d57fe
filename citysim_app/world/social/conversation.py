"""What passes in a chat, as data. Words, where the model has time for them, only express it."""

import numpy as np

from citysim_app.world.core import chance
from citysim_app.world.core.arrays import NOTHING, Array, first_occurrences, rows_where
from citysim_app.world.core.compiled import for_each, for_each_apart
from citysim_app.world.residents import memory, needs, past_wording, remarks, stories, telling, ties
from citysim_app.world.rules.catalogue import ADULT_AGE
from citysim_app.world.social import hearsay, manners, requests, small_talk
from citysim_app.world.social.small_talk import TOLD_IMPORTANCE
from citysim_app.world.social.small_talk import Act as Act
from citysim_app.world.state import wording
from citysim_app.world.state.world import World

ASKED_IMPORTANCE = 3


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


@for_each_apart
def _greet(world: World, one: int, other: int) -> tuple[int, int, int, int]:
    """Gives what each has to tell, and then what each keeps back."""
    for who in (one, other):
        needs.satisfy(world, who, needs.COMPANY, world.rules.constants.chat_company_points)
    ties.talk(world, one, other)
    manners.rub_off(world, one, other)
    manners.rub_off(world, other, one)
    told, kept_back = stories.worth_telling(world, one, other)
    replied, kept_back_too = stories.worth_telling(world, other, one)
    return told, replied, kept_back, kept_back_too


@for_each
def _note(world: World, who: int, partner: int, act: int, subject: int) -> tuple[int, int, int]:
    """Gives the place, the conversation and the greeting, for the journal."""
    chats = world.chats
    # Someone who is joined in the middle of a chat goes on with what they were saying.
    if act != Act.LISTENS or chats.partner[who] == partner:
        chats.act[who], chats.subject[who] = act, subject
    return (
        small_talk.whereabouts(world, who),
        chats.conversation[who],
        world.manners.way[who, manners.Slot.GREETING.value],
    )


def hold(world: World, one: Array, other: Array) -> None:
    """`one` opens the chat with `other`. Nobody is listed twice."""
    both, partners = np.concatenate([one, other]), np.concatenate([other, one])
    news = _greet(world, one, other).reshape(2, -1)
    subject, act, idle = news[0], np.zeros(len(both), np.int64), np.arange(len(one))
    if len(rows_where(news != NOTHING)):
        _spread(world, both, partners, *news)
        act[subject != NOTHING] = Act.TELLS_NEWS
        idle = rows_where((act[: len(one)] | act[len(one) :]) == Act.LISTENS)
    act[idle], subject[idle] = _open_with_something(world, one[idle], other[idle])
    place, number, greeting = _note(world, both, partners, act, subject)
    world.record(
        "talk",
        both,
        listener=partners,
        place=place,
        conversation=number,
        act=act,
        subject=subject,
        greeting=greeting,
    )


def pass_on_news(world: World, speakers: Array, listeners: Array) -> None:
    story, kept_back = stories.worth_telling(world, speakers, listeners)
    story[~first_occurrences(listeners)] = NOTHING
    _spread(world, speakers, listeners, story, kept_back)


def _spread(world: World, speakers: Array, listeners: Array, story: Array, kept_back: Array) -> None:
    """Whoever kept a story back thinks it over again."""
    if len(told := rows_where(story != NOTHING)):
        who, whom = speakers[told], listeners[told]
        hearsay.hear(world, whom, story[told], who)
        memory.remember(world, who, memory.Kind.TOLD_NEWS, TOLD_IMPORTANCE, subject=story[told], other=whom)
    if len(silent := rows_where(kept_back != NOTHING)):
        hearsay.consider_retelling(world, speakers[silent], kept_back[silent])


@for_each_apart
def _open(world: World, one: int, other: int, may_ask: bool) -> tuple[int, int]:
    """Gives the act and its subject. A request is only named, and is still to be made."""
    constants, people, roll = world.rules.constants, world.people, chance.roll(world, "request", one) % 100
    would_ask = may_ask > 0 and roll < constants.invitation_percent + constants.favour_percent
    if (
        would_ask
        and people.home[one] != people.home[other]
        and ties.standing(world, one, other) == ties.FRIEND
    ):
        if roll < constants.invitation_percent:
            return Act.INVITES.value, NOTHING
        if people.age[one] >= ADULT_AGE:
            return Act.ASKS_A_FAVOUR.value, NOTHING
    return small_talk.make(world, one, other, roll >= 100 - constants.confiding_percent)


def _open_with_something(world: World, one: Array, other: Array) -> tuple[Array, Array]:
    act, subject = _open(world, one, other, True)
    if not len(asking := rows_where(subject == NOTHING)):
        return act, subject
    if len(rows := asking[act[asking] == Act.INVITES]):
        rows = rows[requests.invite(world, one[rows], other[rows])]
        subject[rows] = requests.meeting_place(world, one[rows], other[rows])
        _remember_asking(world, one[rows], other[rows], subject[rows], remarks.Asking(0), 0)
    if len(rows := asking[act[asking] == Act.ASKS_A_FAVOUR]):
        rows = rows[requests.ask_favour(world, one[rows], other[rows])]
        home, when = world.people.home[one[rows]], int(requests.next_evening(world, 1)[0])
        subject[rows] = remarks.favours_at(world, home, when)
        _remember_asking(world, one[rows], other[rows], home, remarks.Asking.FAVOUR, subject[rows])
    world.chats.reply[other[asking[subject[asking] != NOTHING]]] = NOTHING
    rows = asking[subject[asking] == NOTHING]
    act[rows], subject[rows] = _open(world, one[rows], other[rows], False)
    return act, subject


def _remember_asking(
    world: World, askers: Array, asked: Array, place: Array, what: remarks.Asking, favour: Array | int
) -> None:
    for who, whom, side in (askers, asked, what | remarks.Asking.I_ASKED), (asked, askers, what):
        subject = remarks.of_request(place, side, favour)
        memory.remember(world, who, memory.Kind.ASKED, ASKED_IMPORTANCE, subject=subject, other=whom)
