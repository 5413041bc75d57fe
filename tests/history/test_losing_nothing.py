"""Crashes, full disks and folders that cannot be written to."""

import contextlib
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

import pytest

from citysim_app.engine.city import City, verify
from citysim_app.engine.thinking import run
from citysim_app.errors import CitySimError
from citysim_app.history import autosave, packing
from citysim_app.history.database import Database
from citysim_app.minds.running.work import ModelCall

resource = pytest.importorskip("resource", reason="these need Unix's limits, users and signals")
NOBODY = 65534


def until(condition):
    gives_up = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < gives_up
        time.sleep(0.01)


def stored_hash(path):
    with City.open(path, read_only=True) as reader:
        return reader.state_hash


def names_beside(path):
    return sorted(other.name for other in path.parent.iterdir())


@contextlib.contextmanager
def no_file_beyond(size):
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


@contextlib.contextmanager
def not_as_root():
    """Root may write anywhere."""
    if is_root := os.getuid() == 0:
        os.setresuid(NOBODY, NOBODY, 0)
    try:
        yield
    finally:
        if is_root:
            os.setresuid(0, 0, 0)


def test_changes_reach_the_file_while_the_program_does_nothing(sample, monkeypatch):
    monkeypatch.setattr(autosave, "DELAY_SECONDS", 0.01)
    with City.open(sample) as city:
        for change in (city.step, lambda: city.tell_news("Still here.")):
            change()
            until(lambda: stored_hash(sample) == city.state_hash)


def test_the_clock_goes_on_during_a_write_and_waits_once_too_much_is_at_risk(sample, monkeypatch):
    monkeypatch.setattr(autosave, "DELAY_SECONDS", 0)
    monkeypatch.setattr(autosave, "MOST_UNSAVED_SECONDS", 600)
    write, begun, disk_wakes = Database.write, threading.Event(), threading.Event()
    monkeypatch.setattr(Database, "write", lambda *given: (begun.set(), disk_wakes.wait(60), write(*given)))
    with City.open(sample) as city:
        before = city.state_hash
        city.step()
        assert begun.wait(60)
        for _ in range(60):
            city.step()
        assert (stored_hash(sample), len(city.branches), len(city.save_states)) == (before, 2, 1)
        monkeypatch.setattr(autosave, "MOST_UNSAVED_SECONDS", 0)
        threading.Timer(0.05, disk_wakes.set).start()
        city.step()
        assert city.archive.current_branch().head_tick >= city.tick - 1
    assert verify(sample).problems == []


def test_the_log_is_stored_while_a_checkpoint_is_still_being_packed(sample, monkeypatch):
    monkeypatch.setattr(autosave, "DELAY_SECONDS", 0.01)
    monkeypatch.setattr(autosave, "MOST_UNSAVED_SECONDS", 600)
    finish, may_finish = packing.Packer._finish, threading.Event()
    with City.open(sample) as city:
        run(city, 119 - city.tick)
        monkeypatch.setattr(
            packing.Packer,
            "_finish",
            lambda packer, *rest: (packer.base and may_finish.wait(60), finish(packer, *rest))[1],
        )
        city.step()
        city.step()
        until(lambda: stored_hash(sample) == city.state_hash)
        assert city.archive.checkpoints(city.branch)[-1].tick == 119
        may_finish.set()
        until(lambda: city.archive.checkpoints(city.branch)[-1].tick == 120)
    assert verify(sample).problems == []


def test_the_journal_is_the_same_however_often_it_is_stored(sample):
    copy, found = shutil.copyfile(sample, sample.with_name("copy.city")), []
    for path, often in ((sample, True), (copy, False)):
        with City.open(path) as city:
            while city.tick < 120:
                city.step()
                if often:
                    city.flush()
            city.save()
            found.append(city.archive.database.rows("SELECT kind, content FROM journal ORDER BY id"))
    assert found[0] == found[1]


def test_only_a_world_that_was_not_closed_says_so(sample):
    with City.open(sample) as city:
        assert not city.recovered
        run(city, 5)
        city.save_copy(sample.with_name("copy.city"))
        crashed = shutil.copyfile(sample, sample.with_name("crashed.city"))
    for path, recovered in (
        (sample, False),
        (sample.with_name("copy.city"), False),
        (crashed, True),
        (crashed, False),
    ):
        with City.open(path) as city:
            assert (city.recovered, city.tick) == (recovered, 70)


def test_killed_worlds_open_and_verify(tmp_path):
    """`python -m benchmarks crashes` kills 200. A process of its own, since this one has threads."""
    script = (
        "import sys; from pathlib import Path; from benchmarks.saving import crashes\n"
        "outcomes = crashes.kill_some(crashes.make_template(Path(sys.argv[1]), 12), 'busy', range(6))\n"
        "print([outcome.problems for outcome in outcomes])"
    )
    printed = subprocess.run([sys.executable, "-c", script, tmp_path], capture_output=True, text=True)
    assert printed.stdout.strip() == str([[]] * 6), printed.stderr


def test_a_world_has_its_name_only_once_it_is_whole(sample, monkeypatch):
    publish, new, seen = Database.publish, sample.with_name("new.city"), []
    monkeypatch.setattr(Database, "publish", lambda draft: (seen.append(new.exists()), publish(draft)))
    with City.open(sample) as city:
        for make in (lambda: City.create(new, residents=3).close(), lambda: city.save_copy(new)):
            for ending in (".citysim-draft", ".citysim-draft-journal", ".lock", "-journal"):
                sample.with_name(f"new.city{ending}").write_bytes(b"left by a killed program" * 100)
            make()
            assert names_beside(new) == ["new.city", "sample.city", "sample.city.lock"]
            assert verify(new).ok
            new.unlink()
    assert seen == [False, False]


def test_a_full_disk_stops_the_clock_harms_nothing_and_loses_nothing(sample, monkeypatch):
    monkeypatch.setattr(autosave, "DELAY_SECONDS", 0.01)
    with City.open(sample) as city:
        run(city, 5)
        stored, new = city.state_hash, sample.with_name("new.city")
        city.archive.database.shrink()
        with no_file_beyond(sample.stat().st_size):
            city.take_in(ModelCall(0, "thought", None, "m", "", "Long. " * 9000, "A", 1.0, None, {}), "m")
            city.tell_news("Not yet stored.")
            until(lambda: city.saving_trouble)
            for attempt in (
                city.step,
                city.save,
                city.close,
                lambda: city.rewind(5),
                lambda: city.name_state("x"),
            ):
                with pytest.raises(CitySimError, match="disk has space"):
                    attempt()
            assert (stored_hash(sample), city.tick, len(city.branches)) == (stored, 70, 2)
        city.step()
        assert city.saving_trouble is None
        city.save()
        with no_file_beyond(100_000):
            for attempt in (lambda: city.save_copy(new), lambda: City.create(new, residents=3)):
                with pytest.raises(CitySimError, match=r"new\.city.*disk has space"):
                    attempt()
    assert (stored_hash(sample), verify(sample).problems) == (city.state_hash, [])
    assert names_beside(sample) == ["sample.city"]


@pytest.mark.parametrize(("folder_mode", "file_mode"), [(0o555, 0o666), (0o777, 0o444), (0o555, 0o444)])
def test_what_cannot_be_written_to_can_still_be_read(sample, folder_mode, file_mode):
    with tempfile.TemporaryDirectory() as folder:
        path, expected = shutil.copyfile(sample, Path(folder, "w.city")), stored_hash(sample)
        path.chmod(file_mode)
        path.parent.chmod(folder_mode)
        with not_as_root():
            with pytest.raises(CitySimError, match="you can write to"):
                City.open(path)
            if folder_mode == 0o555:
                with pytest.raises(CitySimError, match="you can write to"):
                    City.create(path.with_name("new.city"))
            assert stored_hash(path) == expected
        assert (path.read_bytes(), names_beside(path)) == (sample.read_bytes(), ["w.city"])


def test_a_second_writer_is_refused_under_any_name(sample):
    (link := sample.with_name("link.city")).symlink_to(sample)
    (twin := sample.with_name("twin.city")).hardlink_to(sample)
    with City.open(sample) as first, contextlib.ExitStack() as closing:
        for path in (sample, link, sample):
            with pytest.raises(CitySimError, match="open in another CitySim"):
                City.open(path)
        # No lock beside one name can cover another, so here it is the write that is refused.
        second = City.open(twin)
        closing.callback(second.close, save=False)
        run(first, 3)
        with pytest.raises(CitySimError, match="Another program has changed"):
            run(second, 9)
    assert stored_hash(sample) == first.state_hash
