import numpy as np
import pytest

from citysim_app.world.commands import News, StartEvent
from citysim_app.world.core.arrays import NEVER, NOBODY, NOTHING, NOWHERE
from citysim_app.world.core.layout import Ground
from citysim_app.world.life import departures
from citysim_app.world.space import walking
from citysim_app.world.state import snapshot
from citysim_app.world.state.wording import money
from citysim_app.world.views import live_figures, social_maps
from tests.helpers import everyone, skip


@pytest.fixture
def lively(world):
    StartEvent(kind="epidemic").apply(world)
    News(text="The park is to be sold.", to=tuple(range(0, 100, 3))).apply(world)
    skip(world, 150)
    departures.die(world, np.array([5]))
    return world


def test_every_map_agrees_with_the_inspector_and_changes_nothing(lively):
    before, number = snapshot.state_hash(lively), social_maps.leading_story(lively)
    assert lively.stories.text[number] == "The park is to be sold."
    story, opinion = social_maps.story(lively, number), social_maps.opinion(lively, 0)
    friends, wealth = social_maps.friendships(lively), social_maps.wealth(lively)
    moods, illness = social_maps.moods(lively), social_maps.illness(lively)
    for shading in (story, friends, wealth, moods, illness):
        assert (sum(shading.counts), shading.of_resident[5]) == (99, NOTHING)
    for one in (one for one in everyone(lively) if one.present):
        known = next((known for known in one.knowledge if known.story == number), None)
        teller = NOBODY if known is None or known.heard_from is None else known.heard_from
        assert (bool(story.of_resident[one.id]), story.linked[one.id, 0]) == (known is not None, teller)
        assert (story.of_resident[one.id] == 3) == (known is not None and known.belief == 100)
        assert story.of_place[one.home] >= story.of_resident[one.id] or known is None
        if held := "the cafe" in one.opinions:
            assert opinion.describe(one.id) == f"Opinion of the cafe: {one.opinions['the cafe']:+}"
        assert (opinion.of_resident[one.id] != NOTHING) == held
        assert set(friends.linked[one.id]) - {NOBODY} == set(one.friends) - {5}
        assert wealth.describe(one.id).endswith(money(one.money.wealth_cents))
        assert moods.describe(one.id) == f"Mood: {one.mood:+}"
        assert (illness.describe(one.id) == "Ill") == one.ill
    assert np.count_nonzero(story.linked != NOBODY) > 0
    assert illness.counts[2] > 0
    assert min(wealth.counts) >= 12
    assert len(live_figures.hearing_ticks(lively, number)) == 99 - story.counts[0]
    assert snapshot.state_hash(lively) == before


def test_without_a_story_nobody_knows_it(world):
    assert social_maps.story(world, NOTHING).counts == [100, 0, 0, 0]


def test_traffic_lies_where_people_have_walked_and_will_walk(world):
    skip(world, 70)
    walkers = np.flatnonzero(world.walks.move_tick != NEVER)
    now, latest = (social_maps.traffic(world, under_way).of_cell for under_way in (True, False))
    ahead = walking.cells_ahead(
        world, walkers, (world.walks.steps_planned - world.walks.steps_taken)[walkers] // 2
    )
    ahead = ahead[world.cells.place[ahead] == NOWHERE]
    assert (len(ahead) > 3, bool((now[ahead] != NOTHING).all())) == (True, True)
    assert (latest >= now).all()
    assert (latest > now).any()
    assert (world.cells.ground[latest != NOTHING] != Ground.BLOCKED).all()
    assert live_figures.take(world).walking == len(walkers)
