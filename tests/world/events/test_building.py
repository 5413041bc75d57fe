import numpy as np
import pytest

from citysim_app.errors import CitySimError
from citysim_app.world.commands import Build, ChangeGround, Demolish, StartEvent
from citysim_app.world.core.layout import Ground
from citysim_app.world.daily import activities
from citysim_app.world.economy import homes, jobs, owners
from citysim_app.world.events import construction
from citysim_app.world.money import ledger
from citysim_app.world.space import places
from citysim_app.world.state import snapshot
from citysim_app.world.step import invariants
from citysim_app.world.views.place import Place
from tests.helpers import drawn, experiences_of, run, settle, skip, staff_of, town_of

MEADOW = """
######..........#####
#bbbb#..........#sss#
#bbbb#..........#sws#
##.###..........##.##
.....................
.....................
=====================
"""
HOME, CAFE = range(2)


@pytest.fixture
def hamlet():
    return town_of(drawn(MEADOW, ("Home", "home", 0, 0, 6, 4), ("Cafe", "cafe", 16, 0, 5, 4)), 8, 4)


def test_the_town_pays_for_a_new_home_and_newcomers_move_in(hamlet):
    home = Build(kind="home", x=8, y=0, name="Rose Cottage").apply(hamlet)
    assert hamlet.accounts.cents[ledger.TREASURY] == -6 * 5 * construction.BUILDING_CENTS_A_TILE
    assert places.find(hamlet, "rose cottage") == home
    StartEvent(kind="newcomers").apply(hamlet)
    assert Place(run(hamlet, 20), home).members == Place(hamlet, home).present == [8]


def test_a_new_shop_is_shut_until_someone_opens_it(hamlet):
    market = Build(kind="market", x=8, y=0, width=6, height=5).apply(hamlet)
    assert not places.is_open(hamlet, np.array([market]), 120)
    settle(hamlet, owners.VENTURE, owners.YES)
    assert places.is_open(hamlet, np.array([market]), 120)
    assert places.nearby(hamlet, "market")[HOME, 0] == market
    assert jobs.vacancies(hamlet)[market] > 0


@pytest.mark.parametrize("kind", ["home", "park"])
def test_building_where_someone_is_walking_leaves_them_able_to_arrive(hamlet, kind):
    ChangeGround(x=0, y=6, width=21, ground="open").apply(hamlet)

    def on_site():
        y, x = np.divmod(hamlet.walks.cell, hamlet.width)
        return np.flatnonzero(hamlet.doing.travelling & (x >= 7) & (x < 15) & (y < 5))

    walkers = next(on_site() for _ in range(900) if run(hamlet, 1) and len(on_site()))
    bound_for = hamlet.doing.place[walkers]
    Build(kind=kind, x=7, y=0, width=8, height=5).apply(hamlet)
    assert (run(hamlet, 10).cells.place[hamlet.walks.cell[walkers]] == bound_for).all()


def test_a_wall_can_go_up_on_someone_whose_home_is_behind_a_barrier(hamlet):
    activities.go_outside(hamlet, np.array([0]), hamlet.rules.pastime_ids["wait"], np.array([12]), 100, 0)
    assert run(hamlet, 8).walks.cell[0] == 12
    StartEvent(kind="road_closure", tile=(2, 6)).apply(hamlet)
    ChangeGround(x=12, y=0, ground="blocked").apply(hamlet)
    assert hamlet.cells.ground[hamlet.walks.cell[0]] != Ground.BLOCKED
    assert run(hamlet, 60).doing.place[0] == HOME


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        (Build(kind="castle", x=8, y=0), "no kind of place"),
        (Build(kind="home", x=18, y=4), "off the map"),
        (Build(kind="home", x=4, y=0), "part of Home"),
        (Build(kind="home", x=8, y=2), "road runs through"),
        (Build(kind="home", x=8, y=0, width=3), "Make each side 4 to 30"),
        (Build(kind="home", x=8, y=0, name="cafe"), "already a place called"),
        (ChangeGround(x=10, y=0, height=7, ground="blocked"), "wall in"),
        (Demolish(place=HOME), "last home"),
        (Demolish(place=2), "no place 2"),
    ],
)
def test_a_bad_plan_is_refused_and_changes_nothing(hamlet, command, complaint):
    before = snapshot.state_hash(hamlet)
    with pytest.raises(CitySimError, match=complaint):
        command.apply(hamlet)
    assert snapshot.state_hash(hamlet) == before


def test_a_demolished_firm_leaves_open_ground_that_can_be_built_on(town):
    factory = places.find(town, "workshop")
    staff, cells, name = staff_of(town, factory), town.cells.place == factory, town.places.name[factory]
    Demolish(place=factory).apply(town)
    assert all(experiences_of(town, who) == ["laid_off"] for who in staff)
    assert (town.cells.ground[cells] == Ground.OPEN).all()
    assert factory not in places.nearby(town, "workshop")
    with pytest.raises(CitySimError, match="demolished already"):
        Demolish(place=factory).apply(town)
    x, y = town.places.bounds[factory, :2].tolist()
    assert Build(kind="park", x=x, y=y, width=5, height=5, name=name).apply(town) == places.find(town, name)
    assert factory not in run(town, 20).doing.place


def test_those_whose_home_is_demolished_take_the_free_beds_and_the_rest_leave(hamlet):
    cottage = Build(kind="home", x=8, y=0, width=5, height=4).apply(hamlet)
    Demolish(place=HOME).apply(hamlet)
    assert set(hamlet.people.home[run(hamlet, 20).living]) == {cottage}
    assert (len(hamlet.living), hamlet.days.departures[-1], homes.free_beds(hamlet)[cottage]) == (3, 5, 0)
    assert all(experiences_of(hamlet, who)[0] == "home_demolished" for who in range(8))


def test_a_town_with_everything_but_one_home_demolished_goes_on(town_layout):
    town = skip(town_of(town_layout, 30), 150)
    kept = np.flatnonzero(town.places.beds)[-1]
    for place in np.flatnonzero(np.arange(len(town.places)) != kept).tolist():
        Demolish(place=place).apply(town)
        assert invariants.broken(town) == []
    skip(town, 20 * 60)
    assert set(town.people.home[town.living]) == {kept}
    assert town.days.firms[0] == 0 < town.days.residents[0]
