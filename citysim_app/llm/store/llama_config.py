"""The shape of a Llama model, from its config.json."""

import json
import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from citysim_app.llm.outage import OutageError, Retry

# SmolLM3 is a Llama in which every fourth layer ignores positions. llama.cpp knows that by its name.
ARCHITECTURES, SMOLLM3_INTERVAL = ("llama", "smollm3"), 4


@dataclass(frozen=True)
class LlamaConfig:
    architecture: str
    layers: int
    width: int
    feed_forward_width: int
    heads: int
    key_value_heads: int
    head_width: int
    context_tokens: int
    vocabulary_size: int
    norm_epsilon: float
    rope_base: float
    rope_stretch: tuple[float, ...]  # By frequency; empty unless positions are scaled.
    start_token: int | None
    end_token: int | None


def cannot_convert(what: str) -> OutageError:
    return OutageError(f"Cannot convert {what}: choose a GGUF model", Retry.ON_REQUEST)


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Within the block, a file that is not laid out as expected becomes an outage."""
    try:
        yield
    except (ValueError, LookupError, TypeError, AttributeError, ZeroDivisionError) as error:
        raise OutageError(f"The model's {path.name} is unreadable", Retry.A_FEW_TIMES) from error


def read_config(path: Path) -> LlamaConfig:
    with reading(path):
        config = json.loads(path.read_bytes())
        if (architecture := config.get("model_type")) not in ARCHITECTURES:
            raise cannot_convert(f"a {architecture} model, only Llama and SmolLM3")
        if architecture == "smollm3" and config.get("no_rope_layer_interval") != SMOLLM3_INTERVAL:
            raise cannot_convert("this variant of SmolLM3")
        rope = config.get("rope_parameters") or config.get("rope_scaling") or {}
        rope_base = float(config.get("rope_theta") or rope.get("rope_theta", 10_000))
        heads = int(config["num_attention_heads"])
        head_width = int(config.get("head_dim") or config["hidden_size"] // heads)
        return LlamaConfig(
            architecture=architecture,
            layers=int(config["num_hidden_layers"]),
            width=int(config["hidden_size"]),
            feed_forward_width=int(config["intermediate_size"]),
            heads=heads,
            key_value_heads=int(config.get("num_key_value_heads") or heads),
            head_width=head_width,
            context_tokens=int(config["max_position_embeddings"]),
            vocabulary_size=int(config["vocab_size"]),
            norm_epsilon=float(config["rms_norm_eps"]),
            rope_base=rope_base,
            rope_stretch=_rope_stretch(rope, rope_base, head_width),
            start_token=_first(config.get("bos_token_id")),
            end_token=_first(config.get("eos_token_id")),
        )


def _rope_stretch(rope: dict[str, Any], base: float, head_width: int) -> tuple[float, ...]:
    """Llama 3 slows its longest rotations by a factor, keeps the shortest and blends those between."""
    kind = rope.get("rope_type", rope.get("type", "default"))
    if kind == "default":
        return ()
    if kind != "llama3":
        raise cannot_convert(f"{kind} position scaling")
    low, high = rope["low_freq_factor"], rope["high_freq_factor"]
    stretch = []
    for pair in range(0, head_width, 2):
        turns = rope["original_max_position_embeddings"] / (math.tau * base ** (pair / head_width))
        kept = min(1.0, max(0.0, (turns - low) / (high - low)))
        stretch.append(1 / (kept + (1 - kept) / rope["factor"]))
    return tuple(stretch)


def _first(tokens: int | list[int] | None) -> int | None:
    return tokens[0] if isinstance(tokens, list) else tokens
