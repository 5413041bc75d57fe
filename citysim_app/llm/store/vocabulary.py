"""A byte-level BPE tokenizer, from tokenizer.json to the fields of a GGUF file."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gguf import TokenType

from citysim_app.llm.store.llama_config import LlamaConfig, cannot_convert, reading

# llama.cpp knows pre-tokenizers by name. A wrong one loads and quietly splits text wrongly.
_PRE_TOKENIZERS = {("Digits", "ByteLevel"): "smollm", ("ByteLevel",): "gpt-2"}


@dataclass(frozen=True)
class Vocabulary:
    pre_tokenizer: str
    tokens: list[str]
    token_types: list[int]
    merges: list[str]
    adds_start_token: bool


def read_vocabulary(tokenizer_path: Path, settings_path: Path, config: LlamaConfig) -> Vocabulary:
    with reading(settings_path):
        adds_start_token = bool(json.loads(settings_path.read_bytes()).get("add_bos_token"))
    with reading(tokenizer_path):
        tokenizer = json.loads(tokenizer_path.read_bytes())
        pre_tokenizer = _name_pre_tokenizer(tokenizer)
        # An embedding is often padded beyond the last real token.
        tokens = [f"[PAD{number}]" for number in range(config.vocabulary_size)]
        token_types = [int(TokenType.UNUSED)] * config.vocabulary_size
        for text, number in tokenizer["model"]["vocab"].items():
            tokens[number], token_types[number] = text, int(TokenType.NORMAL)
        for added in tokenizer.get("added_tokens", []):
            token_type = TokenType.CONTROL if added["special"] else TokenType.USER_DEFINED
            tokens[added["id"]], token_types[added["id"]] = added["content"], int(token_type)
        merges = [
            merge if isinstance(merge, str) else " ".join(merge) for merge in tokenizer["model"]["merges"]
        ]
    return Vocabulary(pre_tokenizer, tokens, token_types, merges, adds_start_token)


def _name_pre_tokenizer(tokenizer: dict[str, Any]) -> str:
    pre_tokenizer = tokenizer.get("pre_tokenizer") or {"type": None}
    steps = tuple(step["type"] for step in pre_tokenizer.get("pretokenizers", [pre_tokenizer]))
    if tokenizer["model"].get("type") != "BPE" or steps not in _PRE_TOKENIZERS:
        raise cannot_convert("this model's tokenizer")
    return _PRE_TOKENIZERS[steps]
