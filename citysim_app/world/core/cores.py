"""Shares a long loop among the processor's cores. Its turns must not depend on each other."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache
from itertools import pairwise

MOST_CORES = 8
# With fewer turns, waking another thread costs more than it saves.
FEWEST_TURNS_A_CORE = 150
COUNT = min(
    len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1, MOST_CORES
)


@cache
def _helpers(process: int) -> ThreadPoolExecutor:
    """A forked process does not inherit threads."""
    return ThreadPoolExecutor(MOST_CORES - 1, "simulation")


def share(loop: Callable[..., None], turns: int, *given: object, fewest: int = FEWEST_TURNS_A_CORE) -> None:
    """Calls `loop(*given, first, end)` for ranges that cover the turns."""
    parts = min(COUNT, turns // fewest)
    if parts < 2:
        loop(*given, 0, turns)
        return
    ends = [turns * part // parts for part in range(1, parts + 1)]
    others = [_helpers(os.getpid()).submit(loop, *given, *part) for part in pairwise(ends)]
    try:
        loop(*given, 0, ends[0])
    finally:
        wait(others)
    for other in others:
        other.result()
