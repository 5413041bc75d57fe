from itertools import pairwise

import numpy as np
import pytest

from benchmarks.city import memories as benchmark
from citysim_app.world.commands.interventions import Converse
from citysim_app.world.commands.model import Say
from citysim_app.world.commands.repairs import EditMemory
from citysim_app.world.core import clock
from citysim_app.world.core.arrays import NEVER
from citysim_app.world.daily import activities, meals
from citysim_app.world.residents import memory
from citysim_app.world.residents.memory import Kind
from citysim_app.world.rules.catalogue import ADULT_AGE
from citysim_app.world.social import small_talk, talk
from citysim_app.world.state.world import Source
from citysim_app.world.views.resident import Resident
from tests.helpers import appraised_news, everyone, remembered, skip, town_of

QUIET = {"invitation_percent": 0, "favour_percent": 0, "reminiscing_percent": 0}


def adults(world):
    return np.flatnonzero(world.people.age >= ADULT_AGE)


def chat(world, one, other):
    world.tick += clock.HOUR
    talk._chat(world, np.array([one]), np.array([other]))
    return Resident(world, one).memories[-1], Resident(world, other).memories[-1]


def without_news(world):
    world.knowledge.retells[:] = False
    return world


def test_routine_becomes_one_line_that_keeps_its_number(town):
    me, chores = adults(town)[:1], town.rules.pastime_ids["chores"]
    number = town.memories.made[me[0]]
    for _ in range(14):
        town.tick += clock.DAY
        memory.remember(town, me, Kind.DID, 1, subject=chores)
    (line,) = [each for each in Resident(town, me[0]).memories if each.kind == Kind.DID]
    assert (line.id, line.tick, line.first_tick) == (number, town.tick, clock.DAY)
    assert line.how_often == "The latest of 14 like it since day 2."


def test_a_promise_that_is_still_to_be_kept_is_not_merged(town):
    me, town.tick = adults(town)[:1], 10
    for when in (500, 600):
        memory.remember(town, me, Kind.PROMISED, 4, subject=when, place=0)
    town.tick = 550
    memory.remember(town, me, Kind.PROMISED, 4, subject=900, place=0)
    promised = [each for each in Resident(town, me[0]).memories if each.kind == Kind.PROMISED]
    assert [(each.subject, each.times) for each in promised] == [(600, 1), (900, 2)]


@pytest.mark.parametrize("slots", [32, 128])
def test_backstory_and_what_mattered_most_outlast_years_and_leave_room_for_today(town_layout, slots):
    world, dice = town_of(town_layout, 30, memory_slots=slots), np.random.default_rng(1)
    who = next(each for each in everyone(world) if Kind.OLD_FRIEND in {one.kind for one in each.memories})
    past = {each.id for each in who.memories if each.importance >= 4}
    story = appraised_news(world, "Hello.")
    ever = {each.id: each.importance for each in who.memories}
    for importance in dice.integers(1, 11, 2000).tolist():
        world.tick += clock.DAY // 2
        ever[int(world.memories.made[who.id])] = importance
        memory.remember(world, np.array([who.id]), Kind.WHISPERED, importance, subject=story)
    held = {each.id for each in who.memories}
    assert held >= past | set(sorted(ever, key=lambda number: -ever[number])[:5]) | set(list(ever)[-5:])


@pytest.mark.parametrize(
    ("mine", "theirs", "said", "heard"),
    [
        (-30, -20, "that I think {bad}, and she agreed.", "told me that he thinks {bad}, and I agreed."),
        (
            30,
            -30,
            "that I think {good}, but she disagreed.",
            "told me that he thinks {good}, but I disagreed.",
        ),
        (90, -90, ", who thinks {bad}.", ", who thinks {good}."),
    ],
)
def test_both_remember_what_each_thinks(town_layout, mine, theirs, said, heard):
    world = without_news(town_of(town_layout, 30, **QUIET))
    one, other = adults(world)[:2].tolist()
    world.people.female[[one, other]] = False, True
    world.opinions.of_topic[one], world.opinions.of_topic[other] = mine, theirs
    his, hers = chat(world, one, other)
    topic = world.rules.topics[world.chats.subject[one]]
    assert his.text.endswith(said.format(good=topic.praise, bad=topic.complaint))
    assert hers.text.endswith(heard.format(good=topic.praise, bad=topic.complaint))
    assert Resident(world, other).name in his.text


def test_both_remember_an_invitation(town_layout):
    world = without_news(town_of(town_layout, invitation_percent=50, favour_percent=0))
    friends = (
        (who.id, each.other)
        for who in everyone(world)
        for each in who.memories
        if each.kind == Kind.OLD_FRIEND
    )
    pairs = (chat(world, one, other) for one, other in friends)
    host, guest = next(pair for pair in pairs if pair[0].kind == Kind.ASKED)
    asker, asked = Resident(world, guest.other), Resident(world, host.other)
    proposed = world.promises.place[asked.id][world.promises.other[asked.id] == asker.id][0]
    place, them = world.places.name[proposed], "her" if world.people.female[asker.id] else "him"
    assert host.text == f"I asked {asked.name} to meet me at {place}."
    assert guest.text == f"{asker.name} asked me to meet {them} at {place}."


def test_nobody_raises_grown_up_topics_with_a_child(town):
    children = np.flatnonzero(town.people.age < ADULT_AGE)
    children = np.resize(children[town.people.age[children] >= 4], len(adults(town)))
    topics = small_talk.topic_for(town, adults(town), children)
    assert (town.rules.topic_ages[topics] <= town.people.age[children]).all()


def test_small_talk_merges_unless_it_is_in_the_models_words(town_layout):
    world = without_news(town_of(town_layout, 30, **QUIET))
    one, other = adults(world)[:2].tolist()
    world.opinions.of_topic[:] = 10
    worded, _ = chat(world, one, other)
    Say(conversation=worded.conversation, speaker=one, listener=other, text="Lovely.").apply(world)
    for _ in range(3):
        chat(world, one, other)
    chats = [each for each in Resident(world, other).memories if each.kind == Kind.CHATTED]
    assert [(each.times, [line.text for line in each.transcript]) for each in chats] == [
        (1, ["Lovely."]),
        (3, []),
    ]


def test_a_chat_from_an_older_world_is_still_read(town):
    one, other = adults(town)[:2].tolist()
    town.totals.conversations[0], town.tick = 8, 5
    memory.remember(town, np.array([one]), Kind.TALKED, 2, subject=7, other=other)
    Say(conversation=7, speaker=other, listener=one, text="Hello.").apply(town)
    old = Resident(town, one).memories[-1]
    assert (old.text, old.transcript[0].text) == (
        f"I talked with {Resident(town, other).name} in the street.",
        "Hello.",
    )


def test_a_discussion_is_remembered_with_its_topic(town):
    Converse(topic="Should the park close?", residents=(0, 1), groups=(0, 0)).apply(town)
    assert remembered(Resident(town, 0))[-1].endswith("about this: Should the park close?")


def test_news_that_is_made_to_be_forgotten_is_not_remembered_as_retold(town):
    one, other = adults(town)[:2].tolist()
    story = appraised_news(town, "The well is dry.", to=[one])
    heard = Resident(town, one).memories[-1]
    memory.remember(town, np.array([one]), Kind.TOLD_NEWS, 2, subject=story, other=other)
    assert f"I told {Resident(town, other).name}: The well is dry." in remembered(Resident(town, one))
    EditMemory(resident=one, memory=heard.id).apply(town)
    assert "well is dry" not in " ".join(remembered(Resident(town, one)))


def test_recent_memories_differ_in_more_than_names(town_layout):
    world = skip(town_of(town_layout, 40), 4 * clock.DAY)
    mask = benchmark.names(world)
    assert mask.sub("_", f"{Resident(world, 0).name} paid $1,200 on Friday.") == "_ paid _ on _."
    assert (
        max(benchmark.repeats_among_latest(mask, memory.recollect(world, who)) for who in adults(world)) <= 4
    )


def begin(world, who, key):
    """Whether it could be chosen, and what they are then seen to do."""
    world.tick += 45
    pastime = world.rules.pastime_ids[key]
    could = not meals.had_enough(world, who, np.array([pastime])).any()
    activities.go_to_place(world, who, pastime, world.people.home[who], np.array([NEVER]), Source.HABIT)
    return could, Resident(world, int(who[0])).doing


def test_no_dish_follows_itself_and_nothing_is_had_a_third_time_running(town):
    me = np.flatnonzero((town.doing.place == town.people.home) & ~town.doing.travelling)[:1]
    eaten = [begin(town, me, key) for _ in range(40) for key in ("relax", "home_meal")][1::2]
    assert all(could for could, _ in eaten)
    assert all(one != other for one, other in pairwise(eaten))
    assert {"eating porridge at home", "eating lentil soup at home"} & {doing for _, doing in eaten}
    assert [begin(town, me, "home_meal")[0] for _ in range(2)] == [True, False]
    day = "coffee", "sleep", "coffee", "work", "coffee", "home_meal", "coffee"
    assert [key for key in day if not begin(town, me, key)[0]] == ["coffee"]
