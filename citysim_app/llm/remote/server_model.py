"""Does jobs on a model server."""

import time
from functools import lru_cache
from typing import Any

from citysim_app.llm.jobs import (
    Answer,
    EmbedJob,
    Job,
    ModelError,
    ScoreJob,
    Scores,
    SplitJob,
    WriteJob,
    Writing,
    check_writable,
    cut_at_stop,
)
from citysim_app.llm.outage import OutageError, Retry
from citysim_app.llm.remote.client import Client
from citysim_app.llm.remote.scoring import UNREADABLE, find_method, tokens_used
from citysim_app.llm.server_address import ServerAddress

NEUTRAL_LISTS_KEPT = 4000
# OpenAI's limit. The others are applied to the answer.
STOPS_SENT = 4


class ServerModel:
    def __init__(self, address: ServerAddress) -> None:
        """Tries the server out. Raises OutageError if it is of no use."""
        self._client = Client(address)
        try:
            self._model = address.model or self._first_model()
            # Listing models needs no key on llama-server, and loads none on Ollama.
            self._write(WriteJob("", "The sky is", 1, (), 0, 0))
        except ModelError as error:
            raise OutageError(str(error), Retry.A_FEW_TIMES) from None
        except UNREADABLE:
            raise OutageError(
                "That is not an OpenAI-compatible server: check the URL", Retry.A_FEW_TIMES
            ) from None
        self._method = find_method(self._post)
        self._weigh_neutral = lru_cache(NEUTRAL_LISTS_KEPT)(self._method.weigh)

    def answer(self, job: Job) -> Answer:
        """May be called from several threads. Raises ModelError or OutageError."""
        if isinstance(job, EmbedJob):
            raise ModelError("Only the embedder can embed.")
        if isinstance(job, SplitJob):
            raise ModelError("A server does not show its tokens.")
        try:
            return self._score(job) if isinstance(job, ScoreJob) else self._write(job)
        except UNREADABLE:
            raise ModelError("The job is malformed, or the model server's answer does not fit it.") from None

    def _first_model(self) -> str:
        if models := self._client.ask("/models")["data"]:
            return str(models[0]["id"])
        raise OutageError("The model server has no model: load one there")

    def _post(self, path: str, body: dict[str, Any]) -> Any:
        return self._client.ask(path, {"model": self._model, **body})

    def _score(self, job: ScoreJob) -> Scores:
        if not job.options or not all(job.options):
            raise ModelError("There are no options to score, or one is empty.")
        began_at = time.perf_counter()
        options = tuple(dict.fromkeys(job.options))
        scores, tokens = self._method.weigh(job.prefix + job.prompt, options)
        neutral = [0.0] * len(options)
        if job.neutral_prompt is not None and not self._method.generates:
            neutral = self._weigh_neutral(job.prefix + job.neutral_prompt, options).scores
        places = [options.index(option) for option in job.options]
        return Scores(
            tuple(scores[place] for place in places),
            tuple(neutral[place] for place in places),
            time.perf_counter() - began_at,
            tokens,
            self._method.generates,
        )

    def _write(self, job: WriteJob) -> Writing:
        check_writable(job)
        began_at = time.perf_counter()
        request = {
            "prompt": job.prefix + job.prompt,
            "max_tokens": job.max_tokens,
            "temperature": job.temperature,
            "seed": job.seed % 2**31,
            "stop": [stop for stop in job.stop if stop][:STOPS_SENT],
        }
        answer = self._post("/completions", request)
        choice = answer["choices"][0]
        if not isinstance(text := choice["text"], str):
            raise TypeError("the answer holds no text")
        cut = cut_at_stop(text, job.stop)
        finished = cut is not None or choice.get("finish_reason") != "length"
        seconds = time.perf_counter() - began_at
        return Writing(text if cut is None else cut, finished, seconds, tokens_used(answer))
