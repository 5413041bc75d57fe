"""The files about residents: who they are, what they did and what befell them."""

from collections.abc import Iterable
from decimal import Decimal

import numpy as np

from citysim_app.engine.city import City
from citysim_app.lab import measures
from citysim_app.lab.export.rows import (
    DAYS_A_YEAR,
    Rows,
    dollars,
    from_columns,
    id_lists,
    ids,
    journal_rows,
    named,
    or_empty,
)
from citysim_app.world.core.arrays import NOTHING, Array
from citysim_app.world.money import prices
from citysim_app.world.residents import field_levels, fields, memory, ties
from citysim_app.world.rules.catalogue import TRAITS
from citysim_app.world.state import wording
from citysim_app.world.state.world import Source, World
from citysim_app.world.views.population import Households, Residents


def _names(world: World, who: Array) -> list[str]:
    return [wording.full_name(world, resident) for resident in who.tolist()]


def _sexes(world: World, who: Array) -> Array:
    return np.where(Residents(world).female[who], "female", "male")


def residents(city: City, *, private: bool = True) -> Rows:
    """Custom fields come last. One that shares a name with another column gets `field_` before it."""
    columns = _built_in(city)
    for field in fields.listed(city.world):
        name = field.name
        while name in columns:
            name = f"field_{name}"
        if private or not field.private:
            columns[name] = _cells(city.world, field.name)
    return from_columns(**columns)


def _cells(world: World, name: str) -> Array:
    """Numbers as numbers, so that a negative one is not taken for a formula."""
    codes, texts = fields.coded(world, name)
    is_number = ~np.isnan(field_levels.as_numbers(np.array(texts, object)))
    cells = [
        Decimal(text) if number and text[0] == "-" else text
        for text, number in zip(texts, is_number, strict=True)
    ]
    return np.array([*cells, None], object)[codes[world.living]]


def _built_in(city: City) -> dict[str, Iterable[object]]:
    world, who = city.world, city.world.living
    people, own = Residents(world, who), Households.of(world, who)
    return dict(
        id=who,
        name=_names(world, who),
        age=people.age,
        household=people.household,
        job=named(people.job, [job.title for job in world.rules.jobs]),
        income=dollars(own.income_cents * DAYS_A_YEAR // own.size),
        wealth=dollars(own.wealth_cents // own.size),
        sex=_sexes(world, who),
        home=people.home,
        workplace=ids(people.workplace),
        **dict(zip(TRAITS, people.traits.T, strict=True)),
        wage=dollars(prices.own_wage_cents(world, who) * DAYS_A_YEAR),
        skill=people.skill.astype(int),
        health=people.health,
        ill=people.ill,
        standing=people.standing,
        partner=ids(people.partner),
        parents=id_lists(people.parents),
        ways=id_lists(people.ways),
        movement=named(people.movement, [cause.key for cause in world.rules.causes]),
        came_tick=people.came_tick,
    )


def former_residents(city: City) -> Rows:
    world, who = city.world, np.flatnonzero(~Residents(city.world).present)
    people = Residents(world, who)
    return from_columns(
        id=who,
        name=_names(world, who),
        age=people.age,
        sex=_sexes(world, who),
        parents=id_lists(people.parents),
        came_tick=people.came_tick,
        left_tick=people.left_tick,
        fate=np.where(people.died, "died", "left"),
    )


def activities(city: City) -> Rows:
    yield "resident", "start", "end", "activity", "place", "source", "pastime"
    spans, rules = measures.activity_spans(city), city.world.rules
    in_town = spans["pastime"] != rules.pastime_ids["gone"]
    doings = {NOTHING: ("travel", "")} | {n: (one.activity, one.key) for n, one in enumerate(rules.pastimes)}
    sources = {source.value: source.name.lower() for source in Source}
    names = "resident", "start", "end", "pastime", "place", "source"
    columns = (spans[name][in_town].tolist() for name in names)
    for resident, start, end, pastime, place, source in zip(*columns, strict=True):
        activity, key = doings[pastime]
        yield resident, start, end, activity, or_empty(place), sources[source], key


def friendships(city: City) -> Rows:
    a, b, strength = ties.friendships(city.world)
    return from_columns(a=a, b=b, strength=strength / ties.STRONGEST)


def opinions(city: City) -> Rows:
    people = Residents(city.world)
    who, topic = np.nonzero(people.has_opinion & people.present[:, None])
    return from_columns(
        resident=who,
        topic=named(topic, [entry.key for entry in city.world.rules.topics]),
        opinion=people.opinions[who, topic],
    )


def experiences(city: City) -> Rows:
    yield "tick", "resident", "kind", "text", "place", "other"
    world, columns = city.world, ("tick", "resident", "subject", "place", "other")
    for tick, resident, subject, place, other in journal_rows(city, "experience", *columns):
        kind = world.rules.experiences[subject % memory.EXPERIENCE_KINDS].key
        text = memory.experience_text(world, subject, place, other)
        yield tick, resident, kind, text, or_empty(place), or_empty(other)


def infections(city: City) -> Rows:
    yield "tick", "resident", "place"
    for tick, resident, place in journal_rows(city, "infection", "tick", "resident", "place"):
        yield tick, resident, or_empty(place)
