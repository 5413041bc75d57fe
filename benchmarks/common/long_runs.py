"""Cities of 1,000 that run for months. They have no file, since their figures are part of their state."""

import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any

from citysim_app import maps
from citysim_app.world.commands.model import FitInstinct
from citysim_app.world.core.layout import Layout
from citysim_app.world.founding import new_world
from citysim_app.world.rules.constants import Constants
from citysim_app.world.state import snapshot
from citysim_app.world.state.world import World

RESIDENTS = 1000
SEEDS = (1, 2, 3)
# Twice as fast as the default beat of 5, with otherwise the same rules.
BEAT_MINUTES = int(os.environ.get("CITYSIM_BEAT", "15"))


def city(
    seed: int, policies: Sequence[FitInstinct], layout: Layout | None = None, **constants: object
) -> World:
    chosen = Constants().changed({"beat_minutes": BEAT_MINUTES} | constants)
    world = new_world.found(layout or maps.grid_city(RESIDENTS, seed).layout, RESIDENTS, seed, chosen)
    for policy in policies:
        policy.apply(world)
    return world


def branch(world: World) -> World:
    return snapshot.restore({name: values.copy() for name, values in snapshot.take(world).items()})


def on_all_cores(work: Callable[..., Any], cases: Iterable[tuple[Any, ...]]) -> list[Any]:
    """Nothing here is timed, so runs can share the machine."""
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        return [task.result() for task in [pool.submit(work, *case) for case in cases]]
