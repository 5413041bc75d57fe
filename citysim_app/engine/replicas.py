"""One loaded model that serves runs in other processes. How the calls travel is the caller's affair."""

import concurrent.futures
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from typing import Any

from citysim_app.engine.provenance import identify
from citysim_app.errors import CitySimError
from citysim_app.llm import ModelError, ModelService, ModelState, ModelStatus, resolve_model

# Many runs share the queue, and a job that was crowded out would change one of them.
QUEUE_LIMIT = 10_000

# A replica's status, and its answer or a ModelError. Without a job there is no answer.
Reply = tuple[ModelStatus, Any]


class Replica:
    """`answer` blocks, and may be called from many threads."""

    def __init__(self, model: str, sha256: str, threads: int) -> None:
        self._service: ModelService | None = None
        self._trouble = "This computer's copy of the model has other weights"
        try:
            if (spec := resolve_model(model)) and identify(model).sha256 == sha256:
                self._service = ModelService(spec, threads=threads, queue_limit=QUEUE_LIMIT)
        except CitySimError as error:
            self._trouble = str(error).rstrip(".")

    def answer(self, job: Any, priority: int) -> Reply:
        if self._service is None:
            return ModelStatus(ModelState.UNAVAILABLE, self._trouble), ModelError(self._trouble)
        if job is None:
            return self._service.wait_until_settled(), None
        try:
            outcome = self._service.submit(job, priority).result()
        except ModelError as error:
            outcome = error
        return self._service.status, outcome


class Forwarded(ModelService):
    """Stands in for a model of one's own. Once the replica has failed, it stays unavailable."""

    def __init__(self, send: Callable[[Any, int], "Future[Reply]"]) -> None:
        self._send = send
        self._status = ModelStatus(ModelState.LOADING, "Waiting for a replica of the model")
        self._greeting = self.submit(None, 0)

    def submit(self, job: Any, priority: int) -> Future[Any]:
        future: Future[Any] = Future()
        future.set_running_or_notify_cancel()

        def take_in(reply: "Future[Reply]") -> None:
            if error := reply.exception():
                lost = f"The model's replica is lost ({type(error).__name__})"
                status, outcome = ModelStatus(ModelState.UNAVAILABLE, lost), ModelError(lost)
            else:
                status, outcome = reply.result()
            if self._status.state is not ModelState.UNAVAILABLE:
                self._status = replace(status, retry_at=None)
            future.set_exception(outcome) if isinstance(outcome, ModelError) else future.set_result(outcome)

        self._send(job, priority).add_done_callback(take_in)
        return future

    @property
    def status(self) -> ModelStatus:
        return self._status

    def wait_until_settled(self, timeout: float | None = None) -> ModelStatus:
        concurrent.futures.wait([self._greeting], timeout)
        return self._status

    def close(self) -> None:
        """The replica goes on serving others."""
