"""A miniature Llama, and services that fetch it from a mock hub."""

import json
import time

import numpy as np
import pytest

from citysim_app.llm import ModelService, outage, resolve_model
from citysim_app.llm.store.model_folder import ModelFolder
from tests.llm.store.mock_hub import REPOSITORY, MockHub

PATIENCE_SECONDS = 60


def byte_tokens():
    """GPT-2's printable stand-ins for the 256 bytes."""
    printable = [*range(33, 127), *range(161, 173), *range(174, 256)]
    return [chr(code) for code in printable] + [chr(256 + n) for n in range(256 - len(printable))]


def safetensors_of(weights):
    header, data = {}, b""
    for name, values in weights.items():
        stored = (values.view(np.uint32) >> 16).astype("<u2").tobytes()
        header[name] = {
            "dtype": "BF16",
            "shape": values.shape,
            "data_offsets": [len(data), len(data + stored)],
        }
        data += stored
    encoded = json.dumps(header).encode()
    return len(encoded).to_bytes(8, "little") + encoded + data


@pytest.fixture
def pack_weights():
    return safetensors_of


@pytest.fixture
def mini_weights():
    shapes = {"model.embed_tokens": (260, 64), "model.norm": (64,)}
    for layer in range(2):
        layer_shapes = {
            "input_layernorm": (64,),
            "self_attn.q_proj": (64, 64),
            "self_attn.k_proj": (32, 64),
            "self_attn.v_proj": (32, 64),
            "self_attn.o_proj": (64, 64),
            "post_attention_layernorm": (64,),
            "mlp.gate_proj": (96, 64),
            "mlp.up_proj": (96, 64),
            "mlp.down_proj": (64, 96),
        }
        shapes |= {f"model.layers.{layer}.{name}": shape for name, shape in layer_shapes.items()}
    random = np.random.default_rng(1)
    # Multiples of 1/128 survive bfloat16 unchanged.
    return {
        f"{name}.weight": (random.normal(len(shape) == 1, 0.15, shape) * 128).round().astype(np.float32) / 128
        for name, shape in shapes.items()
    }


@pytest.fixture
def mini_files(mini_weights):
    config = {
        "model_type": "llama",
        "num_hidden_layers": 2,
        "hidden_size": 64,
        "intermediate_size": 96,
        "num_attention_heads": 2,
        "num_key_value_heads": 1,
        "max_position_embeddings": 2048,
        "vocab_size": 260,
        "rms_norm_eps": 1e-5,
        "rope_theta": 10_000,
        "bos_token_id": 0,
        "eos_token_id": 0,
    }
    tokens = ["<|endoftext|>", *byte_tokens(), "ZZ"]
    tokenizer = {
        "added_tokens": [{"id": 0, "content": tokens[0], "special": True}],
        "pre_tokenizer": {"type": "Sequence", "pretokenizers": [{"type": "Digits"}, {"type": "ByteLevel"}]},
        "model": {"type": "BPE", "vocab": {text: n for n, text in enumerate(tokens)}, "merges": [["Z", "Z"]]},
    }
    return {
        "config.json": json.dumps(config).encode(),
        "tokenizer.json": json.dumps(tokenizer).encode(),
        "tokenizer_config.json": b"{}",
        "model.safetensors": safetensors_of(mini_weights),
    }


@pytest.fixture
def hub(mini_files, monkeypatch, tmp_path):
    """Serves acme/mini, and points the product at itself and at an empty store."""
    with MockHub(mini_files).serving() as server:
        monkeypatch.setenv("HF_ENDPOINT", server.url)
        # Whoever runs the tests may be logged in to the real hub.
        monkeypatch.delenv("HF_TOKEN", raising=False)
        monkeypatch.setattr("huggingface_hub.constants.HF_TOKEN_PATH", str(tmp_path / "token"))
        monkeypatch.setenv("HF_TOKEN_PATH", str(tmp_path / "token"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("CITYSIM_MODELS", str(tmp_path / "models"))
        yield server


@pytest.fixture
def stored(hub, tmp_path):
    return ModelFolder(resolve_model(REPOSITORY), tmp_path / "models")


@pytest.fixture
def mini_gguf(stored):
    return stored.ensure(lambda *_: None, lambda: None)


@pytest.fixture
def start_service(hub):
    services = []

    def start(model=REPOSITORY, **options):
        services.append(ModelService(resolve_model(str(model)), threads=1, **options))
        return services[-1]

    yield start
    for service in services:
        service.close()


@pytest.fixture
def quick_retries(monkeypatch):
    monkeypatch.setattr(outage, "RETRY_DELAYS_SECONDS", (0.05,))


@pytest.fixture
def slow_retries(monkeypatch):
    """Holds an outage still, so that a test can look at it."""
    monkeypatch.setattr(outage, "RETRY_DELAYS_SECONDS", (90,))


@pytest.fixture
def wait_for():
    def wait(condition):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            assert time.monotonic() < deadline, "the condition never came true"
            time.sleep(0.005)

    return wait
