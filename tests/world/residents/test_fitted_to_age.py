"""An infant has no view of the income tax, and takes in no news."""

import numpy as np
import pytest

from citysim_app import CitySimError
from citysim_app.world.commands import News, StartEvent, Tell
from citysim_app.world.core.arrays import NOTHING
from citysim_app.world.decisions import facets
from citysim_app.world.residents import opinions, stories
from citysim_app.world.views import social_maps
from citysim_app.world.views.resident import Resident
from tests.helpers import skip


@pytest.fixture
def baby_and_child(town):
    young = np.argsort(town.people.age, kind="stable")[:2]
    town.people.age[young] = 1, 5
    opinions.sleep_on_it(town, young)
    return young.tolist()


def test_opinions_and_goals_suit_their_age(town, baby_and_child):
    town.people.aim[baby_and_child] = [aim.key for aim in town.rules.aims].index("save money")
    baby, child = (Resident(town, who) for who in baby_and_child)
    assert (baby.opinions, baby.goal) == ({}, "")
    town.people.traits[baby.id] = 50, 0, 100, 50, 50
    assert baby.traits == ["placid", "determined"]
    assert set(child.opinions) == {"the park", "the library", "the cinema"}
    assert child.goal == facets.of_resident(town, child.id)["goal"] == "save up pocket money"


def test_the_young_are_not_swayed_and_do_not_count(town, baby_and_child):
    tax = town.rules.topic_ids["the income tax"]
    opinions.move(town, town.living, tax, -200)
    assert not town.opinions.of_topic[baby_and_child, tax].any()
    shading = social_maps.opinion(town, tax)
    assert shading.summary.startswith("Mean -100") and shading.counts == [len(town.adults), 0, 0, 0, 0]
    assert set(shading.of_place.tolist()) == {NOTHING, 0}
    assert "Too young" in shading.describe(baby_and_child[1])


def test_a_baby_takes_in_no_story_however_it_comes(town, baby_and_child):
    baby, child = baby_and_child
    told = News(text="The bank is failing.").apply(town)
    Tell(story=told, residents=baby_and_child, belief=100).apply(town)
    StartEvent(kind="storm").apply(town)
    skip(town, 60)
    assert child in stories.holders(town, told, stories.CERTAIN)
    assert not Resident(town, baby).knowledge
    assert not any("bank" in memory.text for memory in Resident(town, baby).memories)


def test_news_for_a_baby_alone_is_refused(city):
    city.world.people.age[3] = 1
    with pytest.raises(CitySimError, match="someone older"):
        city.tell_news("The bank is failing.", to=[3])
