"""Who stops to talk with whom."""

import numpy as np

from citysim_app.world.core.arrays import NOBODY, NOWHERE, Array, first_occurrences, kernel
from citysim_app.world.residents import ties
from citysim_app.world.rules.rulebook import TALKING_AGE, TRAITS
from citysim_app.world.social import conversation, heeding
from citysim_app.world.space import streets
from citysim_app.world.state.world import World
from citysim_app.world.town import events_now

STREET_EARSHOT_TILES = 3
INDOOR_EARSHOT_TILES = 5
SHORTEST_CHAT_MINUTES = 5
CHAT_SPREAD_MINUTES = 5
# A larger town's streets are so busy that looking only on the beat finds meetings enough.
SMALL_TOWN = 300
SOCIABLE = TRAITS.index("sociable")


def meet_in_the_street(world: World, walkers: Array, on_the_beat: bool) -> None:
    if len(walkers) < 2 or (world.population > SMALL_TOWN and not on_the_beat):
        return
    graph, constants, cell = streets.of(world), world.rules.constants, world.walks.cell
    rested = world.chats.until_tick[walkers] + constants.minutes_between_chats // 3 <= world.tick
    walkers = walkers[rested & world.doing.travelling[walkers] & graph.outside[cell[walkers]]]
    if len(walkers) < 2:
        return
    junction = graph.junction[cell[walkers]]
    order = np.argsort(junction, kind="stable")
    side_by_side = np.flatnonzero(junction[order][1:] == junction[order][:-1])
    one, other = walkers[order[side_by_side]], walkers[order[side_by_side + 1]]
    friends = ties.standing(world, one, other) == ties.FRIEND
    warmth = world.people.traits[one, SOCIABLE].astype(np.int64) + world.people.traits[other, SOCIABLE]
    percent = np.where(friends, constants.street_chat_percent_friend, constants.street_chat_percent_stranger)
    readiness = percent * warmth * events_now.outing_percent(world) // 100
    stop = world.draw("street chat", one) % 10_000 < readiness
    stop &= world.distance(cell[one], cell[other]) <= STREET_EARSHOT_TILES
    stop &= world.people.home[one] != world.people.home[other]
    pairs = _chat(world, one[stop], other[stop])
    world.walks.move_tick[pairs] = world.chats.until_tick[pairs] + 1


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
    found = (other != NOBODY) & _up_and_about(world, other)
    busy = chats.until_tick[other] > world.tick
    _join(world, due[found & busy], other[found & busy])
    both_free = found & _free_to_talk(world, due) & _free_to_talk(world, other)
    _chat(world, due[both_free], other[both_free])


def _up_and_about(world: World, residents: Array) -> Array:
    doing = world.doing
    settled = ~doing.travelling[residents] & (doing.place[residents] != NOWHERE)
    awake = ~world.rules.pastime_columns.asleep[doing.pastime[residents]]
    settled &= world.errands.scene_until_tick[residents] <= world.tick
    return settled & awake & (world.people.age[residents] >= TALKING_AGE)


def _free_to_talk(world: World, residents: Array) -> Array:
    return _up_and_about(world, residents) & (world.chats.until_tick[residents] <= world.tick)


def _next_chat_tick(world: World, residents: Array) -> Array:
    """Sociable people wait half as long as shy ones."""
    usual = world.rules.constants.minutes_between_chats
    wait = usual * (200 - world.people.traits[residents, SOCIABLE].astype(np.int64)) // 150
    return world.next_beat(world.tick + 1 + wait + world.draw("next chat", residents) % usual)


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


def _willing(world: World, one: Array, other: Array) -> tuple[Array, Array]:
    """Leave out pairs with someone who is in an earlier pair, or whom the other shuns."""
    kept = first_occurrences(np.stack([one, other], axis=1).ravel()).reshape(-1, 2).all(axis=1)
    kept &= ~heeding.shun(world, one, other)
    return one[kept], other[kept]


def _chat(world: World, one: Array, other: Array) -> Array:
    """Returns who talks."""
    one, other = _willing(world, one, other) if len(one) else (one, other)
    if not len(one):
        return one
    chats, both = world.chats, np.concatenate([one, other])
    minutes = SHORTEST_CHAT_MINUTES + world.draw("chat length", one) % CHAT_SPREAD_MINUTES
    chats.partner[both] = np.concatenate([other, one])
    chats.until_tick[both] = world.tick + np.tile(minutes, 2)
    chats.next_tick[both] = _next_chat_tick(world, both)
    chats.conversation[both] = np.tile((world.totals.conversations[0] + np.arange(len(one))) % 2**31, 2)
    world.totals.conversations[0] += len(one)
    conversation.hold(world, one, other)
    return both


def _join(world: World, newcomers: Array, members: Array) -> None:
    """A chat becomes a group. The newcomer's news reaches the member's partner too."""
    newcomers, members = _willing(world, newcomers, members) if len(newcomers) else (newcomers, members)
    if not len(newcomers):
        return
    chats = world.chats
    chats.partner[newcomers] = members
    chats.until_tick[newcomers] = chats.until_tick[members]
    chats.conversation[newcomers] = chats.conversation[members]
    conversation.hold(world, newcomers, members)
    third = chats.partner[members].astype(np.int64)
    same_chat = chats.conversation[third] == chats.conversation[members]
    still_there = same_chat & (chats.until_tick[third] > world.tick)
    conversation.pass_on_news(world, newcomers[still_there], third[still_there])
