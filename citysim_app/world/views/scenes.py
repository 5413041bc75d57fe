"""The scenes under way, for those who draw them."""

from dataclasses import dataclass

import numpy as np

from citysim_app.world.core.arrays import NOBODY, NOTHING, Array, or_none
from citysim_app.world.lives import errands, gossip, scenes
from citysim_app.world.residents import beats
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.views import concerns


@dataclass(frozen=True)
class Scene:
    one: int  # who came for it
    other: int | None
    caption: str  # what they have come for and then, once it is settled, what came of it
    is_settled: bool
    emote: str  # one's, of `rules.lives.Emote`
    reply_emote: str | None  # the other's, once they have replied
    arc: int | None
    until_tick: int
    onlookers: tuple[int, ...]


def _ending(world: World, one: int) -> int:
    """The row of the beat that their scene has just made, or NOTHING."""
    table = world.beats
    recent = np.searchsorted(
        table.tick, world.tick - scenes.AFTERMATH_MINUTES - world.rules.constants.beat_minutes
    )
    theirs = np.flatnonzero((table.one[recent:] == one) & (table.outcome[recent:] >= 0))
    return int(recent + theirs[-1]) if len(theirs) else NOTHING


def _read(world: World, one: int) -> Scene | None:
    table, rules = world.errands, world.rules
    move, is_settled = rules.moves[table.move[one]], table.stage[one] != errands.Stage.IN_SCENE
    other, reply_emote = int(table.other[one]) if move.whom else NOBODY, None
    if not is_settled:
        caption = f"{wording.given_name(world, one)} has come to {concerns.aim(world, one)}."
        row = int(beats.rows_of(world, world.concerns.beat[one, [table.slot[one]]])[0])
    elif (row := _ending(world, one)) == NOTHING:
        return None
    else:
        caption, answer = (
            beats.text(world, row, brief=True),
            rules.lives.outcomes[world.beats.outcome[row]].answer,
        )
        reply_emote = next((reply.emote for reply in rules.replies if reply.key == answer), None)
    arc = None if row == NOTHING else int(world.beats.arc[row])
    onlookers = tuple(gossip.onlookers(world, one, other).tolist())
    until = int(table.scene_until_tick[one])
    return Scene(
        one, or_none(other), caption, bool(is_settled), move.emote, reply_emote, arc, until, onlookers
    )


def under_way(world: World, among: Array | None = None) -> list[Scene]:
    """All of them, or those in which any of those residents has a part."""
    table = world.errands
    among = world.living if among is None else among
    leads = np.unique(table.scene_of[among[scenes.is_in_one(world, among)]])
    found = (_read(world, one) for one in leads[world.people.present[leads]].tolist())
    return [scene for scene in found if scene]
