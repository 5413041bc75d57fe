"""What two say when neither has news or a request: a confidence, a piece of the past, or an opinion."""

from enum import IntEnum

from citysim_app.world.core import chance
from citysim_app.world.core.arrays import NOBODY, NOTHING, NOWHERE
from citysim_app.world.core.compiled import anywhere, for_each
from citysim_app.world.residents import memory, mood, opinions, remarks, telling, ties
from citysim_app.world.residents.memory import Kind
from citysim_app.world.rules.catalogue import ADULT_AGE, TALKING_AGE
from citysim_app.world.social import reminiscing
from citysim_app.world.space import places
from citysim_app.world.state.world import World

TOLD_IMPORTANCE, CONFIDED_IMPORTANCE, QUARREL_IMPORTANCE = 2, 4, 5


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


@anywhere
def whereabouts(world: World, who: int) -> int:
    return NOWHERE if world.doing.travelling[who] else world.doing.place[who]


@anywhere
def _get_on(world: World, who: int, partner: int, quarrel: bool) -> None:
    constants, ids = world.rules.constants, world.rules.ids
    ties.warm(world, who, partner, constants.quarrel_liking if quarrel else constants.chat_liking)
    mood.take_on(world, who, ids.quarrel if quarrel else ids.good_chat, partner)


@anywhere
def _confide(world: World, one: int, listener: int) -> int:
    """What is on their mind, to a friend who has not heard it and has no part in it. Else NOTHING."""
    table, openness, heard, age, slot = (
        world.concerns,
        world.rules.lives.openness,
        world.memories,
        world.people.age,
        0,
    )
    for each in range(table.kind.shape[1]):
        slot = each if openness[table.kind[one, each]] > openness[table.kind[one, slot]] else slot
    concern, about, what = table.kind[one, slot], table.other[one, slot], table.what[one, slot]
    if openness[concern] <= 0 or listener == about or listener == table.third[one, slot]:
        return NOTHING
    if ties.standing(world, one, listener) != ties.FRIEND or age[listener] < ADULT_AGE <= age[one]:
        return NOTHING
    # What they feel about someone else is not for their partner's ears.
    if about != NOBODY and world.kin.partner[one] == listener:
        return NOTHING
    subject = telling.pack(concern, 0, what)
    for each in range(heard.subject.shape[1]):
        if heard.subject[listener, each] == subject and heard.other[listener, each] == one:
            return NOTHING
    memory.remember(world, listener, Kind.WAS_TOLD, CONFIDED_IMPORTANCE, subject, NOWHERE, one, about)
    mine = telling.pack(concern, 0, what, True)
    memory.remember(world, one, Kind.WAS_TOLD, TOLD_IMPORTANCE, mine, NOWHERE, listener, about)
    return subject


@for_each
def topic_for(world: World, one: int, other: int) -> int:
    """One of those of which both have an opinion."""
    ages, younger, shared = world.rules.topic_ages, min(world.people.age[one], world.people.age[other]), 0
    for topic in range(ages.shape[0]):
        shared += ages[topic] <= younger
    return world.rules.topics_by_age[chance.roll(world, "topic", one) % max(shared, 1)]


@anywhere
def _air(world: World, who: int, partner: int, topic: int, began: bool, quarrel: bool) -> None:
    _get_on(world, who, partner, quarrel)
    if min(world.people.age[who], world.people.age[partner]) >= TALKING_AGE:
        # Talk with those one sees every day is the first thing forgotten.
        place = whereabouts(world, who)
        everyday = place != NOWHERE and places.belongs(world, who, place)
        kind, importance = (
            Kind.QUARRELLED if quarrel else Kind.CHATTED,
            QUARREL_IMPORTANCE if quarrel else 2 - everyday,
        )
        memory.remember(
            world,
            who,
            kind,
            importance,
            remarks.of_views(world, who, partner, topic, began),
            NOWHERE,
            partner,
        )


@anywhere
def make(world: World, one: int, other: int, would_confide: bool) -> tuple[int, int]:
    """Gives the act and its subject."""
    constants, topic = world.rules.constants, topic_for(world, one, other)
    matter = _confide(world, one, other) if would_confide else NOTHING
    if matter != NOTHING:
        world.chats.reply[other] = NOTHING
        return Act.CONFIDES.value, matter
    gap = world.opinions.of_topic[one, topic] - world.opinions.of_topic[other, topic]
    quarrel, past = abs(gap) > constants.quarrel_gap, NOTHING
    if not quarrel and chance.roll(world, "reminisce", one) % 100 < constants.reminiscing_percent:
        past = reminiscing.choose(world, one, other)
    if past != NOTHING:
        for who, whom in ((one, other), (other, one)):
            subject = reminiscing.subject_of(past, who == one)
            memory.remember(world, who, Kind.REMINISCED, TOLD_IMPORTANCE, subject, NOWHERE, whom)
            _get_on(world, who, whom, False)
        world.chats.reply[other] = NOTHING
        return Act.REMINISCES.value, past
    closer = 0 if quarrel else abs(gap) // constants.persuasion_divisor * (1 if gap > 0 else -1)
    opinions.move(world, one, topic, -closer)
    opinions.move(world, other, topic, closer)
    for who, whom in ((one, other), (other, one)):
        _air(world, who, whom, topic, who == one, quarrel)
    return Act.QUARRELS.value if quarrel else Act.GIVES_AN_OPINION.value, topic
