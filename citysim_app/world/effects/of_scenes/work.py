"""What scenes do to jobs and firms."""

import numpy as np

from citysim_app.world.core.arrays import NOWHERE
from citysim_app.world.core.clock import DAY
from citysim_app.world.daily import free_time
from citysim_app.world.economy import careers, firms, jobs, owners
from citysim_app.world.lives import conditions
from citysim_app.world.money import prices
from citysim_app.world.state.cast import Cast
from citysim_app.world.state.world import World
from citysim_app.world.town.effect_kind import Terms, in_scenes


@in_scenes("job_hunt")
def _job_hunt(world: World, cast: Cast, terms: Terms) -> None:
    jobs.make_offers(world, np.intersect1d(cast.one, jobs.unemployed(world)), 60)


@in_scenes("hire", of_two=True)
def _hire(world: World, cast: Cast, terms: Terms) -> None:
    careers.take_on(world, cast.other, owners.firm_of(world, cast.one))


@in_scenes("promote")
def _promote(world: World, cast: Cast, terms: Terms) -> None:
    careers.promote(world, cast.one)


@in_scenes("skill")
def _skill(world: World, cast: Cast, terms: Terms) -> None:
    skill = world.careers.skill
    skill[cast.one] = np.clip(
        skill[cast.one] + terms.amount * prices.SKILL_POINT, 0, 100 * prices.SKILL_POINT
    )


@in_scenes("days_off")
def _days_off(world: World, cast: Cast, terms: Terms) -> None:
    free_time.take_off(world, cast.one, world.tick + terms.amount * DAY)


@in_scenes("take_over")
def _take_over(world: World, cast: Cast, terms: Terms) -> None:
    for buyer, place in zip(cast.one.tolist(), conditions.premises(world, cast).tolist(), strict=True):
        if place != NOWHERE:
            owners.take_over(world, buyer, place)
            if world.premises.owner[place] == buyer:
                careers.work_for_oneself(world, buyer, place)


@in_scenes("close_firm")
def _close_firm(world: World, cast: Cast, terms: Terms) -> None:
    for firm, cause in zip(owners.firm_of(world, cast.one).tolist(), cast.cause.tolist(), strict=True):
        if firm != NOWHERE:
            firms.wind_up(world, firm, cause)
