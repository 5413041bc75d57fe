"""The moves that a player can have a resident make: those of their concerns, and everyday whims."""

from dataclasses import dataclass

import numpy as np

from citysim_app.world.core.arrays import NOBODY, NOTHING, NOWHERE
from citysim_app.world.lives import casting, conditions, errands, refusals
from citysim_app.world.residents import concerns, telling
from citysim_app.world.rules.lives import clauses
from citysim_app.world.state import wording
from citysim_app.world.state.cast import Cast
from citysim_app.world.state.world import World


@dataclass(frozen=True)
class Offer:
    move: int
    cast: Cast  # of its scene, in one row
    slot: int | None  # of the concern; a whim has none yet
    obstacle: str  # empty if it is open
    unthinkable: bool = False  # not even to be listed

    def aim(self, world: World) -> str:
        template = world.rules.moves[self.move].aim
        return telling.phrase(world, template, refusals.facts_of(self.cast), brief=True)


def _obstacle(world: World, number: int, held: Cast, cast: Cast) -> str:
    move, entry = world.rules.moves[number], world.rules.concerns[held.concern[0]]
    if (move.whom or move.thinks_of) and (cast.other[0] == NOBODY or not world.people.present[cast.other[0]]):
        return "there is nobody for it"
    found = refusals.first(world, clauses(entry.holds), held) or refusals.first(
        world, clauses(move.needs), cast
    )
    if not found and move.at and errands.venue(world, move, cast)[0] == NOWHERE:
        return "there is no place for it"
    return found


def _with(world: World, number: int, held: Cast, other: int | None) -> Cast | None:
    """None if that move has no part for that person."""
    move = world.rules.moves[number]
    cast, finder = casting.for_move(world, move, held), move.whom or move.thinks_of
    if other is None or (finder and cast.other[0] == other):
        return cast
    if finder in casting.FINDERS and other in casting.FINDERS[finder](world, cast) and other != held.other[0]:
        return cast.but(other=other)
    return None


def of_concerns(world: World, resident: int, other: int | None = None) -> list[Offer]:
    """With `other`, only those in which that person has a part."""
    rules, found = world.rules, []
    for slot, kind in enumerate(world.concerns.kind[resident].tolist()):
        if kind == NOTHING or (entry := rules.concerns[kind]).hidden or entry.whim:
            continue
        held = concerns.at(world, np.array([resident]), np.array([slot]))
        for number in map(rules.lives.move_ids.__getitem__, entry.moves):
            if (cast := _with(world, number, held, other)) is not None:
                tried = world.concerns.tried[resident, slot] & rules.lives.move_bits[kind, number]
                spent = "it has been tried" * bool(tried and rules.moves[number].once)
                found.append(Offer(number, cast, slot, spent or _obstacle(world, number, held, cast)))
    return found


def of_whims(world: World, resident: int, other: int) -> list[Offer]:
    rules, one, found = world.rules, np.array([resident]), []
    for kind, entry in enumerate(rules.concerns):
        if not entry.whim:
            continue
        cast = Cast.of(one, other=other, concern=kind, what=concerns.draw_what(world, entry, one))
        young = [who for who in (resident, other) if world.people.age[who] < entry.ages[0]]
        too_young = f"{wording.given_name(world, young[0])} is too young" if young else ""
        unthinkable = bool(young) or (
            entry.area == "love" and bool(conditions.hold(world, "related", cast)[0])
        )
        for number in map(rules.lives.move_ids.__getitem__, entry.moves):
            obstacle = too_young or _obstacle(world, number, cast, cast)
            found.append(Offer(number, cast, None, obstacle, unthinkable))
    return found


def every(world: World, resident: int, other: int | None) -> list[Offer]:
    """A move that one of their concerns is open to is made for that concern, and not on a whim."""
    own = of_concerns(world, resident, other)
    if other is None:
        return own
    taken = {offer.move for offer in own if not offer.obstacle}
    return own + [offer for offer in of_whims(world, resident, other) if offer.move not in taken]
