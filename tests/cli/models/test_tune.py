"""`citysim tune` and `citysim adapter`, with one short round of real training on `tiny`."""

import signal
import threading
import tomllib

import psutil
import pytest

import run
from citysim_app.cli.main import main
from citysim_app.correction.tuning import extra, rounds
from citysim_app.correction.tuning.recipe import Recipe
from citysim_app.engine.city import City
from citysim_app.engine.settings import change_settings
from citysim_app.errors import CitySimError
from citysim_app.minds.prompts.labels import Label
from citysim_app.minds.tasks import model_test

PLACES = "cafe pub park bank gym zoo beach market museum cinema library bakery lake farm pool shop".split()  # noqa: SIM905


def label(labels=None, **verdict):
    """The model is drawn to a place that the prompt names, even when it is shut."""
    with City.open("w.city") as city:
        city.answers.add_labels(
            Label(
                prompt=f"The {place} is shut. So she decides to",
                neutral_prompt="So she decides to",
                options=(f"go to the {place}", "knit", "swim"),
                answer=f"go to the {place}",
                **(verdict or {"revision": "knit"}),
            )
            for place in PLACES[:labels]
        )


def test_a_real_round_is_adopted_and_can_be_taken_off_and_used_again(citysim, printed, refused, monkeypatch):
    short = Recipe(
        share_of_layers=0.1, learning_rate=4e-3, fewest_steps=6, pack_tokens=1000, anchors_per_label=0
    )
    monkeypatch.setattr(rounds, "Recipe", lambda: short)
    cases = model_test.read_cases(model_test.BUILT_IN_CASES)[:4]
    monkeypatch.setattr(model_test, "read_cases", lambda path: cases)
    change_settings(threads=1)
    label()
    state = citysim("info", "w.city")["state_hash"]
    result = citysim("tune", "w.city", "--method", "sft", "--model", "tiny")
    assert (result["labels"], result["held_out"], result["adopted"]) == (16, 8, True), result["reason"]
    assert result["error_before"] > 0.7 and result["error_after"] < 0.3
    assert result["test_after"] >= result["test_before"] >= 3
    assert "* 1  tiny, SFT on 16 labels" in printed("adapter", "w.city")
    assert citysim("adapter", "w.city", "off")["adopted"] is None
    assert "no adapter 2. Choose from: 1" in refused("adapter", "w.city", "use", 2)
    assert citysim("adapter", "w.city", "use", 1)["adopted"] == 1
    assert citysim("info", "w.city")["state_hash"] == state


@pytest.mark.parametrize(
    ("labels", "verdict", "model", "complaint"),
    [
        (9, {}, "tiny", "at least 10 labels"),
        (16, {"score": 3}, "tiny", "this world has 0"),
        (16, {"score": 5}, "tiny", "nothing to mend"),
        (16, {"score": 1}, "tiny", "Use --method ppo"),
        (16, {"revision": "knit", "family": "one"}, "tiny", "whole families are held out"),
        (16, {}, "none", "no model to tune"),
        (16, {}, "standard", "not a Llama"),
        (16, {}, "http://127.0.0.1:9/v1", "server's model cannot be tuned"),
    ],
)
def test_what_cannot_be_tuned_is_refused_before_any_work(refused, labels, verdict, model, complaint):
    label(labels, **verdict)
    assert complaint in refused("tune", "w.city", "--method", "sft", "--model", model)


def test_a_missing_extra_and_a_missing_number_are_explained(refused, monkeypatch):
    label()
    monkeypatch.setattr(extra, "missing", lambda: [extra.TORCH])
    assert "run.py tune" in refused("tune", "w.city", "--method", "sft", "--model", "tiny")
    assert "use 1" in refused("adapter", "w.city", "use")
    assert "`citysim tune` makes one" in refused("adapter", "w.city", "use", 10**30)


def test_ctrl_c_changes_nothing_and_leaves_no_process(citysim, tmp_path, monkeypatch):
    label()
    before, children, poll = (
        (tmp_path / "w.city").read_bytes(),
        psutil.Process().children(),
        rounds.Tuning.poll,
    )

    def interrupted_while_measuring(tuning, seconds):
        if tuning.progress.text.startswith("Measuring"):
            signal.raise_signal(signal.SIGINT)
        return poll(tuning, seconds)

    monkeypatch.setattr(rounds.Tuning, "poll", interrupted_while_measuring)
    assert main(["tune", "w.city", "--method", "ppo", "--model", "tiny"]) == 130
    assert (tmp_path / "w.city").read_bytes() == before
    assert set(psutil.Process().children()) <= set(children)
    assert "tuning" not in [thread.name for thread in threading.enumerate()]


@pytest.mark.parametrize(("has_gpu", "cpu_attempts"), [(False, 2), (True, 0)])
def test_without_a_gpu_the_cpu_build_is_installed_first(monkeypatch, has_gpu, cpu_attempts):
    calls = []

    def pip(arguments, while_waiting):
        calls.append(arguments)
        if "--no-deps" in arguments and "--index-url" not in arguments:
            raise CitySimError("not in the usual index")

    wanted = tomllib.loads((run.ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"][
        "tune"
    ]
    assert list(extra.REQUIREMENTS.values()) == wanted
    monkeypatch.setattr(extra, "_pip", pip)
    monkeypatch.setattr(extra, "missing", lambda: wanted)
    monkeypatch.setattr(extra.sys, "platform", "linux")
    monkeypatch.setattr(extra.shutil, "which", lambda name: has_gpu)
    extra.install()
    assert [f"{extra.TORCH}+cpu" in call for call in calls] == [True] * cpu_attempts + [False]
    assert calls[-1] == wanted
