"""Names and phrases for the world's facts. None of this is ever shown as a model's words."""

import re
import unicodedata

from citysim_app.world.core import clock
from citysim_app.world.core.arrays import NOWHERE
from citysim_app.world.state.world import World


def given_name(world: World, resident: int) -> str:
    return world.names.text[world.people.given_name[resident]]


def full_name(world: World, resident: int) -> str:
    return f"{given_name(world, resident)} {family_name(world, resident)}".rstrip()


def name_parts(name: str, usual_family: str) -> tuple[str, str]:
    """Given and family name. One word is a given name, unless its script writes names without spaces."""
    given, _, family = name.partition(" ")
    is_whole = any(letter.isalpha() and unicodedata.east_asian_width(letter) == "W" for letter in given)
    return given, family or ("" if is_whole else usual_family)


def family_name(world: World, resident: int) -> str:
    return world.names.text[world.people.family_name[resident]]


def place_name(world: World, place: int) -> str:
    return "the street" if place == NOWHERE else world.places.name[place]


def whereabouts(world: World, resident: int, place: int) -> str:
    if place == world.people.home[resident]:
        return "at home"
    return "in the street" if place == NOWHERE else f"at {place_name(world, place)}"


def appointment(tick: int) -> str:
    return f"on {clock.WEEKDAYS[clock.weekday(tick)]} at {clock.clock_text(clock.minute_of_day(tick))}"


def fill(template: str, place: str, **others: str) -> str:
    # Not str.format: templates come with the save, and must not be able to look up attributes.
    fields = {"place": place, **others}
    return re.sub(r"\{(\w+)\}", lambda found: fields.get(found[1], found[0]), template)


def money(cents: int) -> str:
    """Cents are left out from $100 up, and where there are none."""
    dollars, rest = divmod(abs(int(cents)), 100)
    return f"{'-' if cents < 0 else ''}${dollars:,}" + (f".{rest:02d}" if rest and dollars < 100 else "")


def way(world: World, number: int) -> str:
    table = world.ways
    if table.text[number]:
        return f"the {'exclamation' if table.slot[number] else 'greeting'} '{table.text[number]}'"
    option = world.rules.pastimes[table.pastime[number]].option
    return f"the custom to {option} on {clock.WEEKDAYS[table.weekday[number]]}s at {table.hour[number]}:00"


def ended(text: str) -> str:
    """What a player types may have no full stop, and would run on into the next sentence."""
    return text + "." * text[-1:].isalnum()


def with_article(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"


def as_my_own(state: str) -> str:
    """In the first person, from words that begin with their verb, as those of concerns and moods do."""
    irregular = {"is": "am", "has": "have", "was": "was"}
    return re.sub(
        r"(^I |, and |\bhow I )([a-z]+s)\b",
        lambda found: found[1] + irregular.get(found[2], found[2].removesuffix("s")),
        f"I {state[0].lower()}{state[1:]}",
    )
