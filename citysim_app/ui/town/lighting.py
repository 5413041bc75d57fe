"""Daylight by the hour, and the light of lamps, rooms and fires on each tile corner."""

import numpy as np

from citysim_app.world.core import clock
from citysim_app.world.core.arrays import NOWHERE, Array
from citysim_app.world.state.world import World
from citysim_app.world.town import seasons
from citysim_app.world.views.ground import Places
from citysim_app.world.views.population import Residents

NIGHT = (0.30, 0.34, 0.56)
# (hours after sunrise, colour of the sky's light), and the same for sunset.
DAWN = ((-1.0, NIGHT), (0.0, (0.72, 0.62, 0.70)), (0.9, (1.0, 0.94, 0.86)), (2.2, (1.0, 1.0, 1.0)))
DUSK = ((-2.2, (1.0, 1.0, 1.0)), (-0.8, (1.0, 0.85, 0.70)), (0.1, (0.66, 0.53, 0.66)), (1.1, NIGHT))
STORM_SKY = np.array([0.58, 0.63, 0.74])
WEATHER_SKIES = {
    "cloudy": (0.88, 0.89, 0.93),
    "rain": (0.77, 0.81, 0.89),
    "snow": (0.9, 0.92, 0.97),
    "hot": (1.08, 1.01, 0.87),
}


def ambient(world: World, fraction: float, storm: float) -> tuple[float, float, float]:
    hour = (clock.minute_of_day(world.tick) + fraction) / clock.HOUR
    sunrise, sunset = (minute / clock.HOUR for minute in seasons.daylight(world))
    hours = [sunrise + after for after, _ in DAWN] + [sunset + after for after, _ in DUSK]
    colours = np.array([colour for _, colour in DAWN + DUSK])
    sky = np.array([np.interp(hour, hours, channel) for channel in colours.T])
    weather = seasons.weather(world).key
    overcast = np.array(WEATHER_SKIES.get(weather, (1.0, 1.0, 1.0)))
    # Driving snow is bright.
    overcast += (STORM_SKY - overcast) * storm * (0.35 if weather == "snow" else 1)
    red, green, blue = np.maximum(sky * overcast, np.array(NIGHT) * 0.85).tolist()
    return red, green, blue


def darkness(sky: tuple[float, float, float]) -> float:
    """0 while lamps are off, 1 once they are fully on."""
    return float(np.clip((0.8 - sky[1]) / 0.3, 0, 1))


def occupied(world: World) -> tuple[Array, Array]:
    """For each place, and once more for NOWHERE: is anyone in it, and is anyone awake in it?"""
    people = Residents(world)
    place, awake = np.where(people.on_the_map, people.underfoot.place, NOWHERE), ~people.asleep
    anyone, up = np.zeros((2, len(Places(world)) + 1), bool)
    anyone[place], up[place[awake]] = True, True
    anyone[NOWHERE] = up[NOWHERE] = False
    return anyone, up


def pool(shape: tuple[int, ...], x: float, y: float, radius: float) -> Array:
    rows, columns = np.ogrid[: shape[0], : shape[1]]
    return np.clip(1.15 - np.hypot(columns - x, rows - y) / radius, 0, 1) ** 1.4


def lamps(radius: Array, tiles: tuple[int, int, int, int]) -> Array:
    """On the corners of the given tiles, lamps just outside them included."""
    left, top, right, bottom = tiles
    light = np.zeros((bottom - top + 1, right - left + 1))
    reach = 8
    near_left, near_top = max(left - reach, 0), max(top - reach, 0)
    for y, x in np.argwhere(radius[near_top : bottom + reach, near_left : right + reach]).tolist():
        x, y = x + near_left, y + near_top
        x0, y0 = max(x - left - reach, 0), max(y - top - reach, 0)
        patch = light[y0 : max(y - top + reach + 1, 0), x0 : max(x - left + reach + 1, 0)]
        patch += pool(patch.shape, x + 0.5 - left - x0, y + 0.5 - top - y0, min(int(radius[y, x]), reach - 1))
    return np.minimum(light, 1)


def rooms(lit_tiles: Array) -> Array:
    """Full light inside a lit building, and a little on the ground by its walls."""
    padded = np.pad(lit_tiles.astype(float), 1, mode="edge")
    share = (padded[:-1, :-1] + padded[:-1, 1:] + padded[1:, :-1] + padded[1:, 1:]) / 4
    return share**1.5
