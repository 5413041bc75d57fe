"""Converts a BERT sentence encoder's safetensors to a GGUF that pools by the mean."""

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
            exact = len(tensor.shape) == 1 or name.startswith(("position_embd", "token_types"))
            kind = gguf.GGMLQuantizationType["F32" if exact else quantization]
            values = np.concatenate([gguf.quantize(rows, kind) for rows in tensor.read_rows(2048)])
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
        # The pooler serves classifiers; a mean does without it.
        found = {tensor.name: tensor for tensor in tensors if not tensor.name.startswith("pooler.")}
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
        writer.add_pooling_type(gguf.PoolingType.MEAN)
        writer.add_tokenizer_model("bert")
        writer.add_token_list([_in_llama_cpp_spelling(token) for token in self.tokens])
        kinds = gguf.TokenType
        writer.add_token_types([kinds.CONTROL if _is_special(t) else kinds.NORMAL for t in self.tokens])
        writer.add_token_type_count(self.token_types)
        writer.add_unk_token_id(self.unknown_token)
        writer.add_bos_token_id(self.start_token)
        writer.add_sep_token_id(self.end_token)


def read_bert(config_path: Path, tokenizer_path: Path) -> Bert:
    with reading(tokenizer_path):
        numbers = json.loads(tokenizer_path.read_bytes())["model"]["vocab"]
        unknown, start, end = (int(numbers[token]) for token in ("[UNK]", "[CLS]", "[SEP]"))
        tokens = sorted(numbers, key=numbers.get)
    with reading(config_path):
        config = json.loads(config_path.read_bytes())
        if config.get("model_type") != "bert":
            raise cannot_convert(f"a {config.get('model_type')} embedder, only BERT")
        return Bert(
            layers=int(config["num_hidden_layers"]),
            width=int(config["hidden_size"]),
            feed_forward_width=int(config["intermediate_size"]),
            heads=int(config["num_attention_heads"]),
            context_tokens=int(config["max_position_embeddings"]),
            token_types=int(config["type_vocab_size"]),
            norm_epsilon=float(config["layer_norm_eps"]),
            tokens=tokens,
            unknown_token=unknown,
            start_token=start,
            end_token=end,
        )


def _is_special(token: str) -> bool:
    return token.startswith("[") and token.endswith("]")


def _in_llama_cpp_spelling(token: str) -> str:
    """WordPiece marks the pieces within a word; llama.cpp, those that begin one."""
    if _is_special(token):
        return token
    return token[2:] if token.startswith("##") else f"▁{token}"
