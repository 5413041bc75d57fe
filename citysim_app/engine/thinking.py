"""A model at work for a city: its answers come back as commands."""

from collections.abc import Callable, Iterable
from typing import Self

from citysim_app.engine.city import City
from citysim_app.engine.settings import Settings
from citysim_app.errors import CitySimError
from citysim_app.llm import ModelService, ModelState, ModelStatus, resolve_model
from citysim_app.minds.mind import Mind
from citysim_app.world.clock import HOUR, LAST_TICK

NO_MODEL = ModelStatus(ModelState.UNAVAILABLE, "No model is chosen", None, 0)


class Thinking:
    """Starts at once, fetching the model if need be. With the model `none` it does nothing."""

    def __init__(self, model: str, settings: Settings, *, beside_a_window: bool = False) -> None:
        spec = resolve_model(model)
        self.name = spec.name if spec else "none"
        self._settings = settings
        threads = settings.model_threads(beside_a_window=beside_a_window)
        self.service = ModelService(spec, threads=threads) if spec else None
        self._mind = Mind(self.service, self.name) if self.service else None
        self._budgeted_tick: int | None = None
        self._world: object = None

    @property
    def status(self) -> ModelStatus:
        return self.service.status if self.service else NO_MODEL

    @property
    def ready(self) -> bool:
        return self.status.state is ModelState.READY

    @property
    def deciding_for(self) -> list[int]:
        return self._mind.waiting_for("decision") if self._mind else []

    @property
    def writing_for(self) -> list[int]:
        return self._mind.waiting_for("thought") if self._mind else []

    def watch(self, selected: int | None, in_view: Iterable[int]) -> None:
        """These residents go first."""
        if self._mind:
            self._mind.watch(selected, in_view)

    def _follow(self, city: City) -> Mind | None:
        """Answers to a world that has since been rewound or closed are dropped."""
        if self._mind and self._world is not city.world:
            self._mind.drop_everything()
            self._world, self._budgeted_tick = city.world, None
        return self._mind

    def collect(self, city: City, *, wait_seconds: float = 0) -> None:
        if mind := self._follow(city):
            for call in mind.finished(wait_seconds):
                city.take_in(call)

    def think_now(self, city: City, resident: int) -> None:
        """A fresh thought for one resident, ahead of all other work."""
        if (mind := self._follow(city)) and self.ready:
            mind.think_now(city.world, resident)

    def keep_busy(self, city: City, minutes_per_second: float) -> None:
        """For a clock that never waits: give the model whatever it can finish in time."""
        if (mind := self._follow(city)) and self.ready:
            mind.keep_busy(city.world, minutes_per_second)

    def caught_up(self, city: City) -> bool:
        """For a clock that waits: hand out this tick's share of the budget, and say whether it is done."""
        mind = self._follow(city)
        if not mind:
            return True
        if self._budgeted_tick != city.tick and self.ready:
            self._budgeted_tick = city.tick
            decisions = _share(self._settings.decisions_per_hour, city.tick)
            mind.plan(decisions, _share(self._settings.thoughts_per_hour, city.tick))
        return not mind.feed(city.world)

    def wait_for_model(self, seconds: float) -> None:
        if self.service:
            self.service.wait_until_settled(seconds)

    def close(self) -> None:
        if self.service:
            self.service.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def _share(per_hour: int, tick: int) -> int:
    return (tick + 1) * per_hour // HOUR - tick * per_hour // HOUR


def run(
    city: City,
    minutes: int,
    thinking: Thinking | None = None,
    should_go_on: Callable[[], bool] = lambda: True,
) -> None:
    """Run headless, waiting for the model's budget, so that results do not depend on the machine's speed."""
    if not 0 <= minutes <= LAST_TICK - city.tick:
        raise CitySimError(f"Cannot run for {minutes} minutes. Choose 0 to {LAST_TICK - city.tick}.")
    end = city.tick + minutes
    while city.tick < end and should_go_on():
        if thinking and thinking.status.state not in (ModelState.READY, ModelState.UNAVAILABLE):
            thinking.wait_for_model(0.2)
        elif thinking and not thinking.caught_up(city):
            thinking.collect(city, wait_seconds=0.2)
        else:
            city.step()
    city.save()
