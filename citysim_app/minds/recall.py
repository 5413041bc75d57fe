"""Which memories come to mind."""

from citysim_app.world.clock import HOUR
from citysim_app.world.memory import Memory
from citysim_app.world.views import Resident

HALF_LIFE_MINUTES = 8 * HOUR
FAINTEST = 1.5


def most_vivid(resident: Resident, tick: int, count: int, least_importance: int) -> list[Memory]:
    """By importance, fading with age. What residents remember from before the start is not on their minds."""
    scored = [
        (memory.importance * 0.5 ** ((tick - memory.tick) / HALF_LIFE_MINUTES), memory.id, memory)
        for memory in resident.memories
        if memory.importance >= least_importance and not memory.is_backstory
    ]
    return [memory for vividness, _, memory in sorted(scored, reverse=True)[:count] if vividness >= FAINTEST]
