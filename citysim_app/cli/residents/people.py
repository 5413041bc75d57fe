"""Commands that check a people file, move your own residents in, and write a chronicle."""

import re
from argparse import Namespace
from typing import Any

from citysim_app.cli.common import values
from citysim_app.cli.common.output import Report, attributes, name_and_id
from citysim_app.engine.city import City
from citysim_app.engine.people import read_people
from citysim_app.errors import CitySimError, odd_values_refused
from citysim_app.lab.chronicle import write_chronicle
from citysim_app.world.commands import Newcomer, Tie, old_ties
from citysim_app.world.residents import looks
from citysim_app.world.rules.catalogue import TRAITS
from citysim_app.world.state.wording import with_article
from citysim_app.world.views.story import Story

DETAILS = (
    "job",
    "workplace",
    "manner",
    "goal",
    "long_goal",
    "goal_detail",
    "backstory",
    *looks.FEATURES,
    *old_ties.KINDS,
    *TRAITS,
)


def check(options: Namespace) -> Report:
    read = read_people(options.file, options.codebook)
    data = {"people": read.roster.count}
    data |= attributes(read, "format", "header_line", "columns", "generated", "notices")
    return Report(data, "\n".join([*read.summary, *(f"Notice: {text}" for text in read.notices)]))


def _person(text: str) -> dict[str, Any]:
    found = re.fullmatch(r"([^,]+), *([0-9]{1,4}) *(?:, *(?:(f|female)|(m|male)) *)?", text, re.IGNORECASE)
    if not found and "=" in text:
        raise CitySimError(f"{text!r} is no detail of a person. Use {', '.join(DETAILS)}.")
    if not found:
        raise CitySimError(
            f'{text!r} is not a person. Give a name, an age and, if you like, a sex: "Ana Lee,34,female".'
        )
    female = True if found[3] else False if found[4] else None
    return {"name": found[1], "age": int(found[2]), "female": female, "traits": {}, "looks": {}, "ties": []}


def _number(key: str, value: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", value):
        wanted = "a score from 0 to 100" if key in TRAITS else "a resident's id, which `search` finds"
        raise CitySimError(f"{value!r} will not do for {key}. Give {wanted}.")
    return int(value)


def _newcomers(city: City, words: list[str]) -> list[Newcomer]:
    """Each NAME,AGE begins a person, and each KEY=VALUE after it describes them."""
    people: list[dict[str, Any]] = []
    for text in words:
        key, equals, value = text.partition("=")
        key, value = values.key(key), value.strip()
        if not equals or key not in DETAILS:
            people.append(_person(text))
        elif not people:
            raise CitySimError(f'{text!r} describes nobody. Put it after a person, such as "Ana Lee,34".')
        elif key in TRAITS:
            people[-1]["traits"][key] = _number(key, value)
        elif key in looks.FEATURES:
            people[-1]["looks"][key] = value
        elif key in old_ties.KINDS:
            people[-1]["ties"].append(Tie(kind=key, resident=_number(key, value)))
        else:
            people[-1][key] = city.place(value).id if key == "workplace" else value
    return [Newcomer(**person) for person in people]


def move_in(options: Namespace) -> Report:
    with City.open(options.world) as city:
        people = _newcomers(city, options.people)
        ids = city.move_in(people, home=options.home, couple=not options.no_couple)
        home = city.place(city.resident(ids[0]).home)
        names = ", ".join(name_and_id(city.world, resident) for resident in ids)
        lines = [f"Moved to {home.name}: {names}."]
        for who in map(city.resident, ids):
            if who.job and who.workplace is not None:
                lines.append(
                    f"{who.given_name} starts as {with_article(who.job)} at {city.place(who.workplace).name}."
                )
            if who.goal_story is not None and not (story := Story(city.world, who.goal_story)).appraised:
                lines.append(f"{who.given_name}'s goal: {story.effect}")
        return Report({"ids": ids, "home": home.id}, "\n".join(lines))


@odd_values_refused("write its chronicle")
def chronicle(options: Namespace) -> Report:
    with City.open(options.world, read_only=True) as city:
        write_chronicle(city, options.file, options.resident, force=options.force)
    return Report({"file": str(options.file)}, f"Wrote {options.file}.")
