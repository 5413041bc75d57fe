"""The year, its seasons and the day's weather. The year's length can change at any time."""

import numpy as np

from citysim_app.world.core import chance
from citysim_app.world.core.arrays import Array
from citysim_app.world.core.clock import PHASES, Ticks
from citysim_app.world.core.compiled import anywhere
from citysim_app.world.rules.catalogue import Season, Weather
from citysim_app.world.state.world import World
from citysim_app.world.town import effects


def phases_a_day(world: World) -> int:
    return -(-PHASES // world.rules.constants.days_per_year)


def season(world: World) -> Season:
    return world.rules.seasons[int(world.town.year_phase[0]) * len(world.rules.seasons) // PHASES]


def weather(world: World) -> Weather:
    for row in reversed(effects.under_way(world, "weather")):
        for entry in world.rules.weathers:
            if entry.key == world.effects.key[row]:
                return entry
    return world.rules.weathers[world.town.weather[0]]


def daylight(world: World) -> tuple[int, int]:
    """Sunrise and sunset as minutes of the day. Each season's own are reached in its middle."""
    seasons = world.rules.seasons
    earlier, part = divmod(int(world.town.year_phase[0]) * len(seasons) - PHASES // 2, PHASES)
    one, other = seasons[earlier], seasons[(earlier + 1) % len(seasons)]
    sunrise = one.sunrise + (other.sunrise - one.sunrise) * part // PHASES
    sunset = one.sunset + (other.sunset - one.sunset) * part // PHASES
    return sunrise, sunset


@anywhere
def outdoors_percent(by_day: int, sunrise: int, sunset: int, minute: int) -> int:
    """How tempting a park or a square is at that time of day."""
    return by_day if sunrise <= minute < sunset else by_day // 3


def harvest_price_percent(world: World) -> int:
    spread = world.rules.constants.harvest_spread_percent
    luck = int(chance.draw(world.seed, "harvest", world.town.year)[0]) % (2 * spread + 1) - spread
    return season(world).harvest_price_percent * (100 + luck) // 100


def per_million_a_day(world: World, percent_a_year: Ticks) -> Ticks:
    return percent_a_year * 10_000 // world.rules.constants.days_per_year


def advance(world: World) -> Array:
    """A day passes. Returns whose birthday it is."""
    town, before = world.town, int(world.town.year_phase[0])
    years, town.year_phase[0] = divmod(before + phases_a_day(world), PHASES)
    town.year[0] += years
    odds = np.array([[season(world).weather.get(entry.key, 0) for entry in world.rules.weathers]])
    town.weather[0] = chance.pick(odds, world.draw("weather", np.zeros(1)))[0]
    until_birthday = (world.kin.birthday - before) % PHASES
    return np.flatnonzero(world.people.present & (until_birthday < phases_a_day(world)))
