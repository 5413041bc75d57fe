"""The ties that a newcomer already has to people in town."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from citysim_app.errors import CitySimError
from citysim_app.world.commands.base import Part
from citysim_app.world.core.arrays import NOBODY, Array
from citysim_app.world.life.population import FAMILY_LIKING, FAMILY_TIE
from citysim_app.world.residents import own_rows, ties
from citysim_app.world.residents.experiences import experience
from citysim_app.world.rules.catalogue import ADULT_AGE, TALKING_AGE
from citysim_app.world.state import wording
from citysim_app.world.state.checks import check_present
from citysim_app.world.state.world import World

OLDEST_AT_A_BIRTH = 65


class Closeness(NamedTuple):
    strength: int
    liking: int
    in_return: str  # what the newcomer is to the other


KINDS = {
    "friend": Closeness(600, 50, "friend"),
    "rival": Closeness(500, -55, "rival"),
    "enemy": Closeness(500, -95, "enemy"),
    "partner": Closeness(FAMILY_TIE, FAMILY_LIKING, "partner"),
    "parent": Closeness(FAMILY_TIE, FAMILY_LIKING, "child"),
    "child": Closeness(FAMILY_TIE, FAMILY_LIKING, "parent"),
}


class Tie(Part):
    """`kind` is what the resident is to the newcomer."""

    kind: str
    resident: int

    def check(self, world: World, name: str, age: int) -> None:
        if self.kind not in KINDS:
            raise CitySimError(f"{self.kind!r} is no kind of tie. Use {', '.join(KINDS)}.")
        check_present(world, self.resident)
        if reason := self.obstacle(world, age):
            raise self.refusal(world, name, reason)

    def refusal(self, world: World, name: str, reason: str) -> CitySimError:
        other = wording.full_name(world, self.resident)
        return CitySimError(f"{other} cannot be {name}'s {self.kind}: {reason}. Choose someone else.")

    def obstacle(self, world: World, age: int) -> str:
        """What rules it out for a newcomer of that age; empty if nothing does."""
        other, kin = self.resident, world.kin
        theirs = int(world.people.age[other])
        if self.kind == "partner":
            if min(age, theirs) < ADULT_AGE:
                return f"both must be {ADULT_AGE} or older"
            if kin.partner[other] != NOBODY:
                return f"they are with {wording.full_name(world, int(kin.partner[other]))}"
            return "they are married" if own_rows.married(world)[other] else ""
        if self.kind in ("parent", "child"):
            gap = theirs - age if self.kind == "parent" else age - theirs
            if not ADULT_AGE <= gap <= OLDEST_AT_A_BIRTH:
                return f"they are {theirs}, and a parent is {ADULT_AGE} to {OLDEST_AT_A_BIRTH} years older"
            is_full = self.kind == "child" and NOBODY not in kin.parents[other]
            return "they have two parents already" if is_full else ""
        return f"both must be {TALKING_AGE} or older" if min(age, theirs) < TALKING_AGE else ""


def _add_kin(partner: Array, parents: Array, newcomer: int, tie: Tie) -> str:
    """Gives what stands in the way, if anything does."""
    other = tie.resident
    if tie.kind == "partner":
        if partner[newcomer] != NOBODY or partner[other] != NOBODY:
            return "one of them is in another couple"
        partner[[newcomer, other]] = other, newcomer
    elif tie.kind in ("parent", "child"):
        child, parent = (newcomer, other) if tie.kind == "parent" else (other, newcomer)
        if NOBODY not in parents[child]:
            return "nobody has more than two parents"
        parents[child, parents[child].argmin()] = parent
    return ""


def _related_couples(partner: Array, parents: Array) -> int:
    """Counts those with a parent or a grandparent in common, or of whom one descends from the other."""

    def line(who: Array) -> Array:
        above = np.where(parents[who, :, None] == NOBODY, NOBODY, parents[parents[who]])
        return np.column_stack([who, parents[who], above.reshape(len(who), 4)])

    paired = np.flatnonzero(partner != NOBODY)
    ours, theirs = line(paired)[:, :, None], line(partner[paired])[:, None]
    return int(((ours == theirs) & (ours != NOBODY)).any(axis=(1, 2)).sum())


def check_together(world: World, people: Sequence[tuple[str, Sequence[Tie]]], couple: Sequence[int]) -> None:
    """Tries a household's ties on a copy of the family tree. `couple` has places in `people`."""
    first, count = world.population, len(people)
    partner = np.append(world.kin.partner, np.full(count, NOBODY))
    parents = np.vstack([world.kin.parents, np.full((count, 2), NOBODY)])
    pair = first + np.array(couple, np.int64)
    partner[pair] = pair[::-1]
    related, most = _related_couples(partner, parents), max(world.ties.other.shape[1] - (count - 1), 0)
    for number, (name, theirs) in enumerate(people):
        if len(theirs) > most:
            raise CitySimError(f"{name} has {len(theirs)} ties. Keep {most} or fewer.")
        for turn, tie in enumerate(theirs):
            if any(earlier.resident == tie.resident for earlier in theirs[:turn]):
                raise tie.refusal(world, name, "the two have a tie already")
            if tie.kind == "partner" and number in couple:
                raise CitySimError(
                    f"{name} cannot have two partners. Remove the tie, or move in without a couple."
                )
            if reason := _add_kin(partner, parents, first + number, tie):
                raise tie.refusal(world, name, reason)
            if _related_couples(partner, parents) > related:
                raise tie.refusal(world, name, "a couple would then be close kin")


def _role(world: World, kind: str, resident: int) -> str:
    return kind if kind != "parent" else "mother" if world.people.female[resident] else "father"


def make(world: World, newcomer: int, theirs: Sequence[Tie]) -> None:
    """A parent who is named goes before those whom the household suggests."""
    kin = world.kin
    at_home = [parent for parent in kin.parents[newcomer].tolist() if parent != NOBODY]
    kin.parents[newcomer] = NOBODY
    for tie in theirs:
        _add_kin(kin.partner, kin.parents, newcomer, tie)
        one, other, closeness = np.array([newcomer]), np.array([tie.resident]), KINDS[tie.kind]
        # Strong enough to find a place with someone who has many close ties.
        strength = max(closeness.strength, int(world.ties.strength[tie.resident].min()))
        ties.bind(world, one, other, strength, closeness.liking)
        experience(world, one, f"came_to_{_role(world, tie.kind, tie.resident)}", other=other)
        experience(world, other, f"{_role(world, closeness.in_return, newcomer)}_came", other=one)
    for parent in at_home:
        _add_kin(kin.partner, kin.parents, newcomer, Tie(kind="parent", resident=parent))
