"""What each kind of event does, and when it happens."""

import numpy as np
import pytest

from citysim_app.errors import CitySimError
from citysim_app.world.commands import CancelEvent, DefineEvents, Demolish, ScheduleEvent, StartEvent
from citysim_app.world.core import clock
from citysim_app.world.economy import bank_run, firms, homes
from citysim_app.world.life import wellbeing
from citysim_app.world.money import prices, shopping
from citysim_app.world.rules.catalogue import EventKind
from citysim_app.world.space import places
from citysim_app.world.state import snapshot
from citysim_app.world.state.city_tables import Illness
from citysim_app.world.town import events_now
from citysim_app.world.views.town import Town
from tests.helpers import asked, cash_of, chronicled, living_alone, set_cash, skip, staff_of, town_of, twin


def start(world, key, **how):
    """Returns its kind."""
    StartEvent(kind=key, **how).apply(world)
    return world.rules.events[world.events.kind[-1]]


def shut(world):
    return np.flatnonzero(world.places.shut_until_tick > world.tick).tolist()


def own_kind(**fields):
    usual = {
        "key": "gala",
        "label": "Gala",
        "aim": "town",
        "minutes": 30,
        "news": "A gala!",
        "seen": "A gala.",
    }
    return EventKind(**usual | fields)


@pytest.mark.parametrize("key", ["fire", "burglary"])
@pytest.mark.parametrize("strength", [50, 100, 400])
def test_a_fire_or_a_burglary_shuts_one_place_and_ruins_its_stock_by_its_strength(town, key, strength):
    market, town.premises.stock[:] = places.find(town, "market"), 1000
    kind = start(town, key, place=market, strength=strength)
    assert shut(town) == np.flatnonzero(town.premises.stock < 1000).tolist() == [market]
    assert town.premises.stock[market] == max(1000 - kind.ruins_percent * strength // 10, 0)
    assert town.places.shut_until_tick[market] == kind.minutes + kind.repair_minutes * strength // 100


@pytest.mark.parametrize("strength", [100, 200])
def test_a_flood_shuts_everything_within_its_reach(town, strength):
    kind = start(town, "flood", strength=strength)
    y, x = np.divmod(np.arange(len(town.cells)), town.width)
    middle_y, middle_x = divmod(town.events.cell[0], town.width)
    wet = np.hypot(x - middle_x, y - middle_y) <= kind.reach_tiles * strength // 100
    assert set(shut(town)) >= set(town.cells.place[wet]) - {-1}
    assert len(shut(town)) < len(town.places) / 2
    assert not wet[skip(town, 60).walks.cell[~town.doing.travelling]].any()
    assert not np.isin(skip(town, 45).doing.place[~town.doing.travelling], shut(town)).any()


def test_a_blackout_shuts_its_kinds_of_place_until_it_ends(town):
    kind = start(town, "blackout", minutes=20)
    assert {town.rules.place_kinds[n].key for n in town.places.kind[shut(town)]} == set(kind.shuts_kinds)
    assert shut(skip(town, 20)) == []


@pytest.mark.parametrize(("key", "weather"), [("storm", "rain"), ("blizzard", "snow")])
def test_wild_weather_shuts_parks_and_keeps_people_in(town, key, weather):
    kind = start(town, key, minutes=10)
    assert shut(town) == np.flatnonzero(town.places.outdoors).tolist()
    assert (Town(town).weather, events_now.outing_percent(town)) == (weather, kind.outing_percent)
    assert (Town(skip(town, 10)).weather, events_now.outing_percent(town)) == ("clear", 100)


def test_a_heat_wave_harms_the_old_most(town):
    usual, kind = twin(town), start(town, "heat_wave")
    for world in (usual, town):
        wellbeing.pass_a_night(world)
    harm = usual.health.points - town.health.points
    assert (harm == np.where(town.people.age >= 66, kind.harm_points, kind.harm_points // 4)).all()


@pytest.mark.parametrize("strength", [100, 400])
def test_an_epidemic_starts_with_a_few_cases_and_is_more_catching(town, strength):
    kind = start(town, "epidemic", strength=strength)
    cases = max(kind.infects_per_thousand * strength // 1000, 3)
    assert np.count_nonzero(town.health.stage == Illness.INCUBATING) == cases
    assert events_now.percent(town, "contagion") == 100 + (kind.contagion_percent - 100) * strength // 100


@pytest.mark.parametrize("key", ["festival", "market_day"])
def test_a_festival_or_a_market_day_draws_a_crowd(town_layout, key):
    town = skip(town_of(town_layout, 60), 3 * clock.HOUR)
    start(town, key)
    assert skip(town, 90).events.turnout[0] >= 3


def test_stalls_sell_food_cheaply(town):
    kind, who = start(town, "market_day"), living_alone(town)[:1]
    town.doing.place[who], town.doing.pastime[who] = (
        town.events.place[0],
        town.rules.pastime_ids[kind.pastime],
    )
    town.households.meals[town.people.household[who]] = 0
    set_cash(town, who, 10 * prices.usual_meal_cents(town) * kind.stall_price_percent // 100)
    shopping.serve(town, who)
    assert town.households.meals[town.people.household[who]] == 10


def test_layoffs_hit_one_firm(town):
    factory, workers = places.find(town, "workshop"), len(prices.workers(town))
    staff, kind = len(staff_of(town, factory)), start(town, "layoffs", place=factory)
    kept = staff * (100 - kind.lays_off_percent) // 100
    assert (len(staff_of(town, factory)), len(prices.workers(town))) == (kept, workers - staff + kept)
    assert np.flatnonzero(events_now.percent_by_place(town, "orders") < 100).tolist() == [factory]


def test_a_shortage_makes_food_dearer_and_scarcer_and_nothing_else(town):
    market, factory = pair = np.array([places.find(town, "market"), places.find(town, "workshop")])
    town.careers.minutes_today[:], town.premises.stock[:], town.premises.asked[:] = 450, 0, 10**5
    usual, kind = twin(town), start(town, "shortage")
    ratios = prices.supplies_cents(town, pair) / prices.supplies_cents(usual, pair)
    assert ratios == pytest.approx([kind.supply_price_percent / 100, 1], rel=0.02)
    assert prices.imported_meal_cents(town) > 1.3 * prices.imported_meal_cents(usual)
    for world in (usual, town):
        firms.close_the_day(world)
    assert town.premises.made[market, 0] == usual.premises.made[market, 0] * kind.supply_percent // 100
    assert town.premises.made[factory, 0] == usual.premises.made[factory, 0]


@pytest.mark.parametrize("key", ["boom", "slump"])
def test_a_boom_or_a_slump_changes_outside_orders(town, key):
    town.premises.outside_orders[:], kind = 10_000, start(town, key)
    trading = firms.trading(town)
    firms.close_the_day(town)
    assert set(town.premises.asked[trading, 0]) == {kind.orders_percent}


def test_a_windfall_comes_to_every_adult(town):
    heads = town.households.head
    before, kind = cash_of(town, heads), start(town, "windfall", strength=50)
    adults = np.bincount(town.people.household[town.adults])
    assert (cash_of(town, heads) - before == adults * kind.gift_cents // 2).all()


def test_newcomers_come_while_there_are_beds(town):
    kind = start(town, "newcomers")
    assert len(town.living) == 100 + kind.newcomers_per_thousand // 10
    beds = len(town.living) + homes.free_beds(town).sum()
    while homes.free_beds(town).any():
        start(town, "newcomers", strength=400)
    assert len(skip(town, 60).living) == beds
    assert town.people.age[100:].min() >= 18


def test_a_bank_scare_worries_savers_who_are_near(town):
    start(town, "bank_scare")
    worried = asked(skip(town, clock.HOUR), bank_run.SAVINGS)
    assert 0 < len(worried) < np.count_nonzero(town.households.deposit_cents)


def test_events_come_at_their_time_and_repeat_until_cancelled(town_layout):
    town = town_of(town_layout, 5)
    ScheduleEvent(kind="windfall", tick=7, strength=20).apply(town)
    hourly = ScheduleEvent(kind="storm", tick=11, minutes=5, every_minutes=60).apply(town)
    assert [entry.tick for entry in Town(skip(town, 131)).agenda] == [191]
    CancelEvent(id=hourly).apply(town)
    assert skip(town, 61).events.start_tick.tolist() == [7, 11, 71, 131]
    assert town.events.strength.tolist() == [20, 100, 100, 100]
    assert Town(town).agenda == []


def test_an_event_whose_place_has_gone_is_called_off(town):
    cafe = places.find(town, "cafe")
    ScheduleEvent(kind="fire", place=cafe, tick=3).apply(town)
    Demolish(place=cafe).apply(town)
    assert len(skip(town, 3).events) == len(town.agenda) == 0
    assert "has been demolished" in chronicled(town, "called_off")[0]


def test_a_users_own_kind_of_event_has_its_effects_and_is_saved(town):
    gala = own_kind(gift_cents=700, shuts="kinds", shuts_kinds=["gym"], news="A {gala} for %s!")
    DefineEvents(events=[gala]).apply(town)
    town, who = twin(town), living_alone(town)[0]
    cash = cash_of(town, who)
    start(town, "Gala")
    assert (cash_of(town, who) - cash, shut(town)) == (700, places.of_kind(town, "gym").tolist())
    assert chronicled(town, "gala") == ["A {gala} for %s!"]


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        (StartEvent(kind="storm", strength=401), "Choose 10 to 400"),
        (StartEvent(kind="storm", minutes=0), "cannot last"),
        (StartEvent(kind="election", minutes=60), "campaign takes time"),
        (ScheduleEvent(kind="storm", tick=0), "not in this world's future"),
        (ScheduleEvent(kind="storm", tick=9, every_minutes=59), "cannot repeat"),
        (CancelEvent(id=10**30), "The agenda has: none"),
        (DefineEvents(events=[own_kind(), own_kind(key="fire")]), "already an event called fire"),
        (DefineEvents(events=[own_kind(weather="frogs")]), "will not do for weather"),
        (DefineEvents(events=[own_kind(shuts="place")]), "aim other than town"),
    ],
)
def test_a_bad_event_is_refused_and_changes_nothing(town, command, complaint):
    before = snapshot.state_hash(town)
    with pytest.raises(CitySimError, match=complaint):
        command.apply(town)
    assert snapshot.state_hash(town) == before
