"""Runs a batch of jobs a slice at a time, and keeps overtaken jobs where they stopped."""

import time
from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar

from citysim_app.llm.jobs import (
    Answer,
    CheckJob,
    EmbedJob,
    Job,
    ModelError,
    Outcome,
    ScoreJob,
    SplitJob,
    malformed,
)
from citysim_app.llm.runtime.embedding import Encoder
from citysim_app.llm.runtime.llama import ROWS_AT_ONCE, BatchToken, Llama
from citysim_app.llm.runtime.scoring import Options, Scorer
from citysim_app.llm.runtime.workspace import SLICE_TOKENS, Blocked, Reading, Workspace
from citysim_app.llm.runtime.writing import Step, write

# A job yields None after a slice of its own work, or what it wants decoded with the other jobs' tokens:
# a text to read, a step of writing, or options to score.
_Wish = Reading | Step | Options | Blocked | None
_Steps = Generator[_Wish, Any, Answer]
_W = TypeVar("_W", Reading, Step, Options)


@dataclass
class _Work:
    steps: _Steps
    wants: _Wish = None
    outcome: Outcome | None = None
    seconds: float = 0.0
    tokens: int = 0


# A job, what it is sent, and the tokens that it added to the batch.
_Result = tuple[_Work, object, int]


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
        works = list(batch.values())
        # Reading goes first, so that the jobs reach their writing together.
        if not self._begin(works) and not self._grant(works, Reading, self._read_together):
            self._write(works)
            self._grant(works, Options, self._score_together)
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
            if isinstance(job, CheckJob) and self._model.classifies:
                return (yield from self._model.check(job))
            if not isinstance(job, EmbedJob) or self._model.classifies:
                raise ModelError("The embedder can only embed, and the checker only check.")
            return (yield from self._model.embed(job))
        if isinstance(job, EmbedJob | CheckJob):
            raise ModelError("Only the embedder can embed, and only the checker check.")
        if isinstance(job, SplitJob):
            return self._scorer.split(job)
        if isinstance(job, ScoreJob):
            return (yield from self._scorer.score(job))
        return (yield from write(self._workspace, job, show))

    def _begin(self, batch: list[_Work]) -> bool:
        """Brings each job to where it wants something decoded. Whether that took up the slice."""
        tokens_before = self._model.tokens_decoded
        for work in batch:
            if work.wants is None or work.wants is Blocked.NO_ROOM:
                self._advance(work, None, batch)
                while work.wants is Blocked.NO_ROOM and self._unfinished:
                    # That overtaken job starts afresh when its turn comes again.
                    self._unfinished.pop(next(iter(self._unfinished))).steps.close()
                    self._advance(work, None, batch)
            if self._model.tokens_decoded > tokens_before:
                return True
        return False

    def _read_together(self, readers: list[tuple[_Work, Reading]]) -> list[_Result]:
        """Only behind one prefix: each token of a full batch would pay for attending to all of them."""
        tokens: list[BatchToken] = []
        results: list[_Result] = []
        for work, reading in readers:
            taken = reading.unread[: self._workspace.slice_tokens - len(tokens)]
            if taken and reading.prefix == readers[0][1].prefix:
                tokens += taken
                results.append((work, len(taken), len(taken)))
        self._workspace.llama.decode(tokens)
        return results

    def _write_together(self, writers: list[tuple[_Work, Step]]) -> list[_Result]:
        """Guesses fill the batch up, which costs little. Each job's first goes before any second."""
        llama, steps = self._workspace.llama, [step.tokens for _, step in writers]
        in_line = sorted((depth, who) for who, tokens in enumerate(steps) for depth in range(len(tokens)))
        taken = in_line[: len(steps) + -len(steps) % ROWS_AT_ONCE]
        llama.decode([steps[who][depth] for depth, who in taken])
        return [
            (work, [llama.logits(row) for row, (_, owner) in enumerate(taken) if owner == who], 1)
            for who, (work, _) in enumerate(writers)
        ]

    def _score_together(self, scorers: list[tuple[_Work, Options]]) -> list[_Result]:
        scored = self._scorer.score_together([options for _, options in scorers])
        return [(work, *result) for (work, _), result in zip(scorers, scored, strict=False)]

    def _grant(
        self, batch: list[_Work], kind: type[_W], decode: Callable[[list[tuple[_Work, _W]]], list[_Result]]
    ) -> bool:
        """Decodes wishes of one kind together, if there are any, and shares the time out."""
        if not (wishes := [(work, work.wants) for work in batch if isinstance(work.wants, kind)]):
            return False
        began_at = time.perf_counter()
        try:
            results = decode(wishes)
        except ModelError as error:
            for work, _ in wishes:
                work.steps.close()
                work.wants, work.outcome = None, error
            return True
        seconds_a_token = (time.perf_counter() - began_at) / sum(tokens for *_, tokens in results)
        for work, reply, tokens in results:
            work.seconds += seconds_a_token * tokens
            work.tokens += tokens
            self._advance(work, reply, batch)
        return True

    def _write(self, batch: list[_Work]) -> None:
        # In tokens read: a step costs about two, and two more for each token in it.
        budget, before = SLICE_TOKENS, self._model.tokens_decoded
        while self._grant(batch, Step, self._write_together):
            cost, before = 2 + 2 * (self._model.tokens_decoded - before), self._model.tokens_decoded
            budget -= cost
            # A large model is slow enough to be read word by word.
            if budget < cost or self._workspace.is_large:
                return

    def _advance(self, work: _Work, reply: object, batch: list[_Work]) -> None:
        began_at, tokens_before = time.perf_counter(), self._model.tokens_decoded
        answer: Answer | None = None
        work.wants = None
        if isinstance(self._model, Llama):
            self._workspace.being_read = [each.wants for each in batch if isinstance(each.wants, Reading)]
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
            work.outcome = replace(answer, seconds=work.seconds, tokens=work.tokens + answer.tokens)
