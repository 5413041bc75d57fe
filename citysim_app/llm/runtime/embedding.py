"""An encoder in llama.cpp, which embeds sentences or classifies pairs of them."""

from collections.abc import Generator, Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from citysim_app.llm.jobs import CheckJob, Embeddings, EmbedJob, Findings, ModelError
from citysim_app.llm.runtime import library

WINDOW_TOKENS = 512
# Attention spans the whole batch, so a larger one is slower per token.
BATCH_TOKENS = 128
BATCH_TEXTS = 16
# Tokenizing the rest of a huge text would only stall the model.
WINDOW_CHARACTERS = WINDOW_TOKENS * 16


class Encoder:
    def __init__(self, path: Path, name: str, threads: int, gpu_layers: int = 0) -> None:
        api, model, self._context = library.load(path, name, threads, gpu_layers, _configure)
        self._api = api
        self._vocabulary = api.llama_model_get_vocab(model)
        self.classifies: bool = api.llama_pooling_type(self._context) == api.LLAMA_POOLING_TYPE_RANK
        self._width: int = (api.llama_model_n_cls_out if self.classifies else api.llama_model_n_embd)(model)
        self._window: int = min(WINDOW_TOKENS, api.llama_model_n_ctx_train(model))
        self._batch = api.llama_batch_init(WINDOW_TOKENS, 0, 1)
        self.tokens_decoded = 0
        try:
            self._encode([self.tokenize("a")])
        except ModelError as error:
            raise library.unusable(name) from error

    def tokenize(self, text: str) -> list[int]:
        tokens = library.tokenize(self._api, self._vocabulary, text[:WINDOW_CHARACTERS], add_special=True)
        # A cut text keeps its closing token, which the model has always seen.
        return tokens[:-1][: self._window - 1] + tokens[-1:]

    def embed(self, job: EmbedJob) -> Generator[None, object, Embeddings]:
        """Yields between slices. The answer's cost is left for the caller, who times the slices."""
        if not isinstance(job.texts, tuple) or not all(isinstance(text, str) for text in job.texts):
            raise ModelError("Embedding needs a tuple of texts.")
        vectors = yield from self._read(map(self.tokenize, job.texts))
        return Embeddings(tuple(tuple((each / np.linalg.norm(each)).tolist()) for each in vectors), 0.0, 0)

    def check(self, job: CheckJob) -> Generator[None, object, Findings]:
        odds = map(np.exp, (yield from self._read(self._pair(*pair) for pair in job.pairs)))
        return Findings(tuple(tuple((each / each.sum()).tolist()) for each in odds), 0.0, 0)

    def _pair(self, given: str, claim: str) -> list[int]:
        """RoBERTa has two closing tokens between them. Either text may take half of the window."""
        (*first, end), (_, *second, _) = self.tokenize(given), self.tokenize(claim)
        half = self._window // 2 - 2
        return [*first[:half], end, end, *second[:half], end]

    def _read(self, texts: Iterable[list[int]]) -> Generator[None, object, list[NDArray[np.float64]]]:
        vectors: list[NDArray[np.float64]] = []
        for batch in self._in_batches(texts):
            if vectors:
                yield
            vectors += self._encode(batch)
        return vectors

    def _in_batches(self, texts: Iterable[list[int]]) -> Iterator[list[list[int]]]:
        batch: list[list[int]] = []
        for tokens in texts:
            if batch and (len(batch) == BATCH_TEXTS or sum(map(len, batch)) + len(tokens) > BATCH_TOKENS):
                yield batch
                batch = []
            batch.append(tokens)
        if batch:
            yield batch

    def _encode(self, texts: list[list[int]]) -> list[NDArray[np.float64]]:
        batch, row = self._batch, 0
        for sequence, tokens in enumerate(texts):
            for position, token in enumerate(tokens):
                batch.token[row], batch.pos[row], batch.logits[row] = token, position, True
                batch.n_seq_id[row], batch.seq_id[row][0] = 1, sequence
                row += 1
        batch.n_tokens = row
        if code := self._api.llama_encode(self._context, batch):
            raise ModelError(f"llama.cpp could not read the text (code {code}).")
        self.tokens_decoded += row
        return [self._output(sequence) for sequence in range(len(texts))]

    def _output(self, sequence: int) -> NDArray[np.float64]:
        pointer = self._api.llama_get_embeddings_seq(self._context, sequence)
        if not pointer:
            raise ModelError("The model gives no embeddings.")
        vector = np.ctypeslib.as_array(pointer, (self._width,)).astype(np.float64)
        if not 0 < np.linalg.norm(vector) < np.inf:
            raise ModelError("The model's answer is not a number; its file may be damaged.")
        return vector


def _configure(_api: Any, _model: Any, settings: Any) -> None:
    settings.n_ctx = settings.n_batch = settings.n_ubatch = WINDOW_TOKENS
    settings.n_seq_max = BATCH_TEXTS
    settings.kv_unified = settings.embeddings = True
