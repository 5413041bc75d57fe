"""The process that owns the model. Each message from the parent buys one slice of a batch of jobs."""

from pathlib import Path

from citysim_app.llm.outage import WRONG_CPU, OutageError, Retry
from citysim_app.llm.parent_link import ParentLink, run_worker
from citysim_app.llm.runtime import library
from citysim_app.llm.runtime.embedding import Encoder
from citysim_app.llm.runtime.llama import Llama
from citysim_app.llm.runtime.runner import Runner

# On Windows, ctypes turns an illegal instruction into an OSError with this signed code.
_WINDOWS_ILLEGAL_INSTRUCTION = 0xC000001D - 2**32


def serve(link: ParentLink) -> None:
    try:
        request = link.receive()
        gpu_layers = library.layers_to_offload(request["gpu_layers"])
        if gpu_layers:
            link.send(trying_gpu=True)
        elif request["gpu_layers"] != 0 and library.is_built_for_gpu():
            link.send(no_gpu_found=True)
        settings = Path(request["path"]), request["name"], request["threads"], gpu_layers
        adapter = Path(request["adapter"]) if request["adapter"] else None
        model = Encoder(*settings) if request["embeds"] else Llama(*settings, adapter)
        link.serve_slices(
            Runner(model), model.use_threads if isinstance(model, Llama) else lambda count: None
        )
    except OSError as error:
        if getattr(error, "winerror", None) == _WINDOWS_ILLEGAL_INSTRUCTION:
            raise OutageError(WRONG_CPU, Retry.ON_REQUEST) from error
        raise


if __name__ == "__main__":
    run_worker(serve)
