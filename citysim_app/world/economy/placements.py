"""Giving someone the job that the player has chosen, without the labour market."""

import numpy as np

from citysim_app.errors import CitySimError
from citysim_app.world.core import clock
from citysim_app.world.core.arrays import NOTHING, Array
from citysim_app.world.daily import schedules
from citysim_app.world.money import books, prices
from citysim_app.world.residents.experiences import experience
from citysim_app.world.state import wording
from citysim_app.world.state.checks import check_place
from citysim_app.world.state.world import World


def room(world: World) -> Array:
    """By place: how many more it could employ, whether or not it is looking for anyone."""
    table = world.places
    spare = books.most_staff(world, np.arange(len(table))) - books.staff_counts(world)
    return np.maximum(np.minimum(spare, table.capacity - table.members), 0) * _in_business(world)


def _in_business(world: World) -> Array:
    table = world.places
    return table.standing & (table.posts > 0) & (table.shut_until_tick != clock.LAST_TICK)


def job_by_place(world: World, name: str) -> Array:
    """The job of that title or key at each place in business, or NOTHING."""
    wanted, jobs = " ".join(name.lower().split()), world.rules.jobs
    by_kind = [
        next(
            (job for job in listed if job != NOTHING and wanted in (jobs[job].title, jobs[job].key)), NOTHING
        )
        for listed in schedules.jobs_by_kind(world).tolist()
    ]
    return np.where(_in_business(world), np.array(by_kind)[world.places.kind], NOTHING)


def titles(world: World, places: Array | slice = slice(None)) -> list[str]:
    """Of the jobs at those places."""
    listed = schedules.jobs_by_kind(world)[np.unique(world.places.kind[places][_in_business(world)[places]])]
    return sorted({world.rules.jobs[job].title for job in listed[listed != NOTHING]})


def find(world: World, name: str, workplace: int | None, home: int, free: Array) -> tuple[int, int]:
    """A place and a job: with no workplace, the nearest with room. `free` is as from `room`."""
    job = job_by_place(world, name)
    if not (offers := job != NOTHING).any():
        raise CitySimError(
            f"The town has no job called {name!r}. It has: {', '.join(titles(world)) or 'none'}."
        )
    title = wording.with_article(world.rules.jobs[job.max()].title)
    if workplace is not None:
        check_place(world, workplace)
        place = wording.place_name(world, workplace)
        if not offers[workplace]:
            has = ", ".join(titles(world, np.array([workplace]))) or "no jobs"
            raise CitySimError(f"{place} has no work for {title}. It has: {has}.")
        if free[workplace] <= 0:
            raise CitySimError(f"{place} has no room for more staff. Choose another workplace or job.")
        return workplace, int(job[workplace])
    if not len(found := np.flatnonzero(offers & (free > 0))):
        raise CitySimError(f"No workplace has room for {title}. Choose another job, or build one.")
    nearest = found[world.distance(world.places.cell[found], int(world.places.cell[home])).argmin()]
    return int(nearest), int(job[nearest])


def start(world: World, resident: int, workplace: int, job: int) -> None:
    """They have the skill that it takes, and the employer wants them."""
    who, skill, wanted = np.array([resident]), world.careers.skill, world.premises.staff_wanted
    skill[resident] = max(skill[resident], world.rules.jobs[job].skill * prices.SKILL_POINT)
    schedules.enrol(world, who, np.array([workplace]), np.array([job]))
    wanted[workplace] = max(wanted[workplace], books.staff_counts(world)[workplace])
    experience(world, who, "hired", place=workplace, what=job)
