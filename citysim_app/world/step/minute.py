"""One game minute."""

from citysim_app.world.civic import culture, movements
from citysim_app.world.core import clock
from citysim_app.world.core.arrays import rows_where
from citysim_app.world.daily import activities, free_time, leanings, plans
from citysim_app.world.decisions import questions
from citysim_app.world.events import hazards, lifecycle
from citysim_app.world.life import illness
from citysim_app.world.lives import orders, scenes
from citysim_app.world.money import shopping
from citysim_app.world.social import reactions, talk
from citysim_app.world.space import walking
from citysim_app.world.state.world import World
from citysim_app.world.step import periodic
from citysim_app.world.town import effect_kind, effects

# Some of them bring decision kinds, which must be known before any world is.
effect_kind.kinds()


def step(world: World) -> None:
    world.tick += 1
    lifecycle.end_due(world)
    walkers, arrived = walking.advance(world)
    free_time.interrupt(world, activities.arrive(world, arrived, walkers))
    on_the_beat = world.next_beat(world.tick) == world.tick
    if on_the_beat:
        _count_what_has_begun(world)
    _finish_activities(world)
    questions.settle_due(world)
    if world.tick % clock.HOUR == 0:
        periodic.on_the_hour(world)
    lifecycle.start_due(world)
    effects.pass_a_minute(world)
    questions.settle_due(world)

    reactions.perceive(world, walkers)
    plans.remind(world)
    if on_the_beat:
        orders.carry_out(world)
        scenes.advance(world)
        hazards.run_their_course(world)
    talk.meet_in_the_street(world, walkers, on_the_beat)
    talk.meet_at_places(world)
    free_time.ask_ahead(world)


def _count_what_has_begun(world: World) -> None:
    begun = rows_where(world.doing.just_begun)
    if len(begun):
        world.doing.just_begun[begun] = False
        plans.note_kept(world, begun)
        leanings.note_visits(world, begun)
        culture.note_kept(world, begun)
        movements.count_crowds(world, begun)
        illness.treat(world, begun)
        free_time.interrupt(world, shopping.serve(world, begun))


def _finish_activities(world: World) -> None:
    doing = world.doing
    finished = rows_where(doing.until_tick == world.tick)
    if len(finished):
        waking = world.rules.pastime_columns.nights_sleep[doing.pastime[finished]]
        plans.begin_the_day(world, finished[waking])
        free_time.move_on(world, finished)
