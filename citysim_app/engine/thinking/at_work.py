"""The models at work for one city: handing out work, and taking its answers in as commands."""

import time
from abc import abstractmethod
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from citysim_app.engine.city import City
from citysim_app.engine.thinking.models import Models
from citysim_app.errors import CitySimError
from citysim_app.llm import ModelSpec, ModelState, is_stored
from citysim_app.minds.learning.fitting import Learner
from citysim_app.minds.mind import CLICK, NEWS, OF_STORIES, Mind
from citysim_app.minds.prompts import templates
from citysim_app.minds.prompts.examples import Examples
from citysim_app.minds.prompts.labels import READING
from citysim_app.minds.running.context import PLAIN, RICH, Context, Richness
from citysim_app.minds.running.recall import Meanings
from citysim_app.minds.running.work import Runner, Task, Work


class AtWork(Models):
    _mind: Mind | None = None
    _prompts = _taught_by = ""
    _is_warming_up = False
    _budgeted_tick: int | None = None
    _labels_seen: int | None = None

    @cached_property
    def _meanings(self) -> Meanings:
        return Meanings()

    def _richness(self, spec: ModelSpec | None) -> Richness:
        wanted = self._settings.richness
        return RICH if wanted == "rich" or (wanted == "auto" and spec and not spec.is_small) else PLAIN

    def working_for(self, purpose: str) -> list[int]:
        """The residents whose decision, thought, talk, reflection or interview is in hand."""
        return self._mind.working_for(purpose) if self._mind else []

    @property
    def idle(self) -> bool:
        """No answer is still to come. Work in hand goes on, and is taken in, while the clock is paused."""
        return self._mind is None or self._mind.runner.idle

    @property
    def appraising(self) -> bool:
        return self._mind is not None and any(task.purpose in OF_STORIES for task in self._mind.runner.tasks)

    def watch(self, selected: int | None, in_view: Iterable[int]) -> None:
        """These residents go first."""
        if self._mind:
            self._mind.watch(selected, in_view)

    def _teacher(self, prompts: templates.Frames) -> str:
        return f"{self._taught_by} {prompts.decision_stamp}"

    def follow_adapter(self, city: City) -> None:
        """Load the model again if the world's adapter has changed. All work for a city begins with this."""
        if self.spec and self.service and self.fitting.follow(city.adapters, self.ready):
            if self._mind:
                self._mind.runner.drop()
            self._load_again()
            self._mind = None

    def _mind_of(self, city: City) -> Mind:
        """Work for a world that has since been rewound or closed is dropped."""
        self.follow_adapter(city)
        author = self._fitted(self._identity())
        if self._mind is None or self._mind.context.world is not city.world or self._prompts != city.prompts:
            if self._mind:
                self._mind.runner.drop()
            context = Context(city.world, templates.load(city.prompts), PLAIN, self._meanings)
            context.deciding = self._richness(self.spec)
            runner = Runner(self.service, self._embedder_if_ready, name := self._fitted(self.name))
            runner.cache, runner.tally = city.cached_answers(name), self._watch.tally
            runner.encoder, runner.checker = self._encoder, self._checker_if_ready
            runner.is_patient = not self._beside_a_window
            self._mind, self._prompts = self._new_mind(city, runner, context, author), city.prompts
        elif author not in ("", self._taught_by):
            # Only a model that is ready can be told apart, and the next to be ready may be another.
            if self._taught_by:
                self._mind.runner.drop()
            self._mind = self._new_mind(city, self._mind.runner, self._mind.context, author)
        writer = self._writer
        writes = writer.spec if writer else self.spec
        self._mind.runner.identity, self._mind.runner.voice = author, writer.at_work if writer else None
        self._mind.context.richness = self._richness(writes)
        self._mind.context.settles_readings = writes is not None and not writes.is_small
        if self._labels_seen != city.answers.revision:
            self._labels_seen, corrections = city.answers.revision, city.answers.corrections
            self._mind.learner.corrections, self._mind.runner.examples = corrections, Examples(corrections)
            self._mind.context.corrected_readings = [each for each in corrections if each.purpose == READING]
        return self._mind

    def _new_mind(self, city: City, runner: Runner, context: Context, author: str) -> Mind:
        self._taught_by, self._budgeted_tick, self._labels_seen = author, None, None
        return Mind(
            runner, context, Learner(city.lessons(self._teacher(context.frames))), self._beside_a_window
        )

    def collect(self, city: City, *, wait_seconds: float = 0) -> None:
        if wait_seconds:
            self._mind_of(city).runner.wait(wait_seconds)
        # After the wait, in which the model may have become ready and so have said whose answers these are.
        mind = self._mind_of(city)
        for result in mind.runner.collect():
            if refusal := city.take_in(result, self._teacher(mind.context.frames)):
                self._note_refusal(result, refusal)
        if not self._beside_a_window:
            self.check()
            if self.service and not self.ready:
                self.wait_for_model(wait_seconds)
            elif self.voice and self.voice.status.state is ModelState.UNAVAILABLE:
                time.sleep(wait_seconds)

    @abstractmethod
    def _note_refusal(self, command: object, refusal: CitySimError) -> None: ...

    def begin(self, city: City, work: Work[Any], purpose: str, priority: int = CLICK) -> Task:
        """Any work, by default ahead of the rest. Go on calling `collect` until the task is `done`."""
        self.refuse_if_withheld()
        return self._mind_of(city).runner.start(Task(work, purpose, priority))

    def attend_to_news(self, city: City) -> None:
        """For a paused clock: appraise new stories, and nothing else."""
        if self.ready:
            self._mind_of(city).attend_to_news()

    def warm_up(self, city: City) -> None:
        """While a window opens, a model that is stored here reads what every thought begins with."""
        if self.spec and (self.spec.path or (self.spec.repository and is_stored(self.spec))):
            self._mind_of(city).thoughts.warm_up(NEWS)
            self._is_warming_up = True

    def start_models(self) -> None:
        """Loading the voice takes a core, and so waits for the warming up."""
        tasks = self._mind.runner.tasks if self._mind and self._is_warming_up else []
        self._is_warming_up = any(task.purpose == "warming" for task in tasks)
        if not self._is_warming_up:
            super().start_models()

    def get_ready(self, city: City) -> None:
        """For a paused clock: give a thought to those who may be clicked."""
        if self.ready:
            self._mind_of(city).get_ready()

    def keep_busy(self, city: City, minutes_per_second: float) -> None:
        """For a clock that never waits: give the model whatever it can finish in time."""
        if self.ready:
            self._mind_of(city).keep_busy(minutes_per_second)

    def caught_up(self, city: City) -> bool:
        """For a clock that waits: hand out this tick's share of the budget, and say whether it is done."""
        if not self.ready:
            return self._beside_a_window or self.service is None
        mind = self._mind_of(city)
        if self._budgeted_tick != city.tick:
            self._budgeted_tick = city.tick
            mind.allow(
                {purpose: rate for purpose, rate in self._settings.budget.model_dump().items() if rate}
            )
        return not mind.spend()

    def _part_with_the_voice(self) -> None:
        if self._mind:
            # With no model to stand in, work in hand would go straight on to a host that nobody has accepted.
            if not self.service:
                self._mind.runner.drop()
            self._mind.runner.voice = None

    def close(self) -> None:
        if self._mind:
            self._mind.runner.drop()
        super().close()
