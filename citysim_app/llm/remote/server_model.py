"""Does jobs on a model server."""

import time
from collections import Counter
from functools import cache, lru_cache
from typing import Any

from citysim_app.llm.jobs import (
    Answer,
    CheckJob,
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
from citysim_app.llm.remote.chat import Chat
from citysim_app.llm.remote.client import UNREADABLE, Client
from citysim_app.llm.remote.listing import find_model
from citysim_app.llm.remote.scoring import find_method
from citysim_app.llm.remote.writing import ONLY_EMPTY_TEXT, find_writer
from citysim_app.llm.server_address import ServerAddress

NEUTRAL_LISTS_KEPT = 4000
# So many jobs of one kind in a row, refused or left empty, are no longer chance.
MOST_USELESS_ANSWERS = 10
# A server can be given another model between two requests.
SECONDS_BETWEEN_LISTINGS = 15.0


class ServerModel:
    def __init__(self, address: ServerAddress) -> None:
        """Tries the server out. Raises OutageError if it is of no use."""
        self._client = Client(address)
        self.served = served = find_model(self._client, address)
        if address.is_loopback and served.forwards_to not in (None, address.forwards_to):
            message = f"That model now runs at {served.forwards_to}: choose it again to send prompts there"
            raise OutageError(message, Retry.ON_REQUEST)
        self._address, self._listed_at = address._replace(model=served.name), time.monotonic()
        self._useless = Counter[type]()
        chat = cache(lambda: Chat(self._post))
        try:
            self._writer = find_writer(self._post, served, chat)
        except ModelError as error:
            raise OutageError(str(error), Retry.A_FEW_TIMES) from None
        except UNREADABLE:
            raise OutageError(
                "That is not an OpenAI-compatible server: check the URL", Retry.A_FEW_TIMES
            ) from None
        self._method = find_method(self._post, served, chat)
        self._weigh_neutral = lru_cache(NEUTRAL_LISTS_KEPT)(self._method.weigh)

    def answer(self, job: Job) -> Answer:
        """May be called from several threads. Raises ModelError or OutageError."""
        if isinstance(job, EmbedJob | CheckJob):
            raise ModelError("Only the embedder can embed, and only the checker check.")
        if isinstance(job, SplitJob):
            raise ModelError("A server does not show its tokens.")
        self._check_the_listing()
        try:
            answer = self._score(job) if isinstance(job, ScoreJob) else self._write(job)
        except (ModelError, *UNREADABLE) as error:
            unfit = "The job is malformed, or the model server's answer does not fit it."
            self._count_useless(job, reason := str(error) if isinstance(error, ModelError) else unfit)
            raise ModelError(reason) from None
        if isinstance(answer, Writing) and not answer.text.strip():
            self._count_useless(job, ONLY_EMPTY_TEXT)
        else:
            self._useless[type(job)] = 0
        return answer

    def _count_useless(self, job: Job, reason: str) -> None:
        self._useless[type(job)] += 1
        if self._useless[type(job)] >= MOST_USELESS_ANSWERS:
            raise OutageError(reason.rstrip("."), Retry.A_FEW_TIMES) from None

    def _check_the_listing(self) -> None:
        if time.monotonic() - self._listed_at >= SECONDS_BETWEEN_LISTINGS:
            if find_model(self._client, self._address) != self.served:
                raise OutageError("The model server has changed its model")
            self._listed_at = time.monotonic()

    def _post(self, path: str, body: dict[str, Any], *, native: bool = False) -> Any:
        return self._client.ask(path, {"model": self.served.name, **body}, native=native)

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
        reply = self._writer(job)
        cut = cut_at_stop(reply.text, job.stop)
        text, finished = (reply.text, reply.finished) if cut is None else (cut, True)
        return Writing(text, finished, time.perf_counter() - began_at, reply.tokens)
