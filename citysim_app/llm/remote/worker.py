"""The process that talks to a model server. Requests run side by side, so none holds up an urgent one."""

from collections.abc import Mapping
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait

from citysim_app.llm.jobs import Job, ModelError, Outcome
from citysim_app.llm.parent_link import ParentLink, run_worker
from citysim_app.llm.remote.server_model import ServerModel
from citysim_app.llm.server_address import ServerAddress

SLICE_SECONDS = 0.05
# Several batches, each of which overtook the one before.
MAX_REQUESTS = 16


class Requests:
    def __init__(self, model: ServerModel) -> None:
        self._model = model
        self._pool = ThreadPoolExecutor(MAX_REQUESTS)
        self._unfinished: dict[int, Future[Outcome]] = {}  # By job number.

    def run_slice(self, jobs: Mapping[int, Job]) -> dict[int, Outcome]:
        for number, job in jobs.items():
            if number not in self._unfinished:
                self._unfinished[number] = self._pool.submit(self._outcome, job)
        wait([self._unfinished[number] for number in jobs], SLICE_SECONDS, FIRST_COMPLETED)
        return {n: self._unfinished.pop(n).result() for n in jobs if self._unfinished[n].done()}

    def forget(self, number: int) -> None:
        if request := self._unfinished.pop(number, None):
            request.cancel()

    def so_far(self, number: int) -> str:
        """A server's words come whole."""
        return ""

    def _outcome(self, job: Job) -> Outcome:
        try:
            return self._model.answer(job)
        except ModelError as error:
            return error


def serve(link: ParentLink) -> None:
    model = ServerModel(ServerAddress(*link.receive()["server"]))
    link.serve_slices(Requests(model), identity=model.served.identity)


if __name__ == "__main__":
    run_worker(serve)
