"""A town left alone for some weeks, and its figures under the keys of yardsticks.toml."""

from collections.abc import Callable

from citysim_app.engine.city import City
from citysim_app.engine.thinking import run
from citysim_app.lab import distribution
from citysim_app.lab.measures import time_use
from citysim_app.lab.validation import network
from citysim_app.lab.validation.teaching import Instinct, scratch_town
from citysim_app.world.commands import News
from citysim_app.world.core import clock
from citysim_app.world.core.arrays import Array
from citysim_app.world.residents import stories
from citysim_app.world.state.world import World
from citysim_app.world.step import invariants
from citysim_app.world.step.minute import step
from citysim_app.world.views.town import Town

WEEK = len(clock.WEEKDAYS)
# Instinct is practised on this very story, so it needs no appraisal.
ORDINARY_NEWS = "The old clock has been repaired."


def live(world: World, days: int, watch: Callable[[World], None] = lambda world: None) -> World:
    """With no file. `watch` sees the world at the end of each day, with that day's happenings."""
    for _ in range(days):
        for _ in range(clock.DAY):
            step(world)
        if faults := invariants.broken(world):
            raise RuntimeError(f"Seed {world.seed}, tick {world.tick}: {faults}")
        watch(world)
        world.happenings.clear()
    return world


def weekly(values: Array) -> Array:
    """Means of whole weeks or, in a shorter run, of what there is."""
    days = min(len(values), WEEK)
    return values[: len(values) // days * days].reshape(-1, days).mean(axis=1)


def unemployment_by_week(world: World) -> Array:
    days = Town(world).days
    return weekly(100 * days["unemployed"] / days["working_age"])


def daily_life(city: City) -> dict[str, float]:
    use = time_use(city)
    return {
        "sleep": use.sleep_hours,
        "asleep_at_three": 100 * use.asleep_at_three,
        "asleep_at_noon": 100 * use.asleep_at_noon,
        "work": use.work_hours_on_a_day_worked,
        "trips": use.trips_a_day,
    }


def economy(world: World) -> dict[str, float]:
    income, jobless = distribution.income_gini(world), unemployment_by_week(world)
    poorest, middle, richest = (100 * share for share in distribution.food_shares(world)[::2])
    return {
        "income_gini": income,
        "wealth_gini_excess": distribution.wealth_gini(world) - income,
        "unemployment_lowest": float(jobless.min()),
        "unemployment_highest": float(jobless.max()),
        "food_poorest": poorest,
        "food_middle": middle,
        "food_richest": richest,
        "food_fall": min(poorest - middle, middle - richest),
    }


def never_hear_in_town(world: World) -> float:
    """Runs the world on until the news is stale."""
    story = News(text=ORDINARY_NEWS, to=tuple(world.adults[::100].tolist())).apply(world)
    for _ in range(world.rules.constants.news_fresh_minutes):
        step(world)
        world.happenings.clear()
    return 100 - 100 * len(stories.holders(world, story)) / len(world.living)


def figures(seed: int, residents: int, days: int, instinct: Instinct) -> dict[str, float]:
    """Time use is that of the first week. The rest is measured at the end."""
    with scratch_town(seed, residents) as city:
        instinct.give(city)
        run(city, min(days, WEEK) * clock.DAY)
        found, world = daily_life(city), city.world
    live(world, max(days - WEEK, 0))
    found |= network.figures(world) | economy(world)
    return found | {"never_hear_in_town": never_hear_in_town(world)}
