"""The process that makes a hub model ready on disk. It may be killed at any moment."""

import importlib.util
from pathlib import Path

from citysim_app.llm import library_build
from citysim_app.llm.outage import OutageError, Retry
from citysim_app.llm.parent_link import ParentLink, run_worker
from citysim_app.llm.spec import ModelSpec
from citysim_app.llm.status import ModelState
from citysim_app.llm.store.model_folder import ModelFolder


def prepare(link: ParentLink) -> None:
    request = link.receive()
    # Nobody should wait for a download that cannot be used.
    if library_build.builder() is None and importlib.util.find_spec("llama_cpp") is None:
        raise library_build.not_installed()

    def report(state: ModelState, text: str, progress: float | None) -> None:
        link.send(state=state, text=text, progress=progress)

    def before_repair() -> None:
        if not request["repair"]:
            raise OutageError("The stored model keeps getting damaged: check the disk", Retry.ON_REQUEST)
        link.send(repairing=True)

    model = ModelFolder(ModelSpec(**request["spec"]), Path(request["folder"]))
    link.send(path=str(model.ensure(report, before_repair)))


if __name__ == "__main__":
    run_worker(prepare)
