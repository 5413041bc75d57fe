"""A game in progress: the clock, the model and what the player asks for. It draws nothing."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Literal

from citysim_app.engine.city import City
from citysim_app.engine.settings import Settings
from citysim_app.engine.thinking import Thinking
from citysim_app.errors import CitySimError
from citysim_app.minds.running.work import Task, Work
from citysim_app.minds.tasks.talk import late_talk
from citysim_app.scenarios import Stage
from citysim_app.ui.playing.arc_following import ArcFollowing, Nearness
from citysim_app.ui.playing.compiling import Compiling
from citysim_app.ui.playing.conversing import Conversing
from citysim_app.ui.playing.corrections import Corrections
from citysim_app.ui.playing.late_words import LateWords
from citysim_app.ui.playing.pacing import Pacer
from citysim_app.ui.playing.retellings import Retellings
from citysim_app.ui.playing.telling import Telling
from citysim_app.ui.playing.tools import Tile, Tool
from citysim_app.ui.playing.world_thread import Job
from citysim_app.world.commands import Command
from citysim_app.world.core import clock
from citysim_app.world.views.population import Residents

FLAT_OUT = 1_000_000
# Any faster, and nobody can read a panel that follows every tick.
FASTEST_READABLE = 3
# At 1x, the clock goes this much slower while the player's own choice of scene is being spoken.
LINGERING = 3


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
# While a story is followed.
SPEED_LIMITS = {Nearness.ON_THE_WAY: SPEEDS[2], Nearness.AT_HAND: SPEEDS[0]}
SKIPPING_SPEED = SPEEDS[4]


class Play(Telling):
    def __init__(self, city: City, thinking: Thinking, settings: Settings) -> None:
        super().__init__(city, thinking, settings)
        self.speed = SPEEDS[0]
        self.in_dialog = False
        self._pacer = Pacer(self._world_thread, self._step)
        self.minutes_passed = 0.0
        self.lingers = False
        self.following = False
        self.followed_arc: ArcFollowing | None = None
        self.roofs: Literal["auto", "off", "on"] = "auto"
        self.tool: Tool | None = None
        self.drag_start: Tile | None = None
        # A moment that the player has gone back to is left as it was, until the clock runs again.
        self._has_travelled = False
        self.wants_to_quit = False
        self.compiling: Compiling | None = None  # the clock waits for it
        self._owes_a_thought = False
        self.conversing: Conversing | None = None
        self._take_up(city)

    def _take_up(self, city: City) -> None:
        self.city, self._stage = city, Stage(city)
        self.corrections = Corrections(city, lambda: self.thinking, self.settings, self.tell)
        self.late_words, self.retellings = LateWords(self.tell), Retellings()
        city.archive.autosave_seconds = self.settings.autosave_seconds

    @property
    def fraction(self) -> float:
        return self._pacer.fraction

    def close(self) -> None:
        self.settle()
        self.corrections.close()

    @property
    def halted(self) -> bool:
        is_held = self.awaits_another_world or self.compiling is not None
        return self.paused or self.in_dialog or self.scrub_tick is not None or is_held

    @property
    def stands_still(self) -> bool:
        """Nothing will change but by the player or the model."""
        return self.halted and not (self.busy or self.corrections.at_work or self.late_words.in_hand)

    @property
    def running_speed(self) -> Speed:
        """The player's, unless a story that they follow has changed it."""
        followed = self.followed_arc
        limit = SPEED_LIMITS.get(followed.nearness) if followed and followed.has_the_clock else None
        if followed and followed.is_skipping:
            return limit or SKIPPING_SPEED
        return limit if limit and limit.minutes_per_second < self.speed.minutes_per_second else self.speed

    @property
    def pace(self) -> int:
        return 0 if self.halted else self.running_speed.minutes_per_second

    @property
    def kept_in_view(self) -> int | None:
        """Whom the camera follows."""
        if self.following:
            return self.selected_in_town
        followed = self.followed_arc
        return followed.lead if followed and followed.has_the_camera and self.scrub_tick is None else None

    def free_the_camera(self) -> None:
        self.following = False
        self.look_away_from_the_arc()

    def look_away_from_the_arc(self) -> None:
        if self.followed_arc:
            self.followed_arc.has_the_camera = False

    def skip_to_the_next_scene(self) -> None:
        if followed := self.followed_arc:
            followed.is_skipping = followed.has_the_clock = True
            self.get_going()

    def follow_arc(self, arc: int | None) -> None:
        self.followed_arc = None if arc is None else ArcFollowing(arc)
        self.following &= arc is None

    @property
    def revision(self) -> object:
        """Changes when the panels should read the world again."""
        return id(self.world), self.edits, self.world.tick if self.pace <= FASTEST_READABLE else None

    @property
    def waits_for_model(self) -> bool:
        return self.running_speed.waits_for_model or self.present.rules.constants.always_deliberate

    def update(self, seconds: float) -> None:
        self.minutes_passed = 0
        if self.notice and time.monotonic() > self.notice.until:
            self.notice = None
        if self.thinking.is_withheld and not self.paused:
            self.thinking.is_withheld, self.notice = False, None
        elif self.thinking.is_withheld and not self.notice:
            self._withhold_prompts()
        before = self.present.tick + self.fraction
        try:
            if not self.halted:
                self._pacer.pass_time(
                    seconds / (LINGERING if self.lingers and self.pace == 1 else 1), self.pace
                )
            self._world_thread.poll(hold=self._pacer.is_early and not self._put_off and not self.halted)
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

    def _tend_the_city(self) -> None:
        if self.scrub_tick is None or self.late_words.in_hand:
            self.thinking.collect(self.city)
            self.edits += self.late_words.update()
        if self.scrub_tick is not None:
            self._show_the_past(self.scrub_tick)
            return
        self._report_appraisal()
        if self.conversing and self.conversing.resident != self.selected_in_town:
            self.stop_talking()
        if self.conversing and self.conversing.update(self.city, self.thinking):
            self.edits += 1
        self._give_the_model_work()
        self.edits += self.retellings.update(self.city, self.thinking)
        self.corrections.update()
        self._keep_up_with_the_arc()
        if not self.halted:
            may_step = self._may_step if self.waits_for_model or self.followed_arc else None
            self._pacer.catch_up(self.city.world, self.pace, may_step)
        # While the clock runs, the next tick tries again by itself.
        elif trouble := self.city.saving_trouble:
            raise CitySimError(trouble)

    def _keep_up_with_the_arc(self) -> bool:
        """Says whether the clock has just been slowed."""
        before = self.running_speed
        if self.followed_arc and self.followed_arc.look(self.city.world):
            self.following = False
        if is_slower := self.running_speed.minutes_per_second < before.minutes_per_second:
            self._pacer.due = 0
        return is_slower

    def _may_step(self) -> bool:
        if self._keep_up_with_the_arc():
            return False
        return not self.waits_for_model or self.thinking.caught_up(self.city)

    def _step(self) -> None:
        self._stage.thinking = self.thinking
        self._stage.act()
        if self.corrections.step():
            self.edits += 1
        self._stage.act()

    def _give_the_model_work(self) -> None:
        if self.thinking.is_withheld:
            return
        self.thinking.start_models()
        if self._owes_a_thought and self.selected_in_town is not None and self.thinking.ready:
            self._owes_a_thought = False
            self.thinking.think_now(self.city, self.selected_in_town)
        if self.halted:
            self.thinking.attend_to_news(self.city)
            # Other prompts would push a conversation out of the model's cache.
            is_engaged = self.in_dialog or self.conversing or self.compiling
            if not (is_engaged or self._has_travelled or self.waits_for_model):
                self.thinking.get_ready(self.city)
            return
        self._has_travelled = False
        if not self.waits_for_model:
            self.thinking.keep_busy(self.city, self.pace)

    def ask_to_quit(self) -> None:
        self.wants_to_quit = True

    def set_speed(self, speed: Speed) -> None:
        if followed := self.followed_arc:
            # Pressing a speed to go on from a pause is no wish to miss the scene.
            followed.has_the_clock &= self.halted
            followed.is_skipping = False
        self.speed, self.paused = speed, False
        self.cancel_scrub()

    def get_going(self) -> None:
        """Only the player's own unpausing lets prompts leave the machine."""
        self.paused = self.thinking.is_withheld

    def toggle_pause(self) -> None:
        self.paused = not self.paused and self.scrub_tick is None
        self.cancel_scrub()

    def cycle_roofs(self) -> None:
        self.roofs = "off" if self.roofs == "auto" else "on" if self.roofs == "off" else "auto"

    def toggle_follow(self) -> None:
        self.following = not self.following and self.selected_in_town is not None

    def select(self, resident: int | None = None, place: int | None = None) -> None:
        self.following = self.following and resident is not None
        super().select(resident, place)
        self._owes_a_thought = resident is not None

    def talk_with(self, resident: int) -> None:
        """The town waits, so that they stay where they are and the model has nothing else to do."""
        self.conversing = Conversing(resident, self._note_change, stopped_the_clock=not self.paused)
        self.paused, self.edits, self._owes_a_thought = True, self.edits + 1, False

    def stop_talking(self) -> None:
        if self.conversing and self.conversing.stopped_the_clock:
            self.get_going()
        # Talking may have cut their first thought short.
        if (who := self.selected_in_town) is not None:
            self._owes_a_thought |= bool(Residents(self.world).thought_tick[who] < 0)
        self.conversing, self.edits = None, self.edits + 1

    def repair(self, resident: int | None, change: Callable[[], object], outcome: str) -> None:
        """`change` rewinds. The resident is then shown, without a new thought that would hide the old."""
        left = self.city.branch.name

        def show() -> None:
            self.select(resident)
            self._owes_a_thought, now = False, clock.time_text(self.city.tick)
            self._arrive(f"{outcome}. It is {now}, and the old future is kept as {left}.")

        self._travel("Rewinding…", partial(self.change, change), show)

    def begin(self, work: Work[Any], purpose: str) -> Task:
        return self.thinking.begin(self.city, work, purpose)

    def hear(self, conversation: int, tick: int, pair: tuple[int, ...]) -> None:
        """Has a chat or a scene of the past put into words."""
        found: list[late_talk.Occasion] = []

        def begin() -> None:
            self.notice, self.edits = None, self.edits + 1
            self.late_words.begin(self.city, self.thinking, found[0])

        self._slowly(
            "Looking back…",
            lambda: found.append(late_talk.find(self.city.world, self.city.past, conversation, tick, pair)),
            begin,
        )

    def do(self, command: Command) -> None:
        self.city.do(command)
        self.edits += 1

    def take(self, tool: Tool, hint: str) -> None:
        self.tool = tool
        self.tell(f"{hint} Esc puts the tool down.")

    def use(self, tool: Tool, start: Tile, tile: Tile) -> None:
        self.do(tool.command(self.city.world, start, tile))
        self.tool = tool if tool.stays_in_hand else None
        self.tell(tool.outcome(self.city.world))

    def _arrive(self, message: str) -> None:
        self._pacer.due, self.tool, self._has_travelled = 0, None, True
        if self.conversing:
            self.conversing.stopped_the_clock = False
        # Another past gives the same numbers to other stories.
        self.follow_arc(None)
        super()._arrive(message)

    def save(self) -> None:
        done = f"Saved {self.city.path.stem} at {clock.time_text(self.city.tick)}."
        self._slowly("Saving…", self.city.save, partial(self.tell, done))

    def copy_to(self, path: Path, then: Job) -> None:
        """As it is now, unsaved minutes included."""

        def arrive() -> None:
            self.notice = None
            then()

        self._slowly("Copying the world…", partial(self.city.save_copy, path), arrive)

    def let_go(self) -> None:
        """Of a city that has been saved. `change_city` has to follow."""
        self.corrections.close()
        self.city.close(save=False)

    def change_city(self, city: City) -> None:
        self.let_go()
        self._take_up(city)
        self._pacer.due, self.tool, self.undoable, self.redoable = 0, None, [], []
        self.cancel_scrub()
        self.select()
        self.follow_arc(None)
        self.remember(last_world=str(city.path.resolve()))
