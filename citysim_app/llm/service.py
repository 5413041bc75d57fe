"""The thread that keeps a model running and feeds it jobs."""

import logging
import math
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, Self, overload

from citysim_app import paths
from citysim_app.errors import CitySimError
from citysim_app.llm import identity, library_build
from citysim_app.llm.child_process import ChildProcess, encode
from citysim_app.llm.job_queue import JobQueue, Pending, Ticket
from citysim_app.llm.jobs import (
    CheckJob,
    Embeddings,
    EmbedJob,
    Findings,
    Job,
    ModelError,
    Outcome,
    ScoreJob,
    Scores,
    Split,
    SplitJob,
    UnavailableError,
    WriteJob,
    Writing,
    from_message,
    to_message,
)
from citysim_app.llm.outage import Backoff, OutageError, Retry
from citysim_app.llm.spec import ModelSpec
from citysim_app.llm.status import MESSAGE_LENGTH, ModelState, ModelStatus, shorten
from citysim_app.llm.turns import Seat, Turns

# One slice of a large model on a slow, busy computer must not pass for a hang.
SLICE_TIMEOUT_SECONDS = 90.0
# Checking and loading read gigabytes without a word.
PREPARE_TIMEOUT_SECONDS = 300.0
# A model that has run this long is forgiven its earlier outages.
STABLE_SECONDS = 60.0
FILE_WATCH_SECONDS = 0.5
# A disk that damages every copy must not cause downloads without end.
MAX_REPAIRS = 2
# Writing is bound by reading the weights, which a batch does once for all its jobs.
WRITING_BATCH = 8
# About as many short decisions as fill one batch of options.
SCORING_BATCH = 3
SERVER_BATCH = 4

_STORE_WORKER = "citysim_app.llm.store.worker"
_MODEL_WORKER = "citysim_app.llm.runtime.worker"
_SERVER_WORKER = "citysim_app.llm.remote.worker"
_CLOSED = "The model is switched off"


class ModelService:
    """Fetches, loads and restarts a model in the background. Only `wait_until_settled` blocks.

    Futures are completed outside the lock, so their callbacks may call the service.
    """

    def __init__(
        self,
        spec: ModelSpec,
        *,
        threads: int,
        queue_limit: int = 32,
        gpu_layers: int | None = None,
        adapter: Path | None = None,
        waits: bool = False,
        turns: Turns | None = None,
    ) -> None:
        """`gpu_layers` is how many layers go to a GPU, if llama.cpp has one; None for all.

        `adapter` is a LoRA file from `lora.write`, for a local model. One that `waits` starts at `begin`,
        at its first job, or once it is waited for. Local models with the same `turns` share their cores.
        """
        if threads < 1 or queue_limit < 1:
            raise CitySimError("The model needs at least one thread and room for at least one job.")
        if gpu_layers is not None and gpu_layers < 0:
            raise CitySimError("The number of GPU layers cannot be negative.")
        self.spec = spec
        self._gpu_layers = gpu_layers
        self.threads = threads  # May be changed at any time.
        self._turns = turns if turns and spec.server is None else Turns()
        self._adapter = adapter and str(adapter)
        self._store_folder = paths.models_folder().absolute()
        self._backoff = Backoff()
        self._repairs = 0

        self._changed = threading.Condition()  # Guards all that follows.
        self._waiting = JobQueue(queue_limit)
        self._started: list[list[Ticket]] = []  # The running batch is last; it overtook those before it.
        self._unwanted: list[int] = []  # Begun, and to be forgotten by the child.
        self._waits = waits
        waiting = ModelStatus(ModelState.LOADING, f"{spec.name} waits until you go on")
        self._status = waiting if waits else self._loading_status()
        self._retry_requested = False
        self._child: ChildProcess | None = None
        self._closed = False

        self._thread = threading.Thread(target=self._keep_running, name="model-service", daemon=True)
        self._thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def begin(self) -> None:
        with self._changed:
            self._waits = False
            self._changed.notify_all()

    @overload
    def submit(self, job: ScoreJob, priority: int) -> Future[Scores]: ...

    @overload
    def submit(self, job: WriteJob, priority: int) -> Future[Writing]: ...

    @overload
    def submit(self, job: EmbedJob, priority: int) -> Future[Embeddings]: ...

    @overload
    def submit(self, job: CheckJob, priority: int) -> Future[Findings]: ...

    @overload
    def submit(self, job: SplitJob, priority: int) -> Future[Split]: ...

    def submit(self, job: Job, priority: int) -> Future[Any]:
        """Queue a job; lower numbers go first. A full queue cancels its least urgent job."""
        future = Pending()
        future.add_done_callback(self._forget_if_cancelled)
        with self._changed:
            status = self._status
            available = status.state is not ModelState.UNAVAILABLE
            crowded_out = self._waiting.add(job, priority, future) if available else None
            self.begin()
        if not available:
            future.set_exception(UnavailableError(status.message))
        elif crowded_out is not None:
            crowded_out.future.cancel()
            crowded_out.future.set_running_or_notify_cancel()
        return future

    @property
    def status(self) -> ModelStatus:
        with self._changed:
            suffix = ""
            if self._status.retry_at is not None:
                seconds = math.ceil(self._status.retry_at - time.monotonic())
                suffix = f". Trying again in {seconds} s" if seconds > 0 else ". Trying again now"
            message = shorten(self._status.message, MESSAGE_LENGTH - len(suffix)) + suffix
            queued = len(self._waiting) + sum(map(len, self._started[:-1]))
            return replace(self._status, message=message, queued=queued)

    def wait_until_settled(self, timeout: float | None = None) -> ModelStatus:
        """Wait for READY or UNAVAILABLE. After `timeout` seconds, return the status as it is."""
        settled = (ModelState.READY, ModelState.UNAVAILABLE)
        with self._changed:
            self.begin()
            self._changed.wait_for(lambda: self._status.state in settled, timeout)
            return self.status

    def retry_now(self) -> None:
        with self._changed:
            if self._status.state is ModelState.UNAVAILABLE:
                self._retry_requested = True
                self._report(self._loading_status())

    def close(self) -> None:
        """Stop at once. Unanswered jobs fail; a partial download is kept."""
        with self._changed:
            self._report(ModelStatus(ModelState.UNAVAILABLE, _CLOSED))
            self._closed = True
            if self._child is not None:
                self._child.kill()
        if threading.current_thread() is not self._thread:
            self._thread.join(timeout=0.8)

    def _keep_running(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self._waits or self._closed)
        while not self._closed:
            file_state = self._file_states()
            try:
                if self.spec.server is None:
                    path = self._prepare_model()
                    self._wait_for_the_library()
                    self._run_model(path, self._gpu_layers)
                else:
                    self._use_server()
            except OutageError as outage:
                self._sit_out(outage, file_state)
            except Exception as error:  # noqa: BLE001 - if this thread died, every job would hang.
                self._sit_out(OutageError(f"The model failed: {error!r}", Retry.ON_REQUEST), file_state)
        _fail(self._take_jobs(), _CLOSED)

    def _prepare_model(self) -> Path:
        if self.spec.path is not None:
            return self.spec.path
        with self._worker(_STORE_WORKER) as child:
            may_repair = self._repairs < MAX_REPAIRS
            child.send({"spec": asdict(self.spec), "folder": str(self._store_folder), "repair": may_repair})
            while "path" not in (message := child.receive(PREPARE_TIMEOUT_SECONDS)):
                if "repairing" in message:
                    self._repairs += 1
                else:
                    state = ModelState(message["state"])
                    self._report(ModelStatus(state, message["text"], message["progress"]))
            return Path(message["path"])

    def _wait_for_the_library(self) -> None:
        for status in library_build.progress():
            with self._changed:
                self._report(status)
                if self._changed.wait_for(lambda: self._closed, FILE_WATCH_SECONDS):
                    return

    def _file_states(self) -> object:
        """A change to the user's own model, or news of the library's build, may end an outage."""
        return _file_state(self.spec.path), _file_state(library_build.NOTE)

    def _run_model(self, path: Path, gpu_layers: int | None, gpu_trouble: str = "") -> None:
        self._report(self._loading_status())
        settings = {"name": self.spec.name, "embeds": self.spec.embeds, "threads": self.threads}
        with self._worker(_MODEL_WORKER) as child:
            child.send({"path": str(path), "gpu_layers": gpu_layers, "adapter": self._adapter, **settings})
            if "no_gpu_found" in (message := child.receive(PREPARE_TIMEOUT_SECONDS)):
                gpu_trouble, message = "no GPU was found", child.receive(PREPARE_TIMEOUT_SECONDS)
            if "ready" in message or _loads_on_gpu(child):
                self._feed(child, identity.of_file(self.spec, path), gpu_trouble)
                return
        # A new process, because a GPU that is out of memory often takes the old one with it.
        self._run_model(path, 0, "it did not load on the GPU")

    def _use_server(self) -> None:
        self._report(self._loading_status())
        with self._worker(_SERVER_WORKER) as child:
            child.send({"server": self.spec.server})
            self._feed(child, child.receive(PREPARE_TIMEOUT_SECONDS)["identity"])

    def _feed(self, child: ChildProcess, known_as: str, gpu_trouble: str = "") -> None:
        message = f"{self.spec.name} is ready" + (f", on the CPU: {gpu_trouble}" if gpu_trouble else "")
        if gpu_trouble and not self.spec.embeds:
            # Goes to standard error in any command, unless the program has set logging up otherwise.
            logging.getLogger(__name__).warning("%s.", message)
        self._report(ModelStatus(ModelState.READY, message, gpu_trouble=gpu_trouble, identity=known_as))
        stable_at = time.monotonic() + STABLE_SECONDS
        self._turns.join(seat := Seat(self._first_priority))
        try:
            while not self._closed:
                with self._changed:
                    self._changed.wait_for(
                        lambda: self._waiting or self._started or child.exited or self._closed
                    )
                with self._turns.turn(seat):
                    if batch := self._next_batch():
                        self._work_one_slice(child, batch)
                    elif child.exited:
                        child.receive(SLICE_TIMEOUT_SECONDS)  # Raises the reason.
        finally:
            self._turns.leave(seat)
            if time.monotonic() > stable_at:
                self._backoff.reset()

    def _first_priority(self) -> int | None:
        with self._changed:
            tickets = [*self._waiting.first, *(batch[0] for batch in self._started)]
            return None if self._closed else min((ticket.priority for ticket in tickets), default=None)

    def _end_the_unwanted(self) -> None:
        with self._changed:
            ended = [ticket for batch in self._started for ticket in batch if ticket.future.is_unwanted]
            kept = ([ticket for ticket in batch if ticket not in ended] for batch in self._started)
            self._started = [batch for batch in kept if batch]
        for ticket in ended:
            self._unwanted.append(ticket.number)
            ticket.future.set_exception(ModelError("The job was given up."))

    def _next_batch(self) -> list[Ticket]:
        self._end_the_unwanted()
        with self._changed:
            while ticket := self._waiting.take(ahead_of=self._started[-1][0] if self._started else None):
                if ticket.future.set_running_or_notify_cancel():
                    self._started.append([ticket])
                    self._fill(self._started[-1], may_pass=True)
                    break
            if not self._started:
                return []
            # Latecomers join only in their turn, or a stream of them would starve other kinds of job.
            self._fill(self._started[-1], may_pass=False)
            return list(self._started[-1])

    def _fill(self, batch: list[Ticket], *, may_pass: bool) -> None:
        local_size = {WriteJob: WRITING_BATCH, ScoreJob: SCORING_BATCH}.get(type(batch[0].job), 1)
        size = local_size if self.spec.server is None else SERVER_BATCH
        while len(batch) < size and (ticket := self._waiting.take_like(batch[0], may_pass=may_pass)):
            if ticket.future.set_running_or_notify_cancel():
                batch.append(ticket)

    def _work_one_slice(self, child: ChildProcess, batch: list[Ticket]) -> None:
        outcomes: dict[int, Outcome]
        try:
            jobs = [(ticket.number, to_message(ticket.job)) for ticket in batch]
            child.send({"jobs": jobs, "forget": self._unwanted, "threads": self.threads})
        except TypeError:
            outcomes = {ticket.number: error for ticket in batch if (error := _unsendable(ticket.job))}
        else:
            self._unwanted, reply = [], child.receive(SLICE_TIMEOUT_SECONDS)
            outcomes, so_far = {n: from_message(sent) for n, sent in reply["outcomes"]}, dict(reply["so_far"])
            for ticket in batch:
                ticket.future.so_far = so_far.get(ticket.number, ticket.future.so_far)
        with self._changed:
            self._started.pop()
            if unfinished := [ticket for ticket in batch if ticket.number not in outcomes]:
                self._started.append(unfinished)
        for ticket in batch:
            if isinstance(outcome := outcomes.get(ticket.number), ModelError):
                ticket.future.set_exception(outcome)
            elif outcome is not None:
                ticket.future.set_result(outcome)

    def _sit_out(self, outage: OutageError, file_state: object) -> None:
        """Fail the jobs, then wait for the back-off, a request to retry or a change to a file."""
        delay = self._backoff.delay_after(outage)
        retry_at = None if delay is None else time.monotonic() + delay
        with self._changed:
            self._retry_requested = False
            self._report(
                ModelStatus(ModelState.UNAVAILABLE, str(outage), cause=str(outage), retry_at=retry_at)
            )
            stranded = self._take_jobs()
        _fail(stranded, _CLOSED if self._closed else str(outage))
        while retry_at is None or time.monotonic() < retry_at:
            with self._changed:
                woken = self._changed.wait_for(
                    lambda: self._closed or self._retry_requested, FILE_WATCH_SECONDS
                )
            if woken or self._file_states() != file_state:
                self._backoff.reset()
                self._repairs = 0
                return

    @contextmanager
    def _worker(self, module: str) -> Iterator[ChildProcess]:
        child = ChildProcess(module, on_exit=self._wake)
        with self._changed:
            self._child = child
            if self._closed:
                child.kill()
        try:
            yield child
        finally:
            child.dispose()
            with self._changed:
                self._child = None

    def _loading_status(self) -> ModelStatus:
        verb = "Loading" if self.spec.server is None else "Connecting to"
        return ModelStatus(ModelState.LOADING, f"{verb} {self.spec.name}")

    def _report(self, status: ModelStatus) -> None:
        with self._changed:
            if not self._closed:
                self._status = status
                self._changed.notify_all()

    def _wake(self) -> None:
        with self._changed:
            self._changed.notify_all()

    def _forget_if_cancelled(self, future: Future[Any]) -> None:
        with self._changed:
            # Whoever takes a ticket from the queue tells `concurrent.futures.wait` of its cancelling.
            if future.cancelled() and self._waiting.remove(future):
                future.set_running_or_notify_cancel()

    def _take_jobs(self) -> list[Ticket]:
        with self._changed:
            started, self._started = [ticket for batch in self._started for ticket in batch], []
            return started + [t for t in self._waiting.take_all() if t.future.set_running_or_notify_cancel()]


def _loads_on_gpu(child: ChildProcess) -> bool:
    try:
        return "ready" in child.receive(PREPARE_TIMEOUT_SECONDS)
    except OutageError:
        return False


def _unsendable(job: Job) -> ModelError | None:
    try:
        encode(to_message(job))
    except TypeError as error:
        return ModelError(f"The job cannot be sent to the model: {error}")
    return None


def _fail(tickets: list[Ticket], reason: str) -> None:
    for ticket in tickets:
        ticket.future.set_exception(UnavailableError(reason))


def _file_state(path: Path | None) -> tuple[int, int] | None:
    try:
        stat = path.stat() if path else None
    except OSError:
        return None
    return (stat.st_size, stat.st_mtime_ns) if stat else None
