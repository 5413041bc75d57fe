"""The files about the town: its places, what happened in it, and its ways."""

import numpy as np

from citysim_app.engine.city import City
from citysim_app.lab.export.rows import Rows, dollars, from_columns, ids, journal_rows, named
from citysim_app.world.core import clock
from citysim_app.world.money import prices
from citysim_app.world.views.ground import Places
from citysim_app.world.views.happenings import Events


def places(city: City) -> Rows:
    world, table = city.world, Places(city.world)
    every, closes = np.arange(len(table)), table.closes_minute.tolist()
    rents = dollars(prices.rent_cents(world, every)).tolist()
    return from_columns(
        id=every,
        name=table.name,
        kind=named(table.kind, [kind.key for kind in world.rules.place_kinds]),
        **dict(zip(("x", "y", "width", "height"), table.bounds.T, strict=True)),
        capacity=table.capacity,
        opens=map(clock.clock_text, table.opens_minute.tolist()),
        closes=["24:00" if minute == clock.DAY else clock.clock_text(minute) for minute in closes],
        open_days=table.days_open,
        demolished=~table.standing,
        owner=ids(table.owner),
        beds=table.beds,
        rent=[rent if beds else None for rent, beds in zip(rents, table.beds, strict=True)],
        foul_air=table.foul_air,
    )


def events(city: City) -> Rows:
    rules, table = city.world.rules, Events(city.world)
    return from_columns(
        id=range(len(table.kind)),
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
    yield "tick", "kind", "text", "place", "resident"
    for entry in reversed(city.town.chronicle()):
        yield entry.tick, entry.kind, entry.text, entry.place, entry.resident


def ways(city: City) -> Rows:
    yield "id", "kind", "founder", "tick", "holders", "text", "pastime", "weekday", "hour"
    for way in sorted(city.town.ways, key=lambda way: way.id):
        yield way.id, way.kind, way.founder, way.tick, way.holders, *city.town.terms_of_way(way.id)


def customs(city: City) -> Rows:
    yield "tick", "resident", "way", "kept"
    for tick, resident, way, kept in journal_rows(city, "custom", "tick", "resident", "way", "kept"):
        yield tick, resident, way, bool(kept)
