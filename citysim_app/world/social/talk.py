"""Who stops to talk with whom."""

import numpy as np

from citysim_app.world.core import chance
from citysim_app.world.core.arrays import NOBODY, NOWHERE, Array, rows_where
from citysim_app.world.core.compiled import anywhere, for_each, for_each_apart, kernel
from citysim_app.world.residents import ties
from citysim_app.world.rules.catalogue import TALKING_AGE, TRAITS
from citysim_app.world.social import conversation, heeding
from citysim_app.world.space import streets
from citysim_app.world.space.streets import Streets
from citysim_app.world.state.world import World
from citysim_app.world.town import effects, events_now

STREET_EARSHOT_TILES = 3
INDOOR_EARSHOT_TILES = 5
SHORTEST_CHAT_MINUTES = 5
CHAT_SPREAD_MINUTES = 5
# A larger town's streets are so busy that looking only on the beat finds meetings enough.
SMALL_TOWN = 300
SOCIABLE = TRAITS.index("sociable")


@for_each
def _junction_if_free(world: World, graph: Streets, who: int) -> int:
    cell = world.walks.cell[who]
    rested = world.chats.until_tick[who] + world.rules.constants.minutes_between_chats // 3 <= world.tick
    return graph.junction[cell] if rested and world.doing.travelling[who] and graph.outside[cell] else NOWHERE


@kernel
def _stop_to_talk(
    world: World, walkers: Array, junction: Array, order: Array, keen: int, pairs: Array
) -> int:
    """Of those who are next to each other in that order. Lists and counts the pairs."""
    constants, people, cell, count = world.rules.constants, world.people, world.walks.cell, 0
    for turn in range(len(order) - 1):
        if junction[order[turn]] == NOWHERE or junction[order[turn]] != junction[order[turn + 1]]:
            continue
        one, other = walkers[order[turn]], walkers[order[turn + 1]]
        if (
            world.distance(cell[one], cell[other]) > STREET_EARSHOT_TILES
            or people.home[one] == people.home[other]
        ):
            continue
        friends = ties.standing(world, one, other) == ties.FRIEND
        percent = constants.street_chat_percent_friend if friends else constants.street_chat_percent_stranger
        warmth = people.traits[one, SOCIABLE] + people.traits[other, SOCIABLE]
        if chance.roll(world, "street chat", one) % 10_000 < percent * warmth * keen // 100:
            pairs[0, count], pairs[1, count], count = one, other, count + 1
    return count


def meet_in_the_street(world: World, walkers: Array, on_the_beat: bool) -> None:
    if len(walkers) < 2 or (world.population > SMALL_TOWN and not on_the_beat):
        return
    junction, pairs = (
        _junction_if_free(world, streets.of(world), walkers),
        np.empty((2, len(walkers)), np.int64),
    )
    order = junction.argsort(kind="stable")
    if count := _stop_to_talk(world, walkers, junction, order, events_now.outing_percent(world), pairs):
        talking = _chat(world, pairs[0, :count], pairs[1, :count])
        world.walks.move_tick[talking] = world.chats.until_tick[talking] + 1


def meet_at_places(world: World) -> None:
    due = rows_where(world.chats.next_tick == world.tick)
    if not len(due):
        return
    other = _look_round(world, due)
    if not len(found := rows_where(other != NOBODY)):
        return
    due, other, until = due[found], other[found], world.chats.until_tick
    if len(busy := rows_where(until[other] > world.tick)):
        _join(world, due[busy], other[busy])
        both_free = np.maximum(until[due], until[other]) <= world.tick
        due, other = due[both_free], other[both_free]
    _chat(world, due, other)


@anywhere
def _up_and_about(world: World, who: int) -> bool:
    doing = world.doing
    settled = not doing.travelling[who] and doing.place[who] != NOWHERE
    awake = settled and not world.rules.pastime_columns.asleep[doing.pastime[who]]
    return (
        awake and world.errands.scene_until_tick[who] <= world.tick and world.people.age[who] >= TALKING_AGE
    )


@anywhere
def _wait_for_the_next(world: World, who: int) -> None:
    """Sociable people wait half as long as shy ones."""
    usual = world.rules.constants.minutes_between_chats
    wait = (
        usual * (200 - world.people.traits[who, SOCIABLE]) // 150
        + chance.roll(world, "next chat", who) % usual
    )
    world.chats.next_tick[who] = world.next_beat(world.tick + 1 + wait)


@for_each_apart
def _look_round(world: World, who: int) -> int:
    """Someone within earshot, if both are up and about. Else NOBODY."""
    _wait_for_the_next(world, who)
    if not _up_and_about(world, who) or world.chats.until_tick[who] > world.tick:
        return NOBODY
    place, cell = world.doing.place[who], world.walks.cell
    first, count = world.places.first_spot[place], world.places.spot_count[place]
    start = chance.roll(world, "chat partner", who) % count
    for turn in range(start, start + count):
        other = world.spots.holder[first + turn - count * (turn >= count)]
        if (
            other != NOBODY
            and other != who
            and world.distance(cell[other], cell[who]) <= INDOOR_EARSHOT_TILES
        ):
            return other if _up_and_about(world, other) else NOBODY
    return NOBODY


@for_each
def _are_both_new(seen: Array, one: int, other: int) -> bool:
    found = not (seen[one] or seen[other])
    seen[one] = seen[other] = True
    return found


def _willing(world: World, one: Array, other: Array) -> tuple[Array, Array]:
    """Leave out pairs with someone who is in an earlier pair, or whom the other shuns."""
    if len(one) > 1:
        kept = _are_both_new(np.zeros(world.population, bool), one, other)
        one, other = one[kept], other[kept]
    if effects.under_way(world, "regard"):
        kept = ~heeding.shun(world, one, other)
        one, other = one[kept], other[kept]
    return one, other


@for_each
def _begin(world: World, one: int, other: int) -> None:
    chats, count = world.chats, world.totals.conversations
    until = world.tick + SHORTEST_CHAT_MINUTES + chance.roll(world, "chat length", one) % CHAT_SPREAD_MINUTES
    for who, partner in ((one, other), (other, one)):
        chats.partner[who], chats.until_tick[who], chats.conversation[who] = partner, until, count[0] % 2**31
        _wait_for_the_next(world, who)
    count[0] += 1


def _chat(world: World, one: Array, other: Array) -> Array:
    """Returns who talks."""
    one, other = _willing(world, one, other)
    if len(one):
        _begin(world, one, other)
        conversation.hold(world, one, other)
    return np.concatenate([one, other])


def _join(world: World, newcomers: Array, members: Array) -> None:
    """A chat becomes a group. The newcomer's news reaches the member's partner too."""
    newcomers, members = _willing(world, newcomers, members)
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
