"""Units, subgroups, and who is counted."""

import re
from pathlib import Path

import numpy as np
import pytest

from citysim_app import City, Scenario, Stage
from citysim_app.lab import export
from citysim_app.lab.measures import time_use
from citysim_app.scenarios.formulas.columns import COLUMNS
from citysim_app.world.commands import EditProfile, News
from citysim_app.world.core import clock
from citysim_app.world.life import departures
from citysim_app.world.rules.catalogue import NEEDS, TRAITS

GONE = 3


def latest(stage, measure):
    return {row.group: row.value for row in stage.results() if row.measure == measure}


def table(rows):
    header, *cells = rows
    return dict(zip(header, map(list, zip(*cells, strict=True)), strict=True))


@pytest.fixture(scope="module")
def after_a_night(tmp_path_factory):
    """A town of 12, one of whom died in its first minute."""
    city = City.create(tmp_path_factory.mktemp("night") / "town.city", residents=12)
    Scenario('measures.heads = { value = "1", stat = "sum", by = "name", every = "1d" }').begin(city)
    stage = Stage(city)
    stage.step()
    departures.die(city.world, np.array([GONE]))
    stage.run(clock.DAY)
    yield stage
    city.close(save=False)


def test_the_towns_figures_are_those_of_days_csv(after_a_night):
    days = table(export.economy.days(after_a_night.city))
    for name, values in days.items():
        assert after_a_night.get(f"town.{name}")[0] == pytest.approx(float(values[-1]), abs=1e-4), name
    assert 80 < after_a_night.get("town.price_index")[0] < 120
    assert after_a_night.get("town.treasury_cents / town.treasury")[0] == pytest.approx(100)


def test_every_column_has_its_documented_unit(after_a_night):
    stage, city = after_a_night, after_a_night.city
    people, purses = table(export.people.residents(city)), table(export.economy.purses(city))
    who, a_year = people["id"], export.rows.DAYS_A_YEAR
    own = [purses["id"].index(household) for household in people["household"]]
    of_household = {name: np.array(values, float)[own] for name, values in purses.items()}
    same = {name: people[name] for name in ("id", "age", "household", "health", "ill", "standing", *TRAITS)}
    same |= {
        "wage": np.array(people["wage"], float) / a_year,
        "income": of_household["income"] / a_year,
        "savings": of_household["cash"] + of_household["deposit"],
        "wealth": of_household["wealth"],
        "arrears": of_household["arrears"],
        "head": of_household["head"] == who,
        "adult": np.array(people["age"]) >= 18,
        "employed": np.array(people["wage"], float) > 0,
        "partner": [-1 if partner is None else partner for partner in people["partner"]],
        "mood": [city.resident(one).mood for one in who],
        "hour": 7 + 1 / 60,
        "day": 2,
    }
    for name, expected in same.items():
        assert np.allclose(stage.get(name)[who], np.array(expected, float)), name
    assert stage.get("skill")[who].astype(int).tolist() == people["skill"]
    ranges = dict.fromkeys((*NEEDS, "skill"), (1, 100))
    ranges |= dict.fromkeys(("x", "home_x"), (1, city.world.width))
    ranges |= dict.fromkeys(("y", "home_y"), (1, city.world.height))
    ranges |= dict.fromkeys(("friends", "acquaintances"), (1, len(who) - 1))
    ranges |= {"minutes_at_it": (1, clock.DAY), "talking_with": (-1, 11), "unemployed": (0, 1)}
    for name, (least, most) in ranges.items():
        assert least <= stage.get(name)[who].max() <= most, name
    words = {"name", "sex", "job", "activity", "pastime", "weekday"}
    assert COLUMNS.keys() == same.keys() | ranges.keys() | words
    manual = (Path(__file__).parents[2] / "docs" / "scenarios.md").read_text(encoding="utf-8")
    assert COLUMNS.keys() <= set(re.findall(r"\w+", " ".join(re.findall("`([^`\n]+)`", manual))))


def test_the_dead_are_not_counted(after_a_night):
    stage, city = after_a_night, after_a_night.city
    assert stage.get("count(true)")[0] == stage.get("town.residents")[0] == 11
    assert stage.get("mean(age)")[0] == pytest.approx(np.delete(stage.get("age"), GONE).mean())
    now = {row.group: row.value for row in stage.results() if row.tick == city.tick}
    assert now == {"all": 11} | {f"name={city.resident(one).name}": 1 for one in city.world.living}
    assert time_use(city).asleep_at_three == np.round(time_use(city).asleep_at_three * 11) / 11 > 0


def test_subgroups_are_the_values_that_occur(staged, complaint):
    stage = staged("""
        fields.score = { values = ["1", "2"], who = "id < 4" }
        measures.named = { value = "age", by = "name", who = "id < 3" }
        measures.called = { value = "name", who = "id == 5" }
        measures.scored = { value = "1", stat = "sum", by = ["score * 1", "id / 100000"] }
        [decisions.greet]
        at = "1m"
        within = "1m"
        situation = "{They} is called {name}."
        options = ["wave", "nod"]
        by = "name"
    """)
    for twin in (0, 1):
        stage.city.do(EditProfile(resident=twin, field="name", value="Ann Quill"))
    stage.run(2)
    names = {"name=Ann Quill (0)", "name=Ann Quill (1)", f"name={stage.city.resident(2).name}"}
    assert {row.group for row in stage.results() if row[:2] == (2, "named")} == {"all", *names}
    assert latest(stage, f"called: {stage.get('name')[5]}") == {"all": 1}
    assert latest(stage, "scored") == {"all": 40, "score * 1=1": 2, "score * 1=2": 2, "id / 100000=0": 40}
    assert len(latest(stage, "greet: wave")) == 41
    assert "whole town" in complaint('measures.cash = { value = "mean(savings)", who = "adult" }')


def test_results_say_when_habit_made_the_choices(staged):
    stage = staged('decisions.greet = { at = "1m", within = "1m", sample = 2, options = ["wave", "nod"] }')
    stage.run(2)
    assert latest(stage, "greet (by habit)") == {"all": 1}


def test_a_measured_story_outlasts_any_number_of_later_ones(staged):
    stage = staged("""
        events = [{ news = "The well is poisoned.", story = "r", belief = 100 }]
        measures.believers = "believes('r')"
    """)
    stage.act()
    for number in range(20):
        stage.city.do(News(text=f"Shop {number} has a sale."))
        stage.broadcast(f"Cat {number} is missing.", story=f"cat{number}", belief=100)
    stage.run(2)
    assert latest(stage, "believers") == {"all": 1}
    assert stage.get("count(believes('cat0'))")[0] == 40
