import csv
import json
import re

import numpy as np
import pytest

from citysim_app import City, CitySimError, Survey
from citysim_app.cli.main import main
from citysim_app.engine import readers
from citysim_app.engine.settings import Settings
from citysim_app.surveys import probes, residents

VOTE = '[questions.vote]\ntext = "Do you back the plan?"\noptions = ["yes", "no"]\ncolumn = "Vote"\n'
STARS = (
    '[questions.stars]\ntext = "How good is it?"\nscale = [1, 5]\nends = ["bad", "good"]\ncolumn = "Stars"\n'
)


def run(questions, people, *out, **options):
    return Survey(questions).run(people, *out, progress=False, **{"model": "large"} | options)


def outcome(results, words):
    return next(row["outcome"] for row in results.checks if words in row["check"])


def test_real_answers_names_and_contacts_reach_no_prompt_and_all_else_does(pundit, voters):
    run(VOTE + STARS, voters)
    prompts = [job.prompt for job in pundit.jobs if "Party" in job.prompt]
    assert len(prompts) == 32 * 2 * 2
    assert all(re.match(r"Respondent: Age: \d+\. Party: (red|blue)\.\nQuestion: ", one) for one in prompts)
    assert any("(5 = good / 4 / 3 / 2 / 1 = bad)" in one for one in prompts)


def test_order_cancels_out_and_instinct_copies_the_model(pundit, voters):
    results = run(VOTE + STARS, voters)
    parties = [row["Party"] for row in csv.DictReader(voters.open())]
    yes = results.answers.where(question="vote", option="yes")
    assert [row["probability"] > 0.5 for row in yes] == [party == "red" for party in parties]
    assert all(abs(abs(row["probability"] - 0.5) - 0.424) < 0.02 for row in yes)
    assert {(row["source"], bool(row["prompt"])) for row in yes} == {("model", True), ("instinct", False)}
    assert sum(results.answers.column("chosen")) == 2 * 600
    assert sum(results.answers.column("probability")) == pytest.approx(2 * 600, abs=0.01)
    assert outcome(results, "survive reordering") == outcome(results, "attend to a profile") == "failed"
    assert outcome(results, "instinct") == outcome(results, "differ with") == "passed"
    assert results.verdict.startswith("Do not trust these results: large does not reliably attend")


def test_the_report_has_three_baselines_and_the_distances_are_right(pundit, voters):
    results = run(VOTE, voters, sample=20)
    by_party = {row["method"]: row for row in results.distances.where(field="Party")}
    assert by_party.keys() == {"model", "uniform", "overall shares", "regression"}
    groups = results.shares.where(field="Party", option="yes")
    uniform = sum(abs(row["real"] - 0.5) * row["n"] for row in groups) / 600
    assert by_party["uniform"]["distance"] == pytest.approx(uniform, abs=1e-4)
    assert by_party["regression"]["distance"] < by_party["model"]["distance"] < uniform
    assert all(row["low"] <= row["distance"] <= row["high"] for row in results.distances)
    assert all(row["real_low"] < row["real"] < row["real_high"] for row in groups)


def test_anchors_correct_the_rest_and_the_model_is_credited_only_where_it_helps(pundit, voters):
    first, asked = run(VOTE + STARS, voters), len(pundit.jobs)
    results = run(VOTE + STARS, voters, anchor=100)
    assert len(pundit.jobs) == asked, "its scores were kept"
    assert results.answers.where(question="vote", option="yes").column("source").count("real") == 100
    assert results.answers.column("uncorrected") == first.answers.column("probability")
    assert results.worth["vote"] > 25 and results.worth["stars"] == 0
    for row in results.shares.where(field="everyone"):
        assert row["corrected_low"] <= min(row["corrected"], row["real"])
        assert max(row["corrected"], row["real"]) <= row["corrected_high"]
    assert results.verdict.startswith("The corrected shares rest on 100 real answers")


def test_only_the_anchors_real_answers_reach_the_estimate(pundit, voters):
    results, (header, *lines) = run(VOTE, voters, anchor=50), voters.read_text().split("\n")
    sources = results.answers.where(option="yes").column("source")
    changed = [
        line if source == "real" else line.replace(",Yes,", ",no,")
        for line, source in zip(lines, sources, strict=True)
    ]
    voters.write_text("\n".join([header, *changed]))
    again = run(VOTE, voters, anchor=50)
    assert again.answers == results.answers
    assert again.shares.column("corrected_low") == results.shares.column("corrected_low")


def test_a_rare_value_is_put_to_the_model_and_free_text_makes_it_answer_for_all(pundit, tmp_path):
    question, path = VOTE.replace('column = "Vote"', ""), tmp_path / "people.csv"
    path.write_text(
        "Age,Party\n" + "".join(f"{20 + n % 70},{'red' if n == 77 else 'blue'}\n" for n in range(300))
    )
    assert run(question, path).answers.where(row=77, option="yes")[0]["source"] == "model"
    path.write_text("Age,Story\n" + "".join(f"30,I once had {n} geese\n" for n in range(90)))
    assert set(run(question, path).answers.column("source")) == {"model"}
    assert "no room for Story" in str(run(question, path, sample=10).checks.column("finding"))


def test_a_model_that_is_right_is_not_failed_because_the_real_shares_are_even(pundit, tmp_path):
    (people := tmp_path / "people.csv").write_text("Party,Vote\nred,yes\nblue,no\n")
    assert outcome(run(VOTE, people), "guessing uniformly") == "passed"


def test_weights_count_only_when_a_codebook_names_them(pundit, tmp_path):
    (people := tmp_path / "people.csv").write_text("Weight,Age,Vote\n1.5,30,yes\n0.5,40,no\n")
    (book := tmp_path / "book.toml").write_text('weight = "Weight"')
    assert run(VOTE, people).shares[0]["real"] == 0.5
    assert run(VOTE, people, codebook=book).shares[0]["real"] == 0.75


def test_numbers_and_words_are_answers_too_and_text_stays_text(pundit, tmp_path, capsys):
    out = tmp_path / "out"
    (people := tmp_path / "people.csv").write_text("Age,Pet,Hours\n30,<i>cat,7.5\n40,dog,8\n50,dog,\n")
    (questions := tmp_path / "questions.toml").write_text(
        '[questions.sleep]\ntext = "Hours?"\nrange = [0, '
        '12]\ncolumn = "hours"\n[questions.why]\ntext = "<u>Why?"'
    )
    assert main(["survey", str(people), str(questions), "--out", str(out), "--json"]) == 0
    said = json.loads(capsys.readouterr().out)
    assert said["answered_by_the_model"] == 3 and "Open answers are not checked" in said["verdict"]
    rows = list(csv.DictReader((out / "answers.csv").open(encoding="utf-8")))
    assert [row["option"] for row in rows[:13]] == [str(n) for n in range(13)]
    assert [row["option"][:5] for row in rows if row["question"] == "why"] == ["'=<b>"] * 3
    mean = next(row for row in csv.DictReader((out / "shares.csv").open()) if row["option"] == "(mean)")
    assert (mean["real"], mean["real_n"]) == ("7.75", "2")
    assert not re.search("<[biu]>", (out / "report.html").read_text(encoding="utf-8"))


def test_a_scale_below_zero_is_written_as_numbers(pundit, voters, tmp_path):
    run('[questions.mood]\ntext = "Well?"\nscale = [-1, 1]', voters, tmp_path, sample=4)
    rows = csv.DictReader((tmp_path / "shares.csv").open())
    assert [row["option"] for row in rows][:4] == ["-1", "0", "1", "(mean)"]


def test_a_private_field_reaches_its_owners_prompt_and_not_the_report(pundit, voters, tmp_path):
    (book := tmp_path / "book.toml").write_text("columns.Party.private = true")
    run(VOTE, voters, tmp_path / "out", codebook=book, sample=8)
    assert "Party: " in pundit.jobs[-1].prompt
    assert not re.search(
        r"Party: (red|blue)|>(red|blue)<", (tmp_path / "out" / "report.html").read_text("utf-8")
    )


@pytest.mark.parametrize(
    ("questions", "options", "cause"),
    [
        (VOTE.replace('"Vote"', '"Vot"'), {}, r"line 4.*no column 'Vot'. Did you mean Vote"),
        (VOTE.replace('"yes"', '"yse"'), {}, r"line \d+, column 'Vote': 'Yes' is no answer"),
        (VOTE.replace('"no"', '"YES"'), {}, "comes twice"),
        (VOTE.replace("options", "option"), {}, "Did you mean options"),
        (VOTE.replace('options = ["yes", "no"]', ""), {}, "open text, which cannot be scored"),
        (VOTE + "scale = [1, 5]", {}, "only one of"),
        (STARS.replace("[1, 5]", "[1, 500]"), {}, "over 30 values"),
        (STARS.replace("[1, 5]", "[5, 1]"), {}, "lowest value"),
        ('by = ["Email"]\n' + VOTE, {}, "over 60 values"),
        (VOTE, {"anchor": 601}, "up to 600 anchors"),
        (VOTE, {"anchor": -1}, "whole number"),
        (VOTE.replace('column = "Vote"', ""), {"anchor": 9}, "no question has any"),
        (VOTE, {"before": 0}, "a world's residents"),
        (VOTE, {"model": "none"}, "needs a model"),
    ],
)
def test_bad_input_is_refused_before_anything_is_asked_or_written(
    pundit, voters, tmp_path, questions, options, cause
):
    with pytest.raises(CitySimError, match=cause):
        run(questions, voters, tmp_path / "out", **options)
    assert not pundit.jobs and not (tmp_path / "out").exists()


def test_the_people_file_is_never_written_over(pundit, voters, tmp_path):
    people = voters.rename(tmp_path / "answers.csv")
    with pytest.raises(CitySimError, match="this command reads it"):
        run(VOTE, people, tmp_path, force=True)
    with pytest.raises(CitySimError, match="is a file"):
        run(VOTE, people, people)


def test_running_a_scenario_with_a_survey_gives_a_verdict_on_the_model(
    pundit, borrowed_models, tmp_path, capsys
):
    (scenario := tmp_path / "poll.toml").write_text(
        'residents = 10\ntown_thinks = false\n[surveys.poll]\nat = "1h"\nquestion = "Well?"\noptions '
        '= ["yes", "no"]'
    )
    world = str(tmp_path / "poll.city")
    assert main(["new", world, "--scenario", str(scenario)]) == 0
    for model, has_a_verdict in (("none", False), ("tiny", True)):
        assert main(["run", world, "--for", "1m", "--model", model]) == 0
        assert ("Surveys: Do not trust" in capsys.readouterr().out) == has_a_verdict


def test_surveys_default_to_the_best_model_at_hand(monkeypatch):
    server = Settings(model="http://127.0.0.1:9/v1")
    assert [readers.best_at_hand(Settings(model=name)) for name in ("tiny", "none")] == ["tiny", "small"]
    monkeypatch.setattr(readers, "large_is_at_hand", lambda: True)
    assert [readers.best_at_hand(one) for one in (Settings(), server)] == ["large", server.model]


def test_residents_answer_from_their_memories_before_and_after(pundit, tiny, tmp_path, monkeypatch):
    monkeypatch.setattr(residents, "ModelService", lambda *spec, **options: tiny._embedder)
    monkeypatch.setattr(tiny._embedder, "close", lambda: None)
    with City.create(tmp_path / "town.city", residents=25) as city:
        city.tell_news("A fire has burnt the bank down.", effects=[])
        city.step()
        state = city.state_hash
        asked = {
            "questions": {"fire": {"text": "Has there been a fire at the bank?", "options": ["yes", "no"]}}
        }
        results = run(asked, city, before=0, sample=6)
        assert city.state_hash == state
    assert set(results.answers.column("tick")) == {0, 1} and len(set(results.answers.column("resident"))) == 6
    assert results.changes.where(option="yes")[0]["low"] > 0.3
    assert outcome(results, "in between") == "passed"


def test_a_real_model_answers_the_manuals_first_survey(tiny, tmp_path, monkeypatch, capsys):
    from tests.test_manual import PAGES, ROOT

    page = PAGES[ROOT / "docs" / "surveys.md"]
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("citysim_app.surveys.interviewer.ModelService", lambda *spec, **options: tiny.service)
    monkeypatch.setattr(tiny.service, "close", lambda: None)
    monkeypatch.setattr(probes, "built_in", lambda part, whole=probes.built_in: whole(part)[:1])
    people, questions, command = (
        re.search(f"```{kind}\n(.*?)```", page, re.DOTALL)[1] for kind in ("csv", "toml", "sh")
    )
    (tmp_path / "people.csv").write_text(people)
    (tmp_path / "questions.toml").write_text(questions)
    assert main([*command.split()[1:], "--model", "tiny", "--sample", "2"]) == 0
    assert capsys.readouterr().out.startswith("Do not trust these results: tiny does not reliably attend")
    rows = [
        row for row in csv.DictReader((tmp_path / "results" / "answers.csv").open()) if row["probability"]
    ]
    assert (
        np.isfinite([float(row["probability"]) for row in rows]).all()
        and len({row["row"] for row in rows}) == 6
    )
