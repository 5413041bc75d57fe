"""What the trainer is given: its settings, and the exercises as tokens."""

import base64
from dataclasses import dataclass

import numpy as np
from pydantic import BaseModel

from citysim_app.engine.adapters import Method
from citysim_app.history import packing
from citysim_app.llm import lora

Tokens = tuple[int, ...]


@dataclass(frozen=True)
class Recipe:
    """Chosen on the `tuning` half of the benchmark's families."""

    rank: int = 8
    # Only the top layers are adapted, so those below run once for each text and need no gradients.
    share_of_layers: float = 0.5
    learning_rate: float = 1.5e-3
    epochs: int = 1
    # A few labels are gone through more often, and thousands only in part, which bounds a round's time.
    fewest_steps: int = 30
    most_steps: int = 200
    # One step reads this many tokens, the shared prefix among them.
    pack_tokens: int = 480
    # Training on errors alone teaches "never the obvious answer". Unlabelled answers are held in place.
    anchors_per_label: float = 1.0
    anchor_weight: float = 1.0
    # PPO
    clip: float = 0.2
    kl_weight: float = 0.02
    samples: int = 64
    steps_per_rollout: int = 3


class Exercise(BaseModel):
    """A choice among options, or texts that may follow a prompt. With no verdict, it is an anchor."""

    is_choice: bool
    text: Tokens
    options: tuple[Tokens, ...]
    neutral_text: Tokens = ()
    neutral_options: tuple[Tokens, ...] = ()
    target: int | None = None
    rewards: tuple[float, ...] | None = None

    @property
    def is_anchor(self) -> bool:
        return self.rewards is None


class Order(BaseModel):
    model: str  # the path of its GGUF file
    method: Method
    recipe: Recipe
    neutral_weight: float
    exercises: list[Exercise]
    start: str | None  # the adapter to go on from, as `to_text` gives it
    threads: int
    seed: int


def to_text(matrices: lora.Matrices) -> str:
    return base64.b64encode(packing.pack({name: m.view(np.uint16) for name, m in matrices.items()})).decode()


def from_text(text: str) -> lora.Matrices:
    return {name: bits.view(np.float16) for name, bits in packing.unpack(base64.b64decode(text)).items()}
