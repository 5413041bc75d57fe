"""Runs on a Ray cluster that the user has started. Only this module imports Ray, and only to connect."""

import contextlib
import importlib.util
import logging
import math
import os
import re
import socket
from collections import Counter, deque
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from citysim_app.engine import provenance
from citysim_app.engine.model_watch import ModelFailedError
from citysim_app.engine.replicas import Forwarded, Replica
from citysim_app.errors import CitySimError
from citysim_app.lab.experiment.order import Order
from citysim_app.lab.experiment.outcome import Result
from citysim_app.lab.experiment.progress import Progress, Step
from citysim_app.lab.experiment.single_run import perform, starting_world
from citysim_app.lab.pool import ATTEMPTS

CONNECT_SECONDS, POLL_SECONDS = 5, 0.5
CORES_OF_A_REPLICA = 4
# Jobs wait in the replica's own queue, where they are batched, and each holds a thread meanwhile.
CALLS_AT_ONCE = 128
_ADDRESS = re.compile(r"(?P<host>[\w.-]+|\[[0-9a-fA-F:]+\]):(?P<port>[0-9]{1,5})", re.ASCII)


def check_address(address: str) -> None:
    """Ray takes some words, such as `local`, as a request to start a cluster."""
    parts = _ADDRESS.fullmatch(address)
    if parts is None or not 0 < int(parts["port"]) < 2**16:
        raise CitySimError(
            f"{address!r} is not the address of a Ray cluster. Start one with `ray start`, and give the "
            "HOST:PORT that it prints."
        )
    if importlib.util.find_spec("ray") is None:
        raise CitySimError(
            "--ray needs Ray, which is not installed. `python3 run.py experiment ... --ray ADDRESS` installs "
            'it, as does `pip install ".[ray]"` in CitySim\'s folder.'
        )
    try:
        socket.create_connection((parts["host"].strip("[]"), int(parts["port"])), CONNECT_SECONDS).close()
    except (OSError, UnicodeError) as error:
        raise CitySimError(
            f"Nothing answers at {address} ({error}). Start the cluster first, or leave out --ray."
        ) from error


class _Board:
    """How far each run has come."""

    def __init__(self) -> None:
        self._steps: dict[int, Step] = {}

    def note(self, index: int, step: Step) -> None:
        self._steps[index] = step

    def take(self) -> dict[int, Step]:
        steps, self._steps = self._steps, {}
        return steps


@dataclass(frozen=True)
class _Refusal:
    message: str
    worth_retrying: bool = False


def _run_there(
    order: Order, world: bytes, index: int, board: Any, replicas: list[tuple[str, Any]]
) -> Result | _Refusal:
    import ray

    if provenance.code_digest() != order.code:
        return _Refusal(f"{socket.gethostname()} has another version of CitySim. Install this one there.")
    service = None
    if replicas:
        here = ray.get_runtime_context().get_node_id()
        near = [replica for node, replica in replicas if node == here] or [pair[1] for pair in replicas]
        replica = near[index % len(near)]
        service = Forwarded(lambda job, priority: replica.answer.remote(job, priority).future())
    try:
        return perform(order, lambda step: board.note.remote(index, step), world=world, service=service)
    except CitySimError as error:
        return _Refusal(str(error), isinstance(error, ModelFailedError))


class _Cluster:
    def __init__(self, address: str) -> None:
        # Read when Ray is imported.
        os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
        import ray

        self._ray, self.errors = ray, (ray.exceptions.RayError, ConnectionError)
        try:
            ray.init(address=address, logging_level=logging.ERROR, log_to_driver=False)
        except (OSError, RuntimeError, ValueError, ray.exceptions.RayError) as error:
            raise CitySimError(
                f"Cannot join the Ray cluster at {address}: {error} Run this on one of its nodes, with the "
                "same versions of Python and Ray."
            ) from error
        if not self._cores_by_node():
            ray.shutdown()
            raise CitySimError(f"The cluster at {address} has no processors. Add a node with `ray start`.")

    def close(self) -> None:
        """Its tasks and actors end with the connection; the cluster goes on."""
        self._ray.shutdown()

    def _cores_by_node(self) -> dict[str, int]:
        alive = [node for node in self._ray.nodes() if node["Alive"]]
        return {node["NodeID"]: cores for node in alive if (cores := int(node["Resources"].get("CPU", 0)))}

    def _actor(self, kind: type, node: str, **options: object) -> Any:
        """It reserves no core: a run holds one, and waits while its replica uses it."""
        from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

        there = NodeAffinitySchedulingStrategy(node, soft=True)
        lasting = {"max_restarts": -1, "max_task_retries": ATTEMPTS}
        # Ray puts an actor that asks for nothing at all on a random node.
        remote = self._ray.remote(num_cpus=0, memory=2**20, scheduling_strategy=there, **lasting, **options)
        return remote(kind)

    @contextlib.contextmanager
    def _replicas(self, order: Order, runs: int) -> Iterator[list[tuple[str, Any]]]:
        """On every node, one for every few cores. A server needs none."""
        places = sorted(
            (number, node, min(cores, CORES_OF_A_REPLICA))
            for node, cores in self._cores_by_node().items()
            for number in range(math.ceil(cores / CORES_OF_A_REPLICA))
        )
        replicas = []
        for _, node, cores in places[: runs if order.weights else 0]:
            actor = self._actor(Replica, node, max_concurrency=CALLS_AT_ONCE)
            replicas.append((node, actor.remote(order.model, order.weights, cores)))
        yield replicas
        for _, replica in replicas:
            self._ray.kill(replica)

    def spread(
        self, orders: list[Order], workers: int | None, scratch: Path, progress: Progress
    ) -> Iterator[tuple[Order, Result]]:
        """For orders that all have the same model."""
        ray = self._ray
        board = self._actor(_Board, ray.get_runtime_context().get_node_id()).remote()
        # Retried here and not by Ray, so that the user hears of it.
        task = ray.remote(num_cpus=1, max_retries=0, scheduling_strategy="SPREAD")(_run_there)
        waiting, losses, running = deque(range(len(orders))), Counter[int](), dict[Any, int]()
        with self._replicas(orders[0], len(orders)) as replicas:
            while waiting or running:
                # One more than fit, so that no core waits for a world to be made.
                room = workers or sum(self._cores_by_node().values()) + 1
                if waiting and len(running) < room:
                    order = orders[index := waiting.popleft()]
                    reference = task.remote(order, starting_world(order, scratch), index, board, replicas)
                    running[reference] = index
                has_room = waiting and len(running) < room
                ready, _ = ray.wait(list(running), timeout=0 if has_room else POLL_SECONDS)
                with contextlib.suppress(ray.exceptions.RayError):
                    for index, step in ray.get(board.take.remote(), timeout=CONNECT_SECONDS).items():
                        if index in running.values():
                            progress.advance(orders[index].key, step)
                for reference in ready:
                    index, result = running.pop(reference), self._collect(reference)
                    if isinstance(result, Result):
                        yield orders[index], result
                        continue
                    losses[index] += 1
                    if not result.worth_retrying or losses[index] == ATTEMPTS:
                        raise CitySimError(result.message)
                    waiting.appendleft(index)
                    progress.lose(orders[index].key)

    def _collect(self, reference: Any) -> Result | _Refusal:
        errors = self._ray.exceptions
        try:
            return self._ray.get(reference)
        except errors.RayTaskError as error:
            cause = str(error).strip().splitlines()[-1]
            return _Refusal(f"A run failed on the cluster: {cause}. Check that every node has this CitySim.")
        except errors.RayError as error:
            lost = f"A run's worker was lost {ATTEMPTS} times ({type(error).__name__}). See Ray's logs."
            return _Refusal(lost, worth_retrying=True)


def spread(
    address: str, orders: list[Order], workers: int | None, scratch: Path, progress: Progress
) -> Generator[tuple[Order, Result], None, None]:
    """One model after another, so that a node holds only one."""
    with contextlib.closing(_Cluster(address)) as cluster:
        try:
            for model in dict.fromkeys(order.model for order in orders):
                alike = [order for order in orders if order.model == model]
                yield from cluster.spread(alike, workers, scratch, progress)
        except cluster.errors as error:
            raise CitySimError(
                f"The cluster at {address} is lost ({type(error).__name__}). Start it again and give the "
                "same command; finished runs are kept."
            ) from error
