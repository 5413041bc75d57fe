"""A BPE tokenizer, from tokenizer.json to the fields of a GGUF file."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gguf import GGUFWriter, TokenType

from citysim_app.llm.store.llama_config import LlamaConfig, cannot_convert, reading

_LLAMA_3_SPLIT = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*"
    r"|\s*[\r\n]+|\s+(?!\S)|\s+"
)
# llama.cpp knows pre-tokenizers by name. A wrong one loads and quietly splits text wrongly.
_PRE_TOKENIZERS = {
    ("Digits", "ByteLevel"): "smollm",
    ("ByteLevel",): "gpt-2",
    (_LLAMA_3_SPLIT, "ByteLevel"): "llama-bpe",
}
_BYTE_TOKEN = re.compile(r"<0x[0-9A-F]{2}>")


@dataclass(frozen=True)
class Vocabulary:
    pre_tokenizer: str | None  # None for SentencePiece, which Llama 1 and 2 use.
    tokens: list[str]
    token_types: list[int]
    merges: list[str]
    adds_start_token: bool
    chat_template: str | None

    def add_to(self, writer: GGUFWriter) -> None:
        writer.add_token_list(self.tokens)
        writer.add_token_types(self.token_types)
        writer.add_add_bos_token(self.adds_start_token)
        if self.chat_template:
            writer.add_chat_template(self.chat_template)
        if self.pre_tokenizer is None:
            writer.add_tokenizer_model("llama")
            writer.add_token_scores(self._merge_scores())
        else:
            writer.add_tokenizer_model("gpt2")
            writer.add_tokenizer_pre(self.pre_tokenizer)
            writer.add_token_merges(self.merges)

    def _merge_scores(self) -> list[float]:
        """SentencePiece joins the best-scoring pair first, where tokenizer.json lists it first."""
        ranks: dict[str, int] = {}
        for rank, merge in enumerate(self.merges):
            ranks.setdefault(merge.replace(" ", ""), rank)
        return [-float(ranks.get(token, len(self.merges))) for token in self.tokens]


def read_vocabulary(tokenizer_path: Path, settings_path: Path, config: LlamaConfig) -> Vocabulary:
    with reading(settings_path):
        settings = json.loads(settings_path.read_bytes())
        adds_start_token = bool(settings.get("add_bos_token"))
        template = settings.get("chat_template")
    with reading(tokenizer_path):
        tokenizer = json.loads(tokenizer_path.read_bytes())
        pre_tokenizer = _name_pre_tokenizer(tokenizer)
        # An embedding is often padded beyond the last real token.
        tokens = [f"[PAD{number}]" for number in range(config.vocabulary_size)]
        token_types = [int(TokenType.UNUSED)] * config.vocabulary_size
        for text, number in tokenizer["model"]["vocab"].items():
            is_byte = pre_tokenizer is None and _BYTE_TOKEN.fullmatch(text)
            tokens[number], token_types[number] = text, int(TokenType.BYTE if is_byte else TokenType.NORMAL)
        for added in tokenizer.get("added_tokens", []):
            token_type = TokenType.CONTROL if added["special"] else TokenType.USER_DEFINED
            tokens[added["id"]], token_types[added["id"]] = added["content"], int(token_type)
        merges = [pair if isinstance(pair, str) else " ".join(pair) for pair in tokenizer["model"]["merges"]]
        adds_start_token |= _template_adds_start_token(tokenizer)
    chat_template = template if isinstance(template, str) else None
    return Vocabulary(pre_tokenizer, tokens, token_types, merges, adds_start_token, chat_template)


def _name_pre_tokenizer(tokenizer: dict[str, Any]) -> str | None:
    steps = tuple(
        step.get("pattern", {}).get("Regex") or step["type"]
        for step in _steps(tokenizer.get("pre_tokenizer"), "pretokenizers")
    )
    if tokenizer["model"].get("type") == "BPE":
        if steps in _PRE_TOKENIZERS:
            return _PRE_TOKENIZERS[steps]
        if tokenizer["model"].get("byte_fallback") and steps in ((), ("Metaspace",)):
            return None
    raise cannot_convert("this model's tokenizer")


def _template_adds_start_token(tokenizer: dict[str, Any]) -> bool:
    steps = _steps(tokenizer.get("post_processor"), "processors")
    return any("SpecialToken" in step["single"][0] for step in steps if step["type"] == "TemplateProcessing")


def _steps(stage: dict[str, Any] | None, list_name: str) -> list[dict[str, Any]]:
    """A stage of a tokenizer is absent, one step or a list of steps."""
    return stage.get(list_name, [stage]) if stage else []
