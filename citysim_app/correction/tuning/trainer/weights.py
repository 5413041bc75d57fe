"""A Llama for transformers, made from the GGUF file that llama.cpp runs.

So there is no second download, and the adapter is trained on the quantized weights that it will be added to.
"""

from typing import Any

import gguf
import numpy as np
import torch
from transformers import LlamaConfig, LlamaForCausalLM
from transformers.models.llama.modeling_llama import LlamaRotaryEmbedding

from citysim_app.llm.outage import OutageError
from citysim_app.llm.store.convert import gguf_names, separate_rotary_halves

ROTATED = (".attn_q.weight", ".attn_k.weight")


def _not_trainable(why: str) -> OutageError:
    return OutageError(f"Only a plain Llama can be trained, and {why}. Choose tiny, small or another Llama")


def load_llama(path: str, number_type: Any) -> Any:
    reader = gguf.GGUFReader(path)
    tensors = {tensor.name: tensor for tensor in reader.tensors}
    config = _config(reader, vocabulary_size=int(tensors["token_embd.weight"].shape[-1]))
    stretch = tensors.pop("rope_freqs.weight", None)
    names = gguf_names(config.num_hidden_layers)
    if tensors.keys() | {"output.weight"} != set(names.values()):
        raise _not_trainable("this model has other weights")
    state = {}
    for theirs, ours in names.items():
        if ours in tensors:
            values = gguf.dequantize(tensors[ours].data, tensors[ours].tensor_type).astype(np.float32)
            if ours.endswith(ROTATED):
                values = separate_rotary_halves(values, config.head_dim)
            state[theirs] = torch.from_numpy(values).to(number_type if values.ndim == 2 else torch.float32)
    state.setdefault("lm_head.weight", state["model.embed_tokens.weight"])
    # On the meta device, nothing is allocated or drawn at random only to be replaced.
    with torch.device("meta"):
        model = LlamaForCausalLM(config)
    model.load_state_dict(state, assign=True)
    model.model.rotary_emb = LlamaRotaryEmbedding(config)
    if stretch is not None:
        model.model.rotary_emb.inv_freq /= torch.tensor(stretch.data)
    return model.requires_grad_(False).eval()


def _config(reader: Any, vocabulary_size: int) -> Any:
    if (architecture := reader.fields["general.architecture"].contents()) != "llama":
        raise _not_trainable(f"this model's architecture is {architecture}")

    def setting(name: str, default: Any = None) -> Any:
        field = reader.get_field(f"llama.{name}")
        return default if field is None else field.contents()

    if setting("rope.scaling.type", "none") != "none":
        raise _not_trainable("this model scales its positions")
    width, heads = setting("embedding_length"), setting("attention.head_count")
    return LlamaConfig(
        vocab_size=vocabulary_size,
        hidden_size=width,
        intermediate_size=setting("feed_forward_length"),
        num_hidden_layers=setting("block_count"),
        num_attention_heads=heads,
        num_key_value_heads=setting("attention.head_count_kv", heads),
        head_dim=setting("attention.key_length", width // heads),
        max_position_embeddings=setting("context_length"),
        rms_norm_eps=setting("attention.layer_norm_rms_epsilon"),
        rope_parameters={"rope_type": "default", "rope_theta": setting("rope.freq_base", 10_000.0)},
        tie_word_embeddings=False,
        attn_implementation="sdpa",
    )
