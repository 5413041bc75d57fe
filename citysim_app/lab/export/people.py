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
from citysim_app.world.economy import households
from citysim_app.world.money import prices
from citysim_app.world.residents import field_levels, fields, memory, ties
from citysim_app.world.rules.rulebook import TRAITS
from citysim_app.world.state import wording
from citysim_app.world.state.city_tables import Illness
from citysim_app.world.state.world import Source, World


def _names(world: World, who: Array) -> list[str]:
    return [wording.full_name(world, resident) for resident in who.tolist()]


def _sexes(world: World, who: Array) -> Array:
    return np.where(world.people.female[who], "female", "male")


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
    world, people, who = city.world, city.world.people, city.world.living
    household = people.household[who]
    heads = world.households.size[household]
    return dict(
        id=who,
        name=_names(world, who),
        age=people.age[who],
        household=household,
        job=named(world.routines.job[who], [job.title for job in world.rules.jobs]),
        income=dollars(world.households.income_cents[household] * DAYS_A_YEAR // heads),
        wealth=dollars(households.wealth_cents(world)[household] // heads),
        sex=_sexes(world, who),
        home=people.home[who],
        workplace=ids(world.routines.workplace[who]),
        **dict(zip(TRAITS, people.traits[who].T, strict=True)),
        wage=dollars(prices.own_wage_cents(world, who) * DAYS_A_YEAR),
        skill=world.careers.skill[who] // prices.SKILL_POINT,
        health=world.health.points[who],
        ill=world.health.stage[who] == Illness.ILL,
        standing=world.civics.standing[who],
        partner=ids(world.kin.partner[who]),
        parents=id_lists(world.kin.parents[who]),
        ways=id_lists(world.manners.way[who]),
        movement=named(world.civics.movement[who], [cause.key for cause in world.rules.causes]),
        came_tick=world.kin.came_tick[who],
    )


def former_residents(city: City) -> Rows:
    world, kin, who = city.world, city.world.kin, np.flatnonzero(~city.world.people.present)
    return from_columns(
        id=who,
        name=_names(world, who),
        age=world.people.age[who],
        sex=_sexes(world, who),
        parents=id_lists(kin.parents[who]),
        came_tick=kin.came_tick[who],
        left_tick=kin.left_tick[who],
        fate=np.where(kin.died[who], "died", "left"),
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
    world, who = city.world, city.world.living
    topics = [topic.key for topic in world.rules.topics]
    return from_columns(
        resident=np.repeat(who, len(topics)),
        topic=topics * len(who),
        opinion=world.opinions.of_topic[who].ravel(),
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
