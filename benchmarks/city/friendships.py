"""The network of 1,000 residents on habit, at the founding and after eight weeks, with how they live."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.common.figures import Figure, against_real_towns
from citysim_app.engine.city import City
from citysim_app.engine.thinking import run
from citysim_app.lab.validation import network, town
from citysim_app.world.core import clock
from citysim_app.world.residents import ties
from citysim_app.world.state.world import World

SEEDS = (11, 12, 13)
RESIDENTS, WEEKS = 1000, 8


def _friendships(world: World) -> set[tuple[int, int]]:
    one, other, _ = ties.friendships(world)
    return set(zip(one.tolist(), other.tolist(), strict=True))


def measure(folder: Path) -> Iterator[Figure]:
    for seed in SEEDS:
        with City.create(folder / f"{seed}.city", seed=seed, residents=RESIDENTS) as city:
            yield from against_real_towns(network.figures(city.world), f"Seed {seed}, at the start")
            first = _friendships(city.world)
            run(city, town.WEEK * clock.DAY)
            yield from against_real_towns(town.daily_life(city), f"Seed {seed}, first week")
            world = city.world
        town.live(world, (WEEKS - 1) * town.WEEK)
        heading, last = f"Seed {seed}, after {WEEKS} weeks", _friendships(world)
        yield from against_real_towns(network.figures(world) | town.economy(world), heading)
        yield Figure(f"{heading}: friendships that are new", 100 * len(last - first) / len(last), "%")
        yield Figure(f"{heading}: first friendships that ended", 100 * len(first - last) / len(first), "%")
