"""Questions whose answer a profile plainly implies. A model that misses them cannot play a respondent."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from citysim_app.minds.prompts import questioning
from citysim_app.surveys import calibration
from citysim_app.surveys.interviewer import Interviewer

OPTIONS = "yes", "no"


class Probe(NamedTuple):
    yes: str  # the profile of someone who would say so
    no: str
    question: str
    negated: str


@dataclass(frozen=True)
class Probed:
    """Shares of those who give the implied answer, when answers are drawn by their probabilities."""

    model: str
    cases: int  # of each wording
    plain: float
    negated: float
    same_in_both_orders: float  # of first choices


def built_in() -> list[Probe]:
    text = Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
    return [Probe(**entry) for entry in tomllib.loads(text)["probes"]]


def run(interviewer: Interviewer, probes: Sequence[Probe] = ()) -> Probed:
    probes = probes or built_in()
    jobs = [
        questioning.score_job(interviewer.frames, profile, question, listing, OPTIONS)
        for probe in probes
        for profile in (probe.yes, probe.no)
        for question in (probe.question, probe.negated)
        for listing in questioning.listings(OPTIONS)
    ]
    scores = interviewer.score(jobs, "Checking the model")
    # [probe, person, wording, order, option]
    nats = np.array([*map(questioning.nats_of, scores)]).reshape(len(probes), 2, 2, 2, 2)
    # Each is taken alone, as if all who were asked had that profile.
    yes = calibration.softmax(nats.mean(axis=3))[..., 0]
    right = np.where(np.eye(2, dtype=bool), yes, 1 - yes).mean(axis=(0, 1))
    firsts = nats.argmax(axis=-1)
    same = float((firsts[..., 0] == firsts[..., 1]).mean())
    return Probed(interviewer.model.name, 2 * len(probes), float(right[0]), float(right[1]), same)
