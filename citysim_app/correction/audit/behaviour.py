"""What residents did: who got stuck, went round in circles, went without, or kept breaking things off."""

import numpy as np

from citysim_app.correction.audit import state
from citysim_app.correction.audit.findings import Finding, Kind
from citysim_app.correction.audit.tracking import Rows, Watch
from citysim_app.world.core.arrays import NEVER, NOBODY, Array
from citysim_app.world.core.clock import HOUR
from citysim_app.world.core.tables import column
from citysim_app.world.daily.activities import TRAVEL
from citysim_app.world.rules.catalogue import NEED_FULL, NEEDS
from citysim_app.world.state import wording
from citysim_app.world.state.world import World

UNSEEN = -2
# By the length of a cycle: how many pastimes in a row must follow it.
LOOP_LENGTHS = {1: 6, 2: 7, 3: 9}
LONGEST_CYCLE = max(LOOP_LENGTHS)
# A morning of housework is ordinary.
MORE_IF_CHORES = 2
# Hours at zero. Company is left out, because chats restore it between activities.
NEGLECT_HOURS = {"food": 14, "rest": 4, "fun": 32}
WANTS = {"food": "starving", "rest": "exhausted", "fun": "bored stiff"}
LONGEST_WAKING_HOURS = 26
MOST_BROKEN_OFF = 4
MOST_BROKEN_PROMISES = 3


class Overstays(Watch):
    """Those that were over before any checkpoint could show them."""

    reads = "activity"
    pastime: Array = column(np.int16, UNSEEN)
    place: Array = column(np.int32)
    began: Array = column(np.int32)

    def observe(self, world: World, rows: Rows) -> list[Finding]:
        who = rows["resident"]
        limit = self.began[who] + state.longest_minutes(world, self.pastime[who])
        over = (self.pastime[who] != UNSEEN) & (rows["tick"] > limit)
        found = [
            state.overstay(
                world, one, int(self.pastime[one]), int(self.place[one]), int(self.began[one]), tick
            )
            for one, tick in zip(who[over].tolist(), (limit[over] + 1).tolist(), strict=True)
        ]
        self.pastime[who], self.place[who], self.began[who] = rows["pastime"], rows["place"], rows["tick"]
        return found


class Loops(Watch):
    """The same one, two or three pastimes over and over, with no rest, shift or night between them."""

    reads = "activity"
    latest: Array = column(np.int16, UNSEEN, LONGEST_CYCLE)  # newest first
    length: Array = column(np.int32, 0, LONGEST_CYCLE)  # of the run so far, for each length of cycle
    began: Array = column(np.int32, 0, LONGEST_CYCLE)

    def observe(self, world: World, rows: Rows) -> list[Finding]:
        settled = rows["pastime"] != TRAVEL
        who, pastime, tick = (rows[name][settled] for name in ("resident", "pastime", "tick"))
        columns, ids = world.rules.pastime_columns, world.rules.pastime_ids
        # Relaxing and waiting are what people do when there is nothing to do, and a festival is worth a day.
        idle = (pastime == ids["relax"]) | (pastime == ids["wait"])
        harmless = idle | (columns.on_duty | columns.at_event)[pastime]
        repeats = (self.latest[who] == pastime[:, None]) & ~harmless[:, None]
        cycles = np.arange(1, LONGEST_CYCLE + 1)
        self.length[who] = np.where(repeats, np.maximum(self.length[who], cycles) + 1, 0)
        self.began[who] = np.where(self.length[who] == cycles + 1, tick[:, None], self.began[who])
        self.latest[who] = latest = np.column_stack([pastime, self.latest[who, :-1]])
        only_chores = np.logical_and.accumulate(latest == ids["chores"], axis=1)
        looping = self.length[who] - MORE_IF_CHORES * only_chores >= list(LOOP_LENGTHS.values())
        return [
            self._finding(world, int(who[row]), int(tick[row]), int(looping[row].argmax()))
            for row in np.flatnonzero(looping.any(axis=1))
        ]

    def _finding(self, world: World, resident: int, tick: int, cycle: int) -> Finding:
        pastimes = [world.rules.pastimes[number] for number in self.latest[resident, cycle::-1]]
        text = (
            f"{wording.full_name(world, resident)} does nothing but "
            f"{' and '.join(pastime.option or pastime.activity for pastime in pastimes)}: "
            f"{self.length[resident, cycle]} times running."
        )
        return Finding(tick, resident, Kind.LOOPING, text, since_tick=int(self.began[resident, cycle]))


class Needs(Watch):
    """Levels are worked out again from the activities, so they are known between checkpoints."""

    reads = "activity"
    pastime: Array = column(np.int16, UNSEEN)
    as_of: Array = column(np.int32)
    level: Array = column(np.int64, NEED_FULL, len(NEEDS))
    empty_since: Array = column(np.int64, NEVER, len(NEEDS))
    told: Array = column(np.bool_, False, len(NEEDS))

    def observe(self, world: World, rows: Rows) -> list[Finding]:
        who = rows["resident"]
        seen = self.pastime[who] != UNSEEN
        found = self._live_until(world, who[seen], rows["tick"][seen])
        gone = rows["pastime"] == world.rules.pastime_ids["gone"]
        self.pastime[who], self.as_of[who] = np.where(gone, UNSEEN, rows["pastime"]), rows["tick"]
        return found

    def conclude(self, world: World, tick: int) -> list[Finding]:
        who = np.flatnonzero((self.pastime != UNSEEN) & (self.as_of < tick - HOUR))
        return self._live_until(world, who, np.full(len(who), tick))

    def _live_until(self, world: World, who: Array, ticks: Array) -> list[Finding]:
        pastime, start, end = self.pastime[who], self.as_of[who, None], ticks[:, None]
        on_the_road = -np.array(world.rules.constants.need_drain_per_hour)
        settled = world.rules.pastime_columns.need_rates[pastime]
        rate = np.where(pastime[:, None] == TRAVEL, on_the_road, settled)
        runs_out = start + self.level[who] // np.maximum(-rate, 1)
        self.level[who] = np.clip(self.level[who] + rate * (end - start), 0, NEED_FULL)
        empty = self.level[who] == 0
        self.empty_since[who] = np.where(empty, np.minimum(self.empty_since[who], runs_out), NEVER)
        self.as_of[who] = ticks
        too_long = self.empty_since[who] + [NEGLECT_HOURS.get(need, NEVER) * HOUR for need in NEEDS]
        neglected = too_long <= end
        found = [
            self._finding(world, int(who[row]), need, int(too_long[row, need]))
            for row, need in np.argwhere(neglected & ~self.told[who]).tolist()
        ]
        self.told[who] = neglected
        return found

    def _finding(self, world: World, resident: int, number: int, tick: int) -> Finding:
        need, since = NEEDS[number], int(self.empty_since[resident, number])
        text = f"{wording.full_name(world, resident)} has been {WANTS[need]} for {NEGLECT_HOURS[need]} hours."
        return Finding(tick, resident, Kind.NEGLECTED_NEED, text, since_tick=since, subject=need)


class Wakefulness(Watch):
    """Taking it easy keeps rest from running out, and is still no sleep."""

    reads = "activity"
    awake_since: Array = column(np.int64, NEVER)

    def observe(self, world: World, rows: Rows) -> list[Finding]:
        who, tick = rows["resident"], rows["tick"]
        too_long = self.awake_since[who] + LONGEST_WAKING_HOURS * HOUR
        found = [
            self._finding(world, int(who[row]), int(too_long[row]))
            for row in np.flatnonzero(too_long <= tick)
        ]
        asleep = (rows["pastime"] != TRAVEL) & world.rules.pastime_columns.asleep[rows["pastime"]]
        self.awake_since[who] = np.where(asleep, NEVER, np.minimum(self.awake_since[who], tick))
        return found

    def _finding(self, world: World, resident: int, tick: int) -> Finding:
        text = f"{wording.full_name(world, resident)} has not slept for {LONGEST_WAKING_HOURS} hours."
        since = int(self.awake_since[resident])
        return Finding(tick, resident, Kind.NEGLECTED_NEED, text, since_tick=since, subject="rest")


class BreakingOff(Watch):
    """Trips given up on the way, and pastimes left almost at once, with nothing finished between them."""

    reads = "activity"
    pastime: Array = column(np.int16, UNSEEN)
    began: Array = column(np.int32)
    count: Array = column(np.int32)
    first: Array = column(np.int32)

    def observe(self, world: World, rows: Rows) -> list[Finding]:
        who, tick, columns = rows["resident"], rows["tick"], world.rules.pastime_columns
        last = self.pastime[who]
        was_a_trip = last == TRAVEL
        given_up = was_a_trip & (rows["pastime"] == TRAVEL)
        too_soon = 2 * (tick - self.began[who]) < columns.shortest[last]
        cut_short = (last >= 0) & ~columns.on_duty[last] & too_soon
        broken = given_up | cut_short
        self.count[who] = np.where(broken | was_a_trip, self.count[who] + broken, 0)
        self.first[who] = np.where(broken & (self.count[who] == 1), self.began[who], self.first[who])
        self.pastime[who], self.began[who] = rows["pastime"], tick
        too_many = np.flatnonzero(broken & (self.count[who] >= MOST_BROKEN_OFF))
        return [self._finding(world, int(who[row]), int(tick[row])) for row in too_many]

    def _finding(self, world: World, resident: int, tick: int) -> Finding:
        name = wording.full_name(world, resident)
        text = f"{name} has broken off {self.count[resident]} trips or pastimes running."
        return Finding(tick, resident, Kind.BROKEN_PLAN, text, since_tick=int(self.first[resident]))


class Promises(Watch):
    """Those made to someone. The morning's intention is no promise, and is often dropped."""

    reads = "promise"
    broken: Array = column(np.int32)
    first: Array = column(np.int32)

    def observe(self, world: World, rows: Rows) -> list[Finding]:
        to_someone = rows["other"] != NOBODY
        who, tick, kept = (rows[name][to_someone] for name in ("resident", "tick", "kept"))
        self.broken[who] = np.where(kept, 0, self.broken[who] + 1)
        self.first[who] = np.where(self.broken[who] == 1, tick, self.first[who])
        too_many = np.flatnonzero(self.broken[who] >= MOST_BROKEN_PROMISES)
        return [self._finding(world, int(who[row]), int(tick[row])) for row in too_many]

    def _finding(self, world: World, resident: int, tick: int) -> Finding:
        text = f"{wording.full_name(world, resident)} has broken {self.broken[resident]} promises running."
        since = int(self.first[resident])
        return Finding(tick, resident, Kind.BROKEN_PLAN, text, since_tick=since, subject="promises")


WATCHES = Overstays, Loops, Needs, Wakefulness, BreakingOff, Promises
