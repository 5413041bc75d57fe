"""What a head keeps when it is full."""

import random

import numpy as np
import pytest

from citysim_app.world.commands import News, StartEvent, Whisper
from citysim_app.world.residents import stories
from citysim_app.world.saving import catching_up
from citysim_app.world.social.announcements import announce
from citysim_app.world.state import snapshot
from citysim_app.world.town import agenda
from tests.helpers import skip, town_of, twin


def gossip(world, importance, who):
    story = stories.begin(world, stories.Kind.EVENT, "Gossip.", importance, fleeting=True)
    stories.learn(world, np.array(who), story, stories.CERTAIN)
    return story


def test_any_number_of_later_stories_leaves_a_users_story_known(town):
    first = News(text="The mill is haunted.").apply(town)
    believers = len(stories.holders(skip(town, 30), first, stories.CERTAIN))
    for number in range(40):
        News(text=f"Later news {number}.").apply(town)
        announce(town, "bank", f"Talk {number}.", town.living)
    assert (len(stories.holders(town, first)), len(stories.holders(town, first, stories.CERTAIN))) == (
        100,
        believers,
    )
    assert believers > 50 and len(stories.holders(town, len(town.stories) - 1)) == 100
    assert snapshot.state_hash(skip(twin(town), 20)) == snapshot.state_hash(skip(town, 20))
    state = snapshot.take(twin(town))
    del state["knowledge.acted"]
    assert catching_up.restore(state).knowledge.acted.shape == town.knowledge.story.shape


def test_of_the_towns_own_talk_the_trivial_goes_first_and_heads_do_not_grow(town):
    grave = gossip(town, 9, [0])
    trifles = [gossip(town, 3, [0]) for _ in range(30)]
    assert sorted(town.knowledge.story[0].tolist()) == [grave, *trifles[-11:]]
    assert stories.would_keep(town, np.array([0, 1]), trifles[0]).tolist() == [False, True]


@pytest.mark.parametrize("slots", [1, 2, 12])
def test_whatever_users_tell_stays_known_and_there_is_room_for_talk(town_layout, slots):
    dice, world, told = random.Random(slots), town_of(town_layout, 6, story_slots=slots), []
    for _ in range(60):
        who = dice.sample(range(6), dice.randint(1, 6))
        match dice.randrange(4):
            case 0:
                told.append((News(text="News.", to=who).apply(world), who))
            case 1:
                told.append((Whisper(resident=who[0], text="A goal.", goal=True).apply(world), who[:1]))
            case _:
                assert stories.knows(world, np.array(who), gossip(world, dice.randint(1, 10), who)).all()
        assert all(stories.knows(world, np.array(who), story).all() for story, who in told)


def test_a_users_event_lasts_and_the_storytellers_does_not(town):
    own = StartEvent(kind="storm").apply(town)
    agenda.add_first_of(town, "election", town.tick + 1)
    assert skip(town, 1).stories.fleeting[[own, own + 1]].tolist() == [False, True]
