"""The town with the real `tiny` model."""

import contextlib
import sqlite3

import psutil
import pytest

from citysim_app.engine.city import verify
from citysim_app.engine.settings import Settings
from citysim_app.engine.thinking import Thinking, run


@pytest.fixture(scope="module")
def thinking():
    with Thinking("tiny", Settings()) as thinking:
        thinking.wait_for_model(900)
        assert thinking.ready, thinking.status.message
        yield thinking


def test_the_model_decides_and_thinks_and_replay_needs_no_model(city, thinking):
    hashes = {}
    run(city, 90, thinking, lambda: bool(hashes.setdefault(city.tick, city.state_hash)))
    assert city.info()["decisions"]["deliberate"] >= 8
    thoughts = [thought.text for number in range(100) for thought in city.resident(number).thoughts]
    assert len(set(thoughts)) >= 3
    city.rewind(47)
    assert city.state_hash == hashes[47]
    city.close()
    assert verify(city.path).ok
    with contextlib.closing(sqlite3.connect(city.path)) as connection:
        assert connection.execute("SELECT count(*) FROM model_calls WHERE used").fetchone()[0] >= 15


def test_answers_from_before_a_rewind_are_dropped(city, thinking):
    run(city, 10)
    thinking.keep_busy(city, 0)
    thinking.think_now(city, 5)
    city.rewind(5)
    before = city.state_hash
    thinking.collect(city, wait_seconds=2)
    assert (thinking.deciding_for, thinking.writing_for, city.state_hash) == ([], [], before)


def test_the_town_goes_on_when_the_model_is_killed_and_the_model_comes_back(city, thinking):
    psutil.Process(thinking.service.process_id).kill()
    run(city, 20, thinking)
    assert city.tick == 20
    while not thinking.ready:
        thinking.service.retry_now()
        thinking.wait_for_model(1)
    run(city, 45, thinking)
    assert city.info()["decisions"]["deliberate"] > 0
