"""The log-probabilities of a job's options."""

from collections import OrderedDict
from collections.abc import Generator, Sequence

import numpy as np

from citysim_app.llm.jobs import ModelError, ScoreJob, Scores
from citysim_app.llm.runtime.llama import BATCH_TOKENS, BatchToken
from citysim_app.llm.runtime.workspace import OPTION_SEQUENCES, Blocked, Workspace

NEUTRAL_SCORES_KEPT = 20_000
# An ordinary list of options fits one batch; a very long one must still let a click through.
OPTION_BATCH_TOKENS = 96

_Tokens = tuple[int, ...]


class Scorer:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._llama = workspace.llama
        self._neutral: OrderedDict[tuple[str, str, str], float] = OrderedDict()

    def score(self, job: ScoreJob) -> Generator[Blocked | None, object, Scores]:
        """Yields between slices. The answer's cost is left for the caller, who times the slices."""
        if not job.options:
            raise ModelError("There are no options to score.")
        with_situation = yield from self._score_after(job.prefix, job.prompt, job.options)
        if job.neutral_prompt is None:
            return Scores(tuple(with_situation), (0.0,) * len(job.options), 0.0, 0)

        keys = {option: (job.prefix, job.neutral_prompt, option) for option in job.options}
        neutral = {option: self._neutral[key] for option, key in keys.items() if key in self._neutral}
        if missing := [option for option in keys if option not in neutral]:
            yield None
            scores = yield from self._score_after(job.prefix, job.neutral_prompt, missing)
            neutral.update(zip(missing, scores, strict=True))
        for option, key in keys.items():
            self._neutral[key] = neutral[option]
            self._neutral.move_to_end(key)
        while len(self._neutral) > NEUTRAL_SCORES_KEPT:
            self._neutral.popitem(last=False)
        return Scores(tuple(with_situation), tuple(neutral[option] for option in job.options), 0.0, 0)

    def _score_after(
        self, prefix: str, prompt: str, options: Sequence[str]
    ) -> Generator[Blocked | None, object, list[float]]:
        text = prefix + prompt
        context = self._workspace.tokenize(text)
        continuations = [self._continuation(text, context, option) for option in options]
        batches = _in_batches(continuations)
        room = len(context) + max(len(_beginnings(batch)) for batch in batches)
        scores: list[float] = []
        # The last token joins the options' batch, where it predicts their first tokens.
        sequence = yield from self._workspace.read(prefix, prompt, context[:-1], room)
        try:
            for batch in batches:
                if scores:
                    yield None
                scores += self._score_batch(sequence, context, batch)
        finally:
            self._workspace.release(sequence)
        return scores

    def _continuation(self, text: str, context: list[int], option: str) -> _Tokens:
        # Some tokenizers put a space before any text, so an option is tokenized in its place if possible.
        whole = self._workspace.tokenize(text + option)
        if whole[: len(context)] == context:
            tokens = whole[len(context) :]
        else:
            tokens = self._llama.tokenize(option, starts_text=False)
        if not 0 < len(tokens) <= BATCH_TOKENS:
            raise ModelError(f"An option has {len(tokens)} tokens; it must have 1 to {BATCH_TOKENS}.")
        return tuple(tokens)

    def _score_batch(self, sequence: int, context: list[int], options: list[_Tokens]) -> list[float]:
        """Options form a tree: a beginning that several share (" go to the") is read once."""
        beginnings = _beginnings(options)
        last = len(context) - 1
        batch = []
        for beginning, members in beginnings.items():
            token = beginning[-1] if beginning else context[last]
            sequences = [OPTION_SEQUENCES[member] for member in members]
            batch.append(BatchToken(token, last + len(beginning), sequences, True))
        branches = OPTION_SEQUENCES[: len(options)]
        try:
            for branch in branches:
                self._llama.copy_sequence(sequence, branch, last)
            self._llama.decode(batch)
        finally:
            for branch in branches:
                self._llama.clear_sequence(branch)

        scores = [0.0] * len(options)
        for row, (beginning, members) in enumerate(beginnings.items()):
            logits = self._llama.logits(row)
            logits -= logits.max()
            log_total = np.log(np.exp(logits).sum())
            for member in members:
                scores[member] += float(logits[options[member][len(beginning)]] - log_total)
        return scores


def _beginnings(options: list[_Tokens]) -> dict[_Tokens, list[int]]:
    """Every proper beginning of an option, shortest first, with the options that go on from it."""
    beginnings: dict[_Tokens, list[int]] = {}
    for length in range(max(map(len, options))):
        for index, option in enumerate(options):
            if length < len(option):
                beginnings.setdefault(option[:length], []).append(index)
    return beginnings


def _in_batches(options: list[_Tokens]) -> list[list[_Tokens]]:
    batches = [[options[0]]]
    for option in options[1:]:
        grown = [*batches[-1], option]
        if len(grown) <= len(OPTION_SEQUENCES) and len(_beginnings(grown)) <= OPTION_BATCH_TOKENS:
            batches[-1] = grown
        else:
            batches.append([option])
    return batches
