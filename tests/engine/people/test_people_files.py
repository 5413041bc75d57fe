"""From a people file to a town of exactly those people."""

import csv
import json
import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from citysim_app.cli.main import main
from citysim_app.engine.city import City
from citysim_app.errors import CitySimError
from citysim_app.lab.export import export
from citysim_app.world.founding import new_world
from citysim_app.world.founding.roster import Roster
from citysim_app.world.money import prices
from citysim_app.world.residents import fields
from tests.helpers import everyone, run, skip

CENSUS = Path(__file__).parents[4] / "shared" / "data" / "people" / "california_1000.csv"
FAMILY = """Full Name,Age,Gender,Household ID,Occupation,Income,Sociable,Diet
"Lee, Ana",41,F,a,Teacher,52000,90,vegetarian
Bo Lee,43,Male.,a,astronaut,21000,,=1+1
Cy Lee,3,M,a,,,,vegetarian
Di,70,non-binary,b,retired,-5,20,NA
"""


def test_known_columns_fill_the_profile_and_the_rest_are_fields(town_from):
    world = town_from(FAMILY)
    ana, bo, cy, di = everyone(world)
    assert [(who.name, who.age) for who in (ana, bo, cy, di)] == [
        ("Ana Lee", 41),
        ("Bo Lee", 43),
        ("Cy Lee", 3),
        ("Di", 70),
    ]
    assert (ana.female, bo.female, ana.trait_scores["sociable"]) == (True, False, 90)
    assert (ana.job, cy.job, di.job) == ("teacher", None, None)
    assert (ana.partner, cy.parents, ana.housemates) == (1, [0, 1], [1, 2])
    assert (ana.fields(private=False)["diet"], di.fields(private=False)["gender"]) == (
        "vegetarian",
        "non-binary",
    )
    assert "diet" not in di.fields(private=False)
    run(world, 60)


def test_fields_are_exported_and_stay_text(tmp_path):
    (tmp_path / "people.csv").write_text(FAMILY)
    with City.create(tmp_path / "w.city", people_file=tmp_path / "people.csv") as city:
        assert any("'Gender'" in notice for notice in city.notices)
    with City.open(tmp_path / "w.city") as city:
        export(city, tmp_path)
    rows = list(csv.DictReader((tmp_path / "residents.csv").read_text().splitlines()))
    assert [row["diet"] for row in rows] == ["vegetarian", "'=1+1", "vegetarian", ""]
    assert [row["field_income"] for row in rows] == ["52000", "21000", "", "-5"]
    with pytest.raises(CitySimError, match="has 4 people, not 5"):
        City.create(tmp_path / "other.city", residents=5, people_file=tmp_path / "people.csv")
    assert not (tmp_path / "other.city").exists()


CODED = """age,sex,educ,hh,pw,name
30,1,1,7,1.5,Al Bee
31,0,2,7,2,Cy Dee
99,1,1,8,0.5,Ed Eff
50,0,9,9,4,Gus Aitch
"""
BOOK = """
weight = "PW"
household = "hh"
[columns]
age.missing = [99]
sex.labels = { 0 = "male", 1 = "female" }
educ = { title = "Education", labels = { 1 = "school", 2 = "degree" }, missing = [9], private = true }
name.private = true
"""


def test_a_coded_column_is_never_guessed_at(read):
    people = read(CODED)
    assert (people.roster.female == -1).all()
    assert "sex" in people.generated
    assert {each.name: each.values for each in people.roster.custom}["source_sex"] == list("1010")
    assert all(any(f"'{name}' looks coded" in text for text in people.notices) for name in ("sex", "educ"))


def test_a_codebook_gives_labels_missing_codes_weights_households_and_privacy(town_from):
    world = town_from(CODED, BOOK)
    assert world.people.female.tolist() == [True, False, True, False]
    assert world.people.household.tolist() == [0, 0, 1, 2]
    assert 18 <= world.people.age[2] <= 80
    assert fields.survey_weights(world).tolist() == [1.5, 2, 0.5, 4]
    assert fields.texts(world, "educ").tolist() == ["school", "degree", "school", ""]
    first = everyone(world)[0]
    assert first.name != "Al Bee"
    assert first.fields(private=True) == {"educ": "school", "source_name": "Al Bee"}
    assert {each.name for each in fields.listed(world) if each.reach != "results"} == {"educ"}


@pytest.mark.parametrize(
    ("text", "codebook", "complaint"),
    [
        ("age\n30\n999\n", None, "line 3, column 'age': '999' is not an age"),
        ("age,income\n30,1000\n31,2000\n32,lots\n", None, "line 4, column 'income': 'lots' is not a number"),
        ("age\n3\n4\n", None, "nobody is 18"),
        (CODED, "columns.educ.labels = { 1 = 'school' }", "line 3, column 'educ': '2' has no label"),
        (CODED, "columns.edu.missing = [9]", "no column 'edu'. Did you mean educ"),
        (
            CODED,
            "columns.educ.lables = {}",
            "columns.educ.lables: there is no such field. Did you mean labels",
        ),
        (CODED, "weight = 'name'", "'Al Bee' is not a weight"),
        (CODED, "weight = ", "not valid TOML"),
    ],
)
def test_errors_say_where(read, text, codebook, complaint):
    with pytest.raises(CitySimError, match=complaint):
        read(text, codebook)


@settings(max_examples=25)
@example([(40, 0, 1, 0)] * 3 + [(2, 0, -1, -1)] * 9)
@given(
    st.lists(
        st.tuples(
            st.integers(0, 110), st.integers(-1, 3), st.integers(-1, 1), st.sampled_from([-1, 0, 10**9])
        ),
        max_size=20,
    )
)
def test_any_roster_makes_a_sound_world_of_those_people(town_layout, rows):
    age, household, married, income = np.array([*[(30, -1, -1, -1)] * 3, *rows]).T
    roster = Roster(len(age))
    roster.youngest_age[:] = roster.oldest_age[:] = age
    roster.household[:], roster.married[:], roster.yearly_income_cents[:] = household, married, income
    world = run(new_world.found(town_layout, roster, 1), 5)
    assert world.people.age.tolist() == age.tolist()
    assert (world.kin.partner[married == 0] == -1).all()
    assert (world.places.members <= world.places.capacity).all()


def test_a_map_is_generated_large_enough_for_whole_households(town_from):
    world = town_from("age,household\n" + "".join(f"70,{n // 4}\n" for n in range(200)))
    assert np.bincount(world.people.household).tolist() == [4] * 50
    assert (world.places.members <= world.places.beds).all()


def test_the_check_command_says_what_was_read_as_what(read, tmp_path, capsys):
    read(CODED, BOOK)
    arguments = ["people", "check", str(tmp_path / "people.csv"), "--codebook", str(tmp_path / "book.toml")]
    assert main(arguments) == 0
    assert (
        "educ: private field educ for prompts and results. school (2), degree (1); 1 missing"
        in capsys.readouterr().out
    )
    assert main([*arguments, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["people"] == 4


def test_the_examples_in_the_docs_are_read_as_they_say(read, town_from):
    page = (Path(__file__).parents[3] / "docs" / "people.md").read_text(encoding="utf-8")
    people, book = (re.search(rf"```{kind}\n(.*?)```", page, re.DOTALL)[1] for kind in ("csv", "toml"))
    assert read(people).notices == []
    assert everyone(town_from(people))[2].parents == [0, 1]
    world = town_from("agep,sex,educ,serialno,pwgtp\n30,1,3,7,1.5\n31,2,-9,7,2\n", book)
    assert (world.people.age.tolist(), world.people.female.tolist()) == ([30, 31], [False, True])
    assert fields.texts(world, "educ").tolist() == ["has a degree", ""]


@pytest.mark.skipif(not CENSUS.exists(), reason="the census sample is not here")
def test_the_census_becomes_a_running_town_of_those_people(town_from):
    rows = list(csv.DictReader(CENSUS.read_text().splitlines()))
    world = skip(town_from(CENSUS.read_text()), 240)
    assert world.people.age.tolist() == [int(row["age"]) for row in rows]
    income = fields.numbers(world, "income")
    assert income.tolist() == [float(row["income"]) for row in rows]
    workers = prices.workers(world)
    poorer, richer = np.array_split(workers[np.argsort(income[workers])], 2)
    assert prices.own_wage_cents(world, richer).mean() > 1.3 * prices.own_wage_cents(world, poorer).mean()
