import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from citysim_app.lab.survey import inference
from citysim_app.lab.validation import people
from citysim_app.surveys import calibration, instinct
from citysim_app.surveys.questions import Question


@pytest.mark.parametrize("model", ["good", "noise", "backwards"])
@pytest.mark.parametrize("is_weighted", [False, True])
def test_intervals_cover_the_truth_however_poor_the_model_is(model, is_weighted):
    dice = np.random.default_rng(3)
    nats = dice.normal(0, 2, (3000, 3)) + np.array([1.5, 0, -1.5])
    real = np.eye(3)[(nats + dice.gumbel(size=nats.shape)).argmax(axis=1)]
    guess = calibration.softmax(
        {"good": nats + np.array([0, 2, 0]), "noise": dice.permutation(nats), "backwards": -nats}[model]
    )
    weights = dice.uniform(0.3, 2, 3000) + real[:, 1] if is_weighted else np.ones(3000)
    truth, hits, worth = inference.mean(real, weights), [], []
    for _ in range(300):
        rows = dice.choice(3000, 100, replace=False)
        helped = inference.help_from(real[rows], guess[rows], weights[rows])
        _, low, high = inference.shares(real[rows], guess, weights, rows, helped)
        hits.append((low <= truth) & (truth <= high))
        worth.append(helped.worth(100, 3000))
    assert 0.92 <= np.mean(hits) <= 0.98
    assert np.mean(worth) > 30 if model == "good" else np.mean(worth) < 1


def test_wilsons_interval_has_its_textbook_value():
    _, low, high = inference.wilson(np.array([0.5, 0.0]), 100)
    assert [*low, *high] == pytest.approx([0.4038, 0, 0.5962, 0.037], abs=1e-4)


@given(st.integers(0, 10**6), st.integers(2, 9))
def test_calibration_gives_shares_and_never_reverses_who_leans_more(seed, options):
    nats = np.random.default_rng(seed).normal(0, 3, (20, options))
    found = calibration.probabilities(nats := nats - nats.mean(axis=1, keepdims=True))
    assert found.sum(axis=1) == pytest.approx(1)
    assert (np.argsort(found[:, 0] / found[:, 1]) == np.argsort(nats[:, 0] - nats[:, 1])).all()


def test_a_strong_answer_that_all_share_survives_calibration():
    assert calibration.probabilities(np.tile([1.5, -1.5], (9, 1)))[0, 0] > 0.95
    assert calibration.probabilities(np.tile([8 / 3, -4 / 3, -4 / 3], (9, 1)))[0, 0] > 0.9


def test_instinct_recovers_an_additive_model_from_few_profiles():
    dice = np.random.default_rng(1)
    features = np.hstack([np.eye(size)[dice.integers(size, size=900)] for size in (2, 4, 6)])
    nats = features @ dice.normal(size=(12, 3))
    asked = instinct.worth_asking(features, np.arange(900), 20, seed=0)
    assert len(set(asked)) == 20 and features[asked].any(axis=0).all()
    assert np.abs(instinct.fit(features, asked, nats[asked]).nats - nats).max() < 0.15


@pytest.mark.parametrize(
    ("span", "answers"),
    [
        ((0, 100), "0 10 20 30 40 50 60 70 80 90 100"),
        ((18, 60), "18 20 25 30 35 40 45 50 55 60"),
        ((-1, 2), "-1 0 1 2"),
        ((0, 1), "0 0.1 0.2 0.3 0.4 0.5 0.6 0.7 0.8 0.9 1"),
    ],
)
def test_a_number_is_scored_at_round_values(span, answers):
    assert Question(text="How many?", range=span).answers == tuple(answers.split())


def test_the_validations_voters_have_the_real_shares_by_party():
    panel, asked = people.voters()
    codes, parties = panel.by[0].groups
    chosen = panel.real["candidate"][codes == parties.index("Republican")]
    assert (len(panel), len(chosen), len(asked.closed)) == (1931, 551, 6)
    assert 0.8 < (chosen == 0).mean() < 0.9
