"""How much of everything a validation does."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Scale:
    seeds: tuple[int, ...]
    # The town.
    residents: int
    days: int
    lessons_an_hour: int
    teaching_minutes: int
    # The naming game.
    minorities: tuple[float, ...]
    naming_lessons_minutes: int
    # The recommender's ratings.
    samples: tuple[int, ...]
    repeats: int
    raters: int
    # Timed rounds.
    agents: tuple[int, ...]
    most_workers: int
    # Beside real people. With no sample, it is a survey's usual one.
    survey_sample: int | None
    anchors: int
    classic_respondents: int
    # In place of the scenarios' own, by scenario.
    parameters: dict[str, dict[str, object]] = field(default_factory=dict)


FULL = Scale(
    seeds=(1, 2, 3),
    # About 215 households, as in the villages that its network is set beside.
    residents=500,
    days=14,
    lessons_an_hour=600,
    teaching_minutes=60,
    minorities=(0, 0.1, 0.2, 0.3, 0.4),
    naming_lessons_minutes=20,
    # The last three are GenSim's.
    samples=(320, 3200, 32_000, 320_000),
    repeats=10,
    raters=32_000,
    agents=(1000, 10_000, 100_000),
    most_workers=8,
    survey_sample=None,
    anchors=100,
    classic_respondents=10,
)
QUICK = Scale(
    seeds=(1,),
    residents=40,
    days=1,
    lessons_an_hour=1,
    teaching_minutes=3,
    minorities=(0.4,),
    naming_lessons_minutes=5,
    samples=(10, 40),
    repeats=2,
    raters=40,
    agents=(30, 60),
    most_workers=1,
    survey_sample=1,
    anchors=10,
    classic_respondents=2,
    parameters={
        "recommender": {"sample": 6, "films": 100},
        "naming-game": {"minority_begins": "20m", "lasts": "50m"},
    },
)
