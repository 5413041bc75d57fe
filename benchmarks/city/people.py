"""People files at scale, whether instinct learns from a field, and the default town's first ten minutes."""

import csv
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.common.figures import Figure, run_command
from citysim_app.engine.city import City
from citysim_app.engine.settings import Settings
from citysim_app.engine.thinking import Thinking, run
from citysim_app.world.core import clock
from citysim_app.world.residents import fields
from citysim_app.world.views import developments

ROWS, SEEDS, SEEDS_WITH_A_MODEL = 100_000, 30, 2
TEN_MINUTES = 600
HOBBIES = {"reading books": "library", "weightlifting": "gym"}


def _write(path: Path, **columns: list[object]) -> Path:
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([columns, *zip(*columns.values(), strict=True)])
    return path


def large_file(folder: Path) -> Iterator[Figure]:
    dice = np.random.default_rng(1)
    people = _write(
        folder / "large.csv",
        id=list(range(ROWS)),
        age=dice.integers(6, 90, ROWS).tolist(),
        sex=dice.choice(["female", "male"], ROWS).tolist(),
        income=dice.lognormal(10, 1, ROWS).round().tolist(),
        hobby=dice.choice(list(HOBBIES), ROWS).tolist(),
        education=dice.choice(["school", "college", "degree"], ROWS).tolist(),
        survey_weight=dice.uniform(1, 9, ROWS).round(3).tolist(),
    )
    world = folder / "large.city"
    for name, arguments in {
        "people check": ("people", "check", people),
        "new": ("new", world, "--people", people),
        "run for an hour, with no model": ("run", world, "--for", "1h", "--model", "none"),
        "export": ("export", world, folder / "tables"),
    }.items():
        seconds, megabytes = run_command(*arguments)
        yield Figure(f"{ROWS:,} rows: {name}", seconds, "s")
        yield Figure(f"{ROWS:,} rows: {name}, peak memory", megabytes, "MB")
    with (folder / "tables" / "residents.csv").open(encoding="utf-8") as exported, people.open() as given:
        pairs = zip(csv.DictReader(exported), csv.DictReader(given), strict=True)
        same = sum(all(one[key] == other[key] for key in ("age", "sex", "hobby")) for one, other in pairs)
    yield Figure("Residents exported with their row's age, sex and hobby", same, least=ROWS)


def _visits(city: City, since_tick: int) -> Iterator[Figure]:
    world, hobby = city.world, fields.texts(city.world, "hobby")
    chosen = list(city.journal("activity"))
    who, place, tick = (
        np.concatenate([chunk[key] for chunk in chosen]) for key in ("resident", "place", "tick")
    )
    at_leisure = (tick >= since_tick) & (place >= 0) & (place != world.routines.workplace[who])
    for kind in HOBBIES.values():
        there = at_leisure & (world.places.kind[place] == world.rules.place_kind_ids[kind])
        visitors = np.unique(np.stack([who[there], clock.day_number(tick[there])]), axis=1)[0]
        for name in HOBBIES:
            yield Figure(
                f"Days with a visit to the {kind}, hobby {name}", np.count_nonzero(hobby[visitors] == name)
            )


def field_in_instinct(folder: Path) -> Iterator[Figure]:
    """The model teaches for a morning. Then it is gone, so that a difference can only be instinct's."""
    people = _write(folder / "hobbies.csv", age=[20 + n // 10 for n in range(600)], hobby=[*HOBBIES] * 300)
    for model in ("none", "small"):
        with City.create(folder / f"{model}.city", people_file=people) as city:
            budget = {
                "decision": 0,
                "thought": 0,
                "talk": 0,
                "reflection": 0,
                "invention": 0,
                "practice": 120,
            }
            with Thinking(model, Settings.model_validate({"budget": budget, "threads": 1})) as thinking:
                run(city, 4 * clock.HOUR, thinking)
            run(city, 4 * clock.DAY)
            yield from (figure.under(f"Taught by {model}") for figure in _visits(city, 4 * clock.HOUR))


def _threads(city: City) -> int:
    """Pairs of residents with a development worth following. Being asked out and saying yes is one."""
    noted = (each for each in city.developments() if each.weight >= developments.WORTH_FOLLOWING)
    return len({frozenset(each.residents) for each in noted if len(each.residents) == 2})


def _first_ten_minutes(path: Path, seed: int, thinking: Thinking | None = None, **constants: int) -> int:
    with City.create(path, seed=seed, constants=constants) as city:
        run(city, TEN_MINUTES, thinking)
        return _threads(city)


def intrigues_on_habit(folder: Path) -> Iterator[Figure]:
    found = [_first_ten_minutes(folder / f"{seed}.city", seed) for seed in range(1, SEEDS + 1)]
    yield Figure(f"Pairs with a development in ten minutes, fewest of {SEEDS} seeds", min(found), least=3)
    yield Figure("The same, median", np.median(found))
    yield Figure("The same, most", max(found))
    without = [_first_ten_minutes(folder / f"without {seed}.city", seed, intrigues=0) for seed in range(1, 6)]
    yield Figure("The same without intrigues, most of 5 seeds", max(without))


def intrigues_with_a_model(folder: Path) -> Iterator[Figure]:
    for seed in range(1, SEEDS_WITH_A_MODEL + 1):
        with Thinking("small", Settings(threads=1)) as thinking:
            found = _first_ten_minutes(folder / f"small {seed}.city", seed, thinking)
        yield Figure(f"Pairs with a development in ten minutes, with small, seed {seed}", found, least=3)


def measure(folder: Path) -> Iterator[Figure]:
    for part in (large_file, field_in_instinct, intrigues_on_habit, intrigues_with_a_model):
        yield from part(folder)
