"""A model beside real people: a survey of voters, and three classic experiments."""

import tempfile
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from citysim_app.lab import intervals
from citysim_app.lab.experiment.reporting import replication
from citysim_app.lab.export import write_csv
from citysim_app.lab.survey import findings
from citysim_app.lab.survey.findings import Findings
from citysim_app.lab.validation.scale import Scale
from citysim_app.surveys import fieldwork, people_file
from citysim_app.surveys.interviewer import Interviewer, Progress
from citysim_app.surveys.panel import Field, Panel
from citysim_app.surveys.questions import Questionnaire

HERE, PARTY, ARMS = Path(__file__).parent, "Party", ("control", "treated")


class Classic(NamedTuple):
    key: str
    title: str
    source: str
    human: float
    control: float
    treated: float
    effect: intervals.Estimate  # within respondents

    @property
    def judged(self) -> tuple[replication.Standing, str]:
        return replication.judge(self.effect, self.human)


@dataclass(frozen=True)
class Trial:
    survey: Findings
    classics: list[Classic]

    @property
    def model(self) -> str:
        return self.survey.model.name


def _table(name: str) -> dict[str, Any]:
    return tomllib.loads((HERE / name).read_text(encoding="utf-8"))


def _voter_rows() -> Iterator[tuple[str, ...]]:
    """Each column is dealt by lot within a party, so only the shares by party are the real ones."""
    dice, parties = np.random.default_rng(0), _table("voter_counts.toml")
    yield tuple(next(iter(parties.values())))
    for columns in parties.values():
        size = sum(columns[PARTY].values())
        cells = [
            [text for text, times in counts.items() for _ in range(times)] for counts in columns.values()
        ]
        yield from zip(
            *(dice.permutation(one + [""] * (size - len(one))).tolist() for one in cells), strict=True
        )


def voters() -> tuple[Panel, Questionnaire]:
    asked = Questionnaire.of_file(HERE / "voter_questions.toml")
    with tempfile.TemporaryDirectory() as folder:
        write_csv(_voter_rows(), path := Path(folder) / "voters.csv")
        return people_file.read(path, asked), asked


def classics(everyone: Panel, count: int, interviewer: Interviewer) -> Iterator[Classic]:
    """Each respondent is asked both wordings, and never sees one with the other."""
    rows = np.random.default_rng(0).permutation(len(everyone))[:count].tolist()
    fields = [
        Field(one.label, [one.values[row] for row in rows]) for one in everyone.fields if one.in_prompts
    ]
    panel, studies = Panel("", rows, fields, np.ones(count), []), _table("classics.toml")
    wordings = {f"{key} {arm}": study[arm] for key, study in studies.items() for arm in ARMS}
    work = fieldwork.conduct(panel, Questionnaire.of_table({"questions": wordings}), interviewer, count, 0)
    for key, study in studies.items():
        control, treated = (work.closed[f"{key} {arm}"].probabilities[:, 0] for arm in ARMS)
        shares, effect = (float(control.mean()), float(treated.mean())), intervals.estimate(treated - control)
        yield Classic(key, study["title"], study["source"], study["effect"], *shares, effect)


def trial(model: str, scale: Scale, progress: Progress) -> Trial:
    panel, asked = voters()
    with Interviewer(model, progress) as interviewer:
        survey = findings.gather(panel, asked, interviewer, scale.survey_sample, scale.anchors)
        return Trial(survey, list(classics(panel, scale.classic_respondents, interviewer)))
