"""What runs in other processes. No test starts Ray: benchmarks/studies/cluster.py does."""

import importlib.util
import os
import socket
import subprocess
import sys
from concurrent.futures import Future
from pathlib import Path

import pytest

from benchmarks.studies import sealed_ray
from citysim_app import CitySimError
from citysim_app.engine.replicas import Forwarded, Replica
from citysim_app.lab import pool
from citysim_app.lab.experiment import plan, single_run
from citysim_app.lab.experiment.spec import ExperimentFile
from tests.lab.experiment.samples import GIFT
from tests.llm.mock_server import serving

SCRIPT = """
from citysim_app import Scenario

def script(stage):
    stage.measure("luck", stage.random("luck").random())

scenario = Scenario('name = "lucky"', script=script)
"""


def first_order(text, model):
    Path("e.toml").write_text(text)
    return next(iter(plan.make(ExperimentFile.load("e.toml"), model, 1, print).orders.values()))


def test_a_dead_process_costs_only_its_own_piece(tmp_path):
    mark, losses = tmp_path / "died", []
    dies_once = (
        f"(p := __import__('pathlib').Path({str(mark)!r})).exists() or (p.touch(), __import__('os')._exit(1))"
    )
    results = pool.spread(eval, ["1 + 1", dies_once, "3"], 1, on_loss=losses.append)
    assert (dict(results), losses) == ({0: 2, 1: True, 2: 3}, [1])
    with pytest.raises(CitySimError, match="died 3 times"):
        list(pool.spread(os._exit, [1]))


def test_a_run_that_is_sent_away_needs_no_files_and_ends_the_same(in_this_process, tmp_path):
    Path("lucky.py").write_text(SCRIPT)
    order = first_order('scenario = "lucky.py"' + GIFT, "none")
    here, world = single_run.perform(order, print), single_run.starting_world(order, tmp_path)
    for name in ("lucky.py", "e.toml"):
        Path(name).unlink()
    there = single_run.perform(order, print, world=world)
    assert len(there.outcome.readings["luck"].series) == 7
    assert there.outcome.model_dump_json(exclude={"seconds"}) == here.outcome.model_dump_json(
        exclude={"seconds"}
    )


def test_a_replica_with_other_weights_stops_the_run(in_this_process):
    replica = Replica("tiny", "0" * 64, threads=1)

    def send(job, priority):
        (reply := Future()).set_result(replica.answer(job, priority))
        return reply

    with pytest.raises(single_run.ModelFailedError, match="has other weights"):
        single_run.perform(first_order(GIFT, "tiny"), print, service=Forwarded(send))


@pytest.mark.parametrize("address", ["local", "auto", "", "host:0", "ray://host:10001"])
def test_only_an_address_can_name_a_cluster(complaint, address):
    assert "is not the address of a Ray cluster" in complaint(GIFT, ray=address)


@pytest.mark.skipif(not importlib.util.find_spec("ray"), reason="Ray is not installed")
def test_a_cluster_that_is_not_there_is_refused_before_ray_is_imported(complaint):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert "Start the cluster first" in complaint(GIFT, ray=f"127.0.0.1:{deaf.getsockname()[1]}")
    assert "ray" not in sys.modules


def test_no_node_is_started_where_there_is_a_network(monkeypatch, tmp_path):
    monkeypatch.setattr(socket, "if_nameindex", lambda: [(1, "lo"), (2, "eth0")])
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: pytest.fail("a node was started"))
    with pytest.raises(RuntimeError, match="eth0"):
        sealed_ray.start_node(sealed_ray.HEAD, tmp_path)


def test_the_clusters_namespace_has_only_loopback():
    if reason := sealed_ray.why_not():
        pytest.skip(reason)
    command = sealed_ray.sealed(sys.executable, "-c", "import socket; print(socket.if_nameindex())")
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout == "[(1, 'lo')]\n"


def test_a_voice_is_part_of_a_run_and_only_when_it_is_named(in_this_process, complaint):
    Path("e.toml").write_text(GIFT)
    with serving() as server:
        model, file = f"{server.url}#first", ExperimentFile.load("e.toml")
        alone, same, voiced = (
            next(iter(plan.make(file, model, 1, print, voice).orders.values()))
            for voice in (None, model, f"{server.url}#second")
        )
    assert (alone.voice, same.voice, voiced.voice) == (None, None, f"{server.url}#second")
    assert alone.key == same.key != voiced.key
    assert "Leave out --voice" in complaint(GIFT, voice="large", ray=server.url.split("/")[2])
