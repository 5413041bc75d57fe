"""Those who have fallen out talk it over, or ask the town hall for a ruling."""

import numpy as np

from citysim_app.world.core import chance, clock
from citysim_app.world.core.arrays import NOBODY, NOWHERE, Array, first_occurrences
from citysim_app.world.daily import plans
from citysim_app.world.decisions import simple_kinds
from citysim_app.world.economy import households
from citysim_app.world.money import ledger, prices
from citysim_app.world.residents import ties
from citysim_app.world.residents.experiences import experience
from citysim_app.world.social import affairs, norms
from citysim_app.world.space import places
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.town import chronicle

NEGOTIATE, COMPLAIN, DROP = range(3)
AGREE, REFUSE = range(2)
ARREARS_DAYS = 14


def close_the_day(world: World) -> None:
    """The aggrieved are those whose liking has soured, and landlords who are owed rent."""
    adults, rate = world.adults, world.rules.constants.dispute_percent * 10_000
    brooding = world.by_chance("dispute", adults, rate)
    liking = world.ties.liking[brooding]
    against = world.ties.other[brooding, liking.argmin(axis=1)]
    sore = (liking.min(axis=1) <= ties.SOURED) & np.isin(against, adults)
    simple_kinds.ask(world, DISPUTE, brooding[sore], against[sore])
    tenants = households.active(world)
    too_much = ARREARS_DAYS * prices.rent_due_cents(world, tenants)
    tenants = tenants[world.households.arrears_cents[tenants] > too_much]
    debtors = world.by_chance("rent dispute", world.households.head[tenants], 3 * rate)
    landlords = world.premises.owner[world.people.home[debtors]]
    # A tenant in arrears may since have inherited the house, or married its owner.
    owed = (landlords != NOBODY) & (world.people.household[landlords] != world.people.household[debtors])
    simple_kinds.ask(world, DISPUTE, landlords[owed], debtors[owed])


def _town_hall(world: World, residents: Array) -> Array:
    return places.nearby(world, "town_hall")[world.people.home[residents], 0].astype(np.int64)


def _note(world: World, kind: str, clause: str, ones: Array, others: Array) -> None:
    """Before the dispute is closed, so that it can say what it was over."""
    over = affairs.bones_of_contention(world, ones, others)
    chronicle.note_pairs(world, kind, clause + "{detail}.", ones, others, over)


def _close(world: World, payers: Array, payees: Array, cents: int) -> None:
    """Damages are paid as far as cash allows, and any rent owed between the two is written off."""
    table, owing, owed = world.households, world.people.household[payers], world.people.household[payees]
    affairs.close_dispute(world, payers, payees)
    paid = np.minimum(ledger.cash(world, owing), cents) * first_occurrences(owing)
    ledger.pay(world, table.account[owing], table.account[owed], paid)
    for tenants, landlords in ((payers, payees), (payees, payers)):
        renting = tenants[world.premises.owner[world.people.home[tenants]] == landlords]
        table.arrears_cents[world.people.household[renting]] = 0


def _rule(world: World, plaintiffs: Array, defendants: Array) -> None:
    """The hall cannot know who is right. It believes each in proportion to their standing."""
    if not len(plaintiffs):
        return
    # Two who complain of each other have one case.
    pair = np.minimum(plaintiffs, defendants) * world.population + np.maximum(plaintiffs, defendants)
    plaintiffs, defendants = plaintiffs[first_occurrences(pair)], defendants[first_occurrences(pair)]
    standing = world.civics.standing[np.stack([plaintiffs, defendants], axis=1)] + 10
    upheld = chance.pick(standing, world.draw("ruling", plaintiffs)) == 0
    winners, losers = np.where(upheld, plaintiffs, defendants), np.where(upheld, defendants, plaintiffs)
    _note(world, "ruling", "The town hall ruled for {one} against {other}", winners, losers)
    _close(world, losers, winners, world.rules.constants.damages_cents)
    norms.change_standing(world, losers, -world.rules.constants.norm_penalty)
    ties.warm(world, winners, losers, world.rules.constants.reconciled_liking)
    experience(world, winners, "won_case", other=losers)
    experience(world, losers, "lost_case", other=winners)
    parties = np.union1d(winners, losers)
    plans.intend_errand(world, parties, "paperwork", _town_hall(world, parties))


def _weigh_dispute(world: World, residents: Array, other: Array) -> simple_kinds.Weights:
    there = world.people.present[other]
    has_hall = _town_hall(world, residents) != NOWHERE
    sociable, diligent = (simple_kinds.trait(world, residents, name) for name in ("sociable", "diligent"))
    return (20 + sociable) * there, (10 + diligent // 2) * (there & has_hall), 60


def _apply_dispute(world: World, residents: Array, action: Array, other: Array) -> None:
    aggrieved, accused = residents[action == NEGOTIATE], other[action == NEGOTIATE]
    simple_kinds.ask(world, SETTLEMENT, accused, aggrieved, 3 * clock.HOUR)
    _note(world, "grievance", "{one} wants to have it out with {other}", aggrieved, accused)
    _rule(world, residents[action == COMPLAIN], other[action == COMPLAIN])


def _weigh_settlement(world: World, residents: Array, other: Array) -> simple_kinds.Weights:
    there = world.people.present[other]
    return np.array([100, 200, 50])[ties.standing(world, residents, other)] * there, 70 * there


def _apply_settlement(world: World, residents: Array, action: Array, other: Array) -> None:
    sorry, satisfied = residents[action == AGREE], other[action == AGREE]
    _note(world, "peace", "{one} has made amends to {other}", sorry, satisfied)
    _close(world, sorry, satisfied, world.rules.constants.damages_cents // 3)
    for one, two in ((sorry, satisfied), (satisfied, sorry)):
        ties.warm(world, one, two, world.rules.constants.reconciled_liking)
        experience(world, one, "settled", other=two)
    goes_on = (action == REFUSE) & (_town_hall(world, other) != NOWHERE)
    _rule(world, other[goes_on], residents[goes_on])


DISPUTE = simple_kinds.register(
    "dispute",
    ("talk it over with them", "complain to the town hall", "let it go"),
    (),
    _weigh_dispute,
    _apply_dispute,
    about=wording.full_name,
)
SETTLEMENT = simple_kinds.register(
    "settlement", ("make amends", "refuse"), (), _weigh_settlement, _apply_settlement, about=wording.full_name
)
