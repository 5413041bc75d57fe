"""Believers may take their households out of town for a while. In a scene, they leave for good."""

from citysim_app.world.core.clock import DAY
from citysim_app.world.daily import free_time
from citysim_app.world.life import departures
from citysim_app.world.residents import mood
from citysim_app.world.social import heeding
from citysim_app.world.state.cast import Cast
from citysim_app.world.state.world import World
from citysim_app.world.town.effect_kind import Kind, Terms, register


def _act(world: World, cast: Cast, terms: Terms) -> None:
    leaving = heeding.with_households(world, cast.one, only_children=False)
    if terms.in_a_scene:
        if len(leaving) < len(world.living):
            departures.move_away(world, leaving)
        return
    away = world.routines.away_until_tick
    leaving = leaving[away[leaving] < terms.end_tick]
    away[leaving] = terms.end_tick
    mood.feel(world, leaving, "shaken")
    free_time.interrupt(world, leaving)


def _undo(world: World, cast: Cast, terms: Terms) -> None:
    who, away = heeding.with_households(world, cast.one, only_children=False), world.routines.away_until_tick
    who = who[away[who] == terms.end_tick]
    away[who] = world.tick
    free_time.interrupt(world, who)


register(
    Kind(
        "leave_town",
        _act,
        of="believers",
        label="Leave town",
        words=lambda names: "Believers may take their households out of town",
        takes="minutes",
        minutes=DAY,
        undo=_undo,
        decision=heeding.decision(
            "flee", ("leave at once", "stay behind anyway"), keen="anxious", loath="diligent", odds=350
        ),
        done="left town",
    )
)
