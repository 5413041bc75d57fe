"""Shares the KV cache out between recent prefixes, two jobs and the options being scored."""

from collections import OrderedDict
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from citysim_app.llm.jobs import ModelError
from citysim_app.llm.runtime.llama import CACHE_TOKENS, MAX_SEQUENCES, BatchToken, Llama

# What an urgent job may have to wait for.
SLICE_TOKENS = 64
# No token is this long on average, and tokenizing a huge text would stall the model.
MAX_CHARACTERS_PER_TOKEN = 16

# The running job and the one that it overtook.
JOB_SEQUENCES = range(2)
PREFIX_SEQUENCES = range(2, 6)
OPTION_SEQUENCES = range(6, MAX_SEQUENCES)


class _CachedPrefix(NamedTuple):
    sequence: int
    tokens: list[int]


class Workspace:
    def __init__(self, llama: Llama) -> None:
        self.llama = llama
        self.job_tokens = min(CACHE_TOKENS // len(JOB_SEQUENCES), llama.trained_tokens)
        self._prefixes: OrderedDict[str, _CachedPrefix] = OrderedDict()  # Least recently used first.
        self._reserved: dict[int, int] = {}  # Tokens, by job sequence.

    def tokenize(self, text: str) -> list[int]:
        if len(text) > self.job_tokens * MAX_CHARACTERS_PER_TOKEN:
            raise self._too_long(f"{len(text)} characters")
        return self.llama.tokenize(text)

    @contextmanager
    def sequence_for(self, prefix: str, tokens: int) -> Iterator[int]:
        """An empty sequence with room for `tokens`, prefix included."""
        if tokens > self.job_tokens:
            raise self._too_long(f"{tokens} tokens with its answer")
        sequence = next(free for free in JOB_SEQUENCES if free not in self._reserved)
        self._reserved[sequence] = tokens
        try:
            self._make_room(prefix)
            yield sequence
        finally:
            del self._reserved[sequence]
            self.llama.clear_sequence(sequence)

    def read(self, sequence: int, prefix: str, tokens: list[int]) -> Generator[None, None, None]:
        """Put `tokens`, which begin with `prefix`, in the sequence. Yields between slices."""
        done = 0
        if cached := self._prefixes.get(prefix):
            self._prefixes.move_to_end(prefix)
            done = _shared_length(cached.tokens, tokens)
            self.llama.copy_sequence(cached.sequence, sequence, done)
        # The prefix's last token may have merged with the prompt's first.
        prefix_length = _shared_length(self.llama.tokenize(prefix), tokens) if prefix and not cached else 0
        while done < len(tokens):
            positions = range(done, min(done + SLICE_TOKENS, len(tokens)))
            self.llama.decode([BatchToken(tokens[at], at, [sequence], False) for at in positions])
            done = positions.stop
            if 0 < prefix_length <= done and prefix not in self._prefixes:
                self._keep_prefix(prefix, sequence, tokens[:prefix_length])
            yield

    def _keep_prefix(self, prefix: str, source: int, tokens: list[int]) -> None:
        if len(self._prefixes) == len(PREFIX_SEQUENCES):
            self._drop_prefix(next(iter(self._prefixes)))
        taken = {cached.sequence for cached in self._prefixes.values()}
        sequence = next(free for free in PREFIX_SEQUENCES if free not in taken)
        self.llama.copy_sequence(source, sequence, len(tokens))
        self._prefixes[prefix] = _CachedPrefix(sequence, tokens)

    def _make_room(self, needed_prefix: str) -> None:
        for prefix in sorted(self._prefixes, key=lambda prefix: prefix == needed_prefix):
            cached_tokens = sum(len(cached.tokens) for cached in self._prefixes.values())
            if cached_tokens + sum(self._reserved.values()) <= CACHE_TOKENS:
                return
            self._drop_prefix(prefix)

    def _drop_prefix(self, prefix: str) -> None:
        self.llama.clear_sequence(self._prefixes.pop(prefix).sequence)

    def _too_long(self, size: str) -> ModelError:
        return ModelError(f"The prompt is too long: {size}, and the model takes {self.job_tokens} tokens.")


def _shared_length(first: list[int], second: list[int]) -> int:
    differences = (at for at, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(differences, min(len(first), len(second)))
