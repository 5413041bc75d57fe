"""The training loop. A step is one pack."""

import math
from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor

from citysim_app.correction.tuning import recipe as recipes
from citysim_app.correction.tuning.recipe import Order
from citysim_app.correction.tuning.trainer import objectives
from citysim_app.correction.tuning.trainer.network import Network, Prepared
from citysim_app.correction.tuning.trainer.packs import packs_of

WARM_UP_SHARE = 0.1
LARGEST_GRADIENT = 1.0
# Preparing a pack takes about as long as this many steps.
PREPARING_COST = 0.8


def train(order: Order, on_progress: Callable[[float], None]) -> Network:
    recipe, random = order.recipe, np.random.default_rng(order.seed)
    torch.set_num_threads(order.threads)
    torch.manual_seed(order.seed)
    network = Network(order.model, recipe, recipes.from_text(order.start) if order.start else None)

    def policies(prepared: Prepared) -> list[Tensor]:
        return objectives.policies(prepared.pack, network.log_probabilities(prepared), order.neutral_weight)

    packs = packs_of(order.exercises, recipe.pack_tokens, random)
    steps = min(max(recipe.epochs * len(packs), recipe.fewest_steps), recipe.most_steps)
    turns = np.concatenate([random.permutation(len(packs)) for _ in range(math.ceil(steps / len(packs)))])
    schedule: list[int] = turns[:steps].tolist()
    work = PREPARING_COST * len(set(schedule)) + steps

    # The reference is the model as the round finds it, with the adopted adapter if there is one.
    prepared, references = {}, {}
    for number in dict.fromkeys(schedule):
        prepared[number] = network.prepare(packs[number])
        with torch.no_grad():
            references[number] = policies(prepared[number])
        on_progress(PREPARING_COST * len(prepared) / work)

    parameters = list(network.parameters.values())
    optimizer = torch.optim.AdamW(parameters, recipe.learning_rate, weight_decay=0, fused=True)
    rollouts: dict[int, list[objectives.Rollout | None]] = {}

    def roll_out(number: int, old: list[Tensor]) -> None:
        rollouts[number] = [
            None if exercise.is_anchor else objectives.roll_out(exercise, policy.detach(), recipe.samples)
            for exercise, policy in zip(packs[number].exercises, old, strict=True)
        ]

    for step, number in enumerate(schedule):
        current = policies(prepared[number])
        if order.method == "ppo" and step % recipe.steps_per_rollout == 0:
            # The old policy acts on the next few packs; the updates then move away from it, within the clip.
            roll_out(number, current)
            with torch.no_grad():
                for later in sorted(set(schedule[step : step + recipe.steps_per_rollout]) - {number}):
                    roll_out(later, policies(prepared[later]))
        losses = []
        for at, exercise in enumerate(packs[number].exercises):
            policy, reference = current[at], references[number][at]
            if exercise.is_anchor:
                losses.append(recipe.anchor_weight * objectives.divergence(exercise, reference, policy))
            elif rollout := order.method == "ppo" and rollouts[number][at]:
                losses.append(objectives.ppo_loss(exercise, policy, reference, rollout, recipe))
            else:
                losses.append(objectives.sft_loss(exercise, policy))
        torch.stack(losses).mean().backward()
        torch.nn.utils.clip_grad_norm_(parameters, LARGEST_GRADIENT)
        optimizer.param_groups[0]["lr"] = recipe.learning_rate * _pace(step, steps)
        optimizer.step()
        optimizer.zero_grad()
        on_progress(1 - (steps - step - 1) / work)
    return network


def _pace(step: int, steps: int) -> float:
    """Up quickly, then down to nothing."""
    return min((step + 1) / (WARM_UP_SHARE * steps), (steps - step) / ((1 - WARM_UP_SHARE) * steps), 1)
