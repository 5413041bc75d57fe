"""Continues a text, token by token."""

import codecs
import math
from collections.abc import Generator

import numpy as np
from numpy.typing import NDArray

from citysim_app.llm.jobs import ModelError, WriteJob, Writing
from citysim_app.llm.runtime.llama import BatchToken
from citysim_app.llm.runtime.workspace import SLICE_TOKENS, Workspace

TOP_K = 40
MIN_P = 0.05
# Small models loop without it. The prompt is spared, so names and places can be repeated from it.
REPETITION_PENALTY = 1.1
# Writing a token takes about four times as long as reading one.
WRITTEN_TOKENS_PER_SLICE = SLICE_TOKENS // 4


def write(workspace: Workspace, job: WriteJob) -> Generator[None, None, Writing]:
    """Yields between slices. The answer's cost is left for the caller, who times the slices."""
    if job.max_tokens < 1 or not 0 <= job.temperature < math.inf:
        raise ModelError("Writing needs max_tokens of 1 or more and a temperature of 0 or more.")
    llama = workspace.llama
    context = workspace.tokenize(job.prefix + job.prompt)
    random = np.random.default_rng(job.seed % 2**64)
    # A token may end within a character; the decoder holds such bytes back.
    decoder = codecs.getincrementaldecoder("utf-8")(errors="ignore")
    written: list[int] = []
    text = ""
    with workspace.sequence_for(job.prefix, len(context) + job.max_tokens) as sequence:
        yield from workspace.read(sequence, job.prefix, context[:-1])
        token = context[-1]
        while len(written) < job.max_tokens:
            if written and len(written) % WRITTEN_TOKENS_PER_SLICE == 0:
                yield
            llama.decode([BatchToken(token, len(context) - 1 + len(written), [sequence], True)])
            token = sample(llama.logits(0), written, job.temperature, random)
            if llama.ends_text(token):
                return Writing(text, True, 0.0, 0)
            written.append(token)
            text += decoder.decode(llama.bytes_of(token))
            if stops := [text.index(stop) for stop in job.stop if stop and stop in text]:
                return Writing(text[: min(stops)], True, 0.0, 0)
    return Writing(text, False, 0.0, 0)


def sample(
    logits: NDArray[np.float32], written: list[int], temperature: float, random: np.random.Generator
) -> int:
    """Changes `logits`."""
    repeated = logits[written]
    logits[written] = np.where(repeated > 0, repeated / REPETITION_PENALTY, repeated * REPETITION_PENALTY)
    if temperature == 0:
        return int(logits.argmax())
    candidates = np.sort(np.argpartition(logits, -min(TOP_K, len(logits)))[-TOP_K:])
    below_best = logits[candidates].astype(np.float64) - logits.max()
    likely = below_best >= math.log(MIN_P)
    weights = np.exp(below_best[likely] / temperature)
    return int(random.choice(candidates[likely], p=weights / weights.sum()))
