"""What must hold after every tick and every command."""

import numpy as np

from citysim_app.world import places, requests, wording
from citysim_app.world.arrays import NEVER, NOBODY, NOWHERE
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
        "is stuck on the way": doing.travelling & (standing_still | (walks.move_tick <= world.tick)),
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
    about_places = {
        "is over its capacity": present > table.capacity,
        "has lost count of its visitors": table.visitors
        != np.bincount(doing.place[doing.visiting], minlength=len(table)),
        "keeps seats for people who left": holding != present,
    }
    return [
        f"{wording.full_name(world, int(who.argmax()))} ({who.argmax()}) {what}"
        for what, who in about_residents.items()
        if who.any()
    ] + [f"{table.name[where.argmax()]} {what}" for what, where in about_places.items() if where.any()]
