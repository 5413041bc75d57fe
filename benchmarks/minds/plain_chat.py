"""The usual way to make llama-cpp-python choose, as a baseline for benchmarks. Runs in the caller."""

import json
import time
from collections.abc import Sequence
from contextlib import closing
from typing import Any
from unittest.mock import patch

from citysim_app.errors import CitySimError
from citysim_app.llm.runtime.library import model_defaults
from citysim_app.llm.spec import ModelSpec
from citysim_app.llm.store.manage import fetch_model

CONTEXT_TOKENS = 2048


def plain_chat_choices(
    spec: ModelSpec, cases: Sequence[tuple[str, Sequence[str]]], threads: int
) -> list[tuple[str, float]]:
    """For each question and its options, the choice and the seconds it took. Loading is not timed."""
    if spec.server is not None:
        raise CitySimError("The plain chat baseline needs a model on this computer.")
    import llama_cpp

    path = str(fetch_model(spec, lambda _: None))
    # The same hardware as ModelService uses.
    gpu_layers = -1 if llama_cpp.llama_supports_gpu_offload() else 0
    # Llama has no argument for all of these.
    with patch("llama_cpp.llama_cpp.llama_model_default_params", return_value=model_defaults(llama_cpp)):
        llama = llama_cpp.Llama(
            path,
            n_ctx=CONTEXT_TOKENS,
            n_threads=threads,
            n_threads_batch=threads,
            n_gpu_layers=gpu_layers,
            verbose=False,
        )
    with closing(llama):
        if "tokenizer.chat_template" not in llama.metadata:
            # The library would fall back on Llama 2's format, which would be unfair to any other model.
            if len(llama.tokenize(b"<|im_start|>", add_bos=False, special=True)) != 1:
                raise CitySimError(f"{spec.name} has no chat template, so it cannot serve as a baseline.")
            llama.chat_format = "chatml"
        # The first call pages the weights in and reads the chat template's opening, which stays cached.
        _choose(llama, "Ready?", ("yes", "no"))
        return [_choose(llama, question, options) for question, options in cases]


def _choose(llama: Any, question: str, options: Sequence[str]) -> tuple[str, float]:
    schema = {"type": "object", "properties": {"choice": {"enum": list(options)}}, "required": ["choice"]}
    # A schema only constrains; the model sees no option that the prompt leaves out.
    if not all(option in question for option in options):
        question += "\nOptions: " + "; ".join(options)
    began_at = time.perf_counter()
    answer = llama.create_chat_completion(
        [{"role": "user", "content": question}],
        response_format={"type": "json_object", "schema": schema},
        temperature=0,
    )
    seconds = time.perf_counter() - began_at
    return json.loads(answer["choices"][0]["message"]["content"])["choice"], seconds
