"""120 years in 120 days, on the model's instinct. Nothing is planted: residents begin their own ways."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from benchmarks.common import long_runs
from benchmarks.common.figures import Figure
from benchmarks.common.taught import taught
from citysim_app.lab.validation.town import live
from citysim_app.world.civic import culture
from citysim_app.world.commands.model import FitInstinct
from citysim_app.world.residents import ties
from citysim_app.world.rules.catalogue import ADULT_AGE
from citysim_app.world.social.manners import Slot
from citysim_app.world.state.world import World

YEARS = 120


def _lifetimes(seed: int, policies: Sequence[FitInstinct]) -> list[Figure]:
    elders: dict[int, list[int]] = {}
    spread = [0.0, 0.0]

    def watch(world: World) -> None:
        for way in range(len(elders), len(world.ways)):
            elders[way] = world.adults.tolist()
        users = culture.holders(world) * (world.ways.slot != Slot.CUSTOM)
        if users.max(initial=0) > spread[0] and spread[0] < len(world.living) / 5:
            uses_it = (world.manners.way == users.argmax()).any(axis=1)
            a, b, _ = ties.friendships(world)
            among_friends = (
                2 * np.count_nonzero(uses_it[a] & uses_it[b]) / (uses_it[a].sum() + uses_it[b].sum())
            )
            spread[1] = among_friends / (users.max() / len(world.living))
        spread[0] = max(spread[0], users.max(initial=0))

    world = live(long_runs.city(seed, policies, days_per_year=1), YEARS, watch)
    outlived = np.array([not world.people.present[adults].any() for adults in elders.values()], bool)
    keepers = culture.holders(world) * outlived * (world.ways.slot == Slot.CUSTOM)
    return [
        Figure(f"residents after {YEARS} years", len(world.living), least=500),
        Figure("of them, born in town", np.count_nonzero(world.kin.parents[world.living, 0] >= 0)),
        Figure("of them, children", np.count_nonzero(world.people.age[world.living] < ADULT_AGE)),
        Figure("ways begun", len(world.ways)),
        Figure("most users of an expression that one resident began", spread[0], least=50),
        Figure("while it spread: users among users' friends, over chance", spread[1], "x", least=1),
        Figure(
            "keepers of a custom whose first day's adults have all gone", keepers.max(initial=0), least=10
        ),
    ]


def measure(folder: Path) -> Iterator[Figure]:
    policies = taught(folder).policies
    results = long_runs.on_all_cores(_lifetimes, [(seed, policies) for seed in long_runs.SEEDS])
    for seed, figures in zip(long_runs.SEEDS, results, strict=True):
        yield from (figure.under(f"seed {seed}") for figure in figures)
