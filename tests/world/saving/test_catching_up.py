"""A state from before something was added opens with no upgrade written for it."""

import copy
import json
import random

import numpy as np
import pytest

from citysim_app.errors import CitySimError
from citysim_app.world.commands import Configure, DefineEvents, SetField
from citysim_app.world.commands.model import FitInstinct
from citysim_app.world.decisions import facets, instinct, questions
from citysim_app.world.residents import beats
from citysim_app.world.residents.experiences import experience
from citysim_app.world.rules.rulebook import catalogues
from citysim_app.world.saving import catching_up, state_checks
from citysim_app.world.state import snapshot
from tests.helpers import everyone, remembered, skip, town_of, twin


@pytest.fixture(scope="module")
def taught(town_layout):
    """With a policy for every decision kind, in which no two rows are alike."""
    world = town_of(town_layout, 20)
    SetField(field="diet", values=["vegan", "fish"] * 10).apply(world)
    fire = world.rules.events[0]
    DefineEvents(events=[fire.model_copy(update={"key": "own", "label": "Own"})]).apply(world)
    for name, kind in questions.KINDS.items():
        features = instinct.first_features(world, facets.with_fields(world, kind.facets))[-1]
        rows = [[row % 200 + 1] * (max(kind.wording(world)) + 1) for row in range(features)]
        FitInstinct(kind=name, log_odds=rows).apply(world)
    return skip(world, 90)


def stored(world, change_rules=lambda rules: None):
    change_rules(rules := world.rules.model_dump(mode="json"))
    return snapshot.take(twin(world)) | {"rules": snapshot.as_bytes(json.dumps(rules))}


def policies(world):
    """What each word of each facet adds, however the rows are laid out."""
    found = {}
    for name, kind in questions.KINDS.items():
        table, read = (
            instinct.policy(world, questions.known_kind_id(world, name)),
            facets.with_fields(world, kind.facets),
        )
        first = instinct.first_features(world, read)
        assert len(table) == first[-1], name
        for facet, start in zip(read, first, strict=False):
            for value, word in enumerate(facet.words(world)):
                found[name, facet.name, value, word] = table[start + value, 0]
    return found


def test_a_state_that_lacks_nothing_stays_the_same(taught):
    assert snapshot.state_hash(catching_up.restore(stored(taught))) == snapshot.state_hash(taught)


@pytest.mark.parametrize("part", catalogues())
def test_a_new_entry_of_any_catalogue_moves_no_stored_number(taught, part, monkeypatch):
    later = copy.deepcopy(catalogues())
    new = {"key": "new", "label": "New", "demand": "be new"}
    later[part].append({name: new.get(name, value) for name, value in later[part][-1].items()})
    later["topics"] += [{"key": "new"}] * (part == "causes")
    monkeypatch.setattr(catching_up, "catalogues", lambda: later)
    world = catching_up.restore(stored(taught))
    assert getattr(world.rules, part)[:-1] == getattr(taught.rules, part)
    assert getattr(world.rules, part)[-1].key == "new" and state_checks.flaw(world) is None
    assert policies(taught).items() <= policies(world).items()
    for kind in questions.KINDS.values():
        assert kind.wording(taught).items() <= kind.wording(world).items(), kind.name
        # A pair's values are numbered by its second facet, so that one must not grow.
        for second in (kind.facets[facet.pairs[1]] for facet in kind.facets if facet.pairs):
            assert second.words(taught) == second.words(world), kind.name
    assert [
        who.opinions.items() >= was.opinions.items()
        for who, was in zip(everyone(world), everyone(taught), strict=True)
    ] == [True] * 20
    skip(world, 60)


def test_new_moves_outcomes_and_concerns_leave_what_was_lived_in_its_words(town_layout, monkeypatch):
    lived = skip(town_of(town_layout, 30, intrigues=10, intrigue_percent=100), 12 * 60)
    assert (lived.beats.outcome > 0).any()
    later = copy.deepcopy(catalogues())
    later["moves"][0]["outcomes"].insert(0, {"text": "{one} sneezed."})
    gloats = {"text": "{one} gloated over {detail}.", "then": "feel one smug, concern one pride over a prize"}
    later["moves"].insert(0, {"key": "gloat", "approach": "let it go", "aim": "gloat", "outcomes": [gloats]})
    pride = {"key": "pride", "area": "work", "theme": "pride", "title": "Pride", "text": "Is proud."}
    pride |= {"feeling": "proud", "about": "prize", "moves": ["gloat"], "arises": 100_000, "rest_hours": 0}
    later["concerns"].insert(0, pride | {"begins": "{one} won {detail}."})
    later["details"].insert(0, {"group": "prize", "key": "a prize"})
    later["moods"].insert(0, {"key": "smug", "text": "Is smug", "points": 5, "minutes": 60})
    monkeypatch.setattr(catching_up, "catalogues", lambda: later)

    def told(world):
        return [beats.text(world, row) for row in range(len(world.beats))]

    world = catching_up.restore(stored(lived))
    assert state_checks.flaw(world) is None and told(world) == told(lived)
    assert [*map(remembered, everyone(world))] == [*map(remembered, everyone(lived))]
    assert any(text.endswith("gloated over a prize.") for text in told(skip(world, 3 * 60)))


def test_code_can_use_an_experience_that_the_world_was_made_without(taught):
    gone = taught.rules.experiences[-1]
    world = catching_up.restore(stored(taught, lambda rules: rules["experiences"].pop()))
    experience(world, np.array([0]), gone.key, other=1)
    assert len(remembered(everyone(world)[0])) == len(remembered(everyone(taught)[0])) + 1


def test_constants_come_and_go_and_the_worlds_own_values_stay(taught):
    def change(rules):
        rules["constants"] |= {"long_gone": 3, "norm_penalty": 9}
        del rules["constants"]["lapses_allowed"], rules["pastimes"][0]["minutes"], rules["weathers"]
        rules["pastimes"][0]["importance"] = 7

    world = catching_up.restore(stored(taught, change))
    assert world.rules.constants == taught.rules.constants.changed({"norm_penalty": 9})
    assert world.rules.pastimes[0] == taught.rules.pastimes[0].model_copy(update={"importance": 7})
    assert world.rules.weathers == taught.rules.weathers
    catching_up.apply_if_possible(world, Configure(constants={"long_gone": 1, "norm_penalty": 2}))
    assert world.rules.constants.norm_penalty == 2


@pytest.mark.parametrize("seed", range(5))
def test_a_new_column_takes_its_default_and_the_others_are_untouched(taught, seed):
    dice, state, new = random.Random(seed), stored(taught), {}
    for table_name, table in taught.tables.items():
        if len(table.columns) > 1 and table_name != "policies":
            name = dice.choice(list(table.columns)[1:])
            new[table_name, name] = table.columns[name].fill
            del state[f"{table_name}.{name}"]
    state["instincts.log_odds"] = taught.instincts.log_odds
    for table_name, table in catching_up.restore(state).tables.items():
        for name, values in table.arrays().items():
            was = getattr(taught.tables[table_name], name)
            assert (values.shape, values.dtype) == (was.shape, was.dtype)
            assert (values == (new.get((table_name, name), was) if table_name != "instincts" else was)).all()


def test_a_new_table_and_a_wider_or_larger_column_are_filled_in(taught):
    state = {name: values for name, values in stored(taught).items() if not name.startswith("attention.")}
    state["people.age"] = taught.people.age.astype(np.int8)
    state["kin.parents"] = taught.kin.parents[:, :1]
    world = catching_up.restore(state)
    assert world.attention.thought_tick.tolist() == [-1] * 20
    assert world.people.age.tolist() == taught.people.age.tolist()
    assert world.kin.parents.tolist() == [[first, -1] for first in taught.kin.parents[:, 0]]


@pytest.mark.parametrize(
    "values", [np.zeros((20, 3), np.int32), np.zeros((20, 2), np.int64), np.zeros(20, np.int32)]
)
def test_a_column_is_never_cut_down_to_fit(taught, values):
    with pytest.raises(CitySimError, match="later version"):
        catching_up.restore(stored(taught) | {"kin.parents": values})


@pytest.mark.parametrize("part", catalogues())
def test_entries_are_told_apart_by_their_keys(part):
    assert len({entry["key"] for entry in catalogues()[part]}) == len(catalogues()[part])
