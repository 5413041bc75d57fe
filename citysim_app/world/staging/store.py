"""The global store: JSON values by key."""

import json
from typing import Any

import numpy as np

from citysim_app.world.state.world import World

MOST_KEYS, MOST_CHARACTERS = 1000, 20_000_000
# Set by a scenario that leaves the town's own decisions and words to habit, and keeps the model for itself.
MODEL_KEPT = "$model kept"


def text(world: World, key: str) -> str | None:
    rows = np.flatnonzero(world.store.key == key)
    return world.store.json[rows[0]] if len(rows) else None


def get(world: World, key: str, default: Any = None) -> Any:
    found = text(world, key)
    return default if found is None else json.loads(found)
