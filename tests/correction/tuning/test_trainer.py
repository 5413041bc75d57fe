"""The trainer's parts, in this process. Importing torch is slow, so a test does it and not the collection."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from citysim_app.correction.tuning.recipe import Exercise, Recipe
from citysim_app.correction.tuning.trainer.packs import packs_of

TOKENS = st.lists(st.integers(0, 2), min_size=1, max_size=4).map(tuple)


@given(st.lists(st.tuples(TOKENS, st.lists(TOKENS, min_size=1, max_size=3)), min_size=1, max_size=6))
def test_in_a_pack_each_token_of_an_option_follows_just_its_own_text(rows):
    exercises = [Exercise(is_choice=True, text=text, options=options) for text, options in rows]
    packs = packs_of(exercises, 12, np.random.default_rng(0))
    assert sum(len(pack.exercises) for pack in packs) == len(exercises)
    for pack in packs:
        tokens, visible = np.array(pack.tokens), pack.visible()
        for exercise, spans in zip(pack.exercises, pack.spans, strict=True):
            for option, span in zip(exercise.options, spans.own, strict=True):
                read = [(*tokens[visible[node]], token) for node, token in pack.predicted[span]]
                assert read == [exercise.text + option[: n + 1] for n in range(len(option))]


@pytest.mark.parametrize(
    ("now", "advantage", "loss", "learns"),
    [(0.55, 1, -1.1, True), (0.7, 1, -1.2, False), (0.3, -1, 0.8, False), (0.7, -1, 1.4, True)],
)
def test_ppo_gains_nothing_beyond_the_clip_and_pays_for_leaving_the_reference(now, advantage, loss, learns):
    import torch

    from citysim_app.correction.tuning.trainer import objectives

    exercise = Exercise(is_choice=True, text=(1,), options=((1,), (2,)), rewards=(advantage, 0))
    old, policy = torch.tensor([0.5, 0.5]).log(), torch.tensor([now, 1 - now]).log().requires_grad_()
    rollout = objectives.Rollout(torch.tensor([0]), old[:1], torch.tensor([advantage]))
    plain = objectives.ppo_loss(exercise, policy, old, rollout, Recipe(kl_weight=0))
    plain.backward()
    assert (plain.item(), bool(policy.grad.any())) == (pytest.approx(loss), learns)
    divergence = now * np.log(2 * now) + (1 - now) * np.log(2 * (1 - now))
    with_kl = objectives.ppo_loss(exercise, policy, old, rollout, Recipe(kl_weight=1))
    assert with_kl.item() == pytest.approx(loss + divergence, abs=1e-6)
