import numpy as np
import pytest

from citysim_app.correction.audit import behaviour, choices, state, tracking
from citysim_app.world.core.arrays import NEVER
from citysim_app.world.core.clock import HOUR
from citysim_app.world.daily.activities import TRAVEL
from citysim_app.world.founding import new_world
from tests.helpers import twin

ME = 3


@pytest.fixture(scope="module")
def world(town_layout):
    world = new_world.found(town_layout, 10, seed=1)
    world.people.traits[ME], world.opinions.of_topic[ME] = (10, 50, 50, 50, 50), 0
    return world


def watched(world, watch_type, **columns):
    watch = watch_type()
    watch.append(world.population)
    rows = {name: np.array(values) for name, values in columns.items()}
    rows["resident"] = np.full(len(rows["tick"]), ME)
    return [finding for some in tracking.rounds(rows) for finding in watch.observe(world, some)]


def lived(world, *stretches):
    """All that is found in (pastime, minutes) in turn, as (kind, tick)."""
    keys, minutes = zip(*stretches, ("sleep", 0), strict=True)
    columns = {
        "pastime": [TRAVEL if key == "travel" else world.rules.pastime_ids[key] for key in keys],
        "tick": np.cumsum((0, *minutes[:-1])),
        "place": [0] * len(keys),
    }
    watches = [watch for watch in behaviour.WATCHES if watch.reads == "activity"]
    return sorted({(one.kind, one.tick) for watch in watches for one in watched(world, watch, **columns)})


def test_an_ordinary_week_with_a_skipped_meal_and_a_wasted_trip_passes(world):
    day = [("home_meal", 30), ("travel", 10), ("travel", 10), ("work", 480), ("home_meal", 40)]
    assert lived(world, *[*day, *[("relax", 60)] * 6, ("sleep", 510)] * 7) == []


def test_overstaying(world):
    assert lived(world, ("coffee", 120)) == []
    assert lived(world, ("coffee", 200)) == [("stuck", 121)]


@pytest.mark.parametrize("cycle", [["coffee"], ["coffee", "read"], ["coffee", "read", "pastry"]])
def test_looping(world, cycle):
    length = behaviour.LOOP_LENGTHS[len(cycle)]
    stretches = [part for key in (cycle * length)[:length] for part in (("travel", 5), (key, 25))]
    assert lived(world, *stretches) == [("looping", 30 * length - 25)]
    assert lived(world, *stretches[:-2]) == []


def test_going_without_food_is_told_once(world):
    found = lived(world, *[("relax", 100), ("sleep", 100)] * 20)
    # Waking drains 8 points an hour and sleeping 3, so 100 points last 18 hours.
    assert [kind for kind, _ in found] == ["neglected_need"]
    assert found[0][1] == pytest.approx((18 + behaviour.NEGLECT_HOURS["food"]) * HOUR, abs=30)


def test_going_without_sleep(world):
    found = lived(world, *[("relax", 100), ("home_meal", 20)] * 16)
    assert found == [("neglected_need", behaviour.LONGEST_WAKING_HOURS * HOUR)]


def test_breaking_off(world):
    dithering = [("travel", 3), ("read", 2), *[("travel", 3)] * behaviour.MOST_BROKEN_OFF, ("read", 50)]
    assert [kind for kind, _ in lived(world, *dithering)] == ["broken_plan"]
    assert lived(world, *dithering[2:] * 3) == []


def test_only_promises_to_others_count_and_a_kept_one_clears_them(world):
    most = behaviour.MOST_BROKEN_PROMISES
    kept = [0] * (most - 1) + [1] + [0] * most
    ticks = range(len(kept))
    assert watched(world, behaviour.Promises, tick=ticks, kept=kept, other=[-1] * len(kept)) == []
    (found,) = watched(world, behaviour.Promises, tick=ticks, kept=kept, other=[1] * len(kept))
    assert (found.since_tick, found.tick) == (most, ticks[-1])


def chose(world, chosen, towards=0):
    """Between relaxing and the pub, which routine gives a shy resident one time in ten."""
    ids, count = world.rules.pastime_ids, len(chosen)
    each = {"action": [ids["relax"], ids["drink"]], "prior": [9, 1], "towards": [0, towards]}
    each |= {"target": [0, 0], "away": [0, 0]}
    columns = {name: [row] * count for name, row in each.items()}
    return watched(world, choices.Drift, tick=range(count), chosen=chosen, **columns)


def test_drift_is_more_than_chance_and_has_no_reason(world):
    assert "character" in chose(world, [1] * 10)[0].text
    assert chose(world, [1] * 10, towards=200) == []
    assert chose(world, np.random.default_rng(1).binomial(1, 0.1, 500)) == []


def test_faults_of_the_state_name_everyone_concerned_and_survive_nonsense(world):
    world = twin(world)
    assert state.faults(world) == []
    world.doing.until_tick[[1, 2]] = world.walks.move_tick[[1, 2]] = NEVER
    assert {(one.resident, one.kind, one.hard) for one in state.faults(world)} == {
        (1, "stuck", True),
        (2, "stuck", True),
    }
    world.walks.cell[4] = 10**9
    assert any("does not exist" in one.text for one in state.faults(world))


def test_rounds_keep_each_residents_order_and_lose_nothing():
    residents = np.random.default_rng(2).integers(0, 3000, 9000)
    rounds = list(tracking.rounds({"resident": residents, "row": np.arange(9000)}))
    assert all(len(set(some["resident"])) == len(some["row"]) for some in rounds)
    rows = np.concatenate([some["row"] for some in rounds])
    assert (rows[np.argsort(residents[rows], kind="stable")] == np.argsort(residents, kind="stable")).all()
