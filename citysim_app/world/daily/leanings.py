"""How what residents believe draws them to places, and keeps them from others."""

import numpy as np

from citysim_app.world.core.arrays import NOTHING, NOWHERE, Array, kernel
from citysim_app.world.residents import stories
from citysim_app.world.rules.effect import OUTSIDE
from citysim_app.world.state.world import World
from citysim_app.world.town import effects

# In place of a kind's number.
_ITS_PLACE_ALONE, _ANYWHERE_BUT_HOME = -1, -2
_STORY, _PLACE, _PLACE_KIND, _FORCE, _BIT_NEEDED, _ROW = range(6)


def _pulls(world: World) -> Array:
    """A row for each effect that has a pull now. It fades over the last two thirds of its time."""
    table, found = world.effects, []
    for row in effects.under_way(world):
        if (kind := effects.kind_of(world, row)).pull:
            terms = effects.terms_of(world, row)
            length, force = terms.end_tick - terms.start_tick, terms.strength
            force = min(force, 3 * force * (terms.end_tick - world.tick) // (2 * length))
            # A goal is for every day, and must leave room for the rest of life.
            force //= 4 if world.stories.kind[terms.story] == stories.Kind.GOAL else 1
            place_kind = world.rules.place_kind_ids.get(terms.place_kind, _ITS_PLACE_ALONE)
            place_kind = _ANYWHERE_BUT_HOME if terms.place_kind == OUTSIDE else place_kind
            bit = table.bit[row] * bool(kind.decision(terms))
            found.append((terms.story, terms.place, place_kind, force * kind.pull, bit, row))
    return np.array(found, np.int64).reshape(-1, 6)


@kernel
def _is_about(pull: Array, place: int, kind_of_place: Array, home: int) -> bool:
    if place == NOWHERE:
        return False
    if pull[_PLACE_KIND] == _ANYWHERE_BUT_HOME:
        return place != home
    return bool(place == pull[_PLACE] or kind_of_place[place] == pull[_PLACE_KIND])


@kernel
def _sway(
    residents: Array,
    places: Array,
    pulls: Array,
    knowledge: tuple[Array, Array, Array, Array],
    kind_of_place: Array,
    home: Array,
    already_went_percent: int,
) -> tuple[Array, Array]:
    known, belief, acted, heeds = knowledge
    towards, away = np.zeros(places.shape, np.int64), np.zeros(places.shape, np.int64)
    for row, who in enumerate(residents):
        for slot in range(known.shape[1]):
            for pull in pulls:
                if (
                    known[who, slot] != pull[_STORY]
                    or heeds[who, slot] & pull[_BIT_NEEDED] != pull[_BIT_NEEDED]
                ):
                    continue
                felt = pull[_FORCE] * np.int64(belief[who, slot]) // stories.CERTAIN
                if felt > 0 and acted[who, slot]:
                    felt = felt * already_went_percent // 100
                for option in range(places.shape[1]):
                    if _is_about(pull, places[row, option], kind_of_place, home[who]):
                        towards[row, option] = max(towards[row, option], felt)
                        away[row, option] = max(away[row, option], -felt)
    return towards, away


def _felt(world: World, residents: Array, places: Array, pulls: Array) -> tuple[Array, Array]:
    table, percent = world.knowledge, world.rules.constants.already_went_percent
    knowledge = table.story, table.belief, table.acted, table.heeds
    residents, places = residents.astype(np.int64), np.ascontiguousarray(places, np.int64)
    return _sway(residents, places, pulls, knowledge, world.places.kind, world.people.home, percent)


def sway(world: World, residents: Array, places: Array) -> tuple[Array, Array]:
    """For rows of places: how far what a resident believes draws them there, and how far it repels them."""
    if not len(pulls := _pulls(world)):
        return np.zeros(places.shape, np.int64), np.zeros(places.shape, np.int64)
    return _felt(world, residents, places, pulls)


def favourite_places(world: World, residents: Array, usual: Array) -> Array:
    """Of two cafes, the one that a resident has heard good news of."""
    chosen, table = usual.copy(), world.knowledge
    for story, place, place_kind, force, *_ in _pulls(world).tolist():
        if force > 0 and place_kind == _ITS_PLACE_ALONE:
            known, slot = stories.slots(world, residents, story)
            keen = (
                known & (table.belief[residents, slot] >= stories.UNDECIDED) & ~table.acted[residents, slot]
            )
            same_kind = (usual != NOWHERE) & (world.places.kind[usual] == world.places.kind[place])
            chosen[keen[:, None] & same_kind & (world.places.beds[usual] == 0)] = place
    return chosen


def note_visits(world: World, residents: Array) -> None:
    residents, pulls = residents[world.doing.visiting[residents]], _pulls(world)
    for pull in pulls[pulls[:, _FORCE] > 0]:
        drawn = residents[
            _felt(world, residents, world.doing.place[residents, None], pull[None])[0][:, 0] > 0
        ]
        world.knowledge.acted[drawn, stories.slots(world, drawn, pull[_STORY])[1]] = True
        effects.mark(world, int(pull[_ROW]), drawn)


def renew_goals(world: World, residents: Array) -> None:
    """News is acted on once; a goal, every day."""
    known = world.knowledge.story[residents]
    is_goal = np.append(world.stories.kind == stories.Kind.GOAL, False)[known] & (known != NOTHING)
    world.knowledge.acted[residents] &= ~is_goal
