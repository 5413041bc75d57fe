"""Has the model write each evening's paper while the town runs."""

from functools import partial

from citysim_app.engine import newspaper
from citysim_app.minds.mind import WATCHED
from citysim_app.minds.running.work import Task
from citysim_app.ui.playing.play import Play
from citysim_app.world.state.world import World
from citysim_app.world.views import newspaper_facts

# Any faster, and the paper would take most of the model's time. It can still be asked for.
FASTEST_PACE = 10


class NewspaperWriter:
    def __init__(self, play: Play) -> None:
        self._play = play
        self._seen: tuple[World, int] | None = None
        self.task: Task | None = None

    @property
    def is_writing(self) -> bool:
        return self.task is not None and not self.task.done

    def write(self, day: int) -> None:
        """At the player's wish, ahead of other work."""
        play = self._play
        self.task = play.begin(play.thinking.reporting(play.city, day), newspaper.PURPOSE)

    def update(self) -> None:
        play = self._play
        due = play.present, newspaper_facts.latest_day(play.present.tick)
        has_time = not play.halted and (play.pace <= FASTEST_PACE or play.waits_for_model)
        if due[1] and due != self._seen and has_time and play.thinking.ready and not self.is_writing:
            self._seen = due
            play.when_free(partial(self._write_if_unwritten, due[1]))

    def _write_if_unwritten(self, day: int) -> None:
        city, thinking = self._play.city, self._play.thinking
        if day == newspaper_facts.latest_day(city.tick) and newspaper.read(city, day).model is None:
            self.task = thinking.begin(city, thinking.reporting(city, day), newspaper.PURPOSE, WATCHED)
