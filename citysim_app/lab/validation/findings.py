"""All that a validation has measured."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from citysim_app.engine.provenance import ModelIdentity
from citysim_app.lab.validation import conventions, ratings
from citysim_app.lab.validation.conventions import Game
from citysim_app.lab.validation.people import PARTY, Trial
from citysim_app.lab.validation.scale import Scale
from citysim_app.lab.validation.speed import Round
from citysim_app.lab.validation.teaching import Instinct
from citysim_app.lab.validation.yardsticks import YARDSTICKS
from citysim_app.world.core.arrays import Array


@dataclass
class Arm:
    """The runs with the model on, or those with it off."""

    name: str
    town_instinct: Instinct
    naming_instinct: Instinct
    rating_instinct: Instinct
    towns: dict[int, dict[str, float]] = field(default_factory=dict)  # by seed
    games: dict[int, dict[float, Game]] = field(default_factory=dict)  # by seed and minority
    shares: dict[int, Array] = field(default_factory=dict)  # by repeat: [sample size, stars]

    def values(self, key: str) -> list[float]:
        """Of a yardstick, for each seed or repeat."""
        if key == "tipping_minority":
            return [conventions.tipping_percent(games) for games in self.games.values()]
        if key == "rating_distance":
            return [float(ratings.distance(shares[-1])) for shares in self.shares.values()]
        return [figures[key] for figures in self.towns.values()]

    def verdict(self, key: str) -> str:
        return YARDSTICKS[key].verdict(self.values(key))


@dataclass
class Findings:
    scale: Scale
    model: ModelIdentity
    command: str
    arms: list[Arm] = field(default_factory=list)  # model off, then on
    instinct_is_the_examples: bool = False
    rounds: list[Round] = field(default_factory=list)
    batch_seconds: dict[int, float] = field(default_factory=dict)  # by workers
    # The shares of stars under each of several instincts, fitted to different answers of the model.
    retaught: list[Array] = field(default_factory=list)
    trials: list[Trial] = field(default_factory=list)  # for each model
    busy_percent: float = 0  # of the processors, before the timing began
    seconds: float = 0

    def rows(self) -> Iterator[tuple[object, ...]]:
        """Tidy, under a header. `setting` is a minority, a sample size, or a count of agents or workers."""
        yield "part", "model", "seed", "setting", "measure", "value"
        for arm in self.arms:
            for key in YARDSTICKS:
                for seed, value in enumerate(arm.values(key), 1):
                    yield "real towns", arm.name, seed, None, key, value
            for seed, games in arm.games.items():
                for minority, game in games.items():
                    for measure, value in game._asdict().items():
                        yield "naming game", arm.name, seed, minority, measure, value
            for seed, by_size in arm.shares.items():
                for size, shares in zip(self.scale.samples, by_size.tolist(), strict=False):
                    for stars, share in zip(ratings.STARS, shares, strict=True):
                        yield "ratings", arm.name, seed, size, f"share_of_{stars}", share
        for number, shares in enumerate(self.retaught, 1):
            for stars, share in zip(ratings.STARS, shares.tolist(), strict=True):
                yield "ratings, taught afresh", "on", number, self.scale.raters, f"share_of_{stars}", share
        for one in self.rounds:
            switch = "off" if one.model == "none" else "on"
            yield f"round of {one.scenario}", switch, None, one.residents, "seconds", one.seconds
        for workers, seconds in self.batch_seconds.items():
            yield "workers", self.arms[-1].name, None, workers, "seconds", seconds
        for trial in self.trials:
            for classic in trial.classics:
                figures = (
                    classic.control,
                    classic.treated,
                    classic.effect.mean,
                    classic.effect.low,
                    classic.effect.high,
                )
                for measure, value in zip(
                    ("control", "treated", "effect", "low", "high"), figures, strict=True
                ):
                    yield "classics", trial.model, None, classic.key, measure, value
            for gap in (gap for gap in trial.survey.distances if gap.split == PARTY):
                yield "voters", trial.model, None, gap.question, f"distance of {gap.method}", gap.value
