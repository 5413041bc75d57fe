"""What must hold after every tick and every command."""

import numpy as np

from citysim_app.world import places, requests, wording
from citysim_app.world.arrays import NEVER, NOBODY, NOWHERE
from citysim_app.world.economy import ledger
from citysim_app.world.layout import Ground
from citysim_app.world.state import World

# Longer than any walk across the largest map that a resident would choose.
LONGEST_TRIP_MINUTES = 600


def broken(world: World) -> list[str]:
    """One line for each invariant that does not hold, naming the first resident or place concerned."""
    doing, walks, table = world.doing, world.walks, world.places
    at_a_place = ~doing.travelling & (doing.place != NOWHERE)
    standing_still = (walks.move_tick == NEVER) | ((walks.stride == 0) & (walks.cell != walks.goal))
    settled = at_a_place & (walks.move_tick == NEVER)
    # Where the model makes every choice, a resident may linger a minute while it does.
    deciding = np.isin(np.arange(world.population), world.questions.resident[world.questions.postponed])
    has_spot = doing.spot != NOWHERE
    about_residents = {
        "is inside a wall": world.cells.ground[walks.cell] == Ground.BLOCKED,
        "is stuck on the way": doing.travelling
        & ~deciding
        & (standing_still | (walks.move_tick <= world.tick)),
        "never arrives": doing.travelling & (world.tick - doing.started_tick > LONGEST_TRIP_MINUTES),
        "has no next thing to do": ~doing.travelling
        & ~deciding
        & ((doing.until_tick <= world.tick) | (doing.until_tick == NEVER)),
        "is at a closed place": at_a_place & ~places.is_open(world, doing.place, world.tick) & ~deciding,
        "is not where their activity is": settled & (world.cells.place[walks.cell] != doing.place),
        "has left a request unanswered": requests.forgotten(world),
        "shares a seat": has_spot & (world.spots.holder[doing.spot] != np.arange(world.population)),
    }
    present = np.bincount(doing.place[doing.place != NOWHERE], minlength=len(table))
    holding = np.bincount(
        world.cells.place[world.spots.cell[world.spots.holder != NOBODY]], minlength=len(table)
    )
    home, household, staff = world.people.home, world.people.household, world.routines.workplace
    head = world.households.head[household]
    about_residents |= {
        "has no home": table.beds[home] == 0,
        "has nobody to provide for them": (head == NOBODY) | (home[head] != home),
        "has a partner who is a child, or gone": (world.kin.partner != NOBODY)
        & ~np.isin(world.kin.partner, world.adults),
        "owes more cash than they have": (ledger.cash(world, household) < 0)
        | (world.households.deposit_cents[household] < 0),
    }
    about_residents = {what: who & world.people.present for what, who in about_residents.items()}
    belonging = np.concatenate([home[world.living], staff[staff != NOWHERE]])
    premises = world.premises
    about_places = {
        "has lost count of who belongs there": table.members != np.bincount(belonging, minlength=len(table)),
        "is overdrawn, or has sold what it never had": (world.accounts.cents[premises.account] < 0)
        | (premises.stock < 0),
        "has no owner in town": (premises.trading & (premises.owner == NOBODY))
        | ((premises.owner != NOBODY) & ~world.people.present[premises.owner]),
        "is over its capacity": present > table.capacity,
        "has lost count of its visitors": table.visitors
        != np.bincount(doing.place[doing.visiting], minlength=len(table)),
        "keeps seats for people who left": holding != present,
    }
    is_sound = ledger.total(world) == ledger.ALL_MONEY_CENTS and world.accounts.cents[ledger.VAULT] >= 0
    return (
        ["The ledger does not balance"] * (not is_sound)
        + [
            f"{wording.full_name(world, int(who.argmax()))} ({who.argmax()}) {what}"
            for what, who in about_residents.items()
            if who.any()
        ]
        + [f"{table.name[where.argmax()]} {what}" for what, where in about_places.items() if where.any()]
    )
