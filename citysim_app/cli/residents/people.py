"""Commands that check a people file, move your own residents in, and write a chronicle."""

import re
from argparse import Namespace

from citysim_app.cli.common.output import Report, attributes, name_and_id
from citysim_app.engine.city import City
from citysim_app.engine.people import read_people
from citysim_app.errors import CitySimError, odd_values_refused
from citysim_app.lab.chronicle import write_chronicle
from citysim_app.world.commands import Newcomer


def check(options: Namespace) -> Report:
    read = read_people(options.file, options.codebook)
    data = {"people": read.roster.count}
    data |= attributes(read, "format", "header_line", "columns", "generated", "notices")
    return Report(data, "\n".join([*read.summary, *(f"Notice: {text}" for text in read.notices)]))


def _newcomer(text: str) -> Newcomer:
    found = re.fullmatch(r"([^,]+), *([0-9]{1,4}) *(?:, *(?:(f|female)|(m|male)) *)?", text, re.IGNORECASE)
    if not found:
        raise CitySimError(
            f'{text!r} is not a person. Give a name, an age and, if you like, a sex: "Ana Lee,34,female".'
        )
    female = True if found[3] else False if found[4] else None
    return Newcomer(name=found[1], age=int(found[2]), female=female)


def move_in(options: Namespace) -> Report:
    people = [_newcomer(text) for text in options.people]
    with City.open(options.world) as city:
        ids = city.move_in(people, home=options.home, couple=not options.no_couple)
        home = city.place(city.resident(ids[0]).home)
        names = ", ".join(name_and_id(city.world, resident) for resident in ids)
        return Report({"ids": ids, "home": home.id}, f"Moved to {home.name}: {names}.")


@odd_values_refused("write its chronicle")
def chronicle(options: Namespace) -> Report:
    with City.open(options.world, read_only=True) as city:
        write_chronicle(city, options.file, options.resident, force=options.force)
    return Report({"file": str(options.file)}, f"Wrote {options.file}.")
