"""A model at work for a city: its answers come back as commands."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Self

from citysim_app.engine.adapters import Fitting
from citysim_app.engine.city import City
from citysim_app.engine.model_watch import ModelFailedError, ModelWatch
from citysim_app.engine.settings import Settings, load_settings
from citysim_app.errors import CitySimError
from citysim_app.llm import EMBEDDER, ModelService, ModelState, ModelStatus, identity, resolve_model
from citysim_app.minds.learning.fitting import Learner
from citysim_app.minds.mind import CLICK, Mind
from citysim_app.minds.prompts import templates
from citysim_app.minds.prompts.examples import Examples
from citysim_app.minds.running.context import PLAIN, RICH, Context
from citysim_app.minds.running.recall import Meanings
from citysim_app.minds.running.work import Runner, Task, Work
from citysim_app.minds.tasks import model_test, reporting
from citysim_app.minds.tasks.interview import Reply
from citysim_app.world.core.clock import LAST_TICK, date_text
from citysim_app.world.state.checks import check_resident, clean_text

NO_MODEL = ModelStatus(ModelState.UNAVAILABLE, "No model is chosen", None, 0)
SETTLED = (ModelState.READY, ModelState.UNAVAILABLE)
WAIT_SECONDS = 0.2
NOTHING_PLAYED = "The world is as it was. Put that right, or choose another with --model."


@dataclass(frozen=True)
class TestResult:
    cases: int
    right: int
    seconds_per_decision: float
    misses: list[model_test.Miss]


class Thinking:
    """Starts at once, fetching the model if need be. With the model `none` it does nothing.

    A model that runs elsewhere is sent nothing until it is waited for or given work. Beside a window, a
    model that fails leaves residents to habit. Otherwise waiting for it raises ModelFailedError.
    """

    def __init__(
        self,
        model: str,
        settings: Settings | None = None,
        *,
        beside_a_window: bool = False,
        service: ModelService | None = None,
    ) -> None:
        settings = settings or load_settings()
        if not beside_a_window:
            settings.check_spelling()
        self.model = model
        self.spec = spec = identity.located(named) if (named := resolve_model(model)) else None
        if spec and spec.embeds:
            raise CitySimError("That model only compares sentences. Choose another, such as small.")
        self.name = spec.name if spec else "none"
        self._settings = settings
        self._threads = settings.model_threads(beside_a_window=beside_a_window)
        self.remote_host = spec.remote_host if spec else None
        # Set while the player has yet to accept that prompts leave the machine.
        self.is_withheld = False
        self.service = service
        if spec and not service:
            waits: dict[str, Any] = {"waits": True} if self.remote_host else {}
            self.service = ModelService(spec, threads=self._threads, **waits)
        self._beside_a_window, self._watch = beside_a_window, ModelWatch()
        # `fitting.adapter` is the world's adapter while it is in use, and `fitting.note` says why one is not.
        self.fitting = Fitting(spec)
        self._embedder: ModelService | None = None
        is_rich = settings.richness == "rich" or (
            settings.richness == "auto" and spec is not None and not spec.is_small
        )
        self._richness, self._meanings = RICH if is_rich else PLAIN, Meanings()
        self._mind: Mind | None = None
        self._prompts = self._taught_by = self._reloading = ""
        self._budgeted_tick: int | None = None
        self._labels_seen: int | None = None

    @property
    def warning(self) -> str | None:
        """To be shown before any prompt is sent."""
        host = self.remote_host
        return f"Prompts, with residents' memories and your news, will be sent to {host}." if host else None

    @property
    def status(self) -> ModelStatus:
        return self.service.status if self.service else NO_MODEL

    @property
    def ready(self) -> bool:
        return self.status.state is ModelState.READY

    @property
    def trouble(self) -> str | None:
        """What has gone wrong with a model that was not given up."""
        return self._watch.trouble

    @property
    def embedder_status(self) -> ModelStatus:
        """It starts once the model is ready. Without it, recall goes by recency and importance alone."""
        if self._embedder is None and self.ready:
            self._embedder = ModelService(EMBEDDER, threads=1)
        return self._embedder.status if self._embedder else NO_MODEL

    @property
    def settled(self) -> bool:
        """Both models are ready, or known to be unavailable."""
        return self.status.state in SETTLED and self.embedder_status.state in SETTLED

    def working_for(self, purpose: str) -> list[int]:
        """The residents whose decision, thought, talk, reflection or interview is in hand."""
        return self._mind.working_for(purpose) if self._mind else []

    @property
    def idle(self) -> bool:
        """No answer is still to come. Work in hand goes on, and is taken in, while the clock is paused."""
        return self._mind is None or self._mind.runner.idle

    @property
    def appraising(self) -> bool:
        return self._mind is not None and any(task.purpose == "appraisal" for task in self._mind.runner.tasks)

    def watch(self, selected: int | None, in_view: Iterable[int]) -> None:
        """These residents go first."""
        if self._mind:
            self._mind.watch(selected, in_view)

    def _identity(self) -> str:
        """Known while the model is ready, or is only being loaded again with another adapter."""
        if (status := self.status).state in SETTLED:
            self._reloading = ""
        return status.identity or self._reloading

    def _fitted(self, model: str) -> str:
        """With an adapter it is another model, with its own cache of scores and its own lessons."""
        return f"{model}+{self.fitting.stamp}" if model and self.fitting.adapter else model

    def _teacher(self, prompts: templates.Frames) -> str:
        return f"{self._taught_by} {prompts.decision_stamp}"

    def follow_adapter(self, city: City) -> None:
        """Load the model again if the world's adapter has changed. All work for a city begins with this."""
        if self.spec and self.service and self.fitting.follow(city.adapters, self.ready):
            if self._mind:
                self._mind.runner.drop()
            self._reloading = self._identity()
            self.service.close()
            self.service = ModelService(self.spec, threads=self._threads, adapter=self.fitting.file)
            self._mind = None

    def _mind_of(self, city: City) -> Mind:
        """Work for a world that has since been rewound or closed is dropped."""
        self.follow_adapter(city)
        author = self._fitted(self._identity())
        if self._mind is None or self._mind.context.world is not city.world or self._prompts != city.prompts:
            if self._mind:
                self._mind.runner.drop()
            context = Context(city.world, templates.load(city.prompts), self._richness, self._meanings)
            runner = Runner(self.service, self._embedder_if_ready, name := self._fitted(self.name))
            runner.cache, runner.tally = city.cached_answers(name), self._watch.tally
            runner.is_patient = not self._beside_a_window
            self._mind, self._prompts = self._new_mind(city, runner, context, author), city.prompts
        elif author not in ("", self._taught_by):
            # Only a model that is ready can be told apart, and the next to be ready may be another.
            if self._taught_by:
                self._mind.runner.drop()
            self._mind = self._new_mind(city, self._mind.runner, self._mind.context, author)
        self._mind.runner.identity = author
        if self._labels_seen != city.answers.revision:
            self._labels_seen, corrections = city.answers.revision, city.answers.corrections
            self._mind.learner.corrections, self._mind.runner.examples = corrections, Examples(corrections)
        return self._mind

    def _new_mind(self, city: City, runner: Runner, context: Context, author: str) -> Mind:
        self._taught_by, self._budgeted_tick, self._labels_seen = author, None, None
        return Mind(runner, context, Learner(city.lessons(self._teacher(context.frames))))

    def _embedder_if_ready(self) -> ModelService | None:
        return (
            self._embedder if self.embedder_status.state in (ModelState.READY, ModelState.LOADING) else None
        )

    def collect(self, city: City, *, wait_seconds: float = 0) -> None:
        if wait_seconds:
            self._mind_of(city).runner.wait(wait_seconds)
        # After the wait, in which the model may have become ready and so have said whose answers these are.
        mind = self._mind_of(city)
        for result in mind.runner.collect():
            city.take_in(result, self._teacher(mind.context.frames))
        if not self._beside_a_window:
            self.check()
            if self.service and not self.ready:
                self.wait_for_model(wait_seconds)

    def check(self) -> None:
        """Raises ModelFailedError if the model has never worked, or has stopped for good."""
        if self.service:
            self._watch.check(self.status, is_idle=self.idle)

    def _refuse_if_withheld(self) -> None:
        if self.is_withheld:
            raise CitySimError(f"{self.warning} Close this and press Space first.")

    def think_now(self, city: City, resident: int) -> None:
        """A fresh thought for one resident, ahead of all other work."""
        if self.ready:
            self._mind_of(city).think_now(resident)

    def begin_interview(self, city: City, resident: int, question: str) -> Task:
        """Does not wait. Go on calling `collect`; once the task is `done`, its `value` is the Reply."""
        self._refuse_if_withheld()
        check_resident(city.world, resident)
        return self._mind_of(city).interview(resident, clean_text(question))

    def begin(self, city: City, work: Work[Any], purpose: str, priority: int = CLICK) -> Task:
        """Any work, by default ahead of the rest. Go on calling `collect` until the task is `done`."""
        self._refuse_if_withheld()
        return self._mind_of(city).runner.start(Task(work, purpose, priority))

    def reporting(self, city: City, day: int) -> Work[None]:
        """The work of writing that day's paper, for `begin`."""
        return reporting.write_paper(self._mind_of(city).context, day, self.name)

    def interview(self, city: City, resident: int, question: str) -> Reply:
        self.wait_until_settled()
        if not self._beside_a_window:
            self.check()
        task = self.begin_interview(city, resident, question)
        while not task.done:
            self.collect(city, wait_seconds=WAIT_SECONDS)
        return task.value

    def attend_to_news(self, city: City) -> None:
        """For a paused clock: appraise new stories, and nothing else."""
        if self.ready:
            self._mind_of(city).attend_to_news()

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

    def wait_for_model(self, seconds: float) -> None:
        if self.status.state is ModelState.UNAVAILABLE:
            time.sleep(seconds)
        elif service := self._embedder or self.service:
            (self.service if self.service and not self.ready else service).wait_until_settled(seconds)

    def wait_until_settled(self, on_status: Callable[[ModelStatus], None] = lambda status: None) -> None:
        while not self.settled:
            on_status(self.embedder_status if self.ready else self.status)
            self.wait_for_model(WAIT_SECONDS)
        self._watch.note(self.status)

    def is_at_hand(self) -> bool:
        """Whether a clock that waits may go on. If not, a moment has been waited. Raises as `check`."""
        self.check()
        if not (at_hand := self.service is None or (self.ready and self.settled)):
            self.wait_for_model(WAIT_SECONDS)
        return at_hand

    def test(self, cases: list[model_test.Case]) -> TestResult:
        """Wall time, after one untimed call, as for the plain chat that it is compared with."""
        if self.service:
            self.service.wait_until_settled()
        if not self.ready:
            raise CitySimError(
                f"The model cannot be tested: {self.status.message}. Choose another with --model."
            )
        runner, prompts = Runner(self.service, lambda: None, self.name), templates.load()
        runner.start(Task(model_test.warm_up(prompts), "test", 0))
        while runner.tasks:
            runner.collect(WAIT_SECONDS)
        tasks, began = [], time.perf_counter()
        for case in cases:
            # One batch of scorings running and one waiting.
            while len(runner.tasks) >= 6:
                runner.collect(WAIT_SECONDS)
            tasks.append(runner.start(Task(model_test.try_case(prompts, case), "test", 0)))
        while runner.tasks:
            runner.collect(WAIT_SECONDS)
        if failure := next((task.error for task in tasks if task.error), None):
            raise failure
        misses = [task.value for task in tasks if task.value]
        return TestResult(
            len(cases), len(cases) - len(misses), (time.perf_counter() - began) / len(cases), misses
        )

    def close(self) -> None:
        if self._mind:
            self._mind.runner.drop()
        for service in (self.service, self._embedder):
            if service:
                service.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def run(
    city: City,
    minutes: int,
    thinking: Thinking | None = None,
    should_go_on: Callable[[], bool] = lambda: True,
    step: Callable[[], None] | None = None,
) -> None:
    """Run headless, waiting for the model's budget, so that results do not depend on the machine's speed.

    No minute is played without the model. If it fails, the world is saved and ModelFailedError is raised.
    """
    if not 0 <= minutes <= LAST_TICK - city.tick:
        raise CitySimError(f"Cannot run for {minutes} minutes. Choose 0 to {LAST_TICK - city.tick}.")
    first, end = city.tick, city.tick + minutes
    try:
        while city.tick < end and should_go_on():
            if thinking and not thinking.is_at_hand():
                continue
            if thinking and not thinking.caught_up(city):
                thinking.collect(city, wait_seconds=WAIT_SECONDS)
            else:
                (step or city.step)()
    except ModelFailedError as error:
        if city.tick == first:
            raise ModelFailedError(error.cause, NOTHING_PLAYED) from None
        city.save()
        kept = f"The {city.tick - first} minutes played with it are saved, up to {date_text(city.tick)}."
        raise ModelFailedError(error.cause, f"{kept} Put that right and run again to go on.") from None
    city.save()
