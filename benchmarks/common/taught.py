"""What `small` gives a long run: an instinct for every decision kind, and its reading of a rumour."""

import json
import os
from pathlib import Path
from typing import NamedTuple

from citysim_app import paths
from citysim_app.engine.city import City
from citysim_app.engine.settings import Settings
from citysim_app.engine.thinking import Thinking, run
from citysim_app.lab.validation.teaching import practice_only
from citysim_app.minds.learning.fitting import Learner
from citysim_app.world.commands.model import Appraise, FitInstinct
from citysim_app.world.core import clock
from citysim_app.world.decisions import questions

EXAMPLE_WORLD = paths.ASSETS.parent / "saves" / "first-day.city"
RUMOUR = "I hear the bank has lost everyone's savings and is about to go under."
LESSONS = 1200


class Taught(NamedTuple):
    policies: list[FitInstinct]
    rumour: Appraise


def _teach(folder: Path) -> Taught:
    with (
        City.create(folder / "school.city") as city,
        Thinking("small", practice_only(Settings(), LESSONS)) as minds,
    ):
        city.tell_news(RUMOUR, to=[0])
        run(city, clock.HOUR, minds)
        learner = Learner(city.lessons())
        rumour = next(command for command in city.commands()[0] if isinstance(command, Appraise))
        return Taught([learner.fit(city.world, kind) for kind in questions.KINDS], rumour)


def taught(folder: Path) -> Taught:
    """CITYSIM_INSTINCT names a file that keeps it, to be used again."""
    kept = Path(os.environ.get("CITYSIM_INSTINCT") or folder / "instinct.json")
    if not kept.exists():
        policies, rumour = _teach(folder)
        kept.write_text(json.dumps([command.model_dump() for command in (rumour, *policies)]))
    first, *rest = json.loads(kept.read_text())
    return Taught([FitInstinct.model_validate(policy) for policy in rest], Appraise.model_validate(first))


def example_instinct() -> list[FitInstinct]:
    """The one that `small` taught the example world. It has none for intentions and replies."""
    with City.open(EXAMPLE_WORLD, read_only=True) as example:
        learner = Learner(example.lessons())
        return [learner.fit(example.world, kind) for kind in questions.KINDS if learner.lessons[kind]]


def give_instinct(city: City) -> None:
    for policy in example_instinct():
        city.do(policy)
