import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest

from citysim_app import CitySimError, Experiment, Scenario, Stage, Thinking
from citysim_app.cli.main import main
from citysim_app.lab.experiment import plan, progress
from citysim_app.lab.experiment.progress import Step
from citysim_app.lab.experiment.spec import ExperimentFile
from citysim_app.lab.experiment.study import Study
from tests.lab.experiment.samples import GIFT, rows
from tests.llm.mock_server import serving

PAY = """
length = "2m"
residents = 10
parameters = { amount = 1, times = 1, note = "Paid." }
store.paid = 0
events = [{ at = "1m", store.paid = "amount * times", note = "${note}" }]
measures.total = { value = "paid", at = "2m" }
"""
SWEEP = """
scenario = "pay.toml"
seeds = 2
keep_worlds = false

[sweep]
parameters.amount = [0, 10]
parameters.times = { once = 1, thrice = 3 }
"""


@pytest.fixture(autouse=True)
def _scenario(in_this_process, without_pictures):
    Path("pay.toml").write_text(PAY)


def test_a_sweep_compares_each_factor_within_the_others(capsys):
    Path("e.toml").write_text('human = "h.csv"' + SWEEP)
    Path("h.csv").write_text("condition,measure,value\namount=0,total,0\namount=10,total,10\n")
    found = Experiment("e.toml").run("out", model="none")
    effects = found.effects.where(measure="total")
    assert [(row["factor"], row["amount"], row["times"], row["effect"]) for row in effects] == [
        ("amount", 10, "once", 10),
        ("amount", 10, "thrice", 30),
        ("times", 0, "thrice", 0),
        ("times", 10, "thrice", 20),
    ]
    assert effects[1]["baseline"] == "amount=0, times=thrice"
    together = found.factors.where(measure="total")
    assert [(row["factor"], row["moderator"], row["effect"]) for row in together] == [
        ("amount", None, 20),
        ("amount", "times", 20),
        ("times", None, 10),
    ]
    # One row of people's results stands for both values of `times`, and so says nothing of their difference.
    assert found.replications.column("replication") == ["replicated", "failed"]
    assert [row["value"] for row in rows("out/results.csv", measure="total", amount="10")] == [
        *("10.0", "10.0", "30.0", "30.0")
    ]
    assert found.verdict.startswith("Do not trust these results: 1 of 2 replications failed; no model")
    assert repr(found).startswith(found.verdict) and found.verdict.split(";")[0] in found._repr_html_()
    page = found.report.read_text(encoding="utf-8")
    assert page.index("Do not trust") < page.index("replication failed") < page.index("<h2>Conditions")
    with zipfile.ZipFile(found.bundle) as bundle:
        assert b"total,amount,10,0,times,thrice,once,20.0" in bundle.read("factors.csv")

    capsys.readouterr()
    assert main(["experiment", "e.toml", "--out", "out", "--model", "none", "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert (printed["verdict"], printed["kept"]) == (found.verdict, 8)
    assert [one["replication"] for one in printed["effects"]] == ["replicated", "failed", None, None]


def test_conditions_are_named_by_their_levels_and_never_by_part_of_a_text_or_an_address():
    conditions = Experiment("""
        conditions = [{ name = "calm" }, { name = "storm" }]
        [sweep]
        model = ["none", "http://me:secret@127.0.0.1:1/v1#llama"]
        parameters.value = [true]
        prompts.decision.ending = ["So {they} decides to", "After some thought, {they} opts to"]
        prompts.decision.situations.plan = { brief = ["{They} is free."] }
    """).conditions
    assert conditions.columns == (
        "condition",
        "base_condition",
        "model",
        "parameters.value",
        "ending",
        "plan",
    )
    assert len(conditions) == 8 and "secret" not in str(list(conditions))
    assert conditions[1]["condition"] == "calm, model=none, parameters.value=true, ending=#2, plan=brief"


def test_swept_models_share_one_control_so_that_no_run_is_counted_twice():
    with serving() as server:
        models = [f"{server.url}#{name}" for name in ("first", "second")]
        file = ExperimentFile.given(
            f"no_model_control = true\n{SWEEP.split('parameters.times')[0]}model = {models}"
        )
        design = plan.make(file, None, 1, print).design
    folders = {(arm, 1): arm.name for arm in design.arms}
    assert [contrast.name for contrast in Study(design, dict.fromkeys(design.arms), folders).contrasts][
        :6
    ] == [
        "amount=10 vs 0 (model=first)",
        "amount=10 vs 0 (model=second)",
        "model=second vs first (amount=0)",
        "model=second vs first (amount=10)",
        "amount=10 vs 0, no model",
        "amount=0, model=first: model vs none",
    ]
    assert [arm.name for arm in design.arms[4:]] == ["amount=0, no model", "amount=10, no model"]


def test_every_kind_of_factor_reaches_its_runs():
    Path("e.toml").write_text("""
        for = "1m"
        [sweep]
        residents = [6]
        policies.tax = [10, 40]
        constants.drama_percent = [0, 50]
    """)
    orders = list(plan.make(ExperimentFile.load("e.toml"), "none", 1, print).orders.values())
    assert len({order.key for order in orders}) == 4
    assert orders[-1].arm == "town_size=6, tax=40, drama_percent=50"
    with orders[-1].start.prepare(Path("w.city"), 1).city as city:
        assert city.world.rules.constants.drama_percent == 50
        assert list(Stage(city).get("policy('tax')")) == [40] * 6


@pytest.mark.parametrize(
    ("new", "words"),
    [
        ("amount = [0, 10]", "line 7, sweep.amount: that cannot be swept."),
        ("parameters.amount = 10", "line 7, sweep.parameters.amount: 10 will not do. List its values"),
        ("parameters.amount = []", "List its values"),
        ("parameters.amount = [10, 10.0]", "10.0 comes twice"),
        ('parameters.note = ["Yes", "yes"]', "Give each a name of its own"),
        ("parameters.amount = [[1], [2]]", "line 7, sweep.parameters.amount: [1] will not do"),
        ('parameters.amount = [0, "ten"]', "line 7, sweep.parameters.amount: 'ten' will not do"),
        ("parameters.amuont = [0, 1]", "line 7, sweep.parameters.amuont: "),
        ("policies = [1, 2]", "say which one to vary"),
        ("policies.taks = [1, 2]", "line 7, sweep.policies"),
        ("constants.nothing = [1, 2]", "line 7, sweep.constants.nothing: "),
        ('prompts.decision.endng = ["a", "b"]', "line 7, sweep.prompts.decision.endng: there is no such key"),
        ('model = ["none", "huge"]', "line 7, sweep.model: There is no model called 'huge'"),
        (f"parameters.amount = {list(range(26))}", "line 6, sweep: it makes 26 x 2 = 52 conditions"),
    ],
)
def test_a_bad_sweep_is_refused_with_its_line(complaint, new, words):
    assert words in complaint(SWEEP.replace("parameters.amount = [0, 10]", new), model=None)


def test_a_condition_cannot_set_what_is_swept(complaint):
    text = SWEEP + '[[conditions]]\nname = "a"\nparameters.amount = 5'
    assert "line 11, conditions[1].parameters.amount: the sweep sets that too" in complaint(text)


def test_a_dictionary_is_kept_as_a_file_that_gives_the_same_runs():
    sweep = {"parameters": {"amount": np.array([0, 10]), "note": {"a b": 'Say "hi".'}, "times": range(1, 2)}}
    given = Experiment({"scenario": Path("pay.toml"), "seeds": (7,), "human": None, "sweep": sweep})
    assert repr(given) == "<Experiment 'experiment': 2 conditions (amount x note x times) on 1 seed>"
    found = given.run("out", model="none", progress=False)
    with zipfile.ZipFile(found.bundle) as bundle:
        again = Experiment(bundle.read("files/experiment.toml").decode())
    assert again.run("out", model="none").runs == found.runs
    for slip, words in [
        (lambda: Experiment({"scenario": Scenario(PAY)}), "for a scenario, its file's name"),
        (lambda: Experiment(3), "is no experiment"),
        (lambda: Experiment({"sweep": {}}), "it has no conditions"),
        (lambda: given.run("out", workers=0), "will not do for `workers`"),
        (lambda: given.run("out", model=["small", "large"]), "will not do for `model`"),
    ]:
        with pytest.raises(CitySimError, match=words):
            slip()


@pytest.mark.parametrize("name", ["script.py", "-"])
def test_workers_start_from_a_script_with_no_guard_and_from_standard_input(name):
    script = "from citysim_app.lab import pool\nprint(list(pool.spread(abs, [-2])))"
    Path("script.py").write_text(script)
    root = str(Path(__file__).parents[3])
    done = subprocess.run(
        [sys.executable, name],
        input=script,
        capture_output=True,
        text=True,
        env={**os.environ, "PYTHONPATH": root},
    )
    assert (done.stdout, done.stderr) == ("[(0, 2)]\n", "")


def test_progress_moves_while_the_clock_waits_for_the_model(monkeypatch, capsys):
    Path("e.toml").write_text(GIFT)
    first, second = plan.make(ExperimentFile.load("e.toml"), "none", 1, print).orders.values()
    monkeypatch.setattr(progress, "SECONDS_BETWEEN_LINES", 0)
    lines, shares = progress.Lines(), []
    lines.begin([first, second], 0)
    lines.advance(first.key, Step(3, 6, 20))
    lines.finish(first.key)
    for answers in (0, 10, 20):
        lines.advance(second.key, Step(3, 6, answers))
        shares.append(lines.share)
    assert shares == pytest.approx([0.525, 0.75, 0.975])
    assert "; gift, seed 1: minute 3 of 6, 10 answers from the model\n" in capsys.readouterr().err


def test_what_python_users_hold_says_what_it_is():
    scenario = Scenario.load("pay.toml")
    assert repr(scenario) == "<Scenario pay: 2m; parameters: amount, times, note>"
    with scenario.create("w.city") as city, Thinking("none") as thinking:
        assert repr(city).startswith("<City w.city: 10 residents, ")
        assert (repr(Stage(city)), repr(thinking)) == ("<Stage of w.city: pay, minute 0>", "<Thinking none>")
        assert city.resident(0).name in repr(city.resident(0)) and "(park)" in repr(city.place("park"))
