"""Whether a city fits this computer's memory, worked out before any of it is made."""

import contextlib
from pathlib import Path

import psutil

from citysim_app.errors import CitySimError

# Measured peaks while running and saving, with a margin: the state, the checkpoint that the next are
# differences from, and a tick's working arrays.
BASE_BYTES, BYTES_A_RESIDENT, BYTES_A_TILE = 300_000_000, 6500, 60
# A container sees all of its host's memory, but is stopped at this.
CONTAINER_LIMITS = Path("/sys/fs/cgroup/memory.max"), Path("/sys/fs/cgroup/memory/memory.limit_in_bytes")


def memory_bytes() -> int:
    """All of it, and not what is free just now: the system can make room."""
    limits = [psutil.virtual_memory().total]
    for path in CONTAINER_LIMITS:
        with contextlib.suppress(OSError, ValueError):
            limits.append(int(path.read_text()))
    if hasattr(psutil, "RLIMIT_AS") and (allowed := psutil.Process().rlimit(psutil.RLIMIT_AS)[0]) > 0:
        limits.append(allowed)
    return min(limits)


def needed_bytes(residents: int, tiles: int = 0) -> int:
    """A generated map's tiles are counted with its residents."""
    return BASE_BYTES + residents * BYTES_A_RESIDENT + tiles * BYTES_A_TILE


def check_memory(residents: int, tiles: int = 0) -> None:
    needed, there = needed_bytes(residents, tiles), memory_bytes()
    if needed > there:
        fitting = (there - needed_bytes(0, tiles)) // BYTES_A_RESIDENT // 1000 * 1000
        advice = f"Up to {fitting:,} residents would fit" if fitting > 0 else "Choose a smaller map"
        raise CitySimError(
            f"A city of {residents:,} residents needs about {needed / 1e9:,.1f} GB of memory, and this "
            f"computer has {there / 1e9:.1f} GB. {advice}."
        )


def check_population(residents: int, most: int) -> None:
    if residents > most:
        raise CitySimError(
            f"A world cannot have {residents:,} residents, who would need about "
            f"{needed_bytes(residents) // 10**9:,} GB of memory. Ask for 1 to {most:,}."
        )
    check_memory(residents)
