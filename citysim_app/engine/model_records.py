"""What a world's file keeps of a model's work: calls, lessons, cached scores and prompts."""

import dataclasses
from typing import Any

from pydantic import TypeAdapter, ValidationError

from citysim_app.engine.branching import Branching
from citysim_app.errors import CitySimError
from citysim_app.history import packing
from citysim_app.history.archive import Archive
from citysim_app.history.recorder import Recorder, fact_statement
from citysim_app.minds.learning.fitting import Agreement, Lesson, agreement
from citysim_app.minds.prompts import templates
from citysim_app.minds.running.work import ModelCall
from citysim_app.world.decisions import questions
from citysim_app.world.residents import field_levels
from citysim_app.world.state.world import World

_LESSON = TypeAdapter(Lesson)


class ModelRecords(Branching):
    def __init__(self, archive: Archive, world: World, recorder: Recorder) -> None:
        super().__init__(archive, world, recorder)
        self._prompts = str(archive.database.value("SELECT value FROM facts WHERE name = 'prompts'") or "")

    def take_in(self, result: Any, teacher: str) -> CitySimError | None:
        """What the model's work has given: a call to log, a lesson to keep, or a command.

        Returns why the world refused a command. An answer may come after its deadline, say.
        """
        if self._closed or not self.archive.database.writable:
            return None
        if isinstance(result, ModelCall):
            self._recorder.model_called(dataclasses.asdict(result))
        elif isinstance(result, Lesson):
            self._recorder.taught(teacher, _LESSON.dump_json(result).decode())
        else:
            try:
                self.do(result)
            except CitySimError as refusal:
                return refusal
        return None

    def lessons(self, teacher: str | None = None) -> list[Lesson]:
        self.flush()
        try:
            lessons = [_LESSON.validate_json(body) for body in self.archive.lessons(teacher)]
        except ValidationError as error:
            raise packing.DamagedError("a lesson of instinct cannot be read") from error
        surveys = {name for name, kind in questions.kinds(self.world).items() if kind.is_a_survey}
        if surveys or any(lesson.survey_stamp for lesson in lessons):
            stamp = templates.load(self._prompts).survey_stamp
            lessons = [
                one
                for one in lessons
                if one.survey_stamp == stamp or not (one.survey_stamp or one.kind in surveys)
            ]
        return _fit_to_learn_from(self.world, lessons)

    def agreement(self) -> dict[str, Agreement]:
        """By decision kind: how often instinct's first choice has lately been the model's."""
        return agreement(self.lessons())

    def cached_answers(self, model: str) -> dict[str, str]:
        self.flush()
        return self.archive.cached_answers(model)

    @property
    def prompts(self) -> str:
        """This world's overrides of the prompt file, as TOML. They hold for all its branches."""
        return self._prompts

    def set_prompts(self, overrides: str) -> None:
        self.check_writable()
        templates.load(overrides)
        self.store([fact_statement("prompts", overrides)])
        self._prompts = overrides


def _fit_to_learn_from(world: World, lessons: list[Lesson]) -> list[Lesson]:
    """Without those that other rules, or another program, have left in the file."""
    sizes = {
        name: (len(kind.facets), max(kind.wording(world))) for name, kind in questions.kinds(world).items()
    }
    return [
        lesson
        for lesson in lessons
        if lesson.kind in sizes
        and 0 <= len(lesson.facets) - sizes[lesson.kind][0] <= field_levels.MOST_FEATURES
        and len(lesson.log_odds) == len(lesson.actions) > 0
        and 0 <= min(lesson.actions) <= max(lesson.actions) <= sizes[lesson.kind][1]
        and min(lesson.facets, default=0) >= 0
        and max(map(abs, lesson.log_odds + lesson.facets)) < 2**31
        and (lesson.instinct_agreed is None) == (lesson.average_agreed is None)
    ]
