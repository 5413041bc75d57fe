import collections
import re

import numpy as np
import pytest

from citysim_app.engine.city import City
from citysim_app.lab.chronicle import life
from citysim_app.world.commands.moving_in import MoveIn, Newcomer
from citysim_app.world.core import clock
from citysim_app.world.founding import new_world
from citysim_app.world.founding.roster import CustomField, Roster
from citysim_app.world.life import arrivals
from citysim_app.world.residents import memory, past_wording, ties
from citysim_app.world.rules.rulebook import read_data
from citysim_app.world.saving import state_checks
from tests.helpers import town_of


def past_of(world, resident):
    """By part of life."""
    found = [each for each in memory.recollect(world, resident) if each.kind == memory.Kind.PAST]
    return {past_wording.entry_of(world, each.subject).part: each for each in found}


def episode(world, each):
    """All but whose side of it this is."""
    variant = each.subject // (past_wording.MOST_ENTRIES * len(past_wording.Side) * past_wording.MOST_YEARS)
    return past_wording.entry_of(world, each.subject).key, each.years_ago, each.place, variant


@pytest.fixture(scope="module", params=[1, 2, 3])
def lives(town_layout, request):
    world = new_world.found(town_layout, 100, request.param)
    return world, {who: past_of(world, who) for who in world.adults.tolist()}


def test_every_adult_has_a_past_and_few_share_its_words(lives):
    world, pasts = lives
    for who, past in pasts.items():
        assert past.keys() & {"childhood", "upbringing"}
        assert past.keys() & {"job", "old_job"}
        assert ("partner" in past) == (world.kin.partner[who] >= 0)
        assert "loss" in past
    told = [each for past in pasts.values() for each in past.values()]
    assert all(each.is_backstory and 6 <= each.importance <= 9 for each in told)
    assert not any(re.search(r"[\[\]{}|]", each.text) for each in told)
    assert len({each.text for each in told}) > 0.95 * len(told)
    assert not any(past_of(world, child) for child in world.living.tolist() if child not in pasts)


def test_those_who_were_there_remember_the_same(lives):
    world, pasts = lives
    seen = collections.Counter()
    for who, past in pasts.items():
        for part, each in past.items():
            if each.other >= 0 and part != "upbringing":
                theirs = pasts[each.other][part]
                assert episode(world, theirs) == episode(world, each)
                assert theirs.other == who or part == "loss"
                seen[part] += 1
    assert min(seen[part] for part in ("partner", "youth", "old_job", "falling_out", "loss")) >= 6


def test_dates_fit_ages_and_children(lives):
    world, pasts = lives
    age = world.people.age
    for who, past in pasts.items():
        assert all(age[who] - each.years_ago >= 5 for each in past.values())
        if meeting := past.get("partner"):
            children = (world.kin.parents == who).any(axis=1)
            assert age[who] - meeting.years_ago >= 15
            assert meeting.years_ago > age[children].max(initial=0)
        if (world.kin.parents[who] >= 0).any():
            assert not re.search(r"My (mother|father) died|both my parents", past["loss"].text)


def test_old_friends_are_friends_and_those_who_fell_out_are_not(lives):
    world, pasts = lives
    for who, past in pasts.items():
        for part, standing in (("youth", ties.FRIEND), ("falling_out", ties.DISLIKED)):
            if part in past:
                assert ties.standing(world, np.array([who]), np.array([past[part].other])) == standing


def test_the_catalogue_keeps_its_alternatives_in_step_and_borrows_no_residents_name(world):
    names = {name for deck in ("female", "male", "family") for name in read_data("names")[deck]}
    for entry in world.rules.pasts:
        words = " ".join((entry.text, entry.theirs, entry.parent, entry.child))
        assert len({choices.count("|") for choices in re.findall(r"\[.*?\]", words)}) <= 1, entry.key
        assert ("{place}" in words) == (entry.at in world.rules.place_kind_ids), entry.key
        assert not names & set(re.findall(r"\w+", words)), entry.key


def test_a_past_recedes_with_the_years_and_outlasts_other_memories(town_layout):
    world = town_of(town_layout, memory_slots=32)
    who = world.adults[:1]
    before = past_of(world, who[0])
    world.tick += 2 * world.rules.constants.days_per_year * clock.DAY
    for _ in range(50):
        memory.remember(world, who, memory.Kind.MOVED_IN, 9, place=0)
    after = past_of(world, who[0])
    assert {part: each.years_ago - 2 for part, each in after.items()} == {
        part: each.years_ago for part, each in before.items()
    }


def test_a_newcomer_has_a_past_from_elsewhere_unless_the_user_wrote_one(world):
    past = past_of(world, arrivals.welcome(world, 1)[0])
    assert past["move"].how_long_ago == "this year"
    assert "this town" not in past["childhood"].text
    MoveIn(people=(Newcomer(name="Ida", age=40), Newcomer(name="Max", age=42))).apply(world)
    hers, his = (past_of(world, world.population - back)["partner"] for back in (2, 1))
    assert (episode(world, hers), hers.place) == (episode(world, his), -1)
    MoveIn(people=(Newcomer(name="Eve", age=40, backstory="A pilot."),)).apply(world)
    assert not past_of(world, world.population - 1)


def test_studies_get_no_invented_past(town_layout):
    def pasts(world):
        return (world.memories.kind == memory.Kind.PAST).sum()

    quiet = town_of(town_layout, drama_percent=0)
    arrivals.welcome(quiet, 1)
    survey, workers = Roster(20, custom=[CustomField("party", ["left"] * 20)]), Roster(20)
    workers.works[:] = 1
    assert [pasts(quiet), pasts(town_of(town_layout, survey)), pasts(town_of(town_layout, workers))] == [
        0
    ] * 3
    assert quiet.ties.liking.min() == 0
    assert pasts(town_of(town_layout, Roster(20))) > 60


@pytest.mark.parametrize("residents", [1, 2, 5])
def test_the_smallest_towns_have_pasts(town_layout, residents):
    assert past_of(town_of(town_layout, residents), 0)


def test_a_past_that_is_not_in_the_catalogue_is_refused(world):
    assert state_checks.flaw(world) is None
    world.memories.subject[world.memories.kind == memory.Kind.PAST] = len(world.rules.pasts)
    assert state_checks.flaw(world) == "a memory is of something that does not exist"


def test_a_life_story_tells_the_past_in_years_and_once(tmp_path):
    with City.create(tmp_path / "town.city", residents=20) as city:
        story = "\n".join(life.blocks(city, city.resident(0)))
    assert len(re.findall(r"years ago: I grew up", story)) == story.count("I grew up") == 1
