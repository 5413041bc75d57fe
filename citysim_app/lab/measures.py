"""Figures that can be set beside those of real towns, worked out from the journal."""

from dataclasses import dataclass

import numpy as np

from citysim_app.engine.city import City
from citysim_app.errors import CitySimError
from citysim_app.world.core import clock
from citysim_app.world.core.arrays import Array


def activity_spans(city: City) -> dict[str, Array]:
    """A row for each activity, by resident and then time. The one under way ends at the present tick."""
    chunks = list(city.journal("activity"))
    columns = {name: np.concatenate([chunk[name] for chunk in chunks]) for name in chunks[0]}
    order = np.argsort(columns["resident"], kind="stable")
    columns = {name: values[order] for name, values in columns.items()}
    start = columns.pop("tick")
    is_last = np.append(columns["resident"][1:] != columns["resident"][:-1], True)
    end = np.where(is_last, city.tick, np.roll(start, -1))
    kept = (end > start) | is_last
    return {name: values[kept] for name, values in (columns | {"start": start, "end": end}).items()}


@dataclass(frozen=True)
class TimeUse:
    sleep_hours: float
    asleep_at_three: float
    asleep_at_noon: float
    work_hours_on_a_day_worked: float
    trips_a_day: float


def time_use(city: City) -> TimeUse:
    """Means over the time that each was in town. A day worked is a shift, so night work counts once."""
    if city.tick < clock.DAY:
        raise CitySimError("Time use needs at least a day. Run the world for longer first.")
    spans = activity_spans(city)
    # The journal's -1 for travel picks the last name.
    names = np.array([pastime.activity for pastime in city.world.rules.pastimes] + ["travel"])
    activity = names[spans["pastime"]]
    start, end = spans["start"], spans["end"]
    in_town = spans["pastime"] != city.world.rules.pastime_ids["gone"]
    resident_days = (end - start)[in_town].sum() / clock.DAY
    sleep, work = activity == "sleep", activity == "work"

    def asleep_at(hour: int) -> float:
        ticks = np.arange((hour * clock.HOUR - clock.START_MINUTE) % clock.DAY, city.tick, clock.DAY)
        return float(np.mean([sleep[in_town & (start <= tick) & (tick < end)].mean() for tick in ticks]))

    same_worker = spans["resident"][work][1:] == spans["resident"][work][:-1]
    after_a_break = same_worker & (start[work][1:] - end[work][:-1] < 4 * clock.HOUR)
    shifts = np.count_nonzero(work) - np.count_nonzero(after_a_break)
    return TimeUse(
        sleep_hours=float((end - start)[sleep].sum() / clock.HOUR / resident_days),
        asleep_at_three=asleep_at(3),
        asleep_at_noon=asleep_at(12),
        work_hours_on_a_day_worked=float((end - start)[work].sum() / clock.HOUR / max(shifts, 1)),
        trips_a_day=float(np.count_nonzero(activity == "travel") / resident_days),
    )
