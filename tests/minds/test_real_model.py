"""The town with the real `tiny` model."""

import contextlib
import sqlite3

import psutil
import pytest

from citysim_app.engine.city import City, verify
from citysim_app.engine.settings import Budget, Settings
from citysim_app.engine.thinking import Thinking, run
from citysim_app.world.commands import Configure
from citysim_app.world.views.story import Story
from tests.helpers import worker_id


def test_the_town_goes_on_when_the_model_is_killed_and_the_model_comes_back(city, tiny, budget):
    """First, since the shared model forgets the prefixes that it has read."""
    budget.practice = budget.thought = budget.talk = 0
    budget.decision = 4
    psutil.Process(worker_id(tiny.service)).kill()
    run(city, 20, tiny)
    assert city.tick == 20
    while not tiny.ready:
        tiny.service.retry_now()
        tiny.wait_for_model(1)
    run(city, 45, tiny, lambda: not city.info()["decisions"]["deliberate"])
    assert city.info()["decisions"]["deliberate"] > 0


def test_the_model_decides_thinks_and_teaches_instinct_and_replay_needs_no_model(city, tiny, budget):
    budget.decision, budget.talk, budget.practice, budget.thought = 20, 0, 1, 3
    # The commonest kinds are practised first, in time for the first choices. The rest would take a minute.
    run(city, 2, tiny)
    budget.practice = 0
    run(city, 30 - city.tick, tiny)
    at_thirty = city.state_hash
    run(city, 14, tiny)
    choices = city.info()["free_choices"]
    assert choices["deliberate"] >= 8
    assert (choices["instinct"] > 100, choices["habit"]) == (True, 0)
    assert len(set(city.world.thoughts.text)) >= 1
    assert city.agreement()["next_activity"].answers > 0
    reasons = [decision for number in range(100) for decision in city.why(number)]
    deliberate = next(decision for decision in reasons if decision.source == "deliberate")
    assert deliberate.prompt.endswith("he decides to")
    assert sum(option.share for option in deliberate.options) == pytest.approx(1)
    # A lot of decisions is handed out at this tick.
    city.rewind(30)
    assert city.state_hash == at_thirty

    # The same questions come up on the new branch, and get their answers from the cache.
    budget.thought = budget.talk = 0
    run(city, 10, tiny)
    city.close()
    assert verify(city.path).ok
    with contextlib.closing(sqlite3.connect(city.path)) as connection:
        assert connection.execute(
            "SELECT count(*) FROM model_calls WHERE branch = 2 AND seconds = 0"
        ).fetchone()[0]


def appraised(city, tiny, text):
    story = city.tell_news(text)
    while not city.world.stories.appraised[story]:
        tiny.attend_to_news(city)
        tiny.collect(city, wait_seconds=0.2)
    return Story(city.world, story)


def test_news_is_appraised_by_the_model(city, tiny):
    bad = appraised(city, tiny, "The library is filthy, cold and full of rats.")
    good = appraised(city, tiny, "Copper Kettle Cafe has delightful new cakes.")
    assert (bad.about, good.about) == ("the library", "Copper Kettle Cafe")
    assert bad.pull < good.pull


def test_an_interview_finds_a_memory_by_its_meaning_and_admits_ignorance(city, tiny):
    city.whisper(4, "My dog ran away.")
    before = city.state_hash
    assert tiny.interview(city, 4, "What happened to your puppy?").cites == (
        city.resident(4).memories[-1].id,
    )
    assert tiny.interview(city, 4, "Who won the election?").cites == ()
    assert city.state_hash == before


def test_with_always_deliberate_the_model_makes_every_free_choice(tmp_path, tiny, budget):
    budget.practice = budget.thought = budget.talk = 0
    with City.create(tmp_path / "study.city", residents=5) as study:
        study.do(Configure(always_deliberate=True))
        run(study, 150, tiny)
        choices = study.info()["free_choices"]
    assert choices["deliberate"] == sum(choices.values()) > 8


def test_a_rich_mind_invents_backstories_and_says_more(tmp_path, borrowed_models):
    budget = Budget(decision=0, thought=0, practice=0, talk=6, invention=20)
    with (
        City.create(tmp_path / "rich.city", residents=60, constants={"drama_percent": 0}) as city,
        Thinking("tiny", Settings(richness="rich", budget=budget)) as thinking,
    ):
        world = city.world
        city.do(Configure(talk_mode="agent"))
        run(city, 60, thinking, lambda: "backstory" not in world.fields.name or len(world.lines) < 2)
    assert "backstory" in city.world.fields.name
    assert len(city.world.lines) >= 2


def test_answers_from_before_a_rewind_are_dropped(city, tiny):
    run(city, 10)
    tiny.keep_busy(city, 0)
    tiny.think_now(city, 5)
    city.rewind(5)
    before = city.state_hash
    tiny.collect(city, wait_seconds=2)
    assert (tiny.working_for("decision"), tiny.working_for("thought"), city.state_hash) == (
        [],
        [],
        before,
    )
