"""What an event does to money, jobs, health and politics as it starts and ends."""

import numpy as np

from citysim_app.world.civic import elections, movements
from citysim_app.world.core.arrays import NOWHERE, Array
from citysim_app.world.economy import jobs
from citysim_app.world.life import arrivals, illness
from citysim_app.world.money import books, ledger
from citysim_app.world.residents.experiences import experience
from citysim_app.world.social import reactions
from citysim_app.world.state.world import Source, World
from citysim_app.world.town import events_now


def begin(world: World, event: int, shut: Array) -> None:
    """Stock is ruined in the places that it shuts or, if it shuts none, where it happens."""
    kind = world.rules.events[world.events.kind[event]]
    place, table = world.events.place[event], world.premises

    def scaled(amount: int) -> int:
        return events_now.scaled(world, event, amount)

    def share_of_town(per_thousand: int) -> int:
        return -(-len(world.living) * scaled(per_thousand) // 1000)

    firms = np.flatnonzero(table.trading & ((place == NOWHERE) | (np.arange(len(table)) == place)))
    hit = shut if len(shut) else firms
    table.stock[hit] -= table.stock[hit] * min(scaled(kind.ruins_percent), 100) // 100
    if kind.lays_off_percent:
        staff = books.staff_counts(world)[firms]
        table.staff_wanted[firms] = staff * max(100 - scaled(kind.lays_off_percent), 0) // 100
        jobs.cut_staff(world, firms)
    if gift := scaled(kind.gift_cents):
        lucky = world.adults
        ledger.pay(world, ledger.OUTSIDE, world.households.account[world.people.household[lucky]], gift)
        np.add.at(world.households.pocket_cents, world.people.household[lucky], gift // 4)
        experience(world, lucky, "windfall", what=gift // 100)
    if kind.infects_per_thousand:
        well = illness.susceptible(world)
        count = max(share_of_town(kind.infects_per_thousand), 3)
        illness.infect(world, well[np.argsort(world.draw("first cases", well), kind="stable")[:count]])
    if kind.newcomers_per_thousand:
        arrivals.welcome(world, share_of_town(kind.newcomers_per_thousand))
    if kind.calls == "election":
        elections.begin(world)
    elif kind.calls == "protest":
        members = np.flatnonzero(world.civics.movement == world.events.cause[event])
        reactions.rally(world, event, members, Source.HABIT)


def end(world: World, event: int) -> None:
    match world.rules.events[world.events.kind[event]].calls:
        case "election":
            elections.count(world)
        case "protest":
            movements.end_protest(world, event)
