"""The verdict, from real set-ups whose runs are given the model's calls by hand."""

import io
import math
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from citysim_app.engine.provenance import ModelIdentity
from citysim_app.lab.experiment import manipulation
from citysim_app.lab.experiment.outcome import Call, Leaning
from citysim_app.lab.experiment.reporting import checks, report, sharing
from citysim_app.lab.experiment.reporting.replication import judge
from citysim_app.lab.experiment.study import Study
from citysim_app.lab.intervals import Estimate

WALLET = """
length = "2m"
residents = 10
parameters = { appeal = "Its owner is rich.", frame = "gain", reward = 0, gift = 0 }
events = [
    { at = "0m", news = "${appeal}", story = "appeal", belief = 100 },
    { at = "0m", if = "gift > 0", pay = 9, remember = "I was given money." },
]

[decisions.wallet]
at = "1m"
within = "1m"
situation = "{They} finds a wallet. {view}"
facts.view = { "It would be a gain." = "frame == 'gain'", "It would be a loss." = "true" }
options = { return = { text = "hand it in", pay = "reward" }, keep = "keep it" }
"""
WORDS, PICKED, RULES = (
    'appeal = ["Its owner is rich.", "Its owner is poor."]',
    'frame = ["gain", "loss"]',
    "reward = [0, 5]",
)
TOLD = "She finds a wallet. Its owner is rich.", "He finds a wallet. Its owner is poor."
UNTOLD = ("She finds a wallet.",) * 2
MOVED, STILL, NOISY = (0.7, 0.72, 0.71), (0.505, 0.505, 0.505), (0.2, 0.9, 0.7)


@pytest.fixture
def wallets(experiment):
    def wallets(factor):
        Path("s.toml").write_text(WALLET)
        return experiment(f'scenario = "s.toml"\nseeds = 1\nsweep.parameters.{factor}').study

    return wallets


def with_a_model(study, prompts, shares, habit=0, residents=10):
    """The baseline's model gives "hand it in" a half, and the other's `shares`, one for each seed."""
    runs = {}
    for arm, prompt in zip(study.design.arms, prompts, strict=True):
        texts = {"purpose": "decision", "decision": "wallet", "neutral_prompt": "", "answer": ""}
        call = Call(tick=1, resident=0, prefix=0, prompt=prompt, options=(), **texts)
        for seed, share in enumerate(shares if arm.number else [0.5] * len(shares)):
            words = {0: "hand it in", 1: "keep it"}
            leaning = Leaning(residents=residents, answers=10, shares={0: share, 1: 1 - share}, words=words)
            changes = {
                "calls": [call] * 10,
                "prefixes": [""],
                "leanings": {"wallet": leaning},
                "own_decisions": {"wallet": {"deliberate": 2, "instinct": 8 - habit, "habit": habit}},
            }
            outcome = study.runs[arm][1].model_copy(update=changes)
            runs.setdefault(replace(arm, model=ModelIdentity("some")), {})[seed] = outcome
    design = replace(study.design, arms=list(runs), seeds=list(range(len(shares))))
    folders = {(arm, seed): f"runs/{arm.number}-{seed}" for arm in runs for seed in design.seeds}
    reach = {arm.number: manipulation.reach(runs[arm].values(), design.terms) for arm in runs}
    return Study(design, runs, folders, reach)


def attention(*arguments):
    check = checks.checks(with_a_model(*arguments))[1]
    return check.passed, check.finding


def test_words_must_reach_a_prompt_and_move_the_model(wallets):
    study = wallets(WORDS)
    for prompts, shares, passed, words in [
        (
            TOLD,
            MOVED,
            True,
            'in 60 of the 60 prompts for wallet. The model\'s probability moved for "hand it in"',
        ),
        (TOLD, STILL, False, "by +0.5 (+0.5 to +0.5) points, which is under the 2 that count"),
        (TOLD, NOISY, False, "within the spread between seeds"),
        (TOLD, MOVED[:1], None, "one seed cannot tell"),
        (UNTOLD, MOVED, False, "are in none of the 60 prompts"),
    ]:
        found = attention(study, prompts, shares)
        assert found[0] is passed and words in found[1], found
    moved = with_a_model(study, TOLD, MOVED)
    assert checks.in_words(moved, checks.checks(moved)).startswith(
        "No check failed: 2 passed, and 1 could not"
    )


def test_words_that_a_formula_picks_count_and_rules_are_not_checked(wallets):
    picked = "It would be a gain.", "It would be a loss."
    assert attention(wallets(PICKED), picked, STILL)[0] is False
    passed, finding = attention(wallets(RULES), UNTOLD, STILL)
    assert passed is None and "differ by rules" in finding
    # Words that go with a payment need not reach any prompt.
    one, other = wallets("gift = [0, 1]").design.terms
    assert one.rules != other.rules


def test_the_summary_tells_those_asked_from_the_models_own_answers(wallets):
    study = with_a_model(plain := wallets(WORDS), TOLD, MOVED, habit=7)
    page = report.html(study, checks.checks(study), [])
    assert "Do not trust these results: they rest on habit more than on the model." in page
    assert "habit made 21 of the 30 choices of wallet" in page
    assert "put to 60 residents in 6 runs with a model. Of their 60 answers, the model gave 12 itself" in page

    for residents, is_shared in ((5, True), (4, False)):
        few = with_a_model(plain, TOLD, MOVED, residents=residents)
        with zipfile.ZipFile(io.BytesIO(sharing.bundle(few, [], Path("out")))) as bundle:
            shared = bundle.read("report.html").decode()
        assert ("+21 (" in shared, "verdict may be worse" in shared) == (is_shared, not is_shared)


@pytest.mark.parametrize(
    ("low", "high", "human", "standing"),
    [
        (-0.04, 0.05, -0.5, "failed"),
        (0.1, 0.3, -0.5, "failed"),
        (-0.2, -0.1, -0.5, "failed"),
        (-0.9, -0.6, -0.5, "failed"),
        (0.1, 0.3, 0, "failed"),
        (0, 0, -0.5, "failed"),
        (-0.6, -0.3, -0.5, "replicated"),
        (-0.6, 0.1, -0.5, "inconclusive"),
        (math.nan, math.nan, -0.5, "not tested"),
    ],
)
def test_a_failed_replication_is_called_failed(low, high, human, standing):
    pairs = 1 if math.isnan(low) else 5
    assert judge(Estimate((low + high) / 2, low, high, pairs, math.nan), human)[0] == standing


def test_an_effect_that_another_wording_reverses_is_not_to_be_trusted(wallets):
    study = wallets(f'{RULES}\nsweep.prompts.decision.ending = ["So {{they}} will", "So {{they}} opts to"]')
    for values, passed in (((0, 0, 1, 1), True), ((0, 1, 1, 0), False), ((0, 0, 1, 0), None)):
        runs = {}
        for arm, value in zip(study.design.arms, values, strict=True):
            outcome = study.runs[arm][1]
            readings = {
                "wallet: return": outcome.readings["wallet: return"].model_copy(update={"value": value})
            }
            outcome = outcome.model_copy(update={"readings": readings})
            runs[replace(arm, model=ModelIdentity("some"))] = {1: outcome, 2: outcome}
        folders = {(arm, seed): f"{arm.number}-{seed}" for arm in runs for seed in (1, 2)}
        check = checks.checks(Study(replace(study.design, arms=list(runs), seeds=[1, 2]), runs, folders))[-1]
        assert (check.name, check.passed) == (
            "Do effects keep their direction whichever ending is used?",
            passed,
        )
