import json
from dataclasses import replace

import gguf
import numpy as np
import pytest

from citysim_app.llm import resolve_model
from citysim_app.llm.outage import OutageError
from citysim_app.llm.runtime.llama import BatchToken, Llama
from citysim_app.llm.store import convert, vocabulary
from citysim_app.llm.store.model_folder import ModelFolder

LLAMA_3_ROPE = {
    "rope_type": "llama3",
    "factor": 8.0,
    "low_freq_factor": 1.0,
    "high_freq_factor": 4.0,
    "original_max_position_embeddings": 32,
}


def converted(folder, quantization="Q8_0"):
    spec = replace(resolve_model("acme/mini"), quantization=quantization)
    return ModelFolder(spec, folder).ensure(lambda *_: None, lambda: None)


def change_json(hub, name, **changes):
    hub.files[name] = json.dumps(json.loads(hub.files[name]) | changes).encode()


def reference_logits(weights, tokens, rope):
    """The miniature's forward pass as transformers defines it."""
    frequencies = 10_000 ** -(np.arange(0, 32, 2) / 32)
    if rope:
        blend = np.clip((32 * frequencies / (2 * np.pi) - 1) / 3, 0, 1)
        frequencies = (1 - blend) * frequencies / 8 + blend * frequencies
    angles = np.tile(np.outer(np.arange(len(tokens)), frequencies), 2)

    def rotate(head):
        return head * np.cos(angles) + np.hstack([-head[:, 16:], head[:, :16]]) * np.sin(angles)

    def norm(x, name):
        return x / np.sqrt((x**2).mean(-1, keepdims=True) + 1e-5) * weights[f"{name}.weight"]

    def project(x, name):
        return x @ weights[f"{name}.weight"].T

    x = weights["model.embed_tokens.weight"][tokens]
    for layer in ("model.layers.0", "model.layers.1"):
        seen = norm(x, f"{layer}.input_layernorm")
        queries, keys, values = (project(seen, f"{layer}.self_attn.{part}_proj") for part in "qkv")
        heads = []
        for query in np.hsplit(queries, 2):
            attention = np.tril(np.exp(rotate(query) @ rotate(keys).T / np.sqrt(32)))
            heads.append(attention / attention.sum(-1, keepdims=True) @ values)
        x = x + project(np.hstack(heads), f"{layer}.self_attn.o_proj")
        seen = norm(x, f"{layer}.post_attention_layernorm")
        gate, up = (project(seen, f"{layer}.mlp.{part}_proj") for part in ("gate", "up"))
        x = x + project(gate / (1 + np.exp(-gate)) * up, f"{layer}.mlp.down_proj")
    return project(norm(x, "model.norm"), "model.embed_tokens")[-1]


@pytest.mark.parametrize("rope", [None, LLAMA_3_ROPE])
def test_llama_cpp_computes_what_the_source_weights_say(hub, tmp_path, mini_weights, monkeypatch, rope):
    monkeypatch.setattr(convert, "CHUNK_NUMBERS", 1)
    # Unquantized, so that rounding cannot hide a mistake.
    monkeypatch.setattr(convert, "_type_for", lambda *_: gguf.GGMLQuantizationType.F32)
    change_json(hub, "config.json", rope_scaling=rope)
    llama = Llama(converted(tmp_path), "mini", threads=1)
    tokens = llama.tokenize("Ana walks to the cafe and orders soup.")
    llama.decode([BatchToken(token, at, [0], True) for at, token in enumerate(tokens)])
    error = llama.logits(len(tokens) - 1) - reference_logits(mini_weights, tokens, rope)
    assert np.abs(error).mean() < 0.02


def test_a_four_bit_model_keeps_its_embedding_at_eight(hub, tmp_path):
    types = {
        tensor.name: tensor.tensor_type.name
        for tensor in gguf.GGUFReader(converted(tmp_path, "Q4_0")).tensors
    }
    assert types["token_embd.weight"] == "Q8_0"
    assert types["blk.1.ffn_up.weight"] == "Q4_0"
    assert types["output_norm.weight"] == "F32"


def test_shards_give_the_same_model(hub, tmp_path, mini_weights, pack_weights):
    whole = converted(tmp_path / "whole").read_bytes()
    del hub.files["model.safetensors"]
    for shard in range(2):
        part = dict(list(mini_weights.items())[shard::2])
        hub.files[f"model-0000{shard + 1}-of-00002.safetensors"] = pack_weights(part)
    assert converted(tmp_path / "shards").read_bytes() == whole


def test_unknown_weights_are_refused_and_not_dropped(hub, tmp_path, mini_weights, pack_weights):
    bias = {"model.layers.0.self_attn.q_proj.bias": np.ones(64, np.float32)}
    hub.files["model.safetensors"] = pack_weights(mini_weights | bias)
    with pytest.raises(OutageError, match="not a plain Llama"):
        converted(tmp_path)
    assert not hub.downloads


def test_an_unknown_tokenizer_is_refused(hub, tmp_path):
    change_json(hub, "tokenizer.json", pre_tokenizer={"type": "Whitespace"})
    with pytest.raises(OutageError, match="tokenizer"):
        converted(tmp_path)


def test_a_llama_3_tokenizer_starts_with_its_start_token(hub, tmp_path):
    steps = [{"type": "Split", "pattern": {"Regex": vocabulary._LLAMA_3_SPLIT}}, {"type": "ByteLevel"}]
    template = {"type": "TemplateProcessing", "single": [{"SpecialToken": {}}, {"Sequence": {}}]}
    change_json(
        hub,
        "tokenizer.json",
        pre_tokenizer={"type": "Sequence", "pretokenizers": steps},
        post_processor={"type": "Sequence", "processors": [{"type": "ByteLevel"}, template]},
    )
    assert Llama(converted(tmp_path), "mini", threads=1).tokenize("ZZ") == [0, 257]


def test_a_sentencepiece_tokenizer_follows_its_merges(hub, tmp_path):
    tokens = ["<|endoftext|>", *(f"<0x{byte:02X}>" for byte in range(256)), "▁", "ab", "bc"]
    numbers = {text: number for number, text in enumerate(tokens)}
    model = {"type": "BPE", "byte_fallback": True, "vocab": numbers, "merges": ["b c", "a b"]}
    change_json(hub, "tokenizer.json", pre_tokenizer=None, model=model)
    llama = Llama(converted(tmp_path), "mini", threads=1)
    assert [llama.bytes_of(token) for token in llama.tokenize("abc")] == [b" ", b"a", b"bc"]


def test_the_chat_template_is_kept(hub, tmp_path):
    change_json(hub, "tokenizer_config.json", chat_template="{{ messages }}")
    assert (
        gguf.GGUFReader(converted(tmp_path)).fields["tokenizer.chat_template"].contents() == "{{ messages }}"
    )


def test_smollm3_keeps_its_name_and_the_chat_template_from_a_file_of_its_own(hub, tmp_path):
    change_json(hub, "config.json", model_type="smollm3", no_rope_layer_interval=4)
    hub.files["chat_template.jinja"] = b"{{ messages }}"
    fields = gguf.GGUFReader(converted(tmp_path)).fields
    assert fields["general.architecture"].contents() == "smollm3"
    assert fields["tokenizer.chat_template"].contents() == "{{ messages }}"


def test_a_ready_made_file_saves_converting_unless_the_hub_refuses_it(hub, tmp_path):
    spec = replace(resolve_model("acme/mini"), quantization="Q4_0", ready_made="acme/mini/ready.gguf")
    ready = converted(tmp_path).read_bytes()
    assert ModelFolder(spec, tmp_path / "a").ensure(lambda *_: None, lambda: None).read_bytes() != ready
    hub.files["ready.gguf"] = ready
    assert ModelFolder(spec, tmp_path / "b").ensure(lambda *_: None, lambda: None).read_bytes() == ready
