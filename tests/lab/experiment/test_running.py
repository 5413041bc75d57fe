import re
import shlex
import shutil
from functools import partial
from pathlib import Path

import networkx as nx
import pytest

from citysim_app import City, CitySimError, Experiment
from citysim_app.cli.main import main
from citysim_app.engine.city import verify
from citysim_app.lab.experiment.folder import Folder
from citysim_app.lab.experiment.progress import Progress
from citysim_app.lab.experiment.reporting import tables
from tests.lab.experiment.samples import GIFT, rows

DOCS = Path(__file__).parents[3] / "docs"


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)


def test_the_manuals_examples_run(in_this_process, without_pictures, capsys):
    texts = examples("scenarios.md", "toml")[0], *examples("experiments.md", "toml")
    for name, text in zip(("wallet", "appeals", "sweep", "festival"), texts, strict=True):
        Path(f"{name}.toml").write_text(text)
    assert len(Experiment("sweep.toml").conditions) == 8
    Path("counted.csv").write_text(*examples("experiments.md", "csv"))
    for line in "".join(examples("experiments.md", "sh")).splitlines():
        quickly = ["--model", "none", "--seeds", "1"] * ("experiment" in line)
        assert main(shlex.split(line)[1:] + quickly) == 0
    assert "wallet: return, poor owner vs rich owner: " in capsys.readouterr().out
    # The default wording is shown beside the one that replaces it.
    conditions = Path("appeals/report.html").read_text(encoding="utf-8").partition("<h2>Outcomes")[0]
    assert "millionaire" in conditions and "begs for its return" in conditions
    assert float(rows("festival/effects.csv", measure="in_the_park")[0]["effect"]) > 0
    report = Path("festival/report.html").read_text(encoding="utf-8")
    assert all(words in report for words in ("Beside people", "0.3 (0.22 to 0.38)", "town.city at tick 30"))


def test_a_known_effect_is_found_by_pairing_towns_that_differ(experiment):
    (effect,) = experiment(GIFT).study.main_effects
    first, second = (float(row["value"]) for row in rows("out/results.csv", measure="cash", condition="gift"))
    assert abs(first - second) > 1
    assert effect.differences == pytest.approx([100, 100])
    run = rows("out/runs.csv")[-1]
    folder = Path("out", run["folder"])
    assert len(nx.read_graphml(folder / "network.graphml")) == len(rows(folder / "residents.csv")) == 12
    assert verify(folder / "world.city").ok
    with City.open(folder / "world.city", read_only=True) as city:
        assert city.state_hash == run["state_hash"]


class Interrupting(Progress):
    def finish(self, key):
        raise KeyboardInterrupt


def test_an_interrupted_experiment_goes_on_and_ends_the_same(experiment):
    experiment = partial(experiment, seeds=1)
    experiment(GIFT, "whole")
    with pytest.raises(KeyboardInterrupt):
        experiment(GIFT, progress=Interrupting())
    assert not Path("out/report.html").exists()
    assert experiment(GIFT).kept == 1
    for name in tables.TABLES:
        assert Path("out", name).read_bytes() == Path("whole", name).read_bytes()

    next(Path("out").glob("runs/gift-*/outcome.json")).write_text('{"first_')
    assert experiment(GIFT.replace('["cash"]', '["town_mood"]')).kept == 1
    changed = experiment(GIFT.replace("pay = 100", "pay = 7"))
    assert (changed.kept, changed.study.main_effects[0].estimate.mean) == (1, pytest.approx(7))


def test_a_fork_starts_from_that_tick_and_branch_and_leaves_the_world_alone(experiment):
    with City.create("w.city", residents=12) as city:
        for tick in range(20):
            if tick == 10:
                city.tell_news("The mill has closed.")
            city.step()
        city.rewind(2)
    before = Path("w.city").read_bytes()
    text = GIFT.replace("residents = 12", 'branch = "main"\ntick = 15')
    done = experiment(text, world=Path("w.city"))
    assert Path("w.city").read_bytes() == before
    assert {(run.first_tick, run.last_tick) for run in done.study.outcomes} == {(15, 21)}
    assert len({run.readings["cash"].series[0] for run in done.study.outcomes}) == 1
    assert len({run.state_hash for run in done.study.outcomes}) == 4
    with City.open(next(Path("out").glob("runs/*/world.city")), read_only=True) as fork:
        assert "The mill has closed." in fork.world.stories.text

    # Playing on elsewhere in the file changes nothing for these runs.
    with City.open("w.city") as city:
        city.step()
    assert experiment('world = "w.city"\n' + text).kept == 4


def test_a_scenario_that_is_edited_meanwhile_stops_the_experiment(experiment):
    class Editing(Progress):
        def finish(self, key):
            Path("s.toml").write_text("policies.tax = 40")

    Path("s.toml").write_text("policies.tax = 20")
    with pytest.raises(CitySimError, match="changed while the experiment ran"):
        experiment('scenario = "s.toml"' + GIFT, progress=Editing())
    assert len(list(Path("out").glob("runs/*/outcome.json"))) == 1


def test_a_folder_in_use_or_with_other_files_is_refused(experiment):
    with Folder(Path("out")).held(), pytest.raises(CitySimError, match="Another experiment is running"):
        experiment(GIFT)
    shutil.copy("e.toml", "out/results.csv")
    with pytest.raises(CitySimError, match="--force"):
        experiment(GIFT)
    assert Path("out/results.csv").read_text() == GIFT
    assert not list(Path("out").glob("runs/*/outcome.json"))
    Path("out/results.csv").write_text("condition,measure,value\ngift,cash,1\n")
    with pytest.raises(CitySimError, match="this command reads it"):
        experiment('human = "out/results.csv"\n' + GIFT, force=True)
