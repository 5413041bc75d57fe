"""Gets words for a chat or a scene that the player opens."""

from collections.abc import Callable

from citysim_app.engine.city import City
from citysim_app.engine.thinking import Thinking
from citysim_app.errors import CitySimError
from citysim_app.minds.running.work import Task
from citysim_app.minds.tasks.talk import late_talk


class LateWords:
    def __init__(self, tell: Callable[[str, bool], None]) -> None:
        self._tell = tell
        self.in_hand: dict[int, Task] = {}

    def begin(self, city: City, thinking: Thinking, occasion: late_talk.Occasion) -> None:
        if not thinking.ready:
            raise CitySimError(f"Words need a model: {thinking.status.message}. Press M to choose one.")
        if occasion.conversation not in self.in_hand:
            self.in_hand[occasion.conversation] = thinking.begin_late_talk(city, occasion)

    def update(self) -> bool:
        """Says whether any has ended."""
        ended = [self.in_hand.pop(number) for number, task in list(self.in_hand.items()) if task.done]
        for task in ended:
            if not task.value:
                self._tell(str(task.error or late_talk.NO_WORDS), True)
        return bool(ended)
