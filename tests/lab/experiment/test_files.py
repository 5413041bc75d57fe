import math
from pathlib import Path

import pytest

from citysim_app import CitySimError
from citysim_app.lab.experiment.humans import read_humans
from citysim_app.lab.experiment.spec import ExperimentFile, built_in
from tests.lab.experiment.samples import GIFT


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("seeds = 2", "sedes = 2", "e.toml, line 4, sedes: there is no such field. Did you mean seeds?"),
        ("seeds = 2", "seeds = 0", "Give a number from 1 to 1000"),
        ("seeds = 2", "seeds = [4, 4]", "a seed comes twice"),
        ("seeds = 2", "tick = 5", 'line 4, tick: it says where to fork a world. Add world = "FILE.city".'),
        ("residents = 12", 'world = "gone.city"', "line 2, world: "),
        ("seeds = 2", 'subgroups = "sexe"', "Did you mean sex?"),
        ("seeds = 2", 'scenario = "rumor"', "Did you mean rumour?"),
        ("seeds = 2", "parameters.arm = 1", "only a scenario has them"),
        ("seeds = 2", 'prompts.decision.endng = "x"', "line 4, prompts.decision.endng: there is no such key"),
        ('for = "6m"', "", "nothing says how long to run"),
        ('["cash"]', '["cahs"]', "line 5, outcomes: there is no measure 'cahs'. Did you mean cash?"),
        ('"gift"', '"Nothing"', "line 12, conditions[2].name: two conditions have it"),
        ('"head"', '"haed"', "line 13, conditions[2].events[1].who"),
        ('at = "1m"', 'at = "06:00"', "Choose an earlier time, or a longer `for`."),
    ],
)
def test_a_slip_is_refused_before_anything_is_run(complaint, old, new, words):
    assert words in complaint(GIFT.replace(old, new))


def test_every_built_in_experiment_can_be_read():
    assert all(ExperimentFile.load(name).spec.conditions for name in built_in())
    with pytest.raises(CitySimError, match="no file or built-in experiment 'nothing'"):
        ExperimentFile.load("nothing")


def humans(tmp_path, text):
    (path := Path(tmp_path, "h.csv")).write_text(text, encoding="utf-8-sig")
    return read_humans(path, {"calm": ["calm"], "storm": ["storm"]}, ["mood", "vote"])


def test_human_results_are_read_as_a_spreadsheet_saves_them(tmp_path):
    text = "Ours\n\nMeasure;Condition;Value;Low;High\nMood;Calm;0,35;0,3;0,4\nvote: yes;storm;1e+02;;\n"
    one, other = humans(tmp_path, text)
    assert (one.condition, one.measure, one.value, one.low, one.high) == ("calm", "mood", 0.35, 0.3, 0.4)
    assert (other.measure, other.value, math.isnan(other.low)) == ("vote: yes", 100, True)


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("storm,mood,35%,,", "line 3, column 'value': '35%' will not do"),
        ("storm,mood,,,", "it is empty"),
        ("storm,mood,5,6,7", "do not lie on either side"),
        ("rain,mood,5,,", "Choose from: calm, storm"),
        ("calm,mood,5,,", "has a result for mood already"),
    ],
)
def test_a_doubtful_human_result_is_refused(tmp_path, row, words):
    with pytest.raises(CitySimError, match=words):
        humans(tmp_path, f"condition,measure,value,low,high\ncalm,mood,1,,\n{row}\n")
