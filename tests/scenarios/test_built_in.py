"""GenSim's three scenarios, and the manual's examples."""

import json
import re
import runpy
import shlex
from pathlib import Path

import numpy as np
import pytest

from citysim_app import Scenario, Stage
from citysim_app.cli.main import main
from citysim_app.scenarios import builtin
from citysim_app.scenarios.builtin import job_market
from citysim_app.world.residents.memory import Kind

MANUAL = (Path(__file__).parents[2] / "docs" / "scenarios.md").read_text(encoding="utf-8")


def example(language):
    return re.search(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)[1]


def test_the_tutorial_runs_as_it_is_written(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert len(example("toml").splitlines()) <= 40
    Path("wallet.toml").write_text(example("toml"))
    for line in example("sh").splitlines():
        arguments = shlex.split(line)[1:]
        assert main(arguments + ["--model", "none"] * (arguments[0] == "run")) == 0
    assert re.search(r"wallet: return: all 0\.\d+, role=told", capsys.readouterr().out)
    assert main(["run", "wallet.city", "--model", "none"]) == 2
    assert "reached the end of its scenario" in capsys.readouterr().err


def test_the_python_example_runs_by_itself_and_from_the_command_line(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("auction.py").write_text(example("python"))
    runpy.run_path("auction.py", run_name="__main__")
    printed = capsys.readouterr().out.splitlines()
    assert main(["run", "auction.city", "--for", "1m", "--model", "none"]) == 2
    assert main(["new", "w.city", "--scenario", "auction.py"]) == 0
    assert main(["run", "w.city", "--scenario", "auction.py", "--model", "none"]) == 0
    capsys.readouterr()
    assert main(["scenario", "results", "w.city", "--json"]) == 0
    rows = json.loads(capsys.readouterr().out)["results"]
    assert [" ".join(map(str, row.values())) for row in rows] == printed != []


def test_the_built_in_scenarios_are_listed_and_shown(capsys):
    assert main(["scenario", "list", "--json"]) == 0
    listed = {entry["name"]: entry for entry in json.loads(capsys.readouterr().out)["scenarios"]}
    assert listed.keys() >= {"job-market", "recommender", "group-discussion"}
    assert all(entry["description"] for entry in listed.values())
    assert main(["scenario", "show", "group_discussion"]) == 0
    assert Scenario(capsys.readouterr().out).title == "Group discussion"


def test_the_built_in_scripts_use_only_the_public_names():
    sources = [path.read_text(encoding="utf-8") for path in Path(builtin.__file__).parent.glob("*.py")]
    assert {module for text in sources for module in re.findall(r"citysim_app[\w.]*", text)} == {
        "citysim_app"
    }
    assert not any(re.search(r"stage\.(_|city)", text) for text in sources)


def test_every_seeker_goes_through_every_stage_and_nobody_turned_down_is_hired(tmp_path):
    with Scenario.load("job-market", {"every_stage": True}).create(tmp_path / "w.city") as city:
        stage = Stage(city)
        stage.run(0)
        seen, wanted = {name: set() for name in job_market.STAGES}, set()
        for _ in range(29):
            stage.step()
            for name in seen:
                made = stage.chosen(name)
                seen[name] |= set((made.about if name in ("screen", "offer") else made.residents).tolist())
            made = stage.chosen("offer")
            wanted |= {
                *zip(
                    made.about[made.options == "offer"], made.residents[made.options == "offer"], strict=True
                )
            }
        seekers, hired = set(stage.search("role == 'seeker'").tolist()), stage.search("employer >= 0")
        assert seen == dict.fromkeys(seen, seekers)
        assert set() < {*zip(hired, stage.get("employer")[hired], strict=True)} <= wanted


@pytest.mark.parametrize("every_stage", [True, False])
def test_the_job_market_never_fills_more_posts_than_there_are(tmp_path, every_stage):
    with Scenario.load("job-market", {"every_stage": every_stage}).create(tmp_path / "w.city") as city:
        stage = Stage(city)
        stage.run(0)
        posts = stage.get("vacancies")
        stage.run(60)
        hired = stage.search("employer >= 0")
        assert 0 < len(hired) <= posts.sum() < len(stage.search("role == 'seeker'"))
        taken = np.bincount(stage.get("employer")[hired].astype(int), minlength=100)
        assert ((posts - taken).tolist(), (posts - taken).min()) == (stage.get("vacancies").tolist(), 0)
        assert stage.get("applied >= interviews >= offers and interviews >= (employer >= 0)").all()
        assert len(stage.search("role == 'seeker' and interviews == 0")) > 0 or every_stage
        assert not len(stage.search("role == 'seeker' and not search"))


def test_every_user_rates_one_film_a_round_and_tips_are_followed(tmp_path):
    with Scenario.load("recommender").create(tmp_path / "w.city", residents=60) as city:
        stage = Stage(city)
        stage.run(10)
        assert (len(stage.store["genres"]), sum(stage.store["rating_counts"])) == (10_000, 60)
        assert sum(stage.store["rating_sums"]) == sum(map(int, stage.get("rating")))
        stage.run(19)
        tips, tipped = stage.get("tip"), stage.search("tip >= 0 and tip != film")
        stage.run(1)
        assert stage.get("film")[tipped].tolist() == tips[tipped].tolist() != []


def test_a_discussion_without_a_model_has_consequences_and_no_words(tmp_path):
    with Scenario.load("group-discussion", {"group_size": 5}).create(
        tmp_path / "w.city", residents=40
    ) as city:
        stage = Stage(city)
        stage.run(30)
        adults = stage.search("adult")
        assert set(stage.get("count(true, group)")[adults]) <= {5, 6}
        assert all(
            any(one.kind == Kind.DISCUSSED and one.tick == 15 for one in city.resident(n).memories)
            for n in adults.tolist()
        )
        assert (len(stage.search("rethink")), len(city.world.lines)) == (len(adults), 0)
