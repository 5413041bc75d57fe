"""Runs a batch of jobs a slice at a time, and keeps overtaken jobs where they stopped."""

import time
from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from citysim_app.llm.jobs import Answer, EmbedJob, Job, ModelError, Outcome, ScoreJob, SplitJob, malformed
from citysim_app.llm.runtime.embedding import Encoder
from citysim_app.llm.runtime.llama import BatchToken, Llama
from citysim_app.llm.runtime.scoring import Options, Scorer
from citysim_app.llm.runtime.workspace import SLICE_TOKENS, Blocked, Workspace
from citysim_app.llm.runtime.writing import write

# A job yields None after a slice of its own work, or what it wants decoded with the other jobs' tokens:
# a token, for which it is sent the logits, or options, for which it is sent their scores.
_Wish = BatchToken | Options | Blocked | None
_Steps = Generator[_Wish, Any, Answer]


@dataclass
class _Work:
    steps: _Steps
    wants: _Wish = None
    outcome: Outcome | None = None
    seconds: float = 0.0
    tokens: int = 0


class Runner:
    def __init__(self, model: Llama | Encoder) -> None:
        self._model = model
        if isinstance(model, Llama):
            self._workspace = Workspace(model)
            self._scorer = Scorer(self._workspace)
        self._unfinished: dict[int, _Work] = {}  # By job number, least recently worked on first.
        self._written: dict[int, str] = {}

    def run_slice(self, jobs: Mapping[int, Job]) -> dict[int, Outcome]:
        """The outcomes of those jobs that need no more slices."""
        for number in jobs.keys() - self._unfinished.keys():
            show = partial(self._written.__setitem__, number)
            self._unfinished[number] = _Work(self._steps(jobs[number], show))
        batch = {number: self._unfinished.pop(number) for number in jobs}
        # Reading goes first, so that the jobs reach their writing together.
        if not any(self._work_alone(work) for work in batch.values()):
            self._write_together([work for work in batch.values() if isinstance(work.wants, BatchToken)])
            self._score_together([work for work in batch.values() if isinstance(work.wants, Options)])
            if len(batch) > 1 and all(work.wants is Blocked.NO_ROOM for work in batch.values()):
                # Each holds one prompt and waits for room for another, so all but the first start afresh.
                for number in list(batch)[1:]:
                    batch.pop(number).steps.close()
        self._unfinished |= {number: work for number, work in batch.items() if work.outcome is None}
        for number in self._written.keys() - self._unfinished.keys():
            del self._written[number]
        return {number: work.outcome for number, work in batch.items() if work.outcome is not None}

    def forget(self, number: int) -> None:
        if work := self._unfinished.pop(number, None):
            work.steps.close()

    def so_far(self, number: int) -> str:
        return self._written.get(number, "")

    def _steps(self, job: Job, show: Callable[[str], None]) -> _Steps:
        if isinstance(self._model, Encoder):
            if not isinstance(job, EmbedJob):
                raise ModelError("The embedder can only embed.")
            return (yield from self._model.embed(job))
        if isinstance(job, EmbedJob):
            raise ModelError("Only the embedder can embed.")
        if isinstance(job, SplitJob):
            return self._scorer.split(job)
        if isinstance(job, ScoreJob):
            return (yield from self._scorer.score(job))
        return (yield from write(self._workspace, job, show))

    def _work_alone(self, work: _Work) -> bool:
        """Whether it took up the slice."""
        if isinstance(work.wants, BatchToken | Options):
            return False
        tokens_before = self._model.tokens_decoded
        self._advance(work, None)
        while work.wants is Blocked.NO_ROOM and self._unfinished:
            # That overtaken job starts afresh when its turn comes again.
            self._unfinished.pop(next(iter(self._unfinished))).steps.close()
            self._advance(work, None)
        return self._model.tokens_decoded > tokens_before

    def _write_together(self, writers: list[_Work]) -> None:
        # In tokens read: a step costs about two, and two more for each sequence in it.
        budget = SLICE_TOKENS
        while writers and budget >= (cost := 2 + 2 * len(writers)):
            # A large model is slow enough to be read word by word.
            budget = 0 if self._workspace.is_large else budget - cost
            self._write_one_token(writers)
            writers = [work for work in writers if work.outcome is None]

    def _write_one_token(self, writers: list[_Work]) -> None:
        llama = self._workspace.llama
        began_at = time.perf_counter()
        try:
            llama.decode([work.wants for work in writers if isinstance(work.wants, BatchToken)])
            rows = [llama.logits(row) for row in range(len(writers))]
        except ModelError as error:
            for work in writers:
                work.steps.close()
                work.outcome = error
            return
        seconds_each = (time.perf_counter() - began_at) / len(writers)
        for work, logits in zip(writers, rows, strict=True):
            work.seconds += seconds_each
            work.tokens += 1
            self._advance(work, logits)

    def _score_together(self, scorers: list[_Work]) -> None:
        if not (waiting := [work.wants for work in scorers if isinstance(work.wants, Options)]):
            return
        began_at = time.perf_counter()
        try:
            results = self._scorer.score_together(waiting)
        except ModelError as error:
            for work in scorers:
                work.steps.close()
                work.outcome = error
            return
        seconds_a_token = (time.perf_counter() - began_at) / sum(tokens for _, tokens in results)
        for work, (scores, tokens) in zip(scorers, results, strict=False):
            work.seconds += seconds_a_token * tokens
            work.tokens += tokens
            self._advance(work, scores)

    def _advance(self, work: _Work, reply: object) -> None:
        began_at, tokens_before = time.perf_counter(), self._model.tokens_decoded
        answer: Answer | None = None
        work.wants = None
        try:
            work.wants = work.steps.send(reply)
        except StopIteration as finished:
            answer = finished.value
        except ModelError as error:
            work.outcome = error
        except (TypeError, ValueError) as error:
            work.outcome = malformed(error)
        work.seconds += time.perf_counter() - began_at
        work.tokens += self._model.tokens_decoded - tokens_before
        if answer is not None:
            work.outcome = replace(answer, seconds=work.seconds, tokens=work.tokens)
