"""Continues a text, token by token."""

import codecs
import math
from collections.abc import Callable, Generator
from typing import Any, NamedTuple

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
# Words often follow their prompt. After so many tokens that do, so many more of it are worth a guess.
GUESSES_AFTER = {3: 3, 2: 1}


class Step(NamedTuple):
    """A token, then guesses at what follows. The job is sent the logits of as many as there was room for."""

    tokens: list[BatchToken]


def write(
    workspace: Workspace, job: WriteJob, show: Callable[[str], None]
) -> Generator[Step | Reading | Blocked | None, Any, Writing]:
    """A guess saves a step if it is what is then drawn. The caller counts the cost, but for such tokens."""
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
        token, guessed = context[-1], 0
        ahead: list[tuple[int, NDArray[np.float32]]] = []
        while len(written) < job.max_tokens:
            position = len(context) - 1 + len(written)
            if ahead and ahead[0][0] == token:
                guessed += 1
            else:
                if ahead:
                    llama.clear_sequence(sequence, position)
                tokens = [token, *guesses(context, written)][: job.max_tokens - len(written)]
                rows = yield Step(
                    [BatchToken(each, at, [sequence], True) for at, each in enumerate(tokens, position)]
                )
                ahead = list(zip(tokens, rows, strict=False))
            logits = ahead.pop(0)[1]
            if at_home:
                _discourage_straying(llama, logits, at_home, text)
            token = sample(logits, written, job.temperature, random)
            if llama.ends_text(token):
                return Writing(text, True, 0.0, guessed)
            written.append(token)
            text += decoder.decode(llama.bytes_of(token))
            if (cut := cut_at_stop(text, job.stop)) is not None:
                return Writing(cut, True, 0.0, guessed)
            show(text)
    finally:
        workspace.release(sequence)
    return Writing(text, False, 0.0, guessed)


def guesses(context: list[int], written: list[int]) -> list[int]:
    """What followed the latest tokens, where they last stood in the prompt."""
    for length, count in GUESSES_AFTER.items():
        if len(latest := written[-length:]) == length:
            for end in range(len(context) - 1, length - 1, -1):
                if context[end - 1] == latest[-1] and context[end - length : end] == latest:
                    return context[end : end + count]
    return []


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
