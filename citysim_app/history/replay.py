"""Any past state, from the checkpoint before it and the command log. No model is involved."""

from dataclasses import dataclass, field

from citysim_app.errors import CitySimError
from citysim_app.history import packing, state_checks
from citysim_app.history.archive import Archive, Branch, Checkpoint, SaveState
from citysim_app.world.commands import Command
from citysim_app.world.core.clock import DAY
from citysim_app.world.state import snapshot
from citysim_app.world.state.world import World
from citysim_app.world.step.minute import step


def _restore(archive: Archive, checkpoint: Checkpoint) -> World:
    try:
        world = snapshot.restore(archive.load(checkpoint))
    except RecursionError as error:
        raise packing.DamagedError("a checkpoint's text is nested too deeply") from error
    if world.tick != checkpoint.tick:
        raise packing.DamagedError(f"the checkpoint at tick {checkpoint.tick} is of another tick")
    state_checks.check(world)
    return world


@state_checks.odd_values_refused("replay the log")
def _play(
    archive: Archive, branch: Branch, world: World, applied: int, tick: int, then_apply: int | None
) -> int:
    """Run on to `tick`, then apply that many of its commands (None: all). Returns how many that is."""
    if tick - world.tick > DAY:
        raise packing.DamagedError(f"checkpoints are missing after tick {world.tick}")
    log = archive.commands(branch, world.tick, tick)
    while True:
        due = log.get(world.tick, [])[: then_apply if world.tick == tick else None]
        for command in due[applied:]:
            try:
                command.apply(world)
            except CitySimError as error:
                raise packing.DamagedError(
                    f"a command at tick {world.tick} does not apply: {error}"
                ) from error
        world.happenings.clear()
        if world.tick >= tick:
            return len(due)
        step(world)
        applied = 0


def on_reaching(archive: Archive, branch: Branch, tick: int) -> World:
    """The state on reaching a tick, before any command given at it."""
    usable = [point for point in archive.checkpoints(branch) if (point.tick, point.applied) <= (tick, 0)]
    start = usable[-1]
    if start.rules_version != snapshot.RULES_VERSION and start.tick != tick:
        nearest = max(point.tick for point in usable if point.applied == 0)
        raise CitySimError(
            f"Tick {tick} was played under rules version {start.rules_version} and cannot be replayed. "
            f"Rewind to the checkpoint at tick {nearest} instead."
        )
    world = _restore(archive, start)
    _play(archive, branch, world, start.applied, tick, 0)
    return world


def before_state(archive: Archive, branch: Branch, state: SaveState) -> tuple[World, list[Command]]:
    """A world, and the commands that make it that save state."""
    point = checkpoint_of(archive, branch, state)
    if point.rules_version != snapshot.RULES_VERSION:
        return _restore(archive, point), []
    given = archive.commands(branch, state.tick, state.tick).get(state.tick, [])
    return on_reaching(archive, branch, state.tick), given[: state.applied]


def checkpoint_of(archive: Archive, branch: Branch, state: SaveState) -> Checkpoint:
    for point in archive.checkpoints(branch):
        if (point.tick, point.applied) == (state.tick, state.applied):
            return point
    raise packing.DamagedError(f"the checkpoint of the save state {state.name!r} is missing")


def head(archive: Archive, branch: Branch) -> tuple[World, int]:
    """The latest state, and how many commands it has had at its tick."""
    with archive.database.reading():  # a writer elsewhere replaces this checkpoint whenever it saves
        start = archive.checkpoints(branch)[-1]
        world = _restore(archive, start)
    if start.rules_version != snapshot.RULES_VERSION:
        return world, start.applied
    return world, _play(archive, branch, world, start.applied, branch.head_tick, None)


@dataclass
class Verdict:
    checkpoints: int = 0
    ticks_replayed: int = 0
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def ok(self) -> bool:
        return not self.problems


def verify(archive: Archive) -> Verdict:
    """Replay every branch, comparing the hash at each checkpoint, and read back all that is stored."""
    verdict = Verdict()
    if (report := archive.database.value("PRAGMA quick_check")) != "ok":
        verdict.problems.append(f"SQLite finds the file damaged: {report}")
    for branch in archive.branches():
        try:
            _verify_branch(archive, branch, verdict)
            for state in archive.save_states():
                if state.branch == branch.name:
                    checkpoint_of(archive, branch, state)
        except CitySimError as error:
            verdict.problems.append(f"Branch {branch.name}: {error}")
    try:
        packing.unpack(archive.fact("scenery", bytes))
        for (chunk,) in archive.database.rows("SELECT id FROM journal"):
            packing.unpack_chunk(archive.database.value("SELECT content FROM journal WHERE id = ?", chunk))
    except CitySimError as error:
        verdict.problems.append(f"Map art or journal: {error}")
    return verdict


def _verify_branch(archive: Archive, branch: Branch, verdict: Verdict) -> None:
    points = archive.checkpoints(branch)
    inherited = [point for point in points if point.branch != branch.id]
    previous: Checkpoint | None = inherited[-1] if inherited else None
    world = _restore(archive, previous) if previous else None
    for point in points[len(inherited) :]:
        stored = _restore(archive, point)
        verdict.checkpoints += 1
        if previous and world and previous.rules_version == point.rules_version == snapshot.RULES_VERSION:
            _play(archive, branch, world, previous.applied, point.tick, point.applied)
            verdict.ticks_replayed += point.tick - previous.tick
            if snapshot.state_hash(world) != point.state_hash:
                raise CitySimError(f"replaying ticks {previous.tick} to {point.tick} gives another state.")
        else:
            world = stored
        previous = point
    if other_rules := [point.tick for point in points if point.rules_version != snapshot.RULES_VERSION]:
        verdict.notes.append(
            f"Branch {branch.name} was played under other rules up to tick {max(other_rules)}: "
            "its checkpoints there are intact, but were not replayed."
        )
    if previous and world and previous.rules_version == snapshot.RULES_VERSION:
        _play(archive, branch, world, previous.applied, branch.head_tick, None)
        verdict.ticks_replayed += branch.head_tick - previous.tick
