"""Which of the town's own work gets the model. A scenario can keep it from some, or from all."""

from citysim_app.world.decisions import custom_kinds, questions
from citysim_app.world.staging import store
from citysim_app.world.state.world import World

WORDS = ("talk", "thought", "reflection", "invention")
# A scenario may name decisions of earlier rules. These have taken their place.
SUCCESSORS = {
    **dict.fromkeys(("crush", "debt", "secret", "dispute"), "intention"),
    **dict.fromkeys(("romance", "settlement"), "reply"),
}


def everything() -> list[str]:
    return [*questions.KINDS, *WORDS]


def of(world: World) -> list[str]:
    """Under the store's key, true keeps the model from everything, and a list from all that it leaves out."""
    kept = store.get(world, store.MODEL_KEPT)
    if isinstance(kept, list):
        kept = kept + [new for old, new in SUCCESSORS.items() if old in kept]
    displaced = custom_kinds.of(world).keys() & questions.KINDS.keys()
    towns = [name for name in everything() if name not in displaced]
    return [name for name in towns if (name in kept if isinstance(kept, list) else not kept)]


def kinds(world: World) -> list[str]:
    return [name for name in of(world) if name not in WORDS]
