"""Sees to it that whoever the player may click has a thought, and that a click gets a fresh one."""

import contextlib
import math
import time
from collections.abc import Collection
from dataclasses import replace

from citysim_app.llm import WriteJob
from citysim_app.llm.turns import URGENT
from citysim_app.minds.running import attention, meaning_check
from citysim_app.minds.running.context import PLAIN, RICH, Context
from citysim_app.minds.running.work import Runner, Task, Warm, Work
from citysim_app.minds.tasks import thoughts
from citysim_app.world.core.clock import HOUR
from citysim_app.world.views.population import Residents

# At 1x. A faster clock stretches it, so that keeping thoughts ready costs the same at any speed.
CURRENT_MINUTES = 6 * HOUR
# A few are written together in little more time than one.
AT_ONCE = 3
# A voice that takes longer over a thought cannot keep up with a street full of people.
SLOW_SECONDS = 3.0
# First thoughts go before decisions, so in a running town they get only this share of the time.
SHARE, MOST_SAVED_SECONDS = 0.4, 45.0


class ReadyThoughts:
    def __init__(self, runner: Runner, context: Context) -> None:
        self._runner, self._context = runner, context
        self._seconds: dict[str, float] = {}  # that each model took over its latest thought
        # By resident: the tick of their latest thought, and the model that wrote it.
        self._written: dict[int, tuple[int, str]] = {}
        self._tried: dict[int, int] = {}  # and the tick of the last attempt at a first one
        self._stood_in_for: set[int] = set()
        self._checks_are_warm = False
        self._clicked: Task | None = None
        self._saved_seconds, self._filled_at = MOST_SAVED_SECONDS, time.monotonic()

    def _tasks(self) -> list[Task]:
        return [task for task in self._runner.tasks if task.purpose == "thought"]

    @property
    def _voice_is_slow(self) -> bool:
        is_larger = (self._context.deciding, self._context.richness) == (PLAIN, RICH)
        voice = self._runner.voice
        return voice is not None and is_larger and self._seconds.get(voice.name, math.inf) > SLOW_SECONDS

    def _think(self, task: Task, resident: int, stands_in: bool) -> Work[None]:
        context = replace(self._context, richness=self._context.deciding) if stands_in else self._context
        task.spares_the_voice, task.has_a_result, before = stands_in, False, task.seconds
        (self._stood_in_for.add if stands_in else self._stood_in_for.discard)(resident)
        yield from thoughts.think(context, resident)
        if task.has_a_result:
            self._written[resident] = context.world.tick, task.model
            self._seconds[task.model] = task.seconds - before

    def warm_up(self, priority: int) -> None:
        """Has the model that decides read a thought's examples, which takes as long as four thoughts."""
        context = replace(self._context, richness=self._context.deciding)

        def work(resident: int) -> Work[None]:
            answer, thinking = None, thoughts.think(context, resident)
            with contextlib.suppress(StopIteration):
                while not isinstance(step := thinking.send(answer), WriteJob):
                    answer = yield step
                yield Warm(replace(step, prompt="\n"))

        for resident in context.world.adults[:1].tolist():
            self._runner.start(
                Task(work(resident), "warming", priority, is_extra=True, spares_the_voice=True)
            )

    def _warm_the_checks(self, priority: int) -> None:
        """The embedder reads its examples while the first thoughts are written, and not after."""
        if not self._checks_are_warm:
            self._checks_are_warm = True
            work = meaning_check.is_outside_the_story("Hello.", WriteJob("", "", 1, (), 0, 0))
            self._runner.start(Task(work, "warming", priority, is_extra=True))

    def begin(self, resident: int, priority: int, *, first: bool = False, fresh: bool = True) -> Task:
        """A `first` thought is for someone who has none. A small model writes it for a slow voice."""

        def work() -> Work[None]:
            if first:
                # A voice that is still loading may be ready by the second attempt, and would take it over.
                stands_in = self._voice_is_slow or self._runner.voice is None
                yield from self._think(task, resident, stands_in)
            if fresh:
                # With a thought on screen, a slow voice must not hold up the first thoughts of others.
                if self._voice_is_slow:
                    task.priority = max(priority, URGENT + 1)
                yield from self._think(task, resident, stands_in=False)
            else:
                self._saved_seconds = max(self._saved_seconds - task.seconds, -MOST_SAVED_SECONDS)

        return self._runner.start(task := Task(work(), "thought", priority, resident, is_extra=not fresh))

    def on_click(self, resident: int, priority: int) -> None:
        world, tasks = self._context.world, self._tasks()
        # Words that have begun to come would take longer to begin again.
        is_in_hand = any(
            task.resident == resident and (task is self._clicked or (task.is_extra and task.so_far))
            for task in tasks
        )
        if is_in_hand or not attention.has_words(world)[resident]:
            return
        for task in tasks:
            if task is self._clicked or task.resident == resident:
                self._runner.drop(task)
        self._context.requests += 1
        has_none = bool(Residents(world).thought_tick[resident] < 0)
        self._clicked = self.begin(resident, priority, first=has_none and self._voice_is_slow)

    def fill(self, wanted: Collection[int], minutes_per_second: float, priority: int) -> None:
        """Begin first thoughts for these residents, in their order. More urgent ones take up their room."""
        tasks, now = self._tasks(), time.monotonic()
        earned = (now - self._filled_at) * (SHARE if minutes_per_second else 1)
        self._saved_seconds, self._filled_at = min(self._saved_seconds + earned, MOST_SAVED_SECONDS), now
        room = AT_ONCE - sum(task.is_extra and task.priority <= priority for task in tasks)
        if room <= 0 or (minutes_per_second and self._saved_seconds <= 0):
            return
        world, current = self._context.world, CURRENT_MINUTES * max(minutes_per_second, 1)
        self._tried = {who: tick for who, tick in self._tried.items() if tick > world.tick - current / 6}
        taken = {*self._tried, *(task.resident for task in tasks)}
        lacking = attention.without_a_thought(world, [who for who in wanted if who not in taken], current)
        for resident in lacking[:room]:
            self._warm_the_checks(priority)
            self._tried[resident] = world.tick
            self.begin(resident, priority, first=True, fresh=False)

    def improve(self, wanted: Collection[int], priority: int) -> bool:
        """Have the voice write for the first of these whose thought was written in its place."""
        resident = next((who for who in wanted if self._runner.voice and who in self._stood_in_for), None)
        if resident is not None:
            self.begin(resident, priority)
        return resident is not None

    def drop(self) -> None:
        for task in self._tasks():
            self._runner.drop(task)
        self._tried.clear()

    def so_far(self, resident: int) -> str:
        return next((task.so_far for task in self._tasks() if task.resident == resident), "")

    def writer_of(self, resident: int, tick: int) -> str | None:
        """The model that wrote their thought of that tick, if that was lately."""
        written = self._written.get(resident)
        return written[1] if written and written[0] == tick else None
