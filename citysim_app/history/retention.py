"""What is thinned out as a world ages, so that its file stays small. The log and the journal never are."""

from citysim_app.history.database import Statement
from citysim_app.world.core.clock import DAY, HOUR
from citysim_app.world.saving import version

# A rewind replays from the checkpoint before it, and a checkpoint costs in proportion to the population.
SMALL_TOWN = 2000
# Counted from 07:00. They are closest in the rush hours, so that each stretch costs the same to replay.
CITY_CHECKPOINT_HOURS = 0, 5, 10, 14
MODEL_CALLS_KEPT = 12_000
LESSONS_KEPT = 5000


def days_between_whole_states(population: int) -> int:
    """The days between begin with their changes since the day before. Loading goes through them all."""
    return 14 if population <= SMALL_TOWN else 7


def begins_a_day(tick: int, applied: int) -> bool:
    return tick % DAY == 0 and not applied


def is_checkpoint(tick: int, population: int) -> bool:
    return tick % HOUR == 0 and (population <= SMALL_TOWN or tick % DAY // HOUR in CITY_CHECKPOINT_HOURS)


def _spacings(population: int) -> dict[int, int]:
    """Beyond each age, the minutes between the checkpoints that stay."""
    return {7 * DAY: 12 * HOUR, 30 * DAY: DAY} if population <= SMALL_TOWN else {DAY: DAY}


# Replay starts at a branch's first checkpoint under these rules, and cannot cross those of other rules.
_THIN_CHECKPOINTS = """
    DELETE FROM checkpoints WHERE branch = ?1 AND rules_version = ?2 AND tick < ?3 AND (tick % ?4 OR applied)
    AND id > (SELECT min(id) FROM checkpoints WHERE branch = ?1 AND rules_version = ?2)
    AND id NOT IN (SELECT base FROM checkpoints WHERE branch = ?1 AND base IS NOT NULL)
    AND (tick, applied) NOT IN (SELECT tick, applied FROM save_states WHERE branch = ?1)"""
_THIN_LESSONS = """
    DELETE FROM lessons WHERE id IN (SELECT id FROM (
        SELECT id, row_number() OVER (PARTITION BY teacher ORDER BY id DESC) AS age FROM lessons
    ) WHERE age > ?)"""
# A label holds its own copy of the call that it judges.
_THIN_CALLS = """
    DELETE FROM model_calls WHERE id <= (SELECT id FROM model_calls ORDER BY id DESC LIMIT 1 OFFSET ?)"""
DROP_UNUSED_PREFIXES: Statement = (
    "DELETE FROM prefixes WHERE id NOT IN (SELECT prefix FROM model_calls WHERE prefix IS NOT NULL)",
    (),
)


def thinning(branch: int, tick: int, population: int) -> list[Statement]:
    """At a checkpoint. A city is thinned at each, so that the next can take the place that is freed."""
    if population <= SMALL_TOWN and tick % DAY:
        return []
    return [
        *(
            (_THIN_CHECKPOINTS, (branch, version.stamp(), tick - age, spacing))
            for age, spacing in _spacings(population).items()
        ),
        (_THIN_CALLS, (MODEL_CALLS_KEPT,)),
        DROP_UNUSED_PREFIXES,
        (_THIN_LESSONS, (LESSONS_KEPT,)),
    ]
