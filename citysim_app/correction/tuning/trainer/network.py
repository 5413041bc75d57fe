"""The model with LoRA on its upper layers, reading packs."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import peft
import torch
from torch import Tensor

from citysim_app.correction.tuning.recipe import Recipe
from citysim_app.correction.tuning.trainer.packs import Pack
from citysim_app.correction.tuning.trainer.weights import ROTATED, load_llama
from citysim_app.llm import lora
from citysim_app.llm.outage import OutageError
from citysim_app.llm.store.convert import gguf_names, interleave_rotary_halves, separate_rotary_halves


@dataclass(frozen=True)
class Prepared:
    """A pack that has been through the lower layers, which never change."""

    pack: Pack
    hidden: Tensor
    visible: Tensor


def _device_and_type() -> tuple[str, Any]:
    """bfloat16 is twice as fast where the hardware has it, and far slower where it has not."""
    if torch.cuda.is_available():
        return "cuda", torch.bfloat16 if torch.cuda.is_bf16_supported() else torch.float32
    abilities: Any = getattr(torch.cpu, "get_capabilities", dict)()
    return "cpu", torch.bfloat16 if abilities.get("avx512_bf16") else torch.float32


class Network:
    def __init__(self, path: str, recipe: Recipe, start: lora.Matrices | None) -> None:
        self._device, self._type = _device_and_type()
        self._llama = load_llama(path, self._type)
        layers = self._llama.config.num_hidden_layers
        self._first, rank = layers - math.ceil(layers * recipe.share_of_layers), recipe.rank
        if start:
            self._first = min(int(name.split(".")[1]) for name in start)
            rank = min(next(iter(start.values())).shape)
        adapted = {
            theirs.removesuffix(".weight"): ours
            for theirs, ours in gguf_names(layers).items()
            if theirs.endswith("_proj.weight") and int(ours.split(".")[1]) >= self._first
        }
        settings = peft.LoraConfig(r=rank, lora_alpha=rank, target_modules=list(adapted))
        peft.get_peft_model(self._llama, settings)
        self._llama.to(self._device)
        # By the names that llama.cpp gives them.
        self.parameters: dict[str, Tensor] = {}
        for theirs, ours in adapted.items():
            module = self._llama.get_submodule(theirs)
            # Autocast would only cast it back.
            module.cast_input_dtype_enabled = False
            self.parameters[f"{ours}.lora_a"] = module.lora_A["default"].weight
            self.parameters[f"{ours}.lora_b"] = module.lora_B["default"].weight
        if start:
            self._load(start)

    def _is_rotated(self, name: str) -> bool:
        return name.removesuffix(".lora_b").endswith(ROTATED)

    def _load(self, start: lora.Matrices) -> None:
        if {n: tuple(p.shape) for n, p in self.parameters.items()} != {n: m.shape for n, m in start.items()}:
            raise OutageError("The adopted adapter does not fit the model: take it off, and tune afresh")
        for name, parameter in self.parameters.items():
            values = start[name].astype(np.float32)
            if self._is_rotated(name):
                values = separate_rotary_halves(values, self._llama.config.head_dim)
            parameter.data.copy_(torch.from_numpy(values))

    def matrices(self) -> lora.Matrices:
        """Without the permutation of Q and K, llama.cpp would load them and compute something else."""
        matrices = {}
        for name, parameter in self.parameters.items():
            values = parameter.detach().cpu().numpy()
            if self._is_rotated(name):
                values = interleave_rotary_halves(values, self._llama.config.head_dim)
            matrices[name] = values.astype(np.float16)
        return matrices

    def _autocast(self) -> Any:
        return torch.autocast(self._device, torch.bfloat16, enabled=self._type == torch.bfloat16)

    def _through(self, layers: Any, hidden: Tensor, visible: Tensor) -> Tensor:
        rotations = self._llama.model.rotary_emb(hidden, visible.sum(dim=1)[None] - 1)
        mask = torch.where(visible, 0, -math.inf).to(self._type)[None, None]
        with self._autocast():
            for layer in layers:
                hidden = layer(hidden, attention_mask=mask, position_embeddings=rotations)
        return hidden

    def prepare(self, pack: Pack) -> Prepared:
        model, visible = self._llama.model, torch.from_numpy(pack.visible()).to(self._device)
        with torch.no_grad():
            # What runs from layer to layer stays in 32 bits: a few of its numbers dwarf the others.
            embedded = model.embed_tokens(torch.tensor([pack.tokens], device=self._device)).float()
            return Prepared(pack, self._through(model.layers[: self._first], embedded, visible), visible)

    def log_probabilities(self, prepared: Prepared) -> Tensor:
        """One for each of the pack's `predicted`."""
        model = self._llama.model
        nodes, tokens = torch.tensor(prepared.pack.predicted, device=self._device).T
        # The output layer is a quarter of a small model, so it runs only where an option's token is due.
        distinct, rows = nodes.unique(return_inverse=True)
        hidden = self._through(model.layers[self._first :], prepared.hidden, prepared.visible)
        with self._autocast():
            logits = self._llama.lm_head(model.norm(hidden[0, distinct]))
        return logits.log_softmax(dim=1, dtype=torch.float32)[rows, tokens]
