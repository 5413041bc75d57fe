"""Shares the KV cache out between running jobs, recent texts and the options being scored."""

import itertools
from collections import OrderedDict
from collections.abc import Generator, Iterable
from enum import Enum, auto
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from citysim_app.llm.jobs import ModelError
from citysim_app.llm.runtime import chat_template
from citysim_app.llm.runtime.llama import CACHE_TOKENS, SPARE_SEQUENCE, BatchToken, Llama

# What an urgent job may have to wait for. From 64 tokens on, llama.cpp's attention is twice as fast.
SLICE_TOKENS, LARGE_SLICE_TOKENS = 64, 16
LARGE_PARAMETERS = 1_000_000_000
JOB_TOKENS = 2048
# A job waits for another to read this many tokens that both begin with.
WORTH_WAITING_TOKENS = 8
WORDS_KEPT = 20_000
# No token is this long on average, and tokenizing a huge text would stall the model.
MAX_CHARACTERS_PER_TOKEN = 16

# A batch of jobs and the batch that it overtook.
JOB_SEQUENCES = range(16)
# Each manner of speaking ends a prefix in its own way.
PREFIX_SEQUENCES = range(16, 60)
# Words that fail a check are asked for again, and the prompts of a whole batch should still be there.
PROMPT_SEQUENCES = range(60, 72)
OPTION_SEQUENCES = range(72, SPARE_SEQUENCE)


class Blocked(Enum):
    """What a job yields while other jobs fill the cache."""

    NO_ROOM = auto()


class Reading(NamedTuple):
    """What a job yields to have it decoded, perhaps with other jobs' tokens. It is sent how many were."""

    prefix: str
    whole: list[int]
    unread: list[BatchToken]


class _Text(NamedTuple):
    sequence: int
    tokens: list[int]
    cells: list[int]  # A name for each cell taken. Copies share theirs, so they are counted once.


class _Tail(NamedTuple):
    start: int
    text: str | None  # Under which the prompt is kept once it is read; None if it is all prefix.


class _RecentTexts:
    def __init__(self, llama: Llama, sequences: range) -> None:
        self._llama = llama
        self._sequences = sequences
        self.texts: OrderedDict[str, _Text] = OrderedDict()  # Least recently used first.

    def keep(self, key: str, source: _Text, length: int) -> None:
        if key in self.texts:
            self.texts.move_to_end(key)
            return
        if len(self.texts) == len(self._sequences):
            self.drop_oldest()
        sequence = min(set(self._sequences) - {text.sequence for text in self.texts.values()})
        self._llama.copy_sequence(source.sequence, sequence, length)
        self.texts[key] = _Text(sequence, source.tokens[:length], source.cells[:length])

    def drop_oldest(self) -> None:
        self._llama.clear_sequence(self.texts.popitem(last=False)[1].sequence)


class Workspace:
    def __init__(self, llama: Llama) -> None:
        self.llama = llama
        self.job_tokens = min(JOB_TOKENS, llama.trained_tokens)
        self.is_large = llama.parameters >= LARGE_PARAMETERS
        self.slice_tokens = LARGE_SLICE_TOKENS if self.is_large else SLICE_TOKENS
        self._prefixes = _RecentTexts(llama, PREFIX_SEQUENCES)
        self._prompts = _RecentTexts(llama, PROMPT_SEQUENCES)
        self._jobs: dict[int, _Text] = {}  # By sequence.
        self._tails: dict[int, _Tail] = {}
        self.being_read: list[Reading] = []  # By the running batch.
        self._cell_names = itertools.count()
        self._first_tokens = lru_cache(WORDS_KEPT)(self._tokens_that_begin)

    def tokenize(self, text: str) -> list[int]:
        self._check_length(text)
        return self.llama.tokenize(text)

    def first_tokens(self, words: str) -> set[int]:
        """Those that begin any of the words, with or without a space and a capital."""
        return {token for word in words.split() for token in self._first_tokens(word)}

    def _tokens_that_begin(self, word: str) -> list[int]:
        spellings = (space + each for space in ("", " ") for each in (word, word.capitalize()))
        return [token for each in spellings for token in self.llama.tokenize(each, starts_text=False)[:1]]

    def as_chat(self, prefix: str, prompt: str) -> tuple[list[int], list[int]] | None:
        """The tokens of the prefix and of the whole, if the model has a chat template."""
        self._check_length(prefix + prompt)
        return self._template.tokens(self.llama, prefix, prompt) if self._template else None

    @cached_property
    def _template(self) -> chat_template.ChatTemplate | None:
        return chat_template.of(self.llama)

    def _check_length(self, text: str) -> None:
        if len(text) > self.job_tokens * MAX_CHARACTERS_PER_TOKEN:
            raise self._too_long(f"{len(text)} characters")

    def read(
        self,
        prefix: str,
        prompt: str,
        tokens: list[int],
        room: int,
        leave: int = 0,
        prefix_tokens: list[int] | None = None,
    ) -> Generator[Reading | Blocked | None, Any, int]:
        """A sequence for `tokens` that may grow to `room`; `release` it.

        Up to `leave` tokens of the prompt stay `unread`, for the caller to decode and `mark_read`.
        """
        if room > self.job_tokens:
            raise self._too_long(f"{room} tokens with its answer")
        while self._is_about_to_be_read(tokens):
            yield None
        while (claimed := self._claim(prefix, tokens, room)) is None:
            yield Blocked.NO_ROOM
        job, done = claimed
        # The prefix's last token may have merged with the prompt's first.
        prefix_length = _shared_length(prefix_tokens or self.llama.tokenize(prefix), tokens) if prefix else 0
        text = prefix + prompt if prefix_length < len(tokens) else None
        try:
            while True:
                if 0 < prefix_length <= done:
                    self._prefixes.keep(prefix, job, prefix_length)
                self._tails[job.sequence] = _Tail(done, text)
                if done == len(tokens):
                    self.mark_read(job.sequence)
                if done >= max(prefix_length, len(tokens) - leave):
                    return job.sequence
                positions = range(done, min(done + self.slice_tokens, len(tokens)))
                unread = [BatchToken(tokens[at], at, [job.sequence], False) for at in positions]
                done += yield Reading(prefix, tokens, unread)
        except BaseException as error:
            # Or a large model would never get to the end of a prefix, while one click follows another.
            if isinstance(error, GeneratorExit) and 0 < done < prefix_length:
                self._prompts.keep(f"{done}\0{prefix}", job, done)
            self.release(job.sequence)
            raise

    def unread(self, sequence: int) -> range:
        length = len(self._jobs[sequence].tokens)
        return range(self._tails[sequence].start if sequence in self._tails else length, length)

    def mark_read(self, sequence: int) -> None:
        job, tail = self._jobs[sequence], self._tails.pop(sequence, None)
        if tail and tail.text is not None:
            self._prompts.keep(tail.text, job, len(job.tokens))

    def release(self, sequence: int) -> None:
        del self._jobs[sequence]
        self._tails.pop(sequence, None)
        self.llama.clear_sequence(sequence)

    def _likest(self, tokens: list[int]) -> tuple[_Text | None, int]:
        """Of the texts that have been read, and how many of the tokens it begins with."""
        begun = [
            _Text(sequence, self._jobs[sequence].tokens[: tail.start], self._jobs[sequence].cells)
            for sequence, tail in self._tails.items()
        ]
        shares = ((text, _shared_length(text.tokens, tokens)) for text in self._recent() + begun)
        return max(shares, key=lambda share: share[1], default=(None, 0))

    def _is_about_to_be_read(self, tokens: list[int]) -> bool:
        coming = max((_shared_length(each.whole, tokens) for each in self.being_read), default=0)
        return coming >= self._likest(tokens)[1] + WORTH_WAITING_TOKENS

    def _claim(self, prefix: str, tokens: list[int], room: int) -> tuple[_Text, int] | None:
        """A sequence, and how many of the tokens it could copy from a recent text."""
        source, length = self._likest(tokens)
        shared = source.cells[:length] if source else []
        cells = shared + list(itertools.islice(self._cell_names, room - len(shared)))
        job = _Text(next((free for free in JOB_SEQUENCES if free not in self._jobs), -1), tokens, cells)
        if job.sequence < 0 or not _fit([job, *self._jobs.values()]):
            return None
        self._jobs[job.sequence] = job
        if source:
            self.llama.copy_sequence(source.sequence, job.sequence, len(shared))
        if prefix in self._prefixes.texts:
            self._prefixes.texts.move_to_end(prefix)
        while not _fit([*self._jobs.values(), *self._recent()]):
            (self._prompts if self._prompts.texts else self._prefixes).drop_oldest()
        return job, len(shared)

    def _recent(self) -> list[_Text]:
        return [*self._prefixes.texts.values(), *self._prompts.texts.values()]

    def _too_long(self, size: str) -> ModelError:
        return ModelError(f"The prompt is too long: {size}, and the model takes {self.job_tokens} tokens.")


def _fit(texts: Iterable[_Text]) -> bool:
    """With a cell to spare, for filling a batch up."""
    return len(set().union(*(text.cells for text in texts))) < CACHE_TOKENS


def _shared_length(first: list[int], second: list[int]) -> int:
    differences = (at for at, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(differences, min(len(first), len(second)))
