"""Expressions, customs and norms."""

import numpy as np
import pytest

from citysim_app.errors import CitySimError
from citysim_app.world.civic import culture
from citysim_app.world.commands import BeginCustom, CoinExpression, Configure
from citysim_app.world.core import clock
from citysim_app.world.life import arrivals, departures
from citysim_app.world.residents import ties
from citysim_app.world.social import manners, norms
from citysim_app.world.social.manners import Slot
from citysim_app.world.views.resident import Resident
from citysim_app.world.views.town import Town
from tests.helpers import asked, experiences_of, journal, settle, skip, town_of


@pytest.fixture
def friends(town):
    pair = town.adults[[0, 30]]
    ties.bind(town, pair[:1], pair[1:], 800, 50)
    Configure(constants={"novelty_days": 0, "conversion_lead": 4}).apply(town)
    return pair.tolist()


def meet(world, speaker, listener, times):
    for _ in range(times):
        manners.rub_off(world, np.array([speaker]), np.array([listener]))
    culture.close_the_day(world)
    return asked(world, culture.FASHION)


def custom_of(world, resident, **when):
    pastime = next(
        world.rules.pastimes[n] for n in culture.outings(world) if world.rules.pastimes[n].at == "park"
    )
    return BeginCustom(resident=resident, pastime=pastime.key, **{"weekday": 0, "hour": 11} | when).apply(
        world
    )


def test_an_expression_passes_to_a_friend_and_not_to_a_stranger(town, friends):
    coiner, friend = friends
    stranger = next(who for who in town.adults[1:] if coiner not in town.ties.other[who])
    way = CoinExpression(resident=coiner, text="Wotcher!").apply(town)
    assert meet(town, coiner, stranger, 20) == meet(town, coiner, friend, 1) == []
    assert meet(town, coiner, friend, 1) == [(friend, way)]
    settle(town, culture.FASHION, culture.TAKE_UP)
    assert [manners.expression(town, who, Slot.GREETING) for who in (friend, stranger)] == ["Wotcher", ""]
    assert (Town(town).ways[0].holders, experiences_of(town, friend)) == (2, ["took_up_way"])


def test_a_rival_must_be_met_oftener_than_ones_own_word_to_replace_it(town, friends):
    ally = town.adults[50]
    ties.bind(town, np.array([ally]), np.array(friends[1:]), 800, 50)
    new, old = (
        CoinExpression(resident=who, text=word).apply(town) for who, word in zip(friends, "AB", strict=True)
    )
    town.manners.way[ally, Slot.GREETING] = old
    assert meet(town, *friends, 3) == meet(town, ally, friends[1], 2) == meet(town, *friends, 2) == []
    assert meet(town, *friends, 1) == [(friends[1], new)]
    settle(town, culture.FASHION, culture.TAKE_UP)
    assert culture.holders(town).tolist() == [2, 1]


def test_a_custom_is_planned_on_its_day_and_kept(town_layout):
    town = town_of(town_layout, 30)
    idle = town.adults[town.routines.workplace[town.adults] < 0]
    monday = custom_of(town, int(idle[0]))
    town.manners.way[idle, Slot.CUSTOM] = monday
    custom_of(town, int(idle[0]), weekday=1)
    culture.close_the_day(town)
    assert np.flatnonzero(town.manners.custom_due).tolist() == idle[1:].tolist()
    assert 4 * clock.HOUR in [item.tick for item in Resident(town, int(idle[1])).plan]
    kept = journal(skip(town, 6 * clock.HOUR), "custom", "resident", "way", "kept")
    assert kept
    assert set(kept) <= {(who, monday, 1) for who in idle[1:]}


@pytest.mark.parametrize("friends_keep_it", [True, False])
def test_skipping_a_custom_costs_standing_only_where_it_is_the_norm(town, friends, friends_keep_it):
    who, friend = friends
    way, standing = custom_of(town, who, weekday=3), town.civics.standing[who]
    if friends_keep_it:
        town.manners.way[:, Slot.CUSTOM] = way
    town.manners.custom_due[who], liking = True, town.ties.liking[friend].sum()
    culture.close_the_day(town)
    penalty = town.rules.constants.norm_penalty * friends_keep_it
    assert (town.civics.standing[who], town.ties.liking[friend].sum()) == (
        standing - penalty,
        liking - penalty,
    )
    assert ("broke_custom" in experiences_of(town, who)) == friends_keep_it


def test_a_custom_skipped_too_often_lapses(town):
    custom_of(town, 0, weekday=3)
    for _ in range(town.rules.constants.lapses_allowed):
        assert culture.holders(town).tolist() == [1]
        town.manners.custom_due[0] = True
        culture.close_the_day(town)
    assert culture.holders(town).tolist() == [0]


def test_a_custom_outlives_its_founder_in_her_child(town):
    mother = town.adults[town.kin.partner[town.adults] >= 0][:1]
    custom_of(town, int(mother[0]))
    arrivals.give_birth(town, mother)
    departures.die(town, mother)
    assert np.flatnonzero(town.manners.way[:, Slot.CUSTOM] == 0).tolist() == [town.population - 1]


def test_standing_drifts_back_to_ordinary(town):
    town.civics.standing[:2] = 45, 56
    for town.tick in range(100):
        norms.forgive_and_forget(town)
    assert town.civics.standing[:2].tolist() == [norms.ORDINARY] * 2


def test_new_ways_begin_with_someone_who_is_out(town):
    Configure(constants={"coinage_percent": 100}).apply(town)
    town.doing.visiting[:] = False
    culture.invent(town)
    assert len(town.ways) == 0
    town.doing.visiting[7], town.doing.pastime[7] = True, culture.outings(town)[0]
    for town.tick in range(20):
        culture.invent(town)
    assert {(way.kind, way.founder) for way in Town(town).ways} == {(slot.name.lower(), 7) for slot in Slot}


@pytest.mark.parametrize("when", [{"weekday": 7}, {"hour": 3}, {"hour": 24}])
def test_a_custom_at_an_impossible_time_is_refused(town, when):
    with pytest.raises(CitySimError, match="day of the week"):
        custom_of(town, 0, **when)


def test_a_word_given_to_several_residents_is_one_way(town):
    ways = [CoinExpression(resident=resident, text="ahoy").apply(town) for resident in (0, 1, 2)]
    other_use = CoinExpression(resident=0, text="ahoy", use="exclamation").apply(town)
    assert (ways, other_use, culture.holders(town).tolist()) == ([0, 0, 0], 1, [3, 1])
