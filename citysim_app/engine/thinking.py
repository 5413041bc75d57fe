"""A model at work for a city: its answers come back as commands."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, Self, get_args

from citysim_app.engine import readers
from citysim_app.engine.adapters import Fitting
from citysim_app.engine.city import City
from citysim_app.engine.model_watch import ModelFailedError, ModelWatch
from citysim_app.engine.readers import Voice
from citysim_app.engine.settings import Settings, load_settings
from citysim_app.errors import CitySimError
from citysim_app.llm import (
    EMBEDDER,
    ENCODER,
    ModelService,
    ModelSpec,
    ModelState,
    ModelStatus,
    WriteJob,
    is_stored,
)
from citysim_app.llm.turns import Turns
from citysim_app.minds.conversation import answering
from citysim_app.minds.conversation.answering import Reply
from citysim_app.minds.learning.fitting import Learner
from citysim_app.minds.mind import CLICK, NEWS, OF_STORIES, Mind
from citysim_app.minds.prompts import templates
from citysim_app.minds.prompts.examples import Examples
from citysim_app.minds.prompts.labels import READING
from citysim_app.minds.reading import goals, reader
from citysim_app.minds.running.context import PLAIN, RICH, Context, Richness
from citysim_app.minds.running.recall import Meanings
from citysim_app.minds.running.work import Runner, Task, Warm, Work
from citysim_app.minds.tasks import model_test, reporting
from citysim_app.minds.tasks.talk import late_talk
from citysim_app.world.core.clock import LAST_TICK, date_text
from citysim_app.world.rules.effect import Effect, Verb
from citysim_app.world.rules.rulebook import TALKING_AGE
from citysim_app.world.state.checks import check_present, check_resident, clean_text
from citysim_app.world.views.lives import orders, visits

NO_MODEL = ModelStatus(ModelState.UNAVAILABLE, "No model is chosen", None, 0)
SETTLED = (ModelState.READY, ModelState.UNAVAILABLE)
WAIT_SECONDS = 0.2
ENCODER_FIX = (
    "Put that right, and get it with `citysim model fetch encoder`. Or name the effects with --effect."
)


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

    `voice` is a second model, or "auto", which writes all words and reads typed sentences. Without one, the
    first does everything. Beside a window it also does so while the voice is being fetched or has failed.
    """

    def __init__(
        self,
        model: str,
        settings: Settings | None = None,
        *,
        voice: str | None = None,
        beside_a_window: bool = False,
        service: ModelService | None = None,
    ) -> None:
        settings = settings or load_settings()
        if not beside_a_window:
            settings.check_spelling()
        self.model = model
        self.spec = spec = readers.language_model(model)
        voiced = readers.voice_beside(spec, voice)
        self.name = spec.name if spec else "none"
        self._settings = settings
        self._threads = settings.model_threads(beside_a_window=beside_a_window)
        self._turns = Turns()
        # As it was named, and the model that this comes to.
        self.chosen_voice, self.voice = voice, self._voice_of(voiced)
        self._encoder = readers.OnDemand(ENCODER, lambda spec: ModelService(spec, threads=1))
        # The first sentence that is typed into a window should not wait for a download.
        self._fetches_encoder = beside_a_window and not is_stored(ENCODER)
        self._reading: Task | None = None
        # Set while the player has yet to accept that prompts leave the machine.
        self.is_withheld = False
        self.service = service
        if spec and not service:
            self.service = self._start(spec, waits=bool(spec.remote_host))
        self._beside_a_window, self._watch = beside_a_window, ModelWatch()
        # `fitting.adapter` is the world's adapter while it is in use, and `fitting.note` says why one is not.
        self.fitting = Fitting(spec)
        self._embedder: ModelService | None = None
        self._meanings = Meanings()
        self._mind: Mind | None = None
        self._prompts = self._taught_by = self._reloading = ""
        self._budgeted_tick: int | None = None
        self._labels_seen: int | None = None

    def _start(self, spec: ModelSpec, **options: Any) -> ModelService:
        return ModelService(spec, threads=self._threads, turns=self._turns, **options)

    def _voice_of(self, spec: ModelSpec | None) -> Voice | None:
        return Voice(readers.OnDemand(spec, self._start)) if spec else None

    def _richness(self, spec: ModelSpec | None) -> Richness:
        wanted = self._settings.richness
        return RICH if wanted == "rich" or (wanted == "auto" and spec and not spec.is_small) else PLAIN

    @property
    def _writer(self) -> Voice | None:
        """The voice, unless the deciding model stands in for it."""
        stands_in = self._beside_a_window and self.service and self.voice and not self.voice.ready
        return None if stands_in else self.voice

    @property
    def voice_name(self) -> str:
        """Of the model that writes just now."""
        return writer.name if (writer := self._writer) else self.name

    @property
    def remote_hosts(self) -> set[str]:
        specs = self.spec, self.voice.spec if self.voice else None
        return {spec.remote_host for spec in specs if spec and spec.remote_host}

    def change_voice(self, voice: str | None) -> None:
        """The model that decides goes on. If the new voice is refused, so does the old."""
        spec, old = readers.voice_beside(self.spec, voice), self.voice
        self.chosen_voice = voice
        if spec != (old.spec if old else None):
            # With no model to stand in, work in hand would go straight on to a host that nobody has accepted.
            if self._mind and not self.service:
                self._mind.runner.drop()
            self.voice = self._voice_of(spec)
            if self._mind:
                self._mind.runner.voice = None
            if old:
                old.service.close()

    def leave_a_core(self, for_drawing: bool) -> None:
        """A window whose picture stands still needs none."""
        self._threads = self._settings.model_threads(beside_a_window=for_drawing)
        if self.service:
            self.service.threads = self._threads
        if self.voice:
            self.voice.service.use_threads(self._threads)

    def start_models(self) -> None:
        """For a window, once prompts may be sent. The voice comes last, so that the town starts soon."""
        if self.service:
            self.service.begin()
        if self.voice and self.settled:
            self.voice.service()

    @property
    def warning(self) -> str | None:
        """To be shown before any prompt is sent."""
        host = " and ".join(sorted(self.remote_hosts))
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
        return self._watch.trouble or (self.voice.trouble if self.voice else None)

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

    @property
    def can_read(self) -> bool:
        return bool(self.service or self.voice)

    @property
    def reading_status(self) -> ModelStatus:
        """Of whichever model a reading has to wait for, or has failed by."""
        needed = self._encoder.status, writer.service.status if (writer := self._writer) else self.status
        waited_for = [status for status in needed if status and status.state is not ModelState.READY]
        return waited_for[0] if waited_for else ModelStatus(ModelState.READY, f"{self.voice_name} reads")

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
            self.service = self._start(self.spec, adapter=self.fitting.file)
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
            runner.encoder = self._encoder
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
        if self._fetches_encoder and self.ready and self.settled:
            self._fetches_encoder = not self._encoder()
        if not self._beside_a_window:
            self.check()
            if self.service and not self.ready:
                self.wait_for_model(wait_seconds)
            elif self.voice and self.voice.status.state is ModelState.UNAVAILABLE:
                time.sleep(wait_seconds)

    def check(self) -> None:
        """Raises ModelFailedError if the model has never worked, or has stopped for good."""
        if self.service:
            self._watch.check(self.status, is_idle=self.idle)
        if writer := self._writer:
            writer.check(is_idle=self.idle)
        if (status := self._encoder.status) and status.state is ModelState.UNAVAILABLE:
            raise ModelFailedError(
                f"{ENCODER.name}, which reads typed sentences: {status.cause}", ENCODER_FIX
            )

    def _refuse_if_withheld(self) -> None:
        if self.is_withheld:
            raise CitySimError(f"{self.warning} Close this and press Space first.")

    def think_now(self, city: City, resident: int) -> None:
        """A fresh thought for one resident, ahead of all other work."""
        if self.ready:
            self._mind_of(city).think_now(resident)

    def thought_so_far(self, resident: int) -> str:
        """Of a thought that is being written. It is withdrawn if it fails the checks."""
        return self._mind.thoughts.so_far(resident) if self._mind else ""

    def writer_of_thought(self, resident: int, tick: int) -> str | None:
        return self._mind.thoughts.writer_of(resident, tick) if self._mind else None

    def _begin_answer(self, city: City, resident: int, text: str, *, is_kept: bool) -> Task:
        self._refuse_if_withheld()
        check_present(city.world, resident)
        mind = self._mind_of(city)
        work = answering.answer(mind.context, resident, clean_text(text), is_kept=is_kept)
        return mind.runner.start(Task(work, "interview", CLICK, resident))

    def begin_interview(self, city: City, resident: int, question: str) -> Task:
        """Does not wait. Go on calling `collect`; once the task is `done`, its `value` is the Reply."""
        return self._begin_answer(city, resident, question, is_kept=False)

    def begin_chat(self, city: City, resident: int, text: str) -> Task:
        """As `begin_interview`, for a turn that is kept. The task's `so_far` has the words as they come."""
        city.check_writable()
        return self._begin_answer(city, resident, text, is_kept=True)

    def get_ready_to_chat(self, city: City, resident: int) -> Task:
        """So that their next answer begins sooner."""
        return self.begin(city, answering.get_ready(self._mind_of(city).context, resident), "warming", NEWS)

    def begin(self, city: City, work: Work[Any], purpose: str, priority: int = CLICK) -> Task:
        """Any work, by default ahead of the rest. Go on calling `collect` until the task is `done`."""
        self._refuse_if_withheld()
        return self._mind_of(city).runner.start(Task(work, purpose, priority))

    def warm(self, city: City, job: WriteJob) -> Task:
        """Have the model that writes read this job's text now, so that one like it begins sooner."""

        def work() -> Work[None]:
            yield Warm(job)

        return self.begin(city, work(), "warming", NEWS)

    def begin_reading(self, city: City, text: str, verb: Verb, resident: int | None = None) -> Task:
        """Does not wait, and drops the reading begun before. `resident` is whom a whisper is for.

        Go on calling `collect`. Once the task is `done`, it has an `error`, or the effects as its `value`.
        """
        self._refuse_if_withheld()
        if not self.can_read:
            raise CitySimError("Reading a sentence needs a model. Choose one, or name its effects yourself.")
        if verb not in get_args(Verb):
            raise CitySimError(f"A sentence cannot be read as {verb!r}. Use news, happen or whisper.")
        if resident is not None:
            check_resident(city.world, resident)
        mind = self._mind_of(city)
        work = reader.read(mind.context, clean_text(text), verb, resident)
        if self._reading:
            mind.runner.drop(self._reading)
        self._reading = mind.runner.start(Task(work, "reading", CLICK))
        return self._reading

    def read(
        self,
        city: City,
        text: str,
        verb: Verb,
        resident: int | None = None,
        on_status: Callable[[ModelStatus], None] = lambda status: None,
    ) -> tuple[Effect, ...]:
        """The effects that the sentence would have. Changes nothing."""
        return self._value_of(city, self.begin_reading(city, text, verb, resident), on_status)

    def begin_long_goal(self, city: City, text: str) -> Task:
        """For when it is `settled`. The task's value is a goal's key and its detail, either perhaps empty."""
        return self.begin(city, goals.long_goal(self._mind_of(city).context, clean_text(text)), "reading")

    def long_goal(self, city: City, text: str) -> str:
        """In words, the one that a typed goal would come to. Empty if none."""
        self.wait_until_settled()
        key, detail = self._value_of(city, self.begin_long_goal(city, text), lambda status: None)
        found = [goal.text for goal in orders.long_goals(city.world) if goal.key == key]
        return "".join(found) + f" ({detail})" * bool(detail)

    def _value_of(self, city: City, task: Task, on_status: Callable[[ModelStatus], None]) -> Any:
        # A model that cannot be had is an error, even if this sentence would not have needed it.
        is_in_store = self.spec is not None and bool(self.spec.repository) and is_stored(self.spec)
        while not (task.done and (is_in_store or self.status.state in SETTLED)):
            if (status := self.reading_status).state not in (*SETTLED, ModelState.LOADING):
                on_status(status)
            self.collect(city, wait_seconds=WAIT_SECONDS)
            if task.done and self.service and not is_in_store:
                self.service.wait_until_settled(WAIT_SECONDS)
        self.check()
        if task.error:
            raise task.error
        return task.value

    def reporting(self, city: City, day: int) -> Work[None]:
        """The work of writing that day's paper, for `begin`."""
        return reporting.write_paper(self._mind_of(city).context, day, self.voice_name)

    def begin_late_talk(self, city: City, occasion: late_talk.Occasion) -> Task:
        """The task's value is whether it got words."""
        return self.begin(city, late_talk.write(self._mind_of(city).context, occasion), "talk")

    def put_into_words(self, city: City, occasion: late_talk.Occasion) -> None:
        if not self._value_of(city, self.begin_late_talk(city, occasion), lambda status: None):
            raise CitySimError(late_talk.NO_WORDS)

    def _reply(self, city: City, begin: Callable[[], Task]) -> Reply:
        self.wait_until_settled()
        if not self._beside_a_window:
            self.check()
        task = begin()
        while not task.done:
            self.collect(city, wait_seconds=WAIT_SECONDS)
        self.collect(city)
        if task.error:
            raise task.error
        return task.value

    def interview(self, city: City, resident: int, question: str) -> Reply:
        """Off the record: it changes nothing, and they hold nothing back."""
        return self._reply(city, lambda: self.begin_interview(city, resident, question))

    def chat(self, city: City, resident: int, text: str) -> Reply:
        """One turn of a conversation. They remember it, and it may change what they feel, believe and do."""
        check_present(city.world, resident)
        before = visits.count(city.world, resident)
        reply = self._reply(city, lambda: self.begin_chat(city, resident, text))
        for turn in visits.turns(city.world, resident)[before:]:
            return replace(reply, outcome=turn.outcome, effects=turn.effects, trust=turn.trust)
        if city.resident(resident).age >= TALKING_AGE:
            raise CitySimError(
                "The town could not take that in. Let some of the effects under way end first."
            )
        return reply

    def attend_to_news(self, city: City) -> None:
        """For a paused clock: appraise new stories, and nothing else."""
        if self.ready:
            self._mind_of(city).attend_to_news()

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

    def wait_for_voice(self, on_status: Callable[[ModelStatus], None] = lambda status: None) -> None:
        """For work without a window that will need words. Raises ModelFailedError if they cannot be had."""
        if self.voice:
            while (status := self.voice.service().wait_until_settled(WAIT_SECONDS)).state not in SETTLED:
                on_status(status)
            self.voice.check(is_idle=True)

    def is_at_hand(self) -> bool:
        """Whether a clock that waits may go on. If not, a moment has been waited. Raises as `check`."""
        self.check()
        if not (at_hand := self.service is None or (self.ready and self.settled)):
            self.wait_for_model(WAIT_SECONDS)
        elif self.service and (writer := self._writer) and not (at_hand := writer.ready):
            writer.service()
            time.sleep(WAIT_SECONDS)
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
        for service in (self.service, self._embedder, self.voice and self.voice.service, self._encoder):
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
            raise error.before_any_play() from None
        city.save()
        kept = f"The {city.tick - first} minutes played with it are saved, up to {date_text(city.tick)}."
        raise ModelFailedError(error.cause, f"{kept} Put that right and run again to go on.") from None
    city.save()
