"""Arcs for a reader who asks for some of them, and every beat for one who wants the record."""

from collections.abc import Iterator

from citysim_app.errors import CitySimError
from citysim_app.world.state.checks import check_resident
from citysim_app.world.state.world import World
from citysim_app.world.views.lives import arcs
from citysim_app.world.views.lives.arcs import Arc, Beat


def chosen(
    world: World, *, resident: int | None = None, only_open: bool = False, best: int | None = None
) -> list[Arc]:
    """Oldest first or, with `best`, the most interesting first. They stay as they are when time moves on."""
    if resident is not None:
        check_resident(world, resident)
    if best is not None and best < 1:
        raise CitySimError(f"Ask for the best 1 or more stories, not {best}.")
    found = [arc for arc in arcs.sift(world, resident=resident) if arc.open or not only_open]
    if best is not None:
        found = sorted(found, key=lambda arc: -arc.interest)[:best]
    for arc in found:
        _ = arc.title, arc.residents, arc.loose_ends
    return found


def every_beat(world: World) -> Iterator[tuple[Beat, Arc, str]]:
    """Oldest first, each with its arc and its kind of concern. An arc may have only one so far."""
    arc_of = {arc.id: arc for arc in arcs.sift(world, fewest_beats=1)}
    for row, (arc, concern) in enumerate(zip(world.beats.arc.tolist(), world.beats.concern, strict=True)):
        yield arcs.beat(world, row), arc_of[arc], world.rules.concerns[concern].key


def kept_since(world: World) -> int | None:
    """The tick of the oldest beat, once earlier ones have been dropped."""
    return int(world.beats.tick[0]) if 0 < len(world.beats) < world.totals.beats[0] else None
