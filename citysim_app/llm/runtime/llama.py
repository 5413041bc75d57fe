"""A language model in llama.cpp, its tokenizer and one KV cache shared by many sequences."""

import ctypes
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from citysim_app.llm.jobs import ModelError
from citysim_app.llm.runtime import library

CACHE_TOKENS = 5120
BATCH_TOKENS = 256
MAX_SEQUENCES = 105
SPARE_SEQUENCE = MAX_SEQUENCES - 1
# llama.cpp multiplies this many tokens at once, in less time than it takes over three left over.
ROWS_AT_ONCE = 4


class BatchToken(NamedTuple):
    token: int
    position: int
    sequences: Sequence[int]
    wants_logits: bool


class Llama:
    def __init__(
        self, path: Path, name: str, threads: int, gpu_layers: int = 0, adapter: Path | None = None
    ) -> None:
        api, model, self._context = loaded = library.load(path, name, threads, gpu_layers, _configure)
        if adapter is not None:
            library.apply_adapter(loaded, adapter, name)
        self._api = api
        self._memory = api.llama_get_memory(self._context)
        self._vocabulary = api.llama_model_get_vocab(model)
        self._vocabulary_size: int = api.llama_vocab_n_tokens(self._vocabulary)
        self._twins = range(0, api.llama_n_seq_max(self._context), MAX_SEQUENCES)
        self._batch = api.llama_batch_init(BATCH_TOKENS, 0, self._twins.stop)
        self.trained_tokens: int = api.llama_model_n_ctx_train(model)
        self.parameters: int = api.llama_model_n_params(model)
        self.chat_template: str = (api.llama_model_chat_template(model, None) or b"").decode(errors="replace")
        self.tokens_decoded = 0
        self._try_out(name)

    def tokenize(self, text: str, *, starts_text: bool = True) -> list[int]:
        tokens = library.tokenize(self._api, self._vocabulary, text, add_special=starts_text)
        if not tokens and starts_text:
            # There must be one token to predict the next from.
            return [max(0, self._api.llama_vocab_bos(self._vocabulary))]
        return tokens

    def marked_up(self, text: str, starts_text: bool) -> list[int]:
        return library.tokenize(self._api, self._vocabulary, text, add_special=starts_text, is_markup=True)

    def use_threads(self, count: int) -> None:
        self._api.llama_set_n_threads(self._context, count, count)

    def bytes_of(self, token: int) -> bytes:
        buffer = ctypes.create_string_buffer(1024)
        length = self._api.llama_token_to_piece(self._vocabulary, token, buffer, len(buffer), 0, False)
        return buffer.raw[: max(0, length)]

    def ends_text(self, token: int) -> bool:
        return self._api.llama_vocab_is_eog(self._vocabulary, token)

    def decode(self, tokens: Sequence[BatchToken]) -> None:
        assert 0 < len(tokens) <= BATCH_TOKENS
        batch = self._batch
        filler = [BatchToken(0, 0, [SPARE_SEQUENCE], False)] * (
            len(tokens) % ROWS_AT_ONCE == ROWS_AT_ONCE - 1
        )
        batch.n_tokens = len(tokens) + len(filler)
        for row, entry in enumerate([*tokens, *filler]):
            batch.token[row] = entry.token
            batch.pos[row] = entry.position
            batch.logits[row] = entry.wants_logits
            sequences = [twin + sequence for twin in self._twins for sequence in entry.sequences]
            batch.n_seq_id[row] = len(sequences)
            for column, sequence in enumerate(sequences):
                batch.seq_id[row][column] = sequence
        code = self._api.llama_decode(self._context, batch)
        if filler:
            self.clear_sequence(SPARE_SEQUENCE)
        if code:
            raise ModelError(f"llama.cpp could not read the text (code {code}).")
        self.tokens_decoded += len(tokens)

    def logits(self, row: int) -> NDArray[np.float32]:
        """For one row of the last batch."""
        pointer = self._api.llama_get_logits_ith(self._context, row)
        if not pointer:
            raise ModelError("The model predicts no tokens; choose a text-generation model.")
        logits = np.ctypeslib.as_array(pointer, (self._vocabulary_size,)).copy()
        if not np.isfinite(logits.max()):
            raise ModelError("The model's answer is not a number; its file may be damaged.")
        return logits

    def copy_sequence(self, source: int, target: int, length: int) -> None:
        self.clear_sequence(target)
        for twin in self._twins:
            self._api.llama_memory_seq_cp(self._memory, source, twin + target, 0, length)

    def clear_sequence(self, sequence: int, start: int = -1) -> None:
        for twin in self._twins:
            self._api.llama_memory_seq_rm(self._memory, twin + sequence, start, -1)

    def _try_out(self, name: str) -> None:
        """A wrong CPU or damaged weights show only in use; better now than in the first job."""
        try:
            self.decode([BatchToken(self.tokenize("a")[0], 0, [0], True)])
            self.logits(0)
        except ModelError as error:
            raise library.unusable(name) from error
        self.clear_sequence(0)


def _configure(api: Any, model: Any, settings: Any) -> None:
    settings.n_ctx = CACHE_TOKENS
    settings.n_batch = settings.n_ubatch = BATCH_TOKENS
    # Even in a full-size cache, llama.cpp overwrites a token that has left the sliding window of its only
    # sequence, and a copy of that text's beginning would lack it. So each sequence then has a twin.
    settings.swa_full = True
    settings.n_seq_max = MAX_SEQUENCES * (2 if api.llama_model_n_swa(model) else 1)
    # One pool of cells, so copying a sequence shares its tokens and costs nothing.
    settings.kv_unified = True
