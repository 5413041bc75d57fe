"""Any past state, from the checkpoint before it and the command log. No model is involved.

A log from other rules is played under today's, as far as it goes. Its checkpoints are exact all the same.
"""

import math
from typing import NamedTuple

from citysim_app.errors import CitySimError, odd_values_refused
from citysim_app.history import packing, upgrading
from citysim_app.history.archive import Archive, Base, Branch, Checkpoint, SaveState
from citysim_app.world.commands import Command
from citysim_app.world.core.clock import DAY
from citysim_app.world.saving import catching_up, state_checks
from citysim_app.world.state import snapshot
from citysim_app.world.state.world import World
from citysim_app.world.step.minute import step


def restore(archive: Archive, checkpoint: Checkpoint) -> World:
    return _world_of(archive.load(checkpoint), checkpoint)


def _world_of(arrays: snapshot.Snapshot, checkpoint: Checkpoint) -> World:
    world = upgrading.restore(arrays, checkpoint.rules_stamp)
    if world.tick != checkpoint.tick:
        raise packing.DamagedError(f"the checkpoint at tick {checkpoint.tick} is of another tick")
    if flaw := state_checks.flaw(world):
        raise packing.DamagedError(flaw)
    return world


@odd_values_refused("replay the log")
def play(
    archive: Archive, branch: Branch, world: World, start: Checkpoint, tick: int, then_apply: int | None
) -> int:
    """Run on to `tick`, then apply that many of its commands (None: all). Returns how many that is."""
    if tick - world.tick > DAY:
        raise packing.DamagedError(f"checkpoints are missing after tick {world.tick}")
    log, applied = archive.commands(branch, world.tick, tick), start.applied
    apply = _apply if start.is_of_todays_rules else catching_up.apply_if_possible
    while True:
        due = log.get(world.tick, [])[: then_apply if world.tick == tick else None]
        for command in due[applied:]:
            apply(world, command)
        world.happenings.clear()
        if world.tick >= tick:
            return len(due)
        step(world)
        applied = 0


def _apply(world: World, command: Command) -> None:
    try:
        command.apply(world)
    except CitySimError as error:
        raise packing.DamagedError(f"a command at tick {world.tick} does not apply: {error}") from error


def _start(archive: Archive, branch: Branch, tick: int, applied: int | None) -> Checkpoint:
    last = tick, math.inf if applied is None else applied
    return [point for point in archive.checkpoints(branch) if (point.tick, point.applied) <= last][-1]


def state_at(archive: Archive, branch: Branch, tick: int, applied: int | None = 0) -> World:
    """On reaching a tick, and after that many of the commands given at it (None: all)."""
    start = _start(archive, branch, tick, applied)
    world = restore(archive, start)
    if not start.is_of_todays_rules and start.tick < tick:
        _take_later_names(archive, branch, world)
    play(archive, branch, world, start, tick, applied)
    return world


def _take_later_names(archive: Archive, branch: Branch, world: World) -> None:
    """The journal has decision kinds as rows of `names`, which other rules would fill in another order."""
    later = next((point for point in archive.checkpoints(branch) if point.tick > world.tick), None)
    if later:
        catching_up.take_later_names(world, restore(archive, later))


def replays_exactly(archive: Archive, branch: Branch, tick: int) -> bool:
    """Whether the commands given at that tick are sure to apply again."""
    return _start(archive, branch, tick, 0).is_of_todays_rules


def recomputed_note(archive: Archive, branch: Branch, tick: int, applied: int | None = 0) -> str:
    """Empty if `state_at` gives exactly what happened."""
    start = _start(archive, branch, tick, applied)
    if start.is_of_todays_rules or start.tick == tick:
        return ""
    return (
        f"This part of {branch.name} was played under other rules. The {tick - start.tick} minutes since its "
        f"checkpoint at tick {start.tick} were recomputed under today's, and may differ from what happened."
    )


def before_state(archive: Archive, branch: Branch, state: SaveState) -> tuple[World, list[Command]]:
    """A world, and the commands that make it that save state."""
    point = checkpoint_of(archive, branch, state)
    if not (point.is_of_todays_rules and replays_exactly(archive, branch, state.tick)):
        return restore(archive, point), []
    given = archive.commands(branch, state.tick, state.tick).get(state.tick, [])
    return state_at(archive, branch, state.tick), given[: state.applied]


def hash_of(archive: Archive, branch: Branch, state: SaveState) -> str:
    point = checkpoint_of(archive, branch, state)
    return point.state_hash if point.is_of_todays_rules else snapshot.state_hash(restore(archive, point))


def checkpoint_of(archive: Archive, branch: Branch, state: SaveState) -> Checkpoint:
    for point in archive.checkpoints(branch):
        if (point.tick, point.applied) == (state.tick, state.applied):
            return point
    raise packing.DamagedError(f"the checkpoint of the save state {state.name!r} is missing")


class Head(NamedTuple):
    world: World
    applied: int  # how many commands it has had at its tick
    checkpoint: Checkpoint
    base: Base | None


def head(archive: Archive, branch: Branch, *, to_go_on: bool = False) -> Head:
    """The latest state. Only one that is to go on comes with a base, which takes as much memory again."""
    with archive.database.reading():  # a writer elsewhere replaces this checkpoint whenever it saves
        start = archive.checkpoints(branch)[-1]
        # A branch builds only on its own checkpoints, so that thinning and deleting need look no further.
        builds_on = to_go_on and start.is_of_todays_rules and start.branch == branch.id
        arrays, base = archive.load_with_base(start) if builds_on else (archive.load(start), None)
    world = _world_of(arrays, start)
    return Head(world, play(archive, branch, world, start, branch.head_tick, None), start, base)
