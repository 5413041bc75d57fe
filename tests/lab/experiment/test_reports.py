import base64
import csv
import io
import zipfile
from dataclasses import replace
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from citysim_app.lab import intervals
from citysim_app.lab.experiment import words
from citysim_app.lab.experiment.outcome import Call, Quote
from citysim_app.lab.experiment.reporting import checklist, report, tables
from citysim_app.lab.experiment.runner import conduct
from citysim_app.lab.experiment.spec import ExperimentFile
from citysim_app.lab.export import csv_text
from citysim_app.world.commands.model import Think
from tests.lab.experiment.samples import GIFT, rows

MARKUP = "=1+1 <script>alert(1)</script> <img src=x>"
CLINIC = """
length = "4m"
residents = 10
town_thinks = false
fields.illness = { values = ["gout", "scurvy"], private = true }
fields.diet = { values = ["vegan", "meat"] }
measures.ills = "illness"
measures.limping = "illness == 'gout'"
measures.years = { value = "age", by = "illness" }

[decisions.doctor]
at = "1m"
within = "2m"
who = "id < 2"
situation = "{They} feels unwell."
options = { go = "see the doctor", stay = "stay at home" }
"""
WORDINGS = """
scenario = "clinic.toml"
seeds = 1
no_model_control = true
subgroups = ["illness", "diet"]
conditions = [{ name = "usual" }, { name = "other", prompts.decision.ending = "So {they} chooses to" }]
"""


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.addresses, self.text = set(), [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.addresses += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


def test_text_stays_text_in_the_page_its_plots_and_the_tables(in_this_process):
    Path("e.toml").write_text(f'title = "{MARKUP}"' + GIFT.replace('"gift"', f'"{MARKUP}"'))
    conduct(ExperimentFile.load("e.toml"), Path("out"), model="none")
    page = Page(Path("out/report.html").read_text(encoding="utf-8"))
    assert MARKUP in page.text and "script" not in page.tags
    pictures = [address for address in page.addresses if not address.startswith("#")]
    assert pictures and all(address.startswith("data:image/svg+xml;base64,") for address in pictures)
    drawn = [ElementTree.fromstring(base64.b64decode(address.partition(",")[2])) for address in pictures]
    assert any("<script>" in "".join(picture.itertext()) for picture in drawn)
    assert not any(part.tag.endswith("script") for picture in drawn for part in picture.iter())
    assert {row["condition"] for row in rows("out/results.csv")} == {"nothing", f"'{MARKUP}"}


def test_residents_words_stay_text(experiment):
    study = experiment(GIFT, seeds=1).study
    said = Quote(tick=1, resident=0, name=MARKUP, kind="thinks", text=MARKUP)
    texts = dict.fromkeys(("purpose", "decision", "prompt", "neutral_prompt", "answer"), MARKUP)
    asked = Call(tick=1, resident=0, prefix=0, options=(MARKUP,), **texts)
    runs = study.runs[study.design.arms[0]]
    runs[1] = runs[1].model_copy(update={"quotes": [said], "calls": [asked], "prefixes": [MARKUP]})
    study = replace(study)
    page = Page(report.html(study, [], checklist.judge(study)))
    assert page.text.count(MARKUP) >= 5 and page.tags.isdisjoint(("script", "img"))
    cells = [
        cell
        for text in tables.as_csv(study).values()
        for row in csv.reader(io.StringIO(text))
        for cell in row
    ]
    assert (cells.count(MARKUP), cells.count(f"'{MARKUP}")) == (0, 8)


def test_quotes_are_the_models_words_since_the_run_began(in_this_process, city):
    city.do(Think(resident=0, text="Too early."))
    city.step()
    city.do(Think(resident=1, text="Written by the model."))
    city.do(Think(resident=2, text="Written by the user.", by_user=True))
    city.flush()
    assert [(quote.resident, quote.text) for quote in words.quotes(city, 1)] == [(1, "Written by the model.")]


@settings(max_examples=50)
@given(st.text(' \t\r\n",;=+-@a1', min_size=1))
def test_no_text_in_a_table_starts_like_a_formula(text):
    ((cell, number),) = csv.reader(io.StringIO(csv_text([[text, -1.5]]), newline=""))
    assert cell in (text, f"'{text}") and number == "-1.5"
    assert not cell.lstrip().startswith(tuple("=+-@"))


def test_a_real_models_prompts_are_reported_and_its_bundle_has_nothing_private(experiment, borrowed_models):
    Path("clinic.toml").write_text(CLINIC)
    done = experiment(WORDINGS, model="tiny")
    # The two controls do not differ, and are one run.
    assert done.runs == 3
    for condition, ending in (("usual", "decides to"), ("other", "chooses to")):
        asked = rows("out/prompts.csv", condition=condition, decision="doctor")
        assert asked and all(row["prompt"].endswith(ending) for row in asked)
    text = Page(Path("out/report.html").read_text(encoding="utf-8")).text
    assert all(row["prompt"] in text for row in rows("out/prompts.csv"))
    assert done.study.design.arms[0].model.sha256 in text and "Illness: " in text
    judged = {point.title: point.standing for point in checklist.judge(done.study)}
    assert judged["No prompt holds another resident's private value"] == "met"
    assert judged["Every condition was also run with no model"] == "met"
    assert (
        judged["There are 5 seeds or more"] == judged["Human results were given for an outcome"] == "not met"
    )

    # The model's own probabilities are kept, and the other wording is found in its prompts.
    leaning = done.study.outcomes[0].leanings["doctor"]
    assert (leaning.answers, sum(leaning.shares.values())) == (2, pytest.approx(1))
    assert "are in 4 of the 4 prompts for doctor" in done.checks[1].finding

    assert rows("out/subgroups.csv", field="illness", group="gout")
    with zipfile.ZipFile("out/bundle.zip") as bundle:
        files = {name: bundle.read(name).decode() for name in bundle.namelist()}
    assert not [name for name, text in files.items() if "gout" in text or "scurvy" in text]
    assert not [name for name in files if name.endswith((".city", "residents.csv", ".json"))]
    assert "years" in files["results.csv"] and "limping" not in files["results.csv"]
    assert "prompts for doctor" not in files["report.html"]
    assert "vegan" in files["subgroups.csv"] and "[private]" in files["files/clinic.toml"]
    assert len(files["prompts.csv"].splitlines()) == len(files["quotes.csv"].splitlines()) == 1


@settings(max_examples=20)
@given(st.lists(st.integers(-1000, 1000), min_size=2, max_size=12, unique=True))
def test_intervals_are_students_for_paired_runs(differences):
    baseline = {seed: 50.0 * seed for seed in range(len(differences))}
    treated = {seed: value + differences[seed] for seed, value in baseline.items()}
    ours = intervals.paired(treated | {99: 1e6}, baseline)
    theirs = stats.ttest_rel(list(treated.values()), list(baseline.values()))
    assert (ours.low, ours.high, ours.p) == pytest.approx((*theirs.confidence_interval(), theirs.pvalue))


def test_holms_correction():
    assert intervals.holm([0.04, 0.01, 0.03]) == pytest.approx([0.06, 0.03, 0.06])
