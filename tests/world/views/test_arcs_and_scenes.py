"""What the window is told of stories: their ranking, their gatherings, and what mattered."""

import numpy as np
import pytest

from citysim_app.errors import CitySimError
from citysim_app.world.core.clock import DAY
from citysim_app.world.step.minute import step
from citysim_app.world.views import developments, digest
from citysim_app.world.views.lives import arcs, scenes
from tests.helpers import run, skip, town_of, twin
from tests.lives import couple_at_home, give, intend

NOON = 300


@pytest.fixture(scope="module")
def lived(town_layout):
    return skip(town_of(town_layout, intrigues=40, drama_percent=400, beat_minutes=5), DAY)


def test_a_town_with_no_beats_has_no_stories(lived):
    world = twin(lived)
    world.beats.keep(np.zeros(len(world.beats), bool))
    assert arcs.ranked(world, 5) == ([], 0, {})
    assert not arcs.sift(world, most=3) and not arcs.high_points(world, 10, DAY, 1)
    assert scenes.next_of(world, 0) is None and arcs.find(world, 0) is None
    with pytest.raises(CitySimError, match="too long ago"):
        arcs.beat_by_id(world, 0)


def test_the_ranking_filters_and_counts_the_same_arcs_that_are_sifted(lived):
    every = arcs.sift(lived)
    assert len(every) > 10
    for arc in every:
        assert [beat.arc for beat in arc.beats] == [arc.id] * arc.length
        assert {concern.arc for _, concern in arc.loose_ends} <= {arc.id}

    def ids(**filters):
        return {arc.id for arc in arcs.ranked(lived, 1000, **filters).best}

    kind, who = every[0].kind, every[0].residents[0]
    assert ids(kind=kind) == {arc.id for arc in every if arc.kind == kind}
    assert ids(is_open=False) == {arc.id for arc in every if not arc.open}
    assert every[0].id in ids(residents=np.array([who])) < ids()
    top = arcs.ranked(lived, 3, kind="no such kind")
    assert not top.best and sum(top.kinds.values()) == len(every) == arcs.count_moved_on(lived, 0)


def test_a_story_sinks_while_nothing_happens_in_it(lived):
    world = twin(lived)
    best = arcs.ranked(world, 1).best[0].id
    world.beats.tick[world.beats.arc == best] -= 60 * DAY
    assert best not in [arc.id for arc in arcs.ranked(world, 3).best]


def test_the_digest_has_the_weightiest_thing_and_tells_no_story_twice(lived):
    items = digest.since(lived, NOON, 4)
    ticks, told = [item.news.tick for item in items], [item.arc for item in items if item.arc is not None]
    assert len(items) == 4 and ticks == sorted(ticks) and ticks[0] >= NOON and len(set(told)) == len(told)
    weights = [beat.stakes for arc in arcs.sift(lived) for beat in arc.beats if beat.tick >= NOON]
    assert max(item.news.weight for item in items) >= max(weights) >= developments.WORTH_FOLLOWING


def test_wedding_guests_stand_round_the_couple_and_stay_after_the_vows(town_layout):
    world = skip(town_of(town_layout, beat_minutes=5), 11 * 60)
    one, other = couple_at_home(world)
    intend(world, one, give(world, "engaged", one, other=other), "wed")
    while not any(scene.is_settled for scene in scenes.under_way(world, np.array([one]))):
        assert world.tick < 3 * DAY
        step(world)
    run(world, 10)
    (wedding,) = (each for each in scenes.gatherings(world, world.living) if each.pastime == "wedding")
    assert wedding.hosts == (one, other)
    distances = world.distance(world.walks.cell[list(wedding.guests)], int(world.walks.cell[one]))
    assert 2 <= np.median(distances) <= 4
