"""The audit, a little at a time, for a world that is being played."""

import time

from citysim_app.correction.audit import past
from citysim_app.correction.audit.auditor import Auditor, Pieces, warm_up
from citysim_app.correction.audit.findings import Finding
from citysim_app.engine.city import City
from citysim_app.errors import CitySimError
from citysim_app.world.core.clock import HOUR
from citysim_app.world.state.world import World

SECONDS_A_FRAME = 0.002
# In frames.
LONGEST_REST = 5
SECONDS_BETWEEN_READS = 0.5
# Above this many residents, loading a checkpoint takes longer than a frame.
MOST_FOR_CHECKPOINTS = 300
SMALL_TOWN = 2000


def minutes_between_inspections(world: World) -> int:
    return 1 if world.population <= SMALL_TOWN else HOUR // 4


class LiveAudit:
    """Call `update` every frame, with whichever city is open. It reads what autosave has stored."""

    def __init__(self, since: int = 0) -> None:
        self._since = since
        self._city: City | None = None
        self._world: World | None = None
        self._lineage: list[tuple[int, int]] = []
        self._auditor: Auditor | None = None
        self._inherited: list[Finding] = []
        self._reading: Pieces | None = None
        self._inspecting: Pieces | None = None
        self._read_at, self._inspected_tick, self._auditor_revision = 0.0, 0, 0
        self._overdrawn = 0.0
        # Oldest first. A new list whenever they change, and then `revision` goes up.
        self.findings: list[Finding] = []
        self.revision = 0
        # Why the past cannot be read. The present is still inspected.
        self.trouble: str | None = None

    @property
    def audited_tick(self) -> int:
        """How far it has read. It trails the present by a few seconds, or more after loading."""
        return self._auditor.tick if self._auditor else 0

    def update(self, city: City, seconds: float = SECONDS_A_FRAME) -> None:
        auditor = self._follow(city)
        # A piece of work may take several frames' time, which the next ones then do without.
        left = seconds - min(self._overdrawn, LONGEST_REST * seconds)
        out_of_time = time.perf_counter() + left
        if left >= 0:
            self._work(city, auditor, out_of_time)
        self._overdrawn = max(time.perf_counter() - out_of_time, 0)
        self._publish(auditor)

    def _work(self, city: City, auditor: Auditor, out_of_time: float) -> None:
        waited = city.tick - self._inspected_tick
        if self._inspecting is None and waited >= minutes_between_inspections(city.world):
            self._inspecting, self._inspected_tick = auditor.inspect_the_present(), city.tick
        if self._reading is None and time.monotonic() - self._read_at >= SECONDS_BETWEEN_READS:
            self._reading = self._read_on(auditor)
        # Each has a turn in every frame, so that neither starves the other.
        while self._inspecting or self._reading:
            self._inspecting, self._reading = _advanced(self._inspecting), _advanced(self._reading)
            if time.perf_counter() >= out_of_time:
                break

    def catch_up(self, city: City) -> None:
        """Store the present and read up to it, however long that takes."""
        auditor = self._follow(city)
        city.flush()
        for pieces in (self._reading, self._read_on(auditor), auditor.inspect_the_present()):
            for _ in pieces or ():
                pass
        self._reading = self._inspecting = None
        self._publish(auditor)

    def _read_on(self, auditor: Auditor) -> Pieces:
        try:
            if self.trouble is None:
                yield from auditor.read_on()
        except CitySimError as error:
            self.trouble = str(error)
        self._read_at = time.monotonic()

    def _follow(self, city: City) -> Auditor:
        """After a rewind or a switch, what the two branches share is not read again."""
        if self._auditor and city.world is self._world:
            return self._auditor
        lineage = [*city.archive.lineage(city.branch)[:-1], (city.branch.id, 2**62)]
        since = self._since
        if self._auditor is None:
            warm_up(city.world)
        if self._auditor and city is self._city:
            shared = min(past.last_shared_tick(self._lineage, lineage), city.tick)
            since = max(min(shared, max(self._auditor.tick, self._auditor.since)), self._since)
        self._inherited = [one for one in self.findings if one.tick < since and city is self._city]
        self._city, self._world, self._lineage, self.trouble = city, city.world, lineage, None
        self._auditor = Auditor(city, since, loads_checkpoints=city.world.population <= MOST_FOR_CHECKPOINTS)
        self._reading = self._inspecting = None
        self._read_at, self._inspected_tick, self._auditor_revision = 0.0, -HOUR, -1
        return self._auditor

    def _publish(self, auditor: Auditor) -> None:
        if auditor.revision != self._auditor_revision:
            self._auditor_revision = auditor.revision
            self.findings = self._inherited + auditor.findings
            self.revision += 1


def _advanced(pieces: Pieces | None) -> Pieces | None:
    """One piece on, or None once it is finished."""
    return pieces if pieces and next(pieces, True) is None else None
