"""Runs jobs a slice at a time, and keeps an overtaken job where it stopped."""

import time
from collections.abc import Generator
from dataclasses import dataclass, replace

from citysim_app.llm.jobs import Answer, EmbedJob, Job, ModelError, ScoreJob
from citysim_app.llm.runtime.embedding import Encoder
from citysim_app.llm.runtime.llama import Llama
from citysim_app.llm.runtime.scoring import Scorer
from citysim_app.llm.runtime.workspace import JOB_SEQUENCES, Workspace
from citysim_app.llm.runtime.writing import write


@dataclass
class _Work:
    slices: Generator[None, None, Answer]
    seconds: float = 0.0
    tokens: int = 0


class Runner:
    def __init__(self, llama: Llama | Encoder) -> None:
        self._llama = llama
        if isinstance(llama, Llama):
            self._workspace = Workspace(llama)
            self._scorer = Scorer(self._workspace)
        self._unfinished: dict[int, _Work] = {}  # By job number, least recently worked on first.

    def run_slice(self, number: int, job: Job) -> Answer | None:
        """The answer, or None if the job needs more slices. Raises ModelError if it cannot be done."""
        work = self._unfinished.pop(number, None) or self._begin(job)
        began_at, tokens_before = time.perf_counter(), self._llama.tokens_decoded
        answer: Answer | None = None
        try:
            next(work.slices)
            self._unfinished[number] = work
        except StopIteration as finished:
            answer = finished.value
        work.seconds += time.perf_counter() - began_at
        work.tokens += self._llama.tokens_decoded - tokens_before
        return None if answer is None else replace(answer, seconds=work.seconds, tokens=work.tokens)

    def _begin(self, job: Job) -> _Work:
        if len(self._unfinished) == len(JOB_SEQUENCES):
            # That job starts afresh when its turn comes again.
            self._unfinished.pop(next(iter(self._unfinished))).slices.close()
        if isinstance(self._llama, Encoder):
            if not isinstance(job, EmbedJob):
                raise ModelError("The embedder can only embed.")
            return _Work(self._llama.embed(job))
        if isinstance(job, EmbedJob):
            raise ModelError("Only the embedder can embed.")
        return _Work(self._scorer.score(job) if isinstance(job, ScoreJob) else write(self._workspace, job))
