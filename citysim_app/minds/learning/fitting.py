"""Fits instinct to the model's answers, and measures how well the two agree."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from citysim_app.minds.learning import priors
from citysim_app.minds.learning.corrections import bend, preferences
from citysim_app.minds.prompts.labels import Label
from citysim_app.world.commands.model import LARGEST_LOG_ODDS, FitInstinct
from citysim_app.world.core.arrays import Array
from citysim_app.world.decisions import facets, instinct, questions
from citysim_app.world.state.world import World

# How firmly a weight with no lessons behind it stands against a correction.
RIDGE = 0.4
# How much likelier all options are in one situation says nothing about the choice; a few rounds take it out.
ROUNDS = 4
FEWEST_LESSONS, LESSONS_KEPT = 6, 600
AGREEMENT_WINDOW = 100


@dataclass(frozen=True)
class Lesson:
    """One answer of the model. The verdicts were given before learning from it; None for practice."""

    kind: str
    facets: tuple[int, ...]
    actions: tuple[int, ...]
    log_odds: tuple[int, ...]  # less the story's hunch
    instinct_agreed: bool | None = None
    average_agreed: bool | None = None
    survey_stamp: str = ""  # of the frame, if its options were listed


@dataclass(frozen=True)
class Agreement:
    """Of the latest fresh answers, the share whose first choice instinct had, and the town's average."""

    answers: int
    instinct: float
    town_average: float


def agreement(lessons: Iterable[Lesson]) -> dict[str, Agreement]:
    tests = defaultdict(list)
    for lesson in lessons:
        if lesson.instinct_agreed is not None:
            tests[lesson.kind].append((lesson.instinct_agreed, lesson.average_agreed))
    latest = {kind: np.array(verdicts[-AGREEMENT_WINDOW:], float) for kind, verdicts in tests.items()}
    return {kind: Agreement(len(rows), *rows.mean(axis=0).tolist()) for kind, rows in latest.items()}


def _doubt(features: Array, log_odds: Array, penalty: Array) -> float:
    """The share of these answers whose first choice a fit to all the others would miss, plus one."""
    log_odds = log_odds - log_odds.mean(axis=1, keepdims=True)
    solver = np.linalg.solve(features.T @ features + penalty, features.T)
    leverage = np.einsum("lf,fl->l", features, solver)
    left_out = log_odds - (log_odds - features @ (solver @ log_odds)) / (1 - leverage[:, None])
    return (np.count_nonzero(left_out.argmax(axis=1) != log_odds.argmax(axis=1)) + 1) / (len(log_odds) + 1)


def _regress(features: Array, log_odds: Array, seen: Array, penalty: Array) -> Array:
    """Ridge regression for each action on the lessons that offered it."""
    offered = [features.T * rows for rows in seen.T]
    solvers = np.array([np.linalg.solve(own @ features + penalty, own) for own in offered])
    level = np.zeros(len(log_odds))
    for _ in range(ROUNDS):
        table = np.einsum("afl,la->fa", solvers, log_odds - level[:, None])
        level = ((log_odds - features @ table) * seen).sum(axis=1) / seen.sum(axis=1)
    return table


class Learner:
    """The lessons of one model, by decision kind."""

    def __init__(self, lessons: Iterable[Lesson] = ()) -> None:
        self.lessons: dict[str, list[Lesson]] = defaultdict(list)
        self._averages: dict[str, Array] = {}
        self._unfitted: dict[str, int] = defaultdict(int)
        self._doubts: dict[str, float] = {}
        self.corrections: list[Label] = []
        for lesson in lessons:
            self.learn(lesson)

    def learn(self, lesson: Lesson) -> None:
        self.lessons[lesson.kind] = [*self.lessons[lesson.kind][1 - LESSONS_KEPT :], lesson]
        self._unfitted[lesson.kind] += 1

    def refit_due(self, world: World, kind: str) -> bool:
        """Often at first, when each lesson changes much."""
        count, fitted = len(self.lessons[kind]), questions.has_instinct(world, kind)
        return count >= FEWEST_LESSONS and (not fitted or self._unfitted[kind] >= min(count // 4, 20))

    def _tables(self, world: World, name: str) -> tuple[Array, Array, Array]:
        """A row for each lesson: its features, its log-odds, and which actions it offered."""
        kind = questions.kinds(world)[name]
        first = instinct.first_features(world, facets.with_fields(world, kind.facets))
        active = [instinct.active_features(first, len(kind.facets), one.facets) for one in self.lessons[name]]
        # Another branch may have had kinds of event that this one lacks.
        lessons = [pair for pair in zip(self.lessons[name], active, strict=True) if pair[1] is not None]
        features = np.zeros((len(lessons), first[-1]))
        log_odds, seen = np.zeros((2, len(lessons), max(kind.wording(world)) + 1))
        for row, (lesson, on) in enumerate(lessons):
            features[row, on] = 1
            log_odds[row, list(lesson.actions)], seen[row, list(lesson.actions)] = lesson.log_odds, 1
        return features, log_odds, seen

    def doubt(self, world: World, name: str) -> float:
        """How often instinct would miss the model's first choice, going by answers on all the options."""
        if name not in self._doubts:
            features, log_odds, seen = self._tables(world, name)
            actions = list(questions.kinds(world)[name].wording(world))
            whole = seen[:, actions].all(axis=1)
            penalty = priors.penalty(world, questions.kinds(world)[name].facets)
            self._doubts[name] = _doubt(features[whole], log_odds[whole][:, actions], penalty)
        return self._doubts[name]

    def fit(self, world: World, name: str) -> FitInstinct:
        features, log_odds, seen = self._tables(world, name)
        self._doubts.pop(name, None)
        penalty, self._unfitted[name] = priors.penalty(world, questions.kinds(world)[name].facets), 0
        self._averages[name] = _regress(features[:, :1], log_odds, seen, penalty[:1, :1])[0]
        table = _regress(features, log_odds, seen, penalty)
        evidence = features.T @ features + RIDGE * np.eye(len(table))
        bend(table, evidence, preferences(world, name, self.corrections))
        table = np.rint(table).clip(-LARGEST_LOG_ODDS, LARGEST_LOG_ODDS).astype(int)
        return FitInstinct(kind=name, log_odds=table.tolist())

    def examine(
        self, world: World, question: questions.Question, log_odds: Array
    ) -> tuple[bool | None, bool | None]:
        """Whether instinct, and the town's average, would have had the model's first choice."""
        policy = instinct.policy(world, questions.known_kind_id(world, question.kind))
        if not len(policy) or question.kind not in self._averages:
            return None, None
        actions, own = np.array(question.actions), questions.kinds(world)[question.kind].facets
        first = instinct.first_features(world, facets.with_fields(world, own))
        if (on := instinct.active_features(first, len(own), question.facets)) is None:
            return None, None
        guess = instinct.evaluate(policy, on[None, 1:], actions[None])[0] + question.hunch * (actions == 0)
        average = self._averages[question.kind][actions]
        return bool(guess.argmax() == log_odds.argmax()), bool(average.argmax() == log_odds.argmax())
