"""Someone is sacked, or a share of a firm's staff or of the town's. Their posts go too."""

import numpy as np

from citysim_app.errors import CitySimError
from citysim_app.world.core.arrays import NOWHERE, Array
from citysim_app.world.core.clock import HOUR
from citysim_app.world.economy import jobs
from citysim_app.world.effects import parts
from citysim_app.world.money import books, prices
from citysim_app.world.rules.effect import Effect
from citysim_app.world.state import wording
from citysim_app.world.state.cast import Cast
from citysim_app.world.state.world import World
from citysim_app.world.town import effects
from citysim_app.world.town.effect_kind import Kind, Terms, register


def _staff(world: World, place: int, place_kind: str) -> Array:
    workers, there = (
        prices.workers(world),
        effects.places_of(world, Terms(place=place, place_kind=place_kind)),
    )
    there = there[world.premises.trading[there] | (place != NOWHERE)]
    return workers[np.isin(world.routines.workplace[workers], there)]


def _complete(world: World, effect: Effect) -> Effect:
    if effect.resident is not None:
        if effect.resident not in prices.workers(world):
            raise CitySimError(f"{wording.full_name(world, effect.resident)} has no job to lose.")
        return effect.model_copy(update={"place": None, "place_kind": "", "amount": 0})
    staff = _staff(world, NOWHERE if effect.place is None else effect.place, effect.place_kind)
    if not len(staff):
        raise CitySimError("Nobody works there. Choose another place.")
    # Whole towns do not lose their jobs as readily as one firm does.
    share = -(-len(staff) * effect.strength // (300 if effect.place is None else 100))
    return effect.model_copy(update={"amount": min(effect.amount or share, len(staff))})


def _act(world: World, cast: Cast, terms: Terms) -> None:
    if len(cast):
        jobs.dismiss(world, cast.one, "" if terms.in_a_scene else "laid_off")
        return
    unlucky = parts.by_lot(world, "laid off", _staff(world, terms.place, terms.place_kind), terms.amount)
    firms = np.unique(world.routines.workplace[unlucky])
    firms = firms[world.premises.trading[firms]]
    jobs.dismiss(world, unlucky, "laid_off")
    world.premises.staff_wanted[firms] = books.staff_counts(world)[firms]


register(
    Kind(
        "job_loss",
        _act,
        of="world",
        label="Job losses",
        words=lambda names: (
            f"{names.resident} is sacked"
            if names.resident
            else f"Jobs lost {f'at {names.where}' if names.where else 'all over town'}: {names.amount:,}"
        ),
        takes="resident place place_kind amount",
        unit="people",
        minutes=3 * HOUR,
        complete=_complete,
    )
)
