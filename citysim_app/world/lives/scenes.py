"""Two people in one place. One has come with something to say, and the other decides on their reply."""

import numpy as np

from citysim_app.world.core.arrays import NOBODY, NOTHING, Array, first_occurrences, rows_where
from citysim_app.world.core.compiled import anywhere, for_each
from citysim_app.world.daily import free_time
from citysim_app.world.decisions import facets, questions
from citysim_app.world.decisions.facets import Facet
from citysim_app.world.decisions.questions import DecisionKind, Options
from citysim_app.world.lives import conditions, errands, guests, outcomes
from citysim_app.world.lives.errands import Stage
from citysim_app.world.residents import ties
from citysim_app.world.residents.telling import Obstacle
from citysim_app.world.space import places, walking
from citysim_app.world.state import wording
from citysim_app.world.state.cast import Cast
from citysim_app.world.state.world import MAX_OPTIONS, World

# The reply comes first, and they stay a little for what it does to them.
REPLY_MINUTES, AFTERMATH_MINUTES = 10, 5
ASKER_WORDS = (*ties.STANDING_WORDS, "a member of the family")


def advance(world: World) -> None:
    table = world.errands
    due = rows_where(table.due_tick <= world.tick)
    if not len(due) or not len(due := errands.drop_the_hopeless(world, due)):
        return
    stage = table.stage[due]
    _conclude(world, due[stage == Stage.IN_SCENE])
    rest = due[(stage != Stage.IN_SCENE) & world.people.present[due]]
    ready = _are_ready(world, rest)
    _begin(world, rest[ready])
    rest = rest[~ready]
    planned, under_way = (rest[table.stage[rest] == each] for each in (Stage.PLANNED, Stage.UNDER_WAY))
    if len(under_way):
        errands.wait_or_miss(world, under_way)
    if len(planned):
        errands.set_out(world, planned)


@anywhere
def _reply_tick(world: World) -> int:
    return world.next_beat(world.tick + REPLY_MINUTES)


@anywhere
def _end_tick(world: World) -> int:
    return world.next_beat(_reply_tick(world) + AFTERMATH_MINUTES)


def is_in_one(world: World, residents: Array) -> Array:
    return world.errands.scene_until_tick[residents] > world.tick


@anywhere
def _can_stay(world: World, who: int) -> bool:
    if not conditions.is_up_and_about(world, who) or world.errands.scene_until_tick[who] > world.tick:
        return False
    closing = places.closing_tick(world, world.doing.place[who], world.tick)
    return min(world.doing.latest_end_tick[who], closing) >= _end_tick(world)


@for_each
def _could_begin(world: World, who: int) -> bool:
    table, columns, doing, move = (
        world.errands,
        world.rules.move_columns,
        world.doing,
        world.errands.move[who],
    )
    arrived = table.stage[who] == Stage.UNDER_WAY and doing.place[who] == table.place[who]
    at_work = columns.is_at_work[move] and world.rules.pastime_columns.counts_as_work[doing.pastime[who]]
    if (columns.has_venue[move] and not (arrived or at_work)) or not _can_stay(world, who):
        return False
    other = table.other[who]
    return not columns.meets[move] or (doing.place[other] == doing.place[who] and _can_stay(world, other))


def _are_ready(world: World, residents: Array) -> Array:
    table, ready = world.errands, _could_begin(world, residents)
    if len(who := residents[ready]) > 1:
        # Nobody is in two scenes. The others wait their turn.
        other = np.where(world.rules.move_columns.meets[table.move[who]], table.other[who], -2 - who)
        ready[ready] = first_occurrences(np.stack([who, other], axis=1).ravel()).reshape(-1, 2).all(axis=1)
    return ready


def _begin(world: World, residents: Array) -> None:
    table, rules = world.errands, world.rules
    if not len(residents):
        return
    moves, sensible = table.move[residents], np.ones(len(residents), bool)
    for number in np.unique(moves).tolist():
        if needs := rules.moves[number].needs:
            sensible[moves == number] = conditions.hold(
                world, needs, errands.cast_of(world, residents[moves == number])
            )
    errands.give_up(world, residents[~sensible], Obstacle.OVERTAKEN)
    residents, moves = residents[sensible], moves[sensible]
    other = np.where(rules.move_columns.meets[moves], table.other[residents], NOBODY).astype(np.int64)
    _stand_together(world, residents, other)
    guests.gather_round(world, residents)
    spoken, count = rules.move_columns.spoken_stakes[moves] > 0, world.totals.conversations
    table.conversation[residents] = np.where(spoken, (count[0] + spoken.cumsum() - 1) % 2**31, NOTHING)
    count[0] += np.count_nonzero(spoken)
    asked = rules.move_columns.needs_reply[moves]
    table.stage[residents], table.place[residents] = Stage.IN_SCENE, world.doing.place[residents]
    table.due_tick[residents] = np.where(asked, _end_tick(world), _reply_tick(world))
    questions.ask(world, REPLY, other[asked], _reply_tick(world), residents[asked])


def _stand_together(world: World, one: Array, other: Array) -> None:
    chats, doing, met, end = world.chats, world.doing, other != NOBODY, _end_tick(world)
    everyone = np.concatenate([one, other[met]])
    chatting = everyone[chats.until_tick[everyone] > world.tick]
    chats.until_tick[chatting] = chats.until_tick[chats.partner[chatting]] = world.tick
    world.errands.scene_of[everyone] = np.concatenate([one, one[met]])
    world.errands.scene_until_tick[everyone] = end
    leaving_sooner = everyone[doing.until_tick[everyone] < end]
    questions.withdraw(world, free_time.NEXT_ACTIVITY, leaving_sooner)
    doing.until_tick[leaving_sooner], doing.ask_tick[leaving_sooner] = end, world.tick
    places.step_beside(world, one[met], other[met])
    walking.set_out(world, one[met], world.spots.cell[doing.spot[one[met]]])


def _is_intact(world: World, residents: Array) -> Array:
    table = world.errands
    other = table.other[residents].astype(np.int64)
    together = conditions.are_together(world, residents, other)
    stayed = conditions.is_up_and_about(world, residents) & (
        world.doing.place[residents] == table.place[residents]
    )
    meant = world.concerns.move[residents, table.slot[residents]] == table.move[residents]
    alone = ~world.rules.move_columns.meets[table.move[residents]]
    return (table.stage[residents] == Stage.IN_SCENE) & meant & stayed & (together | alone)


def _play_out(world: World, residents: Array, reply: Array | None) -> None:
    table, intact = world.errands, _is_intact(world, residents)
    if len(who := residents[intact]):
        cast, reply = errands.cast_of(world, who), None if reply is None else reply[intact]
        ended = outcomes.settle(world, table.move[who], cast, table.slot[who], reply)
        errands.close(world, who[ended])
        errands.give_up(world, who[~ended], Obstacle.OVERTAKEN)


def _conclude(world: World, residents: Array) -> None:
    """Luck ends the scenes that need no reply. One that was broken off is tried again."""
    if not len(residents):
        return
    table = world.errands
    _play_out(world, residents[~world.rules.move_columns.needs_reply[table.move[residents]]], None)
    broken = residents[table.stage[residents] == Stage.IN_SCENE]
    table.stage[broken], table.obstacle[broken] = Stage.PLANNED, Obstacle.INTERRUPTED
    errands.look_again(world, broken, errands.TRY_AGAIN_MINUTES)


def _offer(world: World, residents: Array, deadlines: Array, askers: Array) -> Options:
    action, prior = np.zeros((2, len(askers), MAX_OPTIONS), np.int64)
    moves = world.errands.move[askers]
    for number in np.unique(moves).tolist():
        rows, replies = moves == number, world.rules.lives.replies_to[number]
        weights = outcomes.weights(world, number, errands.cast_of(world, askers[rows]))
        for column, reply in enumerate(np.unique(replies).tolist()):
            action[rows, column], prior[rows, column] = reply, weights[:, replies == reply].sum(axis=1)
    return Options(action, askers[:, None].repeat(MAX_OPTIONS, 1), prior)


def _asker(world: World, residents: Array, ticks: Array, askers: Array) -> Array:
    is_family = world.people.household[residents] == world.people.household[askers]
    is_family |= conditions.hold(world, "kin", Cast.of(residents, other=askers))
    return np.where(is_family, len(ties.STANDING_WORDS), ties.standing(world, residents, askers))


def _asking(world: World) -> list[int]:
    return rows_where(world.rules.move_columns.needs_reply).tolist()


def _replies_to(world: World, values: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(
        np.unique(world.rules.lives.replies_to[_asking(world)[values[len(facets.CHARACTER)]]]).tolist()
    )


_ASKS = Facet(
    "asks",
    lambda world: tuple(world.rules.moves[number].asks for number in _asking(world)),
    lambda world, residents, ticks, askers: np.searchsorted(_asking(world), world.errands.move[askers]).clip(
        max=len(_asking(world)) - 1
    ),
)
REPLY = questions.register(
    DecisionKind(
        name="reply",
        wording=lambda world: {number: entry.key for number, entry in enumerate(world.rules.replies)},
        facets=(*facets.CHARACTER, _ASKS, Facet("asker", lambda world: ASKER_WORDS, _asker), facets.MOOD),
        offer=_offer,
        possible=lambda world, residents, options: _is_intact(world, options.target[:, 0])[:, None],
        apply=lambda world, residents, reply, askers, source: _play_out(world, askers, reply),
        options_of=_replies_to,
        is_for_children=lambda world, values: False,
        rare=True,
        about=wording.full_name,
    )
)
