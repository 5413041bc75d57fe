"""Custom fields in the world, in prompts and in instinct."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from citysim_app.errors import CitySimError
from citysim_app.minds.learning.fitting import Learner, Lesson
from citysim_app.minds.prompts import templates
from citysim_app.minds.running.context import PLAIN, Context, own_mind
from citysim_app.minds.tasks import deliberation
from citysim_app.world.commands import SetField
from citysim_app.world.decisions import facets, instinct, questions
from citysim_app.world.founding import new_world
from citysim_app.world.residents import fields
from citysim_app.world.saving import state_checks
from citysim_app.world.state import snapshot
from citysim_app.world.views.resident import Resident
from citysim_app.world.views.search import search
from tests.helpers import policy, run, twin


@pytest.fixture(scope="module")
def founded(town_layout):
    return new_world.found(town_layout, 20, 1)


@pytest.fixture
def village(founded):
    return twin(founded)


def log_odds_of_everyone(world, name):
    read, who = facets.with_fields(world, questions.KINDS[name].facets), world.living
    features = facets.measure(world, read, who, 0, who) + instinct.first_features(world, read)[:-1]
    table = instinct.policy(world, questions.known_kind_id(world, name))
    return instinct.evaluate(table, features, np.tile([0, 1], (len(who), 1)))


@settings(max_examples=30)
@given(
    st.lists(
        st.tuples(
            st.sampled_from("abc"),
            st.dictionaries(
                st.integers(0, 19), st.sampled_from(["", "x", "y"]) | st.integers(0, 99).map(str)
            ),
            st.booleans(),
        ),
        max_size=6,
    )
)
def test_fields_hold_what_was_last_set_and_leave_a_fitted_policy_as_it_was(founded, writes):
    world, expected = twin(founded), {}
    policy(world, "retell", 0).apply(world)
    world.instincts.log_odds[:, 1] = np.arange(len(world.instincts))
    before = log_odds_of_everyone(world, "retell")
    for name, values, private in writes:
        SetField(field=name, residents=list(values), values=list(values.values()), private=private).apply(
            world
        )
        expected |= {(who, name): (text, private) for who, text in values.items()}
    held = {(who, e.name): (e.text, e.private) for who in range(20) for e in fields.of_resident(world, who)}
    assert held == {key: value for key, value in expected.items() if value[0]}
    assert (log_odds_of_everyone(world, "retell") == before).all()
    assert state_checks.flaw(twin(world)) is None


def test_instinct_learns_that_a_field_matters(village):
    SetField(field="role", values=["gossip", "priest"] * 10).apply(village)
    learner = Learner([Lesson("retell", (0, 0, 2), (0, 1), (0, 0))])  # from before the field was there
    for number in range(60):
        values = deliberation.imagined(village, "retell", number)
        prompt = deliberation.situation_job(village, templates.load(), "retell", values, (0, 1), {}).prompt
        learner.learn(Lesson("retell", values, (0, 1), (300 if "Role: gossip." in prompt else -300, 0)))
    learner.fit(village, "retell").apply(village)
    assert log_odds_of_everyone(village, "retell").argmax(axis=1).tolist() == [0, 1] * 10
    run(village, 30)


def test_a_prompt_holds_its_own_residents_fields_but_none_that_is_for_results(village):
    SetField(field="backstory", values=["Long ago. " * 39], reach="prompts").apply(village)
    SetField(field="diet", values=["vegan"], residents=[3], private=True, label="Eats").apply(village)
    SetField(field="arm", values=["placebo"], reach="results").apply(village)
    profiles = [
        own_mind(Context(village, templates.load(), PLAIN), Resident(village, n))["profile"] for n in (3, 4)
    ]
    assert ["Eats: vegan." in text for text in profiles] == [True, False]
    assert "placebo" not in "".join(profiles)
    assert search(village, "diet:veg") == [3]


def test_many_numbers_become_bands(village):
    SetField(field="savings", values=[str(n * n) for n in range(20)]).apply(village)
    codes, names = fields.groups(village, "savings")
    assert names == ["0 to 16", "25 to 81", "100 to 196", "225 to 361"]
    assert (
        codes.tolist() == (fields.levels(village, 0, village.living) - 1).tolist() == sorted([0, 1, 2, 3] * 5)
    )


@pytest.mark.parametrize(
    "wrong", [{"field": "age"}, {"values": ["a", "b"]}, {"residents": [1, 1]}, {"residents": [20]}]
)
def test_a_refused_field_changes_nothing(village, wrong):
    before = snapshot.state_hash(village)
    with pytest.raises(CitySimError):
        SetField(**{"field": "diet", "values": ["vegan"]} | wrong).apply(village)
    assert snapshot.state_hash(village) == before


def test_a_strangers_fields_are_checked(village):
    SetField(field="diet", values=["vegan"]).apply(village)
    village.field_entries.text[0] = 1
    assert "fields" in state_checks.flaw(village)
