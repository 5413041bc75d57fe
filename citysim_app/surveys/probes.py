"""Questions whose answer a profile plainly implies. A model that misses them cannot play a respondent."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from citysim_app.minds.prompts import questioning
from citysim_app.minds.tasks import deliberation
from citysim_app.surveys import calibration
from citysim_app.surveys.interviewer import Interviewer
from citysim_app.world.decisions import instinct

OPTIONS = "yes", "no"
STAGE = "Checking the model"


class Probe(NamedTuple):
    yes: str  # the profile of someone who would say so
    no: str
    question: str
    negated: str


class Dilemma(NamedTuple):
    situation: str
    options: tuple[str, str]
    plain: tuple[str, str]  # profiles that imply the first option, and the second
    negated: tuple[str, str]


@dataclass(frozen=True)
class Probed:
    """Shares of those who give the implied answer, when answers are drawn by their probabilities."""

    model: str
    cases: int  # of each wording
    plain: float
    negated: float
    same_in_both_orders: float | None = None  # of first choices. A decision's options are never listed.


def built_in(part: str) -> list[dict[str, Any]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))[part]


def of_questions(interviewer: Interviewer, probes: Sequence[Probe] = ()) -> Probed:
    probes = probes or [Probe(**entry) for entry in built_in("questions")]
    jobs = [
        questioning.score_job(interviewer.frames, profile, question, listing, OPTIONS)
        for probe in probes
        for profile in (probe.yes, probe.no)
        for question in (probe.question, probe.negated)
        for listing in questioning.listings(OPTIONS)
    ]
    # [probe, person, wording, order, option]
    nats = np.array([*map(questioning.nats_of, interviewer.score(jobs, STAGE))]).reshape(-1, 2, 2, 2, 2)
    # Each is taken alone, as if all who were asked had that profile.
    yes = calibration.softmax(nats.mean(axis=3))[..., 0]
    right = np.where(np.eye(2, dtype=bool), yes, 1 - yes).mean(axis=(0, 1))
    firsts = nats.argmax(axis=-1)
    same = float((firsts[..., 0] == firsts[..., 1]).mean())
    return Probed(interviewer.model.name, 2 * len(probes), float(right[0]), float(right[1]), same)


def of_decisions(interviewer: Interviewer) -> Probed:
    """As residents weigh them."""
    dilemmas, frames = [Dilemma(**entry) for entry in built_in("decisions")], interviewer.frames
    jobs = [
        deliberation.score_job(frames, f"{profile} {one.situation}", "she", one.options)
        for one in dilemmas
        for profile in (*one.plain, *one.negated)
    ]
    log_odds = np.array([deliberation.log_odds_of(frames, one) for one in interviewer.score(jobs, STAGE)])
    weights = instinct.weights(log_odds, np.ones(log_odds.shape, bool))
    # [dilemma, wording, person, option]
    shares = (weights / weights.sum(axis=1, keepdims=True)).reshape(-1, 2, 2, 2)
    right = shares.diagonal(axis1=2, axis2=3).mean(axis=(0, 2))
    return Probed(interviewer.model.name, 2 * len(dilemmas), float(right[0]), float(right[1]))
