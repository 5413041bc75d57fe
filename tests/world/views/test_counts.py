"""A count of people has each of those in town once."""

import numpy as np

from citysim_app.world.civic import elections, movements
from citysim_app.world.commands import CoinExpression, News
from citysim_app.world.economy import households
from citysim_app.world.life import departures, illness
from citysim_app.world.state import wording
from citysim_app.world.state.city_tables import Illness
from citysim_app.world.step import indicators
from citysim_app.world.views import live_figures, newspaper_facts, social_maps
from citysim_app.world.views.place import Place
from citysim_app.world.views.story import Story
from citysim_app.world.views.town import Town
from tests.helpers import chronicled, living_alone


def test_those_who_have_died_or_left_are_in_no_count(town):
    story = News(text="The park is to be sold.", to=tuple(range(100))).apply(town)
    CoinExpression(resident=0, text="zando").apply(town)
    town.manners.way[:], town.civics.movement[town.adults] = town.manners.way[0], 0
    illness.infect(town, town.living)
    town.health.stage[:] = Illness.ILL
    family = np.flatnonzero(town.people.household == town.households.size.argmax())
    departures.move_away(town, family)
    departures.die(town, living_alone(town)[:3])
    indicators.close_the_day(town)
    view = Town(town)
    assert {
        view.residents,
        view.last_day["residents"],
        view.last_day["ill"],
        view.ways[0].holders,
        live_figures.take(town).ill,
        len(live_figures.hearing_ticks(town, story)),
        Story(town, story).known_by,
        newspaper_facts._heard_by(town, story, town.tick),
        sum(social_maps.story(town, story).counts),
        sum(social_maps.wealth(town).counts),
        sum(len(Place(town, home).members) for home in np.flatnonzero(town.places.beds)),
    } == {97 - len(family)}
    assert view.movements[0].members == view.last_day["in_movements"] == len(town.adults)
    assert chronicled(town, "departure")[0].endswith(f"with {len(family) - 1} more of the household.")


def test_the_median_household_counts_each_household_once(town):
    large = town.households.size > 1
    town.households.deposit_cents[large] = 10**9
    median = int(np.median(households.wealth_cents(town)[households.active(town)]))
    assert social_maps.wealth(town).summary == f"Median {wording.money(median // 100 * 100)} a household"


def test_a_protest_that_all_attend_is_no_more_than_all(town):
    town.people.age[town.people.age < 18] = 17
    event = town.events.append(1, turnout=100)
    assert movements._turnout_per_thousand(town, event, event).tolist() == [1000]


def test_a_candidate_who_has_died_still_stood(town):
    town.candidates.append(1, resident=living_alone(town)[0])
    departures.die(town, living_alone(town)[:1])
    elections.count(town)
    assert chronicled(town, "election") == ["No candidate for mayor is left in town, so nothing changes."]
