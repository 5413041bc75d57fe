"""A state or a catalogue that names what does not exist is refused before it is played."""

import numpy as np
import pytest

from citysim_app.world.lives import catalogue_checks
from citysim_app.world.residents import memory, stories, telling
from citysim_app.world.residents.memory import Kind
from citysim_app.world.rules.constants import Constants
from citysim_app.world.rules.rulebook import Rulebook, default_rulebook
from citysim_app.world.saving import state_checks
from tests.helpers import town_of, twin


@pytest.fixture(scope="module")
def town(town_layout):
    world = town_of(town_layout, 30, intrigues=6)
    assert len(world.beats) > 1 and state_checks.flaw(world) is None
    return world


def test_the_catalogue_that_is_shipped_can_be_played():
    assert list(catalogue_checks.flaws(default_rulebook(Constants(), set()))) == []


@pytest.mark.parametrize(
    ("part", "field", "value", "cause"),
    [
        ("concerns", "holds", "not lucky other", "condition 'lucky'"),
        ("concerns", "needs", "minds one vendetta other", "concern 'vendetta'"),
        ("concerns", "then", "explode one", "effect 'explode'"),
        ("concerns", "whom", "wizard", "finder 'wizard'"),
        ("concerns", "moves", ["fly"], "move 'fly'"),
        ("concerns", "about", "spells", "group of details 'spells'"),
        ("concerns", "ended_by", {"ascended": "Gone."}, "experience 'ascended'"),
        ("moves", "thinks_of", "third", "finder 'third'"),
        ("moves", "says", "Lend me {money}.", "field 'money'"),
        ("moves", "says", "Hello. / Hello.", "the last turn"),
        ("moves", "outcomes", [{"text": "A.", "says": "B. | C."}], "one for each wording"),
        ("replies", "because", {"lucky other": "Why not?"}, "condition 'lucky'"),
        ("moves", "at", "castle", "venue 'castle'"),
        ("moves", "pastime", "juggle", "pastime 'juggle'"),
        ("moves", "approach", "sulk", "approach 'sulk'"),
        ("moves", "outcomes", [{"feels": ["", "smug"]}], "mood 'smug'"),
        ("moves", "outcomes", [{"then": "feel one smug"}], "mood 'smug'"),
        ("moves", "outcomes", [{"then": "concern one feud other over a goat"}], "detail 'a goat'"),
        ("moves", "outcomes", [{"then": "opinion one the moon 5"}], "topic 'the moon'"),
        ("moves", "outcomes", [{"stings": "concern other vendetta one"}], "concern 'vendetta'"),
        ("moves", "outcomes", [{"answer": "say yes"}, {}], "a reply in each outcome"),
        ("moves", "outcomes", [{}] * 2000, "outcomes, and can have 1 to 2000"),
        ("details", "at", "castle", "kind of place 'castle'"),
    ],
)
def test_a_forged_catalogue_is_refused(town, part, field, value, cause):
    world, rules = twin(town), town.rules.model_dump()
    rules[part][0][field] = value
    world.rules = Rulebook.model_validate(rules)
    assert cause in state_checks.flaw(world)


@pytest.mark.parametrize(
    ("column", "value"), [("outcome", 1999), ("outcome", -40), ("id", 0), ("id", 999), ("cause", 999)]
)
def test_a_forged_beat_is_refused(town, column, value):
    world = twin(town)
    getattr(world.beats, column)[-1] = value
    assert "stories do not fit" in state_checks.flaw(world)


def test_gossip_stings_only_through_an_outcome_that_does(town):
    world = twin(town)
    stories.begin(world, stories.Kind.EVENT, "Hush.", 5, beat=0, stings=1)
    assert "stories do not fit" in state_checks.flaw(world)


def packed(concern, code):
    return int(telling.pack(np.array(concern), code, np.array(0)))


@pytest.mark.parametrize(
    ("kind", "subject"),
    [
        (Kind.LIVED, packed(255, 0)),
        (Kind.LIVED, packed(0, 1999)),
        (Kind.LIVED, packed(0, -40)),
        (Kind.LIVED, -5000),
        (Kind.WAS_TOLD, packed(255, 0)),
        (Kind.MISSED, packed(0, 1999)),
        (Kind.MISSED, packed(0, -1)),
        (Kind.EXPERIENCED, 255),
    ],
)
def test_a_forged_memory_is_refused(town, kind, subject):
    world = twin(town)
    memory.remember(world, np.array([0]), kind, 10, subject=subject)
    assert "a memory is of something" in state_checks.flaw(world)
