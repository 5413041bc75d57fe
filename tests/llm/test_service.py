"""The queue and the processes, with real children running the miniature model."""

import concurrent.futures
import os
import signal
import subprocess
import sys
import threading
from dataclasses import replace
from pathlib import Path

import numpy as np
import psutil
import pytest

import citysim_app
from citysim_app.llm import ModelError, ModelState, ScoreJob, WriteJob
from tests.helpers import worker_id

SCORE = ScoreJob("Ana lives here.", " She will", (" stay", " go"), " One will")
WRITE = WriteJob("", "Ana says", 4, (), 0.8, 1)
PATIENCE = 60


@pytest.fixture
def downloading(hub, stored, start_service, wait_for):
    """A service held in mid-download until `hub.released` is set."""
    hub.bytes_per_connection, hub.stalls = 50_000, True
    service = start_service(queue_limit=4)
    wait_for(lambda: any(part.stat().st_size for part in stored.folder.glob("*/model.safetensors")))
    wait_for(lambda: service.status.state is ModelState.DOWNLOADING)
    return service


def is_running(process_id):
    try:
        return psutil.Process(process_id).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_jobs_wait_for_the_download_and_run_by_priority_then_in_turn(hub, downloading):
    order = []
    futures = {name: downloading.submit(WRITE, int(name[0])) for name in ("2a", "1a", "2b", "3", "1b", "9")}
    for name, future in futures.items():
        future.add_done_callback(lambda done, name=name: done.cancelled() or order.append(name))
    assert [name for name, future in futures.items() if future.cancelled()] == ["3", "9"]
    assert (downloading.status.state, downloading.status.queued) == (ModelState.DOWNLOADING, 4)
    hub.released.set()
    assert not concurrent.futures.wait(futures.values(), PATIENCE).not_done
    downloading.submit(WRITE, 5).result(PATIENCE)
    assert order == ["1a", "1b", "2a", "2b"]


def test_a_cancelled_job_frees_its_place(downloading):
    futures = [downloading.submit(WRITE, 1) for _ in range(4)]
    assert futures[0].cancel()
    assert not downloading.submit(WRITE, 9).cancelled()
    assert concurrent.futures.wait(futures[:1], 0).done


def test_closing_in_mid_download_fails_jobs_and_keeps_the_bytes(hub, downloading, start_service, wait_for):
    process_id, future = worker_id(downloading), downloading.submit(WRITE, 1)
    downloading.close()
    assert isinstance(future.exception(PATIENCE), ModelError)
    assert isinstance(downloading.submit(WRITE, 1).exception(0), ModelError)
    assert not is_running(process_id)
    hub.stalls, hub.bytes_per_connection = False, None
    assert start_service().wait_until_settled(PATIENCE).state is ModelState.READY
    assert hub.offsets_of("model.safetensors")[1] > 0


def test_two_copies_fetch_once(hub, downloading, start_service, wait_for):
    second = start_service()
    wait_for(lambda: "Another CitySim" in second.status.message)
    hub.released.set()
    assert second.wait_until_settled(PATIENCE).state is ModelState.READY
    assert hub.offsets_of("model.safetensors").count(0) == 1


def test_an_urgent_job_overtakes_a_running_one(start_service, mini_gguf, wait_for):
    service = start_service(mini_gguf)
    service.wait_until_settled(PATIENCE)
    child = psutil.Process(worker_id(service))
    child.suspend()
    slow = service.submit(replace(SCORE, prompt="slow " * 100), 5)
    wait_for(slow.running)
    slow_was_done = []
    service.submit(WRITE, 0).add_done_callback(lambda _: slow_was_done.append(slow.done()))
    child.resume()
    assert len(slow.result(PATIENCE).with_situation) == 2
    assert slow_was_done == [False]


def test_waiting_writers_run_as_one_batch_that_an_urgent_job_overtakes(hub, downloading, wait_for):
    long = replace(WRITE, max_tokens=300, temperature=0)
    brief, score, bad, slow = (
        downloading.submit(job, 5) for job in (WRITE, SCORE, replace(WRITE, seed=object()), long)
    )
    seen = []

    def interrupt(_):
        seen.append((slow.running(), score.running()))
        downloading.submit(SCORE, 0).add_done_callback(lambda _: seen.append(slow.done()))

    brief.add_done_callback(interrupt)
    hub.released.set()
    assert score.result(PATIENCE) and slow.done()
    assert isinstance(bad.exception(0), ModelError)
    assert seen == [(True, False), False]


def test_a_bad_job_fails_alone_and_nothing_reaches_the_terminal(start_service, mini_gguf, capfd):
    service = start_service(mini_gguf)
    service.wait_until_settled(PATIENCE)
    process_id = worker_id(service)
    for changes in (
        {"prompt": "a" * 5000},
        {"prompt": None},
        {"seed": object()},
        {"stop": (1,)},
        {"seed": 0.5},
    ):
        assert isinstance(service.submit(replace(WRITE, **changes), 1).exception(PATIENCE), ModelError)
    assert service.submit(replace(WRITE, prompt="\ud800\0☕", seed=np.int64(-1)), 1).result(PATIENCE).tokens
    assert worker_id(service) == process_id
    assert capfd.readouterr() == ("", "")


def test_callbacks_may_use_the_service(start_service, mini_gguf):
    service = start_service(mini_gguf)
    closed = threading.Event()

    def close(_):
        service.close()
        closed.set()

    service.submit(WRITE, 1).add_done_callback(lambda _: service.submit(SCORE, 1).add_done_callback(close))
    assert closed.wait(PATIENCE)


@pytest.mark.skipif(sys.platform == "win32", reason="process groups and nice values are POSIX")
@pytest.mark.parametrize("ending", [signal.SIGINT, getattr(signal, "SIGKILL", None)])
def test_the_child_yields_to_its_parent_and_ends_quietly_with_it(mini_gguf, wait_for, ending):
    code = (
        "import os, signal, sys, time; from citysim_app.llm import *\n"
        "signal.signal(signal.SIGINT, lambda *_: sys.exit())\n"
        "service = ModelService(resolve_model(sys.argv[1]), threads=1); service.wait_until_settled()\n"
        "print(service._child._process.pid, flush=True)\n"
        # A signal that comes just before a sleep, or to another thread, is handled only after that sleep.
        "for _ in range(1200): time.sleep(0.05)"
    )
    with subprocess.Popen(
        [sys.executable, "-c", code, mini_gguf],
        cwd=Path(citysim_app.__file__).parents[1],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        process_group=0,
    ) as parent:
        child_id = int(parent.stdout.readline())
        niceness = psutil.Process(child_id).nice()
        os.killpg(parent.pid, ending)
        assert parent.communicate(timeout=PATIENCE) == (b"", b"")
    assert niceness > min(psutil.Process().nice(), 18)
    wait_for(lambda: not is_running(child_id))
