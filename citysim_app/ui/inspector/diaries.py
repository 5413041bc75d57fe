"""Reads the selected resident's diary on another thread, since a large city's journal takes a while."""

import contextlib
import time
from concurrent.futures import Future, ThreadPoolExecutor

from citysim_app.engine.diary import Diary, read_diary
from citysim_app.errors import CitySimError
from citysim_app.ui.playing.play import Play
from citysim_app.world.core import clock

LOOK_BACK_MINUTES = clock.DAY
# Autosave stores the journal no oftener. A slow read is repeated more rarely still.
REST_SECONDS, REST_PER_SECOND_READ = 2, 20
_EMPTY = Diary()
_reader = ThreadPoolExecutor(1, "diary")


class Diaries:
    def __init__(self, play: Play) -> None:
        self._play = play
        self._whose: tuple[int, int] | None = None
        self._diary = _EMPTY
        self._reading: Future[Diary] | None = None
        self._begun = self._due = 0.0

    def of(self, resident: int) -> Diary:
        """The latest that has been read. Call it every frame."""
        city, tick, now = self._play.city, self._play.present.tick, time.monotonic()
        if (resident, city.branch.id) != self._whose:
            if self._reading:
                self._reading.cancel()
            self._whose, self._diary, self._reading, self._due = (resident, city.branch.id), _EMPTY, None, 0
        if self._reading and self._reading.done():
            # The strip then lacks its past; what is wrong with the file is told when it is next saved.
            with contextlib.suppress(CitySimError):
                self._diary = self._reading.result()
            self._reading = None
            rest = min(now - self._begun, 1) * REST_PER_SECOND_READ * (city.journal_stride > 1)
            self._due = now + max(REST_SECONDS, rest)
        is_behind = self._diary.until_tick < tick and resident % city.journal_stride == 0
        if is_behind and not self._reading and now >= self._due:
            since = tick - LOOK_BACK_MINUTES
            self._reading = _reader.submit(read_diary, city.archive, city.branch, resident, since, tick)
            self._begun = now
        return self._diary
