"""The process that asks llama.cpp about an architecture, given a file with no weights."""

import os

from citysim_app.llm.parent_link import ParentLink, run_worker
from citysim_app.llm.runtime import library


def answer(link: ParentLink) -> None:
    request = link.receive()
    api = library.import_llama_cpp()
    settings = api.llama_model_default_params()
    settings.vocab_only = True
    model = api.llama_model_load_from_file(os.fsencode(request["path"]), settings)
    unknown = f"a {request['architecture']} model, which this llama.cpp cannot run"
    link.send(kind=library.unfit_kind(api, model) if model else unknown)


if __name__ == "__main__":
    run_worker(answer)
