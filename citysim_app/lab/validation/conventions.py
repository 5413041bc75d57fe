"""How large a committed minority has to be to overturn a convention, in the naming game."""

import math
from collections.abc import Mapping
from statistics import fmean
from typing import NamedTuple

from citysim_app.engine.settings import Settings
from citysim_app.lab.validation.teaching import Instinct, answering, scratch_stage

GAME = "naming-game"
# Two names picked by lot reach 0.8 among 24 players about once in 650 games.
LEAST_AGREEMENT = 0.8
LAST_READINGS = 3


class Game(NamedTuple):
    agreement_before: float  # the share who used the commoner name
    converted: float  # the share of the others who use the minority's at the end


def teach(model: str, settings: Settings, minutes: int, parameters: Mapping[str, object]) -> Instinct:
    with (
        answering(model, settings) as thinking,
        scratch_stage(GAME, {**parameters, "sample": 10}, 0, thinking=thinking) as stage,
    ):
        stage.run(minutes)
        return Instinct.of(stage.city)


def play(seed: int, minority: float, instinct: Instinct, parameters: Mapping[str, object]) -> Game:
    with scratch_stage(GAME, {**parameters, "minority": minority}, seed, instinct=instinct) as stage:
        stage.run()
        readings = stage.results()
    before, converted = (
        [reading.value for reading in readings if reading.measure == name]
        for name in ("agreement_before_the_minority", "converted")
    )
    return Game(before[-1], fmean(converted[-LAST_READINGS:]))


def tipping_percent(games: Mapping[float, Game]) -> float:
    """The smallest minority from which on most are converted. NaN if none is, or no convention had formed."""
    tipping = math.nan
    for minority, game in sorted(games.items(), reverse=True):
        if game.agreement_before < LEAST_AGREEMENT or game.converted <= 0.5:
            break
        tipping = 100 * minority
    return tipping
