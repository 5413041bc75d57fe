"""The log-probabilities of a job's options."""

from collections import OrderedDict
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack
from typing import Any, NamedTuple, TypeVar

import numpy as np

from citysim_app.llm.jobs import ModelError, ScoreJob, Scores, Split, SplitJob
from citysim_app.llm.runtime.llama import BATCH_TOKENS, BatchToken
from citysim_app.llm.runtime.workspace import OPTION_SEQUENCES, Blocked, Reading, Workspace

NEUTRAL_SCORES_KEPT = 20_000
# An ordinary decision fits one batch; a very long list of options must still let a click through.
OPTION_BATCH_TOKENS = 96
# A token costs a third more in a batch of 12 than in one of 48, so a prompt's end is read with its options.
TAIL_TOKENS = 32
LONGEST_OPTION = BATCH_TOKENS - TAIL_TOKENS

_Tokens = tuple[int, ...]
_Value = TypeVar("_Value")


class _Option(NamedTuple):
    after: int  # The sequence that holds its prompt.
    tokens: _Tokens


class Options(NamedTuple):
    """What a job yields to have it scored, with other jobs' options if they fit. It is sent the scores."""

    prompts: dict[int, _Tokens]  # By sequence.
    options: list[_Option]


_Steps = Generator[Options | Reading | Blocked | None, Any, _Value]


class Scorer:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._llama = workspace.llama
        self._neutral: OrderedDict[tuple[str, str, str], float] = OrderedDict()

    def score(self, job: ScoreJob) -> _Steps[Scores]:
        """Yields between slices. The answer's cost is left for the caller, who times the slices."""
        if not job.options:
            raise ModelError("There are no options to score.")
        passes: list[tuple[str, Sequence[str]]] = [(job.prompt, job.options)]
        if job.neutral_prompt is None:
            scores = yield from self._score_passes(job.prefix, passes)
            return Scores(tuple(scores), (0.0,) * len(job.options), 0.0, 0)

        keys = {option: (job.prefix, job.neutral_prompt, option) for option in job.options}
        neutral = {option: self._neutral[key] for option, key in keys.items() if key in self._neutral}
        if missing := [option for option in keys if option not in neutral]:
            passes.append((job.neutral_prompt, missing))
        scores = yield from self._score_passes(job.prefix, passes)
        neutral.update(zip(missing, scores[len(job.options) :], strict=True))
        for option, key in keys.items():
            self._neutral[key] = neutral[option]
            self._neutral.move_to_end(key)
        while len(self._neutral) > NEUTRAL_SCORES_KEPT:
            self._neutral.popitem(last=False)
        with_situation = tuple(scores[: len(job.options)])
        return Scores(with_situation, tuple(neutral[option] for option in job.options), 0.0, 0)

    def split(self, job: SplitJob) -> Split:
        context = self._workspace.tokenize(job.text)
        options = tuple(self._continuation(job.text, context, option) for option in job.options)
        return Split(tuple(context), options, 0.0, 0)

    def _score_passes(self, prefix: str, passes: list[tuple[str, Sequence[str]]]) -> _Steps[list[float]]:
        """The scores of each prompt's options, in one list."""
        prompts: dict[int, _Tokens] = {}
        options: list[_Option] = []
        scores: list[float] = []
        with ExitStack() as claims:
            for prompt, texts in passes:
                context = self._workspace.tokenize(prefix + prompt)
                continuations = [self._continuation(prefix + prompt, context, text) for text in texts]
                largest_batch = max(OPTION_BATCH_TOKENS, *map(len, continuations))
                room = len(context) + min(largest_batch, sum(map(len, continuations)))
                # The last token goes with every batch of options, where it predicts their first tokens.
                sequence = yield from self._workspace.read(prefix, prompt, context[:-1], room, TAIL_TOKENS)
                claims.callback(self._workspace.release, sequence)
                prompts[sequence] = tuple(context)
                options += [_Option(sequence, tokens) for tokens in continuations]
            for batch in self._in_batches(options):
                scores += yield Options(prompts, batch)
        return scores

    def _continuation(self, text: str, context: list[int], option: str) -> _Tokens:
        # Some tokenizers put a space before any text, so an option is tokenized in its place if possible.
        whole = self._workspace.tokenize(text + option)
        if whole[: len(context)] == context:
            tokens = whole[len(context) :]
        else:
            tokens = self._llama.tokenize(option, starts_text=False)
        if not 0 < len(tokens) <= LONGEST_OPTION:
            raise ModelError(f"An option has {len(tokens)} tokens; it must have 1 to {LONGEST_OPTION}.")
        return tuple(tokens)

    def _in_batches(self, options: list[_Option]) -> Iterator[list[_Option]]:
        """Each is to be scored before the next is made, since a prompt's tail is read only once."""
        batch = [options[0]]
        for option in options[1:]:
            grown = [*batch, option]
            if not self._fit(grown):
                yield batch
                grown = [option]
            batch = grown
        yield batch

    def _size(self, options: list[_Option]) -> int:
        tails = sum(len(self._workspace.unread(after)) for after in {option.after for option in options})
        return tails + len(_beginnings(options))

    def _fit(self, options: list[_Option]) -> bool:
        return len(options) <= len(OPTION_SEQUENCES) and self._size(options) <= OPTION_BATCH_TOKENS

    def score_together(self, waiting: list[Options]) -> list[tuple[list[float], int]]:
        """For the first, and as many more as fit its batch: their scores, and the tokens that each added."""
        holders: dict[_Tokens, int] = {}
        batch: list[_Option] = []
        ends, sizes = [0], [0]
        for prompts, options in waiting:
            # Jobs mostly have the same neutral prompt, and then share one tree.
            grown = batch + [_Option(holders.setdefault(prompts[at], at), tokens) for at, tokens in options]
            if batch and not self._fit(grown):
                break
            batch = grown
            ends.append(len(batch))
            sizes.append(self._size(batch))
        scores = self._score_batch({sequence: prompt for prompt, sequence in holders.items()}, batch)
        return [(scores[ends[n] : ends[n + 1]], sizes[n + 1] - sizes[n]) for n in range(len(ends) - 1)]

    def _score_batch(self, contexts: dict[int, _Tokens], options: list[_Option]) -> list[float]:
        """Options form a tree: a beginning that several share (" go to the") is read once."""
        beginnings = _beginnings(options)
        tails: list[BatchToken] = []
        tree: list[BatchToken] = []
        for (after, beginning), members in beginnings.items():
            context, branches = contexts[after], [OPTION_SEQUENCES[member] for member in members]
            if not beginning:
                unread = self._workspace.unread(after)
                tails += [BatchToken(context[at], at, [after, *branches], False) for at in unread]
                for branch in branches:
                    self._llama.copy_sequence(after, branch, unread.start)
            token = beginning[-1] if beginning else context[-1]
            tree.append(BatchToken(token, len(context) - 1 + len(beginning), branches, True))
        try:
            self._llama.decode(tails + tree)
        finally:
            for branch in OPTION_SEQUENCES[: len(options)]:
                self._llama.clear_sequence(branch)
        for after in {option.after for option in options}:
            self._workspace.mark_read(after)

        scores = [0.0] * len(options)
        for row, ((_, beginning), members) in enumerate(beginnings.items(), len(tails)):
            logits = self._llama.logits(row)
            logits -= logits.max()
            log_total = np.log(np.exp(logits).sum())
            for member in members:
                scores[member] += float(logits[options[member].tokens[len(beginning)]] - log_total)
        return scores


def _beginnings(options: list[_Option]) -> dict[_Option, list[int]]:
    """Every proper beginning of an option, shortest first, with the options that go on from it."""
    beginnings: dict[_Option, list[int]] = {}
    for length in range(max(len(option.tokens) for option in options)):
        for index, (after, tokens) in enumerate(options):
            if length < len(tokens):
                beginnings.setdefault(_Option(after, tokens[:length]), []).append(index)
    return beginnings
