"""Chats, as data: who stops for whom, and what passes between them."""

import numpy as np

from citysim_app.world import memory, needs, stories, streets, ties
from citysim_app.world.arrays import NOBODY, NOTHING, NOWHERE, Array, kernel
from citysim_app.world.rulebook import TRAITS
from citysim_app.world.state import World

STREET_EARSHOT_TILES = 3
INDOOR_EARSHOT_TILES = 5
SHORTEST_CHAT_MINUTES = 3
CHAT_SPREAD_MINUTES = 5
SOCIABLE = TRAITS.index("sociable")


def meet_in_the_street(world: World, walkers: Array) -> None:
    graph, tuning, cell = streets.of(world), world.rules.tuning, world.walks.cell
    rested = world.chats.until_tick[walkers] + tuning.minutes_between_chats // 3 <= world.tick
    walkers = walkers[rested & world.doing.travelling[walkers] & graph.outside[cell[walkers]]]
    if len(walkers) < 2:
        return
    junction = graph.junction[cell[walkers]]
    order = np.argsort(junction, kind="stable")
    side_by_side = np.flatnonzero(junction[order][1:] == junction[order][:-1])
    one, other = walkers[order[side_by_side]], walkers[order[side_by_side + 1]]
    friends = ties.strength_between(world, one, other) >= tuning.friendship_strength
    warmth = world.people.traits[one, SOCIABLE].astype(np.int64) + world.people.traits[other, SOCIABLE]
    percent = np.where(friends, tuning.street_chat_percent_friend, tuning.street_chat_percent_stranger)
    stop = world.draw("street chat", one) % 10_000 < percent * warmth * outing_percent(world) // 100
    stop &= world.distance(cell[one], cell[other]) <= STREET_EARSHOT_TILES
    stop &= world.people.household[one] != world.people.household[other]
    pairs = _chat(world, one[stop], other[stop])
    world.walks.move_tick[pairs] = world.chats.until_tick[pairs] + 1


def outing_percent(world: World) -> int:
    """How willing people are to be out of doors, given the events under way."""
    under_way = world.events.kind[world.events.end_tick > world.tick]
    return min((world.rules.events[kind].outing_percent for kind in under_way), default=100)


def meet_at_places(world: World) -> None:
    chats, doing = world.chats, world.doing
    due = np.flatnonzero(chats.next_tick == world.tick)
    if not len(due):
        return
    chats.next_tick[due] = _next_chat_tick(world, due)
    due = due[_free_to_talk(world, due)]
    place = doing.place[due]
    first, count = world.places.first_spot[place], world.places.spot_count[place]
    luck = world.draw("chat partner", due)
    other = _someone_near(due, first, count, luck, world.spots.holder, world.walks.cell, world.width)
    found = (other != NOBODY) & _free_to_talk(world, other)
    _chat(world, due[found], other[found])


def _free_to_talk(world: World, residents: Array) -> Array:
    doing = world.doing
    settled = ~doing.travelling[residents] & (doing.place[residents] != NOWHERE)
    awake = ~world.rules.pastime_columns.asleep[doing.pastime[residents]]
    return settled & awake & (world.chats.until_tick[residents] <= world.tick)


def _next_chat_tick(world: World, residents: Array) -> Array:
    """Sociable people wait half as long as shy ones."""
    usual = world.rules.tuning.minutes_between_chats
    wait = usual * (200 - world.people.traits[residents, SOCIABLE].astype(np.int64)) // 150
    return world.tick + 1 + wait + world.draw("next chat", residents) % usual


@kernel
def _someone_near(
    residents: Array, first: Array, count: Array, luck: Array, holder: Array, cell: Array, width: int
) -> Array:
    found = np.full(len(residents), NOBODY, np.int64)
    for row, resident in enumerate(residents):
        y, x = divmod(cell[resident], width)
        start = luck[row] % count[row]
        for turn in range(count[row]):
            other = holder[first[row] + (start + turn) % count[row]]
            if other == NOBODY or other == resident:  # noqa: SIM109
                continue
            if abs(cell[other] % width - x) + abs(cell[other] // width - y) <= INDOOR_EARSHOT_TILES:
                found[row] = other
                break
    return found


def _chat(world: World, one: Array, other: Array) -> Array:
    """Start the chats, leaving out pairs with someone who is in an earlier pair. Returns who talks."""
    if not len(one):
        return one
    everyone = np.stack([one, other], axis=1).ravel()
    is_first = np.zeros(len(everyone), bool)
    is_first[np.unique(everyone, return_index=True)[1]] = True
    distinct = is_first[0::2] & is_first[1::2]
    one, other = one[distinct], other[distinct]
    speakers, listeners = np.concatenate([one, other]), np.concatenate([other, one])

    tuning, chats = world.rules.tuning, world.chats
    minutes = SHORTEST_CHAT_MINUTES + world.draw("chat length", one) % CHAT_SPREAD_MINUTES
    chats.partner[speakers] = listeners
    chats.until_tick[speakers] = world.tick + np.tile(minutes, 2)
    chats.next_tick[speakers] = _next_chat_tick(world, speakers)
    needs.satisfy(world, speakers, "company", tuning.chat_company_points)
    ties.strengthen(world, one, other, tuning.tie_gain_per_chat)

    place = np.where(world.doing.travelling[speakers], NOWHERE, world.doing.place[speakers])
    # Talk with those one sees every day is the first thing forgotten.
    everyday = (place == world.people.home[speakers]) | (place == world.routines.workplace[speakers])
    importance = np.where(everyday & (place != NOWHERE), 1, 2)
    memory.remember(world, speakers, memory.Kind.TALKED, importance, place=place, other=listeners)
    story = stories.worth_telling(world, speakers, listeners)
    world.record("talk", speakers, listener=listeners, place=place, story=story)
    told = story != NOTHING
    if told.any():
        tellers, hearers, story = speakers[told], listeners[told], story[told]
        stories.learn(world, hearers, story, tellers)
        second_hand = np.maximum(world.stories.importance[story], 3) - 2
        memory.remember(world, hearers, memory.Kind.HEARD, second_hand, subject=story, other=tellers)
    return speakers
