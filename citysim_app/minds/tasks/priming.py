"""Gives a town the lessons that its model has taught before, in place of practice."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from citysim_app.errors import CitySimError
from citysim_app.minds.learning import primer
from citysim_app.minds.learning.fitting import FEWEST_LESSONS, LESSONS_KEPT, Learner, Lesson
from citysim_app.minds.learning.primer import Chapter
from citysim_app.minds.learning.syllabus import COMMONEST_KINDS
from citysim_app.minds.running import scope
from citysim_app.minds.running.context import Context
from citysim_app.minds.running.work import Runner, Work
from citysim_app.minds.tasks import deliberation
from citysim_app.world.decisions import facets, questions


def stamp(context: Context, model: str, name: str, lessons: Sequence[Lesson]) -> str:
    """Another model or adapter, prompt, option, facet or custom field gives another."""
    world, frames, kind = context.world, context.frames, questions.KINDS[name]
    words = [facet.words(world) for facet in facets.with_fields(world, kind.facets)]
    asked = [model, frames.decision.neutral_weight, words, sorted(kind.wording(world).items())]
    for lesson in lessons:
        job = deliberation.situation_job(world, frames, name, lesson.facets, lesson.actions, {})
        asked.append((job.prefix, job.prompt, job.options, job.neutral_prompt))
    return hashlib.sha256(repr(asked).encode()).hexdigest()[:16]


def chapter_of(context: Context, model: str, name: str, lessons: Sequence[Lesson]) -> Chapter:
    answers = [(lesson.facets, lesson.actions, lesson.log_odds) for lesson in lessons]
    return Chapter(stamp=stamp(context, model, name, lessons), answers=answers)


def still_true(context: Context, model: str, name: str, chapter: Chapter | None) -> list[Lesson]:
    lessons = chapter.lessons(name) if chapter else []
    try:
        return lessons if chapter and chapter.stamp == stamp(context, model, name, lessons) else []
    except LookupError:
        # They speak of an option or a word that this town lacks.
        return []


class Priming:
    """Only a window has a primer of the user's own. A headless run must not depend on earlier ones."""

    def __init__(self, runner: Runner, context: Context, learner: Learner, keeps_its_own: bool) -> None:
        self._runner, self._context, self._learner = runner, context, learner
        self._keeps_its_own = keeps_its_own
        self._seen_to: set[str] = set()
        self._practised: dict[str, list[Lesson]] = {}

    @property
    def _own_file(self) -> Path | None:
        teacher = f"{self._runner.identity} {self._context.frames.decision_stamp}"
        return primer.users_file(teacher) if self._keeps_its_own else None

    @cached_property
    def _primers(self) -> list[primer.Primer]:
        return [primer.read(primer.shipped_file(self._runner.identity)), primer.read(self._own_file)]

    def _taught_before(self, name: str) -> list[Lesson]:
        if name not in self._practised:
            model, chapters = self._runner.identity, (each.get(name) for each in self._primers)
            found = (still_true(self._context, model, name, chapter) for chapter in chapters)
            self._practised[name] = max(found, key=len)
        return self._practised[name]

    def due(self) -> list[str]:
        """The kinds that have yet to be primed, the commonest first."""
        names = [name for name in scope.kinds(self._context.world) if name not in self._seen_to]
        return sorted(names, key=lambda name: name not in COMMONEST_KINDS)

    def prime(self, name: str) -> Work[None]:
        self._seen_to.add(name)
        world, known, new = self._context.world, self._learner.lessons[name], []
        if any(len(each[name].answers) > len(known) for each in self._primers if name in each):
            has = set(known)
            new = [lesson for lesson in self._taught_before(name) if lesson not in has]
        for lesson in new:
            self._learner.learn(lesson)
            yield lesson
        # A rewind can take a policy away, and leaves its lessons.
        if len(known) + len(new) >= FEWEST_LESSONS and (new or not questions.has_instinct(world, name)):
            yield self._learner.fit(world, name)

    def practise(self, name: str, number: int) -> Work[None]:
        """Answers that this town's custom fields or corrections have swayed are not kept for the next."""
        lesson = yield from deliberation.practise(self._context, self._learner, name, number)
        is_swayed = self._learner.corrections or len(lesson.facets) > len(questions.KINDS[name].facets)
        if (path := self._own_file) and not is_swayed and lesson not in (kept := self._taught_before(name)):
            kept.append(lesson)
            if len(kept) % FEWEST_LESSONS == 0 and len(kept) <= LESSONS_KEPT:
                chapter = chapter_of(self._context, self._runner.identity, name, kept)
                with suppress(CitySimError):
                    primer.write(path, primer.read(path) | {name: chapter})
