"""Dying and moving away, and who gets what is left."""

import numpy as np

from citysim_app.world.core.arrays import NEVER, NOBODY, NOTHING, Array
from citysim_app.world.daily import activities
from citysim_app.world.economy import firms, households, jobs
from citysim_app.world.money import ledger
from citysim_app.world.money.ledger import OUTSIDE, TREASURY, VAULT
from citysim_app.world.residents import ties
from citysim_app.world.residents.experiences import experience
from citysim_app.world.rules.catalogue import ADULT_AGE
from citysim_app.world.social import requests
from citysim_app.world.state import wording
from citysim_app.world.state.city_tables import Illness
from citysim_app.world.state.world import World
from citysim_app.world.town import chronicle

CLOSE_TIE = 500


def children_of(world: World, resident: int) -> Array:
    return np.flatnonzero((world.kin.parents == resident).max(axis=1) & world.people.present)


def _remove(world: World, residents: Array, felt_as: str, felt_by_others: str) -> None:
    experience(world, residents, felt_as)
    jobs.dismiss(world, residents)
    requests.drop(world, residents)
    activities.depart(world, residents)
    np.subtract.at(world.places.members, world.people.home[residents], 1)
    world.people.present[residents] = False
    world.kin.left_tick[residents], world.kin.due_tick[residents] = world.tick, NEVER
    world.health.stage[residents], world.civics.movement[residents] = Illness.WELL, NOTHING
    world.manners.way[residents] = world.manners.rival[residents] = NOTHING
    who, slot = np.nonzero(np.isin(world.ties.other, residents))
    close = world.ties.strength[who, slot] >= CLOSE_TIE
    experience(world, who[close], felt_by_others, other=world.ties.other[who, slot][close])
    ties.cut(world, who, slot)
    ties.cut(world, residents, slice(None))
    households.recount(world)


def _hand_on_property(world: World, resident: int, heir: int) -> None:
    """With no heir in town, a home goes to the town and a firm to its most skilled worker."""
    table = world.premises
    for place in np.flatnonzero(table.owner == resident).tolist():
        staff = np.flatnonzero(world.routines.workplace == place)
        goes_to_staff = heir == NOBODY and len(staff)
        table.owner[place] = staff[world.careers.skill[staff].argmax()] if goes_to_staff else heir
        if table.trading[place] and table.owner[place] == NOBODY:
            firms.wind_up(world, place)
    world.kin.partner[world.kin.partner == resident] = NOBODY


def _close_accounts(world: World, household: int, heirs: Array, of: int, otherwise: int) -> None:
    """Debts are paid first, as far as the money goes. Deposits that leave town are settled in bonds."""
    table, account = world.households, world.households.account[household]
    offset = min(table.loan_cents[household], table.deposit_cents[household])
    repaid = min(table.loan_cents[household] - offset, world.accounts.cents[account])
    ledger.pay(world, account, VAULT, repaid)
    cash, saved = int(world.accounts.cents[account]), int(table.deposit_cents[household] - offset)
    table.loan_cents[household] = table.deposit_cents[household] = table.arrears_cents[household] = 0
    if len(heirs):
        theirs = world.people.household[heirs]
        ledger.pay(world, account, table.account[theirs], cash // len(heirs))
        np.add.at(table.deposit_cents, theirs, saved // len(heirs))
        if share := (cash + saved) // (100 * len(heirs)):
            experience(world, heirs, "inherited", other=of, what=share)
    else:
        world.town.bonds_cents[0] -= saved
        ledger.pay(world, OUTSIDE, otherwise, saved)
    ledger.pay(world, account, otherwise, int(world.accounts.cents[account]))


def move_away(world: World, residents: Array) -> None:
    """Whole households only."""
    if not len(residents):
        return
    _remove(world, residents, "left_town", "friend_left")
    world.days.departures[-1] += len(residents)
    for resident in residents.tolist():
        _hand_on_property(world, resident, NOBODY)
    leaving, first, sizes = np.unique(
        world.people.household[residents], return_index=True, return_counts=True
    )
    for household, who, size in zip(leaving, residents[first].tolist(), sizes.tolist(), strict=True):
        _close_accounts(world, household, residents[:0], who, OUTSIDE)
        company = f", with {size - 1} more of the household" * (size > 1)
        text = f"{wording.full_name(world, who)} has left town{company}."
        chronicle.note(world, "departure", text, resident=who)


def die(world: World, residents: Array) -> None:
    if not len(residents):
        return
    grown = np.where(
        world.people.age[world.ties.other[residents]] >= ADULT_AGE, world.ties.strength[residents], 0
    )
    closest = world.ties.other[residents, grown.argmax(axis=1)]
    _remove(world, residents, "died", "bereaved")
    experience(world, np.where(grown.any(axis=1), closest, NOBODY), "next_of_kin", other=residents)
    world.kin.died[residents] = True
    world.days.deaths[-1] += len(residents)
    for resident in residents.tolist():
        text = f"{wording.full_name(world, resident)} has died, aged {world.people.age[resident]}."
        chronicle.note(world, "death", text, int(world.people.home[resident]), resident)
        household, children = int(world.people.household[resident]), children_of(world, resident)
        kin = np.append(world.kin.partner[resident], children)
        grown = kin[(kin != NOBODY) & world.people.present[kin] & (world.people.age[kin] >= ADULT_AGE)]
        _hand_on_property(world, resident, int(grown[0]) if len(grown) else NOBODY)
        if world.households.head[household] == NOBODY:
            _settle_estate(world, resident, household, grown[:1] if kin[0] in grown else children)


def _settle_estate(world: World, resident: int, household: int, heirs: Array) -> None:
    """Orphans stay with another adult of the house, or go to relatives out of town."""
    if world.households.size[household]:
        adults = world.adults
        housemates = adults[world.people.home[adults] == world.people.home[resident]]
        if not len(housemates):
            move_away(world, np.flatnonzero((world.people.household == household) & world.people.present))
            return
        households.merge(world, household, int(world.people.household[housemates[0]]))
    else:
        _close_accounts(world, household, heirs, resident, TREASURY)
