"""A user's sentence gets its effects. If it is to happen, it does, and those who are there see it."""

from collections.abc import Sequence

import numpy as np

from citysim_app.world.core.arrays import NOBODY, NOWHERE, Array
from citysim_app.world.decisions import questions
from citysim_app.world.residents import memory, stories
from citysim_app.world.rules.catalogue import ADULT_AGE
from citysim_app.world.rules.effect import LONGEST_MINUTES, Effect
from citysim_app.world.social import hearsay, heeding
from citysim_app.world.state.world import World
from citysim_app.world.town import chronicle, effects
from citysim_app.world.town.effect_kind import kinds

SIGHT_TILES = 12
# So that what happens out of everyone's sight is still found out.
FEWEST_WITNESSES = 3


def note_names(world: World, story: int, residents: Sequence[int | None]) -> None:
    slots = world.stories.named[story]
    named = list(dict.fromkeys(who for who in (*residents, *slots.tolist()) if who not in (None, NOBODY)))
    slots[: len(named)] = named[: len(slots)]


def _add(world: World, story: int, given: Sequence[Effect]) -> None:
    note_names(world, story, [who for effect in given for who in (effect.resident, effect.other)])
    if world.stories.kind[story] == stories.Kind.GOAL:
        # A goal draws them for as long as it is theirs.
        lasting = {"minutes": LONGEST_MINUTES}
        given = [
            each.model_copy(update=lasting) if each.kind in ("visit", "avoid") else each for each in given
        ]
    effects.begin(world, story, given)


def give_effects(world: World, story: int, given: Sequence[Effect]) -> None:
    """They act at once on those who have heard it already."""
    _add(world, story, given)
    knowing, believers = stories.holders(world, story), stories.holders(world, story, stories.CERTAIN)
    heeding.take_personally(world, knowing, np.full(len(knowing), story))
    hearsay.take_to_heart(world, believers, np.full(len(believers), story))
    questions.settle_due(world)


def _scene_of(world: World, effect: Effect) -> int | None:
    """A cell, or None for what the whole town would know of."""
    if effect.place is not None and not effect.place_kind:
        return int(world.places.cell[effect.place])
    return None if effect.resident is None else int(world.walks.cell[effect.resident])


def _witnesses(world: World, cells: list[int], concerned: list[int]) -> Array:
    who, doing = world.living, world.doing
    distance = np.min([world.distance(world.walks.cell[who], cell) for cell in cells], axis=0)
    awake = ~world.rules.pastime_columns.asleep[doing.pastime[who]]
    finders = np.lexsort((distance, ~awake, world.people.age[who] < ADULT_AGE))[
        : FEWEST_WITNESSES + len(concerned)
    ]
    return np.unique(
        np.concatenate([who[awake & (distance <= SIGHT_TILES)], who[finders], concerned]).astype(np.int64)
    )


def make_happen(world: World, story: int, given: Sequence[Effect]) -> None:
    changes = [effect for effect in given if not effects.is_for_believers(kinds()[effect.kind])] or given
    cells = [_scene_of(world, effect) for effect in changes]
    concerned = [who for effect in given for who in (effect.resident, effect.other) if who is not None]
    place = next((effect.place for effect in changes if effect.place is not None), NOWHERE)
    chronicle.note(world, "happening", world.stories.text[story], place, *concerned[:2])
    is_local = bool(cells) and None not in cells
    who = (
        _witnesses(world, [cell for cell in cells if cell is not None], concerned)
        if is_local
        else world.living
    )
    _add(world, story, given)
    who = who[world.people.present[who] & hearsay.understand(world, who) & ~stories.knows(world, who, story)]
    kind = memory.Kind.SAW if is_local else memory.Kind.HEARD
    memory.remember(world, who, kind, int(world.stories.importance[story]), subject=story)
    hearsay.witness(world, who, story)
    questions.settle_due(world)
