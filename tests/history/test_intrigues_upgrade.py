"""The example world was stored with intrigues in play, and decisions that are no longer asked."""

import json
import shutil

import numpy as np
import pytest

from citysim_app import Scenario
from citysim_app.correction.repairs import Choice
from citysim_app.engine.city import City
from citysim_app.errors import CitySimError
from citysim_app.history import upgrading
from citysim_app.lab.export import people
from citysim_app.minds.prompts import templates
from citysim_app.minds.running import scope
from citysim_app.minds.tasks import deliberation
from citysim_app.world.decisions import questions
from citysim_app.world.lives import gossip, scenes
from citysim_app.world.residents import stories
from citysim_app.world.rules.rulebook import catalogues
from citysim_app.world.saving import catching_up, state_checks
from citysim_app.world.state import snapshot
from tests.helpers import remembered, skip, twin
from tests.history.released import copy_of
from tests.history.test_example_world import EXAMPLE

FORMER = {"crush", "debt", "secret", "romance", "dispute", "settlement"}


@pytest.fixture(scope="module")
def city():
    with City.open(EXAMPLE, read_only=True) as city:
        yield city


def minds(world, resident):
    table, found = world.concerns, []
    for slot in np.flatnonzero(table.kind[resident] >= 0):
        entry, what = world.rules.concerns[table.kind[resident, slot]], int(table.what[resident, slot])
        about = what if entry.about in ("", "dollars") else world.rules.details[what].key
        found.append((entry.key, int(table.other[resident, slot]), about))
    return found


def test_what_was_in_play_is_on_the_minds_of_both(city):
    world = city.world
    assert minds(world, 9) == [("feud", 77, "a game of cards")]
    assert minds(world, 77) == [("feud", 9, "a game of cards")]
    assert (minds(world, 20), minds(world, 39)) == ([("debt", 39, 400)], [("owed", 20, 400)])
    assert (minds(world, 10), minds(world, 36)) == ([("secret", 36, "won the lottery and told nobody")], [])
    assert (world.concerns.kind >= 0).sum() == 10
    assert minds(city.past(0), 8) == [("crush", 76, 0)]


def test_open_questions_of_former_kinds_go_and_a_waiting_suitor_keeps_his_hopes(city):
    world = city.past(300)
    assert not {questions.kind_of(world, kind).name for kind in world.questions.kind} & FORMER
    assert minds(world, 16) == [("crush", 3, 0)]


def test_a_secret_that_was_out_stings_when_it_gets_back(city):
    world, owner = twin(city.world), np.array([52])
    (story,) = np.flatnonzero(world.stories.stings == 52)
    stories.learn(world, owner, story, stories.CERTAIN)
    gossip.sting(world)
    assert minds(world, 52) == [("exposed", 7, "spent a year in prison")]


def test_memories_and_the_journal_keep_their_words_whatever_details_come_later(city, monkeypatch):
    later = catalogues() | {"details": catalogues()["details"][::-1]}
    monkeypatch.setattr(catching_up, "catalogues", lambda: later)
    wanted = {
        9: "Lars Cohen and I have fallen out over a game of cards.",
        10: "I was told in confidence that Tariq Okafor won the lottery and told nobody.",
        52: "I spent a year in prison, and I have told only Ella Sato.",
    }
    with City.open(EXAMPLE, read_only=True) as again:
        assert all(text in remembered(again.resident(who)) for who, text in wanted.items())
        assert {(row[1], row[3]) for row in people.experiences(again)} >= wanted.items()


def test_what_they_decided_can_be_read_but_not_decided_again(city, tmp_path):
    (asked,) = [each for each in city.why(8, count=60) if each.kind == "crush"]
    assert (asked.tick, asked.about, asked.choice) == (455, "Eric Hayes", "ask for a date")
    assert "She is single, has fallen for a neighbour, and has a chance to say so." in asked.situation
    assert {lesson.kind for lesson in city.lessons()} >= FORMER
    with City.open(shutil.copy(EXAMPLE, tmp_path)) as copy:
        with pytest.raises(CitySimError, match="today's have no crush decision"):
            Choice(8, asked).choose(copy, 1)
        assert len(copy.branches) == len(city.branches)


def test_the_town_lives_on_with_new_stories(city):
    world = skip(twin(city.world), 14 * 60)
    began = world.beats.concern[len(city.world.beats) :]
    assert len(set(began.tolist())) >= 3 and world.beats.met.any() and state_checks.flaw(world) is None


def test_only_a_world_that_began_as_a_scenario_has_no_drama(city, tmp_path):
    with City.open(copy_of("study", tmp_path), read_only=True) as study:
        assert [each.rules.constants.drama_percent for each in (study.past(0), study.world)] == [0, 0]
    assert city.world.rules.constants.drama_percent == 100


def test_a_recomputed_minute_numbers_its_decisions_as_the_journal_does(tmp_path):
    with City.open(copy_of("study", tmp_path), read_only=True) as study:
        assert (
            study.past(59).names.text.tolist()[: len(study.past(60).names)]
            == study.past(60).names.text.tolist()
        )


def test_a_detail_that_no_version_had_is_refused(city):
    point = city.archive.checkpoints(city.branch)[-1]
    state = city.archive.load(point)
    state["intrigues.text"] = snapshot.as_bytes(json.dumps(["forged"] * len(state["intrigues.kind"])))
    with pytest.raises(CitySimError, match="not a CitySim world"):
        upgrading.restore(state, point.rules_stamp)


def test_a_prompt_file_may_name_the_former_situations(city):
    frames = templates.load(
        '[decision.situations]\ncrush = ["{They} adores {beloved}."]\nsecret = ["{Owner} told."]'
    )
    assert (
        "adores a good friend"
        in deliberation.situation_job(city.world, frames, "crush", (5, 0, 2, 1), (0, 1), {}).prompt
    )


def test_lessons_still_count_under_the_same_prompts(tmp_path):
    with City.open(copy_of("study", tmp_path), read_only=True) as study:
        stamp = templates.load(study.prompts).decision_stamp
        assert study.lessons(f"tiny {stamp}")
        own = study.prompts + '[decision.situations]\nreply = ["Someone {asks}."]'
        assert templates.load(own).decision_stamp != stamp


def test_a_scenario_may_name_the_former_decisions_and_call_its_own_reply(tmp_path):
    (file := tmp_path / "offers.toml").write_text("""
        town_thinks = ["crush", "romance", "talk"]
        constants = { intrigues = 10, drama_percent = 400, intrigue_percent = 100 }
        [decisions.reply]
        at = "07:00"
        situation = ["{They} is offered two coins of ten."]
        options = ["take them", "refuse them"]
    """)
    with Scenario.load(file).create(tmp_path / "offers.city", residents=30) as city:
        world = twin(city.world)
    assert scope.of(world) == ["intention", "talk"]
    assert (
        "two coins"
        in deliberation.situation_job(world, templates.load(), "reply", (5, 0, 2), (0, 1), {}).prompt
    )
    skip(world, 14 * 60)
    towns = questions.kind_id(world, scenes.REPLY)
    assert any(towns in each.columns["kind"] for each in world.happenings if each.kind == "decision")
    assert towns != questions.kind_id(world, questions.named(world, "reply")) and not len(world.choices)
