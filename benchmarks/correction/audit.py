"""How many planted errors the audit finds, how many it imagines in clean runs, and what it costs."""

import contextlib
import random
import shutil
import sys
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from benchmarks.common import case_files
from benchmarks.common.figures import Figure, run_command
from benchmarks.common.taught import give_instinct
from benchmarks.correction import audit_plants
from benchmarks.correction.audit_plants import Case, Plant
from citysim_app.correction.audit import Finding, LiveAudit, audit
from citysim_app.engine.city import City
from citysim_app.errors import CitySimError
from citysim_app.world.core.clock import DAY, HOUR

MODEL_DAY = Path(__file__).parents[2] / "saves" / "first-day.city"
# The real day, and then four on its instinct.
PLANTED_DAYS = 5
# A finding may come this long after the error's last minute.
LEEWAY_MINUTES = 2 * HOUR
# These are about the ledger or a place, and the findings name no resident.
NOBODYS = ("money_from_nowhere", "miscounted")
CLEAN_SEEDS, CLEAN_DAYS = range(41, 49), 14


@dataclass
class Planted:
    case: Case
    start_tick: int
    resident: int | None = None
    plant: Plant | None = None
    ticks: list[int] = field(default_factory=list)

    def is_found_by(self, finding: Finding) -> bool:
        if not self.ticks or finding.resident != (None if self.case["form"] in NOBODYS else self.resident):
            return False
        if "texts" in self.case:
            return finding.words is not None and finding.tick in self.ticks
        return (
            finding.kind == self.case["kind"]
            and self.ticks[0] <= finding.tick <= self.ticks[-1] + LEEWAY_MINUTES
        )


def _begin(city: City, error: Planted, free: list[int]) -> None:
    """Nobody is given two errors of words, or two of conduct."""
    for who in free:
        if error.case["form"] == "against_trait" and min(city.resident(who).trait_scores.values()) > 25:
            continue
        if "texts" not in error.case:
            error.plant = audit_plants.conduct(city, who, error.case)
        elif city.resident(who).asleep or city.world.chats.conversation[who] < 0:
            continue
        elif (filled := audit_plants.fillings(city.world, who, error.case)) is not None:
            error.plant = audit_plants.words(city, who, error.case, filled)
        if error.plant:
            error.resident = who
            free.remove(who)
            return


def plant_errors(path: Path, cases: list[Case], seed: int = 1) -> list[Planted]:
    """Words go among those of a real model's day, which is played again. Conduct goes wrong after it."""
    dice = random.Random(seed)
    with City.open(MODEL_DAY, read_only=True) as real:
        log, day = real.commands(), real.tick
    errors = [
        Planted(case, dice.randrange(3 * HOUR, 14 * HOUR) if "texts" in case else day + dice.randrange(DAY))
        for case in cases
    ]
    with City.create(path) as city:
        adults = city.world.adults.tolist()
        free = {is_words: dice.sample(adults, len(adults)) for is_words in (True, False)}
        while city.tick < PLANTED_DAYS * DAY:
            for command in log.get(city.tick, []):
                with contextlib.suppress(CitySimError):
                    city.do(command)
            for error in errors:
                if error.plant is None and error.start_tick <= city.tick:
                    _begin(city, error, free["texts" in error.case])
                if error.plant and next(error.plant, False):
                    error.ticks.append(city.tick)
            city.step()
    return errors


def planted(folder: Path, seed: int = 1) -> Iterator[Figure]:
    errors = plant_errors(path := folder / f"planted-{seed}.city", case_files.read("planted"), seed)
    with City.open(path, read_only=True) as city:
        findings = audit(city).findings
    found = [error for error in errors if any(map(error.is_found_by, findings))]
    for error in errors:
        if error not in found:
            print(f"  missed: resident {error.resident}, {error.ticks[:1]}, {error.case}", file=sys.stderr)
    yield Figure(f"planted errors found, of {len(errors)}", len(found), least=0.9 * len(errors))
    for kind, count in Counter(error.case["kind"] for error in errors).items():
        yield Figure(f"{kind}, of {count}", sum(error.case["kind"] == kind for error in found))
    touched = {None, *(error.resident for error in errors)}
    yield Figure(
        "findings about residents with none planted", sum(f.resident not in touched for f in findings)
    )


def clean_run(path: Path, seed: int) -> None:
    """Odd seeds are on the real day's instinct, and half of all have events."""
    eventful = seed // 2 % 2
    with City.create(path, seed=seed, constants={"storyteller": "eventful" if eventful else "off"}) as city:
        if seed % 2:
            give_instinct(city)
        for day in range(CLEAN_DAYS):
            for minute in range(DAY):
                if eventful and minute == 5 * HOUR and day in (1, 4, 8, 12):
                    city.start_event({1: "fire", 4: "flood", 8: "epidemic", 12: "blizzard"}[day])
                city.step()


def clean(folder: Path) -> Iterator[Figure]:
    alarms = []
    for seed in CLEAN_SEEDS:
        clean_run(path := folder / f"clean-{seed}.city", seed)
        with City.open(path, read_only=True) as city:
            alarms.append(len(findings := audit(city).findings))
        for finding in findings:
            print(f"  seed {seed}, tick {finding.tick}: {finding.text}", file=sys.stderr)
    # The town has 100 residents.
    yield Figure("findings per 100 resident-days, clean runs", np.mean(alarms) / CLEAN_DAYS, most=1)
    yield Figure("the same, in the worst run", max(alarms) / CLEAN_DAYS, most=1)
    with City.open(MODEL_DAY, read_only=True) as city:
        yield Figure("the same, on a real model's day", len(audit(city).findings) * DAY / city.tick, most=1)


def _frames(path: Path, count: int) -> Iterator[Figure]:
    """A tick a frame, while the audit also catches up on the past."""
    live, spent = LiveAudit(), []
    with City.open(shutil.copy(path, path.with_name("played.city"))) as city:
        for _ in range(count):
            city.step()
            began = time.perf_counter()
            live.update(city)
            spent.append(1000 * (time.perf_counter() - began))
    for name, percentile in (("median", 50), ("99th percentile", 99), ("longest", 100)):
        yield Figure(f"live audit in a frame, {name}", np.percentile(spent, percentile), "ms")


def cost(folder: Path) -> Iterator[Figure]:
    town, big = folder / "month.city", folder / "big.city"
    shutil.copy(MODEL_DAY, town)
    run_command("run", town, "--for", "29d", "--model", "none")
    run_command("new", big, "--residents", 100_000)
    run_command("run", big, "--for", "1d", "--model", "none")
    for heading, path, frames in (("the town, 30 days", town, 3000), ("100,000 residents, a day", big, 400)):
        seconds, megabytes = run_command("audit", path)
        figures = [Figure("citysim audit", seconds, "s"), Figure("its memory", megabytes, "MB")]
        yield from (figure.under(heading) for figure in (*figures, *_frames(path, frames)))


def measure(folder: Path) -> Iterator[Figure]:
    for part in (planted, clean, cost):
        yield from part(folder)
