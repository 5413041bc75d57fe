"""The files about the town: its places, what happened in it, and its ways."""

import numpy as np

from citysim_app.engine.city import City
from citysim_app.lab.export.rows import Rows, dollars, from_columns, ids, journal_rows, named
from citysim_app.world.civic import culture
from citysim_app.world.core import clock
from citysim_app.world.money import prices
from citysim_app.world.social.manners import Slot


def places(city: City) -> Rows:
    world, table = city.world, city.world.places
    every, closes = np.arange(len(table)), (table.opens_minute + table.open_minutes).tolist()
    return from_columns(
        id=every,
        name=table.name,
        kind=named(table.kind, [kind.key for kind in world.rules.place_kinds]),
        **dict(zip(("x", "y", "width", "height"), table.bounds.T, strict=True)),
        capacity=table.capacity,
        opens=map(clock.clock_text, table.opens_minute.tolist()),
        closes=["24:00" if minute == clock.DAY else clock.clock_text(minute) for minute in closes],
        open_days=np.bitwise_count(table.open_days),
        demolished=~table.standing,
        owner=ids(world.premises.owner),
        beds=table.beds,
        rent=[
            rent if beds else None
            for rent, beds in zip(dollars(prices.rent_cents(world, every)).tolist(), table.beds, strict=True)
        ],
        foul_air=world.premises.foul_air,
    )


def events(city: City) -> Rows:
    rules, table = city.world.rules, city.world.events
    return from_columns(
        id=range(len(table)),
        kind=named(table.kind, [kind.key for kind in rules.events]),
        start=table.start_tick,
        end=table.end_tick,
        place=ids(table.place),
        strength=table.strength,
        story=table.story,
        cause=named(table.cause, [cause.key for cause in rules.causes]),
        turnout=table.turnout,
    )


def chronicle(city: City) -> Rows:
    table = city.world.chronicle
    return from_columns(
        tick=table.tick,
        kind=table.kind,
        text=table.text,
        place=ids(table.place),
        resident=ids(table.resident),
    )


def ways(city: City) -> Rows:
    yield "id", "kind", "founder", "tick", "holders", "text", "pastime", "weekday", "hour"
    world, table = city.world, city.world.ways
    for way, holders in enumerate(culture.holders(world).tolist()):
        slot = Slot(table.slot[way])
        origin = way, slot.name.lower(), table.founder[way], table.tick[way], holders
        if slot == Slot.CUSTOM:
            pastime = world.rules.pastimes[table.pastime[way]].key
            yield *origin, None, pastime, clock.WEEKDAYS[table.weekday[way]], table.hour[way]
        else:
            yield *origin, table.text[way], None, None, None


def customs(city: City) -> Rows:
    yield "tick", "resident", "way", "kept"
    for tick, resident, way, kept in journal_rows(city, "custom", "tick", "resident", "way", "kept"):
        yield tick, resident, way, bool(kept)
