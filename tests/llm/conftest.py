"""A hub on the loopback interface, and a miniature Llama for it to serve."""

import hashlib
import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import numpy as np
import pytest

from citysim_app.llm import ModelService, outage, resolve_model
from citysim_app.llm.store.model_folder import ModelFolder

REPOSITORY = "acme/mini"
PATIENCE_SECONDS = 60


class MockHub(ThreadingHTTPServer):
    """Like the real hub, it redirects large files to a CDN whose etag is not their checksum."""

    def __init__(self, files):
        super().__init__(("127.0.0.1", 0), HubHandler)
        self.files = files
        self.downloads = []  # (file name, first byte asked for)
        self.headers_seen = []
        self.error_code = None
        self.offline = False
        self.redirects = True
        self.honours_range = True
        self.garbles = False
        self.claimed_size = None
        self.cut_at = None  # Large files end at this byte, as when a connection drops.
        self.bytes_per_connection = None
        self.stalls = False  # At the cut, the connection stays open until `released`.
        self.released = threading.Event()

    def offsets_of(self, name):
        return [offset for downloaded, offset in self.downloads if downloaded == name]

    def handle_error(self, request, client_address):
        """Clients are killed on purpose."""


class HubHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server
        name = self.path.removeprefix(f"/{REPOSITORY}/resolve/main/").removeprefix("/cdn/")
        hub.headers_seen.append((self.path, self.headers))
        if hub.offline:
            return
        if hub.error_code:
            self.answer(hub.error_code)
        elif self.path == f"/api/models/{REPOSITORY}":
            siblings = [{"rfilename": name} for name in hub.files]
            self.answer(200, json.dumps({"id": REPOSITORY, "siblings": siblings}).encode())
        elif name not in hub.files:
            self.answer(404)
        elif name.endswith(".json"):
            self.answer(200, hub.files[name], {"etag": f'W/"{hashlib.sha1(hub.files[name]).hexdigest()}"'})
        else:
            self.send_large_file(name)

    def do_HEAD(self):
        self.do_GET()

    def send_large_file(self, name):
        hub = self.server
        data = hub.files[name]
        etag = f'"{hashlib.sha256(data).hexdigest()}"'
        if hub.redirects and not self.path.startswith("/cdn/"):
            size = hub.claimed_size or len(data)
            self.answer(302, b"", {"location": f"/cdn/{name}", "x-linked-etag": etag, "x-linked-size": size})
            return
        headers = {"etag": f'"{"0" * 64}"' if hub.redirects else etag}
        asked = int(self.headers.get("range", "bytes=0-").removeprefix("bytes=").rstrip("-"))
        if self.command == "GET":
            hub.downloads.append((name, asked))
        start = asked if hub.honours_range else 0
        if start:
            headers["content-range"] = f"bytes {start}-{len(data) - 1}/{len(data)}"
        body = (data[::-1] if hub.garbles else data)[start:]
        limit = hub.bytes_per_connection if hub.cut_at is None else max(0, hub.cut_at - start)
        self.answer(206 if start else 200, body, headers, limit)
        if hub.stalls and self.command == "GET":
            hub.released.wait()

    def answer(self, code, body=b"", headers=None, limit=None):
        self.send_response(code)
        for header, value in {"content-length": len(body), **(headers or {})}.items():
            self.send_header(header, str(value))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body[:limit])

    def log_message(self, *_):
        pass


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
    with MockHub(mini_files) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        # The library waits a second before each of its own attempts.
        monkeypatch.setattr("huggingface_hub.file_download.time", SimpleNamespace(sleep=lambda _: None))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("CITYSIM_MODELS", str(tmp_path / "models"))
        yield server
        server.released.set()
        server.shutdown()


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
