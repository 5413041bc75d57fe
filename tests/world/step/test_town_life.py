import numpy as np
import pytest

from citysim_app import maps
from citysim_app.engine.city import City
from citysim_app.errors import CitySimError
from citysim_app.lab import measures
from citysim_app.world.core import clock
from citysim_app.world.core.layout import Ground, PlacePlan
from citysim_app.world.decisions import questions
from citysim_app.world.founding import new_world
from citysim_app.world.rules.constants import Constants
from citysim_app.world.social import requests
from citysim_app.world.space import walking
from citysim_app.world.state import snapshot
from citysim_app.world.step import invariants
from citysim_app.world.step.minute import step
from citysim_app.world.views.place import Place
from citysim_app.world.views.resident import Resident
from tests.helpers import appraised_news, drawn, pulling, run, skip, twin


@pytest.fixture(scope="module")
def week(tmp_path_factory):
    with City.create(tmp_path_factory.mktemp("week") / "week.city") as city:
        faults = []
        for _ in range(7 * clock.DAY):
            city.step()
            # Seven is no multiple of a beat, so every minute of one has its turn.
            faults += invariants.broken(city.world) if city.tick % 7 == 0 else []
        yield city, faults


def test_in_a_week_nobody_is_stuck_in_a_wall_or_at_a_closed_place(week):
    assert week[1] == []


def test_time_use_falls_in_the_bands_of_real_towns(week):
    use = measures.time_use(week[0])
    assert 7.5 <= use.sleep_hours <= 9.3
    assert use.asleep_at_three >= 0.88
    assert use.asleep_at_noon <= 0.08
    assert 6.5 <= use.work_hours_on_a_day_worked <= 9
    assert 2.5 <= use.trips_a_day <= 5


def test_school_is_on_weekdays_and_some_people_work_nights(week):
    spans, ids = measures.activity_spans(week[0]), week[0].world.rules.pastime_ids
    assert set(clock.weekday(spans["start"][spans["pastime"] == ids["school"]]).tolist()) == {0, 1, 2, 3, 4}
    three_at_night = 20 * clock.HOUR + clock.DAY * np.arange(7)[:, None]
    assert (
        (spans["pastime"] == ids["work"])
        & (spans["start"] < three_at_night)
        & (three_at_night < spans["end"])
    ).any()


def test_everyones_activities_cover_the_whole_week_without_gaps(week):
    spans = measures.activity_spans(week[0])
    assert np.bincount(spans["resident"], spans["end"] - spans["start"]).tolist() == [7 * clock.DAY] * 100


def test_people_stop_to_talk_in_the_street(week):
    assert sum(np.count_nonzero(chunk["place"] == -1) for chunk in week[0].journal("talk")) > 100


def test_left_alone_people_agree_refuse_haggle_and_mostly_keep_their_word(week):
    replies = np.concatenate([chunk["action"] for chunk in week[0].journal("reply")])
    kept = np.concatenate([chunk["kept"][chunk["other"] >= 0] for chunk in week[0].journal("promise")])
    assert set(replies.tolist()) == {requests.AGREE, requests.REFUSE, requests.BARGAIN}
    assert 0.5 < kept.mean() < 1


def test_children_live_with_adults_and_stay_out_of_the_pub(week):
    world, spans = week[0].world, measures.activity_spans(week[0])
    children = np.flatnonzero(world.people.age < 18)
    assert len(children) > 10
    assert all(world.people.age[Resident(world, child).housemates].max() > 30 for child in children)
    assert "pub" not in {
        Place(world, place).kind for place in spans["place"][np.isin(spans["resident"], children)]
    }


def test_walkers_go_one_tile_at_a_time_and_never_through_walls(world):
    steps_seen = 0
    for _ in range(150):
        walkers = np.flatnonzero(world.walks.move_tick == world.tick + 1)
        cells = [
            walking.cells_ahead(world, walkers, np.minimum(world.walks.stride[walkers], n)) for n in range(5)
        ]
        assert (world.cells.ground[np.array(cells)] != Ground.BLOCKED).all()
        assert all((world.distance(cells[n], cells[n + 1]) <= 1).all() for n in range(4))
        step(world)
        assert (world.walks.cell[walkers] == cells[-1]).all()
        steps_seen += len(walkers)
    assert steps_seen > 500


def test_the_seed_decides_the_town(town_layout):
    hashes = [snapshot.state_hash(run(new_world.found(town_layout, 40, seed), 90)) for seed in (5, 5, 6)]
    assert hashes[0] == hashes[1] != hashes[2]


@pytest.mark.parametrize("residents", [1, 2, 25, 111])
def test_the_town_works_at_any_size_that_fits(town_layout, residents):
    world = run(new_world.found(town_layout, residents, 3), 600)
    assert len({Resident(world, number).name for number in range(world.population)}) == residents


def test_a_grid_city_keeps_its_invariants():
    assert run(new_world.found(maps.grid_city(3000, 2).layout, 3000, 2), 1000).totals.decisions.sum() > 20_000


def test_more_residents_than_beds_is_refused(town_layout):
    with pytest.raises(CitySimError, match="beds for 111 residents, not 112"):
        new_world.found(town_layout, 112, 1)


HAMLET = """
######.#####
#bbbb#.#sss#
#bbbb#.#sws#
##.###.##.##
............
"""


def test_a_map_without_roads_and_with_its_own_kinds_and_hours_works():
    chapel = PlacePlan("Chapel", "chapel", 7, 0, 5, 4, jobs=2, opens_minute=20 * 60, closes_minute=2 * 60)
    world = run(new_world.found(drawn(HAMLET, ("Home", "home", 0, 0, 6, 4), chapel), 8, 4), 2 * clock.DAY)
    assert any(
        "I worked at Chapel." in memory.text
        for number in range(8)
        for memory in Resident(world, number).memories
    )


def test_a_small_cafe_never_holds_more_than_its_capacity():
    cafe = PlacePlan("Nook", "cafe", 7, 0, 5, 4, capacity=1, jobs=0)
    world = new_world.found(
        drawn(HAMLET, ("Home", "home", 0, 0, 6, 4), cafe), 8, 4, Constants(outing_percent=5000)
    )
    world.premises.stock[1] = 1000  # it has no staff to make any
    assert max(len(Place(run(world, 1), 1).present) for _ in range(600)) == 1


def test_the_trivial_is_forgotten_first(town_layout):
    world = run(new_world.found(town_layout, 30, 1, Constants(memory_slots=8)), 900)
    busiest = Resident(world, int(world.memories.made.argmax()))
    assert world.memories.made[busiest.id] > 16
    assert len(busiest.memories) == 8
    assert busiest.memories[0].importance > 1
    assert max(each.id for each in busiest.memories) == world.memories.made[busiest.id] - 1


@pytest.mark.parametrize(
    ("text", "minutes"), [("30m", 30), ("6h", 360), ("2D", 2880), (" 1d 12h", 2160), ("0m", 0)]
)
def test_durations(text, minutes):
    assert clock.parse_duration(text) == minutes


@pytest.mark.parametrize("text", ["", "5", "-1h", "1.5h", "h", "3 weeks", "9" * 30 + "d"])
def test_bad_durations(text):
    with pytest.raises(CitySimError, match="30m, 6h"):
        clock.parse_duration(text)


def test_weighing_options_in_parts_changes_nothing(town, monkeypatch):
    other = twin(town)
    for world, at_once in ((town, 2048), (other, 7)):
        monkeypatch.setattr(questions, "RESIDENTS_AT_ONCE", at_once)
        appraised_news(world, "The cafe has cake.", pulling(80, place_kind="cafe"))
        skip(world, 300)
    assert snapshot.state_hash(town) == snapshot.state_hash(other)
