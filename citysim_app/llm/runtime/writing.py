"""Continues a text, token by token."""

import codecs
import math
from collections.abc import Callable, Generator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from citysim_app.llm.jobs import WriteJob, Writing, check_writable, cut_at_stop
from citysim_app.llm.runtime.llama import BatchToken, Llama
from citysim_app.llm.runtime.workspace import Blocked, Reading, Workspace

TOP_K = 40
MIN_P = 0.05
# Small models loop without it. The prompt is spared, so names and places can be repeated from it.
REPETITION_PENALTY = 1.1
# In nats, against a word from outside the job's vocabulary. With a ban, sentences that need one fall apart.
STRAYING_PENALTY = 4.0
# In nats below the likeliest token. No penalty brings one from further down into play.
WITHIN_REACH = 12.0


def write(
    workspace: Workspace, job: WriteJob, show: Callable[[str], None]
) -> Generator[BatchToken | Reading | Blocked | None, Any, Writing]:
    """Yields each token for the caller to decode, and is sent its logits. The caller also counts the cost."""
    check_writable(job)
    llama = workspace.llama
    chat = workspace.as_chat(job.prefix, job.prompt) if job.as_chat else None
    shared, context = chat or (None, workspace.tokenize(job.prefix + job.prompt))
    # The same prefix is other tokens in a chat, and is kept under another name.
    prefix = f"\0{job.prefix}" if chat else job.prefix
    random = np.random.default_rng(job.seed % 2**64)
    # A token may end within a character; the decoder holds such bytes back.
    decoder = codecs.getincrementaldecoder("utf-8")(errors="ignore")
    written: list[int] = []
    text = ""
    at_home = workspace.first_tokens(job.vocabulary)
    room = len(context) + job.max_tokens
    sequence = yield from workspace.read(prefix, job.prompt, context[:-1], room, prefix_tokens=shared)
    try:
        token = context[-1]
        while len(written) < job.max_tokens:
            logits = yield BatchToken(token, len(context) - 1 + len(written), [sequence], True)
            if at_home:
                _discourage_straying(llama, logits, at_home, text)
            token = sample(logits, written, job.temperature, random)
            if llama.ends_text(token):
                return Writing(text, True, 0.0, 0)
            written.append(token)
            text += decoder.decode(llama.bytes_of(token))
            if (cut := cut_at_stop(text, job.stop)) is not None:
                return Writing(cut, True, 0.0, 0)
            show(text)
    finally:
        workspace.release(sequence)
    return Writing(text, False, 0.0, 0)


def _discourage_straying(llama: Llama, logits: NDArray[np.float32], at_home: set[int], text: str) -> None:
    """Only a word's first token pays, so that a word once begun is spelt properly."""
    is_within_a_word = text[-1:].isalpha() or text.endswith(("'", "\u2019"))
    for token in _likeliest(logits, 2 * TOP_K, WITHIN_REACH).tolist():
        if token in at_home:
            continue
        piece = llama.bytes_of(token)
        if piece.lstrip()[:1].isalpha() and (piece[:1].isspace() or not is_within_a_word):
            logits[token] -= STRAYING_PENALTY


def _likeliest(logits: NDArray[np.float32], most: int, nats: float) -> NDArray[np.intp]:
    """In their order. Few are within so many nats of the best, and only those need ranking."""
    tokens = np.flatnonzero(logits >= logits.max() - nats)
    return tokens if len(tokens) <= most else np.sort(tokens[np.argpartition(logits[tokens], -most)[-most:]])


def sample(
    logits: NDArray[np.float32], written: list[int], temperature: float, random: np.random.Generator
) -> int:
    """Changes `logits`."""
    repeated = logits[written]
    logits[written] = np.where(repeated > 0, repeated / REPETITION_PENALTY, repeated * REPETITION_PENALTY)
    if temperature == 0:
        return int(logits.argmax())
    candidates = _likeliest(logits, TOP_K, -math.log(MIN_P))
    weights = np.exp((logits[candidates].astype(np.float64) - logits[candidates].max()) / temperature)
    return int(random.choice(candidates, p=weights / weights.sum()))
