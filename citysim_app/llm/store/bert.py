"""Converts to GGUF a BERT that embeds a sentence, or a RoBERTa that classifies a pair of them."""

import json
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import gguf
import numpy as np

from citysim_app.llm.store.llama_config import cannot_convert, reading
from citysim_app.llm.store.safetensors import Tensor, list_tensors

_TABLES = {
    "word_embeddings": "token_embd",
    "position_embeddings": "position_embd",
    "token_type_embeddings": "token_types",
}
_LAYER_NAMES = {
    "attention.self.query": "attn_q",
    "attention.self.key": "attn_k",
    "attention.self.value": "attn_v",
    "attention.output.dense": "attn_output",
    "attention.output.LayerNorm": "attn_output_norm",
    "intermediate.dense": "ffn_up",
    "output.dense": "ffn_down",
    "output.LayerNorm": "layer_output_norm",
}
_HEAD_NAMES = {"classifier.dense": "cls", "classifier.out_proj": "cls.output"}
# RoBERTa counts positions from after its padding token.
UNUSED_POSITIONS = 2


@dataclass(frozen=True)
class Bert:
    layers: int
    width: int
    feed_forward_width: int
    heads: int
    context_tokens: int
    token_types: int
    norm_epsilon: float
    tokens: list[str]
    unknown_token: int
    start_token: int
    end_token: int
    merges: list[str]  # RoBERTa's alone, as are
    classes: list[str]

    def convert(
        self, sources: list[Path], target: Path, quantization: str, on_progress: Callable[[float], None]
    ) -> None:
        """Encoders are small enough to hold in memory."""
        tensors = self._by_gguf_name([tensor for source in sources for tensor in list_tensors(source)])
        writer = gguf.GGUFWriter(target, "bert")
        self._describe(writer)
        for done, (name, tensor) in enumerate(tensors.items()):
            on_progress(done / len(tensors))
            # llama.cpp adds the position and type tables as they are, so they stay floats.
            exact = len(tensor.shape) == 1 or name.startswith(("position_embd", "token_types", "cls"))
            kind = gguf.GGMLQuantizationType["F32" if exact else quantization]
            values = np.concatenate([gguf.quantize(rows, kind) for rows in tensor.read_rows(2048)])
            if name.startswith("position_embd"):
                values = values[-self.context_tokens :]
            writer.add_tensor(name, values, raw_dtype=kind)
        with closing(writer):
            writer.write_header_to_file()
            writer.write_kv_data_to_file()
            writer.write_tensors_to_file()

    def _by_gguf_name(self, tensors: list[Tensor]) -> dict[str, Tensor]:
        names = {f"embeddings.{theirs}.weight": f"{ours}.weight" for theirs, ours in _TABLES.items()}
        for part in ("weight", "bias"):
            names[f"embeddings.LayerNorm.{part}"] = f"token_embd_norm.{part}"
            for layer in range(self.layers):
                for theirs, ours in _LAYER_NAMES.items():
                    names[f"encoder.layer.{layer}.{theirs}.{part}"] = f"blk.{layer}.{ours}.{part}"
            for theirs, ours in _HEAD_NAMES.items() if self.classes else ():
                names[f"{theirs}.{part}"] = f"{ours}.{part}"
        found = {
            tensor.name.removeprefix("roberta."): tensor
            for tensor in tensors
            if not tensor.name.startswith("pooler.")
        }
        if found.keys() != names.keys():
            raise cannot_convert("weights that are not a plain BERT's")
        return {ours: found[theirs] for theirs, ours in names.items()}

    def _describe(self, writer: gguf.GGUFWriter) -> None:
        writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
        writer.add_block_count(self.layers)
        writer.add_context_length(self.context_tokens)
        writer.add_embedding_length(self.width)
        writer.add_feed_forward_length(self.feed_forward_width)
        writer.add_head_count(self.heads)
        writer.add_layer_norm_eps(self.norm_epsilon)
        writer.add_causal_attention(False)
        if self.classes:
            writer.add_pooling_type(gguf.PoolingType.RANK)
            writer.add_classifier_output_labels(self.classes)
            writer.add_tokenizer_model("gpt2")
            writer.add_tokenizer_pre("roberta-bpe")
            writer.add_token_merges(self.merges)
            writer.add_token_list(self.tokens)
            writer.add_eos_token_id(self.end_token)
            writer.add_add_bos_token(True)
            writer.add_add_eos_token(True)
        else:
            writer.add_pooling_type(gguf.PoolingType.MEAN)
            writer.add_tokenizer_model("bert")
            writer.add_token_list([_in_llama_cpp_spelling(token) for token in self.tokens])
        kinds = gguf.TokenType
        special = {self.unknown_token, self.start_token, self.end_token}
        writer.add_token_types(
            [
                kinds.CONTROL
                if number in special or (_is_special(token) and not self.merges)
                else kinds.NORMAL
                for number, token in enumerate(self.tokens)
            ]
        )
        writer.add_token_type_count(self.token_types)
        writer.add_unk_token_id(self.unknown_token)
        writer.add_bos_token_id(self.start_token)
        writer.add_sep_token_id(self.end_token)


def read_bert(config_path: Path, tokenizer_path: Path) -> Bert:
    with reading(config_path):
        config = json.loads(config_path.read_bytes())
        classifies = config.get("architectures") == ["RobertaForSequenceClassification"]
        if config.get("model_type") != "bert" and not classifies:
            raise cannot_convert(f"a {config.get('model_type')} embedder, only BERT")
    with reading(tokenizer_path):
        tokenizer = json.loads(tokenizer_path.read_bytes())["model"]
        numbers, marks = tokenizer["vocab"], "<unk> <s> </s>" if classifies else "[UNK] [CLS] [SEP]"
        unknown, start, end = (int(numbers[token]) for token in marks.split())
        tokens = sorted(numbers, key=numbers.get)
        merges = [pair if isinstance(pair, str) else " ".join(pair) for pair in tokenizer.get("merges", [])]
    with reading(config_path):
        return Bert(
            layers=int(config["num_hidden_layers"]),
            width=int(config["hidden_size"]),
            feed_forward_width=int(config["intermediate_size"]),
            heads=int(config["num_attention_heads"]),
            context_tokens=int(config["max_position_embeddings"]) - UNUSED_POSITIONS * classifies,
            token_types=int(config["type_vocab_size"]),
            norm_epsilon=float(config["layer_norm_eps"]),
            tokens=tokens,
            unknown_token=unknown,
            start_token=start,
            end_token=end,
            merges=merges,
            classes=[config["id2label"][key] for key in sorted(config["id2label"])] if classifies else [],
        )


def _is_special(token: str) -> bool:
    return token.startswith("[") and token.endswith("]")


def _in_llama_cpp_spelling(token: str) -> str:
    """WordPiece marks the pieces within a word; llama.cpp, those that begin one."""
    if _is_special(token):
        return token
    return token[2:] if token.startswith("##") else f"▁{token}"
