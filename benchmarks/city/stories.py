"""Eight weeks of the default town, left alone: its arcs, its errands, and what the model changes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from benchmarks.common.figures import Figure
from benchmarks.common.taught import taught
from citysim_app.engine import beginnings
from citysim_app.world.commands.model import FitInstinct
from citysim_app.world.core import clock
from citysim_app.world.lives import errands
from citysim_app.world.residents.telling import Obstacle
from citysim_app.world.state.world import World
from citysim_app.world.step.minute import step
from citysim_app.world.views.lives import arcs

SEEDS, WEEKS, WEEK = (101, 102, 103), 8, 7 * clock.DAY
FULL_ARC = 3
SHUFFLED_WEEKS = 3
STORY_KINDS = ("intention", "reply")


def town(seed: int, policies: Sequence[FitInstinct]) -> World:
    residents = beginnings.DEFAULT_RESIDENTS
    world = beginnings.found(residents, seed, beginnings.constants_for(residents, seed, None, {}), None)[1]
    for policy in policies:
        policy.apply(world)
    return world


def _live(world: World, minutes: int) -> Counter[str]:
    """Counts errands by how they end, and beats between two people by where the two were."""
    counts, doing, beats = Counter[str](), world.doing, world.beats
    for _ in range(minutes):
        before, place = len(beats), np.where(doing.travelling, -1, doing.place)
        step(world)
        # Either end of the minute will do: one may have just come in, or been sent packing.
        after = np.where(doing.travelling, -1, doing.place)
        for row in before + np.flatnonzero(beats.met[before:]):
            pair = [beats.one[row], beats.other[row]]
            is_together = any(at[pair[0]] == at[pair[1]] >= 0 for at in (place, after))
            counts["together" if is_together else "apart"] += 1
        for ended in (each.columns for each in world.happenings if each.kind == "errand"):
            for obstacle, began in zip(ended["obstacle"].tolist(), ended["began"].tolist(), strict=True):
                result = "done" if obstacle == errands.CARRIED_OUT else Obstacle(obstacle).name.lower()
                counts[f"errand {result if world.tick - began <= 2 * clock.DAY else 'late'}"] += 1
        world.happenings.clear()
    return counts


def follow(world: World) -> Iterator[Figure]:
    counts = _live(world, WEEKS * WEEK)
    full = arcs.sift(world, fewest_beats=FULL_ARC)
    by_week, kinds = np.bincount([arc.first_tick // WEEK for arc in full]), Counter(arc.kind for arc in full)
    yield Figure(f"Arcs of {FULL_ARC} beats or more", len(full))
    yield Figure("Fewest begun in a week", min(np.pad(by_week, (0, WEEKS))[:WEEKS]), least=3)
    yield Figure("Kinds", len(kinds), least=8)
    yield Figure(
        f"Share of the commonest, {max(kinds, key=kinds.__getitem__)}",
        100 * max(kinds.values()) / len(full),
        "%",
        most=25,
    )
    yield Figure("Residents in one", len({who for arc in full for who in arc.residents}), least=40)
    yield Figure("Beats between two people", counts["together"] + counts["apart"])
    yield Figure("Of those, with the two apart", counts["apart"], most=0)
    total = sum(count for name, count in counts.items() if name.startswith("errand"))
    yield Figure("Errands", total)
    yield Figure("Carried out within two days", 100 * counts["errand done"] / total, "%")
    yield Figure(
        "Or failed for a stated reason by then", 100 - 100 * counts["errand late"] / total, "%", least=70
    )


def _shuffled(policy: FitInstinct) -> FitInstinct:
    """Each situation's answers go to other options."""
    log_odds = np.random.default_rng(0).permuted(np.array(policy.log_odds), axis=1)
    return FitInstinct(kind=policy.kind, log_odds=log_odds.tolist())


def _endings(seed: int, policies: Sequence[FitInstinct]) -> dict[int, tuple[int, int]]:
    """Of the arcs that the town opens with, which are the same whatever follows: each one's last beat."""
    world = town(seed, policies)
    opening = world.beats.arc.tolist()
    _live(world, SHUFFLED_WEEKS * WEEK)
    columns = world.beats.arc.tolist(), world.beats.concern.tolist(), world.beats.outcome.tolist()
    return {arc: (concern, outcome) for arc, concern, outcome in zip(*columns, strict=True) if arc in opening}


def shuffle(policies: Sequence[FitInstinct]) -> Iterator[Figure]:
    """Any change sends a town down another road, so the control shuffles a kind that stories do not use."""
    arms = {
        "intentions and replies": [
            _shuffled(each) if each.kind in STORY_KINDS else each for each in policies
        ],
        "the day's plan only": [_shuffled(each) if each.kind == "plan" else each for each in policies],
    }
    usual = {seed: _endings(seed, policies) for seed in SEEDS}
    for name, changed in arms.items():
        differs = [usual[seed][arc] != end for seed in SEEDS for arc, end in _endings(seed, changed).items()]
        yield Figure(
            f"Shuffling {name}: of {len(differs)} arcs, ending otherwise", 100 * np.mean(differs), "%"
        )


def measure(folder: Path) -> Iterator[Figure]:
    policies = taught(folder).policies
    for mode, given in (("Habit", []), ("Instinct", policies)):
        for seed in SEEDS:
            yield from (figure.under(f"{mode}, seed {seed}") for figure in follow(town(seed, given)))
    yield from shuffle(policies)
