"""The catalogues of reasons and afterthoughts fit the rules, and read as the first person."""

import re

import pytest

from citysim_app.world.commands import StartEvent
from citysim_app.world.residents import telling
from citysim_app.world.residents.memory import Kind
from citysim_app.world.rules.rulebook import read_data
from citysim_app.world.state import wording
from citysim_app.world.views.lives import attitudes
from citysim_app.world.views.resident import Resident
from tests.helpers import run


def test_the_catalogues_cover_the_rules_and_name_nothing_else(world):
    rules, lines = world.rules, read_data("afterthoughts")
    assert read_data("reasons").keys() == rules.topic_ids.keys()
    assert lines["pasts"].keys() == {past.key for past in rules.pasts}
    assert lines["parts"].keys() == {past.part for past in rules.pasts}
    assert lines["answers"].keys() == {outcome.answer for outcome in rules.lives.outcomes} - {""}
    assert lines["moods"].keys() <= rules.mood_ids.keys()
    assert lines["kinds"].keys() <= {kind.name.lower() for kind in Kind}


def test_reasons_differ_by_person_and_side(world):
    park = world.rules.topic_ids["the park"]
    liking, loathing = (
        {attitudes.reason(world, who, park, side) for who in world.adults.tolist()} for side in (True, False)
    )
    assert (len(liking), len(loathing), liking & loathing) == (5, 5, set())


def test_an_afterthought_follows_what_has_become_of_the_other(world):
    who, past = next(
        (each, memory)
        for each in (Resident(world, number) for number in world.adults.tolist())
        for memory in each.memories
        if memory.text.startswith("I met ") and memory.other == each.partner
    )
    before = attitudes.afterthought(world, who.id, past)
    world.people.present[past.other] = False
    assert (
        attitudes.afterthought(world, who.id, past)
        == f"Now {wording.given_name(world, past.other)} is gone."
        != before
    )


@pytest.mark.parametrize(
    ("state", "own"),
    [
        ("Is new in town, and knows hardly anyone.", "I am new in town, and know hardly anyone."),
        (
            "Was driven from home, and has it all to put right.",
            "I was driven from home, and have it all to put right.",
        ),
        ("Suspects that Ben is too fond of Ana.", "I suspect that Ben is too fond of Ana."),
        ("Cannot pay the rent.", "I cannot pay the rent."),
    ],
)
def test_a_state_is_put_in_the_first_person(state, own):
    assert wording.as_my_own(state) == own


def test_no_concern_or_outcome_is_ungrammatical_in_the_first_person(world):
    for number, concern in enumerate(world.rules.concerns):
        if concern.text:
            text = telling.sentence(world, concern.text, telling.Facts(number, 0, 1, 2), 0, brief=True)
            assert not re.search(r"\bI (?!was)[a-z]+s\b", wording.as_my_own(text)), text
    for outcome in world.rules.lives.outcomes:
        for teller in (0, 1):
            assert "me, who " not in telling.sentence(world, outcome.text, telling.Facts(0, 0, 1, 2), teller)


def test_someone_who_has_just_run_from_a_fire_is_not_called_untroubled(world):
    who = Resident(world, int(world.adults[0]))
    assert who.passing_trouble == f"Nothing is troubling {who.given_name} just now."
    StartEvent(kind="fire", place=who.place).apply(run(world, 1))
    assert who.passing_trouble == "Had to run for safety."
