"""Places and tiles, many at once."""

import numpy as np

from citysim_app.world.core.arrays import NOWHERE, Array
from citysim_app.world.views.many import Many, Shown


class Places(Many):
    name = Shown(lambda world: world.places.name)
    kind = Shown(lambda world: world.places.kind)
    bounds = Shown(lambda world: world.places.bounds)  # x, y, width, height
    cell = Shown(lambda world: world.places.cell)
    outdoors = Shown(lambda world: world.places.outdoors)
    standing = Shown(lambda world: world.places.standing)
    beds = Shown(lambda world: world.places.beds)
    capacity = Shown(lambda world: world.places.capacity)
    opens_minute = Shown(lambda world: world.places.opens_minute)
    closes_minute = Shown(lambda world: world.places.opens_minute + world.places.open_minutes)
    days_open = Shown(lambda world: np.bitwise_count(world.places.open_days))
    shut_until_tick = Shown(lambda world: world.places.shut_until_tick)
    foul_air = Shown(lambda world: world.premises.foul_air)

    # Of the firm in it.
    owner = Shown(lambda world: world.premises.owner)
    trading = Shown(lambda world: world.premises.trading)
    price_cents = Shown(lambda world: world.premises.price_cents)
    wage_cents = Shown(lambda world: world.premises.wage_cents)
    debt_cents = Shown(lambda world: world.premises.debt_cents)
    stock = Shown(lambda world: world.premises.stock)
    takings_today_cents = Shown(lambda world: world.premises.takings_today_cents)
    filtered = Shown(lambda world: world.premises.filtered)
    sold_last_week = Shown(lambda world: world.premises.sold.sum(axis=1))
    profit_last_week_cents = Shown(lambda world: world.premises.profit_cents.sum(axis=1))

    def __len__(self) -> int:
        return len(self.kind)

    @property
    def roofed(self) -> Array:
        return self.standing & ~self.outdoors

    @property
    def shut(self) -> Array:
        return self.shut_until_tick > self._world.tick

    @property
    def sells_food(self) -> Array:
        columns, kind = self._world.rules.trade_columns, self.kind
        return self.trading & columns.food[kind]

    @property
    def for_a_firm(self) -> Array:
        return self._world.rules.trade_columns.private[self.kind]


class Tiles(Many):
    """By cell."""

    ground = Shown(lambda world: world.cells.ground)
    use = Shown(lambda world: world.cells.use)
    place = Shown(lambda world: world.cells.place)
    rebuilt = Shown(lambda world: world.cells.rebuilt)

    @property
    def outdoors(self) -> Array:
        place = self.place
        return (place == NOWHERE) | self._world.places.outdoors[place]
