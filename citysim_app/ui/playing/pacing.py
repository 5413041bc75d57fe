"""Turns real time into ticks: between frames in a town, and backstage in a large city."""

import time
from collections.abc import Callable

from citysim_app.ui.playing.world_thread import WorldThread, is_large
from citysim_app.world.state.world import World

# What a frame may spend on the simulation before it has to draw.
SECONDS_OF_STEPS_A_FRAME = 0.014
# Clicks and the model's answers wait for a spell of steps backstage to end.
SECONDS_OF_STEPS_BACKSTAGE = 0.25
# A tick backstage is begun this long before it is due, so that walkers do not stop for it.
HEAD_START_SECONDS = 0.25
# After a stall the town goes on from where it was, rather than jumping.
LONGEST_FRAME_SECONDS = 0.2


class Pacer:
    def __init__(self, world_thread: WorldThread, step: Callable[[], None]) -> None:
        self._world_thread, self._step = world_thread, step
        # Minutes that the picture is ahead of the world shown.
        self.due = 0.0
        self._stepping = False

    @property
    def fraction(self) -> float:
        """How far into the coming minute the picture is."""
        return min(max(self.due, 0), 0.999)

    @property
    def is_early(self) -> bool:
        """The tick that is under way backstage is not due yet."""
        return self._stepping and self.due < 1

    def pass_time(self, seconds: float, minutes_per_second: int) -> None:
        most = 1 + minutes_per_second * (LONGEST_FRAME_SECONDS + SECONDS_OF_STEPS_BACKSTAGE)
        self.due = min(self.due + min(seconds, LONGEST_FRAME_SECONDS) * minutes_per_second, most)

    def catch_up(self, world: World, minutes_per_second: int, may_step: Callable[[], bool] | None) -> None:
        """`may_step`, if given, is asked before each tick."""
        self._stepping = False
        if not is_large(world):
            ticks = self._run(int(self.due), SECONDS_OF_STEPS_A_FRAME, may_step)
            self.due = max(self.due - ticks, 0)
            self.due *= self.due < 1
        elif self.due + HEAD_START_SECONDS * minutes_per_second >= 1 and (may_step is None or may_step()):
            wanted, done = 1 if may_step else max(int(self.due), 1), list[int]()

            def arrive() -> None:
                self.due, self._stepping = max(self.due - done[0], 0), False

            self._stepping = True
            self._world_thread.begin(
                world, lambda: done.append(self._run(wanted, SECONDS_OF_STEPS_BACKSTAGE)), arrive
            )

    def _run(self, ticks: int, seconds: float, may_step: Callable[[], bool] | None = None) -> int:
        out_of_time, done = time.perf_counter() + seconds, 0
        while done < ticks and time.perf_counter() < out_of_time and (may_step is None or may_step()):
            self._step()
            done += 1
        return done
