"""Shares a long loop among the processor's cores. Its turns must not depend on each other."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache

MOST_CORES, LOTS_A_CORE = 8, 2
# With fewer turns, waking another thread costs more than it saves.
FEWEST_TURNS_A_CORE = 400
COUNT = min(
    len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1, MOST_CORES
)


@cache
def _helpers(process: int) -> ThreadPoolExecutor:
    """A forked process does not inherit threads."""
    return ThreadPoolExecutor(MOST_CORES - 1, "simulation")


def share(loop: Callable[..., None], turns: int, *given: object, fewest: int = FEWEST_TURNS_A_CORE) -> None:
    """Calls `loop(*given, first, end)` for ranges that cover the turns."""
    threads = min(COUNT, turns // fewest)
    if threads < 2:
        loop(*given, 0, turns)
        return
    # Each takes the next lot when it is free, so that nobody waits long for a core that is busy elsewhere.
    size = max(-(-turns // (LOTS_A_CORE * threads)), fewest // 2)
    firsts = iter(range(0, turns, size))

    def work() -> None:
        for first in firsts:
            loop(*given, first, min(first + size, turns))

    others = [_helpers(os.getpid()).submit(work) for _ in range(threads - 1)]
    try:
        work()
    finally:
        for other in others:
            if not other.cancel():
                other.result()
