"""The losses of SFT and PPO, on the very policy by which residents choose."""

from typing import NamedTuple

import torch
from torch import Tensor

from citysim_app.correction.tuning.recipe import Exercise, Recipe
from citysim_app.correction.tuning.trainer.packs import Pack, Spans

# Keeps a nearly unanimous group of samples from giving its one dissenter a huge advantage.
LEAST_SPREAD = 0.1


class Rollout(NamedTuple):
    """What the old policy did: entries of an exercise's `policy`, with their log-probabilities then."""

    actions: Tensor
    old: Tensor
    advantages: Tensor


def policies(pack: Pack, log_probabilities: Tensor, neutral_weight: float) -> list[Tensor]:
    """Log-probabilities for each exercise: of a choice's options, or of all its texts' tokens in a row."""

    def policy(exercise: Exercise, spans: Spans) -> Tensor:
        if not exercise.is_choice:
            return log_probabilities[spans.own[0].start : spans.own[-1].stop]
        log_odds = torch.stack([log_probabilities[span].sum() for span in spans.own])
        if spans.neutral:
            neutral = torch.stack([log_probabilities[span].sum() for span in spans.neutral])
            log_odds = log_odds - neutral_weight * neutral
        return log_odds.log_softmax(dim=0)

    return [policy(*pair) for pair in zip(pack.exercises, pack.spans, strict=True)]


def divergence(exercise: Exercise, first: Tensor, second: Tensor) -> Tensor:
    """KL(first, second): exact for a choice, and for words estimated from the tokens at hand."""
    if exercise.is_choice:
        return (first.exp() * (first - second)).sum()
    log_ratio = (second - first).clamp(max=5)
    return (log_ratio.exp() - log_ratio - 1).mean()


def sft_loss(exercise: Exercise, policy: Tensor) -> Tensor:
    assert exercise.target is not None
    if exercise.is_choice:
        return -policy[exercise.target]
    return -policy.split([len(option) for option in exercise.options])[exercise.target].mean()


def roll_out(exercise: Exercise, old: Tensor, samples: int) -> Rollout:
    """A choice is sampled afresh, and its samples are each other's baseline.

    Nobody is there to score new words, so for those the labelled texts are the actions, token by token.
    """
    rewards = old.new_tensor(exercise.rewards)
    if exercise.is_choice:
        actions = torch.multinomial(old.exp(), samples, replacement=True)
        earned = rewards[actions]
        return Rollout(actions, old[actions], (earned - earned.mean()) / earned.std().clamp(min=LEAST_SPREAD))
    lengths = torch.tensor([len(option) for option in exercise.options], device=old.device)
    return Rollout(torch.arange(len(old), device=old.device), old, rewards.repeat_interleave(lengths))


def ppo_loss(
    exercise: Exercise, policy: Tensor, reference: Tensor, rollout: Rollout, recipe: Recipe
) -> Tensor:
    ratio = (policy[rollout.actions] - rollout.old).exp()
    clipped = ratio.clamp(1 - recipe.clip, 1 + recipe.clip)
    surrogate = torch.minimum(ratio * rollout.advantages, clipped * rollout.advantages).mean()
    return recipe.kl_weight * divergence(exercise, policy, reference) - surrogate
