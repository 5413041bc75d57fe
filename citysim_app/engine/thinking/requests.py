"""What may be asked of the models: a thought, an answer, a reading, a report."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, get_args

from citysim_app.engine.city import City
from citysim_app.engine.thinking import trial
from citysim_app.engine.thinking.at_work import AtWork
from citysim_app.engine.thinking.models import SETTLED, WAIT_SECONDS
from citysim_app.engine.thinking.trial import TestResult
from citysim_app.errors import CitySimError
from citysim_app.llm import ModelError, ModelState, ModelStatus, WriteJob, is_stored
from citysim_app.minds.conversation import answering
from citysim_app.minds.conversation.answering import Reply
from citysim_app.minds.mind import CLICK, NEWS
from citysim_app.minds.reading import goals, reader
from citysim_app.minds.running.work import Runner, Task, Warm, Work
from citysim_app.minds.tasks import model_test, reporting, retelling
from citysim_app.minds.tasks.talk import late_talk
from citysim_app.world.commands.conversation import Exchange
from citysim_app.world.rules.effect import Effect, Verb
from citysim_app.world.state.checks import check_present, check_resident, clean_text
from citysim_app.world.views.lives import orders, visits

NOT_TAKEN_IN = "The town could not take that in."


def _ending_if_refused(work: Work[Reply]) -> Work[Reply]:
    """Any other error would escape from `collect`, and leave the task unfinished for ever."""
    try:
        return (yield from work)
    except CitySimError as error:
        raise ModelError(str(error)) from error


class Thinking(AtWork):
    """Starts at once, fetching the model if need be. With the model `none` it does nothing.

    A model that runs elsewhere is sent nothing until it is waited for or given work. Beside a window, a
    model that fails leaves residents to habit. Otherwise waiting for it raises ModelFailedError.

    `voice` is a second model, or "auto", which writes all words and reads typed sentences. Without one, the
    first does everything. Beside a window it also does so while the voice is being fetched or has failed.
    """

    _reading: Task | None = None
    _retelling: Task | None = None
    _turn: Task | None = None  # the latest of a conversation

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
        self.refuse_if_withheld()
        check_present(city.world, resident)
        mind = self._mind_of(city)
        work = answering.answer(mind.context, resident, clean_text(text), is_kept=is_kept)
        return mind.runner.start(Task(_ending_if_refused(work), "interview", CLICK, resident))

    def begin_interview(self, city: City, resident: int, question: str) -> Task:
        """Does not wait. Go on calling `collect`; once the task is `done`, its `value` is the Reply."""
        return self._begin_answer(city, resident, question, is_kept=False)

    def begin_chat(self, city: City, resident: int, text: str) -> Task:
        """As `begin_interview`, for a turn that is kept. The task's `so_far` has the words as they come.

        If the world refuses the turn, the task's `error` says why.
        """
        city.check_writable()
        self._turn = self._begin_answer(city, resident, text, is_kept=True)
        return self._turn

    def _note_refusal(self, command: object, refusal: CitySimError) -> None:
        if isinstance(command, Exchange) and self._turn and self._turn.resident == command.resident:
            self._turn.error = ModelError(f"{NOT_TAKEN_IN} {refusal}")

    def get_ready_to_chat(self, city: City, resident: int) -> list[Task]:
        """So that their next answer begins sooner. It goes before all else, and thoughts are dropped."""
        mind = self._mind_of(city)
        mind.thoughts.drop()
        return [
            self.begin(city, work, "warming", CLICK) for work in answering.get_ready(mind.context, resident)
        ]

    def warm(self, city: City, job: WriteJob) -> Task:
        """Have the model that writes read this job's text now, so that one like it begins sooner."""

        def work() -> Work[None]:
            yield Warm(job)

        return self.begin(city, work(), "warming", NEWS)

    def begin_reading(self, city: City, text: str, verb: Verb, resident: int | None = None) -> Task:
        """Does not wait, and drops the reading begun before. `resident` is whom a whisper is for.

        Go on calling `collect`. Once the task is `done`, it has an `error`, or the effects as its `value`.
        """
        self.refuse_if_withheld()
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

    def begin_retelling(self, city: City, notes: retelling.Notes) -> Task | None:
        """None unless a capable voice is at hand. Drops the one before. Its value is the text, if any."""
        mind = self._mind_of(city)
        # A small model copies one beat, or garbles two.
        if self.is_withheld or not (mind.context.richness.invents and (self._writer or self).ready):
            return None
        if self._retelling:
            mind.runner.drop(self._retelling)
        self._retelling = self.begin(city, retelling.retell(mind.context, notes), retelling.PURPOSE, NEWS)
        return self._retelling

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
        return reply

    def test(self, cases: list[model_test.Case]) -> TestResult:
        if self.service:
            self.service.wait_until_settled()
        if not self.ready:
            raise CitySimError(
                f"The model cannot be tested: {self.status.message}. Choose another with --model."
            )
        return trial.timed(Runner(self.service, lambda: None, self.name), cases)
