"""A sentence that is being typed, the model's reading of it, and the player's changes. It draws nothing."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from citysim_app.errors import CitySimError
from citysim_app.minds.running.work import Task
from citysim_app.ui.playing.play import Play
from citysim_app.ui.widgets.text_field import TextField
from citysim_app.world.rules.effect import MOST_EFFECTS, Effect, Verb
from citysim_app.world.state.checks import clean_text
from citysim_app.world.views import effects
from citysim_app.world.views.effects import Offered
from citysim_app.world.views.lives import orders

PAUSE_SECONDS = 0.5
# A reading stays in view for this long before an Enter that came early sends it.
SHOWN_SECONDS = 1.5


@dataclass(frozen=True)
class Chip:
    asked: Effect
    effect: Effect  # completed, if it can be
    problem: str = ""


@dataclass(frozen=True)
class Reading:
    effects: tuple[Effect, ...]
    long_goal: tuple[str, str] | None = None  # with its detail


def _outcome(task: Task | None) -> Any:
    if task and task.error:
        raise task.error
    return task.value if task and task.done else None


class Draft:
    """`send` is given what the chips say, or None to leave the reading to a model later."""

    def __init__(
        self,
        play: Play,
        field: TextField,
        verb: Verb,
        send: Callable[[Reading | None], object],
        hearer: int | None = None,
    ) -> None:
        self._play, self._field, self._send, self.hearer = play, field, send, hearer
        self.verb, self.is_a_goal = verb, False
        self.chips: list[Chip] = []
        self.long_goal: tuple[str, str] | None = None
        self.is_edited = False
        self.reading: Reading | None = None  # of the words and the verb as they are now
        self.failure = ""
        self.will_send = False
        self._edited_from: Reading | None = None
        self._task: Task | None = None
        self._goal_task: Task | None = None
        self._seen, self._changed_at, self._read_at = self._sentence, 0.0, 0.0

    @property
    def _sentence(self) -> tuple[str, Verb, bool]:
        return self._field.text.strip(), self.verb, self.is_a_goal

    @property
    def offered(self) -> dict[str, Offered]:
        return {each.kind: each for each in effects.offered(self._play.world, self.verb)}

    @property
    def can_read(self) -> bool:
        return self._play.thinking.can_read

    @property
    def is_being_read(self) -> bool:
        return bool(self._sentence[0]) and self.can_read and self.reading is None and not self.failure

    @property
    def at_work(self) -> bool:
        return self.is_being_read or self.will_send or time.monotonic() - self._read_at < SHOWN_SECONDS

    @property
    def _shown(self) -> Reading:
        return Reading(tuple(chip.effect for chip in self.chips), self.long_goal)

    @property
    def rival(self) -> Reading | None:
        """A reading that has been kept from replacing the player's own chips."""
        is_new = self.is_edited and self.reading not in (self._edited_from, self._shown)
        return self.reading if is_new else None

    @property
    def goal_obstacle(self) -> str:
        if self.long_goal is None or self.hearer is None:
            return ""
        return orders.goal_obstacle(self._play.world, self.hearer, self.long_goal[0])

    def _checked(self, asked: Effect) -> Chip:
        if asked.kind not in self.offered:
            return Chip(asked, asked, "Hearing of it cannot do this. Choose “It happens”, or remove it.")
        try:
            return Chip(asked, effects.completed_for(self._play.world, asked, self.verb, self.hearer))
        except CitySimError as error:
            return Chip(asked, asked, str(error))

    def _show(self, reading: Reading | None) -> None:
        self.chips = [self._checked(effect) for effect in reading.effects] if reading else []
        self.long_goal = reading.long_goal if reading else None

    def take_the_reading(self) -> None:
        self.is_edited, self._edited_from, self.will_send = False, None, False
        self._show(self.reading)

    def put(self, number: int, effect: Effect | None) -> None:
        """In place of that chip, or after the last. None removes it."""
        self._notice_changes()
        if effect and number >= MOST_EFFECTS:
            raise CitySimError(f"A sentence has up to {MOST_EFFECTS} effects. Remove one first.")
        self.chips[number : number + 1] = [self._checked(effect)] if effect else []
        self.long_goal, self.is_edited, self.will_send = None, True, False
        self._edited_from = self.reading or self._edited_from

    def _notice_changes(self) -> None:
        if self._seen == self._sentence:
            return
        self._seen, self._changed_at = self._sentence, time.monotonic()
        self._task = self._goal_task = self.reading = None
        self.failure, self.will_send = "", False
        if self.is_edited:
            self.chips = [self._checked(chip.asked) for chip in self.chips]
        else:
            self._show(None)

    def update(self) -> None:
        self._notice_changes()
        if self.is_being_read:
            try:
                self._read()
            except CitySimError as error:
                self.failure, self.will_send = str(error), False
        elif self.will_send and time.monotonic() - self._read_at >= SHOWN_SECONDS:
            self._play.when_free(self.send_now)

    def _read(self) -> None:
        play, now = self._play, time.monotonic()
        if self._task is None and (self.will_send or now - self._changed_at >= PAUSE_SECONDS):
            self._task = play.thinking.begin_reading(play.city, self._sentence[0], self.verb, self.hearer)
        if (found := _outcome(self._task)) is None:
            return
        reading = Reading(found)
        if self.is_a_goal and not any(effect.kind == "errand" for effect in found):
            if self._goal_task is None and play.thinking.settled:
                self._goal_task = play.thinking.begin_long_goal(play.city, self._sentence[0])
            if (goal := _outcome(self._goal_task)) is None:
                return
            reading = Reading((), goal) if goal[0] else reading
        self.reading, self._read_at = reading, now
        if not self.is_edited:
            self._show(self.reading)
        # They have something to look at first.
        self.will_send &= not (self.rival or self.goal_obstacle or any(chip.problem for chip in self.chips))

    def submit(self) -> None:
        """Chips that come from a reading wait for the reading of these very words."""
        self._notice_changes()
        clean_text(self._field.text)
        if self.is_being_read and (self._edited_from or not self.is_edited):
            self.will_send = True
        else:
            self.send_now()

    def send_now(self) -> None:
        self._notice_changes()
        self.will_send, (text, verb, _), shown = False, self._sentence, self._shown
        if problem := next((chip.problem for chip in self.chips if chip.problem), ""):
            raise CitySimError(f"One of the effects will not do. {problem}")
        self._send(shown if self.reading or self.is_edited else None)
        if self.reading and not self.reading.long_goal and self.reading.effects != shown.effects:
            self._play.city.answers.correct_reading(text, verb, self.reading.effects, shown.effects)
