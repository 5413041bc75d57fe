"""The process that owns the model. Each message from the parent buys one slice of one job."""

from pathlib import Path

from citysim_app.llm.jobs import ModelError, from_message, to_message
from citysim_app.llm.outage import WRONG_CPU, OutageError, Retry
from citysim_app.llm.parent_link import ParentLink, run_worker
from citysim_app.llm.runtime.embedding import Encoder
from citysim_app.llm.runtime.llama import Llama
from citysim_app.llm.runtime.runner import Runner

# On Windows, ctypes turns an illegal instruction into an OSError with this signed code.
_WINDOWS_ILLEGAL_INSTRUCTION = 0xC000001D - 2**32


def serve(link: ParentLink) -> None:
    try:
        request = link.receive()
        kind = Encoder if request.get("embeds") else Llama
        runner = Runner(kind(Path(request["path"]), request["name"], request["threads"]))
        link.send(ready=True)
        while True:
            _run_one_slice(link, runner)
    except OSError as error:
        if getattr(error, "winerror", None) == _WINDOWS_ILLEGAL_INSTRUCTION:
            raise OutageError(WRONG_CPU, Retry.ON_REQUEST) from error
        raise


def _run_one_slice(link: ParentLink, runner: Runner) -> None:
    request = link.receive()
    try:
        answer = runner.run_slice(request["number"], from_message(request["job"]))
    except ModelError as error:
        link.send(error=str(error))
    except (TypeError, ValueError) as error:
        link.send(error=f"The job is malformed: {error}")
    else:
        if answer is None:
            link.send(unfinished=True)
        else:
            link.send(answer=to_message(answer))


if __name__ == "__main__":
    run_worker(serve)
