"""Believers may walk out and march. With a cause, the mayor then gives way or refuses."""

from citysim_app.world.core.arrays import NOTHING
from citysim_app.world.daily import free_time
from citysim_app.world.decisions import questions
from citysim_app.world.effects import parts
from citysim_app.world.events import lifecycle
from citysim_app.world.rules.effect import Effect
from citysim_app.world.social import heeding, reactions
from citysim_app.world.state.cast import Cast
from citysim_app.world.state.world import Source, World
from citysim_app.world.town.effect_kind import Kind, Terms, register

NOTICE_MINUTES = 45


def _complete(world: World, effect: Effect) -> Effect:
    effect = parts.with_usual(
        parts.at_a_place(world, effect, "square", "park"), tick=world.tick + NOTICE_MINUTES
    )
    return parts.as_an_event(world, effect, "protest")


def _act(world: World, cast: Cast, terms: Terms) -> None:
    table, causes = world.effects, [cause.key for cause in world.rules.causes]
    free_time.take_off(world, cast.one, terms.end_tick)
    if table.event[terms.row] == NOTHING:
        table.event[terms.row] = lifecycle.start_if_possible(
            world,
            lifecycle.kind_id(world, "protest"),
            terms.place,
            minutes=terms.end_tick - world.tick,
            cause=causes.index(terms.key) if terms.key else lifecycle.OVER_THE_NEWS,
            called_by=terms.row,
        )
    if table.event[terms.row] != NOTHING:
        questions.settle_due(world)
        reactions.rally(world, int(table.event[terms.row]), cast.one, Source.HABIT)


register(
    Kind(
        "protest",
        _act,
        of="believers",
        label="Protest",
        words=lambda names: (
            f"Believers may protest{f' about {names.key}' * bool(names.key)} at {names.where}"
        ),
        takes="place key minutes",
        keys=lambda world: [cause.key for cause in world.rules.causes],
        complete=_complete,
        undo=lambda world, cast, terms: free_time.resume(world, cast.one, terms.end_tick),
        decision=heeding.decision(
            "march", ("join the protest", "avoid the protest"), keen="active", loath="anxious", odds=70
        ),
        done="chose to march",
    )
)
