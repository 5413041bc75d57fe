"""A worker's end of the pipes to its parent."""

import json
import os
import queue
import sys
import threading
from collections.abc import Callable, Mapping
from typing import Any, NoReturn, Protocol

from citysim_app.llm.jobs import Job, Outcome, from_message, to_message
from citysim_app.llm.outage import OutageError, Retry

# Drawing gets three quarters of a contested core, and a click is still answered soon.
NICENESS = 5


class Worker(Protocol):
    def run_slice(self, jobs: Mapping[int, Job]) -> dict[int, Outcome]: ...

    def forget(self, number: int) -> None: ...

    def so_far(self, number: int) -> str: ...


class ParentLink:
    def __init__(self) -> None:
        # The pipes move to private descriptors, where nothing that a library prints can reach them.
        self._incoming = os.fdopen(os.dup(0), "rb")
        self._outgoing = os.fdopen(os.dup(1), "wb")
        nowhere = os.open(os.devnull, os.O_RDWR)
        os.dup2(nowhere, 0)
        os.dup2(nowhere, 1)
        self._messages: queue.SimpleQueue[dict[str, Any]] = queue.SimpleQueue()
        threading.Thread(target=self._read_until_parent_is_gone, daemon=True).start()

    def receive(self) -> dict[str, Any]:
        return self._messages.get()

    def send(self, **message: Any) -> None:
        self._outgoing.write(json.dumps(message).encode() + b"\n")
        self._outgoing.flush()

    def serve_slices(
        self, worker: Worker, use_threads: Callable[[int], None] = lambda count: None, **greeting: Any
    ) -> NoReturn:
        """Answer each batch of numbered jobs with the outcomes of those that one slice finishes."""
        self.send(ready=True, **greeting)
        while True:
            request = self.receive()
            for number in request["forget"]:
                worker.forget(number)
            use_threads(request["threads"])
            jobs = {number: from_message(job) for number, job in request["jobs"]}
            outcomes = worker.run_slice(jobs)
            self.send(
                outcomes=[(number, to_message(outcome)) for number, outcome in outcomes.items()],
                so_far=[(number, worker.so_far(number)) for number in jobs.keys() - outcomes.keys()],
            )

    def _read_until_parent_is_gone(self) -> None:
        try:
            for line in self._incoming:
                self._messages.put(json.loads(line))
        finally:
            os._exit(0)


def run_worker(work: Callable[[ParentLink], None]) -> NoReturn:
    if sys.platform != "win32":
        os.nice(NICENESS)
    link = ParentLink()
    try:
        work(link)
    except OutageError as outage:
        link.send(outage=str(outage), retry=outage.retry, wait=outage.wait_seconds)
    except Exception as error:  # noqa: BLE001 - standard error goes nowhere, so the parent must be told.
        link.send(outage=f"The model failed: {type(error).__name__}: {error}", retry=Retry.A_FEW_TIMES)
    # An orderly shutdown would wait for the thread that is blocked on the pipe.
    os._exit(0)
