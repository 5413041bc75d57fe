"""Things that happen in town become stories, which spread by word of mouth from those who were there."""

from collections.abc import Sequence

from citysim_app.world.core.arrays import NOBODY, NOWHERE, Array
from citysim_app.world.residents import memory, stories
from citysim_app.world.rules.effect import Effect
from citysim_app.world.social import hearsay
from citysim_app.world.state.world import World
from citysim_app.world.town import chronicle, effects

IMPORTANCE = 6


def announce(
    world: World,
    kind: str,
    text: str,
    witnesses: Array,
    place: int = NOWHERE,
    resident: int = NOBODY,
    calls: Sequence[Effect] = (),
) -> int:
    """Returns the story. With `calls` on its believers, it needs no appraisal."""
    story = stories.begin(
        world,
        stories.Kind.EVENT,
        text,
        IMPORTANCE,
        truth=1,
        source=resident,
        fleeting=True,
        appraised=bool(calls),
    )
    effects.begin(world, story, calls)
    witnesses = witnesses[hearsay.understand(world, witnesses)]
    hearsay.witness(world, witnesses, story)
    memory.remember(world, witnesses, memory.Kind.HEARD, IMPORTANCE, subject=story)
    chronicle.note(world, kind, text, place, resident)
    return story
