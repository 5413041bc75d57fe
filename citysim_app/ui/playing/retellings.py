"""The voice's retellings of the stories that the player has opened. They are no part of the world."""

from typing import NamedTuple

from citysim_app.engine.city import City
from citysim_app.engine.thinking import Thinking
from citysim_app.minds.running.work import Task
from citysim_app.minds.tasks.retelling import Notes


class Retelling(NamedTuple):
    text: str
    model: str


class Retellings:
    def __init__(self) -> None:
        self.kept: dict[Notes, Retelling] = {}
        self.wanted: Notes | None = None  # of the story that is open
        self.in_hand: tuple[Notes, Task] | None = None
        # A voice that has failed at a story is not asked again, until a rewind.
        self._tried: set[tuple[Notes, object]] = set()

    def update(self, city: City, thinking: Thinking) -> bool:
        """Says whether one has begun or ended."""
        if self.in_hand and self.in_hand[1].done:
            (notes, task), self.in_hand = self.in_hand, None
            if task.value:
                self.kept[notes] = Retelling(task.value, task.model)
            return True
        wanted, voice = self.wanted, (thinking.voice_name, id(city.world))
        if wanted is None or wanted in self.kept or (wanted, voice) in self._tried:
            return False
        if (begun := thinking.begin_retelling(city, wanted)) is None:
            return False
        if self.in_hand:
            self._tried.discard((self.in_hand[0], voice))
        self._tried.add((wanted, voice))
        self.in_hand = wanted, begun
        return True
