"""An instinct from a model's answers, for runs that are too long or too many for the model itself."""

import contextlib
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from citysim_app import paths
from citysim_app.engine.city import City
from citysim_app.engine.settings import Budget, Settings
from citysim_app.engine.thinking import Thinking, run
from citysim_app.errors import CitySimError
from citysim_app.scenarios import Scenario, Stage
from citysim_app.world.commands.model import FitInstinct
from citysim_app.world.decisions import custom_kinds, questions
from citysim_app.world.decisions.instinct import policy as policy_of

EXAMPLE_WORLD = paths.EXAMPLE_WORLDS / "first-day.city"


@dataclass(frozen=True)
class Instinct:
    """With no policies, it is habit."""

    policies: Sequence[FitInstinct] = ()
    answers: int = 0

    @staticmethod
    def of(city: City) -> "Instinct":
        """As it is now: a logged policy lacks the features that the catalogues have gained since."""
        world, asked = city.world, []
        for name, kind in questions.kinds(world).items():
            if questions.has_instinct(world, name) and name not in custom_kinds.former(world):
                table = policy_of(world, questions.known_kind_id(world, name))
                asked.append(
                    FitInstinct(kind=name, log_odds=table[:, : max(kind.wording(world)) + 1].tolist())
                )
        return Instinct(asked, len(city.lessons()))

    def give(self, city: City) -> None:
        for policy in self.policies:
            city.do(policy)


HABIT = Instinct()


def practice_only(settings: Settings, lessons_an_hour: int) -> Settings:
    budget = dict.fromkeys(Budget.model_fields, 0) | {"practice": lessons_an_hour}
    return settings.model_copy(update={"budget": Budget(**budget)})


def _check(thinking: Thinking) -> None:
    if thinking.service and not thinking.ready:
        raise CitySimError(
            f"The model is not answering: {thinking.status.message}. Choose another with --model, or none."
        )


@contextlib.contextmanager
def answering(model: str, settings: Settings) -> Iterator[Thinking]:
    """Elsewhere residents go on by habit when the model fails. Here that would pass for its result."""
    with Thinking(model, settings) as thinking:
        thinking.wait_until_settled()
        _check(thinking)
        yield thinking
        _check(thinking)


@contextlib.contextmanager
def scratch_town(seed: int, residents: int | None = None, scenario: Scenario | None = None) -> Iterator[City]:
    create = scenario.create if scenario else City.create
    with tempfile.TemporaryDirectory() as folder:
        city = create(Path(folder, "town.city"), seed=seed, residents=residents)
        try:
            yield city
        finally:
            city.close(save=False)


@contextlib.contextmanager
def scratch_stage(
    name: str,
    parameters: Mapping[str, object],
    seed: int,
    residents: int | None = None,
    *,
    instinct: Instinct = HABIT,
    thinking: Thinking | None = None,
) -> Iterator[Stage]:
    with scratch_town(seed, residents, Scenario.load(name, parameters)) as city:
        instinct.give(city)
        yield Stage(city, thinking)


def from_the_example(model_name: str) -> Instinct | None:
    """The example world's, if that model taught it and it fits today's rules."""
    with (
        contextlib.suppress(CitySimError),
        City.open(EXAMPLE_WORLD, read_only=True) as example,
        scratch_town(1) as trial,
    ):
        if example.cached_answers(model_name):
            (taught := Instinct.of(example)).give(trial)
            return taught
    return None


def from_practice(model: str, settings: Settings, lessons_an_hour: int, minutes: int) -> Instinct:
    with scratch_town(1) as city, answering(model, practice_only(settings, lessons_an_hour)) as thinking:
        run(city, minutes, thinking)
        return Instinct.of(city)
