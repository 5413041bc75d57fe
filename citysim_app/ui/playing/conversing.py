"""The player's conversation with a resident: lines wait their turn, and the models get ready in between."""

from collections import deque
from collections.abc import Callable

from citysim_app.engine.branching import Moment
from citysim_app.engine.city import City
from citysim_app.engine.thinking import Thinking
from citysim_app.errors import CitySimError
from citysim_app.minds.running.work import Task


class Conversing:
    def __init__(
        self, resident: int, note_change: Callable[[Moment], None], *, stopped_the_clock: bool
    ) -> None:
        """`note_change` is given the moment before each turn, so that it can be undone."""
        self.resident, self.stopped_the_clock = resident, stopped_the_clock
        self.waiting = deque[str]()  # the first is being answered
        self.problem, self.answers = "", 0
        self._unsaid = ""
        self._task: Task | None = None
        self._ready_with = ""
        self._note_change, self._before = note_change, Moment(0, 0, 0)

    @property
    def so_far(self) -> str:
        return self._task.so_far if self._task else ""

    def say(self, text: str) -> None:
        self.waiting.append(text)
        self.problem = ""

    def take_back(self) -> str:
        """What was typed and came to nothing, once."""
        unsaid, self._unsaid = self._unsaid, ""
        return unsaid

    def _give_up(self, error: CitySimError) -> None:
        """Lines that wait may follow on from the one that failed."""
        self.problem, self._unsaid = str(error), " ".join(self.waiting)
        self.waiting.clear()

    def update(self, city: City, thinking: Thinking) -> bool:
        """Just after the model's answers have been taken in. Says whether a turn has ended."""
        has_ended = False
        if (task := self._task) and task.done:
            self._task, self._ready_with, has_ended = None, "", True
            if task.error:
                self._give_up(task.error)
            else:
                self.waiting.popleft()
                self.answers += 1
                self._note_change(self._before)
        if self._task or not (thinking.settled or thinking.is_withheld):
            return has_ended
        if self.waiting:
            self._before = city.moment
            try:
                self._task = thinking.begin_chat(city, self.resident, self.waiting[0])
            except CitySimError as error:
                self._give_up(error)
        elif self._ready_with != thinking.voice_name and thinking.ready and not thinking.is_withheld:
            self._ready_with = thinking.voice_name
            thinking.get_ready_to_chat(city, self.resident)
        return has_ended
