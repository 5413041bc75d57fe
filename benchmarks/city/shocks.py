"""Five shocks to a city on the model's instinct, each against a branch that is left alone."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.common import long_runs
from benchmarks.common.figures import Figure
from benchmarks.common.long_runs import branch
from benchmarks.common.taught import RUMOUR, Taught, taught
from citysim_app import maps
from citysim_app.lab.validation.town import live
from citysim_app.world.commands import News, SetPolicy, StartEvent
from citysim_app.world.core import clock
from citysim_app.world.core.arrays import Array
from citysim_app.world.core.layout import Ground, Layout
from citysim_app.world.daily.activities import TRAVEL
from citysim_app.world.space import places
from citysim_app.world.state.world import World
from citysim_app.world.step.minute import step
from citysim_app.world.views.town import Town

SETTLING_DAYS, WATCHED_DAYS = 28, 42
RIVER_WIDTH, BRIDGE_COLUMNS = 7, (22, 66, 110)


def _with_a_river(layout: Layout) -> tuple[Layout, int]:
    """The town, cut in half along its main road, since few live beyond its own river. Also the cut's row."""
    main_road = np.flatnonzero((layout.ground == Ground.ROAD).all(axis=1))
    bank = int(main_road[len(main_road) // 2])
    river = np.full((RIVER_WIDTH, layout.ground.shape[1]), Ground.BLOCKED, np.uint8)
    for column in BRIDGE_COLUMNS:
        river[:, column - 1 : column + 2] = Ground.ROAD
    ground = np.insert(layout.ground, [bank] * RIVER_WIDTH, river, axis=0)
    uses = np.insert(layout.uses, [bank] * RIVER_WIDTH, 0, axis=0)
    moved = tuple(replace(plan, y=plan.y + RIVER_WIDTH * (plan.y > bank)) for plan in layout.places)
    return Layout(ground, uses, moved), bank + RIVER_WIDTH // 2


def _since_the_shock(world: World, name: str) -> Array:
    return Town(world).days[name][SETTLING_DAYS:]


def _after(start: World, event: str) -> World:
    world = branch(start)
    StartEvent(kind=event).apply(world)
    return world


def _shortage(start: World, untouched: World) -> Iterator[Figure]:
    world = live(_after(start, "shortage"), WATCHED_DAYS)
    dearer = 100 * (
        _since_the_shock(world, "food_price_cents") / _since_the_shock(untouched, "food_price_cents") - 1
    )
    yield Figure("shortage of 14 days: food dearer at the peak", dearer.max(), "%", least=10)
    yield Figure("shortage: food dearer in the sixth week", dearer[-7:].mean(), "%", -10, 10)


def _layoffs(start: World, untouched_takings: list[Array]) -> Iterator[Figure]:
    takings: list[Array] = []
    live(_after(start, "layoffs"), 28, lambda world: takings.append(_other_shops_takings(world)))
    whole, own_goods = 100 * (np.sum(takings[7:], axis=0) / np.sum(untouched_takings[7:28], axis=0) - 1)
    yield Figure("factory layoffs: other shops' takings in weeks 2 to 4", whole, "%", most=0)
    yield Figure("factory layoffs: the same, for food and outings alone", own_goods, "%")


def _other_shops_takings(world: World) -> Array:
    """With and without the household goods that the market resells."""
    own_goods = world.premises.takings_cents[:, clock.weekday(world.tick)]
    factories = own_goods[places.of_kind(world, "workshop")].sum()
    return np.array([Town(world).days["shop_takings_cents"][-1], own_goods.sum()]) - factories


def _epidemic(start: World) -> Iterator[Figure]:
    cases = []
    for closed in (0, 1):
        world = _after(start, "epidemic")
        SetPolicy(lever="schools_closed", value=closed).apply(world)
        cases.append(_since_the_shock(live(world, 28), "infections").sum())
    yield Figure("epidemic: cases in four weeks", cases[0])
    yield Figure("epidemic: cases with the schools closed", cases[1], most=cases[0] - 1)


def _walks_to_work(world: World) -> Array:
    """Minutes that each resident has spent on the way to work or school in one day, over their trips."""
    minutes, trips, set_out = np.zeros((3, world.population))
    for _ in range(clock.DAY):
        step(world)
        for columns in (each.columns for each in world.happenings if each.kind == "activity"):
            who = columns["resident"][columns["place"] == world.routines.workplace[columns["resident"]]]
            who = who[who < len(trips)]
            if (columns["pastime"] == TRAVEL).all():
                set_out[who] = world.tick
            else:
                who = who[set_out[who] > 0]
                minutes[who] += world.tick - set_out[who]
                trips[who], set_out[who] = trips[who] + 1, 0
        world.happenings.clear()
    return np.stack([minutes, trips])


def _bridge(start: World, river_row: int) -> Iterator[Figure]:
    closed = branch(start)
    StartEvent(kind="road_closure", tile=(BRIDGE_COLUMNS[1], river_row), minutes=clock.DAY).apply(closed)
    after, before = _walks_to_work(closed), _walks_to_work(branch(start))
    north = start.places.cell // start.width < river_row
    crossing = north[start.people.home] != north[start.routines.workplace]
    for name, who in (("all", slice(None)), ("those who cross", crossing)):
        usual, now = (walks[0, who].sum() / walks[1, who].sum() for walks in (before, after))
        yield Figure(
            f"middle bridge of three closed: commutes of {name}", 100 * (now / usual - 1), "%", least=0
        )


def _rumour(start: World, untouched: World, lessons: Taught) -> Iterator[Figure]:
    world = branch(start)
    story = News(text=RUMOUR, to=tuple(world.adults[::100].tolist())).apply(world)
    lessons.rumour.model_copy(update={"story": story}).apply(world)
    deposits = Town(world).bank["deposits_cents"]
    for name, each in (("a rumour told to 1 adult in 100", live(world, 5)), ("no rumour", untouched)):
        share = 100 * _since_the_shock(each, "withdrawals_cents")[:5].sum() / deposits
        yield Figure(
            f"{name}: deposits taken out in fear in 5 days", share, "%", least=1 if each is world else None
        )
    yield Figure("the bank turns savers away", np.count_nonzero(world.chronicle.kind == "bank"))


def _trials(seed: int, lessons: Taught) -> list[Figure]:
    layout, river_row = _with_a_river(maps.grid_city(long_runs.RESIDENTS, seed).layout)
    start, takings = live(long_runs.city(seed, lessons.policies, layout), SETTLING_DAYS), list[Array]()
    untouched = live(branch(start), WATCHED_DAYS, lambda world: takings.append(_other_shops_takings(world)))
    return [
        *_shortage(start, untouched),
        *_layoffs(start, takings),
        *_epidemic(start),
        *_bridge(start, river_row),
        *_rumour(start, untouched, lessons),
    ]


def measure(folder: Path) -> Iterator[Figure]:
    lessons = taught(folder)
    results = long_runs.on_all_cores(_trials, [(seed, lessons) for seed in long_runs.SEEDS])
    for seed, figures in zip(long_runs.SEEDS, results, strict=True):
        yield from (figure.under(f"seed {seed}") for figure in figures)
