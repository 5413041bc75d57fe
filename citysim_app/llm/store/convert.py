"""Converts Llama safetensors to a quantized GGUF, in little memory and without torch."""

import math
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import BinaryIO

import gguf
import numpy as np
from numpy.typing import NDArray

from citysim_app.llm.store.llama_config import LlamaConfig, cannot_convert
from citysim_app.llm.store.safetensors import Tensor, list_tensors
from citysim_app.llm.store.vocabulary import Vocabulary

# With numpy's temporaries, a chunk needs about 30 MB whatever the model's size.
CHUNK_NUMBERS = 1_000_000

_MODEL_NAMES = {"model.embed_tokens": "token_embd", "model.norm": "output_norm", "lm_head": "output"}
_LAYER_NAMES = {
    "input_layernorm": "attn_norm",
    "self_attn.q_proj": "attn_q",
    "self_attn.k_proj": "attn_k",
    "self_attn.v_proj": "attn_v",
    "self_attn.o_proj": "attn_output",
    "post_attention_layernorm": "ffn_norm",
    "mlp.gate_proj": "ffn_gate",
    "mlp.up_proj": "ffn_up",
    "mlp.down_proj": "ffn_down",
}


def convert(
    sources: list[Path],
    config: LlamaConfig,
    vocabulary: Vocabulary,
    target: Path,
    quantization: str,
    on_progress: Callable[[float], None],
) -> None:
    tensors = by_gguf_name([tensor for source in sources for tensor in list_tensors(source)], config)
    types = {name: _type_for(name, tensor, quantization) for name, tensor in tensors.items()}

    writer = gguf.GGUFWriter(target, config.architecture)
    writer.add_file_type(gguf.LlamaFileType[f"MOSTLY_{quantization}"])
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    _describe_model(writer, config)
    vocabulary.add_to(writer)
    stretch = np.array(config.rope_stretch, np.float32)
    if stretch.size:
        writer.add_tensor_info("rope_freqs.weight", stretch.shape, stretch.dtype, stretch.nbytes)
    for name, tensor in tensors.items():
        size = math.prod(gguf.quant_shape_to_byte_shape(tensor.shape, types[name]))
        writer.add_tensor_info(name, tensor.shape, np.dtype(np.float32), size, raw_dtype=types[name])
    with closing(writer):
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_ti_data_to_file()
    # The writer takes only whole tensors, so their data is appended here, in chunks.
    total = sum(math.prod(tensor.shape) for tensor in tensors.values())
    done = 0
    with target.open("ab") as file:
        _pad(file)
        file.write(stretch.tobytes())
        for name, tensor in tensors.items():
            on_progress(done / total)
            _pad(file)
            heads_at_once = max(1, CHUNK_NUMBERS // (config.head_width * math.prod(tensor.shape[1:])))
            for rows in tensor.read_rows(heads_at_once * config.head_width):
                if name.endswith((".attn_q.weight", ".attn_k.weight")):
                    rows = interleave_rotary_halves(rows, config.head_width)
                file.write(gguf.quantize(rows, types[name]).tobytes())
                done += rows.size
        _pad(file)


def gguf_names(layers: int) -> dict[str, str]:
    """By the names that transformers gives the weights."""
    names = {f"{theirs}.weight": f"{ours}.weight" for theirs, ours in _MODEL_NAMES.items()}
    for layer in range(layers):
        for theirs, ours in _LAYER_NAMES.items():
            names[f"model.layers.{layer}.{theirs}.weight"] = f"blk.{layer}.{ours}.weight"
    return names


def by_gguf_name(tensors: list[Tensor], config: LlamaConfig) -> dict[str, Tensor]:
    names = gguf_names(config.layers)
    # Old checkpoints store the rotary frequencies, which llama.cpp computes.
    found = {tensor.name: tensor for tensor in tensors if not tensor.name.endswith(".inv_freq")}
    # Without lm_head, the embedding serves as the output layer.
    if found.keys() | {"lm_head.weight"} != names.keys():
        raise cannot_convert("weights that are not a plain Llama's")
    return {ours: found[theirs] for theirs, ours in names.items() if theirs in found}


def _type_for(name: str, tensor: Tensor, quantization: str) -> gguf.GGMLQuantizationType:
    types = gguf.GGMLQuantizationType
    if len(tensor.shape) == 1:
        return types.F32
    # These two choose the next token, and suffer most from four bits.
    wanted = types.Q8_0 if name in ("token_embd.weight", "output.weight") else types[quantization]
    block_length, _ = gguf.GGML_QUANT_SIZES[wanted]
    return types.F16 if tensor.shape[-1] % block_length else wanted


def interleave_rotary_halves(rows: NDArray[np.float32], head_width: int) -> NDArray[np.float32]:
    """transformers rotates the two halves of a head against each other; llama.cpp, neighbouring pairs."""
    return rows.reshape(-1, 2, head_width // 2, rows.shape[1]).swapaxes(1, 2).reshape(rows.shape)


def separate_rotary_halves(rows: NDArray[np.float32], head_width: int) -> NDArray[np.float32]:
    """Undoes `interleave_rotary_halves`."""
    return rows.reshape(-1, head_width // 2, 2, rows.shape[1]).swapaxes(1, 2).reshape(rows.shape)


def _pad(file: BinaryIO) -> None:
    file.write(bytes(-file.tell() % gguf.GGUF_DEFAULT_ALIGNMENT))


def _describe_model(writer: gguf.GGUFWriter, config: LlamaConfig) -> None:
    writer.add_block_count(config.layers)
    writer.add_context_length(config.context_tokens)
    writer.add_embedding_length(config.width)
    writer.add_feed_forward_length(config.feed_forward_width)
    writer.add_head_count(config.heads)
    writer.add_head_count_kv(config.key_value_heads)
    writer.add_key_length(config.head_width)
    writer.add_value_length(config.head_width)
    writer.add_rope_dimension_count(config.head_width)
    writer.add_rope_freq_base(config.rope_base)
    writer.add_layer_norm_rms_eps(config.norm_epsilon)
    writer.add_vocab_size(config.vocabulary_size)
    if config.start_token is not None:
        writer.add_bos_token_id(config.start_token)
    if config.end_token is not None:
        writer.add_eos_token_id(config.end_token)
