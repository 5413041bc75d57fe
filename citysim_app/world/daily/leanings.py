"""How what residents believe draws them to places, and keeps them from others."""

import numpy as np

from citysim_app.world.core import cores
from citysim_app.world.core.arrays import NOTHING, NOWHERE, Array, rows_where, whole
from citysim_app.world.core.compiled import anywhere, kernel
from citysim_app.world.residents import stories
from citysim_app.world.rules.effect import OUTSIDE
from citysim_app.world.state.world import World
from citysim_app.world.town import effects

# In place of a kind's number.
_ITS_PLACE_ALONE, _ANYWHERE_BUT_HOME = -1, -2
_STORY, _PLACE, _PLACE_KIND, _FORCE, _BIT_NEEDED, _ROW = range(6)


def pulls(world: World) -> Array:
    """A row for each effect that has a pull now. It fades over the last two thirds of its time."""
    table, found = world.effects, []
    for row in effects.under_way(world):
        if (kind := effects.kind_of(world, row)).pull:
            terms = effects.terms_of(world, row)
            length, force = terms.end_tick - terms.start_tick, terms.strength
            force = min(force, 3 * force * (terms.end_tick - world.tick) // (2 * length))
            # A goal is for every day, and must leave room for the rest of life.
            force //= 4 if world.stories.kind.item(terms.story) == stories.Kind.GOAL else 1
            place_kind = world.rules.place_kind_ids.get(terms.place_kind, _ITS_PLACE_ALONE)
            place_kind = _ANYWHERE_BUT_HOME if terms.place_kind == OUTSIDE else place_kind
            bit = table.bit.item(row) * bool(kind.decision(terms))
            found.append((terms.story, terms.place, place_kind, force * kind.pull, bit, row))
    return np.array(found, np.int64).reshape(-1, 6)


@anywhere
def _felt(world: World, all_pulls: Array, pull: int, who: int) -> int:
    """Above 0 where it draws them, and below where it repels them."""
    table, slot, bit = (
        world.knowledge,
        stories.slot_of(world, who, all_pulls[pull, _STORY]),
        all_pulls[pull, _BIT_NEEDED],
    )
    if slot == NOTHING or table.heeds[who, slot] & bit != bit:
        return 0
    felt = all_pulls[pull, _FORCE] * table.belief[who, slot] // stories.CERTAIN
    return (
        felt * world.rules.constants.already_went_percent // 100
        if felt > 0 and table.acted[who, slot]
        else felt
    )


@anywhere
def _is_about(world: World, its_place: int, its_kind: int, who: int, place: int) -> bool:
    if place == NOWHERE:
        return False
    if its_kind == _ANYWHERE_BUT_HOME:
        return place != world.people.home[who]
    return place == its_place or world.places.kind[place] == its_kind


@kernel
def _sway(
    world: World, all_pulls: Array, residents: Array, places: Array, found: Array, first: int, end: int
) -> None:
    for row in range(first, end):
        for pull in range(len(all_pulls)):
            felt, who = _felt(world, all_pulls, pull, residents[row]), residents[row]
            side = 0 if felt > 0 else 1
            for option in range(places.shape[1] if felt else 0):
                if _is_about(
                    world, all_pulls[pull, _PLACE], all_pulls[pull, _PLACE_KIND], who, places[row, option]
                ):
                    found[side, row, option] = max(found[side, row, option], abs(felt))


def _swayed_by(world: World, some_pulls: Array, residents: Array, places: Array) -> tuple[Array, Array]:
    found = np.zeros((2, *places.shape), np.int64)
    if len(some_pulls):
        cores.share(
            _sway, len(residents), world, some_pulls, whole(residents), whole(places), found, fewest=1000
        )
    return found[0], found[1]


def sway(world: World, residents: Array, places: Array) -> tuple[Array, Array]:
    """For rows of places: how far what a resident believes draws them there, and how far it repels them."""
    return _swayed_by(world, pulls(world), residents, places)


@anywhere
def favourite(world: World, all_pulls: Array, who: int, place: int) -> int:
    """Of two cafes, the one that they have heard good news of."""
    table, kind, chosen = world.knowledge, world.places.kind, place
    for pull in range(len(all_pulls)):
        is_of_one = all_pulls[pull, _FORCE] > 0 and all_pulls[pull, _PLACE_KIND] == _ITS_PLACE_ALONE
        if is_of_one and kind[place] == kind[all_pulls[pull, _PLACE]] and not world.places.beds[place]:
            slot = stories.slot_of(world, who, all_pulls[pull, _STORY])
            if (
                slot != NOTHING
                and table.belief[who, slot] >= stories.UNDECIDED
                and not table.acted[who, slot]
            ):
                chosen = all_pulls[pull, _PLACE]
    return chosen


def note_visits(world: World, residents: Array) -> None:
    residents = residents[world.doing.visiting[residents]]
    for pull in pulls(world) if len(residents) else ():
        if pull[_FORCE] > 0:
            towards, _ = _swayed_by(world, pull[None], residents, world.doing.place[residents, None])
            if len(drawn := residents[rows_where(towards)]):
                world.knowledge.acted[drawn, stories.slot_of(world, drawn, pull[_STORY])] = True
                effects.mark(world, int(pull[_ROW]), drawn)


def renew_goals(world: World, residents: Array) -> None:
    """News is acted on once; a goal, every day."""
    known = world.knowledge.story[residents]
    is_goal = np.append(world.stories.kind == stories.Kind.GOAL, False)[known] & (known != NOTHING)
    world.knowledge.acted[residents] &= ~is_goal
