"""Which of the town's own work gets the model. A scenario can keep it from some, or from all."""

from citysim_app.world.decisions import questions
from citysim_app.world.staging import store
from citysim_app.world.state.world import World

WORDS = ("talk", "thought", "reflection", "invention")


def everything() -> list[str]:
    return [*questions.KINDS, *WORDS]


def of(world: World) -> list[str]:
    """Under the store's key, true keeps the model from everything, and a list from all that it leaves out."""
    kept = store.get(world, store.MODEL_KEPT)
    return [name for name in everything() if (name in kept if isinstance(kept, list) else not kept)]


def kinds(world: World) -> list[str]:
    return [name for name in of(world) if name not in WORDS]
