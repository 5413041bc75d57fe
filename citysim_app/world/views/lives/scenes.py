"""The scenes under way, for those who draw them."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from citysim_app.world.core.arrays import NOBODY, NOTHING, Array, or_none
from citysim_app.world.lives import errands, gossip, scenes
from citysim_app.world.residents import beats
from citysim_app.world.space import walking
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.views.lives import concerns

RUN_UP_MINUTES = 6
# A scene that leaves someone in one of these moods shows on their face, whatever they came for.
MOOD_EMOTES = {
    "heartbreak": "heartbreak",
    **dict.fromkeys(("grief", "turned_down"), "tears"),
    **dict.fromkeys(("quarrel", "feud"), "anger"),
    **dict.fromkeys(("disgrace", "hard_up", "let_down", "setback"), "worry"),
}


@dataclass(frozen=True)
class Scene:
    one: int  # who came for it
    other: int | None
    caption: str  # what they have come for and then, once it is settled, what came of it
    is_settled: bool
    emote: str  # one's, of `rules.lives.Emote`
    reply_emote: str | None  # the other's, once it is settled, unless they noticed nothing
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
    is_settled, reply_emote = bool(table.stage[one] != errands.Stage.IN_SCENE), None
    if not is_settled:
        move = rules.moves[table.move[one]]
        other, emote = int(table.other[one]) if move.whom else NOBODY, str(move.emote)
        caption = f"{wording.given_name(world, one)} has come to {concerns.aim(world, one)}."
        row = int(beats.rows_of(world, world.concerns.beat[one, [table.slot[one]]])[0])
    elif (row := _ending(world, one)) == NOTHING:
        return None
    else:
        # Read from the beat, since they may already have another errand in mind.
        number = world.beats.outcome[row]
        outcome, move = rules.lives.outcomes[number], rules.moves[rules.lives.move_of_outcome[number]]
        other, caption = (
            int(world.beats.other[row]) if move.whom else NOBODY,
            beats.text(world, row, brief=True),
        )
        emote = MOOD_EMOTES.get(outcome.feels[0], move.emote)
        replies = (reply.emote for reply in rules.replies if reply.key == outcome.answer)
        if move.whom and not outcome.unseen:
            reply_emote = next(replies, MOOD_EMOTES.get(outcome.feels[1], move.emote))
    arc = None if row == NOTHING else int(world.beats.arc[row])
    onlookers = tuple(gossip.onlookers(world, one, other).tolist())
    return Scene(
        one, or_none(other), caption, is_settled, emote, reply_emote, arc, until_tick(world, one), onlookers
    )


def under_way(world: World, among: Array | None = None, most: int | None = None) -> list[Scene]:
    """All of them, or those in which any of those residents has a part."""
    table = world.errands
    among = world.living if among is None else among
    leads = np.unique(table.scene_of[among[scenes.is_in_one(world, among)]])
    found = (_read(world, one) for one in leads[world.people.present[leads]][:most].tolist())
    return [scene for scene in found if scene]


@dataclass(frozen=True)
class Gathering:
    pastime: str  # such as `wedding`, `funeral` or `date`
    hosts: tuple[int, ...]
    guests: tuple[int, ...]


def gatherings(world: World, among: Array) -> list[Gathering]:
    """The outings, parties and ceremonies that any of those residents holds, for as long as they stay."""
    table, doing, columns = world.errands, world.doing, world.rules.move_columns
    pastime, place = doing.pastime[among], doing.place[among]
    is_there = np.isin(pastime, columns.pastime[columns.has_guests | columns.is_outing])
    is_there &= ~doing.travelling[among]
    is_to_come = (table.stage[among] == errands.Stage.UNDER_WAY) & (table.place[among] == place)
    is_held = table.scene_until_tick[among] > doing.started_tick[among]
    found = []
    for row in np.flatnonzero(is_there & (is_to_come | (is_held & (table.scene_of[among] == among)))):
        host, here = int(among[row]), is_there & (pastime == pastime[row]) & (place == place[row])
        if is_to_come[row]:
            is_partner = (among == table.other[host]) & columns.meets[table.move[host]]
        else:
            is_partner = is_held & (table.scene_of[among] == host) & (among != host)
        has_guests = pastime[row] in columns.pastime[columns.has_guests]
        guests = among[here & ~is_partner & (among != host) & has_guests]
        hosts = host, *among[here & is_partner].tolist()
        found.append(Gathering(world.rules.pastimes[pastime[row]].key, hosts, tuple(guests.tolist())))
    return found


def _on_their_way(world: World, among: Array) -> Array:
    table = world.errands
    among = among[table.stage[among] == errands.Stage.UNDER_WAY]
    return among[world.concerns.move[among, table.slot[among]] == table.move[among]]


def errand_emotes(world: World, among: Array) -> dict[int, str]:
    """What each has in mind, of those who have set out on an errand and have yet to begin its scene."""
    going = _on_their_way(world, among)
    return {who: world.rules.moves[world.errands.move[who]].emote for who in going.tolist()}


def errand_text(world: World, resident: int) -> str | None:
    if not len(_on_their_way(world, np.array([resident]))):
        return None
    stage = "On the way" if world.doing.travelling[resident] else "Waiting"
    return f"{stage} to {concerns.aim(world, resident)}"


class Approach(NamedTuple):
    resident: int
    is_at_hand: bool  # the scene has begun, or is about to


def _is_at_hand(world: World, resident: int) -> bool:
    table, walks, columns = world.errands, world.walks, world.rules.move_columns
    if table.stage[resident] == errands.Stage.IN_SCENE:
        return True
    move = table.move[resident]
    cast = np.array([resident, table.other[resident]][: 1 + columns.meets[move]])
    minutes = walking.likely_minutes(world, walks.cell[cast], walks.goal[cast]) * world.doing.travelling[cast]
    is_due = table.due_tick[resident] <= world.tick + RUN_UP_MINUTES
    return bool(
        is_due and ((world.doing.place[cast] == table.place[resident]) & (minutes <= RUN_UP_MINUTES)).all()
    )


def next_of(world: World, arc: int) -> Approach | None:
    """Whoever is nearest to playing that arc's next scene, of those who have set out."""
    table = world.errands
    busy = np.flatnonzero(table.stage >= errands.Stage.UNDER_WAY)
    if not len(busy) or not len(world.beats):
        return None
    rows = beats.rows_of(world, world.concerns.beat[busy, table.slot[busy]])
    is_meant = world.concerns.move[busy, table.slot[busy]] == table.move[busy]
    theirs = busy[is_meant & (rows != NOTHING) & (world.beats.arc[rows] == arc) & world.people.present[busy]]
    found = [Approach(who, _is_at_hand(world, who)) for who in theirs.tolist()]
    return max(found, key=lambda each: (each.is_at_hand, table.stage[each.resident]), default=None)


def until_tick(world: World, resident: int) -> int:
    """When their latest scene ends, or ended."""
    return int(world.errands.scene_until_tick[resident])
