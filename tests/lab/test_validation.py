import csv
import json
import math
import re

import numpy as np
import pytest

from citysim_app.cli.main import main
from citysim_app.engine.settings import Settings
from citysim_app.lab.experiment.spec import ExperimentFile, built_in
from citysim_app.lab.validation import conventions, ratings, speed, teaching
from citysim_app.lab.validation.conventions import Game
from citysim_app.lab.validation.yardsticks import YARDSTICKS, Yardstick
from citysim_app.scenarios import Scenario
from citysim_app.world.commands.model import FitInstinct


def test_a_quick_validation_reports_every_yardstick_and_its_failures(tmp_path, home, capsys):
    assert main(["validate", "--out", str(tmp_path), "--quick", "--model", "none", "--json"]) == 0
    said, page = json.loads(capsys.readouterr().out), (tmp_path / "validation.html").read_text("utf-8")
    assert {path.name for path in tmp_path.iterdir() if path != home} == {"validation.html", "validation.csv"}
    # On habit, names are picked by lot, so no convention forms.
    assert said["verdicts"]["tipping_minority"] == {"off": "missed"}
    assert "tipping_minority" in said["failures"] and "never_hear_in_town" not in said["failures"]
    assert "No model took part" in page and "Its figures mean nothing" in page
    assert not re.search(r'(src|href)="(?!data:|#)', page)
    with (tmp_path / "validation.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    assert {row["measure"] for row in rows if row["part"] == "real towns"} == YARDSTICKS.keys()
    assert sum(float(row["value"]) for row in rows if row["part"] == "ratings") == pytest.approx(4)


@pytest.mark.parametrize(
    ("out", "model", "cause"), [("file", "none", "Cannot write"), ("new", "smal", "smal")]
)
def test_a_bad_folder_or_model_is_refused_before_any_run(tmp_path, capsys, out, model, cause):
    (tmp_path / "file").write_text("mine")
    assert main(["validate", "--out", str(tmp_path / out), "--model", model]) == 2
    complaint = capsys.readouterr().err
    assert cause in complaint and "Timing" not in complaint
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_the_models_answers_in_one_town_become_the_instinct_of_another(borrowed_models):
    parameters = {"sample": 6, "films": 50}
    taught = speed.timed_round("recommender", 20, "tiny", Settings(), parameters).instinct
    assert ({policy.kind for policy in taught.policies}, taught.answers) == ({"rating", "sharing"}, 24)
    rating = next(policy for policy in taught.policies if policy.kind == "rating")
    gushing = FitInstinct(kind="rating", log_odds=[[0, 0, 0, 0, 100]] * len(rating.log_odds))
    assert ratings.shares(2, 30, [60], teaching.Instinct([gushing]), parameters)[0, 4] > 0.7


def test_independent_draws_fluctuate_as_theory_and_gensim_say():
    for size, theirs in ratings.GENSIM_FLUCTUATION.items():
        repeats = np.random.default_rng(size).multinomial(size, ratings.REAL_SHARES, 500) / size
        noise = ratings.sampling_noise(ratings.REAL_SHARES, size)
        assert ratings.fluctuation(repeats) == pytest.approx(noise, rel=0.08)
        assert noise == pytest.approx(theirs, rel=0.3)
    assert ratings.distance(np.array([ratings.REAL_SHARES, [0.2] * 5])) == pytest.approx([0, 22.5])


@pytest.mark.parametrize(
    ("converted", "agreement", "tipping"),
    [
        ((0, 0.2, 0.9), 0.9, 30),
        ((0.9, 0.2, 0.9), 0.9, 30),
        ((0, 0, 0.5), 0.9, math.nan),
        ((1, 1, 1), 0.6, math.nan),
    ],
)
def test_a_tipping_point_needs_a_convention_and_holds_from_there_on(converted, agreement, tipping):
    games = {size: Game(agreement, share) for size, share in zip((0.1, 0.2, 0.3), converted, strict=True)}
    assert conventions.tipping_percent(games) == pytest.approx(tipping, nan_ok=True)


def test_one_seed_outside_the_band_is_a_miss_and_a_band_does_not_hide_distance():
    stick = Yardstick("Ratio", "emergent", real=[3], least=2)
    verdicts = [stick.verdict(values) for values in ([3, 4], [1.9, 4], [3, math.nan], [80, 90])]
    assert verdicts == ["in band", "missed", "missed", "in band, far"]


@pytest.mark.parametrize("name", built_in())
def test_the_conditions_of_a_built_in_experiment_differ_and_fit_its_scenario(name):
    spec = ExperimentFile.load(name).spec
    scenarios = [Scenario.load(spec.scenario, spec.parameters | one.parameters) for one in spec.conditions]
    assert len({json.dumps(scenario.parameters) for scenario in scenarios}) == len(scenarios) > 1
    assert all(re.search(rf"^{one} =|\.{one}\]", scenarios[0].source, re.MULTILINE) for one in spec.outcomes)
