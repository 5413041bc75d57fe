"""Things that happen in town become stories, which spread by word of mouth from those who were there."""

from citysim_app.world.core.arrays import NOBODY, NOWHERE, Array
from citysim_app.world.residents import memory, stories
from citysim_app.world.social import hearsay
from citysim_app.world.state.world import World
from citysim_app.world.town import chronicle

IMPORTANCE = 6


def announce(
    world: World,
    kind: str,
    text: str,
    witnesses: Array,
    place: int = NOWHERE,
    resident: int = NOBODY,
    **lean: int,
) -> int:
    """Returns the story. With a `topic` and a `pull`, it needs no appraisal."""
    story = stories.begin(
        world,
        stories.Kind.EVENT,
        text,
        IMPORTANCE,
        truth=1,
        source=resident,
        fleeting=True,
        appraised=bool(lean),
        **lean,
    )
    witnesses = witnesses[hearsay.understand(world, witnesses)]
    hearsay.witness(world, witnesses, story)
    memory.remember(world, witnesses, memory.Kind.HEARD, IMPORTANCE, subject=story)
    chronicle.note(world, kind, text, place, resident)
    return story
