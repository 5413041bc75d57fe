"""What scripts pass to a Stage, as checked arrays."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from citysim_app.errors import CitySimError
from citysim_app.scenarios.context import Context
from citysim_app.scenarios.formulas.expressions import Words
from citysim_app.scenarios.spec import Asking
from citysim_app.world.core.arrays import NOTHING, Array
from citysim_app.world.state.checks import check_resident
from citysim_app.world.views.population import Residents

Who = str | int | Sequence[int] | Array


def residents(context: Context, who: Who) -> Array:
    world = context.world
    if isinstance(who, str):
        return np.flatnonzero(Residents(world).present & context.sheet.holds(who))
    ids = np.atleast_1d(np.asarray(who))
    if ids.dtype == bool and ids.shape == (world.population,):
        return np.flatnonzero(Residents(world).present & ids)
    if ids.ndim > 1 or ids.dtype.kind not in "iuf" or (ids % 1 != 0).any():
        raise CitySimError(f"{who!r:.60} does not say who. Give a formula, an id or a list of ids.")
    for extreme in (ids.min(), ids.max()) if len(ids) else ():
        check_resident(world, int(extreme))
    return ids.astype(np.int64)


def column(values: Any, count: int, name: str) -> Array | Words:
    given = np.asarray(values)
    if given.shape not in ((), (count,)):
        raise CitySimError(
            f"{name} has {given.size} values for {count} residents. Give one each, or one for all."
        )
    given = np.broadcast_to(given, count)
    if given.dtype.kind in "biuf":
        return given.astype(float)
    places = {"": NOTHING}
    codes = np.array([places.setdefault(str(word), len(places) - 1) for word in given.tolist()], np.int64)
    return Words(codes, tuple(places)[1:])


def numbers(values: Any, count: int, name: str) -> Array:
    if isinstance(found := column(values, count, name), Words):
        raise CitySimError(f"{name} holds words. Give numbers.")
    return found


def fact(asking: Asking, name: str, values: Any, count: int) -> Words:
    if isinstance(found := column(values, count, name), Words):
        return found
    words = tuple(asking.facts.get(name, ()))
    if not np.isin(found, np.arange(len(words))).all():
        raise CitySimError(f"{name} has {len(words)} words under facts. Give them, or their places from 0.")
    return Words(found.astype(np.int64), words)
