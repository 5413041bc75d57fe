"""Beginning and ending intrigues, and what those in them know of them."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from citysim_app.world.core.arrays import NOTHING, Array
from citysim_app.world.money import ledger
from citysim_app.world.residents import ties
from citysim_app.world.residents.experiences import experience
from citysim_app.world.state import wording
from citysim_app.world.state.world import World

# A feud this bitter outlasts a few weeks of nights, each of which takes a point off.
FEUD_TIE, FEUD_LIKING = 300, -50


class Kind(IntEnum):
    CRUSH = 0
    FEUD = 1
    DEBT = 2
    SECRET = 3


# For the one whose move it is, and for the other. A crush is not known to its object.
_SEEN_AS = {
    Kind.CRUSH: ("Has a crush on {other}.", ""),
    Kind.FEUD: ("Has a feud with {other} over {what}.",) * 2,
    Kind.DEBT: ("Owes {other} {dollars}.", "Is owed {dollars} by {other}."),
    Kind.SECRET: ("Knows that {other} {what}.", "Once {what}, and has told only {other}."),
}


@dataclass(frozen=True)
class Intrigue:
    kind: str
    other: int
    text: str


def in_play(world: World, kind: Kind) -> Array:
    return np.flatnonzero(world.intrigues.in_play & (world.intrigues.kind == kind))


def pair(world: World, row: int) -> tuple[Array, Array]:
    return world.intrigues.resident[[row]].astype(np.int64), world.intrigues.other[[row]].astype(np.int64)


def liking(world: World, one: Array, other: Array) -> Array:
    return (world.ties.liking[one] * (world.ties.other[one] == other[:, None])).sum(axis=1)


def between(world: World, kind: Kind, residents: Array, others: Array) -> Array:
    """For each pair, the row of theirs that is in play, or NOTHING."""
    table, rows = world.intrigues, in_play(world, kind)
    same = (table.resident[rows] == residents[:, None]) & (table.other[rows] == others[:, None])
    return np.where(same, rows, NOTHING).max(axis=1, initial=NOTHING)


def begin(world: World, kind: Kind, resident: int, other: int, text: str = "", dollars: int = 0) -> None:
    table = world.intrigues
    row = int(table.append(1, kind=kind, resident=resident, other=other, text=text, dollars=dollars)[0])
    one, two = pair(world, row)
    match kind:
        case Kind.CRUSH:
            experience(world, one, "smitten", other=two)
        case Kind.FEUD:
            ties.strengthen(world, one, two, FEUD_TIE)
            for who, enemy in ((one, two), (two, one)):
                ties.warm(world, who, enemy, np.minimum(FEUD_LIKING - liking(world, who, enemy), 0))
                experience(world, who, "feuding", other=enemy, what=row)
        case Kind.DEBT:
            experience(world, one, "owes_a_friend", other=two, what=dollars)
            experience(world, two, "lent_to_a_friend", other=one, what=dollars)
        case Kind.SECRET:
            experience(world, one, "was_confided_in", other=two, what=row)
            experience(world, two, "confided", other=one, what=row)


def repay(world: World, row: int) -> None:
    """As far as the debtor's cash allows; the rest is written off."""
    debtor, creditor = pair(world, row)
    owing, owed = world.people.household[debtor], world.people.household[creditor]
    cents = np.minimum(ledger.cash(world, owing), 100 * int(world.intrigues.dollars[row]))
    ledger.pay(world, world.households.account[owing], world.households.account[owed], cents)
    experience(world, debtor, "repaid", other=creditor, what=cents // 100)
    experience(world, creditor, "was_repaid", other=debtor, what=cents // 100)
    world.intrigues.in_play[row] = False


def close_dispute(world: World, payers: Array, payees: Array) -> None:
    """A settlement or a ruling ends a feud between the two. A debt is paid, or void if the creditor lost."""
    if not world.intrigues.in_play.any():
        return
    for row in set(between(world, Kind.DEBT, payers, payees).tolist()) - {NOTHING}:
        repay(world, row)
    for kind in (Kind.FEUD, Kind.DEBT):
        rows = np.append(between(world, kind, payers, payees), between(world, kind, payees, payers))
        world.intrigues.in_play[rows[rows != NOTHING]] = False


def bones_of_contention(world: World, ones: Array, others: Array) -> list[str]:
    """For each pair " over a barking dog", or nothing if they have no feud or debt."""
    ways = ((ones, others), (others, ones))
    rows = np.max([between(world, kind, *way) for kind in (Kind.FEUD, Kind.DEBT) for way in ways], axis=0)
    return ["" if row == NOTHING else f" over {world.intrigues.text[row] or 'a debt'}" for row in rows]


def would_confess(world: World, speakers: Array, listeners: Array, told: Array) -> Array:
    """Where a story is a secret that the speaker let out, and the listener is its owner."""
    table = world.intrigues
    theirs = (table.resident == speakers[:, None]) & (table.other == listeners[:, None])
    return (theirs & (table.story == told[:, None])).any(axis=1)


def of_resident(world: World, resident: int) -> list[Intrigue]:
    table, found = world.intrigues, []
    for row in np.flatnonzero(table.in_play & ((table.resident == resident) | (table.other == resident))):
        kind, is_other = Kind(table.kind[row]), int(table.other[row] == resident)
        other = int((table.other, table.resident)[is_other][row])
        if template := _SEEN_AS[kind][is_other]:
            words = {"what": table.text[row], "dollars": wording.money(100 * int(table.dollars[row]))}
            text = wording.fill(template, "", other=wording.full_name(world, other), **words)
            found.append(Intrigue(kind.name.lower(), other, text))
    return found
