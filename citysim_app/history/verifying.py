"""Whether a file holds a whole world, whose log leads to its checkpoints."""

from dataclasses import dataclass, field

from citysim_app.errors import CitySimError
from citysim_app.history import packing, replay
from citysim_app.history.archive import Archive, Branch
from citysim_app.world.state import snapshot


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
                    replay.checkpoint_of(archive, branch, state)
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
    first_own = sum(point.branch != branch.id for point in points)
    previous, *later = points[max(first_own - 1, 0) :]
    world, same_again = replay.restore(archive, previous), []
    verdict.checkpoints += len(points) - first_own
    for point in later:
        stored = replay.restore(archive, point)
        replay.play(archive, branch, world, previous, point.tick, point.applied)
        is_same = snapshot.state_hash(world) == snapshot.state_hash(stored)
        if previous.is_of_todays_rules and point.is_of_todays_rules:
            verdict.ticks_replayed += point.tick - previous.tick
            if not is_same:
                raise CitySimError(f"replaying ticks {previous.tick} to {point.tick} gives another state.")
        else:
            world = stored
            same_again += [] if point.is_of_todays_rules else [is_same]
        previous = point
    replay.play(archive, branch, world, previous, branch.head_tick, None)
    verdict.ticks_replayed += (branch.head_tick - previous.tick) * previous.is_of_todays_rules
    if other_rules := [point.tick for point in points if not point.is_of_todays_rules]:
        again = f", and today's rules lead to {sum(same_again)} of its own {len(same_again)} again"
        verdict.notes.append(
            f"Branch {branch.name} was played under other rules up to tick {max(other_rules)}. "
            f"Its checkpoints there are intact{again if same_again else ''}. Other ticks are recomputed."
        )
