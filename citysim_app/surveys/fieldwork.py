"""Asks a panel every question. The model answers for a sample, and instinct for the rest."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from citysim_app.llm import ScoreJob
from citysim_app.minds.checks import word_checks
from citysim_app.minds.prompts import questioning
from citysim_app.minds.running import writing
from citysim_app.surveys import calibration, features, instinct
from citysim_app.surveys.interviewer import Interviewer
from citysim_app.surveys.panel import Panel
from citysim_app.surveys.questions import Questionnaire
from citysim_app.world.core.arrays import Array

# Beyond one for each unknown of the fit, so that it can be checked.
SPARE_PROFILES = 12
# Where the sample would be most of them, all are asked.
NEARLY_ALL = 1.25
NEGATED_FOR = 8
FORMS = "as listed", "reversed", "negated", "negated and reversed"


class Call(NamedTuple):
    row: int
    question: str
    form: str
    prefix: str
    prompt: str
    answer: str  # each option with its log-probability, or the words


@dataclass(frozen=True)
class Answers:
    """To a closed question. Log-odds are centred on zero."""

    nats: Array  # [row, option]
    by_order: Array  # [order, asked, option]
    left_out: Array | None  # [asked, option]: instinct's, when fitted without them
    negated: Array  # [the first few asked, option]

    @cached_property
    def probabilities(self) -> Array:
        return calibration.probabilities(self.nats)


@dataclass
class Fieldwork:
    panel: Panel
    asked: Array  # rows, each with a profile of its own
    unread: list[str]  # fields that instinct had no room for
    closed: dict[str, Answers] = field(default_factory=dict)
    open: dict[str, dict[int, str]] = field(default_factory=dict)  # by row; empty if nothing would do
    calls: list[Call] = field(default_factory=list)

    @cached_property
    def by_the_model(self) -> Array:
        """Whether a row has the model's own answers."""
        return np.isin(self.panel.first_alike, self.asked)


def _sample(panel: Panel, size: int | None, least: int, seed: int) -> tuple[Array, Array, list[str]]:
    """The rows to ask, everyone's features, and the fields left out of those."""
    distinct = np.unique(panel.first_alike)
    if size is None:
        told = [one for one in panel.fields if one.in_prompts]
        size = max(least, features.unknowns(told) + SPARE_PROFILES)
        if size * NEARLY_ALL >= len(distinct) or features.fitting(told, size)[1]:
            size = len(distinct)
    if size >= len(distinct) or panel.recalled:
        return distinct, np.zeros((len(panel), 0)), []
    read, unread = features.fitting(panel.fields, size - 1)
    known = features.of(read, len(panel))
    return instinct.worth_asking(known, distinct, size, seed), known, [one.label for one in unread]


def _closed_jobs(
    work: Fieldwork, asked: Questionnaire, interviewer: Interviewer
) -> Iterator[tuple[tuple[int, str, str], ScoreJob]]:
    """A person at a time, since their profile is read only once."""
    negated_for = set(work.asked[:NEGATED_FOR].tolist())
    for row in sorted(work.asked.tolist(), key=work.panel.profile):
        for name, question in asked.closed.items():
            profile = work.panel.profile(row, name)
            texts = [question.text, *[question.negated] * (row in negated_for)]
            forms = [(text, listing) for text in texts if text for listing in question.listings]
            for form, (text, listing) in zip(FORMS, forms, strict=False):
                given = profile, text, listing, question.answers, asked.spec.setting
                yield (row, name, form), questioning.score_job(interviewer.frames, *given)


def _ask_closed(work: Fieldwork, known: Array, asked: Questionnaire, interviewer: Interviewer) -> None:
    jobs, nats = dict(_closed_jobs(work, asked, interviewer)), {}
    for (key, job), scores in zip(
        jobs.items(), interviewer.score([*jobs.values()], "The questions"), strict=True
    ):
        nats[key] = questioning.nats_of(scores)
        scored = zip(asked.closed[key[1]].answers, scores.with_situation, strict=True)
        work.calls.append(Call(*key, job.prefix, job.prompt, " | ".join(f"{a}: {s:.3f}" for a, s in scored)))
    rows = work.asked.tolist()
    for name, question in asked.closed.items():
        by_order = np.array(
            [[nats[row, name, form] for row in rows] for form in FORMS[: len(question.listings)]]
        )
        negated = [
            np.mean([nats[row, name, form] for form in FORMS[2:]], axis=0)
            for row in rows[:NEGATED_FOR]
            if question.negated
        ]
        own = by_order.mean(axis=0)
        fitted = None if work.by_the_model.all() else instinct.fit(known, work.asked, own)
        everyone = fitted.nats if fitted else np.zeros((len(work.panel), own.shape[1]))
        everyone[work.asked] = own
        work.closed[name] = Answers(
            everyone[work.panel.first_alike], by_order, fitted.left_out if fitted else None, np.array(negated)
        )


def _ask_open(
    work: Fieldwork, rows: list[int], asked: Questionnaire, interviewer: Interviewer, seed: int
) -> None:
    jobs = {}
    for row in rows:
        for name, question in asked.questions.items():
            if question.kind == "open":
                luck = int(
                    hashlib.sha256(f"{seed} {work.panel.ids[row]} {name}".encode()).hexdigest()[:8], 16
                )
                profile = work.panel.profile(row, name)
                jobs[row, name] = questioning.write_job(
                    interviewer.frames, profile, question.text, luck, asked.spec.setting
                )
    bounds = word_checks.Bounds()
    for _ in range(writing.ATTEMPTS):
        written = interviewer.write([*jobs.values()], "Open answers")
        for ((row, name), job), words in zip(list(jobs.items()), written, strict=True):
            text = word_checks.tidy(words.text, words.finished)
            text *= not word_checks.is_indecent(text, job.prompt, bounds) and text not in job.prefix
            work.open.setdefault(name, {})[row] = text
            work.calls.append(Call(row, name, "open", job.prefix, job.prompt, text))
            jobs[row, name] = writing.again(job)
            if text:
                del jobs[row, name]


def conduct(
    panel: Panel, asked: Questionnaire, interviewer: Interviewer, sample: int | None, seed: int
) -> Fieldwork:
    """`sample` is how many the model answers for. With None, it is as many as a fit to the rest needs."""
    rows, known, unread = _sample(panel, sample, interviewer.usual_sample, seed)
    work = Fieldwork(panel, rows, unread)
    if asked.closed:
        _ask_closed(work, known, asked, interviewer)
    # Nothing can stand in for words, so they come from a fair sample.
    lots = np.random.default_rng(seed).permutation(len(panel))
    count = len(panel) if panel.recalled else sample or interviewer.usual_sample
    _ask_open(work, sorted(lots[:count].tolist()), asked, interviewer, seed)
    return work
