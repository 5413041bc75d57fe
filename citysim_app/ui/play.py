"""A game in progress: the clock, the selection and what the player asks for. It draws nothing."""

import contextlib
import math
import time
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Literal

from citysim_app.engine import library
from citysim_app.engine.city import City
from citysim_app.engine.settings import Settings, change_settings
from citysim_app.engine.thinking import Thinking
from citysim_app.errors import CitySimError
from citysim_app.minds.work import Task, Work
from citysim_app.scenarios import Scenario, Stage
from citysim_app.ui.backstage import Backstage, Job
from citysim_app.ui.corrections import Corrections
from citysim_app.ui.pacing import Pacer
from citysim_app.ui.tools import Tile, Tool
from citysim_app.world import clock
from citysim_app.world.commands import Command
from citysim_app.world.state import World
from citysim_app.world.story_view import Story

FLAT_OUT = 1_000_000
# Replaying for every move of the handle is affordable only in a town.
MOST_RESIDENTS_TO_PREVIEW = 2000
NOTICE_SECONDS, READING_SECONDS = 5, 30
# Any faster, and nobody can read a panel that follows every tick.
FASTEST_READABLE = 3


@dataclass(frozen=True)
class Speed:
    label: str
    tip: str
    minutes_per_second: int
    waits_for_model: bool = False


SPEEDS = (
    Speed("1x", "A game minute a second", 1),
    Speed("3x", "Three minutes a second", 3),
    Speed("10x", "Ten minutes a second", 10),
    Speed("60x", "An hour a second", 60),
    Speed("Max", "As fast as it goes", FLAT_OUT),
    Speed(
        "Think", "As fast as they can think: the clock waits for the model", FLAT_OUT, waits_for_model=True
    ),
)


@dataclass(frozen=True)
class Notice:
    text: str
    is_problem: bool
    until: float


def open_to_show(path: Path) -> City:
    """Refuses a world whose art cannot be drawn, before another is let go for it."""
    city = City.open(path)
    try:
        city.scenery()
    except CitySimError:
        city.close(save=False)
        raise
    return city


class Play:
    def __init__(self, city: City, thinking: Thinking, settings: Settings) -> None:
        self.city, self.thinking, self.settings = city, thinking, settings
        self.corrections = Corrections(city, lambda: self.thinking, settings, self.tell)
        self._stage = Stage(city)
        self.speed = SPEEDS[0]
        self.paused = False
        self.in_dialog = False
        self._backstage = Backstage()
        self._pacer = Pacer(self._backstage, self._step)
        self._put_off = deque[Job]()
        self.minutes_passed = 0.0
        self.selected: int | None = None
        self.selected_place: int | None = None
        self.following = False
        self.roofs: Literal["auto", "off", "on"] = "auto"
        self.tool: Tool | None = None
        self.drag_start: Tile | None = None
        self.scrub_tick: int | None = None
        self.notice: Notice | None = None
        self.swapped_to: str | None = None
        self.wants_to_quit = False
        self._edits = 0
        self._awaited_story: tuple[World, int] | None = None
        # Set while the player has yet to accept that prompts leave the machine.
        self._withholding_prompts = False
        self._preview: World | None = None
        self._owes_a_thought = False

    @property
    def world(self) -> World:
        """What is shown: the present or, while the timeline is dragged, the past."""
        return self._preview or self.present

    @property
    def present(self) -> World:
        """For drawing, which must not read `city.world`: that may be in the middle of a tick."""
        return self._backstage.shown(self.city.world)

    @property
    def fraction(self) -> float:
        return self._pacer.fraction

    @property
    def busy(self) -> bool:
        return self._backstage.busy

    def when_free(self, action: Job) -> None:
        """For all that the player asks of the city: now, or after the work backstage."""
        self._put_off.append(action)
        self._do_what_was_put_off()

    def _do_what_was_put_off(self) -> None:
        while self._put_off and not self.busy:
            with self.telling_errors():
                self._put_off.popleft()()

    def settle(self) -> None:
        """Wait for the work backstage."""
        with self.telling_errors():
            self._backstage.poll(wait=True)

    def close(self) -> None:
        self.settle()
        self.corrections.close()

    def _slowly(self, doing: str, job: Job, then: Job) -> None:
        self.notice = Notice(doing, False, math.inf)
        self._backstage.begin(self.city.world, job, then)

    @property
    def selected_in_town(self) -> int | None:
        """Those who have died or left can be inspected, but are not on the map."""
        return (
            self.selected if self.selected is not None and self.world.people.present[self.selected] else None
        )

    @property
    def halted(self) -> bool:
        return self.paused or self.in_dialog or self.scrub_tick is not None

    @property
    def pace(self) -> int:
        return 0 if self.halted else self.speed.minutes_per_second

    @property
    def revision(self) -> object:
        """Changes when the panels should read the world again."""
        return id(self.world), self._edits, self.world.tick if self.pace <= FASTEST_READABLE else None

    @property
    def edits(self) -> int:
        return self._edits

    @property
    def waits_for_model(self) -> bool:
        return self.speed.waits_for_model or self.present.rules.tuning.always_deliberate

    def tell(self, text: str, is_problem: bool = False) -> None:
        self.notice = Notice(text, is_problem, time.monotonic() + NOTICE_SECONDS * (1 + is_problem))

    def greet(self, message: str) -> None:
        if warning := self.thinking.warning:
            self.paused = self._withholding_prompts = True
            self.notice = Notice(f"{warning} Press Space to go on, or M for another model.", True, math.inf)
        else:
            self.tell(message)

    @contextlib.contextmanager
    def telling_errors(self) -> Iterator[None]:
        try:
            yield
        except CitySimError as error:
            self.tell(str(error), is_problem=True)

    def update(self, seconds: float) -> None:
        self.minutes_passed = 0
        if self.notice and time.monotonic() > self.notice.until:
            self.notice = None
        if self._withholding_prompts and not self.paused:
            self._withholding_prompts, self.notice = False, None
        elif self._withholding_prompts and not self.notice:
            self.greet("")
        before = self.present.tick + self.fraction
        try:
            if not self.halted:
                self._pacer.pass_time(seconds, self.speed.minutes_per_second)
            self._backstage.poll(hold=self._pacer.is_early and not self._put_off and not self.halted)
            self._do_what_was_put_off()
            if not self.busy:
                self._tend_the_city()
            if not self.halted:
                self.minutes_passed = max(self.present.tick + self.fraction - before, 0)
        except CitySimError as error:
            # A lasting fault, such as bad prompts, must not drown every other notice.
            if not (self.paused and self.notice and self.notice.is_problem):
                self.tell(f"Paused. {error}", is_problem=True)
            self.paused = True

    def _report_appraisal(self) -> None:
        if self._awaited_story is None:
            return
        world, number = self._awaited_story
        if world is not self.city.world:
            self._awaited_story = None
        elif world.stories.appraised[number]:
            self._awaited_story, self._edits = None, self._edits + 1
            self.tell(f"The model has read it. {Story(world, number).effect}")

    def _tend_the_city(self) -> None:
        if self.scrub_tick is not None:
            self._show_the_past(self.scrub_tick)
            return
        self.thinking.collect(self.city)
        self._report_appraisal()
        self._give_the_model_work()
        self.corrections.update()
        if not self.halted:
            may_step = partial(self.thinking.caught_up, self.city) if self.waits_for_model else None
            self._pacer.catch_up(self.city.world, self.speed.minutes_per_second, may_step)
        # While the clock runs, the next tick tries again by itself.
        elif trouble := self.city.saving_trouble:
            raise CitySimError(trouble)

    def _step(self) -> None:
        self._stage.thinking = self.thinking
        self._stage.act()
        if self.corrections.step():
            self._edits += 1
        self._stage.act()

    def _give_the_model_work(self) -> None:
        if self._withholding_prompts:
            return
        if self._owes_a_thought and self.selected_in_town is not None and self.thinking.ready:
            self._owes_a_thought = False
            self.thinking.think_now(self.city, self.selected_in_town)
        if self.halted:
            self.thinking.attend_to_news(self.city)
        elif not self.waits_for_model:
            self.thinking.keep_busy(self.city, self.speed.minutes_per_second)

    def change_settings(self, **changes: object) -> None:
        """They hold for this game even if the file cannot be written."""
        for name, value in changes.items():
            setattr(self.settings, name, value)
        change_settings(**changes)

    def ask_to_quit(self) -> None:
        self.wants_to_quit = True

    def set_speed(self, speed: Speed) -> None:
        self.speed, self.paused = speed, False

    def toggle_pause(self) -> None:
        self.paused = not self.paused

    def cycle_roofs(self) -> None:
        self.roofs = "off" if self.roofs == "auto" else "on" if self.roofs == "off" else "auto"

    def toggle_follow(self) -> None:
        self.following = not self.following and self.selected_in_town is not None

    def select(self, resident: int | None = None, place: int | None = None) -> None:
        self.following = self.following and resident is not None
        self.selected, self.selected_place = resident, place
        self._owes_a_thought = resident is not None

    def change(self, change: Callable[[], object]) -> None:
        """Anything else after which the panels should read the world again."""
        change()
        self._edits += 1

    def repair(self, resident: int | None, change: Callable[[], object], outcome: str) -> None:
        """`change` rewinds. The resident is then shown, without a new thought that would hide the old."""
        left = self.city.branch.name

        def show() -> None:
            self.select(resident)
            self._owes_a_thought, now = False, clock.time_text(self.city.tick)
            self._arrive(f"{outcome}. It is {now}, and the old future is kept as {left}.")

        self._slowly("Rewinding…", partial(self.change, change), show)

    def begin(self, work: Work[Any], purpose: str) -> Task:
        if self._withholding_prompts:
            raise CitySimError(f"{self.thinking.warning} Close this and press Space first.")
        return self.thinking.begin(self.city, work, purpose)

    def do(self, command: Command) -> None:
        self.city.do(command)
        self._edits += 1

    def tell_news(self, text: str, hearer: int | None, refutes: int | None) -> None:
        story = self.city.tell_news(text, to=None if hearer is None else [hearer], refutes=refutes)
        told = "everyone" if hearer is None else self.city.resident(hearer).name
        self._await_appraisal(story, f"Told {told}.")

    def whisper(self, resident: int, text: str, *, goal: bool) -> None:
        story = self.city.whisper(resident, text, goal=goal)
        self._await_appraisal(story, f"Whispered to {self.city.resident(resident).name}.")

    def _await_appraisal(self, story: int, done: str) -> None:
        self._awaited_story, self._edits = (self.city.world, story), self._edits + 1
        if self.thinking.ready and not self._withholding_prompts:
            self.notice = Notice(
                f"{done} The model is reading it…", False, time.monotonic() + READING_SECONDS
            )
        else:
            self.tell(f"{done} It sends nobody anywhere until a model has read it.")

    def swap_model(self, model: str) -> None:
        """If the new one is refused, the old one goes on."""
        old, self.thinking = self.thinking, Thinking(model, self.settings, beside_a_window=True)
        self.corrections.stop_judging()
        old.close()
        self.swapped_to, self._withholding_prompts = model, False
        self.tell(f"The model is now {self.thinking.name}.")
        change_settings(model=model)

    def take(self, tool: Tool, hint: str) -> None:
        self.tool = tool
        self.tell(f"{hint} Esc puts the tool down.")

    def use(self, tool: Tool, start: Tile, tile: Tile) -> None:
        self.do(tool.command(self.city.world, start, tile))
        self.tool = tool if tool.stays_in_hand else None
        self.tell(tool.outcome(self.city.world))

    def _show_the_past(self, tick: int) -> None:
        if tick >= self.city.tick or self.city.world.population > MOST_RESIDENTS_TO_PREVIEW:
            self._preview = None
        elif self._preview is None or self._preview.tick != tick:
            with self.telling_errors():
                self._preview = self.city.past(tick)
        self._drop_what_does_not_exist()

    def _drop_what_does_not_exist(self) -> None:
        """The past, or another branch, may lack whoever is selected."""
        if (self.selected or 0) >= self.world.population or (self.selected_place or 0) >= len(
            self.world.places
        ):
            self.select()

    def cancel_scrub(self) -> None:
        self.scrub_tick = self._preview = None

    def finish_scrub(self, at_an_event: bool) -> None:
        tick, left = self.scrub_tick, self.city.branch.name
        self.cancel_scrub()
        if tick is not None and (tick < self.city.tick or at_an_event):
            done = f"Rewound to {clock.time_text(tick)}. The old future is kept as {left}."
            self._slowly("Rewinding…", partial(self.city.rewind, tick), partial(self._arrive, done))

    def switch_branch(self, name: str) -> None:
        switch = partial(self.city.switch_branch, name)
        self._slowly(f"Switching to {name}…", switch, partial(self._arrive, f"Now on {name}."))

    def go_to_state(self, name: str) -> None:
        go = partial(self.city.go_to_state, name)
        self._slowly(f"Going to {name}…", go, partial(self._arrive, f"Back at {name}."))

    def _arrive(self, message: str) -> None:
        self.paused, self._pacer.due, self.tool = True, 0, None
        self._drop_what_does_not_exist()
        self.tell(f"{message} Press Space to go on.")

    def save(self) -> None:
        done = f"Saved {self.city.path.stem} at {clock.time_text(self.city.tick)}."
        self._slowly("Saving…", self.city.save, partial(self.tell, done))

    def save_copy(self, name: str) -> None:
        path = library.path_for(name)
        self.city.save_copy(path)
        self.tell(f"Saved a copy as {path.stem}.")

    def load(self, path: Path) -> None:
        is_another = path.resolve() != self.city.path.resolve()
        if is_another:
            self.city.save()
            self._change_city(open_to_show(path))
        self._arrive(
            self.city.recovery_note if is_another and self.city.recovered else f"Loaded {path.stem}."
        )

    def new_town(self, scenario: Scenario | None = None) -> None:
        self.city.save()
        seed = time.time_ns() // 1_000_000 % 1_000_000
        self._change_city((scenario or City).create(library.unused_path(), seed=seed))
        self.paused, self._pacer.due = False, 0
        self.tell(f"Welcome to {self.city.path.stem}.")

    def _change_city(self, city: City) -> None:
        self.corrections.close()
        self.city.close(save=False)
        self.city, self.tool, self._stage = city, None, Stage(city)
        self.corrections = Corrections(city, lambda: self.thinking, self.settings, self.tell)
        self.select()
        with self.telling_errors():
            change_settings(last_world=str(city.path.resolve()))
