"""Instinct against the model on situations that it has not learned from, and a town with shuffled answers."""

import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from benchmarks.common.figures import Figure
from citysim_app.engine.city import City
from citysim_app.engine.thinking import Thinking, run
from citysim_app.lab.measures import activity_spans
from citysim_app.minds.learning.fitting import Learner, Lesson
from citysim_app.minds.prompts import templates
from citysim_app.minds.running.context import PLAIN, Context
from citysim_app.minds.running.work import Runner, Task
from citysim_app.minds.tasks import deliberation
from citysim_app.world.core import clock
from citysim_app.world.core.arrays import Array
from citysim_app.world.decisions import questions

SITUATIONS = 160  # of each kind, which measures an agreement of 80% to about 3 points
LATER_NEWS = ("The bakery is giving away free bread.", "Rats have been seen in the gym.")


def _fresh_lessons(city: City, thinking: Thinking, learner: Learner) -> dict[str, list[Lesson]]:
    """Real questions of the following days go to the model, and its answers go nowhere."""
    context, dice = Context(city.world, templates.load(), PLAIN), random.Random(1)
    runner = Runner(thinking.service, lambda: None, thinking.name)
    runner.cache = city.cached_answers(thinking.name)
    lessons: dict[str, list[Lesson]] = defaultdict(list)
    for minute in range(4 * clock.DAY):
        if minute in (120, 300):
            city.tell_news(LATER_NEWS[minute > 120], to=range(0, 100, 10))
        if minute in (500, 600, 1900):
            city.start_event({500: "fire", 600: "festival", 1900: "storm"}[minute])
        while not (city.world.stories.appraised.all() and thinking.idle):
            thinking.attend_to_news(city)
            thinking.collect(city, wait_seconds=0.2)
        first_new = city.world.totals.questions_raised[0]
        city.step()
        for row in questions.awaiting_answer(city.world).tolist():
            if city.world.questions.id[row] < first_new:
                continue
            question = questions.read(city.world, row)
            # The common kinds are thinned, so that their sample covers whole days.
            odds = {"next_activity": 0.04, "plan": 0.3, "retell": 0.15, "reaction": 0.4, "believe": 0.3}.get(
                question.kind, 1
            )
            if len(lessons[question.kind]) < SITUATIONS and dice.random() < odds:
                task = runner.start(
                    Task(deliberation.deliberate(context, _Frozen(learner), question), "trial", 0)
                )
                while not (task.done and runner.idle):
                    lessons[question.kind] += [
                        result for result in runner.collect(0.2) if isinstance(result, Lesson)
                    ]
    # Rare kinds are made up to the same number with situations drawn at random, other than those of practice.
    for name, kind in questions.KINDS.items():
        for number in range(10_000, 10_000 + SITUATIONS - len(lessons[name])):
            values = deliberation.imagined(city.world, name, number)
            actions = (
                kind.options_of(city.world, values) if kind.options_of else tuple(kind.wording(city.world))
            )
            question = questions.Question(0, name, 0, 0, values, "", 0, actions)
            assert thinking.service is not None
            job = deliberation.situation_job(city.world, context.frames, name, values, actions, {})
            log_odds = deliberation.log_odds_of(context.frames, thinking.service.submit(job, 0).result())
            lessons[name].append(
                Lesson(name, values, actions, (), *learner.examine(city.world, question, log_odds))
            )
    return lessons


class _Frozen(Learner):
    """Examines, and learns nothing."""

    def __init__(self, learner: Learner) -> None:
        vars(self).update(vars(learner))

    def learn(self, lesson: Lesson) -> None:
        pass

    def refit_due(self, world: object, kind: str) -> bool:
        return False


def _free_time(city: City, learner: Learner) -> Array:
    """The share of the next two days' free choices that goes to each pastime."""
    city.rewind(clock.DAY)
    for kind in questions.KINDS:
        city.do(learner.fit(city.world, kind))
    run(city, 2 * clock.DAY)
    spans = activity_spans(city)
    later = (spans["start"] >= clock.DAY) & np.isin(
        spans["pastime"], city.world.rules.pastime_columns.offered
    )
    counts = np.bincount(spans["pastime"][later], minlength=len(city.world.rules.pastimes))
    return counts / counts.sum()


def measure(city: City, thinking: Thinking) -> Iterator[Figure]:
    learned = city.lessons()
    learner = Learner(learned)
    for kind in questions.KINDS:
        city.do(learner.fit(city.world, kind))
    for kind, lessons in sorted(_fresh_lessons(city, thinking, learner).items()):
        label = f"{kind}, {len(lessons)} fresh situations"
        yield Figure(
            f"{label}: instinct agrees",
            100 * np.mean([bool(x.instinct_agreed) for x in lessons]).item(),
            "%",
            least=80,
        )
        yield Figure(
            f"{label}: town average agrees",
            100 * np.mean([bool(x.average_agreed) for x in lessons]).item(),
            "%",
        )

    dice = random.Random(1)
    shuffled = Learner(
        replace(lesson, log_odds=tuple(dice.sample(lesson.log_odds, len(lesson.log_odds))))
        for lesson in learned
    )
    resampled = Learner(dice.choices(learned, k=len(learned)))
    usual = _free_time(city, learner)
    for name, other in (("shuffled", shuffled), ("resampled, as a control", resampled)):
        yield Figure(
            f"Free choices that go elsewhere with answers {name}",
            50 * np.abs(_free_time(city, other) - usual).sum(),
            "%",
        )
