import random
import shutil
import subprocess
import sys

import numpy as np
import pytest

from citysim_app.engine.city import City, verify
from citysim_app.engine.thinking import run
from citysim_app.errors import CitySimError
from citysim_app.history import retention
from citysim_app.lab.measures import activity_spans
from citysim_app.minds.learning.fitting import Lesson
from citysim_app.minds.running.work import ModelCall
from citysim_app.world.commands import Effect, Newcomer
from citysim_app.world.commands.model import Appraise, Think
from citysim_app.world.saving import version
from citysim_app.world.space import places
from citysim_app.world.state import snapshot
from tests.helpers import policy, pulling
from tests.history.tampering import tamper


def test_two_days_in_pieces_equal_two_days_in_one_go(tmp_path):
    with City.create(tmp_path / "whole.city", residents=25) as city:
        run(city, 2880)
    City.create(tmp_path / "pieces.city", residents=25).close()
    for minutes in (1, 58, 61, 1320, 777, 663):
        with City.open(tmp_path / "pieces.city") as piece:
            run(piece, minutes)
    assert (piece.tick, piece.state_hash) == (2880, city.state_hash)


@pytest.mark.parametrize("seed", range(3))
def test_every_tick_of_every_branch_comes_back_as_it_was(tmp_path, seed):
    dice, city = random.Random(seed), City.create(tmp_path / "w.city", residents=40, seed=seed)
    on_reaching, heads = {"main": [city.state_hash]}, {}
    for _ in range(55):
        hashes = on_reaching[city.branch.name]
        match dice.choice(
            ["run", "run", "run", "event", "think", "news", "appraise", "rewind", "switch", "reopen", "crash"]
        ):
            case "run":
                for _ in range(dice.randrange(70)):
                    city.step()
                    hashes.append(city.state_hash)
            case "event":
                city.start_event(dice.choice(["fire", "storm", "road_closure"]))
            case "think":
                city.do(Think(resident=0, text=f"Thought {dice.random()}"))
            case "news":
                earlier = dice.choice([None, *range(len(city.world.stories))])
                city.tell_news(f"News {dice.random()}", to=dice.choice([None, [1, 2]]), refutes=earlier)
            case "appraise":
                for story in np.flatnonzero(~city.world.stories.appraised).tolist():
                    when = dice.choice([None, city.tick + 200])
                    cafe, pull = places.find(city.world, "cafe"), dice.choice([-80, 80])
                    city.do(
                        Appraise(
                            story=story,
                            effects=[
                                pulling(pull, place=cafe),
                                *[Effect(kind="gather", place=cafe, tick=when)] * bool(when),
                            ],
                        )
                    )
            case "rewind":
                tick = dice.choice([dice.randint(0, city.tick), city.tick, city.branch.fork_tick])
                city.rewind(tick)
                assert city.state_hash == hashes[tick]
                on_reaching[city.branch.name] = hashes[: tick + 1]
            case "switch" if heads:
                city.switch_branch(name := dice.choice(sorted(heads)))
                assert city.state_hash == heads[name]
            case "reopen" | "crash" as how:
                before = city.state_hash
                city.flush()
                city.close(save=how == "reopen")
                city = City.open(city.path)
                assert city.state_hash == before
        heads[city.branch.name] = city.state_hash
    for name, hashes in on_reaching.items():
        city.switch_branch(name)
        for tick in dice.choices(range(len(hashes)), k=4):
            assert snapshot.state_hash(city.past(tick)) == hashes[tick]
        spans = activity_spans(city)
        assert (spans["end"] - spans["start"]).sum() == 40 * city.tick
    city.close()
    assert verify(city.path).problems == []


def test_the_journal_of_a_branch_leaves_out_the_future_it_left(city, tmp_path):
    run(city, 100)
    city.start_event("fire")
    run(city, 100)
    city.rewind(100)
    run(city, 100)
    with City.create(tmp_path / "quiet.city") as quiet:
        run(quiet, 200)
        assert city.state_hash == quiet.state_hash
        assert all(
            np.array_equal(values, activity_spans(city)[name])
            for name, values in activity_spans(quiet).items()
        )


def test_news_comes_back_with_its_branch_and_is_gone_before_it(city):
    run(city, 10)
    story = city.tell_news("Free cake at the café.")
    city.do(Appraise(story=story, effects=[pulling(80, place=places.find(city.world, "cafe"))]))
    run(city, 70)
    told = city.state_hash
    city.rewind(10)
    assert (len(city.world.stories), city.resident(0).knowledge) == (0, [])
    city.switch_branch("main")
    assert (city.state_hash, city.resident(0).knowledge[0].text) == (told, "Free cake at the café.")
    city.close()
    assert verify(city.path).problems == []


def test_old_ticks_and_save_states_come_back_after_thinning(tmp_path, monkeypatch):
    monkeypatch.setattr(retention, "_spacings", lambda population: {600: 360})
    monkeypatch.setattr(retention, "MODEL_CALLS_KEPT", 3)
    monkeypatch.setattr(retention, "LESSONS_KEPT", 2)
    with City.create(tmp_path / "w.city", residents=3) as city:
        run(city, 500)
        then = city.state_hash
        city.name_state("then")
        for number in range(5):
            city.take_in(ModelCall(0, "thought", None, "m", f"p{number}", "Q", "A", 1.0, None, {}), "m")
            city.take_in(Lesson("believe", (number,), (0, 1), (0, 0)), "ab"[number > 0])
        run(city, 940)
        kept = [point.tick for point in city.archive.checkpoints(city.branch)]
        assert kept == [0, 360, 500, 720, *range(840, 1441, 60)]
        assert [call.prefix for call in city.answers.calls()] == ["p2", "p3", "p4"]
        assert city.archive.database.value("SELECT count(*) FROM prefixes") == 3
        assert city.archive.database.rows("SELECT id FROM lessons") == [(1,), (4,), (5,)]
        assert snapshot.state_hash(city.past(500)) == then
        assert snapshot.state_hash(city.past(499)) != then
    assert verify(city.path).problems == []


def test_a_killed_process_keeps_what_was_autosaved(city):
    city.close()
    script = (
        "import os, sys; from citysim_app.engine.city import City; city = City.open(sys.argv[1])\n"
        "for _ in range(75): city.step()\n"
        "city.start_event('fire'); city.flush(); print(city.state_hash, flush=True); city.step(); os._exit(9)"
    )
    printed = subprocess.run([sys.executable, "-c", script, city.path], capture_output=True, text=True).stdout
    with City.open(city.path) as again:
        assert (again.tick, again.state_hash) == (75, printed.strip())
    assert [path.name for path in city.path.parent.glob("town*")] == ["town.city"]


def test_a_full_disk_loses_nothing_once_there_is_room(city):
    database = city.archive.database
    database.rows(f"PRAGMA max_page_count = {database.value('PRAGMA page_count')}")
    with pytest.raises(CitySimError, match="disk is full"):
        run(city, 300)
    database.rows("PRAGMA max_page_count = 1000000")
    city.close()
    with City.open(city.path) as again:
        assert (again.tick, again.state_hash) == (city.tick, city.state_hash)
    assert verify(city.path).ok


def test_a_second_writer_is_refused_and_a_reader_is_not(city):
    with pytest.raises(CitySimError, match="open in another CitySim"):
        City.open(city.path)
    with City.open(city.path, read_only=True) as reader:
        assert reader.state_hash == city.state_hash
        with pytest.raises(CitySimError, match="read-only"):
            reader.step()


@pytest.fixture(scope="module")
def after_a_fire(tmp_path_factory):
    with City.create(tmp_path_factory.mktemp("fire") / "w.city") as city:
        run(city, 30)
        city.start_event("fire")
        run(city, 100)
    return city.path


@pytest.mark.parametrize(
    ("statement", "complaint"),
    [
        ("UPDATE commands SET body = replace(body, 'fire', 'storm')", "gives another state"),
        ("DELETE FROM commands", "gives another state"),
        ("UPDATE commands SET body = '{'", "cannot be read"),
        ("UPDATE checkpoints SET state_hash = 'x' WHERE tick = 60", "does not match its hash"),
        ("UPDATE checkpoints SET content = substr(content, 1, 99) WHERE tick = 60", "damaged"),
        ("UPDATE journal SET content = x'00'", "journal"),
    ],
)
def test_verify_finds_tampering(after_a_fire, tmp_path, statement, complaint):
    tamper(path := shutil.copy(after_a_fire, tmp_path / "w.city"), statement)
    assert complaint in " ".join(verify(path).problems)


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE branches SET head_tick = 'soon'",
        "UPDATE branches SET parent = 1",
        "UPDATE branches SET head_tick = 2000000000",
        "UPDATE checkpoints SET applied = 'x'",
        "UPDATE checkpoints SET base = id",
        "UPDATE checkpoints SET base = 0",
        "DELETE FROM facts",
        "DELETE FROM checkpoints",
        "DROP TABLE commands",
    ],
)
def test_a_damaged_file_is_called_damaged(city, statement):
    city.close()
    tamper(city.path, statement)
    with pytest.raises(CitySimError, match="damaged"):
        City.open(city.path)


def test_foreign_truncated_and_newer_files_are_refused_unharmed(city, tmp_path):
    city.close()
    whole = city.path.read_bytes()
    tamper(city.path, "PRAGMA user_version = 99")
    tamper(tmp_path / "other.db", "CREATE TABLE notes (text)")
    for content, complaint in (
        (city.path.read_bytes(), "Update CitySim"),
        ((tmp_path / "other.db").read_bytes(), "not a CitySim world"),
        (b"", "not a CitySim world"),
        (whole[: len(whole) // 2], "damaged"),
    ):
        city.path.write_bytes(content)
        with pytest.raises(CitySimError, match=complaint):
            City.open(city.path)
        assert city.path.read_bytes() == content


def test_a_world_from_other_rules_opens_goes_on_and_says_what_was_recomputed(city, monkeypatch):
    run(city, 130)
    city.close()
    monkeypatch.setattr(version, "stamp", lambda: version.RULES_VERSION + 1)
    with City.open(city.path) as later:
        assert later.state_hash == city.state_hash
        run(later, 100)
        assert later.past(150).tick == 150
        later.rewind(70)
        assert "10 minutes since its checkpoint at tick 60 were recomputed" in later.arrival_note
        later.rewind(60)
        assert later.arrival_note == ""
    verdict = verify(city.path)
    assert (verdict.problems, verdict.ticks_replayed) == ([], 100)
    assert "other rules up to tick 130" in verdict.notes[0]


def test_a_long_command_is_stored_small_and_replays(village):
    village.do(fitted := policy(village.world, "next_activity"))
    run(village, 2)
    assert village.commands() == {0: [fitted]}
    stored = village.archive.database.value("SELECT length(body) FROM commands")
    assert stored < len(fitted.model_dump_json()) / 2
    assert verify(village.path).problems == []


def test_a_city_keeps_a_day_of_checkpoints_and_can_still_be_rewound_further(tmp_path, monkeypatch):
    monkeypatch.setattr(retention, "SMALL_TOWN", 5)
    with City.create(tmp_path / "w.city", residents=8) as city:
        run(city, 100)
        early = city.state_hash
        run(city, 29 * 60 - city.tick)
        hours = [point.tick // 60 for point in city.archive.checkpoints(city.branch)]
        assert hours == [0, 5, 10, 14, 24, 29]
        city.rewind(100)
        assert city.state_hash == early


@pytest.mark.parametrize("as_a_city", [False, True])
def test_days_build_on_each_other_across_sessions_until_a_whole_state_is_due(
    tmp_path, monkeypatch, request, as_a_city
):
    monkeypatch.setattr(retention, "days_between_whole_states", lambda population: 3)
    monkeypatch.setattr(retention, "begins_a_day", lambda tick, applied: tick % 120 == 0 and not applied)
    if as_a_city:
        request.getfixturevalue("small_blocks")
    City.create(path := tmp_path / "w.city", residents=30).close()
    for minutes in (120, 70, 170, 130):
        with City.open(path) as city:
            run(city, minutes)
            city.move_in([Newcomer(name="Ada", age=30)])
    with City.open(path, read_only=True) as city:
        points = city.archive.checkpoints(city.branch)
    ticks = {None: None} | {point.id: point.tick for point in points}
    bases = {point.tick: ticks[point.base] for point in points}
    assert bases == {
        0: None,
        60: 0,
        120: 0,
        180: 120,
        240: 120,
        300: 240,
        360: None,
        420: 360,
        480: 360,
        490: 480,
    }
    assert verify(path).problems == []
