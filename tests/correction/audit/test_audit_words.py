import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from citysim_app.correction.audit import character, claims
from citysim_app.correction.audit.grounds import Grounds
from citysim_app.correction.audit.repetition import Repetitions
from citysim_app.world.commands import EditMemory, EditProfile, News, Whisper
from citysim_app.world.commands.model import Reflect, Say, Think
from citysim_app.world.founding import new_world
from citysim_app.world.residents import memory, ties
from citysim_app.world.space import places
from citysim_app.world.views.resident import Resident
from tests.helpers import twin

ME, FRIEND, STRANGER = 0, 50, 51


@pytest.fixture(scope="module")
def founded(town_layout):
    world = new_world.found(town_layout, 100, seed=1)
    for who, name in ((ME, "Una Ames"), (FRIEND, "Fay Birch"), (STRANGER, "Sol Crane")):
        EditProfile(resident=who, field="name", value=name).apply(world)
    assert STRANGER not in [tie.other for tie in Resident(world, ME).relationships]
    ties.strengthen(world, np.array([ME]), np.array([FRIEND]), 500)
    ties.warm(world, np.array([ME]), np.array([FRIEND]), 80)
    world.kin.partner[ME] = -1
    world.people.traits[ME] = 10, 50, 90, 50, 50
    world.opinions.of_topic[ME] = 0
    world.opinions.of_topic[ME, :2] = 60, -60  # the cafe and the pub
    News(text="Goats have eaten the cricket pitch.", to=(STRANGER,)).apply(world)
    return world


@pytest.fixture
def world(founded):
    return twin(founded)


def thought(world, text, tick=0):
    return Grounds([world], Think(resident=ME, text=text), tick)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("Sol is late.", "Sol"),
        ("I like Fay Crane.", "Fay Crane"),
        ("Ethelred told me so.", "Ethelred"),
        ("I wonder where that fire came from.", "fire"),
        ("There was a storm.", "storm"),
        ("I argued with Fay.", "quarrel"),
        ("So goats have eaten the cricket pitch!", "story"),
        ("I had tea at Copper Kettle Cafe.", "Copper Kettle Cafe"),
        ("I went to the cinema.", "the cinema"),
        ("The zoo was full.", "the zoo"),
        ("I heard that bread is poisonous.", "news"),
        ("My cousin sold a purple piano.", "no memory"),
        ("My husband is late.", "husband"),
    ],
)
def test_a_claim_needs_a_memory(world, text, told):
    assert told in claims.baseless(thought(world, text)).what
    Whisper(resident=ME, text=text).apply(world)
    assert claims.baseless(thought(world, text)) is None


@pytest.mark.parametrize(
    "text",
    [
        "Fay is late, and it is Monday.",
        "I hope there will never be a fire.",
        "I will sit by the fire tonight.",
        "I want to go to Copper Kettle Cafe, or to the beach.",
        "I have been to the cinema before.",
        "Cleanliness has its rewards. Dinner is good.",
        "I was so tired in the morning.",
        "Goodness! I had not heard about it.",
        "I do not like the pub. I love the cafe.",
        "I would love the pub if it were quiet.",
        "I do not think that the cafe is awful.",
        "I hate the park.",
        "I am shy. I am not lazy.",
        "It's drowned out by the noise.",
        "I collapsed into bed.",
        "Maybe she told me the real truth, and this could be a gift.",
    ],
)
def test_ordinary_words_pass(world, text):
    assert (claims.baseless(thought(world, text)), character.contradiction(thought(world, text))) == (
        None,
        None,
    )


def test_what_is_learned_later_is_no_ground_and_what_is_since_forgotten_is(world):
    text = "I saw the earthquake."
    world.tick = 100
    Whisper(resident=ME, text="There was an earthquake.").apply(world)
    assert claims.baseless(thought(world, text, 99)).certain
    later = twin(world)
    EditMemory(resident=ME, memory=int(later.memories.made[ME]) - 1).apply(later)
    assert claims.baseless(thought(later, text, 100))
    assert claims.baseless(Grounds([later, world], Think(resident=ME, text=text), 100)) is None


def test_a_reflection_is_no_ground_for_itself(world):
    words = Reflect(resident=ME, text="That flood has shaken me.", cites=(0,))
    words.apply(world)
    assert claims.baseless(Grounds([world], words, 0))


def test_a_visit_counts_under_the_name_of_its_kind(world):
    cinema, film = places.of_kind(world, "cinema")[0], world.rules.pastime_ids["film"]
    memory.remember(world, np.array([ME]), memory.Kind.DID, 2, subject=film, place=cinema)
    assert claims.baseless(thought(world, "I went to the cinema.")) is None


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("I really love the pub.", "praises the pub"),
        ("I don\u2019t like the cafe.", "runs down the cafe"),
        ("The cafe is simply dreadful.", "runs down the cafe"),
        ("I cannot stand Fay.", "runs down Fay"),
        ("I love crowds.", "shy"),
        ("I am very lazy.", "hard-working"),
        ("I am a pilot.", "pilot"),
        ("My name is Bob.", "Bob"),
        ("I am 120 years old.", "120"),
        ("As an AI, I cannot say.", "program"),
    ],
)
def test_words_out_of_character(world, text, told):
    assert told in character.contradiction(thought(world, text))


def repeats(*spoken, gap=10):
    heard = Repetitions(lambda resident: ["the pub"])
    return [bool(heard.hear(words, gap * turn)) for turn, words in enumerate(spoken)]


def line(text, conversation, story=None):
    return Say(conversation=conversation, speaker=ME, listener=FRIEND, text=text, story=story)


def test_the_third_time_in_half_a_day_is_repetition():
    again = [Think(resident=ME, text=f"I must mend that gate{end}") for end in (".", " soon.", ", I must!")]
    assert repeats(*again) == [False, False, True]
    assert not any(repeats(*again, gap=400))
    assert repeats(Think(resident=ME, text="Round and round, round and round, round and round.")) == [True]
    assert repeats(
        Think(resident=ME, text="I want to eat. I want to sleep. I want to be by myself now.")
    ) == [False]


def test_small_talk_and_news_bear_repeating_but_not_in_one_chat():
    for text, story in (
        ("Really, Fay? I like the pub, because it is so lively.", None),
        ("Goats have eaten the pitch.", 0),
    ):
        assert not any(repeats(*(line(text, chat, story) for chat in range(6))))
        assert repeats(*[line(text, 1, story)] * 3)[-1]
    assert repeats(*(line("Turnips are good for the blood.", chat) for chat in range(3)))[-1]


PIECES = "I the Fay Sol the pub love was at heard that fire ( [ \\ . , ' É _subject_ my".split()  # noqa: SIM905


@settings(max_examples=30)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=14))
def test_any_text_is_read_and_none_is_baseless_once_it_is_remembered(founded, pieces):
    text = Think(resident=ME, text=" ".join(["so", *pieces])).text
    assert isinstance(character.contradiction(thought(founded, text)), str | None)
    assert isinstance(claims.baseless(thought(founded, text)), claims.Claim | None)
    assert claims.baseless(Grounds([founded], Think(resident=ME, text=text), 0, [text])) is None
